"""What there is to train: today's drills, and the lessons with each habit's progress."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.reactive import var
from textual.widgets import OptionList

from ...coach.lessons import EXERCISES, TO_PASS, lesson_for, lessons_for
from ...engine.presets import CLASSIC
from ...session.train.syllabus import ROUND, Syllabus, read_syllabus
from ...storage.database import Database
from ..common.controls import KeyFooter
from ..common.keys import BACK, HELP, QUIT, command
from ..common.screens import Page
from ..styles import STYLES
from .panels import DrillPanel, LessonPanel
from .screen import ExerciseScreen


class TrainScreen(Page[None]):
    """The way to today's drills and to each lesson."""

    CSS_PATH = STYLES / "train.tcss"
    AUTO_FOCUS = "OptionList"
    BINDINGS = [
        command("d", "drills", "Drills", "Today's drills"),
        command("f", "fresh", "Fresh exercises", "Exercises in your weakest habit"),
        command("1", "lesson(1)", "Lesson", "Take a lesson", shown="1-5"),
        *(Binding(str(number), f"lesson({number})", show=False) for number in range(2, 6)),
        BACK,
        HELP,
        QUIT,
    ]

    state: var[Syllabus] = var(Syllabus(), init=False)

    def __init__(self, database: Database) -> None:
        super().__init__()
        self._database = database

    def compose(self) -> ComposeResult:
        with Vertical(id="page"):
            yield DrillPanel().data_bind(TrainScreen.state)
            yield LessonPanel().data_bind(TrainScreen.state)
        yield KeyFooter()

    def on_screen_resume(self) -> None:
        self._read()
        habit = self.state.next_lesson or self.state.weakest
        self.query_one(OptionList).highlighted = [it.habit for it in lessons_for(CLASSIC)].index(
            habit
        )

    def on_graded(self) -> None:
        self._read()

    def _read(self) -> None:
        with self._database.notices.on_failure():  # the lessons can still be taken
            self.state = read_syllabus(self._database)

    def watch_state(self) -> None:
        self.refresh_bindings()

    def explanation(self) -> tuple[str, Sequence[str]]:
        """How lessons and drills work."""
        return "Train", [
            f"A lesson teaches a habit. Get {TO_PASS} of its {EXERCISES} exercises right to pass.",
            f"A drill is a key moment of one of your games. A day brings at most {ROUND}.",
            "Get it right, and it returns after 1, 3, 7 and 21 days, and then retires.",
            "Get it wrong, and it returns tomorrow.",
            "The bars compare your last ten games with the ten before them.",
            "Shots lost are how much longer your choices should make a game than the coach's.",
        ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Offer the drills if any is due, and fresh exercises if none is."""
        return {"drills": bool(self.state.due), "fresh": not self.state.due}.get(action, True)

    def on_option_list_option_selected(self, selected: OptionList.OptionSelected) -> None:
        self.action_lesson(selected.option_index + 1)

    def action_lesson(self, number: int) -> None:
        """Take the lesson of this number."""
        self.app.push_screen(ExerciseScreen(self._database, lessons_for(CLASSIC)[number - 1]))

    def action_fresh(self) -> None:
        """Take fresh exercises in the weakest habit."""
        habit, passed = self.state.weakest, self.state.passed
        if lesson := lesson_for(CLASSIC, habit):
            self.app.push_screen(
                ExerciseScreen(self._database, lesson, explain=habit not in passed)
            )

    def action_drills(self) -> None:
        """Take today's drills."""
        self.app.push_screen(ExerciseScreen(self._database, self.state.due))
