"""A rough answer that cannot fail: it guides the sampling, and stands in if that finds nothing.

Ships are treated as independent. Each hit's pull on the places through it is scaled, round after
round, until about one ship lies on it.
"""

from math import factorial
from typing import NamedTuple

from ..arrays import Floats, np
from ..chart import Chart, Heat

_STRONGEST = 25.0  # the logarithm of the most that one line of hits may pull
_FAINTEST = 1e-8  # thirty such shares multiplied still fit a float


class Balance(NamedTuple):
    """`guide` is each struck place's chance of holding one given ship of its length."""

    guide: Floats
    heat: Heat
    expected: Floats  # unhit ships of each kind


def balance(chart: Chart, rounds: int) -> Balance:
    places, kinds = chart.struck
    # The hits of a line pull on the same places, so each takes only its part of a correction.
    damping = 1 / _line_lengths(chart)
    pull = np.zeros(chart.size)
    for _ in range(rounds):
        weights = np.exp(chart.totals(places, pull).clip(max=4 * _STRONGEST))
        totals = np.maximum(chart.room + np.bincount(kinds, weights, len(chart.room)), _FAINTEST)
        guide = weights / totals[kinds]
        struck = chart.coverage(places, guide * chart.ships[kinds])
        used = pull[chart.hits]
        wanted = used - damping * np.log(struck[chart.hits].clip(_FAINTEST))
        pull[chart.hits] = wanted.clip(-_STRONGEST * damping, _STRONGEST * damping)
    expected = chart.ships * chart.room / totals
    struck = struck.clip(0, 1)
    orders = sum(np.log(float(factorial(ships))) for ships in chart.ships.tolist())
    # Independent ships put exactly one ship on a line of hits only about once in e times.
    excess = (chart.ships - expected).sum()
    layouts = np.exp(chart.ships @ np.log(totals) - orders - used.sum() - excess)
    heat = Heat(struck, chart.density(expected).clip(0, 1) * (1 - struck), layouts)
    return Balance(guide.clip(_FAINTEST), heat, expected)


def _line_lengths(chart: Chart) -> Floats:
    """For each hit, about the most hits that one ship through it could lie on."""
    places, _ = chart.struck
    counts = chart.totals(places, chart.flags([chart.evidence.hits])[0].astype(float))
    most = np.ones(len(chart.hits))
    for count in (2, 3, 4, 6, 8, 12, 16):
        if (long := counts >= count).any():
            most[chart.coverage(places[long], np.ones(1))[chart.hits] > 0] = count
    return most
