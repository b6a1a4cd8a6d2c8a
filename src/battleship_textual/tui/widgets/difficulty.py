"""How often strong play wins with the shots chosen on the setup screen."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from ...engine.rules import Rules, Scoring
from ..coach import ask_difficulty
from .lines import Lines, Row

if TYPE_CHECKING:
    from ...coach.difficulty import Difficulty


class DifficultyNote(Lines):
    def __init__(self) -> None:
        super().__init__()
        self._shots = 0
        self._rules: Rules | None = None  # without their limit, which the simulation ignores
        self._found: Difficulty | None = None
        self._settled = False
        self._waiting: Callable[[int], None] | None = None

    def judge(self, rules: Rules, shots: int) -> None:
        self._shots = shots
        unlimited = replace(rules, shots=None, scoring=Scoring.SHOTS_MADE)
        if unlimited != self._rules:
            self._rules, self._found, self._waiting = unlimited, None, None
            self._settled = False
            self.call_after_refresh(self.simulate)
        self.redraw()

    def simulate(self) -> None:
        if self._rules and not self._settled:
            ask_difficulty(self, self._rules, self._take)

    def pause(self) -> None:
        self.workers.cancel_node(self)

    def ask_even_shots(self, receive: Callable[[int], None]) -> None:
        """Answers now, or as soon as there is an estimate."""
        self._waiting = None if self._found else receive
        if self._found:
            receive(self._found.even_shots)

    def rows(self, width: int) -> Sequence[Row]:
        if not self._found:
            return [[("Simulating strong play…", "muted")]]
        rate = self._found.win_rate(self._shots)
        wins = "under 1%" if rate < 0.01 else "over 99%" if rate > 0.99 else f"about {rate:.0%}"
        even = f"; half with {self._found.even_shots}"
        if not self._settled:
            return [[(f"Simulating… strong play wins {wins}", "muted")]]
        return [[("Strong play wins ", "muted"), (wins, "strong"), (even, "muted")]]

    def _take(self, found: "Difficulty | None") -> None:
        self._settled = found is None and self._found is not None
        if found and (self._found is None or found.games > self._found.games):
            self._found = found  # but a pause starts the simulation over
        self.redraw()
        if self._waiting:
            self.ask_even_shots(self._waiting)
