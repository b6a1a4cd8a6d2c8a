"""The search pattern: few cells that are sure to find the shortest unhit ship.

A ship of n cells always crosses every nth diagonal, so a ship of two is found by one colour of a
checkerboard. Of the ways to choose those diagonals, the pattern is the one with the fewest cells
left to fire at. Ships of one cell are ignored, since no pattern finds them sooner.
"""

from collections.abc import Mapping
from functools import lru_cache, reduce
from operator import or_

from ..engine.bitgrid import Bit
from ..engine.rules import Rules
from ..odds.evidence import Evidence, covered

_LIKELY = 0.3  # the pattern ignores a length with less chance than this of being unhit


class Pattern:
    """`spacing` is the length of the ship sought, or 0 if no pattern helps.

    `fitting` are the cells where that ship can lie. `cells` are on the best option, or on any that
    tie for best. `unhit` gives the number of unhit ships to expect, by length.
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
