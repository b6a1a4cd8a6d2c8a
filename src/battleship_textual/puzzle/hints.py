"""Hints, which unlike the rest of play look at the solution."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from .deductions import Finding
from .explaining import steps
from .marks import SHIP, Marking, position
from .model import UNKNOWN, WATER, Puzzle
from .position import Position, lines_of
from .solving import only_solution
from .wording import Statement, in_words

solution_of = lru_cache(maxsize=4)(only_solution)
"""`only_solution`, remembered, since the search can take seconds."""


@dataclass(frozen=True)
class PuzzleHint:
    """A hint's stages: where to look, the reasoning with any chain, and the move."""

    pointer: Statement
    conclusion: Statement
    chain: Sequence[Statement]
    move: Marking


def find_hint(puzzle: Puzzle, marks: str) -> PuzzleHint:
    """A mistake to take back, if there is one, and otherwise the easiest next deduction."""
    now, solution = position(puzzle, marks), solution_of(puzzle)
    if wrong := now.ship & ~solution | now.water & solution:
        return _mistake(now, wrong)
    step = next(steps(now, solution))
    move = dict.fromkeys(step.conclusion.ship, SHIP) | dict.fromkeys(step.conclusion.water, WATER)
    return PuzzleHint(step.pointer, step.conclusion, step.chain, move)


def _mistake(now: Position, wrong: int) -> PuzzleHint:
    blamed = wrong & now.ship or wrong  # wrong water has often just followed from a wrong ship
    first = blamed & -blamed
    row = next(line for line in lines_of(now.puzzle) if line.mask & first)
    others = f" It is one of {wrong.bit_count()} mistakes." if wrong != first else ""
    mark = "water" if first & now.water else "ship"
    return PuzzleHint(
        in_words(now, Finding(0, 0, row.mask), f"Look at {row.name}. A mark there is wrong."),
        in_words(now, Finding(0, 0, first), f"{{at}} is marked as {mark}, which is wrong.{others}"),
        (),
        dict.fromkeys(now.puzzle.cells(first), UNKNOWN),
    )
