"""Hints, reviews and lessons, none of which looks at the layout. Start reading at `adviser.py`."""
