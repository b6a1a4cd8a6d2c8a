"""Covers: the ways in which some of the ships can account for every hit."""

from typing import NamedTuple

from ..engine.rules import MAX_SHIPS
from .arrays import Boxes, Flags, Floats, Ints, np
from .boxes import NOWHERE, clear, holds, overlap
from .chart import Chart, Heat

_FACTORIALS = np.cumprod([1.0, *range(1, MAX_SHIPS + 1)])


class Covers(NamedTuple):
    """Layouts in the making, one to a column."""

    boxes: Boxes  # a row for each ship, NOWHERE until it is placed
    left: Ints  # a row for each kind: the ships not yet placed
    weights: Floats  # how many covers each column stands for: 1 unless they were sampled

    def take(self, columns: Ints) -> "Covers":
        return Covers(
            self.boxes.take(columns, 1), self.left.take(columns, 1), self.weights[columns]
        )

    def place(self, chart: Chart, columns: Ints, kinds: Ints | int, places: Boxes) -> None:
        """Put one more ship into each of these columns."""
        self.left[kinds, columns] -= 1
        self.boxes[chart.first_ship[kinds] + self.left[kinds, columns], columns] = places

    def completions(self, chart: Chart) -> Floats:
        """The layouts that each column stands for, if the ships left could overlap others."""
        ways = chart.room[:, None] ** self.left / _FACTORIALS[self.left]
        return np.asarray(self.weights * ways.prod(0))


def all_covers(chart: Chart, steps: int) -> Covers | None:
    """Every cover, or None if that would take more than `steps` comparisons of two boxes."""
    covers = _start(chart)
    for hit in _hits(chart):
        covered = np.asarray(holds(covers.boxes, hit).any(0))
        if covered.all():
            continue
        places, kinds, _ = _through(chart, hit)
        done, needy = covered.nonzero()[0], (~covered & covers.left.any(0)).nonzero()[0]
        # A new column costs about as much to copy as a few places cost to test.
        steps -= (len(needy) * len(places) + 4 * len(done)) * len(covers.boxes)
        if steps < 0:
            return None
        fits = clear(covers.boxes.take(needy, 1), places) & (covers.left.T[needy] > 0)[:, kinds]
        parent, choice = fits.nonzero()
        covers = covers.take(np.concatenate([needy[parent], done]))
        covers.place(chart, np.arange(len(parent)), kinds[choice], places[choice])
    return covers


def sample_covers(chart: Chart, guide: Floats, draws: int, rng: "np.random.Generator") -> Covers:
    """At most `draws` covers, weighted so that sums over them are unbiased. There may be none.

    `guide` says how promising each struck place is. It affects only the variance.
    """
    covers, promise = _start(chart), np.ones(1)
    # In reading order, a choice that leads nowhere shows it before others are built on it.
    for hit in chart.cells[chart.hits, None]:
        needy = np.asarray(~holds(covers.boxes, hit).any(0))
        if not needy.any():
            continue
        places, kinds, through = _through(chart, hit)
        appeal = guide[through]
        mass = np.bincount(kinds, appeal, len(chart.ships))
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
        covers.place(chart, np.arange(len(parent)), kind, places[choice])
    return covers


def resample(weights: Floats, draws: int, rng: "np.random.Generator") -> Ints:
    """Indices in proportion to their weights, evenly spaced so as to add the least noise."""
    edges = weights.cumsum()
    reached = (edges / edges[-1] * draws + rng.random()).astype(np.int64)
    return np.repeat(np.arange(len(weights)), np.diff(reached, prepend=0))


def loose_heat(chart: Chart, covers: Covers) -> tuple[Heat, Floats] | None:
    """The odds if unhit ships ignored all others, and how many of each kind are unhit.

    None if even so no cover leaves room for the rest of the fleet.
    """
    weights = covers.completions(chart)
    if not (total := weights.sum()):
        return None
    weights /= total
    struck = chart.coverage(covers.boxes, weights) if len(chart.hits) else np.zeros(chart.size)
    expected = covers.left @ weights
    return Heat(struck, chart.density(expected) * (1 - struck), total), expected


def _start(chart: Chart) -> Covers:
    return Covers(np.full((chart.ships.sum(), 1), NOWHERE), chart.ships[:, None].copy(), np.ones(1))


def _hits(chart: Chart) -> Boxes:
    """Each hit as a box. Those with few places through them come first."""
    hits = chart.hits
    if len(hits) > 4:
        hits = hits[chart.coverage(chart.struck[0], np.ones(1))[hits].argsort(kind="stable")]
    return chart.cells[hits, None]


def _through(chart: Chart, hit: Boxes) -> tuple[Boxes, Ints, Flags]:
    """The struck places that lie on a hit, their kinds, and which of all they are."""
    places, kinds = chart.struck
    through = holds(places, hit)
    return places[through], kinds[through], through
