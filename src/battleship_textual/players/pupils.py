"""Simulated players who keep only some habits. The lessons use them to set fair exercises."""

from dataclasses import dataclass
from random import Random

from ..engine import View
from ..odds.evidence import Evidence, covered
from .geometry import Pattern, beside, checkerboard, cross_off_done_ships, line_ends, room_sizes

UP_TO_FINISH, UP_TO_LINE, UP_TO_FIT, UP_TO_PATTERN, UP_TO_ROOM = range(1, 6)


@dataclass(frozen=True)
class Pupil:
    """A strategy that keeps this many of the habits above, and otherwise fires at random.

    One that `crosses_off` also has the sixth, for where no sinking is told: it leaves a done ship.
    """

    habits: int
    crosses_off: bool = False

    def __call__(self, view: View, rng: Random) -> int:
        return rng.choice(self.choices(view))

    def choices(self, view: View) -> list[int]:
        return self.follow_ups(view) or self.searches(view)

    def follow_ups(self, view: View) -> list[int]:
        """The cells at which the pupil would work on a damaged ship, if there are any."""
        evidence = self._evidence(view)
        cells = beside(evidence, evidence.open_hits) if self.habits >= UP_TO_FINISH else 0
        if self.habits >= UP_TO_FIT:
            cells &= covered(evidence.damaged)
        if self.habits >= UP_TO_LINE:
            cells = cells & line_ends(evidence) or cells
        return list(evidence.grid.cells(cells))

    def searches(self, view: View) -> list[int]:
        """The cells at which the pupil would look for another ship."""
        evidence = self._evidence(view)
        fitting = covered(evidence.unhit) if self.habits >= UP_TO_FIT else 0
        cells = fitting or evidence.unopened
        if self.habits >= UP_TO_PATTERN and view.rules.horizontal:
            cells = cells & Pattern(evidence, evidence.fleet).cells or cells
        elif self.habits >= UP_TO_PATTERN and view.shots:
            cells = cells & checkerboard(view.rules, view.shots[0].cell) or cells
        elif self.crosses_off:  # with no pattern, the cells beside a done ship come last
            done = sum(wreck.mask for wreck in evidence.wrecks)
            cells = cells & ~evidence.grid.beside(done) or cells
        if self.habits < UP_TO_ROOM:
            return list(evidence.grid.cells(cells))
        rooms = room_sizes(evidence, evidence.grid.cells(cells))
        most = max(rooms.values())
        return [cell for cell, size in rooms.items() if size == most]

    def _evidence(self, view: View) -> Evidence:
        """If the other ships fit nowhere, one that seemed done is not, so the pupil comes back."""
        if self.crosses_off:
            evidence = cross_off_done_ships(view)
            if covered(evidence.unhit) or covered(evidence.damaged):
                return evidence
        return Evidence(view)
