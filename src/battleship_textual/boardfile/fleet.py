"""Matching the ships of a file, drawn or listed, to the fleet."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import product
from typing import NamedTuple

from ..engine.layout import Layout, collision, is_vertical, ship_cells
from ..engine.notation import format_fleet
from ..engine.rules import Rules
from .errors import BoardFileError, fault


class Found(NamedTuple):
    """A ship in a file: its cells in rising order, and how a message points at it."""

    cells: tuple[int, ...]
    meant: str  # the letter or the name of a ship of the fleet, if the file gives one
    name: str  # in the file's own words, such as `the Cruiser` or `ship A`, if it has any
    line: int
    fault: Callable[[str], BoardFileError]


def is_straight(cells: tuple[int, ...], rules: Rules) -> bool:
    """Whether these cells, in rising order, are one unbroken line."""
    return cells == ship_cells(rules, cells[0], len(cells), is_vertical(rules, cells))


def coverage(cells: int, rules: Rules) -> str:
    """What to say of ships that cover another number of cells than the fleet."""
    return f"the ships cover {cells} cells, and the fleet {sum(rules.lengths)}"


def as_fleet(
    ships: Sequence[Found], rules: Rules, place: tuple[int, int], spell: Callable[[int], str]
) -> Layout:
    """The ships in the order of the fleet. `spell` names a cell. Raises BoardFileError."""
    wanted = Counter(rules.lengths)
    # Of too many ships of one length, the one whose name says another length is to blame.
    lengths = {ship.name: ship.length for ship in rules.fleet}
    in_turn = sorted(ships, key=lambda s: lengths.get(s.meant, len(s.cells)) != len(s.cells))
    for cells, _, name, _, blame in in_turn:
        subject = name or "a ship"
        if not is_straight(cells, rules):
            touch = "" if rules.touching else ", or two touch"
            raise blame(f"{subject} is bent or in pieces{touch}.")
        if not wanted[len(cells)]:
            room = "no room for another" if len(cells) in wanted else "no such ship"
            fleet = format_fleet(rules)
            raise blame(f"{subject} has length {len(cells)}, and the fleet {fleet} has {room}.")
        wanted[len(cells)] -= 1
    if wanted.total():
        cause = coverage(sum(len(ship.cells) for ship in ships), rules)
        raise fault(f"{cause}. A ship of length {max(+wanted)} is missing.", *place)
    # A ship without a name of its own takes the first that is left at its length.
    left, chosen = list(ships), {}
    for by_name, (at, ship) in product((True, False), enumerate(rules.fleet)):
        for each in left:
            named = each.meant in (ship.letter, ship.name)
            if at not in chosen and len(each.cells) == ship.length and (named or not by_name):
                chosen[at] = each
        left = [each for each in left if each is not chosen.get(at)]
    return _placed([chosen[at] for at in range(len(ships))], rules, spell)


def _placed(ships: Sequence[Found], rules: Rules, spell: Callable[[int], str]) -> Layout:
    """The ships' cells, if each may lie where it does."""
    layout = tuple(ship.cells for ship in ships)
    names = [ship.name or f"a ship of length {len(ship.cells)}" for ship in ships]
    for at, ship in enumerate(ships):
        if rules.horizontal and is_vertical(rules, ship.cells):
            raise ship.fault(f"{names[at]} must lie across: ships are horizontal in this game.")
        if met := collision(rules, layout, at):
            other, cell = met
            where = f"{names[other]} (line {ships[other].line}) at {spell(cell)}"
            if cell in ship.cells:
                raise ship.fault(f"{names[at]} overlaps {where}.")
            raise ship.fault(f"{names[at]} touches {where}, and ships may not touch.")
    return layout
