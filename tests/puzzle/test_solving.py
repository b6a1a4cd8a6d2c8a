"""Generated puzzles are pinned, unique and of their level, and every deduction is sound."""

from dataclasses import astuple, replace
from hashlib import sha256
from random import Random

import pytest

from battleship_textual import deal
from battleship_textual.puzzle.forms.own import format_puzzle
from battleship_textual.puzzle.generating import generate
from battleship_textual.puzzle.hints import steps
from battleship_textual.puzzle.knowledge import Knowledge
from battleship_textual.puzzle.marks import is_solved
from battleship_textual.puzzle.model import FLEETS, Puzzle, PuzzleError, drawn, rules_for
from battleship_textual.puzzle.solving import only_solution, solutions
from tests.counter import count_solutions
from tests.puzzle.methods import EASY, MEDIUM, SUPPOSING, steps_with_methods

# The puzzles of seeds 0 to 2. They must never change.
PINNED = {
    (6, "easy"): "3a250fb573c083e5",
    (6, "medium"): "6f8acb2b64252ed7",
    (6, "hard"): "2fe613a65fa3e8ac",
    (8, "easy"): "ba38ff24bc881a04",
    (8, "medium"): "73ca348811e4cc00",
    (8, "hard"): "b12acf09c5c77e16",
    (10, "easy"): "a225f1c48a7724cb",
    (10, "medium"): "9e88fbb281319259",
    (10, "hard"): "90fbdb9c496c0ed5",
}


@pytest.mark.parametrize(("size", "level"), PINNED)
def test_a_seed_gives_the_same_unique_puzzle_of_its_level(size, level):
    puzzles = [generate(size, level, seed) for seed in range(3)]
    text = "\n".join(map(format_puzzle, puzzles))
    assert sha256(text.encode()).hexdigest()[:16] == PINNED[size, level]
    for puzzle in puzzles:
        assert count_solutions(*astuple(puzzle)) == 1
        hardest = max(method for _, method in steps_with_methods(puzzle, only_solution(puzzle)))
        assert hardest == {"easy": EASY, "medium": MEDIUM, "hard": SUPPOSING}[level]


def random_puzzle(seed, size=6):
    """Any givens, one of which may be wrong, and not always every count: so any solutions."""
    chance, rules = Random(seed), rules_for(size, FLEETS[size])
    solved = drawn(rules, deal(rules, seed))
    ships = [divmod(cell, size) for cell, mark in enumerate(solved) if mark != "~"]
    rows, columns = (
        tuple(sum(at[side] == n for at in ships) for n in range(size)) for side in (0, 1)
    )
    given = [mark if chance.random() < 0.05 else "." for mark in solved]
    if chance.random() < 0.4:
        given[chance.randrange(size * size)] = chance.choice("~o#<>^v")
    if size == 6 and seed % 2:
        rows, columns = (
            tuple(None if chance.random() < 0.25 else n for n in side) for side in (rows, columns)
        )
    if seed % 3 == 0:
        given = ["@" if mark not in ".~" and chance.random() < 0.7 else mark for mark in given]
    return Puzzle(FLEETS[size], rows, columns, "".join(given))


def test_the_solver_agrees_with_the_counter_and_its_steps_are_true():
    seen = set()
    for seed in range(200):
        puzzle = random_puzzle(seed, 8 if seed % 5 == 0 else 6)
        found = solutions(puzzle)
        assert len(found) == count_solutions(*astuple(puzzle)), format_puzzle(puzzle)
        seen.add((len(found), None in puzzle.rows))
        for step in steps(Knowledge.of(puzzle), found[0]) if len(found) == 1 else ():
            said = step.conclusion
            assert (bool(said.ship or said.water), bool(said.focus)) == (True, True)
            assert not puzzle.mask(said.ship) & ~found[0]
            assert not puzzle.mask(said.water) & found[0]
    assert seen == {(n, left_out) for n in (0, 1, 2) for left_out in (False, True)}


def blank(size, fleet, columns=None):
    return Puzzle(fleet, (None,) * size, columns or (None,) * size, "." * size * size)


@pytest.mark.parametrize(
    "puzzle",
    [
        blank(15, (2,) * 30),
        blank(15, (4,) * 25),
        blank(11, (2,) * 24),  # with no cell to spare
        blank(15, (2,) * 30, (8, 0, 8, 2, 4, 4, 4, 4, 4, 4, 4, 2, 6, 0, 6)),
    ],
)
def test_a_crowded_puzzle_with_few_clues_is_found_to_have_several_solutions(puzzle):
    first, second = solutions(puzzle)
    assert first != second
    for ships in (first, second):
        assert is_solved(Knowledge(puzzle, ships, 0))


def test_a_fleet_that_passes_for_its_area_but_cannot_be_packed_has_no_solution():
    assert solutions(blank(10, (1,) * 30)) == []  # each of 25 blocks of 2x2 holds one at most
    assert len(solutions(blank(10, (1,) * 25))) == 2


def test_a_puzzle_without_one_solution_is_refused_with_the_cause(monkeypatch):
    puzzle = generate(8, "easy", 1)
    with pytest.raises(PuzzleError, match="no solution: the rows' counts add up to 0"):
        only_solution(replace(puzzle, rows=(0,) * 8))
    with pytest.raises(PuzzleError, match=r"several solutions: \w+ can be ship or water"):
        only_solution(Puzzle((1, 1), (1, 0, 1), (1, 0, 1), "." * 9))
    for limit in ("_MOST_GUESSES", "_ONE_TURN"):
        monkeypatch.setattr(f"battleship_textual.puzzle.solving.{limit}", 1)
    only_solution.cache_clear()
    with pytest.raises(PuzzleError, match="given up"):
        only_solution(generate(10, "hard", 1))
