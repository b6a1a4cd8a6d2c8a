"""The games on offer. A new game is a new value in `GAMES`."""

from collections.abc import Mapping
from types import MappingProxyType

from .errors import RulesError, quoted
from .rules import MAX_SIZE, Glyphs, Notation, Rules, Scoring, Ship, Sinking, Wording, fleet_of

ROWS = 10
COLS = 10
SHIPLENGTH = 3
NUMSHIPS = 7
TURNS = 52

_NAVY = (
    Ship(5, "carrier", "C"),
    Ship(4, "battleship", "B"),
    Ship(3, "destroyer", "D"),
    Ship(3, "submarine", "S"),
    Ship(2, "patrol boat", "P"),
)

ADMIRAL = Rules(
    name="admiral",
    summary="Four ships, one tiny, and few shots. Hard: add shots to ease it.",
    tagline="Four ships, few shots. Hard to win.",
    fleet=fleet_of(4, 3, 2, 1),
    sizes=range(10, MAX_SIZE + 1),
    shots=33,
    cells_per_shot=3,
    scoring=Scoring.SHOTS_LEFT,
    wording=Wording(won="Congratulations! You won the game with {score} points."),
)

NUMBERS = Rules(
    name="numbers",
    summary="Guess cells 1 to 100. You hear hit or miss, but no sinking.",
    tagline="Guess 1 to 100. No sinking is told.",
    fleet=_NAVY,
    sinking=Sinking.UNTOLD,
    repeats_count=True,
    notation=Notation.NUMBER,
    terse=True,
    glyphs=Glyphs(unopened=None, ship=None),
    wording=Wording(
        prompt="Enter a guess: ",
        hit="Hit!",
        miss="Miss!",
        invalid="You must enter a number between 1 and 100!",
        won="Game Over!",
    ),
)

SEVEN = Rules(
    name="seven",
    summary="Seven ships of three cells lie across. A point for each sunk.",
    tagline="Seven ships across. A point for each.",
    fleet=fleet_of(*[SHIPLENGTH] * NUMSHIPS),
    rows=ROWS,
    cols=COLS,
    horizontal=True,
    shots=TURNS,
    scoring=Scoring.SHIPS_SUNK,
    notation=Notation.ROW_COLUMN,
    glyphs=Glyphs(unopened="O", miss="M", hit="H"),
    wording=Wording(
        prompt="Row: ",
        hit="Hit: part of a ship.",
        miss="Miss: open ocean.",
        sunk="You sunk a ship and get 1 point.",
        repeat="That location was already fired upon. Choose another.",
        won="You sunk every ship. Final score: {score}.",
        lost="You are out of turns. Final score: {score}.",
    ),
)

CLASSIC = Rules(
    name="classic",
    summary="The board game: five ships, and each is named as it sinks.",
    tagline="The board game. Sunk ships are named.",
    fleet=_NAVY,
    sinking=Sinking.NAMED,
    wording=Wording(sunk="You sunk the {name}, length {length}."),
)

RUSSIAN = Rules(
    name="russian",
    summary="Ten ships that never touch, not even at a corner.",
    tagline="Ten ships that never touch.",
    fleet=fleet_of(4, 3, 3, 2, 2, 2, 1, 1, 1, 1),
    touching=False,
)

# A game code holds a game's place in this order: add at the end, and never remove one.
GAMES: Mapping[str, Rules] = MappingProxyType(
    {rules.name: rules for rules in (ADMIRAL, NUMBERS, SEVEN, CLASSIC, RUSSIAN)}
)
DEFAULT_GAME = ADMIRAL


def game_named(name: str) -> Rules:
    """The game of this name. Raises RulesError, naming those that there are."""
    try:
        return GAMES[name.strip().lower()]
    except KeyError:
        raise RulesError(f"Unknown game {quoted(name)}. Choose {', '.join(GAMES)}.") from None
