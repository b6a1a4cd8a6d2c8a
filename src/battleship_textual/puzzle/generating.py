"""Making a puzzle from a seed.

A seed must give the same puzzle for good. So, as in dealing, all chance comes from
`Random.random`, and nothing depends on time.
"""

from dataclasses import replace
from itertools import count

from ..engine.dealing import Draw, deal, drawing
from .deductions import follow, refute
from .model import FLEETS, UNKNOWN, WATER, Puzzle, drawn, rules_for
from .position import Position
from .solving import telling_cells

_SHIP_GIVENS = 3  # of every four givens; a piece of a ship is more fun than water


def generate(size: int, level: str, seed: int | str) -> Puzzle:
    """A puzzle whose hardest deduction is of this level. Sound deductions make it unique."""
    rules = rules_for(size, FLEETS[size])
    attempts = count()
    while True:
        name = f"puzzle {size} {level} {seed} {next(attempts)}"
        solved, draw = drawn(rules, deal(rules, name)), drawing(f"givens {name}")
        counts = [
            tuple(sum(mark != WATER for mark in line) for line in lines)
            for lines in (
                [solved[at * size : (at + 1) * size] for at in range(size)],
                [solved[at::size] for at in range(size)],
            )
        ]
        blank = Puzzle(FLEETS[size], counts[0], counts[1], UNKNOWN * rules.cells)
        puzzle = _fewest_givens(blank, solved, 2 if level == "easy" else 3, draw)
        if level == "easy" or (level == "medium" and _stuck(puzzle, 2).unknown):
            return puzzle
        for harder in _with_one_less(puzzle) if level == "hard" else ():
            if _yields_to_suppositions(harder, _stuck(puzzle, 3).ship):
                return harder


def _stuck(puzzle: Puzzle, top_rung: int) -> Position:
    return follow(Position.given(puzzle), top_rung)


def _with(puzzle: Puzzle, cell: int, mark: str) -> Puzzle:
    return replace(puzzle, given=puzzle.given[:cell] + mark + puzzle.given[cell + 1 :])


def _with_one_less(puzzle: Puzzle) -> list[Puzzle]:
    return [
        _with(puzzle, cell, UNKNOWN) for cell, mark in enumerate(puzzle.given) if mark != UNKNOWN
    ]


def _fewest_givens(puzzle: Puzzle, solved: str, top_rung: int, draw: Draw) -> Puzzle:
    """Give cells until the rules solve the puzzle, and then take back any that is not needed."""
    given = []
    while unknown := puzzle.cells(_stuck(puzzle, top_rung).unknown):
        ships = [cell for cell in unknown if solved[cell] != WATER]
        choices = ships if ships and draw(4) < _SHIP_GIVENS else unknown
        given.append(cell := choices[draw(len(choices))])
        puzzle = _with(puzzle, cell, solved[cell])
    for cell in given:
        if not _stuck(fewer := _with(puzzle, cell, UNKNOWN), top_rung).unknown:
            puzzle = fewer
    return puzzle


def _yields_to_suppositions(puzzle: Puzzle, solution: int) -> bool:
    """Whether it needs suppositions, each of which the easier rules can follow to its end."""
    now = first = _stuck(puzzle, 3)
    while cell := _first_refuted(now, solution):
        now = follow(now.adding(cell & solution, cell & ~solution), 3)
    return bool(first.unknown) and not now.unknown


def _first_refuted(now: Position, solution: int) -> int:
    """A cell whose wrong value the easy rules refute, or 0. The hints choose theirs otherwise."""
    cells = telling_cells(now) if now.unknown else []
    return next((cell for cell in cells if refute(now, cell & ~solution, cell & solution, 2)), 0)
