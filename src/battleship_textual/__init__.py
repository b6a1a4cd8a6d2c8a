"""Battleship for the terminal. The names in `__all__` are the library; the rest may change."""

from .engine.dealing import deal
from .engine.errors import BattleshipError, RulesError, ShotError
from .engine.game import Game
from .engine.presets import GAMES
from .engine.rules import Rules, Ship, Sinking, fleet_of
from .engine.view import Answer, Shot, View
from .guessing import battleship

__version__ = "1.0.0"

__all__ = [
    "GAMES",
    "Answer",
    "BattleshipError",
    "Game",
    "Rules",
    "RulesError",
    "Ship",
    "Shot",
    "ShotError",
    "Sinking",
    "View",
    "battleship",
    "deal",
    "fleet_of",
]
