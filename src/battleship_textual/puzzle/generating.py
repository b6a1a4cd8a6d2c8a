"""Making a puzzle from a seed.

A fleet is dealt, and cells are given until the techniques of the level solve the puzzle. The
techniques never guess, so the solution is unique. A hard puzzle is a medium one with one given cell
taken away. If the puzzle turns out too easy or too hard, another fleet is dealt.

A seed must give the same puzzle for good, so nothing here may depend on time, and all chance comes
from `Random.random`, as in dealing.
"""

from dataclasses import replace
from itertools import count

from ..engine.dealing import Draw, deal, drawing
from .deductions import EASY_TECHNIQUES, MEDIUM_TECHNIQUES, Technique, deduce, refute
from .knowledge import Knowledge
from .model import FLEETS, UNKNOWN, WATER, Puzzle, drawn, rules_for
from .solving import cells_by_importance

_SHIP_GIVENS = 3  # of every four given cells, because a piece of a ship is more fun than water


def generate(size: int, level: str, seed: int | str) -> Puzzle:
    rules = rules_for(size, FLEETS[size])
    techniques = EASY_TECHNIQUES if level == "easy" else MEDIUM_TECHNIQUES
    attempts = count()
    while True:
        name = f"puzzle {size} {level} {seed} {next(attempts)}"
        solved = drawn(rules, deal(rules, name))
        rows = tuple(size - solved[at * size : (at + 1) * size].count(WATER) for at in range(size))
        columns = tuple(size - solved[at::size].count(WATER) for at in range(size))
        blank = Puzzle(FLEETS[size], rows, columns, UNKNOWN * rules.cells)
        puzzle = _give_cells(blank, solved, techniques, drawing(f"givens {name}"))
        if level == "easy" or (level == "medium" and _unsolved(puzzle, EASY_TECHNIQUES)):
            return puzzle
        if level == "hard":
            solution = Knowledge.of(puzzle, solved).ship
            for cell, mark in enumerate(puzzle.given):
                if mark != UNKNOWN and _is_hard(fewer := _with(puzzle, cell, UNKNOWN), solution):
                    return fewer


def _unsolved(puzzle: Puzzle, techniques: list[Technique]) -> tuple[int, ...]:
    """Return the cells that these techniques cannot settle."""
    return puzzle.cells(deduce(Knowledge.of(puzzle), techniques).unknown)


def _with(puzzle: Puzzle, cell: int, mark: str) -> Puzzle:
    return replace(puzzle, given=puzzle.given[:cell] + mark + puzzle.given[cell + 1 :])


def _give_cells(puzzle: Puzzle, solved: str, techniques: list[Technique], draw: Draw) -> Puzzle:
    """Give cells until the techniques solve the puzzle, and take back any that is not needed."""
    given = []
    while unknown := _unsolved(puzzle, techniques):
        ships = [cell for cell in unknown if solved[cell] != WATER]
        choices = ships if ships and draw(4) < _SHIP_GIVENS else unknown
        given.append(cell := choices[draw(len(choices))])
        puzzle = _with(puzzle, cell, solved[cell])
    for cell in given:
        if not _unsolved(fewer := _with(puzzle, cell, UNKNOWN), techniques):
            puzzle = fewer
    return puzzle


def _is_hard(puzzle: Puzzle, solution: int) -> bool:
    """Whether it needs suppositions, and the easy techniques can refute enough of them."""
    known = deduce(Knowledge.of(puzzle), MEDIUM_TECHNIQUES)
    needs_supposing = bool(known.unknown)
    while known.unknown:
        for cell in cells_by_importance(known):
            if refute(known, cell & ~solution, cell & solution, EASY_TECHNIQUES):
                known = deduce(known.adding(cell & solution, cell & ~solution), MEDIUM_TECHNIQUES)
                break
        else:
            return False
    return needs_supposing
