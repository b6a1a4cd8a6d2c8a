"""Battleship for the terminal. The names in `__all__` are the library; the rest may change."""

from .engine.dealing import deal
from .engine.errors import BattleshipError, RulesError, ShotError
from .engine.game import Game
from .engine.presets import GAMES
from .engine.rules import Rules, Ship, Sinking, fleet_of
from .engine.view import Answer, Shot, View
from .guessing import battleship
from .library import BOTS, board_text, chances, forecast

__version__ = "2.0.0"

__all__ = [
    "BOTS",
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
    "board_text",
    "chances",
    "deal",
    "fleet_of",
    "forecast",
]
