"""Estimated odds, for positions with too many layouts to count.

If the partial layouts are too many to list, they are sampled. On a sparse board the unhit ships
hardly get in each other's way, so `quick_odds` are close enough. On a crowded one, they are added
at random to thousands of partial layouts. If none of those survives, `rough_odds` are the answer.
"""

from math import factorial

from .arrays import Floats, Rng, np
from .boxes import NOWHERE, overlap
from .maps import EvidenceMaps, OddsMaps
from .partials import Partials, quick_odds, resample, sample_partials

_DRAWS = 16_000
_SAMPLING_STEPS = 80_000_000
_SPARSE = 0.1  # the chance of an unhit ship up to which ships hardly get in each other's way
_TRIES = 4  # the places tried for each ship: with only one, too few layouts would survive
_STRONGEST = 25.0  # the most that one line of hits may pull
_FAINTEST = 1e-8  # the least chance: a product of thirty of them still fits a float


def estimate(maps: EvidenceMaps, partials: Partials | None, seed: int = 0) -> OddsMaps:
    """Pass None for `partials` if they could not be listed."""
    rng = np.random.default_rng(seed)
    if partials is None:
        each = (len(maps.hits) + 1) * (int(maps.ships.sum()) + 4 * len(maps.ships))
        _, guide = rough_odds(maps, rounds=20)
        partials = sample_partials(maps, guide, min(_DRAWS, _SAMPLING_STEPS // each), rng)
    if quick := quick_odds(maps, partials):
        # Where ships may not touch, each keeps the others off about four times as many cells.
        if maps.density(quick.expected).max() * (1 + 3 * maps.margin) <= _SPARSE:
            return quick
        if sampled := _complete(maps, partials, rng):
            return sampled
    return rough_odds(maps, rounds=40)[0]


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
    shares = np.bincount(columns, minlength=len(weights)) / _DRAWS
    damaged = maps.coverage(partials.boxes, shares)
    places, copies = np.unique(boxes, return_counts=True)
    unhit = maps.coverage(places, copies / _DRAWS) - damaged
    return OddsMaps(damaged, unhit, partials.left @ shares, float(layouts))


def rough_odds(maps: EvidenceMaps, rounds: int) -> tuple[OddsMaps, Floats]:
    """Rough odds that cannot fail, to stand in if the sampling finds no layout, and its guide.

    Ships are taken to be independent of each other. Each hit has a factor that multiplies the
    weight of every place on it. Round after round, the factors are adjusted until about one ship is
    expected on each hit. This is iterative proportional fitting.

    The guide is, for each of `maps.hit_places`, the chance that one given ship lies there.
    """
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
    # The layouts are the product of the ships' total weights, over the orders of like ships and the
    # hits' factors. A damaged ship has its hits to itself about 1 time in e, so each divides by e.
    damaged_ships = (maps.ships - expected).sum()
    layouts = np.exp(maps.ships @ np.log(totals) - orders - used.sum() - damaged_ships)
    unhit = maps.density(expected).clip(0, 1) * (1 - damaged)
    return OddsMaps(damaged, unhit, expected, float(layouts)), guide.clip(_FAINTEST)


def _line_lengths(maps: EvidenceMaps) -> Floats:
    """For each hit, about the most hits that one ship through it could lie on."""
    places, _ = maps.hit_places
    counts = maps.sums_over(places, maps.flags([maps.evidence.hits])[0].astype(float))
    most = np.ones(len(maps.hits))
    for count in (2, 3, 4, 6, 8, 12, 16):
        if (long := counts >= count).any():
            most[maps.coverage(places[long])[maps.hits] > 0] = count
    return most
