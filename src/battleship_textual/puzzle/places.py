"""Trial and error: trying a ship in each of its places, to rule out those that fail."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from .deductions import TOP_RUNG, findings, refute
from .position import ContradictionError, Position

_MOST_TRIES = 600  # a second or two


def rule_out_places(now: Position, solution: int) -> dict[int, str]:
    """Places that fail, each with the cause, without which the rules can go on. There may be none.

    A place may fail only because those before it do.
    """
    failed: list[int] = []
    for place in _failing(now, solution):
        failed.append(place)
        if _lets_rules_go_on(now, failed):
            break
    else:
        return {}
    needed, causes = _fewest(failed, set(), partial(_lets_rules_go_on, now)), {}
    for at, place in reversed(list(enumerate(failed))):
        if place in needed:
            support = _fewest(failed[:at], needed, partial(_fails, now, place))
            causes[place] = str(_fails(now, place, list(support)))
            needed |= support
    return dict(reversed(causes.items()))


def _failing(now: Position, solution: int) -> Iterator[int]:
    """Go round the wrong places for as long as another fails."""
    failed: list[int] = []
    waiting = [p for n in now.left for p in now.places(n) if now.grid.around(p) & solution != p]
    since_failure = 0
    for _ in range(_MOST_TRIES):
        if since_failure == len(waiting):
            return
        place = waiting.pop(0)
        if _fails(now, place, failed):
            failed.append(place)
            since_failure = 0
            yield place
        else:
            waiting.append(place)
            since_failure += 1


def _fails(now: Position, place: int, failed: Sequence[int]) -> ContradictionError | None:
    return refute(now.without(failed), place, now.grid.around(place) & ~place, TOP_RUNG)


def _lets_rules_go_on(now: Position, failed: Sequence[int]) -> bool:
    return bool(findings(now.without(failed), TOP_RUNG)[1])


def _fewest(
    places: Sequence[int], free: set[int], holds: Callable[[list[int]], object]
) -> set[int]:
    """As few of these places as keep something true, beside those that come free."""
    kept = [place for place in places if place in free]
    if not holds(kept):
        kept = list(places)
        for place in reversed(places):
            if place not in free and holds(fewer := [p for p in kept if p != place]):
                kept = fewer
    return set(kept)
