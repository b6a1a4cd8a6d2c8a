"""The deductions that need no supposition, easiest first.

A seed must give the same puzzle for good, and the generator asks these what can be solved. So
making one of them stronger or weaker changes the puzzles, which the tests pin.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, reduce
from itertools import combinations
from math import comb
from operator import and_, or_
from typing import NamedTuple

from .model import BOTTOM, LEFT, MIDDLE, RIGHT, SINGLE, TOP, Puzzle
from .position import ContradictionError, Position, each_cell, given_mask, lines_of

_FEW_PLACES = 6  # beyond the ships that need them; a person would not compare more
_FEW_FILLINGS = 40


class Finding(NamedTuple):
    """Cells found to be ship or water, the cells that show it, and the reason.

    In `reason`, `{at}` stands for the first cell of `focus` and `{so}` for what was found.
    """

    ship: int
    water: int
    focus: int
    reason: str


def _given_pieces(now: Position) -> Iterable[Finding]:
    return _what_is_given(now.puzzle)


@lru_cache(maxsize=16)
def _what_is_given(puzzle: Puzzle) -> list[Finding]:
    grid, found = puzzle.grid, []
    for cell in each_cell(given_mask(puzzle, SINGLE)):
        found.append(Finding(0, grid.around(cell) ^ cell, cell, "{at} is a whole ship, so {so}."))
    for mark, step in ((LEFT, 1), (RIGHT, -1), (TOP, grid.width), (BOTTOM, -grid.width)):
        for cell in each_cell(given_mask(puzzle, mark)):
            if not (onward := cell << step if step > 0 else cell >> -step):
                raise ContradictionError("a ship would run off the board")
            reason = "{at} is the end of a ship, which goes on one way only, so {so}."
            found.append(Finding(onward, grid.around(cell) & ~(cell | onward), cell, reason))
    return found


def _counts(now: Position) -> Iterator[Finding]:
    for (name, mask, wanted), missing in zip(lines_of(now.puzzle), now.missing, strict=True):
        unknown = now.unknown & mask
        if not (missing or unknown):
            continue
        if missing < 0:
            raise ContradictionError(f"{name} would have too many ship cells")
        if missing > unknown.bit_count():
            raise ContradictionError(f"{name} would have too little room for its count")
        if not missing:
            met = "is met, so the rest of it is water" if wanted else "is 0, so it is all water"
            yield Finding(0, unknown, mask, f"The count of {name} {met}.")
        elif missing == unknown.bit_count():
            yield Finding(unknown, 0, mask, f"There is just enough room in {name}, so {{so}}.")


def _corners(now: Position) -> Iterator[Finding]:
    if now.corners(now.ship) & now.ship:
        raise ContradictionError("two ships would touch")
    for run in now.runs if now.corners(now.ship) & now.unknown else ():
        reason = "No ship may touch the one at {at}, even at a corner, so {so}."
        yield Finding(0, now.corners(run), run, reason)


def _middles(now: Position) -> Iterator[Finding]:
    for cell in each_cell(given_mask(now.puzzle, MIDDLE)):
        across, down = (cell << step | cell >> step for step in (1, now.grid.width))
        can_across, can_down = ((way & now.open).bit_count() == 2 for way in (across, down))
        if not (can_across or can_down):
            raise ContradictionError(f"the middle piece at {now.name(cell)} could run neither way")
        if can_across != can_down:
            way = "across" if can_across else "down"
            reason = f"The middle piece at {{at}} can only run {way}, so {{so}}."
            yield Finding(across if can_across else down, 0, cell, reason)


def _run_lengths(now: Position) -> Iterator[Finding]:
    for run in now.runs:
        if ends := now.grid.beside(run) & now.unknown:
            length, longest = run.bit_count(), max(now.left, default=0)
            if length > longest:
                raise ContradictionError(f"the ship at {now.name(run)} would be too long")
            if length == longest:
                reason = f"No ship longer than {length} is left, so the one at {{at}} ends: {{so}}."
                yield Finding(0, ends, run, reason)
            elif length not in now.left and ends.bit_count() == 1:
                reason = f"No ship of {length} is left, so the one at {{at}} must grow: {{so}}."
                yield Finding(ends, 0, run, reason)
    if not now.left:
        yield Finding(0, now.unknown, now.ship, "Every ship is found, so the rest is water.")


def agreed(now: Position, options: list[int]) -> tuple[int, int]:
    """The cells that are ship in every one of these placings, and those that are water."""
    ship = reduce(and_, options)
    return ship, reduce(and_, (now.grid.around(cells) ^ cells for cells in options))


def _few_places(now: Position) -> Iterator[Finding]:
    for length, ships in now.left.items():
        places = now.places(length)
        if len(places) > ships + _FEW_PLACES:
            continue
        rings = {place: now.grid.around(place) for place in places}
        options = [
            sum(chosen)
            for chosen in combinations(places, ships)
            if not any(rings[one] & other for one, other in combinations(chosen, 2))
        ]
        if not options:
            raise ContradictionError(f"there would be no room for the ships of {length}")
        which = f"the last ship of {length}" if ships == 1 else f"the {ships} ships of {length}"
        ways = "There is one way to place" if len(options) == 1 else "However you place"
        joint = ", so" if len(options) == 1 else ","
        reason = f"{ways} {which}{joint} {{so}}."
        yield Finding(*agreed(now, options), reduce(or_, options), reason)


def _reach(now: Position) -> Iterator[Finding]:
    places = [place for length in now.left for place in now.places(length)]
    yield Finding(
        0, now.unknown & ~reduce(or_, places, 0), 0, "No ship that is left fits, so {so}."
    )
    for run in now.runs:
        if run not in now.whole:
            if not (through := [place for place in places if place & run]):
                raise ContradictionError(f"no ship that is left would fit at {now.name(run)}")
            yield Finding(*agreed(now, through), run, "Whichever ship lies at {at}, {so}.")


def _line_fillings(now: Position) -> Iterator[Finding]:
    longest, afloat = max(now.left, default=0), now.ship & ~sum(now.whole)
    for at, (name, mask, _) in enumerate(lines_of(now.puzzle)):
        unknown, missing = now.unknown & mask, now.missing[at]
        if unknown and comb(unknown.bit_count(), missing) <= _FEW_FILLINGS:
            near = now.open & now.grid.around(mask) & ~mask
            found = _fillings(now.puzzle, at, unknown, missing, afloat & mask, near, longest)
            if found is None:
                raise ContradictionError(f"there would be no way to fill {name}")
            yield Finding(*found, mask, f"In each way to fill {name} that works, {{so}}.")


@lru_cache(maxsize=20_000)  # a supposition leaves most lines as they were
def _fillings(
    puzzle: Puzzle, at: int, unknown: int, missing: int, ship: int, near: int, longest: int
) -> tuple[int, int] | None:
    """What is ship and water in every filling of a line that leaves the lines beside it room."""
    lines, size, width = lines_of(puzzle), puzzle.size, puzzle.grid.width
    beside = [lines[other] for other in (at - 1, at + 1) if other // size == at // size]
    outcomes = []
    for filling in map(sum, combinations(each_cell(unknown), missing)):
        sides, too_long = filling << 1 | filling >> 1, ship | filling
        corners = sides << width | sides >> width
        for _ in range(longest):
            too_long &= too_long >> (1 if at < size else width)
        if not too_long and all((near & ~corners & m).bit_count() >= n for _, m, n in beside):
            outcomes.append((filling, corners | unknown ^ filling))
    if not outcomes:
        return None
    return reduce(and_, (ship for ship, _ in outcomes)), reduce(and_, (w for _, w in outcomes))


Rule = Callable[[Position], Iterable[Finding]]

RULES: tuple[tuple[int, Rule], ...] = (
    (1, _given_pieces),
    (1, _counts),
    (1, _corners),
    (2, _middles),
    (2, _run_lengths),
    (3, _few_places),
    (3, _reach),
    (4, _line_fillings),
)
"""Each rule, with its rung on the ladder of deductions."""


def findings(now: Position, top_rung: int) -> tuple[int, list[Finding]]:
    """All that the easiest rule with anything new to say finds, and that rule's rung."""
    for rung, rule in RULES:
        if rung <= top_rung:
            new = [f for f in rule(now) if f.ship & ~now.ship or f.water & now.open]
            if new:
                return rung, new
    return 0, []


def follow(now: Position, top_rung: int) -> Position:
    """Apply the rules up to a rung until they find no more. Raises ContradictionError."""
    while found := findings(now, top_rung)[1]:
        now = now.adding(
            reduce(or_, (f.ship for f in found)), reduce(or_, (f.water for f in found))
        )
    return now
