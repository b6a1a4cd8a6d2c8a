"""A rough answer that cannot fail: it guides the sampling, and stands in if that finds nothing.

Ships are treated as independent. Each hit's pull on the places through it is scaled, round after
round, until about one ship lies on it.
"""

from math import factorial
from typing import NamedTuple

from ..arrays import Floats, np
from ..maps import EvidenceMaps, HeatMaps

_STRONGEST = 25.0  # the logarithm of the most that one line of hits may pull
_FAINTEST = 1e-8  # thirty such shares multiplied still fit a float


class Balance(NamedTuple):
    """A Balance holds rough odds, and a guide for the sampling of covers.

    `guide` is each struck place's chance of holding one given ship of its length.
    """

    guide: Floats
    heat: HeatMaps
    expected: Floats  # unhit ships of each kind


def balance(maps: EvidenceMaps, rounds: int) -> Balance:
    """Work out rough odds by weighting each hit until about one ship lies on it."""
    places, kinds = maps.struck
    # The hits of a line pull on the same places, so each takes only its part of a correction.
    damping = 1 / _line_lengths(maps)
    pull = np.zeros(maps.size)
    for _ in range(rounds):
        weights = np.exp(maps.totals(places, pull).clip(max=4 * _STRONGEST))
        totals = np.maximum(maps.room + np.bincount(kinds, weights, len(maps.room)), _FAINTEST)
        guide = weights / totals[kinds]
        struck = maps.coverage(places, guide * maps.ships[kinds])
        used = pull[maps.hits]
        wanted = used - damping * np.log(struck[maps.hits].clip(_FAINTEST))
        pull[maps.hits] = wanted.clip(-_STRONGEST * damping, _STRONGEST * damping)
    expected = maps.ships * maps.room / totals
    struck = struck.clip(0, 1)
    orders = sum(np.log(float(factorial(ships))) for ships in maps.ships.tolist())
    # Independent ships put exactly one ship on a line of hits only about once in e times.
    excess = (maps.ships - expected).sum()
    layouts = np.exp(maps.ships @ np.log(totals) - orders - used.sum() - excess)
    heat = HeatMaps(struck, maps.density(expected).clip(0, 1) * (1 - struck), float(layouts))
    return Balance(guide.clip(_FAINTEST), heat, expected)


def _line_lengths(maps: EvidenceMaps) -> Floats:
    """For each hit, about the most hits that one ship through it could lie on."""
    places, _ = maps.struck
    counts = maps.totals(places, maps.flags([maps.evidence.hits])[0].astype(float))
    most = np.ones(len(maps.hits))
    for count in (2, 3, 4, 6, 8, 12, 16):
        if (long := counts >= count).any():
            most[maps.coverage(places[long], np.ones(1))[maps.hits] > 0] = count
    return most
