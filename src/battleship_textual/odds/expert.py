"""The expert's choice of shot."""

from collections.abc import Collection
from functools import lru_cache
from random import Random

from ..engine.rules import Sinking
from ..engine.view import View
from .arrays import Flags, Floats, Ints, np
from .balance import balance
from .chart import Chart, Heat
from .covers import all_covers, loose_heat, sample_covers
from .evidence import Evidence

# A ship that was hit will be finished anyway, so finding another is worth more than hitting it.
_FINISH = 0.4
_FINISH_UNTOLD = 0.6
_OFF_PATTERN = 1.3

_COVER_STEPS = 300_000
_MOST_HITS = 40  # beyond these, covering them one by one takes too long
_DRAWS = 1000


class Expert:
    """What the expert makes of one view. `struck` and `unhit` are maps, as in `Heat`."""

    def __init__(self, view: View) -> None:
        self.chart = chart = Chart(Evidence(view))
        heat, self.expected = _estimate(chart)
        self.struck, self.unhit = heat.struck, heat.unhit
        self.unopened: Flags = chart.flags([chart.evidence.unopened])[0]
        self.pattern = self._pattern()

    def merits(self, marked: Collection[int] = ()) -> Floats:
        """What a shot at each cell is worth, and -1 where none may fall.

        `marked` cells belong to the same salvo: a ship on one of them needs no second finding.
        """
        chart, evidence = self.chart, self.chart.evidence
        finish = _FINISH_UNTOLD if chart.rules.sinking is Sinking.UNTOLD else _FINISH
        fresh, allowed = self.unhit, self.unopened
        if marked:
            mask = sum(1 << evidence.bit(cell) for cell in set(marked))
            allowed = allowed & ~chart.flags([mask])[0]
            fresh = chart.density(self.expected, evidence.clear_of(mask)) * (1 - self.struck)
            fresh += finish * (self.unhit - fresh) / 4
        merits = finish * self.struck + np.where(self.pattern, fresh, fresh / _OFF_PATTERN)
        return chart.by_cell(np.where(allowed, merits.clip(0), -1))

    def choose(self, rng: Random, marked: Collection[int] = ()) -> int:
        return best(self.merits(marked), rng)

    def _pattern(self) -> Flags:
        """The cells of the shortest search that is sure to find the smallest unhit ship."""
        chart = self.chart
        lengths = [
            length
            for length, ships in zip(chart.kinds, self.expected.tolist(), strict=True)
            if length > 1 and ships > 0.3
        ]
        if not lengths:
            return self.unopened
        spacing = min(lengths)
        usable = 0
        for length, step, bows in chart.evidence.unhit:
            if length == spacing:
                for at in range(length):
                    usable |= bows << at * step
        cells = chart.flags([usable])[0]
        if chart.rules.horizontal:  # each gap in a row can then be searched on its own
            before, after = _run_before(cells), _run_before(cells[::-1])[::-1]
            return np.asarray(cells & (before % spacing + after % spacing >= spacing - 1))
        classes = _diagonals(chart.size, chart.width, spacing)
        sizes = np.bincount(classes.compress(cells, 1).ravel(), minlength=2 * spacing)
        return np.asarray((sizes == sizes.min())[classes].any(0))


def best(merits: Floats, rng: Random) -> int:
    """One of the cells with the most merit, allowing for rounding."""
    ties = np.flatnonzero(merits >= merits.max() - 1e-10)
    return int(ties[rng.randrange(len(ties))])


def _estimate(chart: Chart) -> tuple[Heat, Floats]:
    """Quick odds, and the number of unhit ships of each kind."""
    few = len(chart.hits) <= _MOST_HITS
    covers = all_covers(chart, _COVER_STEPS) if few else None
    if covers is not None and (loose := loose_heat(chart, covers)):
        return loose
    rough = balance(chart, rounds=min(12, 2 + 100_000 // (len(chart.struck[0]) + chart.size)))
    if few:
        covers = sample_covers(chart, rough.guide, _DRAWS, np.random.default_rng(0))
        if loose := loose_heat(chart, covers):
            return loose
    return rough.heat, rough.expected


def _run_before(cells: Flags) -> Ints:
    """How many of these cells come just before each one."""
    index = np.arange(len(cells))
    return np.asarray(index - np.maximum.accumulate(np.where(cells, -1, index)) - 1)


@lru_cache(maxsize=32)
def _diagonals(size: int, width: int, spacing: int) -> Ints:
    """Each cell's class of rising diagonals, and of falling ones, numbered after those."""
    row, col = np.divmod(np.arange(size), width)
    return np.array([(row + col) % spacing, (row - col) % spacing + spacing])
