"""A game on paper, read from `CELL=ANSWER` words."""

from collections.abc import Sequence
from dataclasses import replace

from .errors import BattleshipError, ShotError, quoted
from .notation import cell_name, parse_cell, whole_number
from .presets import game_named
from .rules import MAX_SIZE, Rules, Ship, Sinking
from .view import Answer, Shot, View

PAPER_SIZES = range(5, MAX_SIZE + 1)

_ANSWERS = {
    **dict.fromkeys(("miss", "m", "*"), Answer.MISS),
    **dict.fromkeys(("hit", "h", "x"), Answer.HIT),
    "sunk": Answer.SUNK,
}


class ContradictionError(BattleshipError):
    """An answer cannot be, for a reason that takes no counting to see."""


def on_paper(game: str) -> Rules:
    """Return the game of this name, free to take any size that paper may have."""
    return replace(game_named(game), sizes=PAPER_SIZES)


def parse_position(rules: Rules, answers: Sequence[str]) -> View:
    """Build a view from `CELL=ANSWER` words, given in the order fired."""
    shots: dict[int, Shot] = {}
    unnamed = list(rules.fleet)
    for word in answers:
        shot = _parse_shot(rules, word, unnamed)
        first = shots.setdefault(shot.cell, shot)
        if first is not shot:
            name = cell_name(rules, shot.cell)
            if first.hit != shot.hit:
                raise ContradictionError(f"{name} is a hit and a miss.")
            if not rules.repeats_count:
                raise BattleshipError(f"{name} is given twice. In this game a cell is shot once.")
    return View(rules, tuple(shots.values()))


def _parse_shot(rules: Rules, word: str, unnamed: list[Ship]) -> Shot:
    call, equals, reply = word.partition("=")
    first, last = cell_name(rules, 0).replace(" ", ","), cell_name(rules, rules.cells - 1)
    if not equals:
        raise BattleshipError(f"{quoted(word)} is not CELL=ANSWER, such as {first}=miss.")
    try:
        cell = parse_cell(rules, call)
    except ShotError:
        cells = f"{first} to {last.replace(' ', ',')}"
        raise BattleshipError(f"{quoted(call)} is not a cell. They run from {cells}.") from None
    reply = reply.strip().lower()
    name, colon, which = (f"sunk:{reply}" if _called(rules, reply) else reply).partition(":")
    answer = _ANSWERS.get(name)
    if answer is None or (colon and answer is not Answer.SUNK):
        raise BattleshipError(
            f"{quoted(reply)} is not an answer. Use miss (m, *), hit (h, x), sunk, sunk:3, "
            f"or the name of the ship that sank: {_names(rules)}."
        )
    if answer is Answer.SUNK and rules.sinking is Sinking.UNTOLD:
        raise BattleshipError(f"{quoted(word)}: this game never tells of a sinking. Use hit.")
    return Shot(cell, answer, _ship(rules, which, unnamed) if colon else None)


def _ship(rules: Rules, which: str, unnamed: list[Ship]) -> Ship:
    """The ship of this length or name. One that is named is taken from `unnamed`."""
    if (length := whole_number(which)) is not None:
        if length not in rules.lengths:
            raise ContradictionError(f"No ship has length {quoted(which)}.")
        return rules.fleet[rules.lengths.index(length)]
    ships = _called(rules, which)
    if not ships:
        raise BattleshipError(f"{quoted(which)} is not a length or a ship: {_names(rules)}.")
    if len({ship.length for ship in ships}) > 1:
        raise BattleshipError(f"{quoted(which)} names ships of several lengths. Give the length.")
    for ship in ships:
        if ship in unnamed:
            unnamed.remove(ship)
            return ship
    raise ContradictionError(f"No {ships[0].name} is left to sink.")


def _called(rules: Rules, text: str) -> list[Ship]:
    """The ships of this name, which may be joined up or cut to one word to spare quoting it."""
    joined = "".join(char for char in text if char not in " -_")
    return [
        ship
        for ship in rules.fleet
        if joined in (ship.name.replace(" ", ""), ship.name.partition(" ")[0])
    ]


def _names(rules: Rules) -> str:
    return ", ".join(dict.fromkeys(ship.name.replace(" ", "-") for ship in rules.fleet))
