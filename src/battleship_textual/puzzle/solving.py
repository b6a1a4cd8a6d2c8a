"""Finding a puzzle's solutions, and explaining the way to the only one."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice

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
    quick, newly_ruled_out = True, 0
    waiting: deque[tuple[int, int, int]] = deque()
    budget, stalled = _MOST_SUPPOSITIONS, False
    while now.unknown:
        rung, found = findings(now, 3)
        if not found and quick:  # a short chain of reasoning is easier to follow
            rung, found = SUPPOSING, list(islice(suppositions(now, solution, 2), 1))
            quick = bool(found)
        if not found:
            rung, found = findings(now, 4)
        while not found and budget and (waiting or not stalled):
            if not waiting:
                waiting, stalled = deque(_false_guesses(now, solution)), True
                continue
            ship, water, place = waiting.popleft()
            if ship & now.water or water & now.ship or not (ship | water) & now.unknown:
                continue
            budget -= 1
            if (why := _refuted(now, ship, water, 4)) and place:
                now, newly_ruled_out, stalled = now.without(place), newly_ruled_out + 1, False
                rung, found = findings(now, 4)
            elif why:
                rung, found = SUPPOSING, [_opposite(ship, water, why)]
        if not found:
            cell = _telling_cells(now)[0]
            why = "every way of going on would fail"
            rung, found = SEARCHING, [_opposite(cell & ~solution, cell & solution, why)]
        step = _deduction(now, rung, found[0])
        if newly_ruled_out and rung != SEARCHING:
            tried = f"Trying each in turn rules out {plural(newly_ruled_out, 'place')} for a ship"
            sentence = f"{tried}; then {_lower_first(step.sentence)}"
            step, newly_ruled_out = replace(step, rung=SUPPOSING, sentence=sentence), 0
        yield step
        now, stalled = now.adding(found[0].ship, found[0].water), False


def suppositions(now: Position, solution: int, top_rung: int) -> Iterator[Finding]:
    """Cells whose other value leads by the rules to a contradiction.

    The solution only spares the trouble of supposing what is true, which could show nothing.
    """
    for cell in _telling_cells(now):
        ship, water = cell & ~solution, cell & solution
        if why := _refuted(now, ship, water, top_rung):
            yield _opposite(ship, water, why)


def _false_guesses(now: Position, solution: int) -> Iterator[tuple[int, int, int]]:
    """The ship and water of each thing to suppose, with the place if it is a ship's place."""
    for length in now.left:
        for place in now.places(length):
            if now.grid.around(place) & solution != place:
                yield place, now.grid.around(place) & ~place, place
    for cell in _telling_cells(now):
        yield cell & ~solution, cell & solution, 0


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
