"""The end of a game, beside the revealed board."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial

from textual import events, on, work
from textual.app import ComposeResult
from textual.content import Content
from textual.timer import Timer
from textual.widgets import Label

from ...coach.forecast import even_shots
from ...engine import Side, plural
from ...engine.notation import parse_row
from ...session.game.play import Session, learns, noticed
from ...session.game.result import Result, daily_streak_with, rival_in, running_score, standing_of
from ...session.game.sharing import share_text
from ...session.review.account import EXPLANATION
from ...session.review.grading import keep_grade
from ...session.review.replay import Analysis, GameReplay
from ...session.train.syllabus import read_syllabus
from ...storage.history import placed_fleets
from ..board.board import SCROLL_KEYS, Board
from ..common import keymap
from ..common.card import ResultCard, headline
from ..common.keys import FRONT, HELP, HISTORY, QUIT, command
from ..common.navigation import Open, Review, Share, Train, another_game
from ..common.text import KEY, STATE
from ..common.work import HOLDS_INPUT, in_background
from .card_panels import CardState, Comparison, SkillGauge, duel_score
from .early_review import REVIEWERS, EarlyReview

_PATIENCE = 3  # seconds


class GameOverDialog(ResultCard[CardState]):
    BINDINGS = [
        command("enter", "new_game", "New", "New game", show=False),
        keymap.NEW.bind("new_game", "New game", show=False),
        keymap.EVEN_ODDS.bind("even_odds", "New game, with shots for even odds", show=False),
        keymap.REVIEW.bind("review", "Learn from your mistakes", show=False),
        keymap.SHARE.bind("share", "Show and copy the result", show=False),
        keymap.TRAIN.bind("train", "Take the next step in training"),
        keymap.RESTART.bind("practise", "Play this board again, for practice"),
        FRONT,
        command("escape", "dismiss", "Board", "Look at the board"),
        HISTORY,
        *SCROLL_KEYS,
        HELP,
        QUIT,
    ]

    def __init__(
        self, session: Session, board: Board, early_review: EarlyReview, after_call: bool
    ) -> None:
        database, record, duel = session.database, session.record, session.record.duel
        result, end = Result.of(session.match.games[Side.PLAYER]), session.state.ending
        assert end
        rules = session.state.rules  # in a duel, these have no shot limit, unlike the record's
        rival = rival_in(record.rival, rules)
        duels = running_score(database, record.rule_set) if duel else ""
        state = CardState(rules, result, standing_of(database, record), rival, duels)
        heading = "Victory" if end.won else "Game over"
        super().__init__(state, heading, session.state.tags, won=end.won, message=end.message)
        self._session, self._record, self._board = session, record, board
        self._early_review, self._after_call = early_review, after_call
        self._graded = asyncio.Event()
        self._opened = time.monotonic()
        self._held_key: Timer | None = None
        self.lost_duel = bool(duel) and not end.won
        self.update_classes({"-duel": bool(duel), "-lost-duel": self.lost_duel})

    def contents(self) -> ComposeResult:
        yield headline(str(self.state.result.figure), self._meaning())
        if duel := self._record.duel:
            yield Label(duel_score(self._session.match, duel.level), id="duel-score")
        yield SkillGauge().data_bind(STATE)
        yield Comparison().data_bind(STATE)

    def buttons(self) -> Sequence[tuple[str, str, str]]:
        key, name = keymap.EVEN_ODDS
        even = self._even_shots
        return [
            (*keymap.NEW, "screen.new_game"),
            (*keymap.REVIEW, "screen.review"),
            *([(key, f"{name}: {even:,} shots", "screen.even_odds")] if even else []),
            (*keymap.SHARE, "screen.share"),
            (*keymap.QUIT, "app.quit"),
        ]

    @cached_property
    def _even_shots(self) -> int | None:
        """The shots for even odds, if the game was lost for want of them."""
        if not self.state.out_of_shots:
            return None
        shots = even_shots(self.state.rules)
        return shots if shots > (self.state.rules.shots or 0) else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "even_odds" or self._even_shots is not None

    @on(events.Key)
    def _hold_row_key(self, event: events.Key) -> None:
        """A row's letter may begin one more shot, from a player who has not seen the card yet."""
        if self._held_key:
            self._held_key.stop()
        # One who typed the last shot may be watching the keyboard for any length of time.
        unseen = self._after_call or time.monotonic() - self._opened < 4 * self.pause
        bound = self.active_bindings.get(event.key)
        if unseen and bound and parse_row(self.state.rules, event.key) is not None:
            event.stop()  # it acts after all, unless the rest of a call follows
            act = partial(self.run_action, bound.binding.action)
            self._held_key = self.set_timer(self.pause, act)

    def explanation(self) -> tuple[str, Sequence[str]]:
        return "The result", [
            *EXPLANATION,
            "With even odds, the coach wins half its games. That limit can be under par, because a"
            " few long games raise an average.",
            "The shared result lets a friend play this board, and does not show the ships.",
        ]

    def on_mount(self) -> None:
        record, standing = self._record, self.state.standing
        compared = record.duel or record.daily or record.rival or (standing and standing.games > 1)
        self.set_class(bool(compared), "-long")
        review = partial(self._early_review.review, GameReplay(record))
        self.call_after_refresh(in_background, self, REVIEWERS, review, self._take_analysis)
        if learns(record):
            memory = placed_fleets(self._session.database)
            in_background(self, "opponent", lambda: [noticed(memory)], self._take_notice)

    def _take_notice(self, sentence: str) -> None:
        self.state = replace(self.state, noticed=sentence)

    def _meaning(self) -> list[Content | str]:
        result, standing, session = self.state.result, self.state.standing, self._session
        notes: list[Content | str] = [result.unit]
        if standing and standing.new_best:
            notes.append(Content.styled("New best!", KEY))
        if not result.won:
            notes.append(f"{plural(result.hits or 0, 'cell')} hit")
        if days := daily_streak_with(session.database, session.record):
            notes.append(f"{days}-day streak")
        if standing and standing.win_streak > 1:
            notes.append(f"{standing.win_streak} wins in a row")
        return notes

    def _take_analysis(self, analysis: Analysis) -> None:
        keep_grade(self._session.database, self._record.key, analysis)
        self.state = replace(self.state, analysis=analysis)
        self._graded.set()
        self.on_screen_resume()

    def on_screen_resume(self) -> None:
        """Name the next step, which this game's grade or a round of drills may have changed."""
        if self._graded.is_set():
            database = self._session.database
            with database.notices.on_failure():
                step = read_syllabus(database, self.state.rules).next_step
                self.state = replace(self.state, step=step)

    def action_scroll_cells(self, cols: int, rows: int) -> None:
        self._board.action_scroll_cells(cols, rows)

    def action_new_game(self) -> None:
        self.post_message(another_game(self._record))

    def action_even_odds(self) -> None:
        """Begin another game, with the shots in which the coach wins half of them."""
        rules = self._record.rules.adjust(shots=self._even_shots)
        self.post_message(another_game(replace(self._record, rules=rules)))

    def action_review(self) -> None:
        self.post_message(Review(self._record, analysis=self.state.analysis))

    def action_practise(self) -> None:
        self.post_message(Open(GameReplay(self._record).practice()))

    @work(group=HOLDS_INPUT)
    async def action_train(self) -> None:
        """Open the lesson that is the next step, or else Train, which offers that step first."""
        await self._wait_for_grade()
        lesson = self.state.step and self.state.step.lesson
        self.post_message(Open(lesson) if lesson else Train(self.state.rules))

    @work(group=HOLDS_INPUT)
    async def action_share(self) -> None:
        """Share the result, with the account if that comes soon enough."""
        await self._wait_for_grade()
        self.post_message(Share(share_text(self._session, self.state.summary)))

    async def _wait_for_grade(self) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._graded.wait(), _PATIENCE)
