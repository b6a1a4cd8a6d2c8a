"""`battleship puzzle`: choosing a puzzle, and printing or solving it."""

import json
import sys
from argparse import Namespace

from ..puzzle.explaining import steps
from ..puzzle.forms.own import format_puzzle
from ..puzzle.model import Puzzle, PuzzleError, drawn
from ..puzzle.position import Position
from ..puzzle.solving import no_single_solution, solutions
from ..session.puzzle.choices import (
    ALREADY_SOLVED,
    DEFAULT_LEVEL,
    DEFAULT_SIZE,
    AlreadySolvedError,
    new_puzzle,
    playable,
    read_puzzle,
)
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
    print(json.dumps(_as_json(puzzle)) if as_json else format_puzzle(puzzle))


def print_solution(puzzle: Puzzle, *, as_json: bool) -> None:
    """Print the solution and the reasoning, or why there is not just one."""
    found, solved, explained = solutions(puzzle), "", []
    if len(found) == 1:
        ships = Position(puzzle, found[0], 0).runs
        solved = drawn(puzzle.rules, puzzle.grid.layout(ships))
        explained = list(steps(Position.given(puzzle), found[0]))
    if as_json:
        report = {
            "solutions": len(found),
            "solution": puzzle.lines(solved),
            "steps": [step.conclusion.sentence for step in explained],
            "chains": [[link.sentence for link in step.chain] for step in explained],
        }
        print(json.dumps(_as_json(puzzle) | report))
    elif solved:
        print(format_puzzle(puzzle, solved), end="\n\n")
        if not explained:
            print(ALREADY_SOLVED)
        for number, step in enumerate(explained, 1):
            print(f"{number}. {step.conclusion.sentence}")
            for link in step.chain:
                print(f"    {link.sentence}")
    else:
        print(no_single_solution(puzzle, found))


def check_playable(puzzle: Puzzle, *, on_screen: bool) -> None:
    """Refuse a puzzle that cannot be played. Off the screen, a solved one is still printed."""
    try:
        playable(puzzle)
    except AlreadySolvedError as error:
        if on_screen:
            raise
        print(error, file=sys.stderr)


def _as_json(puzzle: Puzzle) -> dict[str, object]:
    counts = {"rows": puzzle.rows, "columns": puzzle.columns}
    return {"fleet": puzzle.fleet, **counts, "given": puzzle.lines(puzzle.given)}
