"""The odds: for each cell, the share of the layouts that fit the answers which have a ship there.

There are far too many layouts to list, so they are counted in steps:

1. `evidence.py` finds the places that each single ship can still have.
2. `partials.py` lists the ways to put ships on all the hits.
3. `exact.py` counts the ways to add the unhit ships to each of those.

If step 2 or 3 would take too long, `estimate.py` draws a sample instead. Games whose ships lie only
across have a quicker count of their own, `count_across`.
"""

from functools import lru_cache
from typing import NamedTuple

from ..engine.view import Answer, Shot, View
from . import ImpossiblePositionError, Odds
from .arrays import Floats, np
from .estimate import estimate
from .evidence import Evidence
from .exact import can_count_across, count_across, count_layouts
from .maps import EvidenceMaps, OddsMaps
from .partials import Partials, all_partials

# The most steps to spend on listing partial layouts, and on completing them. _THOROUGH is enough
# for any position of five ships on 10x10. Larger games are counted only where that is quick.
_THOROUGH = 100_000_000, 10_000_000_000
_QUICK = 2_000_000, 200_000_000
_UNSURE = 1e-6  # how far an estimate stays from 0 and 1, unless it is certain
_RECOUNTABLE = 10**11  # with more layouts, a rounded chance no longer gives a cell's exact count


class ArrayOdds(NamedTuple):
    """`Odds` with the probabilities as an array, for the coach."""

    chances: Floats
    layouts: int
    exact: bool


@lru_cache(maxsize=4)  # a hint and a heat map ask about the same view
def odds(view: View) -> Odds:
    """The same view always gives the same odds. A position is impossible only on proof."""
    chances, layouts, exact = odds_as_array(EvidenceMaps(Evidence(view)))
    return Odds(tuple(chances.tolist()), layouts, exact)


def odds_as_array(maps: EvidenceMaps) -> ArrayOdds:
    evidence = maps.evidence
    if can_count_across(evidence):
        layouts, covered = count_across(evidence)
        chances, exact = np.array([ways / (layouts or 1) for ways in covered]).round(12), True
    else:
        found, partials = _count_or_estimate(maps)
        chances, exact = (found.damaged + found.unhit).round(12).clip(0, 1), found.exact
        chances = chances if exact else _with_certainties(chances, maps, partials)
        layouts = round(found.layouts) if exact else max(round(found.layouts), 1)
    if not layouts:
        raise ImpossiblePositionError
    ships = sum(wreck.mask for wreck in evidence.wrecks) | evidence.hits
    chances[maps.flags([ships])[0]] = 1
    return ArrayOdds(maps.by_cell(chances) + 0.0, layouts, exact)  # + 0.0 turns -0.0 into 0.0


def odds_after(earlier: tuple[View, ArrayOdds] | None, view: View, maps: EvidenceMaps) -> ArrayOdds:
    """A view's odds. Those of an `earlier` view can spare a review its slowest counts."""
    if earlier is None:
        found = odds(view)  # which a heat map may have asked for already
        return ArrayOdds(np.array(found.probabilities), found.layouts, found.exact)
    before, known = earlier
    missed = view.shots and before.shots == view.shots[:-1] and not view.shots[-1].hit
    updated = odds_after_miss(view, known, maps.evidence) if missed else None
    return updated or odds_as_array(maps)


def odds_after_miss(view: View, before: ArrayOdds, evidence: Evidence) -> ArrayOdds | None:
    """Update the odds for a view's last shot, a miss, or return None if `before` does not help.

    The layouts that are left are the earlier ones, less those in which the shot would have hit.
    While at most one hit is open, the latter are far quicker to count.
    """
    *earlier, last = view.shots
    if not before.exact:  # an estimate can be kept only if the miss ruled out no place
        was = Evidence(View(view.rules, tuple(earlier)))
        return before if (was.unhit, was.damaged) == (evidence.unhit, evidence.damaged) else None
    if not before.chances[last.cell]:
        return before
    beside_a_hit = evidence.grid.beside(evidence.grid.mask([last.cell])) & evidence.hits
    could_sink = beside_a_hit or 1 in evidence.fleet
    if could_sink or evidence.hits.bit_count() > 1 or before.layouts > _RECOUNTABLE:
        return None
    had_it_hit = View(view.rules, (*earlier, Shot(last.cell, Answer.HIT)))
    gone = odds_as_array(EvidenceMaps(Evidence(had_it_hit)))
    layouts = before.layouts - gone.layouts
    if not (gone.exact and layouts):
        return None
    ways = (before.chances * before.layouts).round() - (gone.chances * gone.layouts).round()
    return ArrayOdds((ways / layouts).round(12), layouts, exact=True)


def _count_or_estimate(maps: EvidenceMaps) -> tuple[OddsMaps, Partials | None]:
    small = maps.rules.cells <= 100 and maps.ships.sum() <= 5
    listing_steps, count_steps = _THOROUGH if small else _QUICK
    partials = all_partials(maps, listing_steps)
    if partials is not None and (counted := count_layouts(maps, partials, count_steps)):
        return counted, partials
    return estimate(maps, partials), partials


def _with_certainties(chances: Floats, maps: EvidenceMaps, partials: Partials | None) -> Floats:
    """Give 0 or 1 only to the cells where it is proved, since a sample can overlook a layout."""
    evidence, chances = maps.evidence, chances.clip(_UNSURE, 1 - _UNSURE)
    if partials is None:
        reach = maps.coverage(maps.hit_places[0]) + maps.density(maps.place_counts)
        return np.where(reach > 0, chances, 0)
    taken = maps.coverage(partials.boxes)
    sure = (taken > 0) & (taken == len(partials.weights))
    clear = evidence.unhit_avoiding(evidence.grid.claim(maps.mask(sure)))
    reach = taken + maps.density(maps.place_counts, clear)
    return np.where(sure, 1, np.where(reach > 0, chances, 0))
