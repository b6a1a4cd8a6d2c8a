"""`battleship puzzle`: choosing a puzzle, and playing, printing or solving it."""

import json
import sys
from argparse import Namespace

from ..puzzle.forms.own import format_puzzle
from ..puzzle.hints import steps
from ..puzzle.knowledge import Knowledge
from ..puzzle.marks import is_solved
from ..puzzle.model import Puzzle, PuzzleError, drawn
from ..puzzle.solving import no_single_solution, solutions
from ..session.puzzle import choices
from ..session.puzzle.history import first_try
from ..storage.database import Database
from ..storage.puzzles import PuzzleRecord
from ..tui.launch import run_app
from .commands import full_screen


def puzzle(arguments: Namespace, database: Database) -> None:
    record = _chosen(arguments)
    if arguments.solve:
        _print_solution(record.puzzle, as_json=arguments.json)
        return
    printed = arguments.print or arguments.json or not full_screen(arguments)
    if arguments.file is not None and not arguments.print:
        if printed and is_solved(Knowledge.of(record.puzzle)):  # only a warning: it is not played
            print(choices.ALREADY_SOLVED, file=sys.stderr)
        else:
            choices.playable(record.puzzle)
    if arguments.json:
        print(json.dumps(_json_fields(record.puzzle)))
    elif printed:
        print(format_puzzle(record.puzzle))
    else:
        run_app(database, first_try(database, record))


def _chosen(arguments: Namespace) -> PuzzleRecord:
    """Return the puzzle that the flags ask for. One from a file may yet have no solution."""
    if arguments.file is None:
        size = arguments.size or choices.DEFAULT_SIZE
        level = arguments.level or choices.DEFAULT_LEVEL
        return choices.new_puzzle(size, level, arguments.seed, daily=arguments.daily)
    if arguments.size or arguments.level:
        raise PuzzleError("A file has its own size and level. Leave those flags out.")
    return PuzzleRecord(choices.read_puzzle(arguments.file))


def _print_solution(puzzle: Puzzle, *, as_json: bool) -> None:
    """Print the solution and the reasoning, or why there is not just one."""
    found, solved, explained = solutions(puzzle), "", []
    if len(found) == 1:
        ships = Knowledge(puzzle, found[0], 0).runs
        solved = drawn(puzzle.grid.rules, puzzle.grid.layout(ships))
        explained = list(steps(Knowledge.of(puzzle), found[0]))
    if as_json:
        report = {
            "solutions": len(found),
            "solution": puzzle.in_rows(solved),
            "steps": [step.conclusion.sentence for step in explained],
            "chains": [[link.sentence for link in step.chain] for step in explained],
        }
        print(json.dumps(_json_fields(puzzle) | report))
    elif solved:
        print(format_puzzle(puzzle, solved), end="\n\n")
        if not explained:
            print(choices.ALREADY_SOLVED)
        for number, step in enumerate(explained, 1):
            print(f"{number}. {step.conclusion.sentence}")
            for link in step.chain:
                print(f"    {link.sentence}")
    else:
        print(no_single_solution(puzzle, found))


def _json_fields(puzzle: Puzzle) -> dict[str, object]:
    counts = {"rows": puzzle.rows, "columns": puzzle.columns}
    return {"fleet": puzzle.fleet, **counts, "given": puzzle.in_rows(puzzle.given)}
