"""The screen on which a lesson or a round of drills is worked through."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from textual import on, work
from textual.app import ComposeResult
from textual.containers import Horizontal, HorizontalGroup, Vertical
from textual.message import Message
from textual.reactive import var

from ...coach.habits import Habit
from ...coach.lessons import LESSONS
from ...engine.errors import ShotError
from ...session.coaching import MARKS
from ...session.train.sitting import (
    Sitting,
    answer,
    lesson_to_take,
    moments_of,
    new_lesson,
    new_round,
)
from ...storage.database import Database
from ...storage.training import Drill
from ..common.controls import KeyButton, KeyFooter
from ..common.keys import BACK, HELP, QUIT, command
from ..common.navigation import Review
from ..common.panels import FleetPanel
from ..common.prompt import PromptLine, PromptPage, Typing
from ..common.work import in_turn
from ..patches.ordering import HOLDS_INPUT
from ..styles import STYLES
from .widgets import Coaching, ExerciseBoard, Task


class ExerciseScreen(PromptPage):
    """One position after another, each asking for a good shot."""

    CSS_PATH = STYLES / "train.tcss"
    AUTO_FOCUS = "ExerciseBoard"
    BINDINGS = [
        command("enter,space", "fire", "Fire", "Try the cell at the cursor"),
        command("s", "give_up", "Answer", "Show the answer"),
        command("n,enter,space", "next", "Next", "Go on"),
        command("v", "review", "Review", "Review the game that this is from"),
        BACK,
        HELP,
        QUIT,
    ]

    state: var[Sitting | None] = var(None, init=False)

    @dataclass
    class Prepared(Message):
        """The exercises are ready, or with None they cannot be had."""

        sitting: Sitting | None

    def __init__(
        self, database: Database, subject: Habit | Sequence[Drill], *, explain: bool = True
    ) -> None:
        """Take a habit's lesson, with or without its explanation, or go through some drills."""
        super().__init__()
        self._database, self._subject, self._explain = database, subject, explain
        self.board = ExerciseBoard()

    def compose(self) -> ComposeResult:
        with Horizontal(id="body"):
            yield self.board.data_bind(ExerciseScreen.state)
            with Vertical(classes="side"):
                yield Task().data_bind(ExerciseScreen.state)
                yield FleetPanel[Sitting]().data_bind(ExerciseScreen.state)
                with HorizontalGroup(id="ways"):
                    yield KeyButton("s", "Answer", "screen.give_up", id="give_up", focus=False)
                    yield KeyButton("n", "Next", "screen.next", id="next", focus=False)
                    yield KeyButton("v", "Review", "screen.review", id="review", focus=False)
                    yield KeyButton("esc", "Back", "screen.back", id="back", focus=False)
        yield Coaching(self.board).data_bind(ExerciseScreen.state)
        yield KeyFooter()

    def on_mount(self) -> None:
        if isinstance(self._subject, Habit):
            self._take_lesson(self._subject, explain=self._explain)
            return
        moments = []
        with self._database.notices.on_failure():
            moments = moments_of(self._database, self._subject)
        self._prepare(partial(new_round, moments))

    def _take_lesson(self, habit: Habit, *, explain: bool = True) -> None:
        self._prepare(partial(new_lesson, lesson_to_take(self._database, habit), explain=explain))

    def _prepare(self, make: Callable[[], Sitting]) -> None:
        self.query_one("#body").loading = True
        self._make(make)

    @work(thread=True, group=HOLDS_INPUT)
    def _make(self, make: Callable[[], Sitting]) -> None:
        self.post_message(self.Prepared(next(in_turn(lambda: [make()]), None)))

    @on(Prepared)
    def _begin(self, prepared: Prepared) -> None:
        if prepared.sitting and prepared.sitting.exercises:
            self.state = prepared.sitting
            self.query_one("#body").loading = False
        else:
            self.dismiss()

    def watch_state(self, state: Sitting) -> None:
        self.refresh_bindings()
        ways = self.query_one("#ways")
        ways.update_classes({"-asking": state.asking, "-drill": state.moment is not None})

    def explanation(self) -> tuple[str, Sequence[str]]:
        """The lesson in hand, and what the marks on the board mean."""
        scoring = "Any good shot is right, whether or not it would hit. Only the first try counts."
        marks = ["» « is the coach's shot.", *MARKS]
        if self.state and (habit := self.state.habit):
            return habit.label, [LESSONS[habit].text, scoring, *marks]
        return "Drills", ["Each is a key moment of one of your games.", scoring, *marks]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Offer what suits a question, or its answer."""
        asking = bool(self.state and self.state.asking)
        return {
            "fire": asking,
            "give_up": asking,
            "next": not asking or bool(self.state and self.state.cell is not None),
            "review": bool(self.state and self.state.moment),
        }.get(action, True)

    @on(PromptLine.Called)
    def _fire_at_called(self, called: PromptLine.Called) -> None:
        if self.prompt.aim(called.call):
            self.action_fire()

    @on(ExerciseBoard.Chosen)
    def action_fire(self) -> None:
        """Answer with the cell under the cursor."""
        if self.board.cursor is not None:
            self._answer(self.board.cursor)

    def action_give_up(self) -> None:
        """Show the answer."""
        self._answer(None)

    def _answer(self, cell: int | None) -> None:
        if self.state and self.state.asking:
            try:
                self.state = answer(self._database, self.state, cell)
            except ShotError as refusal:
                self.prompt.typing = Typing(question=str(refusal))

    def action_next(self) -> None:
        """Go on to the next exercise or lesson, or leave after the last."""
        if self.state and not self.state.over:
            self.state = self.state.onward()
        elif self.state and (habit := self.state.sequel):
            self._take_lesson(habit)
        else:
            self.dismiss()

    def action_review(self) -> None:
        """Open the game that this drill came from."""
        if self.state and (moment := self.state.moment):
            self.post_message(Review(moment.record, moment.drill.shot - 1))
