"""Each habit's picture, drawn from a position."""

from dataclasses import replace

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
    # One case shows the habit, where all of them would fill the board.
    if habit is Habit.DONE or (habit is Habit.FIT and not evidence.rules.touching):
        draw = draw_done if habit is Habit.DONE else draw_margin
        cases = (draw(position, wreck.mask) for wreck in evidence.wrecks)
        return max(cases, key=lambda case: len(case.bad), default=Picture())
    if habit is Habit.FIT and (empty := evidence.unopened & ~covered(evidence.unhit)):
        length, roomy = min(position.lengths), position.gap(bit)
        fitting = roomy[: roomy.index(bit) + length][-length:] if len(roomy) >= length else []
        gaps = map(position.gap, bits(empty))
        clearest = max(gaps, key=lambda gap: (not mask_of(gap) & ~empty, len(gap)))
        short = draw_gap(position, clearest, length)
        return replace(short, fitting=tuple(map(evidence.grid.cell, fitting)))
    return draw_pattern(position, bit) if habit is Habit.PATTERN else draw_room(position, bit)


def draw_lead(position: Position, bit: Bit, lead: Lead) -> Picture:
    """Draw this bit, and the other likely ways on from the hits: for a line, only its ends."""
    hits, cells = mask_of(lead.hits), position.evidence.grid.cells
    ends = hits << lead.step | hits >> lead.step
    near = ends if lead.is_line else beside(position.evidence, hits)
    good = near & position.above(_LIKELY * position.chances[bit]) | 1 << bit
    return Picture(meaning="the ship may run on", good=cells(good))


def draw_done(position: Position, ship: int) -> Picture:
    """Draw the cells around a ship that is done, where no sinking is told."""
    evidence = position.evidence
    return Picture(meaning="beside a whole ship", bad=evidence.grid.cells(beside(evidence, ship)))


def draw_gap(position: Position, gap: list[Bit], length: int) -> Picture:
    """Draw a ship of this length over a gap that is too short for it."""
    grid = position.evidence.grid
    step = gap[1] - gap[0] if len(gap) > 1 else 1
    after = run(grid.water, gap[0], step, length - 1)
    before = run(grid.water, gap[0], -step, length - 1 - len(after))
    ghost = tuple(map(grid.cell, sorted([*before, gap[0], *after])))
    return Picture(meaning=f"no ship of {length} fits", gap=grid.cells(mask_of(gap)), ghost=ghost)


def draw_margin(position: Position, ship: int) -> Picture:
    """Draw the open cells around a ship, where ships may not touch."""
    evidence = position.evidence
    margin = evidence.grid.around(ship) & evidence.unopened & ~position.possible & ~position.marked
    return Picture(meaning="too close to a ship", bad=evidence.grid.cells(margin))


def draw_pattern(position: Position, bit: Bit) -> Picture:
    """Draw what is left of the search pattern through a bit."""
    good = position.evidence.grid.cells(position.pattern(bit))
    return Picture(meaning="the search pattern", good=good)


def draw_room(position: Position, better: Bit, own: Bit | None = None) -> Picture:
    """Draw the open cells in line with the better cell, and with the player's."""
    evidence, longest = position.evidence, max(position.lengths)
    good, own_room = (
        evidence.grid.cells(0 if bit is None else room(evidence, bit, longest, position.marked))
        for bit in (better, own)
    )
    return Picture(meaning="room for a ship", good=good, own_room=own_room)
