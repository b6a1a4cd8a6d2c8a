"""Which sunk ships are certain, for the board and the fleet panel. This module needs no numpy.

A hit at A1 and then a sinking at A2 may be a ship of two, or a ship of one beside a damaged ship.
So a wreck is shown only if every layout that fits the answers has it. We find one layout, and for
each of its sunk ships search for a layout without it. If there is none, that ship is certain. A
search that runs out of steps proves nothing, so we may show too little, but never anything false.
"""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache

from ..engine import Answer, View, bits
from .evidence import Evidence, Place

_STEPS = 2500  # places tried for one view: a few milliseconds
_THOROUGH_STEPS = 40_000


def wrecks(view: View) -> tuple[tuple[int, ...], ...]:
    """Return the cells of each ship that was reported sunk and can lie nowhere else."""
    if not any(shot.answer is Answer.SUNK for shot in view.shots):
        return ()
    evidence = Evidence(view)
    places = list(evidence.wrecks)
    if evidence.sinkings:
        places += _Search(evidence).certain_places()
    return tuple(sorted(tuple(map(evidence.grid.cell, bits(place.mask))) for place in places))


def sunk_lengths(view: View) -> tuple[int, ...]:
    """Return the lengths of the ships known to be sunk, longest first, wherever they lie."""
    sinkings = [shot for shot in view.shots if shot.answer is Answer.SUNK]
    lengths = [shot.ship.length for shot in sinkings if shot.ship]
    if len(sinkings) == len(view.rules.fleet):
        lengths = list(view.rules.lengths)
    elif len(lengths) < len(sinkings):
        evidence = Evidence(view)
        lengths = [place.length for place in evidence.wrecks]
        if evidence.sinkings:
            lengths += _Search(evidence).certain_lengths().elements()
    return tuple(sorted(lengths, reverse=True))


def doubtful_lengths(view: View) -> set[int]:
    """Return the lengths that a sunk ship may have, among those whose place is not certain."""
    evidence = Evidence(view)
    possible = map(_Search(evidence).possible_among, evidence.sinkings)
    return {place.length for places in possible if len(places) > 1 for place in places}


def has_layout(view: View) -> bool | None:
    """Say whether any layout gives these answers, or return None if a short search cannot tell."""
    with suppress(_OutOfStepsError):
        return _Search(Evidence(view), _THOROUGH_STEPS).finds_a_layout()
    return None


class _OutOfStepsError(Exception):
    """The search gave up, which proves nothing."""


class _Search:
    """A depth-first search that puts a ship on each hit, and then places the unhit ships."""

    def __init__(self, evidence: Evidence, steps: int = _STEPS) -> None:
        self.evidence = evidence
        self.steps = steps // (1 if evidence.rules.cells < 900 else 2)  # wide masks cost more
        self.hits = list(bits(evidence.hits))
        self.through = cache(self._through)

    def finds_a_layout(self) -> bool:
        every_hit_has_a_place = all(map(self.through, self.hits))
        return every_hit_has_a_place and self._find() is not None

    def possible_among(self, places: list[Place]) -> list[Place]:
        """Keep those of a sinking's places that some layout has, or all if the steps run out."""
        with suppress(_OutOfStepsError):
            return [place for place in places if self._find(without={*places} - {place})]
        return places

    def certain_places(self) -> Iterator[Place]:
        with suppress(_OutOfStepsError):
            suggested = self._find() or []
            while suggested:
                place = suggested.pop()
                self._start_at(place.bow)
                other = self._find(without={place})
                if other is None:
                    yield place
                else:
                    suggested = [place for place in suggested if place in other]

    def certain_lengths(self) -> Counter[int]:
        """Count the lengths that every layout has sunk, as far as the steps allow."""
        certain = Counter(
            places[0].length
            for places in self.evidence.sinkings
            if len({place.length for place in places}) == 1
        )
        with suppress(_OutOfStepsError):
            suggested = Counter(place.length for place in self._find() or [])
            while doubt := suggested - certain:
                length = max(doubt)
                other = self._find(at_most={length: suggested[length] - 1})
                if other is None:
                    certain[length] = suggested[length]
                else:
                    suggested &= Counter(place.length for place in other)
        return certain

    def _find(
        self, without: Container[Place] = (), at_most: Mapping[int, int] = {}
    ) -> list[Place] | None:
        """The sunk ships of some layout, or None. `at_most` limits their number, by length."""
        evidence, left = self.evidence, dict(self.evidence.fleet)

        def extend(sunk: list[Place], claimed: int, start: int) -> list[Place] | None:
            while start < len(self.hits) and claimed >> self.hits[start] & 1:
                start += 1
            if start < len(self.hits):
                places: Iterable[Place] = self.through(self.hits[start])
            elif length := next((length for length in left if left[length]), 0):
                places = self._unhit(length, claimed)
            else:
                return sunk
            for place in places:
                self._spend(1)
                if left[place.length] and not place.mask & claimed:
                    self._spend(3)
                    more = [*sunk, place] if place.mask & evidence.sunk else sunk
                    alike = sum(each.length == place.length for each in more)
                    if place not in without and alike <= at_most.get(place.length, alike):
                        left[place.length] -= 1
                        found = extend(more, claimed | evidence.grid.claim(place.mask), start)
                        if found is not None:
                            return found
                        left[place.length] += 1
            return None

        return extend([], 0, 0)

    def _through(self, hit: int) -> list[Place]:
        """The places that would explain a hit, sunk ships first."""
        evidence = self.evidence
        sunk = [place for places in evidence.sinkings for place in places]
        found = [place for place in sunk if place.mask >> hit & 1]
        for length, step, bows in evidence.damaged:
            shape = dict(evidence.grid.shapes[length])[step]
            on_hit = bows & ((shape << hit) >> ((length - 1) * step))  # the bows that reach it
            found += [Place(length, step, bow, shape << bow) for bow in bits(on_hit)]
        self._spend(len(sunk) // 4 + len(evidence.damaged) + len(found))
        return found

    def _unhit(self, length: int, claimed: int) -> Iterator[Place]:
        grid = self.evidence.grid
        self._spend(length)
        berths = grid.berths(length, claimed | self.evidence.ruled_out)
        for (step, _), (shape, bows) in zip(grid.shapes[length], berths, strict=True):
            for bow in bits(bows):
                yield Place(length, step, bow, shape << bow)

    def _start_at(self, bit: int) -> None:
        """Try the hits near this bit first, since they are what refutes a wrong place there."""
        width = self.evidence.grid.width
        row, col = divmod(bit, width)
        self._spend(len(self.hits) // 4)
        self.hits.sort(key=lambda hit: abs(hit // width - row) + abs(hit % width - col))

    def _spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise _OutOfStepsError
