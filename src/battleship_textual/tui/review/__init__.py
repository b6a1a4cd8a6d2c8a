"""The screen that steps through a stored game."""
