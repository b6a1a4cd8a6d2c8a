"""How soon a search finds the ships that no shot has hit. No numpy here.

A shot tests every place that crosses its cell, so a place that shares a cell with many others is
cheap to test, and a good search takes such places first. Pricing each place in this way tells how
many shots it takes to find a ship without playing the search out, on a board of any size.
"""

from bisect import bisect_right
from collections.abc import Mapping
from itertools import pairwise
from math import prod
from typing import NamedTuple

from ..odds.evidence import Evidence

_SAMPLES = 24  # the moments of a search at which its mean length is measured


class _Progress(NamedTuple):
    """After each number of `shots`, so many `places` of one length of ship have been tested."""

    ships: float
    shots: list[float]
    places: list[int]

    def found(self, shots: float) -> float:
        """The chance that all ships of this length are found within so many shots."""
        at = bisect_right(self.shots, shots)
        if at == len(self.shots):
            return 1.0
        part = (shots - self.shots[at - 1]) / (self.shots[at] - self.shots[at - 1])
        tested = self.places[at - 1] + part * (self.places[at] - self.places[at - 1])
        share = tested / self.places[-1]
        sure, maybe = divmod(self.ships, 1)
        return float(share**sure * (1 - maybe * (1 - share)))


class Search:
    """A Search looks for `unhit` ships, given as the number to expect of each length.

    `fresh` is the share of the other places across a cell that no earlier shot will have tested.
    `detour` is how much longer a ship takes to find while the search is aimed at a shorter one.
    """

    def __init__(
        self, evidence: Evidence, unhit: Mapping[int, float], fresh: float, detour: float
    ) -> None:
        self._lengths: list[_Progress] = []
        for length, ships in unhit.items():
            shorter = sum(count for other, count in unhit.items() if 1 < other < length)
            slowness = 1 + detour * min(shorter, 1)
            shots, places = [0.0], [0]
            for crossing, count in _places_by_crossing(evidence, length):
                shots.append(shots[-1] + slowness * count / (1 + fresh * (crossing - 1)))
                places.append(places[-1] + count)
            self._lengths.append(_Progress(ships, shots, places))

    def found(self, shots: float) -> float:
        """Return the chance that every ship is found within this many shots."""
        return prod(length.found(shots) for length in self._lengths)

    def mean(self) -> float:
        """Return the mean number of shots until every ship is found."""
        step = max((length.shots[-1] for length in self._lengths), default=0) / _SAMPLES
        return step * sum(1 - self.found((at + 0.5) * step) for at in range(_SAMPLES))


def _places_by_crossing(evidence: Evidence, length: int) -> list[tuple[int, int]]:
    """Count an unhit ship's places by how many cross their busiest cell, the busiest first."""
    groups = [group for group in evidence.unhit if group.length == length]
    crossed = [evidence.grid.water]  # at n, the cells that at least n places cross
    for _, step, bows in groups:
        for at in range(length):
            cells = bows << at * step
            crossed[1:] = [more | fewer & cells for fewer, more in pairwise([*crossed, 0])]
    counts, untested = [], [bows for _, _, bows in groups]
    for crossing in range(len(crossed) - 1, 0, -1):
        if crossed[crossing] and any(untested):
            before = sum(map(int.bit_count, untested))
            clear = evidence.grid.berths(length, crossed[crossing])
            untested = [bows & spared for bows, (_, spared) in zip(untested, clear, strict=True)]
            counts.append((crossing, before - sum(map(int.bit_count, untested))))
    return counts
