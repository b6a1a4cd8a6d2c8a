"""The deductions that need no supposition, easiest first.

A seed must give the same puzzle for good, and the generator asks these what can be solved. So
making one of them stronger or weaker changes the puzzles, which the tests pin.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, reduce
from itertools import combinations
from math import comb
from operator import and_, or_
from typing import NamedTuple

from ..engine.describe import plural
from .model import BOTTOM, LEFT, MIDDLE, RIGHT, SINGLE, TOP, Puzzle, total
from .position import ContradictionError, Position, each_cell, given_mask, lines_of

EASY_RUNG, TOP_RUNG = 2, 4
"""The last rung of the rules that an easy puzzle needs, and the last of all."""

_FEW_PLACES = 6  # beyond the ships that need them; a person would not compare more
_FEW_FILLINGS = 40
_SHIP = "the ship at {at}"


class Finding(NamedTuple):
    """Cells found to be ship or water, the cells that show it, and the words for it.

    In the words, `{at}` stands for the first cell of `focus`, `{so}` for what was found,
    `{places}` for `places`, and `{does}` for what a ship in any of those does to the cells found.
    """

    ship: int
    water: int
    focus: int
    subject: str = ""  # what to look at
    reason: str = ""
    brief: str = ""  # the reason as a line of a chain, if it needs to be shorter there
    places: Sequence[int] = ()


def _given_pieces(now: Position) -> Iterable[Finding]:
    return _what_is_given(now.puzzle)


@lru_cache(maxsize=16)
def _what_is_given(puzzle: Puzzle) -> list[Finding]:
    grid, found = puzzle.grid, []
    for cell in each_cell(given_mask(puzzle, SINGLE)):
        reason = "{at} is a whole ship, so {so}."
        found.append(Finding(0, grid.around(cell) ^ cell, cell, _SHIP, reason))
    ends = (LEFT, 1, "left"), (RIGHT, -1, "right"), (TOP, grid.width, "top")
    for mark, step, side in (*ends, (BOTTOM, -grid.width, "bottom")):
        for cell in each_cell(given_mask(puzzle, mark)):
            if not (onward := cell << step if step > 0 else cell >> -step):
                raise ContradictionError("a ship would run off the board", cell)
            reason = f"{{at}} is the {side} end of a ship, so {{so}}."
            found.append(Finding(onward, grid.around(cell) & ~(cell | onward), cell, _SHIP, reason))
    return found


def _counts(now: Position) -> Iterator[Finding]:
    for (name, mask, wanted), missing in zip(lines_of(now.puzzle), now.missing, strict=True):
        unknown = now.unknown & mask
        if missing is None or not (missing or unknown):
            continue
        if missing < 0:
            raise ContradictionError(f"{name} would go over its count of {wanted}", mask)
        if missing > unknown.bit_count():
            raise ContradictionError(f"{name} could not reach its count of {wanted}", mask)
        if not missing:
            met = "is met, so the rest of it is water" if wanted else "is 0, so it is all water"
            reason, brief = f"The count of {name} {met}.", f"{name} is full: {{so}}."
            yield Finding(0, unknown, mask, name, reason, brief)
        elif missing == unknown.bit_count():
            reason = f"There is just enough room in {name} for its {wanted}, so {{so}}."
            yield Finding(unknown, 0, mask, name, reason, f"{name} needs {wanted} in all: {{so}}.")


def _corners(now: Position) -> Iterator[Finding]:
    if touching := now.corners(now.ship) & now.ship:
        raise ContradictionError(f"two ships would touch at {now.name(touching)}", touching)
    for run in now.runs if now.corners(now.ship) & now.unknown else ():
        reason = "No ship may touch the one at {at}, even at a corner, so {so}."
        yield Finding(0, now.corners(run), run, _SHIP, reason, "Ships never touch: {so}.")


def _middles(now: Position) -> Iterator[Finding]:
    for cell in each_cell(given_mask(now.puzzle, MIDDLE)):
        across, down = (cell << step | cell >> step for step in (1, now.grid.width))
        can_across, can_down = ((way & now.open).bit_count() == 2 for way in (across, down))
        if not (can_across or can_down):
            why = f"the middle piece at {now.name(cell)} could run neither way"
            raise ContradictionError(why, cell)
        if can_across != can_down:
            way, onward = ("across", across) if can_across else ("down", down)
            reason = f"The middle piece at {{at}} can only run {way}, so {{so}}."
            brief = f"{{at}} must run {way}: {{so}}."
            yield Finding(onward, 0, cell, "the middle piece at {at}", reason, brief)


def _run_lengths(now: Position) -> Iterator[Finding]:
    for run in now.runs:
        if ends := now.grid.beside(run) & now.unknown:
            length, longest = run.bit_count(), max(now.left, default=0)
            if length > longest:
                grown = f"the ship at {now.name(run)} would have {plural(length, 'cell')}"
                raise ContradictionError(f"{grown} when no ship that long is left", run)
            if length == longest:
                reason = f"No ship longer than {length} is left, so the one at {{at}} ends: {{so}}."
                yield Finding(0, ends, run, _SHIP, reason)
            elif length not in now.left and ends.bit_count() == 1:
                reason = f"No {length}-cell ship is left, so the one at {{at}} grows: {{so}}."
                yield Finding(ends, 0, run, _SHIP, reason)
    if not now.left:
        yield Finding(0, now.unknown, now.ship, "the fleet", "Every ship is found, so {so}.")


def _lines_without_counts(now: Position) -> Iterator[Finding]:
    """Between them, they hold what the other counts leave of the fleet."""
    for name, mask, wanted in _uncounted(now.puzzle):
        unknown, missing = now.unknown & mask, wanted - (now.ship & mask).bit_count()
        share = f"The other counts leave {plural(wanted, 'ship cell')} for {name}"
        if not 0 <= missing <= unknown.bit_count():
            why = f"{name} could not hold just the {wanted} that the other counts leave"
            raise ContradictionError(why, mask)
        if not missing:
            yield Finding(0, unknown, mask, name, f"{share}, and no more, so {{so}}.")
        elif missing == unknown.bit_count():
            reason = f"{share}, with just enough room, so {{so}}."
            yield Finding(unknown, 0, mask, name, reason)


@lru_cache(maxsize=16)
def _uncounted(puzzle: Puzzle) -> list[tuple[str, int, int]]:
    """The name, the cells and the ship cells of the rows with no count, and of such columns."""
    rows, columns = lines_of(puzzle)[: puzzle.size], lines_of(puzzle)[puzzle.size :]
    found = []
    for side, lines, counts in (("rows", rows, puzzle.rows), ("columns", columns, puzzle.columns)):
        if bare := [line for line in lines if line.wanted is None]:
            name = f"the {side} with no count" if len(bare) > 1 else bare[0].name
            found.append((name, sum(line.mask for line in bare), sum(puzzle.fleet) - total(counts)))
    return found


def agreed(now: Position, options: list[int]) -> tuple[int, int]:
    """The cells that are ship in every one of these placings, and those that are water."""
    ship = reduce(and_, options)
    return ship, reduce(and_, (now.grid.around(cells) ^ cells for cells in options))


def _few_places(now: Position) -> Iterator[Finding]:
    for length, ships in now.left.items():
        places = now.places(length)
        if len(places) > ships + _FEW_PLACES:
            continue
        options = _choices_apart(now, places, ships)
        several = f"the last {ships} ships of length {length}"
        which = f"the last {length}-cell ship" if ships == 1 else several
        if not options:
            # With no place at all, the cells that are still open show that none is long enough.
            focus = reduce(or_, places, 0) or now.open & ~sum(now.whole)
            raise ContradictionError(f"there would be no room for {which}", focus)
        choice = "choice" if ships == 1 else f"choice of {ships} that keep apart"
        ending = "so {so}" if len(places) == ships else f"and every {choice} {{does}}"
        reason = f"{which} can only lie at {{places}}, {ending}."
        subject, focus = f"the room for {which}", reduce(or_, places)
        yield Finding(*agreed(now, options), focus, subject, reason, places=places)


def _choices_apart(now: Position, places: list[int], ships: int) -> list[int]:
    """The cells of each choice of this many places, no two of which touch."""
    choices = [(0, ships)]  # the cells chosen so far, and the ships still to place
    for at, place in enumerate(places, 1):
        ring, to_come = now.grid.around(place), len(places) - at
        taking = [(cells | place, left - 1) for cells, left in choices if left and not cells & ring]
        choices = [choice for choice in choices + taking if choice[1] <= to_come]
    return [cells for cells, left in choices if not left]


def _reach(now: Position) -> Iterator[Finding]:
    places = [place for length in now.left for place in now.places(length)]
    gaps = now.unknown & ~reduce(or_, places, 0)
    reason = "No ship that is left fits there, given its length and the counts, so {so}."
    yield Finding(0, gaps, gaps, "the gap at {at}", reason, "No ship that is left fits: {so}.")
    for run in now.runs:
        if run not in now.whole:
            if not (through := [place for place in places if place & run]):
                raise ContradictionError(f"no ship that is left would fit at {now.name(run)}", run)
            ending = "so {so}" if len(through) == 1 else "and every choice {does}"
            reason = f"The ship at {{at}} can only lie at {{places}}, {ending}."
            yield Finding(*agreed(now, through), run, _SHIP, reason, places=through)


def _line_fillings(now: Position) -> Iterator[Finding]:
    longest, afloat = max(now.left, default=0), now.ship & ~sum(now.whole)
    for at, (name, mask, _) in enumerate(lines_of(now.puzzle)):
        unknown, missing = now.unknown & mask, now.missing[at]
        if unknown and missing and comb(unknown.bit_count(), missing) <= _FEW_FILLINGS:
            near = now.open & now.grid.around(mask) & ~mask
            found = _fillings(now.puzzle, at, unknown, missing, afloat & mask, near, longest)
            ways = f"way to fill {name}"
            if found is None:
                why = f"every {ways} would make too long a ship or crowd a line beside it"
                raise ContradictionError(why, mask)
            reason = (
                f"In every {ways} that makes no ship too long, and leaves the lines beside it"
                " room for their counts, {so}."
            )
            yield Finding(*found, mask, name, reason, f"However {name} is filled, {{so}}.")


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
        room = near & ~corners
        if not too_long and all((room & m).bit_count() >= (n or 0) for _, m, n in beside):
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
    (2, _lines_without_counts),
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


def refute(now: Position, ship: int, water: int, top_rung: int) -> ContradictionError | None:
    """The contradiction to which the rules lead from a supposition, if they lead to one."""
    try:
        follow(now.adding(ship, water), top_rung)
    except ContradictionError as why:
        return why
    return None


def follow(now: Position, top_rung: int) -> Position:
    """Apply the rules up to a rung until they find no more. Raises ContradictionError."""
    while found := findings(now, top_rung)[1]:
        now = now.adding(
            reduce(or_, (f.ship for f in found)), reduce(or_, (f.water for f in found))
        )
    return now
