"""Solitaire Battleships: the puzzle, its deductions and its generator. No I/O, and no numpy."""
