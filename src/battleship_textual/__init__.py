"""Battleship for the terminal. The names in `__all__` are the library; the rest may change."""

from .engine import GAMES, Answer, BattleshipError, Game, RulesError, Shot, ShotError, View, deal
from .engine.rules import Rules, Ship, Sinking, fleet_of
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
