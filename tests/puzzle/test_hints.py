"""A hint can be followed: its chain holds, has nothing to spare, and is the shortest."""

from contextlib import suppress

import pytest

from battleship_textual.puzzle.deductions import EASY_TECHNIQUES
from battleship_textual.puzzle.forms import parse_puzzle
from battleship_textual.puzzle.generating import generate
from battleship_textual.puzzle.hints import find_hint, steps
from battleship_textual.puzzle.knowledge import ContradictionError, Knowledge, each_cell
from battleship_textual.puzzle.marks import SHIP, is_solved
from battleship_textual.puzzle.model import WATER
from battleship_textual.puzzle.solving import only_solution
from tests.puzzle.methods import ELIMINATING, SEARCHING, steps_with_methods

BEYOND_SUPPOSING = "https://puzz.link/p?battleship/10/10/21231233125120602112l5zzs6u2zi//d"


def next_findings(known):
    """What the easy techniques find in one step, or None if a rule is broken."""
    with suppress(ContradictionError):
        return [found for technique in EASY_TECHNIQUES for found in technique(known)]
    return None


def holds(known, chain):
    """Whether each link follows from those before it in one step, and they end in failure."""
    for number, link in enumerate(chain[:-1]):
        ship, water = known.puzzle.mask(link.ship), known.puzzle.mask(link.water)
        found = next_findings(known) or []
        if number and all(ship & ~each.ship or water & ~each.water for each in found):
            return False
        known = known.adding(ship, water)
    return next_findings(known) is None


def fails_within(known, links):
    found = next_findings(known)
    if found is None or not links:
        return found is None
    new = {(each.ship & known.unknown, each.water & known.unknown) for each in found} - {(0, 0)}
    return any(fails_within(known.adding(*cells), links - 1) for cells in new)


@pytest.mark.parametrize(("size", "seed"), [(10, 3), (10, 13), (8, 1), (8, 2), (6, 1)])
def test_hints_solve_a_hard_puzzle_by_the_shortest_chains(size, seed):
    puzzle = generate(size, "hard", seed)
    marks, solution, chains = puzzle.given, only_solution(puzzle), 0
    while not is_solved(known := Knowledge.of(puzzle, marks)):
        hint = find_hint(puzzle, marks)
        assert (hint.pointer.sentence[:8], bool(hint.pointer.focus)) == ("Look at ", True)
        if chain := hint.chain:
            chains += 1
            assert (holds(known, chain), bool(chain[-1].focus)) == (True, True)
            spare = range(1, len(chain) - 1)
            assert not any(holds(known, [*chain[:at], *chain[at + 1 :]]) for at in spare)
            for cell in each_cell(known.unknown) if spare else ():
                supposed = known.adding(cell & ~solution, cell & solution)
                assert not fails_within(supposed, len(spare) - 1)
        marks = "".join(hint.marking.get(cell, mark) for cell, mark in enumerate(marks))
    assert (known.ship, chains > 0) == (solution, True)


def test_a_chain_is_worded_link_by_link():
    puzzle = generate(10, "hard", 3)
    step = next(s for s in steps(Knowledge.of(puzzle), only_solution(puzzle)) if s.chain)
    assert [said.sentence for said in (step.pointer, *step.chain)] == [
        "Look at A5, and suppose that it is ship.",
        "Suppose A5 is ship.",
        "Ships never touch: B4 and B6 are water.",
        "But then row B could not reach its count of 3, so A5 is water.",
    ]


def test_a_hint_says_when_it_needs_elimination_or_a_search(monkeypatch):
    puzzle = parse_puzzle(BEYOND_SUPPOSING.encode())
    solution = only_solution(puzzle)
    step = next(s for s, method in steps_with_methods(puzzle, solution) if method == ELIMINATING)
    assert step.conclusion.sentence.startswith("Only trial and error")
    for place in step.chain[:-1]:
        assert place.sentence.startswith("With a ship at")
        assert puzzle.mask(place.focus) not in Knowledge(puzzle, solution, 0).runs
    monkeypatch.setattr("battleship_textual.puzzle.chains._MOST_TRIES", 0)
    step = next(s for s, method in steps_with_methods(puzzle, solution) if method == SEARCHING)
    assert ("only a search shows" in step.conclusion.sentence, step.chain) == (True, ())


def test_a_hint_points_out_a_mistake_first():
    puzzle = generate(6, "easy", 3)
    water = puzzle.cells(Knowledge.of(puzzle).unknown & ~only_solution(puzzle))[0]
    hint = find_hint(puzzle, puzzle.given[:water] + SHIP + puzzle.given[water + 1 :])
    assert (hint.marking, "which is wrong" in hint.conclusion.sentence) == ({water: "."}, True)
    assert (water in hint.pointer.focus, len(hint.pointer.focus)) == (True, 6)


def test_a_wrong_ship_is_blamed_before_the_water_that_followed_from_it():
    puzzle = generate(10, "hard", 3)
    marks = f"{puzzle.given[0]}{WATER}{puzzle.given[2:4]}{SHIP}{puzzle.given[5:]}"
    assert find_hint(puzzle, marks).conclusion.sentence.startswith("A5 is marked as ship")
