"""Matching the ships of a file, drawn or listed, to the fleet."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import product
from typing import NamedTuple

from ..engine import Rules, format_fleet
from ..engine.layout import Layout, broken_rule, is_straight
from .text import BoardFileError, error_at


class FoundShip(NamedTuple):
    cells: tuple[int, ...]  # in rising order
    fleet_name: str  # the letter or the name of a ship of the fleet, if the file gives one
    name: str  # for messages, in the file's own words if it has any: `the Cruiser` or `ship A`
    line: int
    error: Callable[[str], BoardFileError]  # makes an error that points at this ship


def wrong_cell_count(cells: int, rules: Rules) -> str:
    return f"the ships cover {cells} cells, and the fleet {sum(rules.lengths)}"


def as_layout(
    ships: Sequence[FoundShip], rules: Rules, span: tuple[int, int], cell_name: Callable[[int], str]
) -> Layout:
    """Put the ships in the fleet's order, or raise BoardFileError. `span` is the board's lines."""
    wanted = Counter(rules.lengths)
    # If too many ships have one length, blame the one whose name says another length.
    lengths = {ship.name: ship.length for ship in rules.fleet}
    in_turn = sorted(ships, key=lambda s: lengths.get(s.fleet_name, len(s.cells)) != len(s.cells))
    for cells, _, name, _, error in in_turn:
        subject = name or "a ship"
        if not is_straight(rules, cells):
            touch = "" if rules.touching else ", or two touch"
            raise error(f"{subject} is bent or in pieces{touch}.")
        if not wanted[len(cells)]:
            lack = "no room for another" if len(cells) in wanted else "no such ship"
            fleet = format_fleet(rules)
            raise error(f"{subject} has length {len(cells)}, and the fleet {fleet} has {lack}.")
        wanted[len(cells)] -= 1
    if wanted.total():
        cause = wrong_cell_count(sum(len(ship.cells) for ship in ships), rules)
        raise error_at(f"{cause}. A ship of length {max(+wanted)} is missing.", *span)
    # Named ships take their places first. The others take the first place left at their length.
    left, chosen = list(ships), {}
    for by_name, (at, ship) in product((True, False), enumerate(rules.fleet)):
        for each in left:
            named = each.fleet_name in (ship.letter, ship.name)
            if at not in chosen and len(each.cells) == ship.length and (named or not by_name):
                chosen[at] = each
        left = [each for each in left if each is not chosen.get(at)]
    return _legal_layout([chosen[at] for at in range(len(ships))], rules, cell_name)


def _legal_layout(ships: list[FoundShip], rules: Rules, cell_name: Callable[[int], str]) -> Layout:
    layout = tuple(ship.cells for ship in ships)
    names = [ship.name or f"a ship of length {len(ship.cells)}" for ship in ships]

    def in_the_way(other: int, cell: int) -> str:
        return f"{names[other]} (line {ships[other].line}) at {cell_name(cell)}"

    for at, ship in enumerate(ships):
        if fault := broken_rule(rules, layout, at, in_the_way):
            raise ship.error(f"{names[at]} {fault}.")
    return layout
