"""The screen of past games and their statistics."""
