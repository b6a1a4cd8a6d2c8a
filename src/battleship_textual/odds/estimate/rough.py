"""Rough odds that cannot fail. They guide the sampling, and stand in if it finds no layout.

Ships are taken to be independent of each other. Each hit has a factor that multiplies the weight of
every place on it. Round after round, the factors are adjusted until about one ship is expected on
each hit. This is iterative proportional fitting.
"""

from math import factorial
from typing import NamedTuple

from ..arrays import Floats, np
from ..maps import EvidenceMaps, OddsMaps

_STRONGEST = 25.0  # the most that one line of hits may pull
_FAINTEST = 1e-8  # the least chance: a product of thirty of them still fits a float


class RoughOdds(NamedTuple):
    odds: OddsMaps
    expected: Floats  # the unhit ships of each kind
    guide: Floats  # for each of `maps.hit_places`, the chance that one given ship lies there


def rough_odds(maps: EvidenceMaps, rounds: int) -> RoughOdds:
    places, kinds = maps.hit_places
    # The hits of a line weight the same places, so each makes only its part of a correction.
    damping = 1 / _line_lengths(maps)
    pull = np.zeros(maps.size)  # the logarithm of each hit's factor
    for _ in range(rounds):
        weights = np.exp(maps.sums_over(places, pull).clip(max=4 * _STRONGEST))
        totals = np.maximum(
            maps.place_counts + np.bincount(kinds, weights, len(maps.place_counts)), _FAINTEST
        )
        guide = weights / totals[kinds]
        damaged = maps.coverage(places, guide * maps.ships[kinds])
        used = pull[maps.hits]
        wanted = used - damping * np.log(damaged[maps.hits].clip(_FAINTEST))
        pull[maps.hits] = wanted.clip(-_STRONGEST * damping, _STRONGEST * damping)
    expected = maps.ships * maps.place_counts / totals
    damaged = damaged.clip(0, 1)
    orders = sum(np.log(float(factorial(ships))) for ships in maps.ships.tolist())
    # Independent ships put exactly one ship on a line of hits only about once in e times.
    excess = (maps.ships - expected).sum()
    layouts = np.exp(maps.ships @ np.log(totals) - orders - used.sum() - excess)
    odds = OddsMaps(damaged, maps.density(expected).clip(0, 1) * (1 - damaged), float(layouts))
    return RoughOdds(odds, expected, guide.clip(_FAINTEST))


def _line_lengths(maps: EvidenceMaps) -> Floats:
    """For each hit, about the most hits that one ship through it could lie on."""
    places, _ = maps.hit_places
    counts = maps.sums_over(places, maps.flags([maps.evidence.hits])[0].astype(float))
    most = np.ones(len(maps.hits))
    for count in (2, 3, 4, 6, 8, 12, 16):
        if (long := counts >= count).any():
            most[maps.coverage(places[long])[maps.hits] > 0] = count
    return most
