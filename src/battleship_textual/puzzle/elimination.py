"""Ruling out places, for a hint where no single supposed cell leads to a contradiction.

A whole ship is supposed in each of its wrong places in turn. A place *fails* if that leads to a
contradiction, and may fail only because earlier ones did. Once enough have failed, some technique
can settle a cell, for example because the longest ship has two places left.
"""

from collections.abc import Callable, Sequence
from functools import partial

from .deductions import ALL_TECHNIQUES, Finding, findings, refute
from .knowledge import ContradictionError, Knowledge

_MOST_TRIES = 600  # a second or two


def rule_out_places(known: Knowledge, solution: int) -> dict[int, str]:
    """Return the failed places that lead to a new finding, if any do, each with its cause."""
    failed = _enough_failures(known, solution)
    needed, causes = _fewest_places(failed, set(), partial(findings_without, known)), {}
    for at, place in reversed(list(enumerate(failed))):
        if place in needed:
            premises = _fewest_places(failed[:at], needed, partial(_failure, known, place))
            causes[place] = str(_failure(known, place, list(premises)))
            needed |= premises
    return dict(reversed(causes.items()))


def findings_without(known: Knowledge, failed: Sequence[int]) -> list[Finding]:
    return findings(known.without(failed), ALL_TECHNIQUES)


def _enough_failures(known: Knowledge, solution: int) -> list[int]:
    """Go round the wrong places until a technique can go on. Return none if that never happens."""
    places = [place for length in known.ships_left for place in known.places(length)]
    waiting = [place for place in places if known.grid.around(place) & solution != place]
    failed: list[int] = []
    since_failure = 0
    for _ in range(_MOST_TRIES):
        if since_failure == len(waiting):
            break
        place = waiting.pop(0)
        if _failure(known, place, failed):
            failed.append(place)
            since_failure = 0
            if findings_without(known, failed):
                return failed
        else:
            waiting.append(place)
            since_failure += 1
    return []


def _failure(known: Knowledge, place: int, failed: Sequence[int]) -> ContradictionError | None:
    return refute(known.without(failed), place, known.grid.around(place) & ~place, ALL_TECHNIQUES)


def _fewest_places(
    places: Sequence[int], needed: set[int], prove: Callable[[list[int]], object]
) -> set[int]:
    """Drop each place that a step can be proved without, unless the hint needs it anyway."""
    kept = [place for place in places if place in needed]
    if not prove(kept):
        kept = list(places)
        for place in reversed(places):
            if place not in needed and prove(fewer := [p for p in kept if p != place]):
                kept = fewer
    return set(kept)
