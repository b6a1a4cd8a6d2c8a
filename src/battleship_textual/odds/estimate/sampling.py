"""Estimated odds, for positions with too many layouts to count."""

from ..arrays import np
from ..boxes import NOWHERE, overlap
from ..covers import Covers, quick_heat, resample, sample_covers
from ..maps import EvidenceMaps, HeatMaps
from .balance import balance

_DRAWS = 16_000
_COVER_STEPS = 80_000_000
_SPARSE = 0.1  # the chance of an unhit ship up to which ships hardly get in each other's way
_TRIES = 4  # places for each ship: one alone would leave too few layouts to copy from


def estimate(maps: EvidenceMaps, covers: Covers | None, seed: int = 0) -> HeatMaps:
    """Estimate the odds from all the covers, or from a sample of them if `covers` is None."""
    rng = np.random.default_rng(seed)
    if covers is None:
        each = (len(maps.hits) + 1) * (int(maps.ships.sum()) + 4 * len(maps.ships))
        guide = balance(maps, rounds=20).guide
        covers = sample_covers(maps, guide, min(_DRAWS, _COVER_STEPS // each), rng)
    if quick := quick_heat(maps, covers):
        heat, expected = quick
        # With its margin, a ship keeps others off several times its own cells.
        if maps.density(expected).max() * (1 + 3 * maps.margin) <= _SPARSE:
            return heat
        if sampled := _complete(maps, covers, _DRAWS, rng):
            return sampled
    return balance(maps, rounds=40).heat


def _complete(
    maps: EvidenceMaps, covers: Covers, draws: int, rng: "np.random.Generator"
) -> HeatMaps | None:
    """Add the unhit ships at random. Layouts that clash drop out, and the rest are copied."""
    weights = covers.completions(maps)
    layouts = weights.sum()
    columns = resample(weights, draws, rng)
    boxes = covers.boxes.take(columns, 1)
    kinds = np.repeat(np.arange(len(maps.ships)), maps.ships)
    for ship, kind in enumerate(kinds):
        needy = boxes[ship] == NOWHERE
        if not needy.any():
            continue
        places = maps.unhit[kind]
        tried = places.take(rng.integers(len(places), size=(_TRIES, draws)))
        clashes = np.zeros(tried.shape, bool)
        for others in boxes[(boxes != NOWHERE).any(1)]:
            clashes |= overlap(tried, others)
        survivors = np.stack(~(clashes & needy), axis=1).ravel().nonzero()[0]
        if not len(survivors):
            return None
        layouts *= len(survivors) / tried.size
        chosen = survivors[np.arange(draws) * len(survivors) // draws]
        parent = chosen // _TRIES
        boxes, columns = boxes.take(parent, 1), columns[parent]
        attempt = chosen - parent * _TRIES
        new = tried.take(attempt * draws + parent)  # tried[attempt, parent], but quicker
        np.copyto(boxes[ship], new, where=needy[parent])
    struck = maps.coverage(covers.boxes, np.bincount(columns, minlength=len(weights)) / draws)
    places, copies = np.unique(boxes, return_counts=True)
    return HeatMaps(struck, maps.coverage(places, copies / draws) - struck, float(layouts))
