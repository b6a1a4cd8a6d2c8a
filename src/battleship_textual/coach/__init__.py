"""Hints, reviews and difficulty. The coach is given a View, and never sees a layout."""
