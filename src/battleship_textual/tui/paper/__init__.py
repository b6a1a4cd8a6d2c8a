"""The screen that follows a game on paper."""
