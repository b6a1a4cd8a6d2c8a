"""`battleship puzzle`: choosing a puzzle, and printing or solving it."""

import json
from argparse import Namespace

from ..puzzle.model import Puzzle, PuzzleError, drawn
from ..puzzle.position import Position
from ..puzzle.solving import no_single_solution, solutions, steps
from ..puzzle.text import format_puzzle
from ..session.puzzle_choices import DEFAULT_LEVEL, DEFAULT_SIZE, new_puzzle, read_puzzle
from ..storage.puzzles import PuzzleRecord


def chosen_puzzle(arguments: Namespace) -> PuzzleRecord:
    """The puzzle that the flags ask for. One from a file is not yet known to have a solution."""
    if arguments.file is None:
        size, level = arguments.size or DEFAULT_SIZE, arguments.level or DEFAULT_LEVEL
        return new_puzzle(size, level, arguments.seed, daily=arguments.daily)
    if arguments.size or arguments.level:
        raise PuzzleError("A file has its own size and level. Leave those flags out.")
    return PuzzleRecord(read_puzzle(arguments.file))


def print_puzzle(puzzle: Puzzle, *, as_json: bool) -> None:
    """Print the puzzle as text, or its parts as JSON."""
    print(json.dumps(_plain_data(puzzle)) if as_json else format_puzzle(puzzle))


def print_solution(puzzle: Puzzle, *, as_json: bool) -> None:
    """Print the solution and the reasoning, or why there is not just one."""
    found, solved, sentences = solutions(puzzle), "", []
    if len(found) == 1:
        ships = Position(puzzle, found[0], 0).runs
        solved = drawn(puzzle.rules, puzzle.grid.layout(ships))
        sentences = [step.sentence for step in steps(Position.given(puzzle), found[0])]
    if as_json:
        report = {"solutions": len(found), "solution": puzzle.lines(solved), "steps": sentences}
        print(json.dumps(_plain_data(puzzle) | report))
    elif solved:
        numbered = (f"{number}. {sentence}" for number, sentence in enumerate(sentences, 1))
        print(format_puzzle(puzzle, solved), "", *numbered, sep="\n")
    else:
        print(no_single_solution(puzzle, found))


def _plain_data(puzzle: Puzzle) -> dict[str, object]:
    counts = {"rows": puzzle.rows, "columns": puzzle.columns}
    return {"fleet": puzzle.fleet, **counts, "given": puzzle.lines(puzzle.given)}
