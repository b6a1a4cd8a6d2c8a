"""Generating puzzles, solving published ones, and refusing those that are unsound.

python -m benchmarks.puzzles generate [--count N]
python -m benchmarks.puzzles solve FILE
python -m benchmarks.puzzles refuse

FILE is CSPLib's problem 014 as CSV, with the columns rows, columns and givens (`G10=o A6=~`).
Times are CPU seconds.
"""

import argparse
import csv
import time
from collections import Counter
from dataclasses import astuple
from itertools import product
from pathlib import Path
from random import Random
from statistics import median

from battleship_textual.engine.dealing import deal
from battleship_textual.engine.notation import parse_cell
from battleship_textual.puzzle.forms.lines import STANDARD_FLEETS
from battleship_textual.puzzle.generating import generate
from battleship_textual.puzzle.hints import steps
from battleship_textual.puzzle.knowledge import Knowledge
from battleship_textual.puzzle.model import (
    FLEETS,
    PUZZLE_LEVELS,
    Puzzle,
    PuzzleError,
    drawn,
    rules_for,
)
from battleship_textual.puzzle.solving import only_solution, solutions
from tests.counter import count_solutions
from tests.puzzle.methods import ELIMINATING, SEARCHING, SUPPOSING, after, method_of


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
    """Yield the method of each step, and the time that it took."""
    known = Knowledge.of(puzzle)
    while known.unknown:
        step, seconds = timed(next, steps(known, solution))
        yield method_of(known, step), seconds
        known = after(known, step)
    assert known.ship == solution


def solving(path):
    times, needs = {"Solved": [], "Explained": [], "One step": []}, Counter()
    for puzzle in published(path):
        solution, seconds = timed(only_solution, puzzle)
        methods, each = zip(*explain(puzzle, solution), strict=True)
        times["Solved"].append(seconds)
        times["Explained"].append(sum(each))
        times["One step"] += each
        needs[max(methods)] += 1
    for name, seconds in times.items():
        print(f"{name}: {len(seconds)}, median {median(seconds):.3f}, worst {max(seconds):.2f}")
    hardest = {"One supposition": SUPPOSING, "Elimination": ELIMINATING, "A search": SEARCHING}
    for name, method in hardest.items():
        print(f"{name} at the hardest: {needs[method]}")


def without_clues():
    """Ships of one length, from half as many as pass for their area to all of those."""
    for size, length, share in product((10, 12, 15), (1, 2, 3, 4, 5, 7, 9), (0.5, 0.8, 0.9, 1)):
        ships = min(30, int(share * (size + 1) ** 2 / (2 * length + 2)))
        yield Puzzle((length,) * ships, (None,) * size, (None,) * size, "." * size * size)


def with_few_clues(fleets, count_shares):
    """Dealt 15x15 boards with a share of their counts, and no cells given or a tenth."""
    for fleet, share, givens, seed in product(fleets, count_shares, (0, 0.1), range(4)):
        rules, chance = rules_for(15, fleet), Random(seed).random
        solved = drawn(rules, deal(rules, seed))
        rows = [solved[at : at + 15] for at in range(0, 225, 15)]
        counts = (
            tuple(15 - line.count("~") if chance() < share else None for line in lines)
            for lines in (rows, zip(*rows, strict=True))
        )
        yield Puzzle(fleet, *counts, "".join(m if chance() < givens else "." for m in solved))


def is_settled(puzzle):
    try:
        solutions(puzzle)
    except PuzzleError:
        return False
    return True


def refusing():
    standard = STANDARD_FLEETS[35]
    large = (2,) * 30, tuple(sorted(standard * 2, reverse=True))
    kinds = {
        "No clues, and a crowded board": set(without_clues()),
        "30 ships, and few clues": with_few_clues(large, (0, 0.3, 0.6, 1)),
        "15 ships, and few counts": with_few_clues([standard], (0, 0.15, 0.3)),
        "15 ships, and most counts": with_few_clues([standard], (0.6, 0.8, 1)),
    }
    print("| Kind | Puzzles | Given up | Median | Worst |\n|---|---|---|---|---|")
    for kind, puzzles in kinds.items():
        settled, times = zip(*(timed(is_settled, puzzle) for puzzle in puzzles), strict=True)
        figures = f"{settled.count(False)} | {median(times):.2f} | {max(times):.2f}"
        print(f"| {kind} | {len(times)} | {figures} |", flush=True)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parts = parser.add_subparsers(dest="part", required=True)
    parts.add_parser("generate").add_argument("--count", type=int, default=200)
    parts.add_parser("solve").add_argument("file", type=Path)
    parts.add_parser("refuse")
    arguments = parser.parse_args()
    if arguments.part == "generate":
        generation(arguments.count)
    elif arguments.part == "refuse":
        refusing()
    else:
        solving(arguments.file)


if __name__ == "__main__":
    main()
