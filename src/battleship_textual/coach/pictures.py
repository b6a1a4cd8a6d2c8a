"""Each habit's picture, drawn from a position."""

from typing import NamedTuple

from ..engine.bitgrid import bits
from ..players.glance import beside, room, run
from .habits import Habit, Picture
from .position import Lead, Position


class Sketch(NamedTuple):
    """A Sketch holds a Picture as bit masks, so that a review can keep thousands of them."""

    width: int
    legend: str
    good: int = 0
    bad: int = 0
    hits: int = 0
    ghost: int = 0
    figures: tuple[tuple[int, int], ...] = ()

    def picture(self) -> Picture:
        """Spell the masks out as the game's cells."""

        def cells(mask: int) -> tuple[int, ...]:
            return tuple(bit - bit // self.width for bit in bits(mask))

        return Picture(
            legend=self.legend,
            good=frozenset(cells(self.good)),
            bad=frozenset(cells(self.bad)),
            hits=cells(self.hits),
            ghost=cells(self.ghost),
            figures={bit - bit // self.width: figure for bit, figure in self.figures},
        )


def sketch_habit(position: Position, habit: Habit, cell: int) -> Sketch:
    """Draw a habit in a position that suits it, where it points to this cell."""
    bit = position.evidence.bit(cell)
    if lead := position.lead(bit):
        return sketch_lead(position, bit, lead)
    if habit is Habit.FIT:
        return sketch_gaps(position)
    return sketch_pattern(position, bit) if habit is Habit.PATTERN else sketch_room(position, bit)


def sketch_lead(position: Position, bit: int, lead: Lead) -> Sketch:
    """Draw the open ends of a line of hits, or else this bit and the cells beside the hits."""
    width, hits = position.evidence.grid.width, lead.mask
    if lead.is_line:
        ends = (hits << lead.step | hits >> lead.step) & position.possible
        return Sketch(width, "+ where the line of hits can go on", ends, hits=hits)
    near = (beside(position.evidence, hits) | 1 << bit) & position.possible
    return Sketch(width, "+ where the ship you hit can go on", near, hits=hits)


def sketch_gap(position: Position, gap: list[int], length: int) -> Sketch:
    """Draw a ship of this length over a gap that is too short for it."""
    grid = position.evidence.grid
    step = gap[1] - gap[0] if len(gap) > 1 else 1
    after = run(grid.water, gap[0], step, length - 1)
    before = run(grid.water, gap[0], -step, length - 1 - len(after))
    ghost = _mask([*before, gap[0], *after])
    legend, hits = f"- too short for a ship of {length}", _mask(gap) & position.evidence.hits
    # A cell of the gap may yet hold a ship that lies the other way.
    empty = _mask(gap) & ~(hits | position.possible | position.marked)
    return Sketch(grid.width, legend, bad=empty, hits=hits, ghost=ghost)


def sketch_gaps(position: Position) -> Sketch:
    """Mark every cell where no ship fits, and lay the smallest ship over the longest such gap."""
    empty = position.evidence.unopened & ~position.possible
    longest = max((position.gap(bit) for bit in bits(empty)), key=len)
    return sketch_gap(position, longest, min(position.unfound))._replace(bad=empty)


def sketch_margin(position: Position, ship: int) -> Sketch:
    """Draw the open cells around a ship, where ships may not touch."""
    evidence = position.evidence
    margin = evidence.grid.around(ship) & evidence.unopened & ~position.possible & ~position.marked
    return Sketch(evidence.grid.width, "- empty, as ships never touch", bad=margin, hits=ship)


def sketch_empty(position: Position, bit: int) -> Sketch:
    """Mark one cell at which nothing is to be found."""
    return Sketch(position.evidence.grid.width, "- nothing can be found here", bad=1 << bit)


def sketch_choice(position: Position, better: int, own: int) -> Sketch:
    """Mark the better cell and the player's."""
    return Sketch(position.evidence.grid.width, "+ the better cell, - yours", 1 << better, 1 << own)


def sketch_pattern(position: Position, bit: int) -> Sketch:
    """Draw what is left of the search pattern that runs through a bit."""
    legend = f"+ the pattern that finds a ship of {position.spacing}"
    return Sketch(position.evidence.grid.width, legend, position.pattern(bit))


def sketch_room(position: Position, better: int, own: int | None = None) -> Sketch:
    """Draw and count the open cells in line with the better cell, and with the player's."""
    evidence = position.evidence
    longest, width = max(position.unfound or evidence.fleet), evidence.grid.width
    good = room(evidence, better, longest, position.marked)
    if own is None:
        figures = ((better, len(good)),)
        return Sketch(width, "+ the room for a ship", _mask(good), figures=figures)
    bad = room(evidence, own, longest, position.marked)
    legend = "+ room at the better cell, - room at yours"
    return Sketch(
        width, legend, _mask(good), _mask(bad), figures=((better, len(good)), (own, len(bad)))
    )


def _mask(cells: list[int]) -> int:
    return sum(1 << bit for bit in cells)
