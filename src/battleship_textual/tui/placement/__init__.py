"""The screen on which the player lays out a fleet for a duel."""
