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
from battleship_textual.puzzle.generating import generate
from battleship_textual.puzzle.model import FLEETS, PUZZLE_LEVELS, Puzzle, rules_for
from battleship_textual.puzzle.position import Position
from battleship_textual.puzzle.solving import SEARCHING, SUPPOSING, only_solution, steps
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


def hardest_step(puzzle):
    solution, found = only_solution(puzzle), 0
    explained = list(steps(Position.given(puzzle), solution))
    for step in explained:
        found |= puzzle.mask(step.ship)
    assert found | Position.given(puzzle).ship == solution
    return max(step.rung for step in explained)


def solving(path):
    rungs, times = zip(*(timed(hardest_step, puzzle) for puzzle in published(path)), strict=True)
    needs = Counter(rungs)
    print(f"{len(times)} solved and explained: median {median(times):.2f}, worst {max(times):.2f}")
    print(f"No supposition: {len(rungs) - needs[SUPPOSING] - needs[SEARCHING]}")
    print(f"One at a time: {needs[SUPPOSING]}\nNested: {needs[SEARCHING]}")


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
