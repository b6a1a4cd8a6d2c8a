"""Battleship for the terminal. The names in `__all__` are the library; the rest may change."""

__version__ = "1.0.0"
