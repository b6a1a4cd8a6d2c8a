"""What the answers so far say about each single ship, as masks. This module needs no numpy."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from ..engine import Answer, Bit, BitGrid, Shot, View
from ..engine.bitgrid import bows_within

_bit_grid = lru_cache(maxsize=8)(BitGrid)


class Place(NamedTuple):
    length: int
    step: int  # from one of the ship's bits to the next: 1 across, or the grid's width down
    bow: int
    mask: int


class PlaceSet(NamedTuple):
    """All the places of one length and direction. `mask` has only their bows."""

    length: int
    step: int
    mask: int


class Evidence:
    """Where each ship can still lie, if it is looked at apart from the other ships.

    Wrecks are set aside, so that `fleet` and `hits` speak only of the ships still to be located.
    """

    def __init__(self, view: View) -> None:
        self.view, self.rules = view, view.rules
        self.grid = _bit_grid(view.rules)
        self.fleet = dict(Counter(sorted(self.grid.lengths, reverse=True)))  # ships by length
        self.hits = 0
        self.sunk = 0  # the shots that were answered as sinkings
        self.sinkings: list[list[Place]] = []  # for each sinking in doubt, the places that fit it
        self.wrecks: list[Place] = []
        self.ruled_out = self._read_shots(view)  # the misses, and what the wrecks deny to others
        self.found = self.hits  # which keeps the hits on wrecks
        self.unopened = self.grid.water & ~self.ruled_out & ~self.hits
        self._set_aside_wrecks()

    @property
    def open_hits(self) -> int:
        return self.hits & ~self.sunk

    @property
    def free(self) -> int:
        """The unopened cells, less those that a wreck rules out."""
        return self.unopened & ~self.ruled_out

    @cached_property
    def unhit(self) -> list[PlaceSet]:
        return self.unhit_avoiding(0)

    def unhit_avoiding(self, cells: int) -> list[PlaceSet]:
        free = self.grid.water & ~(self.ruled_out | self.grid.claim(self.hits) | cells)
        return [
            PlaceSet(length, step, bows_within(free, length, step))
            for length in self.fleet
            for step, _ in self.grid.shapes[length]
        ]

    @cached_property
    def damaged(self) -> list[PlaceSet]:
        grid, hits, found = self.grid, self.hits, []
        for length, step, _ in self.unhit:
            free = grid.water & ~(self.ruled_out | self.sunk)
            touches_at_an_end = 0
            if not self.rules.touching:
                sideways = grid.width if step == 1 else 1
                free &= ~(hits << sideways | hits >> sideways)
                near = hits | hits << sideways | hits >> sideways
                touches_at_an_end = near << step | near >> step * length
            on_no_hit = bows_within(free & ~hits, length, step)
            bows = bows_within(free, length, step) & ~on_no_hit & ~touches_at_an_end
            if not self.rules.hides_sinking:  # a ship that was hit on every cell would have sunk
                bows &= ~bows_within(hits, length, step)
            found.append(PlaceSet(length, step, bows))
        return found

    def _read_shots(self, view: View) -> int:
        """Note the hits and sinkings in their order, and return the misses."""
        bit_of, miss = self.grid.bit, Answer.MISS
        digits = bytearray(b"0" * self.rules.rows * self.grid.width)  # far faster than `|=`
        for shot in view.shots:
            bit = bit_of(shot.cell)
            if shot.answer is miss:
                digits[bit] = 49  # "1"
            elif not self.hits >> bit & 1:
                self.hits |= 1 << bit
                if shot.answer is Answer.SUNK:
                    self.sunk |= 1 << bit
                    self.sinkings.append(list(self._sinking_places(shot, bit)))
        return int(digits[::-1], 2)

    def _sinking_places(self, shot: Shot, bit: Bit) -> Iterator[Place]:
        """A ship that sinks lies on this shot, and otherwise on earlier hits that sank nothing."""
        ways, longest = (1, -1, self.grid.width, -self.grid.width), max(self.fleet)
        reach = {way: len(run(self.open_hits, bit, way, longest)) for way in ways}
        for length in self.fleet:
            if shot.ship is None or shot.ship.length == length:
                for step, shape in self.grid.shapes[length]:
                    for back in range(max(0, length - 1 - reach[step]), length):
                        if back <= reach[-step]:
                            bow = bit - back * step
                            yield Place(length, step, bow, shape << bow)

    def _set_aside_wrecks(self) -> None:
        """A sinking with one place left is a wreck, which may leave another sinking with one."""
        settled = None
        while settled != len(self.wrecks):
            settled, doubtful = len(self.wrecks), []
            for places in self.sinkings:
                possible = [place for place in places if self._allows(place)]
                if len(possible) == 1:
                    self.set_aside(possible[0])
                else:
                    doubtful.append(possible)
            self.sinkings = doubtful

    def _allows(self, place: Place) -> bool:
        return (
            place.length in self.fleet
            and not place.mask & self.ruled_out
            and self.grid.claim(place.mask) & self.hits == place.mask
        )

    def set_aside(self, wreck: Place) -> None:
        """Take a ship as sunk here. Call this before `unhit` or `damaged`, which are cached."""
        self.wrecks.append(wreck)
        self.ruled_out |= self.grid.claim(wreck.mask)
        self.hits &= ~wreck.mask
        self.fleet[wreck.length] -= 1
        if not self.fleet[wreck.length]:
            del self.fleet[wreck.length]


def covered(places: Iterable[PlaceSet]) -> int:
    cells = 0
    for length, step, bows in places:
        for at in range(length):
            cells |= bows << at * step
    return cells


def run(cells: int, start: Bit, step: int, most: int) -> list[Bit]:
    """List up to `most` of these cells that follow the bit `start` in an unbroken line."""
    found: list[Bit] = []
    bit = start + step
    while len(found) < most and bit >= 0 and cells >> bit & 1:
        found.append(Bit(bit))
        bit += step
    return found
