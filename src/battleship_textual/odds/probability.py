"""For each cell, the share of the layouts that fit the answers which have a ship there."""

from dataclasses import dataclass
from functools import lru_cache

from ..engine.errors import BattleshipError
from ..engine.view import View
from .arrays import Floats, np
from .chart import Chart, Heat
from .covers import all_covers
from .estimate.sampling import estimate
from .evidence import Evidence
from .exact.across import count_line, suits
from .exact.counting import count

# Steps for covering the hits and for counting. The first pair is enough for any position of five
# ships such as the classic ones on 10x10; elsewhere counting is tried only where it is quick.
_THOROUGH = 100_000_000, 10_000_000_000
_QUICK = 2_000_000, 200_000_000
_TRACE = 1e-6


class ImpossiblePositionError(BattleshipError):
    """No layout gives these answers."""

    def __init__(self) -> None:
        super().__init__("That position is impossible: no layout of the fleet gives those answers.")


@dataclass(frozen=True)
class Odds:
    """`probabilities` runs row after row. Even in an estimate, a 0 is certain."""

    probabilities: tuple[float, ...]
    layouts: int
    exact: bool


@lru_cache(maxsize=4)  # a hint and a heat map ask about the same view
def odds(view: View) -> Odds:
    """The same for a view every time. Raises ImpossiblePositionError only on proof."""
    chances, layouts, exact = chart_odds(Chart(Evidence(view)))
    return Odds(tuple(chances.tolist()), layouts, exact)


def chart_odds(chart: Chart) -> tuple[Floats, int, bool]:
    """The fields of `Odds`, with the probabilities as an array."""
    evidence = chart.evidence
    if suits(evidence):
        layouts, covered = count_line(evidence)
        chances, exact = np.array([ways / (layouts or 1) for ways in covered]), True
    else:
        heat = _heat(chart)
        chances, exact = (heat.struck + heat.unhit).round(12).clip(0, 1), heat.exact
        layouts = round(heat.layouts) if exact else max(round(heat.layouts), 1)
    if not layouts:
        raise ImpossiblePositionError
    if not exact:  # a sample can overlook a rare layout, so it proves nothing about a cell
        reach = chart.density(chart.room) + chart.coverage(chart.struck[0], np.ones(1))
        chances = np.where(reach > 0, chances.clip(_TRACE, 1 - _TRACE), 0)
    ships = sum(wreck.mask for wreck in evidence.wrecks) | evidence.hits
    chances[chart.flags([ships])[0]] = 1
    return chart.by_cell(chances) + 0.0, layouts, exact  # adding 0.0 turns -0.0 into 0.0


def _heat(chart: Chart) -> Heat:
    small = chart.rules.cells <= 100 and chart.ships.sum() <= 5
    cover_steps, count_steps = _THOROUGH if small else _QUICK
    covers = all_covers(chart, cover_steps)
    if covers is not None and (heat := count(chart, covers, count_steps)):
        return heat
    return estimate(chart, covers)
