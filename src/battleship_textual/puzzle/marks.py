"""What a player's marks show by themselves, without the solution, and the hints that use it."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from ..engine.notation import cell_name
from .deductions import follow
from .model import BOTTOM, LEFT, MIDDLE, RIGHT, SINGLE, TOP, UNKNOWN, WATER, Puzzle
from .position import ContradictionError, Position, given_mask
from .solving import only_solution, steps

SHIP = MIDDLE
"""The player's mark for any piece of a ship."""

Marking = Mapping[int, str]
"""A new mark for each of some cells."""

_solution = lru_cache(maxsize=4)(only_solution)


@dataclass(frozen=True)
class PuzzleHint:
    """The move that a hint offers, the cells that show why, and the reason."""

    move: Marking
    focus: tuple[int, ...]
    sentence: str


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


def ships_found(now: Position) -> Counter[int]:
    """How many whole ships of each length are marked."""
    # The corners of a ship cell are water whether or not the player has marked them so.
    closed = now.adding(0, (_beyond_given_ends(now) | now.corners(now.ship)) & now.unknown)
    return Counter(run.bit_count() for run in closed.whole if not now.corners(run) & now.ship)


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


def find_hint(puzzle: Puzzle, marks: str) -> PuzzleHint:
    """A mistake to take back, if there is one, and otherwise the easiest next deduction."""
    now, solution = position(puzzle, marks), _solution(puzzle)
    if wrong := puzzle.cells(now.ship & ~solution | now.water & solution):
        name, mark = (
            cell_name(puzzle.rules, wrong[0]),
            "water" if marks[wrong[0]] == WATER else "ship",
        )
        others = f" It is one of {len(wrong)} mistakes." if len(wrong) > 1 else ""
        return PuzzleHint(
            {wrong[0]: UNKNOWN}, (), f"{name} is marked as {mark}, which is wrong.{others}"
        )
    step = next(steps(now, solution))
    move = dict.fromkeys(step.ship, SHIP) | dict.fromkeys(step.water, WATER)
    return PuzzleHint(move, step.focus, step.sentence)


def _beyond_given_ends(now: Position) -> int:
    """The cells that a given piece shows, by its shape alone, to be no part of its ship."""
    puzzle, width, beyond = now.puzzle, now.grid.width, 0
    for mark, onward in ((SINGLE, 0), (LEFT, 1), (RIGHT, -1), (TOP, width), (BOTTOM, -width)):
        ends = given_mask(puzzle, mark)
        beyond |= now.grid.beside(ends) & ~(ends << onward if onward > 0 else ends >> -onward)
    return beyond
