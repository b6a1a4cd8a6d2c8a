"""Matching the ships of a file, drawn or listed, to the fleet."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import product
from typing import NamedTuple

from ..layout import Layout, is_vertical, placement_fault, ship_cells
from ..notation import format_fleet
from ..rules import Rules
from .errors import BoardFileError, fault


class Found(NamedTuple):
    """A ship in a file: its cells in rising order, and how to make an error that points at it."""

    cells: tuple[int, ...]
    name: str  # the letter or the name of a ship of the fleet, if the file gives one
    fault: Callable[[str], BoardFileError]


def is_straight(cells: tuple[int, ...], rules: Rules) -> bool:
    """Whether these cells, in rising order, are one unbroken line."""
    return cells == ship_cells(rules, cells[0], len(cells), is_vertical(rules, cells))


def coverage(cells: int, rules: Rules) -> str:
    """What to say of ships that cover another number of cells than the fleet."""
    return f"the ships cover {cells} cells, and the fleet {sum(rules.lengths)}"


def as_fleet(ships: Sequence[Found], rules: Rules, place: tuple[int, int]) -> Layout:
    """The ships in the order of the fleet. Raises BoardFileError."""
    wanted = Counter(rules.lengths)
    for cells, _, blame in ships:
        if not is_straight(cells, rules):
            touch = "" if rules.touching else ", or two touch"
            raise blame(f"a ship is bent or in pieces{touch}.")
        if not wanted[len(cells)]:
            room = "no room for another" if len(cells) in wanted else "no such ship"
            fleet = format_fleet(rules)
            raise blame(f"a ship has length {len(cells)}, and the fleet {fleet} has {room}.")
        wanted[len(cells)] -= 1
    if wanted.total():
        cause = coverage(sum(len(ship.cells) for ship in ships), rules)
        raise fault(f"{cause}. A ship of length {max(+wanted)} is missing.", *place)
    # A ship without a name of its own takes the first that is left at its length.
    left, chosen = list(ships), {}
    for by_name, (at, ship) in product((True, False), enumerate(rules.fleet)):
        for each in left:
            named = each.name in (ship.letter, ship.name)
            if at not in chosen and len(each.cells) == ship.length and (named or not by_name):
                chosen[at] = each
        left = [each for each in left if each is not chosen.get(at)]
    layout = tuple(chosen[at].cells for at in range(len(ships)))
    for at in range(len(ships)):
        if why := placement_fault(rules, layout, at):
            raise chosen[at].fault(why[0].lower() + why[1:])
    return layout
