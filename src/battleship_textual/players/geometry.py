"""What a player can see without any odds: lines of hits, room and a search pattern, as masks."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache, reduce
from operator import or_

from ..engine import Bit, Rules, View, bits, mask_of
from ..odds.evidence import Evidence, Place, covered, run

_LIKELY = 0.3  # the pattern ignores a length with less chance than this of being unhit


def steps(evidence: Evidence) -> tuple[int, ...]:
    """The step between a ship's bits, for each direction in which ships may lie."""
    return (1,) if evidence.rules.horizontal else (1, evidence.grid.width)


def beside(evidence: Evidence, hits: int) -> int:
    """The open cells next to these hits, in the directions in which ships may lie."""
    cells = 0
    for step in steps(evidence):
        cells |= hits << step | hits >> step
    return cells & evidence.free


def line_ends(evidence: Evidence) -> int:
    """The open cells at the ends of each line of two or more open hits."""
    cells, hits = 0, evidence.open_hits
    for step in steps(evidence):
        cells |= (hits & hits << step) << step | (hits & hits >> step) >> step
    return cells & evidence.free


def room(evidence: Evidence, bit: Bit, longest: int, marked: int = 0) -> int:
    """The open cells in line with a bit that the `longest` ship could reach from it."""
    free = evidence.free & ~marked
    ways = [way for step in steps(evidence) for way in (step, -step)]
    return mask_of(near for way in ways for near in run(free, bit, way, longest - 1))


def room_sizes(evidence: Evidence, cells: Iterable[int]) -> dict[int, int]:
    longest = max(evidence.fleet)
    return {cell: room(evidence, evidence.grid.bit(cell), longest).bit_count() for cell in cells}


def cross_off_done_ships(view: View) -> Evidence:
    """Where no sinking is told, take as a wreck each row of hits that looks like a whole ship.

    Its length must still be in the fleet, and it must be closed at both ends or as long as the
    longest ship left. This is a guess, since two ships that touch can look like one.
    """
    evidence = Evidence(view)
    while ships := list(_whole_rows(evidence)):
        evidence.set_aside(max(ships))
    return evidence


def _whole_rows(evidence: Evidence) -> Iterator[Place]:
    for step in steps(evidence):
        for bow in bits(evidence.hits & ~(evidence.hits << step)):
            row = mask_of([bow, *run(evidence.hits, bow, step, evidence.rules.rows)])
            length, closed = row.bit_count(), not (row << step | row >> step) & evidence.unopened
            if length in evidence.fleet and (closed or length == max(evidence.fleet)):
                yield Place(length, step, bow, row)


class Pattern:
    """The search pattern: few cells that are sure to find the shortest unhit ship.

    A ship of n cells always crosses every nth diagonal, so a ship of two is found by one colour of
    a checkerboard. Of the ways to choose those diagonals, `cells` has the one with the fewest cells
    left to fire at, or all that tie. Ships of one cell are ignored: no pattern finds them sooner.

    `spacing` is the length of the ship sought, or 0 if no pattern helps, and `fitting` are the
    cells where it can lie. `unhit` gives the number of unhit ships to expect, by length.
    """

    def __init__(self, evidence: Evidence, unhit: Mapping[int, float]) -> None:
        sought = (length for length, ships in unhit.items() if length > 1 and ships > _LIKELY)
        self.spacing = spacing = min(sought, default=0)
        self.fitting = fitting = covered(each for each in evidence.unhit if each.length == spacing)
        if not spacing:
            self._options = [evidence.unopened]
        elif evidence.rules.horizontal:  # each gap in a row is searched from either end
            firsts, lasts = fitting & ~(fitting << 1), fitting & ~(fitting >> 1)
            self._options = [firsts << spacing - 1 | lasts >> spacing - 1]
        else:
            self._options = diagonals(evidence.rules.rows, evidence.rules.cols, spacing)
        fewest = min(map(self._shots, self._options))
        self.cells = reduce(or_, (each for each in self._options if self._shots(each) == fewest))

    def through(self, bit: Bit) -> int:
        """The best option that has this bit, or `cells` if none has."""
        options = (each for each in self._options if each >> bit & 1)
        return min(options, key=self._shots, default=self.cells)

    def _shots(self, option: int) -> int:
        return (option & self.fitting).bit_count()


def checkerboard(rules: Rules, cell: int) -> int:
    return diagonals(rules.rows, rules.cols, 2)[sum(divmod(cell, rules.cols)) % 2]


@lru_cache(maxsize=32)
def diagonals(rows: int, cols: int, spacing: int) -> list[int]:
    """List the ways to take every `spacing`th diagonal: the rising ones, and then the falling."""
    stripes = [sum(1 << col for col in range(first, cols, spacing)) for first in range(spacing)]
    return [
        sum(stripes[(first - way * row) % spacing] << row * (cols + 1) for row in range(rows))
        for way in (1, -1)
        for first in range(spacing)
    ]
