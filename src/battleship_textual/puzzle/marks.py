"""What a player's marks show by themselves. Nothing here looks at the solution."""

from collections import Counter
from collections.abc import Mapping

from .deductions import EASY_TECHNIQUES, next_in_ship, refute
from .knowledge import Knowledge
from .model import BOTTOM, LEFT, MIDDLE, RIGHT, SINGLE, TOP

SHIP = MIDDLE
"""The player's mark for any piece of a ship."""

Marking = Mapping[int, str]
"""A new mark for each of some cells."""


def is_solved(known: Knowledge) -> bool:
    """Whether the marked ships keep every rule. The water need not be filled in."""
    filled = known.adding(0, known.unknown)
    return not refute(filled, 0, 0, EASY_TECHNIQUES) and not filled.ships_left


def touching(known: Knowledge) -> tuple[int, ...]:
    """Return the ship cells that meet another at a corner."""
    return known.puzzle.cells(known.ship & known.corners(known.ship))


def short_lines(known: Knowledge) -> list[int]:
    """List the lines that have too few unknown cells left to reach their counts."""
    unknown = [(line.mask & known.unknown).bit_count() for line in known.puzzle.lines]
    return [at for at, missing in enumerate(known.missing) if missing and missing > unknown[at]]


def ships_found(known: Knowledge) -> Counter[int]:
    """Count the complete ships of each length."""
    # The corners of a ship cell are water whether or not the player has marked them so.
    water = _beside_given_ends(known) | known.corners(known.ship)
    complete = known.adding(0, water & known.unknown).complete
    return Counter(run.bit_count() for run in complete if not known.corners(run) & known.ship)


def obvious_water(known: Knowledge) -> tuple[int, ...]:
    """Return the unknown cells in full lines, at the corners of ships, and round finished ships."""
    water = known.corners(known.ship) | _beside_given_ends(known)
    for line, missing in zip(known.puzzle.lines, known.missing, strict=True):
        if missing == 0:
            water |= line.mask
    # A ship is also finished once it is as long as the longest that is still to be found.
    filled = known.adding(0, water & known.unknown)
    while longest := max(Counter(known.puzzle.fleet) - ships_found(filled), default=0):
        finished = sum(run for run in filled.runs if run.bit_count() == longest)
        ends = filled.grid.beside(finished) & filled.unknown
        if not ends:
            break
        filled = filled.adding(0, ends)
    return known.puzzle.cells(filled.water & known.unknown)


def piece(known: Knowledge, cell: int) -> str | None:
    """Return the shape of a ship cell, or None while its neighbours do not tell it.

    A cell in a line of ship cells counts as a middle piece until water shows it to be an end.
    """
    bit, open_ = known.puzzle.mask([cell]), known.open & ~_beside_given_ends(known)
    for step, first, last in ((1, LEFT, RIGHT), (known.grid.width, TOP, BOTTOM)):
        before, after = bit >> step, bit << step
        if (before | after) & known.ship:
            return first if not before & open_ else last if not after & open_ else MIDDLE
    return None if known.grid.beside(bit) & open_ != bit else SINGLE


def _beside_given_ends(known: Knowledge) -> int:
    """Return the unknown cells that the shape of a given piece beside them shows to be water."""
    given = known.puzzle.given_as
    water = known.grid.beside(given[SINGLE])
    for mark in (LEFT, RIGHT, TOP, BOTTOM):
        water |= known.grid.beside(given[mark]) & ~next_in_ship(known.puzzle, given[mark], mark)
    return water & known.unknown
