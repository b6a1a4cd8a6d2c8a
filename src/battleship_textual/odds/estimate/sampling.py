"""Estimated odds, for positions with too many layouts to count."""

from ..arrays import np
from ..boxes import NOWHERE, overlap
from ..chart import Chart, Heat
from ..covers import Covers, loose_heat, resample, sample_covers
from .balance import balance

_DRAWS = 16_000
_COVER_STEPS = 80_000_000
_SPARSE = 0.1  # the chance of an unhit ship up to which ships hardly get in each other's way
_TRIES = 4  # places for each ship: one alone would leave too few layouts to copy from


def estimate(chart: Chart, covers: Covers | None, seed: int = 0) -> Heat:
    """`covers` are all there are, or None if they were too many to list."""
    rng = np.random.default_rng(seed)
    if covers is None:
        each = (len(chart.hits) + 1) * (int(chart.ships.sum()) + 4 * len(chart.ships))
        guide = balance(chart, rounds=20).guide
        covers = sample_covers(chart, guide, min(_DRAWS, _COVER_STEPS // each), rng)
    if loose := loose_heat(chart, covers):
        heat, expected = loose
        # With its margin, a ship keeps others off several times its own cells.
        if chart.density(expected).max() * (1 + 3 * chart.margin) <= _SPARSE:
            return heat
        if sampled := _complete(chart, covers, _DRAWS, rng):
            return sampled
    return balance(chart, rounds=40).heat


def _complete(chart: Chart, covers: Covers, draws: int, rng: "np.random.Generator") -> Heat | None:
    """Add the unhit ships at random. Layouts that clash drop out, and the rest are copied."""
    weights = covers.completions(chart)
    layouts = weights.sum()
    columns = resample(weights, draws, rng)
    boxes = covers.boxes.take(columns, 1)
    kinds = np.repeat(np.arange(len(chart.ships)), chart.ships)
    for ship, kind in enumerate(kinds):
        needy = boxes[ship] == NOWHERE
        if not needy.any():
            continue
        places = chart.unhit[kind]
        tried = places.take(rng.integers(len(places), size=(_TRIES, draws)))
        fits = np.ones(tried.shape, bool)
        for others in boxes[(boxes != NOWHERE).any(1)]:
            fits &= ~overlap(tried, others)
        survivors = np.flatnonzero((fits | ~needy).T)
        if not len(survivors):
            return None
        layouts *= len(survivors) / tried.size
        parent, attempt = np.divmod(survivors[np.arange(draws) * len(survivors) // draws], _TRIES)
        boxes, columns = boxes.take(parent, 1), columns[parent]
        np.copyto(boxes[ship], tried[attempt, parent], where=needy[parent])
    struck = chart.coverage(covers.boxes, np.bincount(columns, minlength=len(weights)) / draws)
    places, copies = np.unique(boxes, return_counts=True)
    return Heat(struck, chart.coverage(places, copies / draws) - struck, layouts)
