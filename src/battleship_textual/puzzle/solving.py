"""Finding a puzzle's solutions, and explaining the way to the only one."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import NamedTuple

from ..engine.describe import plural
from ..engine.notation import cell_name
from .deductions import Finding, findings, follow
from .model import Puzzle, PuzzleError
from .position import ContradictionError, Position, each_cell

SUPPOSING, SEARCHING = 5, 6
"""The rungs above the rules: one supposition at a time, and suppositions within suppositions."""

_MOST_POSITIONS = 6000  # a few seconds of search
_MOST_SUPPOSITIONS = 1500
_MOST_NAMED = 4


@dataclass(frozen=True)
class Deduction:
    """One deduction: the cells that it settles, those that show why, and the reason in words."""

    rung: int
    ship: tuple[int, ...]
    water: tuple[int, ...]
    focus: tuple[int, ...]
    sentence: str


class _Guess(NamedTuple):
    """Cells supposed to be ship and to be water, and the place if they are a whole ship's."""

    ship: int
    water: int
    place: int = 0

    def is_open(self, now: Position) -> bool:
        """Whether the position neither denies it nor holds all of it already."""
        denied = self.ship & now.water or self.water & now.ship
        return not denied and bool((self.ship | self.water) & now.unknown)


def solutions(puzzle: Puzzle) -> list[int]:
    """The ship cells of up to two solutions. Raises PuzzleError if the search runs too long."""
    found: list[int] = []
    waiting = [(Position.given(puzzle), 0, 0)]
    for _ in range(_MOST_POSITIONS):
        if not waiting or len(found) == 2:
            return found
        before, ship, water = waiting.pop()
        try:
            now = follow(before.adding(ship, water), 3)
        except ContradictionError:
            continue
        if now.unknown:
            cell = _telling_cells(now)[0]
            waiting += [(now, 0, cell), (now, cell, 0)]
        elif not now.left:
            found.append(now.ship)
    raise PuzzleError("The search for this puzzle's solutions was given up. It needs more givens.")


def only_solution(puzzle: Puzzle) -> int:
    """The ship cells of the puzzle's solution. Raises PuzzleError unless it has just one."""
    found = solutions(puzzle)
    if len(found) != 1:
        raise PuzzleError(no_single_solution(puzzle, found))
    return found[0]


def no_single_solution(puzzle: Puzzle, found: list[int]) -> str:
    """Why a puzzle with these solutions, none or several, cannot be played."""
    if not found:
        return f"This puzzle has no solution{_why_none(puzzle)}."
    cell = Position.given(puzzle).name(found[0] ^ found[1])
    return f"This puzzle has several solutions: {cell} can be ship or water."


def steps(now: Position, solution: int) -> Iterator[Deduction]:
    """Each deduction from a position that is right so far to the solution, easiest first."""
    solver = _Solver(now, solution)
    while solver.now.unknown:
        yield solver.deduce()


class _Solver:
    """Goes through a puzzle as a person would. Each way to go on gives a rung and a finding."""

    def __init__(self, now: Position, solution: int) -> None:
        self.now, self._solution = now, solution
        self._short_chains_work = True  # once they have failed, they are not tried again
        self._guesses: deque[_Guess] = deque()  # still to be tried, in this round of them
        self._guesses_allowed = _MOST_SUPPOSITIONS
        self._untold = 0  # places that were ruled out, and that no sentence has told of yet

    def deduce(self) -> Deduction:
        """Make the easiest deduction that there is, and go on to the position after it."""
        rung, finding = (
            self._by_rules(3)
            or self._by_short_chain()  # easier to follow than the rule of rung 4
            or self._by_rules(4)
            or self._by_guessing()
            or self._by_search()
        )
        deduction = _deduction(self.now, rung, finding)
        if self._untold and rung != SEARCHING:
            tried = f"Trying each in turn rules out {plural(self._untold, 'place')} for a ship"
            sentence = f"{tried}; then {_lower_first(deduction.sentence)}"
            deduction = replace(deduction, rung=SUPPOSING, sentence=sentence)
            self._untold = 0
        self.now = self.now.adding(finding.ship, finding.water)
        return deduction

    def _by_rules(self, top_rung: int) -> tuple[int, Finding] | None:
        rung, found = findings(self.now, top_rung)
        return (rung, found[0]) if found else None

    def _by_short_chain(self) -> tuple[int, Finding] | None:
        """Suppose one cell, and refute it by the easiest rules alone."""
        if self._short_chains_work:
            for finding in suppositions(self.now, self._solution, 2):
                return SUPPOSING, finding
        self._short_chains_work = False
        return None

    def _by_guessing(self) -> tuple[int, Finding] | None:
        """Refute guesses by all the rules, until one settles a cell or lets the rules go on."""
        worth_a_round = True
        while self._guesses_allowed and (self._guesses or worth_a_round):
            if not self._guesses:
                self._guesses.extend(_false_guesses(self.now, self._solution))
                worth_a_round = False  # unless this one rules out a place
                continue
            guess = self._guesses.popleft()
            if not guess.is_open(self.now):
                continue
            self._guesses_allowed -= 1
            why = _refuted(self.now, guess.ship, guess.water, 4)
            if not why:
                continue
            if not guess.place:
                return SUPPOSING, _opposite(guess.ship, guess.water, why)
            self.now = self.now.without(guess.place)
            self._untold += 1
            worth_a_round = True
            if found := self._by_rules(4):
                return found
        return None

    def _by_search(self) -> tuple[int, Finding]:
        """Give away a cell of the solution, which only a search could have found."""
        cell, why = _telling_cells(self.now)[0], "every way of going on would fail"
        return SEARCHING, _opposite(cell & ~self._solution, cell & self._solution, why)


def suppositions(now: Position, solution: int, top_rung: int) -> Iterator[Finding]:
    """Cells whose other value leads by the rules to a contradiction.

    The solution only spares the trouble of supposing what is true, which could show nothing.
    """
    for cell in _telling_cells(now):
        ship, water = cell & ~solution, cell & solution
        if why := _refuted(now, ship, water, top_rung):
            yield _opposite(ship, water, why)


def _false_guesses(now: Position, solution: int) -> Iterator[_Guess]:
    """Each wrong place for a ship, and then the wrong value of each cell."""
    for length in now.left:
        for place in now.places(length):
            if now.grid.around(place) & solution != place:
                yield _Guess(place, now.grid.around(place) & ~place, place)
    for cell in _telling_cells(now):
        yield _Guess(cell & ~solution, cell & solution)


def _refuted(now: Position, ship: int, water: int, top_rung: int) -> str | None:
    """The contradiction to which the rules lead from a supposition, if they lead to one."""
    try:
        follow(now.adding(ship, water), top_rung)
    except ContradictionError as why:
        return str(why)
    return None


def _opposite(ship: int, water: int, why: str) -> Finding:
    """What follows when one cell, supposed to be ship or to be water, was refuted."""
    reason = f"If {{at}} were {'ship' if ship else 'water'}, {why}, so {{so}}."
    return Finding(water, ship, ship | water, reason)


def _lower_first(sentence: str) -> str:
    return sentence if sentence[1].isdigit() else sentence[0].lower() + sentence[1:]


def _telling_cells(now: Position) -> list[int]:
    """The unknown cells, beginning with those on which the longest ships most depend."""
    weights = dict.fromkeys(each_cell(now.unknown), 0.0)
    for length in islice(now.left, 2):
        places = now.places(length)
        for cell in chain.from_iterable(each_cell(place & now.unknown) for place in places):
            weights[cell] += length**2 / len(places)
    return sorted(weights, key=weights.__getitem__, reverse=True)


def _deduction(now: Position, rung: int, finding: Finding) -> Deduction:
    puzzle = now.puzzle
    ship, water = (puzzle.cells(mask & now.unknown) for mask in (finding.ship, finding.water))
    found = [
        _say(puzzle, cells, what) for cells, what in ((ship, "ship"), (water, "water")) if cells
    ]
    sentence = finding.reason.format(at=now.name(finding.focus or 1), so=" and ".join(found))
    return Deduction(rung, ship, water, puzzle.cells(finding.focus), sentence)


def _say(puzzle: Puzzle, cells: tuple[int, ...], what: str) -> str:
    names = [cell_name(puzzle.rules, cell) for cell in cells]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1} more"]
    *most, last = names
    return f"{', '.join(most)} and {last} are {what}" if most else f"{last} is {what}"


def _why_none(puzzle: Puzzle) -> str:
    for name, counts in (("rows'", puzzle.rows), ("columns'", puzzle.columns)):
        if sum(counts) != sum(puzzle.fleet):
            return (
                f": the {name} counts add up to {sum(counts)}, and the fleet to {sum(puzzle.fleet)}"
            )
    try:
        follow(Position.given(puzzle), 3)
    except ContradictionError as why:
        return f": {why}"
    return ""
