"""The odds: for each cell, the share of the layouts that fit the answers which have a ship there.

There are far too many layouts to list, so they are counted in steps:

1. `evidence.py` finds the places that each single ship can still have.
2. `partials.py` lists the ways to put ships on all the hits.
3. `exact.py` counts the ways to add the unhit ships to each of those.

If step 2 or 3 would take too long, `estimate.py` draws a sample instead. Games whose ships lie only
across have a quicker count of their own, `count_across`.
"""

from functools import lru_cache

from ..engine import Answer, Shot, View
from . import ImpossiblePositionError, Odds
from .arrays import Floats, np
from .estimate import estimate
from .evidence import Evidence
from .exact import can_count_across, count_across, count_layouts
from .maps import EvidenceMaps
from .partials import Partials, all_partials

# The most steps to spend on listing partial layouts, and on completing them. _THOROUGH is enough
# for any position of five ships on 10x10. Larger games are counted only where that is quick.
_THOROUGH = 100_000_000, 10_000_000_000
_QUICK = 2_000_000, 200_000_000
_UNSURE = 1e-6  # how far an estimate stays from 0 and 1, unless it is certain
_RECOUNTABLE = 10**11  # with more layouts, a rounded chance no longer gives a cell's exact count


@lru_cache(maxsize=4)  # a hint and a heat map ask about the same view
def odds(view: View) -> Odds:
    """The same view always gives the same odds. A position is impossible only on proof."""
    return _odds_from(EvidenceMaps(Evidence(view)))


def odds_after(was: Evidence, before: Odds, maps: EvidenceMaps) -> Odds:
    """A position's odds. Those from `before` can spare a review its slowest counts."""
    return odds_after_miss(was, before, maps.evidence) or _odds_from(maps)


def odds_after_miss(was: Evidence, before: Odds, evidence: Evidence) -> Odds | None:
    """Update the odds for one more shot, if it is a miss, or return None if that does not help.

    The layouts that are left are the earlier ones, less those in which the shot would have hit.
    While at most one hit is open, the latter are far quicker to count.
    """
    earlier, last = evidence.view.shots[:-1], evidence.view.shots[-1]
    if last.hit or earlier != was.view.shots:
        return None
    if not before.exact:  # an estimate can be kept only if the miss ruled out no place
        return before if (was.unhit, was.damaged) == (evidence.unhit, evidence.damaged) else None
    if not before.probabilities[last.cell]:
        return before
    beside_a_hit = evidence.grid.beside(evidence.grid.mask([last.cell])) & evidence.hits
    could_sink = beside_a_hit or 1 in evidence.fleet
    if could_sink or evidence.hits.bit_count() > 1 or before.layouts > _RECOUNTABLE:
        return None
    had_it_hit = View(evidence.rules, (*earlier, Shot(last.cell, Answer.HIT)))
    gone = _odds_from(EvidenceMaps(Evidence(had_it_hit)))
    layouts = before.layouts - gone.layouts
    if not (gone.exact and layouts):
        return None
    ways, ways_gone = (np.multiply(it.probabilities, it.layouts).round() for it in (before, gone))
    return Odds(tuple(((ways - ways_gone) / layouts).round(12).tolist()), layouts, exact=True)


def _odds_from(maps: EvidenceMaps) -> Odds:
    evidence = maps.evidence
    if can_count_across(evidence):
        (chances, layouts), exact = count_across(evidence), True
    else:
        chances, layouts, exact = _count_or_estimate(maps)
    if not layouts:
        raise ImpossiblePositionError
    chances[maps.flags([evidence.found])[0]] = 1
    return Odds(tuple(maps.by_cell(chances + 0.0).tolist()), layouts, exact)  # -0.0 + 0.0 is 0.0


def _count_or_estimate(maps: EvidenceMaps) -> tuple[Floats, int, bool]:
    small = maps.rules.cells <= 100 and maps.ships.sum() <= 5
    listing_steps, count_steps = _THOROUGH if small else _QUICK
    partials = all_partials(maps, listing_steps)
    counted = partials and count_layouts(maps, partials, count_steps)
    found = counted or estimate(maps, partials)
    chances, layouts = (found.damaged + found.unhit).round(12).clip(0, 1), round(found.layouts)
    if counted:
        return chances, layouts, True
    return _with_certainties(chances, maps, partials), max(layouts, 1), False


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
