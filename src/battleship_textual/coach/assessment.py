"""What the coach knows about one position, for hints, costs, reasons and pictures to draw on."""

from functools import cached_property
from typing import NamedTuple

from ..engine import Bit, mask_of
from ..odds.arrays import Floats
from ..odds.evidence import Evidence, run
from ..players.expert import Expert
from ..players.geometry import beside, cross_off_done_ships, line_ends, steps

_BEGUN = 2  # the shots by which a pattern must be shorter than a new one, to be worth keeping to
_SHOWS = 5  # the misses on a pattern that make it visible, with two more for each miss off it


class HitRow(NamedTuple):
    """One or more hits in a row, whose ship may run on through a cell `gap` open cells away."""

    hits: list[Bit]
    step: int
    gap: int

    @property
    def is_line(self) -> bool:
        """Whether that cell is right at an end of two or more hits."""
        return len(self.hits) > 1 and not self.gap


class Assessment:
    """A position with its odds and the coach's shot, `better`. Cells are bits, and sets are masks.

    `marked` cells are already chosen for the same salvo. Three sets tell how a shot stands to the
    damaged ships, from the mildest judgement to the harshest:

    - `pursuing`, an array of flags: the shot does more to pursue a damaged ship than to search.
    - `away`: the coach's shot pursues a row of hits, and this one is beside no hit worth pursuing.
    - `strays`: a ship is surely damaged, and this shot is away or off its line: an obvious mistake.
    """

    def __init__(self, expert: Expert, chances: Floats, better: int, marked: int) -> None:
        maps, evidence = expert.maps, expert.evidence
        self.expert, self.evidence = expert, evidence
        self.chances = maps.by_bit(chances)
        self.better, self.marked = evidence.grid.bit(better), marked
        self.allowed = evidence.unopened & ~marked
        self.free = evidence.free
        self.possible = self.likelier_than(0)
        self.unhit_lengths = [n for n, ships in expert.unhit_ships.items() if ships > 1e-9]
        follow_ups = expert.follow_ups(marked)  # the likely cells beside a surely damaged ship
        self.pursuing = (expert.damaged > expert.unhit + 1e-9) | follow_ups
        self.row = self.hit_row(self.better) if self.pursuing[self.better] else None
        self.away = self.strays = 0
        if self.row:
            near = beside(evidence, mask_of(self.row.hits))
            near_others = beside(evidence, evidence.open_hits) & maps.mask(self.pursuing)
            self.away = evidence.unopened & ~(near | near_others)
            off_line = evidence.unopened & ~line_ends(evidence) if self.row.is_line else 0
            if follow_ups[self.better]:
                self.strays = (self.away | off_line) & ~maps.mask(follow_ups)

    @cached_property
    def crossed_off(self) -> Evidence | None:
        """Where no sinking is told, the evidence of a player who crosses off the done ships."""
        view = self.evidence.view
        return cross_off_done_ships(view) if view.rules.hides_sinking else None

    @property
    def lengths(self) -> list[int]:
        """The lengths of the ships that a player has still to look for."""
        not_done = self.crossed_off and self.crossed_off.fleet
        return list(not_done or self.unhit_lengths or self.evidence.fleet)

    def likelier_than(self, chance: float) -> int:
        return self.expert.maps.mask(self.chances > max(chance, 0)) & self.free & ~self.marked

    def pattern(self, bit: Bit) -> int:
        pattern = self.expert.pattern
        return pattern.through(bit) & (pattern.fitting | 1 << bit) & self.possible

    def pattern_shows(self) -> bool:
        """Whether so many misses lie on the coach's pattern that a player can see it."""
        misses = self.evidence.ruled_out
        for wreck in self.evidence.wrecks:
            misses &= ~self.evidence.grid.claim(wreck.mask)
        on = (misses & self.expert.pattern.through(self.better)).bit_count()
        return on >= _SHOWS + 2 * (misses.bit_count() - on)

    def pattern_begun(self) -> bool:
        """Whether keeping to the coach's pattern takes clearly fewer shots than a new one would."""
        spacing = self.expert.pattern.spacing  # 0 if no pattern helps
        shots_to_go = self.pattern(self.better).bit_count()
        return spacing > 0 and shots_to_go + _BEGUN <= self.possible.bit_count() / spacing

    def in_line(self, cells: int, bit: Bit, step: int) -> list[Bit]:
        """A bit and those of these cells that are in an unbroken line with it, in order."""
        most = max(self.evidence.grid.lengths)
        return sorted([*run(cells, bit, -step, most), bit, *run(cells, bit, step, most)])

    def gap(self, bit: Bit) -> list[Bit]:
        """The longest unbroken line of open cells through a bit."""
        return max((self.in_line(self.free, bit, step) for step in steps(self.evidence)), key=len)

    def hit_row(self, bit: Bit) -> HitRow | None:
        """The nearest and longest row of hits whose ship may run on through this bit."""
        evidence, rows = self.evidence, []
        reach = max(evidence.fleet, default=1) - 1
        for step in steps(evidence):
            for way in (step, -step):
                gap = len(run(self.free, bit, way, reach))
                hits = run(evidence.open_hits, Bit(bit + gap * way), way, reach)
                if hits and self._one_ship_fits(bit, hits[0], step):
                    rows.append(HitRow(sorted(hits), step, gap))
        afloat = [row for row in rows if (self.crossed_off or evidence).hits >> row.hits[0] & 1]
        return min(afloat or rows, key=lambda row: (row.gap, -len(row.hits)), default=None)

    def _one_ship_fits(self, first: Bit, second: Bit, step: int) -> bool:
        low, high = sorted((first, second))
        return any(
            places.mask >> bow & 1
            for places in self.evidence.damaged
            if places.step == step
            for bow in range(low, max(high - places.length * step, -1), -step)
        )
