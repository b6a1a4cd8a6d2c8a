"""Two ways in which the expert looks past the next shot. Both are for small boards only."""

from functools import lru_cache

from ..odds.arrays import Floats, Ints, np
from ..odds.maps import EvidenceMaps

MOST_CELLS = 144

_DISCOUNT = 0.3


def discounted_density(maps: EvidenceMaps, expected: Floats) -> Floats:
    """Map the unhit ships as `density` does, but discount places that many others cross.

    A shot aimed at those others may well find such a place later.
    """
    total = np.zeros(maps.size)
    for length, ships in zip(maps.kinds, expected.tolist(), strict=True):
        if ships and len(places := _places(maps, length)):
            crowding = places @ places.sum(0) / (2 * length**2)  # 1 in open sea
            weights = 1 - _DISCOUNT * crowding
            total += weights @ places * (ships / weights.sum())
    return total


def search_costs(maps: EvidenceMaps, length: int, starts: Ints, bias: Floats) -> Floats:
    """Work out the misses to expect in sinking the last ship, from each starting bit.

    Each search is played out at once, going on at the cell with the most places times `bias`.
    """
    places = _places(maps, length)
    spares = np.ascontiguousarray(1 - places.T)
    hidden = [np.ones((len(starts), len(places))), spares[starts]]
    while np.count_nonzero(hidden[-1]):
        hidden.append(hidden[-1] * spares.take((hidden[-1] @ places * bias).argmax(1), 0))
    left = np.sum(hidden, 2)
    # A ship found where it could lie in many ways takes more misses to finish.
    ways = left[:-1] - left[1:]
    finishing = (ways - 1 if length == 2 else np.log2(np.maximum(ways, 1))) / 2
    return np.asarray((left[1:] + ways * finishing).sum(0) / len(places))


def _places(maps: EvidenceMaps, length: int) -> Floats:
    """Return a map for each place of an unhit ship."""
    groups = [group for group in maps.evidence.unhit if group.length == length]
    table = _table(maps.size, length, tuple(group.step for group in groups))
    return table.compress(maps.flags([group.mask for group in groups]).ravel(), 0)


@lru_cache(maxsize=32)
def _table(size: int, length: int, steps: tuple[int, ...]) -> Floats:
    """A map for each direction and bow, whether or not a ship could lie there."""
    return np.vstack(
        [sum(np.eye(size, k=at * step) for at in range(length)) for step in steps], dtype=float
    )
