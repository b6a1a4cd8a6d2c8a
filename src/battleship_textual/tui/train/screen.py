"""The screen on which a lesson or a round of drills is worked through."""

from asyncio import to_thread
from collections.abc import Callable, Sequence
from functools import partial

from textual import on, work
from textual.app import ComposeResult
from textual.containers import HorizontalGroup

from ...coach.lessons import Lesson
from ...engine.errors import ShotError
from ...session.coaching import MARKS
from ...session.train.drills import moments_of
from ...session.train.sitting import (
    Sitting,
    Stage,
    begin_lesson,
    begin_round,
    progress_in,
    save_answer,
)
from ...storage.database import Database
from ...storage.training import Drill
from ..common import keymap
from ..common.controls import KeyButton
from ..common.keys import PAGE_KEYS, command
from ..common.navigation import Review
from ..common.panels import FleetPanel
from ..common.prompt import PromptPage, Typing
from ..common.screens import STYLES
from ..common.text import STATE
from ..common.work import HOLDS_INPUT, errors_shown
from .widgets import Coaching, ExerciseBoard, Task


class ExerciseScreen(PromptPage[Sitting | None]):
    """One position after another, each asking for a good shot."""

    CSS_PATH = STYLES / "train.tcss"
    BINDINGS = [
        command("enter,space", "fire", "Fire", "Fire at the cursor"),
        command("enter,space", "next", "Next", "Go on"),
        keymap.ANSWER.bind("give_up", "Show the answer"),
        keymap.REVIEW.bind("review", "Review the game that this is from"),
        *PAGE_KEYS,
    ]

    def __init__(self, database: Database, subject: Lesson | Sequence[Drill]) -> None:
        super().__init__(None, ExerciseBoard(), Coaching)
        self._database, self._subject = database, subject

    def panels(self) -> ComposeResult:
        yield Task().data_bind(STATE)
        yield FleetPanel[Sitting]().data_bind(STATE)
        # Each keeps its place, so that a second click never lands on the other.
        with HorizontalGroup(id="ways"):
            yield KeyButton(*keymap.ANSWER, "screen.give_up", id="give_up", focus=False)
            yield KeyButton("enter", "Next", "screen.next", id="next", focus=False)

    def on_mount(self) -> None:
        self.query_one("#body").loading = True
        if isinstance(self._subject, Lesson):
            self._take_lesson(self._subject)
            return
        with self._database.notices.on_failure():
            if moments := moments_of(self._database, self._subject):
                self._advance(partial(begin_round, moments))
                return
        self.call_later(self.dismiss)

    def _take_lesson(self, lesson: Lesson) -> None:
        record = progress_in(self._database, lesson)
        self._advance(partial(begin_lesson, lesson, record))

    @work(group=HOLDS_INPUT)
    async def _advance(self, step: Callable[[], Sitting]) -> None:
        with errors_shown(self):
            sitting = await to_thread(step)
            if self.state and self.state.asking:
                save_answer(self._database, self.state, sitting)
            self.state = sitting
            self.query_one("#body").loading = False
        if self.state is None:  # the coach could not even begin
            self.dismiss()

    def watch_state(self, state: Sitting) -> None:
        self.refresh_bindings()
        self.query_one(".side").set_class(state.stage is Stage.EXAMPLE, "-example")
        for action in ("give_up", "next"):
            self.query_one(f"#{action}").disabled = not self.check_action(action, ())

    @property
    def question(self) -> object:
        """Each exercise, verdict and summary waits for a key or click of its own."""
        return self.state

    def explanation(self) -> tuple[str, Sequence[str]]:
        scoring = "Any good shot is right, whether or not it hits. Only the first try counts."
        if self.state and (lesson := self.state.lesson):
            return lesson.habit.label, [lesson.text, scoring, *MARKS]
        return "Drills", ["Each is a key moment of one of your games.", scoring, *MARKS]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Offer what suits a question, or its answer. A review would give an open drill away."""
        state = self.state
        asking, scored = bool(state and state.asking), bool(state and state.scored)
        return {
            "fire": asking,
            "give_up": asking and not (state and state.in_run),
            "next": bool(state) and not asking,
            "review": scored and bool(state and state.moment),
        }.get(action, True)

    @on(ExerciseBoard.Chosen)
    def action_fire(self) -> None:
        if self.state and self.state.asking and self.board.cursor is not None:
            try:
                self._advance(partial(self.state.tried, self.state.check(self.board.cursor)))
            except ShotError as refusal:
                self.prompt.typing = Typing(question=str(refusal))

    def action_give_up(self) -> None:
        if self.state:
            self._advance(partial(self.state.tried, None))

    def action_next(self) -> None:
        """Go on to the next exercise or lesson, or leave after the last."""
        if self.state and self.state.stage is not Stage.OVER:
            self._advance(self.state.advanced)
        elif self.state and (lesson := self.state.next_lesson):
            self._take_lesson(lesson)
        else:
            self.dismiss()

    def action_review(self) -> None:
        if self.state and (moment := self.state.moment):
            self.post_message(Review(moment.record, moment.drill.shot - 1))
