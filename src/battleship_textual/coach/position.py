"""A position as the coach sees it: the expert's weights, the odds, and what can be counted."""

from collections.abc import Collection
from functools import cached_property, lru_cache
from typing import NamedTuple

from ..odds.arrays import Flags, Floats, np
from ..players.expert import Expert
from ..players.glance import covered, run, steps

_LIKELY = 0.3  # the chance from which the expert's pattern allows for a ship
_BEGUN = 2  # shots by which a pattern must be shorter than a fresh one, to be worth keeping to
_SHOWS = 5  # misses that show a pattern, with two more for each miss that is off it


class Lead(NamedTuple):
    """A Lead is a row of hits whose ship may run on through some cell, `gap` open cells away."""

    hits: list[int]
    step: int
    gap: int

    @property
    def mask(self) -> int:
        """Return the hits as a bit mask."""
        return sum(1 << hit for hit in self.hits)

    @property
    def is_line(self) -> bool:
        """Say whether the cell is at an end of two or more hits."""
        return len(self.hits) > 1 and not self.gap


class Position:
    """A Position answers what the hint and the review both ask. It speaks in a `BitGrid`'s bits.

    `chances` are by cell, and `marked` cells are already in the salvo.
    """

    def __init__(self, expert: Expert, chances: Floats, marked: Collection[int] = ()) -> None:
        self.expert, self.chances = expert, chances
        self.evidence = evidence = expert.maps.evidence
        self.marked = sum(1 << evidence.bit(cell) for cell in set(marked))
        self.free = evidence.unopened & ~evidence.barred
        ships = dict(zip(expert.maps.kinds, expert.expected.tolist(), strict=True))
        self.unfound = [length for length in ships if ships[length] > 1e-9]
        sought = (length for length in ships if length > 1 and ships[length] > _LIKELY)
        self.spacing = min(sought, default=None)  # of the search pattern, if there is one

    @cached_property
    def possible(self) -> int:
        """Return the open cells that can hold a ship."""
        rules = self.evidence.rules
        flags = np.zeros((rules.rows, rules.cols + 1), bool)
        flags[:, :-1] = self.chances.reshape(rules.rows, rules.cols) > 0
        return _mask(flags) & self.free & ~self.marked

    @cached_property
    def on_pattern(self) -> int:
        """Return the cells that lie on any of the shortest search patterns."""
        return _mask(self.expert.bias == 1)

    def by_cell(self, mask: int) -> Flags:
        """Turn a bit mask into a flag for each of the game's cells."""
        maps = self.expert.maps
        return maps.flags([mask]).reshape(-1, maps.width)[:, :-1].ravel()

    def pursues(self, bit: int) -> bool:
        """Say whether a shot here is likelier to hit a damaged ship than to find another."""
        return bool(self.expert.struck[bit] > self.expert.unhit[bit] + 1e-9)

    def pattern(self, bit: int) -> int:
        """Find what is left of the search pattern that runs through a bit."""
        cells = self.on_pattern if self.evidence.rules.horizontal else self._diagonals_through(bit)
        return cells & (self._searchable | 1 << bit) & self.possible

    def pattern_shows(self, bit: int) -> bool:
        """Say whether so many misses lie on the pattern through a bit that the eye can see it."""
        evidence = self.evidence
        if evidence.rules.horizontal:  # there each gap has a pattern of its own
            return False
        misses = evidence.barred
        for wreck in evidence.wrecks:
            misses &= ~evidence.grid.claim(wreck.mask)
        on = (misses & self._diagonals_through(bit)).bit_count()
        return on >= _SHOWS + 2 * (misses.bit_count() - on)

    def pattern_begun(self, bit: int) -> bool:
        """Say whether the misses so far have done a fair part of the pattern through a bit."""
        if not self.spacing:
            return False
        return (self.pattern(bit).bit_count() + _BEGUN) * self.spacing <= self.possible.bit_count()

    def row(self, cells: int, bit: int, step: int) -> list[int]:
        """List a bit and those of these cells that are in an unbroken row with it, in order."""
        most = max(self.evidence.grid.lengths)
        return sorted([*run(cells, bit, -step, most), bit, *run(cells, bit, step, most)])

    def gap(self, bit: int) -> list[int]:
        """List the longest unbroken row of open cells through a bit."""
        return max((self.row(self.free, bit, step) for step in steps(self.evidence)), key=len)

    def lead(self, bit: int) -> Lead | None:
        """Find the nearest and longest row of hits whose ship may run on through this bit."""
        evidence, leads = self.evidence, []
        wounds, reach = evidence.hits & ~evidence.sunk, max(evidence.fleet, default=1) - 1
        for step in steps(evidence):
            for way in (step, -step):
                gap = len(run(self.free, bit, way, reach))
                hits = run(wounds, bit + gap * way, way, reach)
                if hits and self._one_ship(bit, hits[0], step):
                    leads.append(Lead(sorted(hits), step, gap))
        return min(leads, key=lambda lead: (lead.gap, -len(lead.hits)), default=None)

    @cached_property
    def _searchable(self) -> int:
        """The cells where the ship that sets the pattern's spacing can lie."""
        return covered(places for places in self.evidence.unhit if places.length == self.spacing)

    def _diagonals_through(self, bit: int) -> int:
        """Of the rising and the falling diagonals through a bit, those with less left to search."""
        rows, width, spacing = self.evidence.rules.rows, self.evidence.grid.width, self.spacing
        assert spacing
        row, col = divmod(bit, width)
        both = [
            _diagonals(rows, width, spacing, way, (col + way * row) % spacing) for way in (1, -1)
        ]
        return min(both, key=lambda cells: (cells & self._searchable).bit_count())

    def _one_ship(self, first: int, second: int, step: int) -> bool:
        """Whether a damaged ship can lie on both of these bits."""
        low, high = sorted((first, second))
        return any(
            places.mask >> bow & 1
            for places in self.evidence.wounded
            if places.step == step
            for bow in range(low, max(high - places.length * step, -1), -step)
        )


@lru_cache(maxsize=64)
def _diagonals(rows: int, width: int, spacing: int, way: int, offset: int) -> int:
    """Every `spacing`th diagonal of a grid, rising if `way` is 1 and falling if it is -1."""
    stripes = [
        sum(1 << col for col in range(first, width - 1, spacing)) for first in range(spacing)
    ]
    return sum(stripes[(offset - way * row) % spacing] << row * width for row in range(rows))


def _mask(flags: Flags) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")
