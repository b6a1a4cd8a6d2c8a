"""Where single ships can still lie, as bit masks of a `BitGrid`. No numpy here."""

from collections import Counter
from collections.abc import Collection, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from ..engine.bitgrid import Bit, BitGrid, Cell
from ..engine.view import Answer, Shot, View

_bit_grid = lru_cache(maxsize=8)(BitGrid)


class Place(NamedTuple):
    """A Place is where one ship may lie: from the bit `bow`, with `step` between its cells."""

    length: int
    step: int
    bow: int
    mask: int


class PlaceSet(NamedTuple):
    """A PlaceSet holds the places for one length and direction, as a mask of their first bits."""

    length: int
    step: int
    mask: int


class Evidence:
    """Evidence works out from a view where each single ship can still lie.

    Sunk ships with only one possible place are set aside as `wrecks`. `fleet` counts the other
    ships by length, longest first, and `hits` are the hits on those.
    `sinkings` holds, for each sinking still open to doubt, the places that fit it.
    """

    def __init__(self, view: View) -> None:
        self.rules = view.rules
        self.grid = _bit_grid(view.rules)
        self.fleet = dict(Counter(sorted(self.grid.lengths, reverse=True)))
        self.hits = self.sunk = 0
        self.sinkings: list[list[Place]] = []
        self.wrecks: list[Place] = []
        self.barred = self._read(view)  # the cells in which no ship of `fleet` can lie
        self.unopened = self.grid.water & ~self.barred & ~self.hits
        self._settle()

    @property
    def wounds(self) -> int:
        """Return the hits that sank nothing, on ships that are not set aside."""
        return self.hits & ~self.sunk

    def bit(self, cell: Cell) -> Bit:
        """Return the grid's bit for one of the game's cells."""
        return self.grid.bit(cell)

    def cell(self, bit: Bit) -> Cell:
        """Return the game's cell for one of the grid's bits."""
        return self.grid.cell(bit)

    def mask(self, cells: Collection[int]) -> int:
        """Return some of the game's cells, which may repeat, as a bit mask."""
        return self.grid.mask(set(cells))

    @cached_property
    def unhit(self) -> list[PlaceSet]:
        """List the places of ships that no shot has found."""
        return self.clear_of(0)

    def clear_of(self, cells: int) -> list[PlaceSet]:
        """List the places of unhit ships that also avoid these cells."""
        free = self.grid.water & ~(self.barred | self.grid.claim(self.hits) | cells)
        return [
            PlaceSet(length, step, _runs(free, length, step))
            for length in self.fleet
            for step, _ in self.grid.shapes[length]
        ]

    @cached_property
    def wounded(self) -> list[PlaceSet]:
        """List the places of ships that were hit and were not reported sunk."""
        grid, hits, found = self.grid, self.hits, []
        for length, step, _ in self.unhit:
            free = grid.water & ~(self.barred | self.sunk)
            ends = 0
            if not self.rules.touching:
                across = grid.width if step == 1 else 1
                free &= ~(hits << across | hits >> across)
                beyond = hits | hits << across | hits >> across
                ends = beyond << step | beyond >> step * length
            bows = _runs(free, length, step) & ~_runs(free & ~hits, length, step) & ~ends
            if not self.rules.hides_sinking:
                bows &= ~_runs(hits, length, step)
            found.append(PlaceSet(length, step, bows))
        return found

    def _read(self, view: View) -> int:
        """Note the hits and sinkings in their order, and return the misses."""
        bit_of, miss = self.grid.bit, Answer.MISS
        digits = bytearray(b"0" * self.rules.rows * self.grid.width)  # far faster than `|=`
        wounds: set[int] = set()
        for shot in view.shots:
            bit = bit_of(shot.cell)
            if shot.answer is miss:
                digits[bit] = 49  # "1"
            elif not self.hits >> bit & 1:
                self.hits |= 1 << bit
                if shot.answer is Answer.SUNK:
                    self.sunk |= 1 << bit
                    self.sinkings.append(list(self._sinking_places(shot, bit, wounds)))
                else:
                    wounds.add(bit)
        return int(digits[::-1], 2)

    def _sinking_places(self, shot: Shot, bit: int, wounds: set[int]) -> Iterator[Place]:
        """A ship that sinks lies on this shot and on earlier hits that sank nothing."""
        reach = {}
        for step in (1, -1, self.grid.width, -self.grid.width):
            reach[step] = 0
            while bit + step * (reach[step] + 1) in wounds:
                reach[step] += 1
        for length in self.fleet:
            if shot.ship is None or shot.ship.length == length:
                for step, shape in self.grid.shapes[length]:
                    for back in range(max(0, length - 1 - reach[step]), length):
                        if back <= reach[-step]:
                            bow = bit - back * step
                            yield Place(length, step, bow, shape << bow)

    def _settle(self) -> None:
        """Set aside each sinking with one place left, which may leave another with one."""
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
            and not place.mask & self.barred
            and self.grid.claim(place.mask) & self.hits == place.mask
        )

    def set_aside(self, wreck: Place) -> None:
        """Take a ship as sunk at this place. Do so before asking for the places of the others."""
        self.wrecks.append(wreck)
        self.barred |= self.grid.claim(wreck.mask)
        self.hits &= ~wreck.mask
        self.fleet[wreck.length] -= 1
        if not self.fleet[wreck.length]:
            del self.fleet[wreck.length]


def each_bit(mask: int) -> Iterator[Bit]:
    """Yield the set bits, lowest first, at a cost that does not follow the board's size."""
    while mask:
        lowest = mask & -mask
        yield Bit(lowest.bit_length() - 1)
        mask ^= lowest


def _runs(cells: int, length: int, step: int) -> int:
    """Find the bits at which `length` of these cells begin in a line, by doubling the run."""
    run = 1
    while run < length:
        more = min(run, length - run)
        cells &= cells >> more * step
        run += more
    return cells
