"""The old home of these two names. Import them from `strategies`."""

from .strategies import PLAYERS, Player

__all__ = ["PLAYERS", "Player"]
