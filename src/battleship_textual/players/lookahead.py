"""Two ways in which the expert looks past the next shot. Both are for small boards only."""

from collections.abc import Callable
from functools import lru_cache

from ..odds.arrays import Floats, Ints, np
from ..odds.maps import EvidenceMaps

MOST_CELLS = 144

_DISCOUNT = 0.3

Weights = Callable[[int], Floats | None]
"""For a length, how likely each place is, by direction and bit, or None if all are alike."""


def discounted_density(maps: EvidenceMaps, expected: Floats, likely: Weights) -> Floats:
    """Map the unhit ships as `density` does, but discount places that many others cross.

    A shot aimed at those others may well find such a place later.
    """
    total = np.zeros(maps.size)
    for length, ships in zip(maps.kinds, expected.tolist(), strict=True):
        if not ships:
            continue
        places, odds = _places(maps, length, likely)
        if len(places):
            crowding = places @ places.sum(0) / (2 * length**2)  # 1 in open sea
            weights = (1 - _DISCOUNT * crowding) * odds
            total += weights @ places * (ships / weights.sum())
    return total


def search_costs(
    maps: EvidenceMaps, length: int, starts: Ints, bias: Floats, likely: Weights
) -> Floats:
    """Work out the misses to expect in sinking the last ship, from each starting bit.

    Each search is played out at once, going on at the cell with the most places times `bias`.
    """
    places, odds = _places(maps, length, likely)
    spares = np.ascontiguousarray(1 - places.T)
    hidden = [np.tile(odds, (len(starts), 1)), spares[starts] * odds]
    while np.count_nonzero(hidden[-1]):
        hidden.append(hidden[-1] * spares.take((hidden[-1] @ places * bias).argmax(1), 0))
    left = np.sum(hidden, 2)
    # A ship found where it could lie in many ways takes more misses to finish.
    found, ways = left[:-1] - left[1:], -np.diff(np.count_nonzero(hidden, 2), axis=0)
    finishing = (ways - 1 if length == 2 else np.log2(np.maximum(ways, 1))) / 2
    return np.asarray((left[1:] + found * finishing).sum(0) / len(places))


def _places(maps: EvidenceMaps, length: int, likely: Weights) -> tuple[Floats, Floats]:
    """Return a map for each place of an unhit ship, and each one's odds, which average 1."""
    groups = [group for group in maps.evidence.unhit if group.length == length]
    table = _table(maps.size, length, tuple(group.step for group in groups))
    free, weights = maps.flags([group.mask for group in groups]).ravel(), likely(length)
    places = table.compress(free, 0)
    if weights is None or not len(places):
        return places, np.ones(len(places))
    odds = weights[free] + 1e-200  # never 0, so that a search leaves no place out
    return places, odds / odds.mean()


@lru_cache(maxsize=32)
def _table(size: int, length: int, steps: tuple[int, ...]) -> Floats:
    """A map for each direction and bow, whether or not a ship could lie there."""
    return np.vstack(
        [sum(np.eye(size, k=at * step) for at in range(length)) for step in steps], dtype=float
    )
