"""Solitaire puzzles: choosing one, playing it, and the record of them."""
