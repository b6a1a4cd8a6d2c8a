"""The shortest chain of deductions from a supposition to a contradiction."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from .deductions import EASY_RUNG, RULES, Finding, Rule
from .position import ContradictionError, Position, each_cell
from .solving import telling_cells

_MOST_POSITIONS = 1500  # in the search for a shorter chain; a tenth of a second


class Chain(NamedTuple):
    """A cell that is supposed to be ship or water, what follows from that, and where it ends."""

    cell: int
    links: Sequence[Finding]
    contradiction: ContradictionError


def shortest_chain(now: Position, solution: int, top_rung: int) -> Chain | None:
    """Suppose the wrong value of each cell, and keep the one that fails in the fewest links."""
    best, failing = None, []
    for cell in telling_cells(now):  # of equals, the first is likely to settle most
        supposed = now.adding(cell & ~solution, cell & solution)
        trace = _Trace(cell, supposed, supposed)
        # Each round of the rules adds a link, so a trace that takes more cannot be better.
        rounds = len(best.links) if best else now.unknown.bit_count()
        if chain := _in_rounds(trace, top_rung, rounds):
            failing.append(trace)
            if not best or len(chain.links) < len(best.links):
                best = chain
    if best and top_rung == EASY_RUNG:
        return _link_by_link(failing, len(best.links)) or best
    return best


class _Link(NamedTuple):
    """A finding, the rule that made it, and the cells that it had to go on."""

    finding: Finding
    rule: Rule
    settled: int

    @property
    def cells(self) -> int:
        return self.finding.ship | self.finding.water


@dataclass(frozen=True)
class _Trace:
    """What the rules have found since a cell was supposed, whether or not it will be needed."""

    cell: int
    start: Position
    now: Position
    links: tuple[_Link, ...] = ()

    @property
    def settled(self) -> int:
        return self.start.unknown & ~self.now.unknown

    def look(self, top_rung: int) -> "list[_Link] | Chain":
        """The links that could come next, or the finished chain if a rule is broken."""
        links: list[_Link] = []
        for rung, rule in RULES:
            if rung > top_rung or (rung > EASY_RUNG and links):
                break
            try:
                found = [f for f in rule(self.now) if (f.ship | f.water) & self.now.unknown]
            except ContradictionError as why:
                return self._cut_down(rule, why)
            links += [_Link(finding, rule, self.settled) for finding in found]
        return links

    def adding(self, link: _Link) -> "_Trace":
        ship, water = link.finding.ship & self.now.unknown, link.finding.water & self.now.unknown
        new = link._replace(finding=link.finding._replace(ship=ship, water=water))
        return replace(self, now=self.now.adding(ship, water), links=(*self.links, new))

    def _cut_down(self, broken: Rule, why: ContradictionError) -> Chain:
        """Work back from the contradiction, and keep only the links and cells that it needs."""
        needed = self._support(self.settled, 0, partial(self._contradiction, broken))
        why, kept = self._contradiction(broken, needed) or why, []
        for link in reversed(self.links):
            if cells := link.cells & needed:
                find_again = partial(self._find_again, link.rule, cells)
                support = self._support(link.settled, needed, find_again)
                kept.append(find_again(support) or link.finding)
                needed |= support
        return Chain(self.cell, kept[::-1], why)

    def _support(self, settled: int, needed: int, holds: Callable[[int], object]) -> int:
        """As few of the settled cells as keep something true. Those already needed come free."""
        for link in reversed(self.links):
            spare = link.cells & settled and not link.cells & needed
            if spare and holds(settled & ~link.cells):
                settled &= ~link.cells
        for cell in each_cell(settled & ~needed):
            if holds(settled & ~cell):
                settled &= ~cell
        return settled

    def _knowing(self, cells: int) -> Position:
        return self.start.adding(self.now.ship & cells, self.now.water & cells)

    def _contradiction(self, rule: Rule, known: int) -> ContradictionError | None:
        try:
            list(rule(self._knowing(known)))
        except ContradictionError as why:
            return why
        return None

    def _find_again(self, rule: Rule, cells: int, known: int) -> Finding | None:
        """The rule's finding of just these cells, if it can make it from the known ones."""
        ship, water = self.now.ship & cells, self.now.water & cells
        with suppress(ContradictionError):
            for finding in rule(self._knowing(known)):
                if not (ship & ~finding.ship or water & ~finding.water):
                    return finding._replace(ship=ship, water=water)
        return None


def _in_rounds(trace: _Trace, top_rung: int, rounds: int) -> Chain | None:
    """Take all that the rules find at once, which is quick but may miss the shortest chain."""
    for _ in range(rounds):
        found = trace.look(top_rung)
        if isinstance(found, Chain):
            return found
        if not found:
            break
        for link in found:
            trace = trace.adding(link)
    return None


def _link_by_link(traces: Iterable[_Trace], to_beat: int) -> Chain | None:
    """Search breadth first for a chain with fewer links than this."""
    waiting = deque(traces)
    seen: set[tuple[int, int]] = set()
    while waiting and len(seen) < _MOST_POSITIONS:
        trace = waiting.popleft()
        if len(trace.links) >= to_beat:
            break
        if (position := (trace.now.ship, trace.now.water)) not in seen:
            seen.add(position)
            found = trace.look(EASY_RUNG)
            if isinstance(found, Chain):
                return found
            waiting += map(trace.adding, found)
    return None
