"""What a player's marks show by themselves, without the solution."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress

from .deductions import follow
from .model import BOTTOM, LEFT, MIDDLE, RIGHT, SINGLE, TOP, UNKNOWN, WATER, Puzzle
from .position import ContradictionError, Position, given_mask, lines_of

SHIP = MIDDLE
"""The player's mark for any piece of a ship."""

Marking = Mapping[int, str]
"""A new mark for each of some cells."""


def position(puzzle: Puzzle, marks: str) -> Position:
    """What these marks say, right or wrong."""
    water = [cell for cell, mark in enumerate(marks) if mark == WATER]
    ship = [cell for cell, mark in enumerate(marks) if mark not in (UNKNOWN, WATER)]
    return Position(puzzle, puzzle.mask(ship), puzzle.mask(water))


def is_solved(now: Position) -> bool:
    """Whether the ships marked keep every rule. The water need not be filled in."""
    with suppress(ContradictionError):
        return not follow(now.adding(0, now.unknown), 2).left
    return False


def touching(now: Position) -> tuple[int, ...]:
    """The ship cells that meet another at a corner."""
    return now.puzzle.cells(now.ship & now.corners(now.ship))


def short_lines(now: Position) -> list[int]:
    """The lines with too few unknown cells left to reach their counts, rows first."""
    return [
        at
        for at, (line, missing) in enumerate(zip(lines_of(now.puzzle), now.missing, strict=True))
        if missing and missing > (line.mask & now.unknown).bit_count()
    ]


def ships_found(now: Position) -> Counter[int]:
    """How many whole ships of each length are marked."""
    # The corners of a ship cell are water whether or not the player has marked them so.
    closed = now.adding(0, (_beyond_given_ends(now) | now.corners(now.ship)) & now.unknown)
    return Counter(run.bit_count() for run in closed.whole if not now.corners(run) & now.ship)


def obvious_water(now: Position) -> tuple[int, ...]:
    """The unknown cells in met lines, at the corners of ships, and round finished ships."""
    water = now.corners(now.ship) | _beyond_given_ends(now)
    for line, missing in zip(lines_of(now.puzzle), now.missing, strict=True):
        if missing == 0:
            water |= line.mask
    # A ship is finished, too, once it is as long as any that is still to be found.
    after = now.adding(0, water & now.unknown)
    while longest := max(Counter(now.puzzle.fleet) - ships_found(after), default=0):
        full_grown = sum(run for run in after.runs if run.bit_count() == longest)
        ends = after.grid.beside(full_grown) & after.unknown
        if not ends:
            break
        after = after.adding(0, ends)
    return now.puzzle.cells(after.water & now.unknown)


def piece(now: Position, cell: int) -> str | None:
    """The shape that a ship cell has from its neighbours, or None while they leave it open.

    A cell in a line of ship cells is a middle piece until water shows it to be an end.
    """
    bit, open_ = now.puzzle.mask([cell]), now.open & ~(_beyond_given_ends(now) & now.unknown)
    for step, first, last in ((1, LEFT, RIGHT), (now.grid.width, TOP, BOTTOM)):
        before, after = bit >> step, bit << step
        if (before | after) & now.ship:
            return first if not before & open_ else last if not after & open_ else MIDDLE
    return None if now.grid.beside(bit) & open_ != bit else SINGLE


def _beyond_given_ends(now: Position) -> int:
    """The cells that a given piece shows, by its shape alone, to be no part of its ship."""
    puzzle, width, beyond = now.puzzle, now.grid.width, 0
    for mark, onward in ((SINGLE, 0), (LEFT, 1), (RIGHT, -1), (TOP, width), (BOTTOM, -width)):
        ends = given_mask(puzzle, mark)
        beyond |= now.grid.beside(ends) & ~(ends << onward if onward > 0 else ends >> -onward)
    return beyond
