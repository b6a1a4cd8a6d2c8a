"""Finding a short proof by contradiction for a hint: a chain, or else places that fail.

Suppose that a cell is the opposite of what it really is, and apply the techniques until a rule is
broken. Most of what they find on the way is beside the point, so only the findings that the
contradiction needs are kept. Those are the links of a *chain*, which here has one link:

    Suppose A5 is ship.
    Ships never touch: B4 and B6 are water.
    But then row B could not reach its count of 3, so A5 is water.
"""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from .deductions import ALL_TECHNIQUES, EASY_TECHNIQUES, Finding, Technique, findings, refute
from .knowledge import ContradictionError, Knowledge, each_cell
from .solving import cells_by_importance

_MOST_STATES = 1500  # that the search for a shorter chain visits, in a tenth of a second
_MOST_TRIES = 600  # places to suppose a ship in, which takes a second or two


class Chain(NamedTuple):
    cell: int  # the one that is supposed
    links: Sequence[Finding]
    contradiction: ContradictionError


def shortest_chain(known: Knowledge, solution: int, techniques: list[Technique]) -> Chain | None:
    """Suppose the wrong mark in each cell, and return the chain with the fewest links."""
    best, refuted = None, []
    for cell in cells_by_importance(known):  # in a tie, the first is likely to settle most
        supposed = known.adding(cell & ~solution, cell & solution)
        supposition = _Supposition(cell, supposed, supposed)
        # Each round adds a link, so a chain that takes more rounds than this cannot be shorter.
        rounds = len(best.links) if best else known.unknown.bit_count()
        if chain := _follow_in_rounds(supposition, techniques, rounds):
            refuted.append(supposition)
            if not best or len(chain.links) < len(best.links):
                best = chain
    if best and techniques is EASY_TECHNIQUES:
        return _search_for_shorter(refuted, len(best.links)) or best
    return best


class _Link(NamedTuple):
    finding: Finding
    technique: Technique  # which made the finding
    premises: int  # the cells that had been deduced from the supposition by then
    cells: int = 0  # those that it was the first to settle, once it is added


class _Supposition(NamedTuple):
    """A supposed cell, and all that has been deduced from it so far."""

    cell: int
    start: Knowledge  # just after the cell was supposed
    known: Knowledge
    links: tuple[_Link, ...] = ()

    def next_links(self, techniques: list[Technique]) -> list[_Link] | Chain:
        """Return the links that could come next, or the finished chain if a rule is broken."""
        links: list[_Link] = []
        unknown = self.known.unknown
        deduced = self.start.unknown & ~unknown
        for technique in techniques:
            if links and technique not in EASY_TECHNIQUES:
                break
            try:
                found = [f for f in technique(self.known) if (f.ship | f.water) & unknown]
            except ContradictionError as why:
                return self._chain(deduced, technique, why)
            links += [_Link(finding, technique, deduced) for finding in found]
        return links

    def adding(self, link: _Link) -> "_Supposition":
        unknown = self.known.unknown
        known = self.known.adding(link.finding.ship & unknown, link.finding.water & unknown)
        added = link._replace(cells=unknown & ~known.unknown)
        return self._replace(known=known, links=(*self.links, added))

    def _chain(self, deduced: int, technique: Technique, why: ContradictionError) -> Chain:
        """Work back from the contradiction, and keep only the links and cells that it needs."""
        needed = self._fewest_premises(deduced, 0, partial(self._contradiction, technique))
        why, kept = self._contradiction(technique, needed) or why, []
        for link in reversed(self.links):
            if cells := link.cells & needed:
                prove = partial(self._finding, link.technique, cells)
                premises = self._fewest_premises(link.premises, needed, prove)
                kept.append(prove(premises) or link.finding)
                needed |= premises
        return Chain(self.cell, kept[::-1], why)

    def _fewest_premises(self, premises: int, needed: int, prove: Callable[[int], object]) -> int:
        """Drop each cell that a step can be proved without, unless the chain needs it anyway."""
        whole_links = [link.cells for link in reversed(self.links) if not link.cells & needed]
        for cells in (*whole_links, *each_cell(premises & ~needed)):
            if cells & premises and prove(premises & ~cells):
                premises &= ~cells
        return premises

    def _knowing_only(self, premises: int) -> Knowledge:
        return self.start.adding(self.known.ship & premises, self.known.water & premises)

    def _contradiction(self, technique: Technique, premises: int) -> ContradictionError | None:
        try:
            list(technique(self._knowing_only(premises)))
        except ContradictionError as why:
            return why
        return None

    def _finding(self, technique: Technique, cells: int, premises: int) -> Finding | None:
        """Return a finding of just these cells, if the technique can make it from the premises."""
        ship, water = self.known.ship & cells, self.known.water & cells
        with suppress(ContradictionError):
            for finding in technique(self._knowing_only(premises)):
                if not (ship & ~finding.ship or water & ~finding.water):
                    return finding._replace(ship=ship, water=water)
        return None


def _follow_in_rounds(so_far: _Supposition, techniques: list[Technique], most: int) -> Chain | None:
    """Add all the possible links in each round. That is quick, but may miss the shortest chain."""
    for _ in range(most):
        found = so_far.next_links(techniques)
        if isinstance(found, Chain):
            return found
        if not found:
            break
        for link in found:
            so_far = so_far.adding(link)
    return None


def _search_for_shorter(suppositions: Iterable[_Supposition], to_beat: int) -> Chain | None:
    """Search breadth first, one link at a time, for a chain with fewer links than `to_beat`."""
    waiting = deque(suppositions)
    seen: set[tuple[int, int]] = set()
    while waiting and len(waiting[0].links) < to_beat and len(seen) < _MOST_STATES:
        so_far = waiting.popleft()
        if (state := (so_far.known.ship, so_far.known.water)) not in seen:
            seen.add(state)
            found = so_far.next_links(EASY_TECHNIQUES)
            if isinstance(found, Chain):
                return found
            waiting += map(so_far.adding, found)
    return None


def rule_out_places(known: Knowledge, solution: int) -> dict[int, str]:
    """For where no chain exists: return the places that fail, each with its cause, if they help.

    A whole ship is supposed in each of its wrong places in turn. A place *fails* if that leads to a
    contradiction, and may fail only because earlier ones did. Once enough have failed, a technique
    can settle a cell, for example because the longest ship has two places left.
    """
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
