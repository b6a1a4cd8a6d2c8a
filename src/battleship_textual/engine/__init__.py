"""The games themselves, with no input or output. The names that most parts need are listed here."""

from .bitgrid import Bit, BitGrid, bits, mask_of
from .codes import SharedResult, encode
from .dealing import deal
from .describe import explain, plural, score_words, titles
from .errors import BattleshipError, RulesError, ShotError, printable, quoted
from .game import Game
from .layout import Layout, checked_layout, symmetries
from .match import LEVELS, Duel, Match, Move, Side, Turns
from .notation import cell_name, format_fleet, parse_fleet, row_label, whole_number
from .presets import CLASSIC, DEFAULT_GAME, GAMES, game_named
from .rules import MAX_LENGTH, MAX_SHIPS, Notation, Rules, Scoring, Ship, Sinking, unlimited
from .view import Answer, Shot, View

__all__ = [
    "CLASSIC",
    "DEFAULT_GAME",
    "GAMES",
    "LEVELS",
    "MAX_LENGTH",
    "MAX_SHIPS",
    "Answer",
    "BattleshipError",
    "Bit",
    "BitGrid",
    "Duel",
    "Game",
    "Layout",
    "Match",
    "Move",
    "Notation",
    "Rules",
    "RulesError",
    "Scoring",
    "SharedResult",
    "Ship",
    "Shot",
    "ShotError",
    "Side",
    "Sinking",
    "Turns",
    "View",
    "bits",
    "cell_name",
    "checked_layout",
    "deal",
    "encode",
    "explain",
    "format_fleet",
    "game_named",
    "mask_of",
    "parse_fleet",
    "plural",
    "printable",
    "quoted",
    "row_label",
    "score_words",
    "symmetries",
    "titles",
    "unlimited",
    "whole_number",
]
