"""A position as the coach sees it: the expert's weights, the odds, and what can be counted."""

from functools import cached_property
from typing import NamedTuple

from ..engine.bitgrid import Bit, Cell, mask_of
from ..engine.view import View
from ..odds.arrays import Floats
from ..odds.evidence import Evidence
from ..players.expert import Expert
from ..players.glance import beside, counting_done_ships, line_ends, run, steps

_BEGUN = 2  # shots by which a pattern must be shorter than a fresh one, to be worth keeping to
_SHOWS = 5  # misses that show a pattern, with two more for each miss that is off it


class Lead(NamedTuple):
    """A Lead is a row of hits whose ship may run on through some cell, `gap` open cells away."""

    hits: list[Bit]
    step: int
    gap: int

    @property
    def is_line(self) -> bool:
        """Say whether the cell is at an end of two or more hits."""
        return len(self.hits) > 1 and not self.gap


class Position:
    """A Position answers what the hint and the review both ask. It keeps cells as bits.

    `better` is the coach's shot, and `lead` the hits that it follows up. Of the masks, `possible`
    can hold a ship, `left` leave the hits, and `strays` plainly break habit 1 or 2.
    """

    def __init__(
        self, view: View, expert: Expert, chances: Floats, exact: bool, better: Cell, marked: int
    ) -> None:
        self._view = view
        maps, evidence = expert.maps, expert.maps.evidence
        self.expert, self.evidence, self.exact = expert, evidence, exact
        self.chances, self.better = maps.by_bit(chances), evidence.bit(better)
        self.marked, self.spacing = marked, expert.pattern.spacing
        self.free = evidence.unopened & ~evidence.barred
        self.possible = self.above(0)
        self.unfound = [length for length, ships in expert.unhit_ships.items() if ships > 1e-9]
        leads = expert.leads(self.marked)
        self.pursuing = (expert.struck > expert.unhit + 1e-9) | leads
        self.lead = self.lead_to(self.better) if self.pursues(self.better) else None
        self.left = self.strays = 0
        if self.lead:
            near = beside(evidence, mask_of(self.lead.hits))
            others = beside(evidence, evidence.wounds) & maps.mask(self.pursuing)
            self.left = evidence.unopened & ~(near | others)
            aside = evidence.unopened & ~line_ends(evidence) if self.lead.is_line else 0
            self.strays = (self.left | aside) & ~maps.mask(leads) if leads[self.better] else 0

    @cached_property
    def counted(self) -> Evidence | None:
        """Where no sinking is told, return the evidence of a player who crosses off done ships."""
        return counting_done_ships(self._view) if self._view.rules.hides_sinking else None

    @property
    def lengths(self) -> list[int]:
        """List the lengths of the ships that a player has still to look for."""
        return list((self.counted and self.counted.fleet) or self.unfound or self.evidence.fleet)

    def above(self, chance: float) -> int:
        """Find the cells that may be fired at and have more than this chance."""
        return self.expert.maps.mask(self.chances > max(chance, 0)) & self.free & ~self.marked

    def pursues(self, bit: Bit) -> bool:
        """Say whether a shot here works on a damaged ship, more than it searches for another."""
        return bool(self.pursuing[bit])

    def pattern(self, bit: Bit) -> int:
        """Find what is left of the search pattern that runs through a bit."""
        pattern = self.expert.pattern
        return pattern.through(bit) & (pattern.water | 1 << bit) & self.possible

    def pattern_shows(self) -> bool:
        """Say whether so many misses lie on the coach's pattern that the eye can see it."""
        evidence, misses = self.evidence, self.evidence.barred
        for wreck in evidence.wrecks:
            misses &= ~evidence.grid.claim(wreck.mask)
        on = (misses & self.expert.pattern.through(self.better)).bit_count()
        return on >= _SHOWS + 2 * (misses.bit_count() - on)

    def pattern_begun(self) -> bool:
        """Say whether the misses so far have done a fair part of the coach's pattern."""
        to_go = self.pattern(self.better).bit_count()
        return 0 < (to_go + _BEGUN) * self.spacing <= self.possible.bit_count()

    def row(self, cells: int, bit: Bit, step: int) -> list[Bit]:
        """List a bit and those of these cells that are in an unbroken row with it, in order."""
        most = max(self.evidence.grid.lengths)
        return sorted([*run(cells, bit, -step, most), bit, *run(cells, bit, step, most)])

    def gap(self, bit: Bit) -> list[Bit]:
        """List the longest unbroken row of open cells through a bit."""
        return max((self.row(self.free, bit, step) for step in steps(self.evidence)), key=len)

    def lead_to(self, bit: Bit) -> Lead | None:
        """Find the nearest and longest row of hits whose ship may run on through this bit."""
        evidence, leads = self.evidence, []
        reach = max(evidence.fleet, default=1) - 1
        for step in steps(evidence):
            for way in (step, -step):
                gap = len(run(self.free, bit, way, reach))
                hits = run(evidence.wounds, Bit(bit + gap * way), way, reach)
                if hits and self._one_ship(bit, hits[0], step):
                    leads.append(Lead(sorted(hits), step, gap))
        afloat = [lead for lead in leads if (self.counted or evidence).hits >> lead.hits[0] & 1]
        return min(afloat or leads, key=lambda lead: (lead.gap, -len(lead.hits)), default=None)

    def _one_ship(self, first: Bit, second: Bit, step: int) -> bool:
        """Whether a damaged ship can lie on both of these bits."""
        low, high = sorted((first, second))
        return any(
            places.mask >> bow & 1
            for places in self.evidence.wounded
            if places.step == step
            for bow in range(low, max(high - places.length * step, -1), -step)
        )
