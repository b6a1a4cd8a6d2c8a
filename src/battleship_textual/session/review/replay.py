"""A game seen shot by shot, and the coach's analysis of it."""

import time
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ...coach.judging import Judgement
from ...coach.review import ShotReview, Summary, review_shots, summarise
from ...engine import Layout, Move, Side, View, titles
from ...storage.games import Record
from ..coaching import coach_at_work
from ..daily import today
from ..narration import ending
from ..state import BoardState, Ending

_REPORT_EVERY = 0.1  # seconds


class Analysis(NamedTuple):
    """As much of a game's review as has been worked out so far."""

    shots: tuple[ShotReview, ...] = ()
    summary: Summary | None = None


class Replay:
    """A position to step through. At step n, the player has fired n shots."""

    finished = True
    on_paper = True  # a position without a stored game is one that was followed on paper
    layout: Layout | None = None  # shown at the end
    ending: Ending | None = None

    def __init__(self, view: View) -> None:
        self.view = view
        self.titles = titles(view.rules)
        self.moves = [Move(Side.PLAYER, shot, at, at + 1) for at, shot in enumerate(view.shots)]

    @property
    def known(self) -> list[int]:
        """For each shot, how many had been answered when it was chosen."""
        return [move.known for move in self.moves]

    def target(self, step: int) -> BoardState:
        """What the player knew when choosing this shot."""
        if step == len(self.moves):
            return BoardState(self.view, self.layout)
        known, shots = self.moves[step].known, self.view.shots
        marks = tuple(shot.cell for shot in shots[known:step])
        view = replace(self.view, shots=shots[:known])
        return BoardState(view, marks=marks, on_paper=self.on_paper)

    def own(self, step: int) -> BoardState | None:
        """The player's fleet at this step, if it was fired at."""
        return None

    def review(self, reviewed: list[ShotReview] | None = None) -> Iterator[Analysis]:
        """Yield the review again and again as it grows, so that it can be shown early or dropped.

        If some shots are `reviewed` already, it goes on after them, and adds the rest to that list.
        """
        with coach_at_work():
            shots = [] if reviewed is None else reviewed
            next_report = 0.0
            if len(shots) < len(self.moves):
                for shot in review_shots(
                    self.view, self.known, tuple(shots), on_paper=self.on_paper
                ):
                    shots.append(shot)
                    if time.monotonic() >= next_report and len(shots) < len(self.moves):
                        next_report = time.monotonic() + _REPORT_EVERY
                        yield Analysis(tuple(shots), summarise(shots))
            yield Analysis(tuple(shots), summarise(shots) if shots else None)


class GameReplay(Replay):
    """A stored game to step through, finished or not, solo or a duel."""

    on_paper = False

    def __init__(self, record: Record) -> None:
        self.record = record
        self._match = match = record.replay()
        super().__init__(match.games[Side.PLAYER].view())
        self.titles, self.finished, self.ending = record.rule_set.titles, match.over, ending(match)
        self.layout = record.layout if match.over else None
        self.moves = [move for move in match.moves if move.side is Side.PLAYER]

    def own(self, step: int) -> BoardState | None:
        if not (duel := self.record.duel):
            return None
        moves = self._match.moves if step >= 0 else []
        if 0 <= step < len(self.moves):
            # Stop before the turn that holds this step. All the shots before it were answered.
            first_of_salvo = self.moves[self.moves[step].known]
            moves = moves[: moves.index(first_of_salvo)]
        shots = tuple(move.shot for move in moves if move.side is Side.COMPUTER)
        return BoardState(View(self.view.rules, shots), duel.fleet)

    def practice(self) -> Record:
        game, daily = self.record, self.record.daily
        late = daily not in (None, today())
        return Record(game.rules, game.layout, game.duel, daily=daily, practice=True, late=late)


def judgement_for(target: BoardState, cell: int) -> Judgement:
    with coach_at_work():
        from ...coach.adviser import Adviser

        return Adviser(target.view, on_paper=target.on_paper).judge(cell, target.marks)
