"""Finding a puzzle's solutions."""

from itertools import chain, islice

from .deductions import follow
from .model import Puzzle, PuzzleError, total
from .position import ContradictionError, Position, each_cell

_MOST_POSITIONS = 6000  # a few seconds of search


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
            cell = telling_cells(now)[0]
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


def telling_cells(now: Position) -> list[int]:
    """The unknown cells, beginning with those on which the longest ships most depend."""
    weights = dict.fromkeys(each_cell(now.unknown), 0.0)
    for length in islice(now.left, 2):
        places = now.places(length)
        for cell in chain.from_iterable(each_cell(place & now.unknown) for place in places):
            weights[cell] += length**2 / len(places)
    return sorted(weights, key=weights.__getitem__, reverse=True)


def _why_none(puzzle: Puzzle) -> str:
    cells = sum(puzzle.fleet)
    for name, counts in (("rows'", puzzle.rows), ("columns'", puzzle.columns)):
        if total(counts) > cells or (total(counts) < cells and None not in counts):
            return f": the {name} counts add up to {total(counts)}, and the fleet to {cells}"
    try:
        follow(Position.given(puzzle), 3)
    except ContradictionError as why:
        return f": {why}"
    return ""
