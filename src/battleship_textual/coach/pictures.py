"""Each habit's picture, drawn for one position."""

from ..engine import Bit, bits, mask_of
from ..odds.evidence import covered, run
from ..players.geometry import beside, room
from .assessment import Assessment, HitRow
from .habits import Habit, Picture

_LIKELY = 0.5  # a cell beside a hit is marked if it has over this share of the coach's chance


def draw_habit(assessment: Assessment, habit: Habit, bit: Bit) -> Picture:
    """Draw a lesson's habit, in a position where it points to this bit."""
    evidence = assessment.crossed_off or assessment.evidence
    if habit in (Habit.FINISH, Habit.LINE) and (row := assessment.hit_row(bit)):
        return draw_hit_row(assessment, bit, row)
    # Draw only the clearest wreck or gap, since all of them would fill the board.
    if habit is Habit.DONE or (habit is Habit.FIT and not evidence.rules.touching):
        draw = draw_done if habit is Habit.DONE else draw_margin
        cases = (draw(assessment, wreck.mask) for wreck in evidence.wrecks)
        return max(cases, key=lambda case: len(case.bad), default=Picture())
    if habit is Habit.FIT and (empty := evidence.unopened & ~covered(evidence.unhit)):
        length, long_gap = min(assessment.lengths), assessment.gap(bit)
        start = max(min(long_gap.index(bit), len(long_gap) - length), 0)
        fitting = long_gap[start : start + length] if len(long_gap) >= length else []
        gaps = map(assessment.gap, bits(empty))
        clearest = max(gaps, key=lambda gap: (not mask_of(gap) & ~empty, len(gap)))
        short = draw_gap(assessment, clearest, length)
        return short._replace(fitting=tuple(map(evidence.grid.cell, fitting)))
    return draw_pattern(assessment, bit) if habit is Habit.PATTERN else draw_room(assessment, bit)


def draw_hit_row(assessment: Assessment, bit: Bit, row: HitRow) -> Picture:
    """Draw this bit, and the other likely cells beside the hits: for a line, only its ends."""
    hits, cells = mask_of(row.hits), assessment.evidence.grid.cells
    ends = hits << row.step | hits >> row.step
    near = ends if row.is_line else beside(assessment.evidence, hits)
    good = near & assessment.likelier_than(_LIKELY * assessment.chances[bit]) | 1 << bit
    return Picture(meaning="the ship may run on", good=cells(good))


def draw_done(assessment: Assessment, ship: int) -> Picture:
    evidence = assessment.evidence
    return Picture(meaning="beside a whole ship", bad=evidence.grid.cells(beside(evidence, ship)))


def draw_gap(assessment: Assessment, gap: list[Bit], length: int) -> Picture:
    """Draw a ship of this length over a gap that is too short for it."""
    grid = assessment.evidence.grid
    step = gap[1] - gap[0] if len(gap) > 1 else 1
    after = run(grid.water, gap[0], step, length - 1)
    before = run(grid.water, gap[0], -step, length - 1 - len(after))
    ghost = tuple(map(grid.cell, sorted([*before, gap[0], *after])))
    return Picture(meaning=f"no ship of {length} fits", gap=grid.cells(mask_of(gap)), ghost=ghost)


def draw_margin(assessment: Assessment, ship: int) -> Picture:
    evidence = assessment.evidence
    margin = evidence.grid.around(ship) & assessment.allowed & ~assessment.possible
    return Picture(meaning="too close to a ship", bad=evidence.grid.cells(margin))


def draw_pattern(assessment: Assessment, bit: Bit) -> Picture:
    good = assessment.evidence.grid.cells(assessment.pattern(bit))
    return Picture(meaning="the search pattern", good=good)


def draw_room(assessment: Assessment, better: Bit, own: Bit | None = None) -> Picture:
    """Draw the open cells in line with the better cell, and with the player's."""
    evidence, longest = assessment.evidence, max(assessment.lengths)
    good, own_room = (
        evidence.grid.cells(0 if bit is None else room(evidence, bit, longest, assessment.marked))
        for bit in (better, own)
    )
    return Picture(meaning="room for a ship", good=good, own_room=own_room)
