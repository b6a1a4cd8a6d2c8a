"""Finding a puzzle's solutions."""

from collections.abc import Callable, Iterator
from itertools import chain, islice

from .deductions import follow
from .model import Puzzle, PuzzleError, total
from .position import ContradictionError, Position, each_cell, lines_of

# The limits are in positions, to be the same on every machine.
_MOST_POSITIONS = 6000  # a few seconds of search
_ONE_TURN = 300
_MOST_PUBLISHED_SHIPS = 20  # the largest standard fleet has 15


def solutions(puzzle: Puzzle) -> list[int]:
    """The ship cells of up to two solutions. Raises PuzzleError if the search runs too long."""
    # Telling cells settle a puzzle with good clues soonest. Without those they scatter the ships
    # until the last has no room, and packing the ships from one side does far better.
    telling = _search(puzzle, lambda now: telling_cells(now)[0])
    turns = (
        (telling, _ONE_TURN),
        (_search(puzzle, _first_by_rows), _ONE_TURN),
        (_search(puzzle, _first_by_columns), _ONE_TURN),
        (telling, _MOST_POSITIONS - _ONE_TURN if _is_like_published(puzzle) else _ONE_TURN),
    )
    found: list[int] = []
    for search, positions in turns:
        for _ in range(positions):
            ships = next(search, None)
            if ships and ships not in found:
                found.append(ships)
            if ships is None or len(found) == 2:
                return found
    raise PuzzleError(
        "The search for this puzzle's solutions was given up."
        " It needs more counts or givens, or has too many ships for its board."
    )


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


def _search(puzzle: Puzzle, choose: Callable[[Position], int]) -> Iterator[int]:
    """Try each chosen cell both ways. Yields for each position its ships if it is solved, or 0."""
    waiting = [(Position.given(puzzle), 0, 0)]
    while waiting:
        before, ship, water = waiting.pop()
        try:
            now = follow(before.adding(ship, water), 3)
        except ContradictionError:
            yield 0
            continue
        if now.unknown and _has_room(now):
            cell = choose(now)
            waiting += [(now, 0, cell), (now, cell, 0)]
        yield 0 if now.unknown or now.left else now.ship


def _has_room(now: Position) -> bool:
    """Whether the ships that are left could keep apart, judged by area alone."""
    # Ships that keep apart are ships, grown by a cell right and down, that do not overlap.
    room = now.open & ~sum(now.whole)
    room |= room << 1
    room |= room << now.grid.width
    return room.bit_count() >= sum(2 * (length + 1) * ships for length, ships in now.left.items())


def _first_by_rows(now: Position) -> int:
    return next(each_cell(now.unknown))


def _first_by_columns(now: Position) -> int:
    columns = lines_of(now.puzzle)[now.puzzle.size :]
    return next(cell for column in columns for cell in each_cell(column.mask & now.unknown))


def _is_like_published(puzzle: Puzzle) -> bool:
    """Whether it has half of its counts and a usual fleet, and so is worth a long search."""
    left_out = (puzzle.rows + puzzle.columns).count(None)
    return left_out <= puzzle.size and len(puzzle.fleet) <= _MOST_PUBLISHED_SHIPS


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
