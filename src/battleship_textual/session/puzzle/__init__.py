"""Solitaire puzzles: choosing one, playing it, and the history of those played."""
