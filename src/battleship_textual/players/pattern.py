"""The search pattern, as bit masks of a `BitGrid`. No numpy here."""

from collections.abc import Mapping
from functools import lru_cache, reduce
from operator import or_

from ..engine.bitgrid import Bit
from ..engine.rules import Rules
from ..odds.evidence import Evidence
from .glance import covered

_LIKELY = 0.3  # the chance of being unhit from which the pattern must allow for a ship


class Pattern:
    """A Pattern is the shortest search that is sure to find the smallest unhit ship.

    `unhit` gives the ships to expect of each length. `spacing` is that ship's length, or 0 if no
    pattern helps, and `water` is where it can lie. `cells` are on any of the shortest searches.
    """

    def __init__(self, evidence: Evidence, unhit: Mapping[int, float]) -> None:
        sought = (length for length, ships in unhit.items() if length > 1 and ships > _LIKELY)
        self.spacing = spacing = min(sought, default=0)
        self.water = water = covered(each for each in evidence.unhit if each.length == spacing)
        if not spacing:
            self._searches = [evidence.unopened]
        elif evidence.rules.horizontal:  # each gap in a row is searched from either end
            firsts, lasts = water & ~(water << 1), water & ~(water >> 1)
            self._searches = [firsts << spacing - 1 | lasts >> spacing - 1]
        else:
            self._searches = diagonals(evidence.rules.rows, evidence.rules.cols, spacing)
        fewest = min(map(self._shots, self._searches))
        self.cells = reduce(or_, (each for each in self._searches if self._shots(each) == fewest))

    def through(self, bit: Bit) -> int:
        """Find the shortest search that has this bit, or else all the shortest."""
        return min((s for s in self._searches if s >> bit & 1), key=self._shots, default=self.cells)

    def _shots(self, search: int) -> int:
        return (search & self.water).bit_count()


def checkerboard(rules: Rules, cell: int) -> int:
    """Find the pattern for a ship of two that has this cell."""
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
