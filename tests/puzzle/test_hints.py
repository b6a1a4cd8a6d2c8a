"""A hint can be followed: its chain holds, has nothing to spare, and is the shortest."""

from contextlib import suppress

import pytest

from battleship_textual.puzzle.deductions import EASY_RUNG, RULES
from battleship_textual.puzzle.explaining import SEARCHING, TRYING, steps
from battleship_textual.puzzle.forms import parse_puzzle
from battleship_textual.puzzle.generating import generate
from battleship_textual.puzzle.hints import find_hint
from battleship_textual.puzzle.marks import SHIP, is_solved, position
from battleship_textual.puzzle.model import WATER
from battleship_textual.puzzle.position import ContradictionError, Position, each_cell
from battleship_textual.puzzle.solving import only_solution

BEYOND_SUPPOSING = "https://puzz.link/p?battleship/10/10/21231233125120602112l5zzs6u2zi//d"


def next_findings(now):
    """What the easy rules find in one step, or None if one of them is broken."""
    with suppress(ContradictionError):
        return [found for rung, rule in RULES if rung <= EASY_RUNG for found in rule(now)]
    return None


def holds(now, chain):
    """Whether each link follows from those before it in one step, and they end in failure."""
    for number, link in enumerate(chain[:-1]):
        ship, water = now.puzzle.mask(link.ship), now.puzzle.mask(link.water)
        found = next_findings(now) or []
        if number and all(ship & ~each.ship or water & ~each.water for each in found):
            return False
        now = now.adding(ship, water)
    return next_findings(now) is None


def fails_within(now, links):
    found = next_findings(now)
    if found is None or not links:
        return found is None
    new = {(each.ship & now.unknown, each.water & now.unknown) for each in found} - {(0, 0)}
    return any(fails_within(now.adding(*cells), links - 1) for cells in new)


@pytest.mark.parametrize(("size", "seed"), [(10, 3), (10, 13), (8, 1), (8, 2), (6, 1)])
def test_hints_solve_a_hard_puzzle_by_the_shortest_chains(size, seed):
    puzzle = generate(size, "hard", seed)
    marks, solution, chains = puzzle.given, only_solution(puzzle), 0
    while not is_solved(now := position(puzzle, marks)):
        hint = find_hint(puzzle, marks)
        assert (hint.pointer.sentence[:8], bool(hint.pointer.focus)) == ("Look at ", True)
        if chain := hint.chain:
            chains += 1
            assert (holds(now, chain), bool(chain[-1].focus)) == (True, True)
            spare = range(1, len(chain) - 1)
            assert not any(holds(now, [*chain[:at], *chain[at + 1 :]]) for at in spare)
            for cell in each_cell(now.unknown) if spare else ():
                supposed = now.adding(cell & ~solution, cell & solution)
                assert not fails_within(supposed, len(spare) - 1)
        marks = "".join(hint.move.get(cell, mark) for cell, mark in enumerate(marks))
    assert (now.ship, chains > 0) == (solution, True)


def test_a_chain_is_worded_link_by_link():
    puzzle = generate(10, "hard", 3)
    step = next(s for s in steps(Position.given(puzzle), only_solution(puzzle)) if s.chain)
    assert [said.sentence for said in (step.pointer, *step.chain)] == [
        "Look at A5, and suppose that it is ship.",
        "Suppose A5 is ship.",
        "Ships never touch: B4 and B6 are water.",
        "But then row B could not reach its count of 3, so A5 is water.",
    ]


def test_trial_and_error_and_a_search_are_called_that(monkeypatch):
    puzzle = parse_puzzle(BEYOND_SUPPOSING.encode())
    now, solution = Position.given(puzzle), only_solution(puzzle)
    step = next(step for step in steps(now, solution) if step.rung == TRYING)
    assert step.conclusion.sentence.startswith("Only trial and error")
    for place in step.chain[:-1]:
        assert place.sentence.startswith("With a ship at")
        assert puzzle.mask(place.focus) not in Position(puzzle, solution, 0).runs
    monkeypatch.setattr("battleship_textual.puzzle.places._MOST_TRIES", 0)
    step = next(step for step in steps(now, solution) if step.rung == SEARCHING)
    assert ("only a search shows" in step.conclusion.sentence, step.chain) == (True, ())


def test_a_hint_points_out_a_mistake_first():
    puzzle = generate(6, "easy", 3)
    water = puzzle.cells(Position.given(puzzle).unknown & ~only_solution(puzzle))[0]
    hint = find_hint(puzzle, puzzle.given[:water] + SHIP + puzzle.given[water + 1 :])
    assert (hint.move, "which is wrong" in hint.conclusion.sentence) == ({water: "."}, True)
    assert (water in hint.pointer.focus, len(hint.pointer.focus)) == (True, 6)


def test_a_wrong_ship_is_blamed_before_the_water_that_followed_from_it():
    puzzle = generate(10, "hard", 3)
    marks = f"{puzzle.given[0]}{WATER}{puzzle.given[2:4]}{SHIP}{puzzle.given[5:]}"
    assert find_hint(puzzle, marks).conclusion.sentence.startswith("A5 is marked as ship")
