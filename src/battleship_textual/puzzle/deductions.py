"""The techniques that settle cells directly, without supposing anything.

A technique is a function that looks at what is known and yields findings, such as "row B has its
two ship cells, so the rest of it is water". It raises ContradictionError if a rule is broken.

The generator asks these techniques what can be solved. Making an easy or a medium one stronger or
weaker would therefore change the puzzle of a seed, which must stay the same for good.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, reduce
from itertools import combinations
from math import comb
from operator import and_, or_
from typing import NamedTuple

from ..engine import plural
from .knowledge import ContradictionError, Knowledge, each_cell
from .model import BOTTOM, LEFT, MIDDLE, RIGHT, SINGLE, TOP, Puzzle, total

# A person would not compare more alternatives than these.
_MOST_SPARE_PLACES = 6
_MOST_FILLINGS = 40
_SHIP = "the ship at {at}"


class Finding(NamedTuple):
    """Cells that are found to be ship or water. The texts are templates: see `hints.py`."""

    ship: int
    water: int
    focus: int  # the cells that show it, which a hint lights up
    subject: str = ""  # completes "Look at ..."
    reason: str = ""
    brief: str = ""  # a shorter reason, for a link of a chain
    places: Sequence[int] = ()  # those that the reason lists


@lru_cache(maxsize=16)
def _given_ends(puzzle: Puzzle) -> list[Finding]:
    """An end piece goes on into one cell, and all else round it is water."""
    grid, found = puzzle.grid, []
    for cell in each_cell(puzzle.given_as[SINGLE]):
        reason = "{at} is a whole ship, so {so}."
        found.append(Finding(0, grid.around(cell) ^ cell, cell, _SHIP, reason))
    for mark, side in ((LEFT, "left"), (RIGHT, "right"), (TOP, "top"), (BOTTOM, "bottom")):
        for cell in each_cell(puzzle.given_as[mark]):
            if not (onward := next_in_ship(puzzle, cell, mark)):
                raise ContradictionError("a ship would run off the board", cell)
            reason = f"{{at}} is the {side} end of a ship, so {{so}}."
            found.append(Finding(onward, grid.around(cell) & ~(cell | onward), cell, _SHIP, reason))
    return found


def next_in_ship(puzzle: Puzzle, ends: int, mark: str) -> int:
    """Return the cells into which end pieces with this mark go on."""
    step = 1 if mark in (LEFT, RIGHT) else puzzle.grid.width
    return ends << step if mark in (LEFT, TOP) else ends >> step


def _counts(known: Knowledge) -> Iterator[Finding]:
    for (name, mask, wanted), missing in zip(known.puzzle.lines, known.missing, strict=True):
        unknown = known.unknown & mask
        if missing is None or not (missing or unknown):
            continue
        if missing < 0:
            raise ContradictionError(f"{name} would go over its count of {wanted}", mask)
        if missing > unknown.bit_count():
            raise ContradictionError(f"{name} could not reach its count of {wanted}", mask)
        if not missing:
            met = "is met, so the rest of it is water" if wanted else "is 0, so it is all water"
            reason = f"The count of {name} {met}."
            yield Finding(0, unknown, mask, name, reason, f"{name} is full: {{so}}.")
        elif missing == unknown.bit_count():
            reason = f"There is just enough room in {name} for its {wanted}, so {{so}}."
            yield Finding(unknown, 0, mask, name, reason, f"{name} needs {wanted} in all: {{so}}.")


def _corners(known: Knowledge) -> Iterator[Finding]:
    corners = known.corners(known.ship)
    if touching := corners & known.ship:
        raise ContradictionError(f"two ships would touch at {known.name(touching)}", touching)
    for run in known.runs if corners & known.unknown else ():
        reason = "No ship may touch the one at {at}, even at a corner, so {so}."
        yield Finding(0, known.corners(run), run, _SHIP, reason, "Ships never touch: {so}.")


def _given_middles(known: Knowledge) -> Iterator[Finding]:
    for cell in each_cell(known.puzzle.given_as[MIDDLE]):
        across, down = (cell << step | cell >> step for step in (1, known.grid.width))
        can_across, can_down = ((way & known.open).bit_count() == 2 for way in (across, down))
        if not (can_across or can_down):
            why = f"the middle piece at {known.name(cell)} could run neither way"
            raise ContradictionError(why, cell)
        if can_across != can_down:
            way, onward = ("across", across) if can_across else ("down", down)
            reason = f"The middle piece at {{at}} can only run {way}, so {{so}}."
            brief = f"{{at}} must run {way}: {{so}}."
            yield Finding(onward, 0, cell, "the middle piece at {at}", reason, brief)


def _run_lengths(known: Knowledge) -> Iterator[Finding]:
    """A run must end, or must grow, because of the lengths of the ships that are left."""
    for run in known.runs:
        if ends := known.grid.beside(run) & known.unknown:
            length, longest = run.bit_count(), max(known.ships_left, default=0)
            if length > longest:
                grown = f"the ship at {known.name(run)} would have {plural(length, 'cell')}"
                raise ContradictionError(f"{grown} when no ship that long is left", run)
            if length == longest:
                reason = f"No ship longer than {length} is left, so the one at {{at}} ends: {{so}}."
                yield Finding(0, ends, run, _SHIP, reason)
            elif length not in known.ships_left and ends.bit_count() == 1:
                reason = f"No {length}-cell ship is left, so the one at {{at}} grows: {{so}}."
                yield Finding(ends, 0, run, _SHIP, reason)
    if not known.ships_left:
        yield Finding(0, known.unknown, known.ship, "the fleet", "Every ship is found, so {so}.")


def _lines_without_counts(known: Knowledge) -> Iterator[Finding]:
    """The rows with no count hold all that the other rows leave of the fleet. So do columns."""
    puzzle = known.puzzle
    for side, counts, first in (("rows", puzzle.rows, 0), ("columns", puzzle.columns, puzzle.size)):
        if None not in counts:
            continue
        lines = [puzzle.lines[at] for at, count in enumerate(counts, first) if count is None]
        name = f"the {side} with no count" if len(lines) > 1 else lines[0].name
        mask, wanted = sum(line.mask for line in lines), sum(puzzle.fleet) - total(counts)
        unknown, missing = known.unknown & mask, wanted - (known.ship & mask).bit_count()
        share = f"The other counts leave {plural(wanted, 'ship cell')} for {name}"
        if not 0 <= missing <= unknown.bit_count():
            why = f"{name} could not hold just the {wanted} that the other counts leave"
            raise ContradictionError(why, mask)
        if not missing:
            yield Finding(0, unknown, mask, name, f"{share}, and no more, so {{so}}.")
        elif missing == unknown.bit_count():
            yield Finding(unknown, 0, mask, name, f"{share}, with just enough room, so {{so}}.")


def _common_cells(known: Knowledge, choices: list[int]) -> tuple[int, int]:
    """Return the cells that every choice of ship cells covers, and those that every one touches."""
    rings = (known.grid.around(cells) ^ cells for cells in choices)
    return reduce(and_, choices), reduce(and_, rings)


def _few_places(known: Knowledge) -> Iterator[Finding]:
    """The ships of one length have so few places that every choice of them agrees on a cell."""
    for length, ships in known.ships_left.items():
        places = known.places(length)
        if len(places) > ships + _MOST_SPARE_PLACES:
            continue
        choices, focus = _choices_apart(known, places, ships), reduce(or_, places, 0)
        several = f"the last {ships} ships of length {length}"
        which = f"the last {length}-cell ship" if ships == 1 else several
        if not choices:
            gaps = known.open & ~sum(known.complete)  # none of these is long enough
            raise ContradictionError(f"there would be no room for {which}", focus or gaps)
        choice = "choice" if ships == 1 else f"choice of {ships} that keep apart"
        ending = "so {so}" if len(places) == ships else f"and every {choice} {{does}}"
        subject, reason = f"the room for {which}", f"{which} can only lie at {{places}}, {ending}."
        yield Finding(*_common_cells(known, choices), focus, subject, reason, places=places)


def _choices_apart(known: Knowledge, places: list[int], ships: int) -> list[int]:
    """List the ship cells of each way to put this many ships in these places without touching."""
    choices = [(0, ships)]  # the cells chosen so far, and the ships still to place
    for at, place in enumerate(places, 1):
        ring, to_come = known.grid.around(place), len(places) - at
        taking = [(cells | place, left - 1) for cells, left in choices if left and not cells & ring]
        choices = [(cells, left) for cells, left in choices + taking if left <= to_come]
    return [cells for cells, left in choices if not left]


def _what_fits(known: Knowledge) -> Iterator[Finding]:
    """No place covers a cell, or all the places that cover a run agree on a cell."""
    places = [place for length in known.ships_left for place in known.places(length)]
    gaps = known.unknown & ~reduce(or_, places, 0)
    reason = "No ship that is left fits there, given its length and the counts, so {so}."
    yield Finding(0, gaps, gaps, "the gap at {at}", reason, "No ship that is left fits: {so}.")
    for run in known.runs:
        if run not in known.complete:
            if not (through := [place for place in places if place & run]):
                why = f"no ship that is left would fit at {known.name(run)}"
                raise ContradictionError(why, run)
            ending = "so {so}" if len(through) == 1 else "and every choice {does}"
            reason = f"The ship at {{at}} can only lie at {{places}}, {ending}."
            yield Finding(*_common_cells(known, through), run, _SHIP, reason, places=through)


def _line_fillings(known: Knowledge) -> Iterator[Finding]:
    """All the ways to fill one line up to its count agree on a cell."""
    longest, growing = max(known.ships_left, default=0), known.ship & ~sum(known.complete)
    for at, (name, mask, _) in enumerate(known.puzzle.lines):
        unknown, missing = known.unknown & mask, known.missing[at]
        if unknown and missing and comb(unknown.bit_count(), missing) <= _MOST_FILLINGS:
            near = known.open & known.grid.around(mask) & ~mask
            found = _fillings(known.puzzle, at, unknown, missing, growing & mask, near, longest)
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
    """Return the ship cells and the water common to all sound fillings of line `at`, if it has any.

    `ship` is its cells that may still grow, and `near` is the open cells of the lines beside it.
    """
    size, width = puzzle.size, puzzle.grid.width
    beside = [puzzle.lines[other] for other in (at - 1, at + 1) if other // size == at // size]
    ships, waters = [], []
    for filling in map(sum, combinations(each_cell(unknown), missing)):
        sides, too_long = filling << 1 | filling >> 1, ship | filling
        corners = sides << width | sides >> width
        for _ in range(longest):  # each pass takes one cell off every run
            too_long &= too_long >> (1 if at < size else width)
        free = near & ~corners
        if not too_long and all((free & mask).bit_count() >= (n or 0) for _, mask, n in beside):
            ships.append(filling)
            waters.append(corners | unknown ^ filling)
    return (reduce(and_, ships), reduce(and_, waters)) if ships else None


Technique = Callable[[Knowledge], Iterable[Finding]]

# Each list is in order of difficulty, and begins with the list before it.
EASY_TECHNIQUES: list[Technique] = [
    lambda known: _given_ends(known.puzzle),
    _counts,
    _corners,
    _given_middles,
    _run_lengths,
    _lines_without_counts,
]
MEDIUM_TECHNIQUES: list[Technique] = [*EASY_TECHNIQUES, _few_places, _what_fits]
ALL_TECHNIQUES: list[Technique] = [*MEDIUM_TECHNIQUES, _line_fillings]


def findings(known: Knowledge, techniques: list[Technique]) -> list[Finding]:
    """Return the new findings of the easiest technique that has any."""
    for technique in techniques:
        if new := [f for f in technique(known) if f.ship & ~known.ship or f.water & known.open]:
            return new
    return []


def deduce(known: Knowledge, techniques: list[Technique]) -> Knowledge:
    """Apply the techniques until they find no more. Raises ContradictionError."""
    while found := findings(known, techniques):
        ship, water = reduce(or_, (f.ship for f in found)), reduce(or_, (f.water for f in found))
        known = known.adding(ship, water)
    return known


def refute(
    known: Knowledge, ship: int, water: int, techniques: list[Technique]
) -> ContradictionError | None:
    """Suppose these cells, and return the contradiction to which the techniques lead, if any."""
    try:
        deduce(known.adding(ship, water), techniques)
    except ContradictionError as why:
        return why
    return None
