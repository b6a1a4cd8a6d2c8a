"""Generating puzzles, and solving published ones.

python -m benchmarks.puzzles generate [--count N]
python -m benchmarks.puzzles solve FILE

FILE is CSPLib's problem 014 as CSV, with the columns rows, columns and givens (`G10=o A6=~`).
Times are CPU seconds.
"""

import argparse
import csv
import time
from collections import Counter
from dataclasses import astuple
from pathlib import Path
from statistics import median

from battleship_textual.engine.notation import parse_cell
from battleship_textual.puzzle.explaining import SEARCHING, SUPPOSING, TRYING, steps
from battleship_textual.puzzle.generating import generate
from battleship_textual.puzzle.model import FLEETS, PUZZLE_LEVELS, Puzzle, rules_for
from battleship_textual.puzzle.position import Position
from battleship_textual.puzzle.solving import only_solution
from tests.counter import count_solutions


def timed(work, *arguments):
    start = time.process_time()
    return work(*arguments), time.process_time() - start


def generation(count):
    print("| Size | Level | Median | Worst | Unique |\n|---|---|---|---|---|")
    for size in FLEETS:
        for level in PUZZLE_LEVELS:
            puzzles, times = zip(
                *(timed(generate, size, level, n) for n in range(count)), strict=True
            )
            unique = sum(count_solutions(*astuple(puzzle)) == 1 for puzzle in puzzles)
            figures = f"{median(times):.3f} | {max(times):.2f} | {unique} of {count}"
            print(f"| {size} | {level} | {figures} |", flush=True)


def published(path):
    for row in csv.DictReader(path.read_text("utf-8").splitlines()):
        given = ["."] * 100
        for name, mark in (word.split("=") for word in row["givens"].split()):
            given[parse_cell(rules_for(10, FLEETS[10]), name)] = mark
        counts = (tuple(map(int, row[side].split())) for side in ("rows", "columns"))
        yield Puzzle(FLEETS[10], *counts, "".join(given))


def explain(puzzle, solution):
    """The rung of each step, and the time that each took."""
    explained, found = steps(Position.given(puzzle), solution), Position.given(puzzle).ship
    while (result := timed(next, explained, None))[0]:
        step, seconds = result
        found |= puzzle.mask(step.conclusion.ship)
        yield step.rung, seconds
    assert found == solution


def solving(path):
    times, needs = {"Solved": [], "Explained": [], "One step": []}, Counter()
    for puzzle in published(path):
        solution, seconds = timed(only_solution, puzzle)
        rungs, each = zip(*explain(puzzle, solution), strict=True)
        times["Solved"].append(seconds)
        times["Explained"].append(sum(each))
        times["One step"] += each
        needs[max(rungs)] += 1
    for name, seconds in times.items():
        print(f"{name}: {len(seconds)}, median {median(seconds):.3f}, worst {max(seconds):.2f}")
    hardest = {"One supposition": SUPPOSING, "Trial and error": TRYING, "A search": SEARCHING}
    for name, rung in hardest.items():
        print(f"{name} at the hardest: {needs[rung]}")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parts = parser.add_subparsers(dest="part", required=True)
    parts.add_parser("generate").add_argument("--count", type=int, default=200)
    parts.add_parser("solve").add_argument("file", type=Path)
    arguments = parser.parse_args()
    if arguments.part == "generate":
        generation(arguments.count)
    else:
        solving(arguments.file)


if __name__ == "__main__":
    main()
