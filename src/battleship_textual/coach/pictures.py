"""Each habit's picture, drawn from a position."""

from ..engine.bitgrid import Bit, bits, mask_of
from ..players.glance import beside, covered, room, run
from .habits import Habit, Picture
from .position import Lead, Position

_LIKELY = 0.5  # the share of the best chance that a way on from a hit needs, to be marked


def draw_habit(position: Position, habit: Habit, bit: Bit) -> Picture:
    """Draw a habit in a position that suits it, where it points to this bit."""
    evidence = position.counted or position.evidence
    if habit in (Habit.FINISH, Habit.LINE) and (lead := position.lead_to(bit)):
        return draw_lead(position, bit, lead)
    wrecks, empty = (
        sum(wreck.mask for wreck in evidence.wrecks),
        evidence.unopened & ~covered(evidence.unhit),
    )
    if habit is Habit.DONE:
        return draw_done(position, wrecks)
    if habit is Habit.FIT and not evidence.rules.touching:
        return draw_margin(position, wrecks)
    if habit is Habit.FIT and empty:
        longest = max(map(position.gap, bits(empty)), key=len)
        return draw_gap(position, longest, min(position.lengths), empty)
    return draw_pattern(position, bit) if habit is Habit.PATTERN else draw_room(position, bit)


def draw_lead(position: Position, bit: Bit, lead: Lead) -> Picture:
    """Draw this bit, and the other likely ways on from the hits: for a line, only its ends."""
    hits, cells = mask_of(lead.hits), position.evidence.grid.cells
    ends = hits << lead.step | hits >> lead.step
    near = ends if lead.is_line else beside(position.evidence, hits)
    good = near & position.above(_LIKELY * position.chances[bit]) | 1 << bit
    return Picture(plus="where the ship most likely goes on", good=cells(good), hits=cells(hits))


def draw_done(position: Position, ships: int) -> Picture:
    """Draw the cells around ships that are done, where no sinking is told."""
    evidence, cells = position.evidence, position.evidence.grid.cells
    return Picture(
        minus="beside a ship that is done", bad=cells(beside(evidence, ships)), hits=cells(ships)
    )


def draw_gap(position: Position, gap: list[Bit], length: int, others: int = 0) -> Picture:
    """Draw a ship of this length over a gap that is too short for it, and mark `others` too."""
    grid = position.evidence.grid
    step = gap[1] - gap[0] if len(gap) > 1 else 1
    after = run(grid.water, gap[0], step, length - 1)
    before = run(grid.water, gap[0], -step, length - 1 - len(after))
    hits = mask_of(gap) & position.evidence.hits
    # A cell of the gap may yet hold a ship that lies the other way.
    empty = mask_of(gap) & ~(hits | position.possible | position.marked)
    return Picture(
        minus=f"too short for a ship of {length}",
        bad=grid.cells(empty | others),
        hits=grid.cells(hits),
        ghost=tuple(map(grid.cell, sorted([*before, gap[0], *after]))),
    )


def draw_margin(position: Position, ship: int) -> Picture:
    """Draw the open cells around a ship, where ships may not touch."""
    evidence, cells = position.evidence, position.evidence.grid.cells
    margin = evidence.grid.around(ship) & evidence.unopened & ~position.possible & ~position.marked
    return Picture(minus="empty, as ships never touch", bad=cells(margin), hits=cells(ship))


def draw_empty(position: Position, bit: Bit) -> Picture:
    """Mark one cell at which nothing is to be found."""
    return Picture(minus="nothing can be found here", bad=position.evidence.grid.cells(1 << bit))


def draw_choice(position: Position, own: Bit) -> Picture:
    """Mark the better cell and the player's."""
    good, bad = (position.evidence.grid.cells(1 << bit) for bit in (position.better, own))
    return Picture(plus="the better cell", minus="your shot", good=good, bad=bad)


def draw_pattern(position: Position, bit: Bit, own: Bit | None = None) -> Picture:
    """Draw what is left of the search pattern through a bit, and a shot that is off it."""
    good = position.evidence.grid.cells(position.pattern(bit))
    plus = f"the pattern for a ship of {position.spacing}"
    bad = position.evidence.grid.cells(0 if own is None else 1 << own)
    return Picture(plus=plus, minus="your shot", good=good, bad=bad)


def draw_room(position: Position, better: Bit, own: Bit | None = None) -> Picture:
    """Draw and count the open cells in line with the better cell, and with the player's."""
    evidence, longest = position.evidence, max(position.lengths)
    rooms = {
        evidence.cell(bit): evidence.grid.cells(room(evidence, bit, longest, position.marked))
        for bit in (better, own)
        if bit is not None
    }
    figures: dict[int, int] = {cell: len(cells) for cell, cells in rooms.items()}
    good, *bad = rooms.values()
    if not bad:
        return Picture(plus="the room for a ship", good=good, figures=figures)
    plus, minus = "room at the better cell", "room at yours"
    return Picture(plus=plus, minus=minus, good=good, bad=bad[0], figures=figures)
