"""Finding a puzzle's solutions by backtracking. A solution is the mask of its ship cells.

A search deduces what it can, picks an unknown cell, and tries it as ship and then as water. With
good clues, it is quickest to pick the cells that matter most to the longest ships. With few clues,
that scatters the ships until the last does not fit, and packing them from one side does far better.
So three searches take turns, each with its own way to pick a cell.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import chain, islice

from .deductions import MEDIUM_TECHNIQUES, deduce, refute
from .knowledge import ContradictionError, Knowledge, each_cell
from .model import Line, Puzzle, PuzzleError, total

# The limits count guesses and not seconds, so that every machine gives the same answer.
_MOST_GUESSES = 6000  # a few seconds
_ONE_TURN = 300
_MOST_PUBLISHED_SHIPS = 20  # the largest standard fleet has 15


def solutions(puzzle: Puzzle) -> list[int]:
    """Find up to two solutions. Raises PuzzleError if the search runs too long."""
    by_importance = _search(puzzle, lambda known: cells_by_importance(known)[0])
    # Only a puzzle like the published ones, with half of its counts, is worth a long search.
    left_out = (puzzle.rows + puzzle.columns).count(None)
    is_usual = left_out <= puzzle.size and len(puzzle.fleet) <= _MOST_PUBLISHED_SHIPS
    turns = (
        (by_importance, _ONE_TURN),
        (_search(puzzle, partial(_first_unknown, puzzle.lines[: puzzle.size])), _ONE_TURN),
        (_search(puzzle, partial(_first_unknown, puzzle.lines[puzzle.size :])), _ONE_TURN),
        (by_importance, _MOST_GUESSES - _ONE_TURN if is_usual else _ONE_TURN),
    )
    found: list[int] = []
    for search, guesses in turns:
        for _ in range(guesses):
            ships = next(search, None)
            if ships and ships not in found:
                found.append(ships)
            if ships is None or len(found) == 2:
                return found
    raise PuzzleError(
        "The search for this puzzle's solutions was given up."
        " It needs more counts or givens, or has too many ships for its board."
    )


@lru_cache(maxsize=4)  # every hint asks, and the search can take seconds
def only_solution(puzzle: Puzzle) -> int:
    """Raises PuzzleError unless the puzzle has exactly one solution."""
    found = solutions(puzzle)
    if len(found) != 1:
        raise PuzzleError(no_single_solution(puzzle, found))
    return found[0]


def no_single_solution(puzzle: Puzzle, found: list[int]) -> str:
    """Say why a puzzle with these solutions, none or several, cannot be played."""
    given, cells = Knowledge.of(puzzle), sum(puzzle.fleet)
    if found:
        cell = given.name(found[0] ^ found[1])
        return f"This puzzle has several solutions: {cell} can be ship or water."
    for name, counts in (("rows'", puzzle.rows), ("columns'", puzzle.columns)):
        if total(counts) > cells or (total(counts) < cells and None not in counts):
            cause = f"the {name} counts add up to {total(counts)}, and the fleet to {cells}"
            return f"This puzzle has no solution: {cause}."
    why = refute(given, 0, 0, MEDIUM_TECHNIQUES)
    return f"This puzzle has no solution: {why}." if why else "This puzzle has no solution."


def cells_by_importance(known: Knowledge) -> list[int]:
    """Sort the unknown cells, with those first that the two longest lengths most likely cover."""
    weights = dict.fromkeys(each_cell(known.unknown), 0.0)
    for length in islice(known.ships_left, 2):
        places = known.places(length)
        for cell in chain.from_iterable(each_cell(place & known.unknown) for place in places):
            weights[cell] += length**2 / len(places)
    return sorted(weights, key=weights.__getitem__, reverse=True)


def _first_unknown(lines: list[Line], known: Knowledge) -> int:
    return next(cell for line in lines for cell in each_cell(line.mask & known.unknown))


def _search(puzzle: Puzzle, pick_cell: Callable[[Knowledge], int]) -> Iterator[int]:
    """Yield once for each guess: the solution if the guess led to one, and otherwise 0."""
    waiting = [(Knowledge.of(puzzle), 0, 0)]
    while waiting:
        before, ship, water = waiting.pop()
        try:
            known = deduce(before.adding(ship, water), MEDIUM_TECHNIQUES)
        except ContradictionError:
            yield 0
            continue
        if known.unknown and _has_enough_area(known):
            cell = pick_cell(known)
            waiting += [(known, 0, cell), (known, cell, 0)]
        yield 0 if known.unknown or known.ships_left else known.ship


def _has_enough_area(known: Knowledge) -> bool:
    """Whether the ships that are left, each grown, could fit into the open cells, grown alike."""
    area = known.grid.grown(known.open & ~sum(known.complete))
    needed = sum(2 * (length + 1) * ships for length, ships in known.ships_left.items())
    return area.bit_count() >= needed
