"""Estimated odds, for positions with too many layouts to count.

If the partial layouts are too many to list, they are sampled. On a sparse board the unhit ships
hardly get in each other's way, so `quick_odds` are close enough. On a crowded one, they are added
at random to thousands of partial layouts. If none of those survives, `rough_odds` are the answer.
"""

from ..arrays import Rng, np
from ..boxes import NOWHERE, overlap
from ..maps import EvidenceMaps, OddsMaps
from ..partials import Partials, quick_odds, resample, sample_partials
from .rough import rough_odds

_DRAWS = 16_000
_SAMPLING_STEPS = 80_000_000
_SPARSE = 0.1  # the chance of an unhit ship up to which ships hardly get in each other's way
_TRIES = 4  # the places tried for each ship: with only one, too few layouts would survive


def estimate(maps: EvidenceMaps, partials: Partials | None, seed: int = 0) -> OddsMaps:
    """Pass None for `partials` if they could not be listed."""
    rng = np.random.default_rng(seed)
    if partials is None:
        each = (len(maps.hits) + 1) * (int(maps.ships.sum()) + 4 * len(maps.ships))
        guide = rough_odds(maps, rounds=20).guide
        partials = sample_partials(maps, guide, min(_DRAWS, _SAMPLING_STEPS // each), rng)
    if quick := quick_odds(maps, partials):
        odds, expected = quick
        # Where ships may not touch, each keeps the others off about four times as many cells.
        if maps.density(expected).max() * (1 + 3 * maps.margin) <= _SPARSE:
            return odds
        if sampled := _complete(maps, partials, rng):
            return sampled
    return rough_odds(maps, rounds=40).odds


def _complete(maps: EvidenceMaps, partials: Partials, rng: Rng) -> OddsMaps | None:
    """Add the unhit ships one by one. Layouts that clash drop out, and survivors are copied."""
    weights = partials.completions(maps)
    layouts = weights.sum()
    columns = resample(weights, _DRAWS, rng)
    boxes = partials.boxes.take(columns, 1)
    kinds = np.repeat(np.arange(len(maps.ships)), maps.ships)
    for ship, kind in enumerate(kinds):
        needy = boxes[ship] == NOWHERE
        if not needy.any():
            continue
        places = maps.unhit_places[kind]
        tried = places.take(rng.integers(len(places), size=(_TRIES, _DRAWS)))
        clashes = np.zeros(tried.shape, bool)
        for others in boxes[(boxes != NOWHERE).any(1)]:
            clashes |= overlap(tried, others)
        survivors = np.stack(~(clashes & needy), axis=1).ravel().nonzero()[0]
        if not len(survivors):
            return None
        layouts *= len(survivors) / tried.size
        chosen = survivors[np.arange(_DRAWS) * len(survivors) // _DRAWS]
        parent = chosen // _TRIES
        boxes, columns = boxes.take(parent, 1), columns[parent]
        attempt = chosen - parent * _TRIES
        new = tried.take(attempt * _DRAWS + parent)  # tried[attempt, parent], but quicker
        np.copyto(boxes[ship], new, where=needy[parent])
    damaged = maps.coverage(partials.boxes, np.bincount(columns, minlength=len(weights)) / _DRAWS)
    places, copies = np.unique(boxes, return_counts=True)
    return OddsMaps(damaged, maps.coverage(places, copies / _DRAWS) - damaged, float(layouts))
