"""Partial layouts: the ways in which some of the ships can account for every hit.

A partial layout places the damaged ships, and leaves the unhit ones out. With a hit at A1 and ships
of 2 and 3 cells there are four: either ship lies on A1, across or down. Every way of working out
the odds starts from these, and then allows for the unhit ships.
"""

from typing import NamedTuple

from ..engine import MAX_SHIPS
from .arrays import Boxes, Flags, Floats, Ints, Rng, np
from .boxes import NOWHERE, clear, holds, overlap
from .maps import EvidenceMaps, OddsMaps

FACTORIALS = np.cumprod([1.0, *range(1, MAX_SHIPS + 1)])


class Partials(NamedTuple):
    """Many partial layouts, one to a column."""

    boxes: Boxes  # a row for each ship, NOWHERE until it is placed
    left: Ints  # a row for each kind: the ships not yet placed
    weights: Floats  # how many partial layouts each column stands for: 1 unless they were sampled

    def take(self, columns: Ints) -> "Partials":
        return Partials(
            self.boxes.take(columns, 1), self.left.take(columns, 1), self.weights[columns]
        )

    def add_ships(self, maps: EvidenceMaps, kinds: Ints, places: Boxes) -> None:
        """Put one more ship into each of the first `len(places)` columns."""
        columns = np.arange(len(places))
        self.left[kinds, columns] -= 1
        self.boxes[maps.first_ship[kinds] + self.left[kinds, columns], columns] = places

    def completions(self, maps: EvidenceMaps) -> Floats:
        """How many whole layouts each column would give, if unhit ships could overlap any ship."""
        ways = maps.place_counts[:, None] ** self.left / FACTORIALS[self.left]
        return np.asarray(self.weights * ways.prod(0))


def all_partials(maps: EvidenceMaps, steps: int) -> Partials | None:
    """List them hit by hit, or return None if that takes over `steps` comparisons of two boxes."""
    partials, hits = _no_ship_placed(maps), maps.hits
    if len(hits) > 4:  # to keep the list short, start with the hits that few places cross
        hits = hits[maps.coverage(maps.hit_places[0])[hits].argsort(kind="stable")]
    for hit in maps.cells[hits, None]:
        explained = np.asarray(holds(partials.boxes, hit).any(0))
        if explained.all():
            continue
        places, kinds, _ = _places_on(maps, hit)
        done, needy = explained.nonzero()[0], (~explained & partials.left.any(0)).nonzero()[0]
        # A new column costs about as much to copy as a few places cost to test.
        steps -= (len(needy) * len(places) + 4 * len(done)) * len(partials.boxes)
        if steps < 0:
            return None
        fits = clear(partials.boxes.take(needy, 1), places) & (partials.left.T[needy] > 0)[:, kinds]
        parent, choice = fits.nonzero()
        partials = partials.take(np.concatenate([needy[parent], done]))
        partials.add_ships(maps, kinds[choice], places[choice])
    return partials


def sample_partials(maps: EvidenceMaps, guide: Floats, draws: int, rng: Rng) -> Partials:
    """Draw up to `draws` of them, perhaps none, by sequential importance sampling.

    `guide` is how promising each of `maps.hit_places` is, and a column's `promise` is the product
    of that over its ships. Promising columns are drawn more often, and their weights are divided by
    their promise to make up for it. So a poor guide adds noise, but leaves sums unbiased.
    """
    partials, promise = _no_ship_placed(maps), np.ones(1)
    # The hits come in reading order, so that a dead end shows before much is built on it.
    for hit in maps.cells[maps.hits, None]:
        needy = np.asarray(~holds(partials.boxes, hit).any(0))
        if not needy.any():
            continue
        places, kinds, on_hit = _places_on(maps, hit)
        place_promise = guide[on_hit]
        kind_promise = np.bincount(kinds, place_promise, len(maps.ships))
        # A column goes on with a new ship of some kind or, in the last row, as it is.
        options = np.vstack([kind_promise[:, None] * (partials.left * needy), ~needy]).cumsum(0)
        shares = options[-1] * partials.weights * promise
        if not (total := shares.sum()):
            return partials.take(np.arange(0))
        # Draw the columns, then a kind of ship for each, and then a place for that ship.
        parent = resample(shares, draws, rng)
        options = options.take(parent, 1)
        kind = (options[:-1] <= options[-1] * rng.random(len(parent))).sum(0)
        done = parent[kind == len(kind_promise)]
        kind, parent = kind[kind < len(kind_promise)], parent[kind < len(kind_promise)]
        spot = kind_promise.cumsum()[kind] - kind_promise[kind] * rng.random(len(kind))
        choice = place_promise.cumsum().searchsorted(spot).clip(max=len(places) - 1)
        fits = ~overlap(partials.boxes.take(parent, 1), places[choice]).any(0)
        fits &= kinds[choice] == kind  # rounding can step over the end of a kind
        kind, parent, choice = kind[fits], parent[fits], choice[fits]
        new_ship = place_promise[choice] * partials.left[kind, parent]
        promise = np.concatenate([promise[parent] * new_ship, promise[done]])
        partials = partials.take(np.concatenate([parent, done]))
        partials = partials._replace(weights=total / draws / promise)
        partials.add_ships(maps, kind, places[choice])
    return partials


def resample(weights: Floats, draws: int, rng: Rng) -> Ints:
    """Draw indices in proportion to their weights, evenly spaced to add the least noise."""
    edges = weights.cumsum()
    reached = (edges / edges[-1] * draws + rng.random()).astype(np.int64)
    return np.repeat(np.arange(len(weights)), np.diff(reached, prepend=0))


def quick_odds(maps: EvidenceMaps, partials: Partials) -> OddsMaps | None:
    """The odds if unhit ships ignored all other ships, or None if even so there is no layout."""
    weights = partials.completions(maps)
    if not (total := weights.sum()):
        return None
    weights /= total
    damaged = maps.coverage(partials.boxes, weights) if len(maps.hits) else np.zeros(maps.size)
    expected = partials.left @ weights
    return OddsMaps(damaged, maps.density(expected) * (1 - damaged), expected, float(total))


def _no_ship_placed(maps: EvidenceMaps) -> Partials:
    return Partials(np.full((maps.ships.sum(), 1), NOWHERE), maps.ships[:, None].copy(), np.ones(1))


def _places_on(maps: EvidenceMaps, hit: Boxes) -> tuple[Boxes, Ints, Flags]:
    """The places on this hit, their kinds, and the flags that pick them from `maps.hit_places`."""
    places, kinds = maps.hit_places
    on_hit = holds(places, hit)
    return places[on_hit], kinds[on_hit], on_hit
