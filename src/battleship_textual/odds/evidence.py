"""Where single ships can still lie, as bit masks of the sea. No numpy here."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from ..engine.bitgrid import BitGrid
from ..engine.rules import Sinking
from ..engine.view import Answer, Shot, View

_sea = lru_cache(maxsize=8)(BitGrid)


class Place(NamedTuple):
    """One ship in one place. `bow` is a bit of the sea, and `step` leads to its next cell."""

    length: int
    step: int
    bow: int
    mask: int


class Bows(NamedTuple):
    """Every place for a ship of one length and direction, as the bits at which it starts."""

    length: int
    step: int
    mask: int


class Evidence:
    """A view, with the sunk ships that have only one possible place set aside as `wrecks`.

    `fleet` counts the other ships by length, longest first, and `hits` are the hits on those.
    `sinkings` holds, for each sinking that is still open to doubt, the places that fit it.
    """

    def __init__(self, view: View) -> None:
        self.rules = view.rules
        self.sea = _sea(view.rules)
        self.fleet = dict(Counter(sorted(self.sea.lengths, reverse=True)))
        self.hits = self.sunk = 0
        self.sinkings: list[list[Place]] = []
        self.wrecks: list[Place] = []
        self.barred = self._read(view)  # the cells in which no ship of `fleet` can lie
        self.unopened = self.sea.water & ~self.barred & ~self.hits
        self._settle()

    def bit(self, cell: int) -> int:
        return cell + cell // self.rules.cols

    def cell(self, bit: int) -> int:
        return bit - bit // self.sea.width

    @cached_property
    def unhit(self) -> list[Bows]:
        """The places of ships that no shot has found."""
        return self.clear_of(0)

    def clear_of(self, cells: int) -> list[Bows]:
        """The places of unhit ships that also avoid these cells."""
        free = self.sea.water & ~(self.barred | self.sea.claim(self.hits) | cells)
        return [
            Bows(length, step, _runs(free, length, step))
            for length in self.fleet
            for step, _ in self.sea.shapes[length]
        ]

    @cached_property
    def wounded(self) -> list[Bows]:
        """The places of ships that were hit and were not reported sunk."""
        sea, hits, found = self.sea, self.hits, []
        for length, step, _ in self.unhit:
            free = sea.water & ~(self.barred | self.sunk)
            ends = 0
            if not self.rules.touching:
                across = sea.width if step == 1 else 1
                free &= ~(hits << across | hits >> across)
                beyond = hits | hits << across | hits >> across
                ends = beyond << step | beyond >> step * length
            bows = _runs(free, length, step) & ~_runs(free & ~hits, length, step) & ~ends
            if self.rules.sinking is not Sinking.UNTOLD:
                bows &= ~_runs(hits, length, step)
            found.append(Bows(length, step, bows))
        return found

    def _read(self, view: View) -> int:
        """Note the hits and sinkings in their order, and return the misses."""
        cols, miss = self.rules.cols, Answer.MISS
        digits = bytearray(b"0" * self.rules.rows * self.sea.width)  # far faster than `|=`
        wounds: set[int] = set()
        for shot in view.shots:
            bit = shot.cell + shot.cell // cols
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
        for step in (1, -1, self.sea.width, -self.sea.width):
            reach[step] = 0
            while bit + step * (reach[step] + 1) in wounds:
                reach[step] += 1
        for length in self.fleet:
            if shot.ship is None or shot.ship.length == length:
                for step, shape in self.sea.shapes[length]:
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
                    self._set_aside(possible[0])
                else:
                    doubtful.append(possible)
            self.sinkings = doubtful

    def _allows(self, place: Place) -> bool:
        return (
            place.length in self.fleet
            and not place.mask & self.barred
            and self.sea.claim(place.mask) & self.hits == place.mask
        )

    def _set_aside(self, wreck: Place) -> None:
        self.wrecks.append(wreck)
        self.barred |= self.sea.claim(wreck.mask)
        self.hits &= ~wreck.mask
        self.fleet[wreck.length] -= 1
        if not self.fleet[wreck.length]:
            del self.fleet[wreck.length]


def each_bit(mask: int) -> Iterator[int]:
    """The set bits, lowest first, at a cost that follows their number and not the board's size."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def _runs(cells: int, length: int, step: int) -> int:
    """The bits at which `length` of these cells begin in a line. Each round doubles the run."""
    run = 1
    while run < length:
        more = min(run, length - run)
        cells &= cells >> more * step
        run += more
    return cells
