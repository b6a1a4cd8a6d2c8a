"""How many shots it takes to find the unhit ships, for the forecast. This needs no numpy.

A shot tests every place that lies on its cell. If n places lie there, they share the shot, and each
costs about 1 / n of it. A place is priced at its busiest cell, and a good search tests the cheap
places first. Once it has tested half of a ship's places, it has found that ship half the time.
The ships are taken to be independent, so the chance that all are found is the product of those.
"""

from bisect import bisect_right
from collections.abc import Mapping
from itertools import pairwise
from math import prod
from typing import NamedTuple

from ..odds.evidence import Evidence

_SLICES = 24  # of a search, for adding up its mean length


class _Curve(NamedTuple):
    """The search for the ships of one length: `shots[i]` shots test `places[i]` of their places."""

    ships: float
    shots: list[float]
    places: list[int]

    def chance_found(self, shots: float) -> float:
        at = bisect_right(self.shots, shots)
        if at == len(self.shots):
            return 1.0
        part = (shots - self.shots[at - 1]) / (self.shots[at] - self.shots[at - 1])
        tested = self.places[at - 1] + part * (self.places[at] - self.places[at - 1])
        share = tested / self.places[-1]
        sure, maybe = divmod(self.ships, 1)  # 1.3 ships are one ship, and a 30% chance of another
        return float(share**sure * (1 - maybe * (1 - share)))


class Search:
    """`unhit` is the ships to expect by length. `forecast.Constants` explains the other two."""

    def __init__(
        self, evidence: Evidence, unhit: Mapping[int, float], untested: float, detour: float
    ) -> None:
        self._curves: list[_Curve] = []
        for length, ships in unhit.items():
            shorter = sum(count for other, count in unhit.items() if 1 < other < length)
            slowness = 1 + detour * min(shorter, 1)
            shots, places = [0.0], [0]
            for crossing, count in _places_by_crossing(evidence, length):
                tested_by_one_shot = 1 + untested * (crossing - 1)
                shots.append(shots[-1] + slowness * count / tested_by_one_shot)
                places.append(places[-1] + count)
            self._curves.append(_Curve(ships, shots, places))

    def chance_done(self, shots: float) -> float:
        return prod(curve.chance_found(shots) for curve in self._curves)

    def mean_shots(self) -> float:
        """The mean of a waiting time is the area under its chance of not being done yet."""
        step = max((curve.shots[-1] for curve in self._curves), default=0) / _SLICES
        return step * sum(1 - self.chance_done((at + 0.5) * step) for at in range(_SLICES))


def _places_by_crossing(evidence: Evidence, length: int) -> list[tuple[int, int]]:
    """Pairs (n, count), highest n first: `count` places have n places on their busiest cell."""
    groups = [group for group in evidence.unhit if group.length == length]
    crossed = [evidence.grid.water]  # crossed[n] is the cells on which at least n places lie
    for _, step, bows in groups:
        for at in range(length):
            cells = bows << at * step
            crossed[1:] = [more | fewer & cells for fewer, more in pairwise([*crossed, 0])]
    counts, left = [], [bows for _, _, bows in groups]
    for crossing in range(len(crossed) - 1, 0, -1):
        if crossed[crossing] and any(left):
            before = sum(map(int.bit_count, left))
            avoiding = evidence.grid.berths(length, crossed[crossing])
            left = [bows & clear for bows, (_, clear) in zip(left, avoiding, strict=True)]
            counts.append((crossing, before - sum(map(int.bit_count, left))))
    return counts
