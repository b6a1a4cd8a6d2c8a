"""The front screen, where a game is chosen."""
