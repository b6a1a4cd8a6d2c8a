"""Covers: the ways in which some of the ships can account for every hit."""

from typing import NamedTuple

from ..engine.rules import MAX_SHIPS
from .arrays import Boxes, Flags, Floats, Ints, np
from .boxes import NOWHERE, clear, holds, overlap
from .maps import EvidenceMaps, HeatMaps

_FACTORIALS = np.cumprod([1.0, *range(1, MAX_SHIPS + 1)])


class Covers(NamedTuple):
    """Covers are partial layouts, one to a column, whose ships account for the hits."""

    boxes: Boxes  # a row for each ship, NOWHERE until it is placed
    left: Ints  # a row for each kind: the ships not yet placed
    weights: Floats  # how many covers each column stands for: 1 unless they were sampled

    def take(self, columns: Ints) -> "Covers":
        """Return a copy with only these columns."""
        return Covers(
            self.boxes.take(columns, 1), self.left.take(columns, 1), self.weights[columns]
        )

    def place(self, maps: EvidenceMaps, columns: Ints, kinds: Ints | int, places: Boxes) -> None:
        """Put one more ship into each of these columns."""
        self.left[kinds, columns] -= 1
        self.boxes[maps.first_ship[kinds] + self.left[kinds, columns], columns] = places

    def completions(self, maps: EvidenceMaps) -> Floats:
        """Count the layouts that each column stands for, if the ships left could overlap."""
        ways = maps.room[:, None] ** self.left / _FACTORIALS[self.left]
        return np.asarray(self.weights * ways.prod(0))


def log_orders(left: Ints) -> Floats:
    """Return, for each column, the logarithm of the orders in which its like ships can come."""
    return np.asarray(np.log(_FACTORIALS[left]).sum(0))


def all_covers(maps: EvidenceMaps, steps: int) -> Covers | None:
    """List every cover, or return None if that takes over `steps` comparisons of two boxes."""
    covers = _start(maps)
    for hit in _hits(maps):
        covered = np.asarray(holds(covers.boxes, hit).any(0))
        if covered.all():
            continue
        places, kinds, _ = _through(maps, hit)
        done, needy = covered.nonzero()[0], (~covered & covers.left.any(0)).nonzero()[0]
        # A new column costs about as much to copy as a few places cost to test.
        steps -= (len(needy) * len(places) + 4 * len(done)) * len(covers.boxes)
        if steps < 0:
            return None
        fits = clear(covers.boxes.take(needy, 1), places) & (covers.left.T[needy] > 0)[:, kinds]
        parent, choice = fits.nonzero()
        covers = covers.take(np.concatenate([needy[parent], done]))
        covers.place(maps, np.arange(len(parent)), kinds[choice], places[choice])
    return covers


def sample_covers(
    maps: EvidenceMaps, guide: Floats, draws: int, rng: "np.random.Generator"
) -> Covers:
    """Sample up to `draws` covers, perhaps none, weighted so that their sums are unbiased.

    `guide` says how promising each struck place is. It affects only the variance.
    """
    covers, promise = _start(maps), np.ones(1)
    # In reading order, a choice that leads nowhere shows it before others are built on it.
    for hit in maps.cells[maps.hits, None]:
        needy = np.asarray(~holds(covers.boxes, hit).any(0))
        if not needy.any():
            continue
        places, kinds, through = _through(maps, hit)
        appeal = guide[through]
        mass = np.bincount(kinds, appeal, len(maps.ships))
        # A column goes on with a new ship of some kind or, in the last row, as it is.
        options = np.vstack([mass[:, None] * (covers.left * needy), ~needy]).cumsum(0)
        shares = options[-1] * covers.weights * promise
        if not (total := shares.sum()):
            return covers.take(np.arange(0))
        parent = resample(shares, draws, rng)
        options = options.take(parent, 1)
        kind = (options[:-1] <= options[-1] * rng.random(len(parent))).sum(0)
        done = parent[kind == len(mass)]
        kind, parent = kind[kind < len(mass)], parent[kind < len(mass)]
        spot = mass.cumsum()[kind] - mass[kind] * rng.random(len(kind))
        choice = appeal.cumsum().searchsorted(spot).clip(max=len(places) - 1)
        fits = ~overlap(covers.boxes.take(parent, 1), places[choice]).any(0)
        fits &= kinds[choice] == kind  # rounding can step over the end of a kind
        kind, parent, choice = kind[fits], parent[fits], choice[fits]
        gain = appeal[choice] * covers.left[kind, parent]
        promise = np.concatenate([promise[parent] * gain, promise[done]])
        covers = covers.take(np.concatenate([parent, done]))
        covers = covers._replace(weights=total / draws / promise)
        covers.place(maps, np.arange(len(parent)), kind, places[choice])
    return covers


def resample(weights: Floats, draws: int, rng: "np.random.Generator") -> Ints:
    """Draw indices in proportion to their weights, evenly spaced to add the least noise."""
    edges = weights.cumsum()
    reached = (edges / edges[-1] * draws + rng.random()).astype(np.int64)
    return np.repeat(np.arange(len(weights)), np.diff(reached, prepend=0))


def quick_heat(maps: EvidenceMaps, covers: Covers) -> tuple[HeatMaps, Floats] | None:
    """Work out odds as if unhit ships ignored all others, and the unhit ships of each kind.

    Return None if even so no cover leaves room for the rest of the fleet.
    """
    weights = covers.completions(maps)
    if not (total := weights.sum()):
        return None
    weights /= total
    struck = maps.coverage(covers.boxes, weights) if len(maps.hits) else np.zeros(maps.size)
    expected = covers.left @ weights
    return HeatMaps(struck, maps.density(expected) * (1 - struck), float(total)), expected


def _start(maps: EvidenceMaps) -> Covers:
    return Covers(np.full((maps.ships.sum(), 1), NOWHERE), maps.ships[:, None].copy(), np.ones(1))


def _hits(maps: EvidenceMaps) -> Boxes:
    """Return each hit as a box. Those with few places through them come first."""
    hits = maps.hits
    if len(hits) > 4:
        hits = hits[maps.coverage(maps.struck[0], np.ones(1))[hits].argsort(kind="stable")]
    return maps.cells[hits, None]


def _through(maps: EvidenceMaps, hit: Boxes) -> tuple[Boxes, Ints, Flags]:
    """Return the struck places on this hit, their kinds, and the flags that select them."""
    places, kinds = maps.struck
    through = holds(places, hit)
    return places[through], kinds[through], through
