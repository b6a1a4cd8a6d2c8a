"""Where ships lie, and whether they may lie there."""

from collections.abc import Callable, Iterable, Sequence
from itertools import product
from typing import SupportsIndex

from .errors import RulesError, integer, listed
from .rules import Rules

Layout = tuple[tuple[int, ...], ...]
"""Each ship's cells in rising order, the ships in the order of the fleet."""


def ship_cells(rules: Rules, bow: int, length: int, vertical: bool) -> tuple[int, ...]:
    """Return the cells of a ship whose top or left end is at `bow`."""
    step = rules.cols if vertical else 1
    return tuple(range(bow, bow + length * step, step))


def is_vertical(rules: Rules, cells: Sequence[int]) -> bool:
    return cells[0] // rules.cols != cells[-1] // rules.cols


def is_straight(rules: Rules, cells: tuple[int, ...]) -> bool:
    return cells == ship_cells(rules, cells[0], len(cells), is_vertical(rules, cells))


def surroundings(rules: Rules, cells: Iterable[int]) -> set[int]:
    """Return these cells and all that touch them, corners included."""
    return {
        row * rules.cols + col
        for at_row, at_col in (divmod(cell, rules.cols) for cell in cells)
        for row in range(max(at_row - 1, 0), min(at_row + 2, rules.rows))
        for col in range(max(at_col - 1, 0), min(at_col + 2, rules.cols))
    }


def symmetries(rules: Rules) -> list[list[int]]:
    """List the ways to mirror or turn the board that the rules allow, beginning with none.

    Each gives the cell to which every cell moves.
    """
    rows, cols = range(rules.rows), range(rules.cols)
    flips = list(product((rows, rows[::-1]), (cols, cols[::-1])))
    ways = [[row * rules.cols + col for row in down for col in across] for down, across in flips]
    if rules.rows == rules.cols and not rules.horizontal:
        ways += [
            [row * rules.cols + col for col in across for row in down] for down, across in flips
        ]
    return ways


def placement_fault(rules: Rules, layout: Layout, index: int) -> str | None:
    """Say why the ship at `index` may not lie where it does, or return None if it may."""
    ship, cells = rules.fleet[index], layout[index]
    if len(cells) != ship.length:
        return f"The {ship.name} needs {ship.length} cells, not {len(cells)}."
    if cells[0] < 0 or cells[-1] >= rules.cells:
        return f"The {ship.name} leaves the board."
    if not is_straight(rules, cells):
        return f"The {ship.name} is not in one straight piece."
    fault = broken_rule(rules, layout, index, lambda other, _: f"the {rules.fleet[other].name}")
    return f"The {ship.name} {fault}." if fault else None


def broken_rule(rules: Rules, layout: Layout, index: int, name: Callable[[int, int], str]) -> str:
    """Say what the straight ship at `index` does wrong, if anything, in words to follow its name.

    `name` names a ship that is in its way, given that ship's index and its first cell in the way.
    """
    if rules.horizontal and is_vertical(rules, layout[index]):
        return "must lie across: ships are horizontal in this game"
    own = set(layout[index])
    near = set() if rules.touching else surroundings(rules, own)
    for claimed, fault in ((own, "overlaps {}"), (near, "touches {}, and ships may not touch")):
        for other, cells in enumerate(layout):
            if other != index and (shared := claimed.intersection(cells)):
                return fault.format(name(other, min(shared)))
    return ""


def checked_layout(rules: Rules, ships: Iterable[Iterable[SupportsIndex]]) -> Layout:
    """Return the ships as a `Layout`, or raise RulesError if they break the rules."""
    layout = tuple(
        tuple(sorted(integer(cell, "A ship's cell") for cell in listed(cells, "A ship's cells")))
        for cells in listed(ships, "The layout")
    )
    if len(layout) != len(rules.fleet):
        raise RulesError(f"The fleet has {len(rules.fleet)} ships, not {len(layout)}.")
    for index in range(len(layout)):
        if fault := placement_fault(rules, layout, index):
            raise RulesError(fault)
    return layout
