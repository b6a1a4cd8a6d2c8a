"""What a player can see without any odds: lines of hits, gaps and room. All cells are masks."""

from collections.abc import Iterator

from ..engine.bitgrid import Bit, bits, mask_of
from ..engine.view import View
from ..odds.evidence import Evidence, Place


def steps(evidence: Evidence) -> tuple[int, ...]:
    """The step between a ship's bits, for each direction in which ships may lie."""
    return (1,) if evidence.rules.horizontal else (1, evidence.grid.width)


def beside(evidence: Evidence, hits: int) -> int:
    """The open cells next to these hits, in the directions in which ships may lie."""
    cells = 0
    for step in steps(evidence):
        cells |= hits << step | hits >> step
    return cells & evidence.unopened & ~evidence.ruled_out


def line_ends(evidence: Evidence) -> int:
    """The open cells at the ends of each line of two or more open hits."""
    cells, hits = 0, evidence.open_hits
    for step in steps(evidence):
        cells |= (hits & hits << step) << step | (hits & hits >> step) >> step
    return cells & evidence.unopened & ~evidence.ruled_out


def run(cells: int, start: Bit, step: int, most: int) -> list[Bit]:
    """List up to `most` of these cells that follow the bit `start` in an unbroken line."""
    found: list[Bit] = []
    bit = start + step
    while len(found) < most and bit >= 0 and cells >> bit & 1:
        found.append(Bit(bit))
        bit += step
    return found


def room(evidence: Evidence, bit: Bit, longest: int, marked: int = 0) -> int:
    """The open cells in line with a bit that the `longest` ship could reach from it."""
    free = evidence.unopened & ~(evidence.ruled_out | marked)
    ways = [way for step in steps(evidence) for way in (step, -step)]
    return mask_of(near for way in ways for near in run(free, bit, way, longest - 1))


def cross_off_done_ships(view: View) -> Evidence:
    """Where no sinking is told, take as a wreck each row of hits that looks like a whole ship.

    Its length must still be in the fleet, and it must be closed at both ends or as long as the
    longest ship left. This is a guess, since two ships that touch can look like one.
    """
    evidence = Evidence(view)
    while ships := [row for row in _rows_of_hits(evidence) if _looks_whole(evidence, row)]:
        evidence.set_aside(max(ships))
    return evidence


def _rows_of_hits(evidence: Evidence) -> Iterator[Place]:
    for step in steps(evidence):
        for bow in bits(evidence.hits & ~(evidence.hits << step)):
            row = [bow, *run(evidence.hits, bow, step, evidence.rules.rows)]
            yield Place(len(row), step, bow, mask_of(row))


def _looks_whole(evidence: Evidence, row: Place) -> bool:
    closed = not (row.mask << row.step | row.mask >> row.step) & evidence.unopened
    return row.length in evidence.fleet and (closed or row.length == max(evidence.fleet))
