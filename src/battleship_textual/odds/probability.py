"""For each cell, the share of the layouts that fit the answers which have a ship there."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from ..engine.errors import BattleshipError
from ..engine.view import Answer, Shot, View
from .arrays import Floats, np
from .covers import Covers, all_covers
from .estimate.sampling import estimate
from .evidence import Evidence
from .exact.across import can_count_across, count_across
from .exact.counting import count_layouts
from .maps import EvidenceMaps, HeatMaps

# Steps for covering the hits and for counting. The first pair is enough for any position of five
# ships such as the classic ones on 10x10; elsewhere counting is tried only where it is quick.
_THOROUGH = 100_000_000, 10_000_000_000
_QUICK = 2_000_000, 200_000_000
_TRACE = 1e-6
_RECOUNTABLE = 10**11  # layouts, up to which a rounded chance still tells their number


class ImpossiblePositionError(BattleshipError):
    """No layout gives these answers."""

    def __init__(self) -> None:
        super().__init__("That position is impossible: no layout of the fleet gives those answers.")


@dataclass(frozen=True)
class Odds:
    """Each cell's chance of a ship, row after row. A 0 or a 1 is certain even if estimated."""

    probabilities: tuple[float, ...]
    layouts: int
    exact: bool


class ArrayOdds(NamedTuple):
    """ArrayOdds are `Odds` with the probabilities as an array."""

    chances: Floats
    layouts: int
    exact: bool


@lru_cache(maxsize=4)  # a hint and a heat map ask about the same view
def odds(view: View) -> Odds:
    """Work out each cell's chance of a ship, with the same result for a view every time.

    Raise ImpossiblePositionError only on proof that no layout fits.
    """
    chances, layouts, exact = odds_as_array(EvidenceMaps(Evidence(view)))
    return Odds(tuple(chances.tolist()), layouts, exact)


def odds_as_array(maps: EvidenceMaps) -> ArrayOdds:
    """Work out each cell's chance of a ship from the evidence."""
    evidence = maps.evidence
    if can_count_across(evidence):
        layouts, covered = count_across(evidence)
        chances, exact = np.array([ways / (layouts or 1) for ways in covered]).round(12), True
    else:
        heat, covers = _heat(maps)
        chances, exact = (heat.struck + heat.unhit).round(12).clip(0, 1), heat.exact
        chances = chances if exact else _with_certainties(chances, maps, covers)
        layouts = round(heat.layouts) if exact else max(round(heat.layouts), 1)
    if not layouts:
        raise ImpossiblePositionError
    ships = sum(wreck.mask for wreck in evidence.wrecks) | evidence.hits
    chances[maps.flags([ships])[0]] = 1
    return ArrayOdds(maps.by_cell(chances) + 0.0, layouts, exact)  # + 0.0 turns -0.0 into 0.0


def odds_after(earlier: tuple[View, ArrayOdds] | None, view: View, maps: EvidenceMaps) -> ArrayOdds:
    """Work out a view's odds, with the help of an `earlier` view's if there is one."""
    if earlier is None:
        found = odds(view)  # which a heat map may have asked for already
        return ArrayOdds(np.array(found.probabilities), found.layouts, found.exact)
    before, known = earlier
    missed = view.shots and before.shots == view.shots[:-1] and not view.shots[-1].hit
    return (odds_after_miss(view, known, maps.evidence) if missed else None) or odds_as_array(maps)


def odds_after_miss(view: View, before: ArrayOdds, evidence: Evidence) -> ArrayOdds | None:
    """Work from the odds `before` a view's last shot, a miss, or return None if they do not help.

    The layouts with a ship on that cell are taken away. While at most one hit is open, there are
    far fewer of those to count than of the others.
    """
    *earlier, last = view.shots
    if not before.exact:  # a sample is the same only if the ships have the same places to lie in
        was = Evidence(View(view.rules, tuple(earlier)))
        return before if (was.unhit, was.wounded) == (evidence.unhit, evidence.wounded) else None
    if not before.chances[last.cell]:
        return before
    beside_a_hit = evidence.grid.beside(evidence.mask([last.cell])) & evidence.hits
    could_sink = beside_a_hit or 1 in evidence.fleet
    if could_sink or evidence.hits.bit_count() > 1 or before.layouts > _RECOUNTABLE:
        return None
    struck = View(view.rules, (*earlier, Shot(last.cell, Answer.HIT)))
    gone = odds_as_array(EvidenceMaps(Evidence(struck)))
    layouts = before.layouts - gone.layouts
    if not (gone.exact and layouts):
        return None
    ways = (before.chances * before.layouts).round() - (gone.chances * gone.layouts).round()
    return ArrayOdds((ways / layouts).round(12), layouts, exact=True)


def _heat(maps: EvidenceMaps) -> tuple[HeatMaps, Covers | None]:
    small = maps.rules.cells <= 100 and maps.ships.sum() <= 5
    cover_steps, count_steps = _THOROUGH if small else _QUICK
    covers = all_covers(maps, cover_steps)
    if covers is not None and (heat := count_layouts(maps, covers, count_steps)):
        return heat, covers
    return estimate(maps, covers), covers


def _with_certainties(chances: Floats, maps: EvidenceMaps, covers: Covers | None) -> Floats:
    """Give 0 or 1 only to the cells that the hits prove, since a sample can overlook a layout."""
    evidence, chances = maps.evidence, chances.clip(_TRACE, 1 - _TRACE)
    if covers is None:
        reach = maps.coverage(maps.struck[0], np.ones(1)) + maps.density(maps.room)
        return np.where(reach > 0, chances, 0)
    taken = maps.coverage(covers.boxes, np.ones(len(covers.weights)))
    sure = (taken > 0) & (taken == len(covers.weights))
    clear = evidence.clear_of(evidence.grid.claim(maps.mask(sure)))
    return np.where(sure, 1, np.where(taken + maps.density(maps.room, clear) > 0, chances, 0))
