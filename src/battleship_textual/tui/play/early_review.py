"""Reviewing a game while it is played, so that its result card has little left to work out."""

from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from textual.timer import Timer
from textual.widget import Widget

from ...session.coaching import CoachError, coach_at_work
from ...storage.games import Record
from ..common.work import in_background

if TYPE_CHECKING:  # a new game starts without the coach
    from ...coach.review import ShotReview
    from ...session.review.replay import Analysis, GameReplay

REVIEWERS = "reviewers"  # the workers that run `EarlyReview.review`, and so must take turns

_PAUSE = 0.3  # seconds for a shot to be drawn before the coach competes with it
_MOST_CELLS = 100  # on a larger board, the coach would hold up the keys
_LONG_GAME = 20  # shots, from which a review takes longer than starting a process for it


class EarlyReview:
    """The reviews of one game's shots so far. Only the result card shows them."""

    def __init__(self, screen: Widget, record: Record) -> None:
        self.shots: list[ShotReview] = []
        self._screen, self._record = screen, record
        self._timer: Timer | None = None
        self._small_board = record.rules.cells <= _MOST_CELLS
        self._head_start: Iterator[ShotReview] = iter(())
        if self._small_board and len(record.cells) >= _LONG_GAME:
            from ...session.review.head_start import start_review
            from ...session.review.replay import GameReplay

            replay = GameReplay(record)
            self._head_start = start_review(replay.view, replay.known)

    def review(self, replay: "GameReplay") -> Iterator["Analysis | None"]:
        """Add the shots that are not reviewed yet. Yields None on the way, and then the whole."""
        with coach_at_work():
            for shot in self._head_start:
                self.shots.append(shot)
                yield None
        for analysis in replay.review(self.shots):
            yield analysis if len(analysis.shots) == len(replay.moves) else None

    def catch_up_soon(self) -> None:
        """Catch up after a pause, which more shots do not lengthen."""
        self._timer = self._timer or self._screen.set_timer(_PAUSE, self.catch_up)

    def catch_up(self) -> None:
        """Review the new shots in a thread now."""
        self._timer = None
        if not (self._record.cells and self._small_board):
            return
        from ...session.review.replay import GameReplay

        replay = GameReplay(self._record)  # here, since the record may change under a thread

        def quietly() -> Iterator["Analysis | None"]:
            with suppress(CoachError):  # the card tells of it, and the player has not asked yet
                yield from self.review(replay)

        if not replay.finished:  # or else the card is at work
            in_background(self._screen, REVIEWERS, quietly, lambda _: None)
