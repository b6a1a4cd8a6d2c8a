"""A game is its rules, its layout and its shots. All else follows from those."""

from collections.abc import Iterable
from typing import SupportsIndex

from .errors import ShotError, integer, listed
from .layout import checked_layout
from .notation import invalid_call, parse_cell
from .rules import Rules, Scoring, Sinking
from .view import Answer, Shot, View


class Game:
    """Answers the shots at one fleet. `shots` holds the targets already fired at."""

    def __init__(
        self,
        rules: Rules,
        layout: Iterable[Iterable[SupportsIndex]],
        shots: Iterable[SupportsIndex | str] = (),
    ) -> None:
        self.rules = rules
        self.layout = checked_layout(rules, layout)
        self._ship_at = {cell: index for index, cells in enumerate(self.layout) for cell in cells}
        self._intact = list(rules.lengths)
        self.opened: set[int] = set()
        self._shots: list[Shot] = []
        for target in listed(shots, "The shots already fired", ShotError):
            self.fire(target)

    @property
    def won(self) -> bool:
        return not any(self._intact)

    @property
    def over(self) -> bool:
        """Say whether the game is won or its shots are used up."""
        return self.won or len(self._shots) == self.rules.shots

    @property
    def afloat(self) -> int:
        """Count the ships not yet sunk, which is more than some rules tell the player."""
        return len(self._intact) - self._intact.count(0)

    @property
    def hits(self) -> int:
        """Count the ship cells that were hit, each once."""
        return sum(self.rules.lengths) - sum(self._intact)

    @property
    def score(self) -> int | None:
        """Return the final score, or None during play and after a loss that does not score."""
        if self.over and self.rules.scoring is Scoring.SHIPS_SUNK:
            return len(self.layout) - self.afloat
        if not self.won:
            return None
        if self.rules.scoring is Scoring.SHOTS_LEFT:
            return self.view().shots_left
        return len(self._shots)

    def view(self) -> View:
        return View(self.rules, tuple(self._shots))

    def aim(self, target: SupportsIndex | str) -> int:
        """Return the cell that `fire` would strike, or raise ShotError if it would refuse."""
        if self.over:
            raise ShotError("The game is over.")
        if isinstance(target, str):
            target = parse_cell(self.rules, target)
        cell = integer(target, "A target that is not a call such as 'C7'", ShotError)
        if not 0 <= cell < self.rules.cells:
            raise invalid_call(self.rules)
        if cell in self.opened and not self.rules.repeats_count:
            raise ShotError(self.rules.wording.repeat)
        return cell

    def fire(self, target: SupportsIndex | str) -> Shot:
        """Fire at a cell, given by its index from 0 or as a player calls it (`"C7"`)."""
        shot = self._strike(self.aim(target))
        self.opened.add(shot.cell)
        self._shots.append(shot)
        return shot

    def _strike(self, cell: int) -> Shot:
        index = self._ship_at.get(cell)
        if index is None:
            return Shot(cell, Answer.MISS)
        if cell in self.opened:
            return Shot(cell, Answer.HIT)
        self._intact[index] -= 1
        if self._intact[index] or self.rules.hides_sinking:
            return Shot(cell, Answer.HIT)
        named = self.rules.sinking is Sinking.NAMED
        return Shot(cell, Answer.SUNK, self.rules.fleet[index] if named else None)
