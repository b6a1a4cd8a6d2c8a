"""Two ways in which the expert looks past the next shot. Both are for small boards only."""

from collections.abc import Callable
from functools import lru_cache

from ..odds.arrays import Floats, Ints, np
from ..odds.maps import EvidenceMaps

MOST_CELLS = 144
_DISCOUNT = 0.3  # the share of its weight that a place loses in open water


def discounted_density(
    maps: EvidenceMaps, expected: Floats, place_weights: Callable[[int], Floats | None]
) -> Floats:
    """Map the unhit ships as `maps.density` does, but discount the places that many others cross.

    Later shots at those other places may well find such a ship anyway.
    """
    total = np.zeros(maps.size)
    for length, ships in zip(maps.kinds, expected.tolist(), strict=True):
        if not ships:
            continue
        places, odds = _places(maps, length, place_weights(length))
        if len(places):
            crowding = places @ places.sum(0) / (2 * length**2)  # 1 in open water
            weights = (1 - _DISCOUNT * crowding) * odds
            total += weights @ places * (ships / weights.sum())
    return total


def search_costs(
    maps: EvidenceMaps, length: int, starts: Ints, pattern_weight: Floats, weights: Floats | None
) -> Floats:
    """The misses to expect in sinking the last ship, for a search from each of these bits.

    Each search goes on at the likeliest cell, favouring the pattern, until all places are tested.
    """
    places, odds = _places(maps, length, weights)
    spared_by = np.ascontiguousarray(1 - places.T)  # for each bit, the places that a miss leaves
    # By shot, search and place: the odds of the places that are not yet tested.
    untested = [np.tile(odds, (len(starts), 1)), spared_by[starts] * odds]
    while np.count_nonzero(untested[-1]):
        shots = (untested[-1] @ places * pattern_weight).argmax(1)
        untested.append(untested[-1] * spared_by.take(shots, 0))
    left = np.sum(untested, 2)
    # A ship found where it could lie in many ways takes more misses to finish.
    found, ways = left[:-1] - left[1:], -np.diff(np.count_nonzero(untested, 2), axis=0)
    finishing = (ways - 1 if length == 2 else np.log2(np.maximum(ways, 1))) / 2
    return np.asarray((left[1:] + found * finishing).sum(0) / len(places))


def _places(maps: EvidenceMaps, length: int, weights: Floats | None) -> tuple[Floats, Floats]:
    """A map for each place of an unhit ship, and each place's odds, scaled to average 1."""
    groups = [group for group in maps.evidence.unhit if group.length == length]
    table = _every_place(maps.size, length, tuple(group.step for group in groups))
    free = maps.flags([group.mask for group in groups]).ravel()
    places = table.compress(free, 0)
    if weights is None or not len(places):
        return places, np.ones(len(places))
    odds = weights[free] + 1e-200  # never 0, so that a search leaves no place out
    return places, odds / odds.mean()


@lru_cache(maxsize=32)
def _every_place(size: int, length: int, steps: tuple[int, ...]) -> Floats:
    """A map for each direction and bow, whether or not a ship could lie there."""
    return np.vstack(
        [sum(np.eye(size, k=at * step) for at in range(length)) for step in steps], dtype=float
    )
