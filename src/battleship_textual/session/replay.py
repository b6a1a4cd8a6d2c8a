"""A stored game seen shot by shot, and the coach's analysis of it."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, TypeVar

from ..engine.game import Game
from ..engine.match import Side
from ..engine.view import View
from ..storage.games import Record
from .coaching import coach_at_work
from .daily import today
from .result import Result
from .state import BoardState

if TYPE_CHECKING:
    from ..coach.review import ShotReview, Summary

T = TypeVar("T")

_REPORT_EVERY = 0.1  # seconds


@dataclass(frozen=True)
class Analysis:
    """As much of a review as has been worked out so far."""

    shots: tuple["ShotReview", ...] = ()
    summary: "Summary | None" = None
    par: int | None = None
    par_result: Result | None = None  # of the coach's game, held to the same shot limit


class Replay:
    """A stored game to step through. A step counts the player's shots that came before it."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.match = record.replay()
        self.finished = self.match.over
        self._places = [at for at, move in enumerate(self.match.moves) if move.side is Side.PLAYER]
        self.moves = [self.match.moves[at] for at in self._places]
        self._view = self.match.games[Side.PLAYER].view()

    def target(self, step: int) -> BoardState:
        """What the player knew when choosing this shot. Only a finished game's end shows ships."""
        if step == len(self.moves):
            return BoardState(self._view, self.record.layout if self.finished else None)
        known, shots = self.moves[step].known, self._view.shots
        marks = tuple(shot.cell for shot in shots[known:step])
        return BoardState(replace(self._view, shots=shots[:known]), marks=marks)

    def own(self, step: int) -> BoardState:
        """The player's fleet in a duel."""
        assert self.record.duel
        moves = self.match.moves[: self._played_before(step)]
        shots = tuple(move.shot for move in moves if move.side is Side.COMPUTER)
        return BoardState(View(self._view.rules, shots), self.record.duel.fleet)

    def practice(self, step: int) -> Record:
        """A game to try again from this step, which sets no record."""
        record = self.record
        cells = record.cells[: self._played_before(min(step, len(self.moves) - 1))]
        late = record.daily not in (None, today())
        return Record(
            record.rules, record.layout, record.duel, cells, record.daily, practice=True, late=late
        )

    def review(self) -> Iterator[Analysis]:
        """The review of the shots as it grows, so that it can be shown early or abandoned."""
        with coach_at_work():
            from ..coach.review import review_shots, summarise

            shots: list[ShotReview] = []
            for shot, due in _paced(review_shots(self._view, [move.known for move in self.moves])):
                shots.append(shot)
                if due:
                    yield Analysis(tuple(shots), summarise(shots))
            yield Analysis(tuple(shots), summarise(shots) if shots else None)

    def analyse(self) -> Iterator[Analysis]:
        """The review as it grows, and last of all with the coach's game on the same board."""
        for analysis in self.review():
            yield analysis
        with coach_at_work():
            from ..players.simulation import par_shots

            game, par = Game(self._view.rules, self.record.layout), 0
            for shot, due in _paced(par_shots(self.record.rules, self.record.layout)):
                par += 1
                if not game.over:
                    game.fire(shot.cell)
                if due:
                    yield analysis
        yield replace(analysis, par=par, par_result=Result.of(game))

    def _played_before(self, step: int) -> int:
        """The shots of both sides before the turn that holds this step."""
        if 0 <= step < len(self.moves):
            return self._places[self.moves[step].known]
        return 0 if step < 0 else len(self.match.moves)


def _paced(items: Iterator[T]) -> Iterator[tuple[T, bool]]:
    """Each item, and whether it is time to report."""
    due = 0.0
    for item in items:
        now = time.monotonic()
        yield item, now >= due
        if now >= due:
            due = now + _REPORT_EVERY
