"""What a player can see by counting cells, as bit masks of a `BitGrid`. No numpy here."""

from collections.abc import Iterable

from ..engine.bitgrid import Bit, mask_of
from ..odds.evidence import Evidence, PlaceSet


def steps(evidence: Evidence) -> tuple[int, ...]:
    """Return the step between a ship's bits, for each way in which ships may lie."""
    return (1,) if evidence.rules.horizontal else (1, evidence.grid.width)


def beside(evidence: Evidence, hits: int) -> int:
    """Find the cells to which the ships on these hits may run on."""
    cells = 0
    for step in steps(evidence):
        cells |= hits << step | hits >> step
    return cells & evidence.unopened & ~evidence.barred


def line_ends(evidence: Evidence) -> int:
    """Find the open ends of each line of two or more hits on ships that may be afloat."""
    cells, hits = 0, evidence.wounds
    for step in steps(evidence):
        cells |= (hits & hits << step) << step | (hits & hits >> step) >> step
    return cells & evidence.unopened & ~evidence.barred


def covered(places: Iterable[PlaceSet]) -> int:
    """Find the cells that lie under any of these places."""
    cells = 0
    for length, step, bows in places:
        for at in range(length):
            cells |= bows << at * step
    return cells


def run(cells: int, start: Bit, step: int, most: int) -> list[Bit]:
    """List up to `most` of these cells that follow the bit `start` in an unbroken line."""
    found: list[Bit] = []
    bit = start + step
    while len(found) < most and bit >= 0 and cells >> bit & 1:
        found.append(Bit(bit))
        bit += step
    return found


def room(evidence: Evidence, bit: Bit, longest: int, marked: int = 0) -> int:
    """Find the open cells that a ship of this length could reach from a bit, in a straight line."""
    free = evidence.unopened & ~(evidence.barred | marked)
    ways = [way for step in steps(evidence) for way in (step, -step)]
    return mask_of(near for way in ways for near in run(free, bit, way, longest - 1))
