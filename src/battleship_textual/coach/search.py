"""How many shots it takes to find the unhit ships, for the forecast. This needs no numpy.

A *place* is one way for a ship to lie, such as B2 to B4. A shot *tests* every place that lies on
its cell. If ten places cross that cell, then testing each of them costs a tenth of a shot. Each
place is taken to be tested at its busiest cell, and a good search begins with the busiest cells.
Once it has tested half of a ship's places, it has found that ship half the time.

The ships are taken to be independent, so the chance that all are found is the product of those.
"""

from bisect import bisect_right
from collections.abc import Mapping
from itertools import pairwise
from math import prod
from typing import NamedTuple

from ..odds.evidence import Evidence, PlaceSet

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
            # One pattern serves all shorter ships, so they count once. A ship of one cell has none.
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
    crossed = _cells_by_crossing(groups, evidence.grid.water)
    # A group's mask has the first cell of each place, so its bits count the places.
    counts, left = [], [group.mask for group in groups]
    for crossing in range(len(crossed) - 1, 0, -1):
        if crossed[crossing] and any(left):
            # Take away the places that lie on any cell as busy as this, and count those that went.
            before = sum(map(int.bit_count, left))
            avoiding = evidence.grid.berths(length, crossed[crossing])  # in the groups' order
            left = [places & clear for places, (_, clear) in zip(left, avoiding, strict=True)]
            counts.append((crossing, before - sum(map(int.bit_count, left))))
    return counts


def _cells_by_crossing(groups: list[PlaceSet], board: int) -> list[int]:
    """Return masks, of which the nth holds the cells that at least n of these places lie on."""
    crossed = [board]
    for length, step, first_cells in groups:
        for at in range(length):
            cells = first_cells << at * step
            # Each of these cells has one more place on it, and so moves up into the next mask.
            crossed[1:] = [upper | (lower & cells) for lower, upper in pairwise([*crossed, 0])]
    return crossed
