"""The screen on which a solitaire puzzle is solved."""
