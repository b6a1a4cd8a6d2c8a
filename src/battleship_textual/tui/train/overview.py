"""What there is to train: today's drills, and the lessons with each habit's progress."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical, VerticalGroup
from textual.content import Content
from textual.reactive import var
from textual.widgets import Footer, Label, OptionList
from textual.widgets.option_list import Option

from ...coach.habits import Habit
from ...coach.lessons import EXERCISES, LESSONS, TO_PASS
from ...session.coaching import LOST
from ...session.syllabus import ROUND, Syllabus, read_syllabus
from ...storage.database import Database, StorageError
from ..common.controls import KeyButton
from ..common.keys import BACK, HELP, QUIT, command
from ..common.readout import GOOD, KEY, MUTED, lines
from ..common.screens import Page
from ..styles import STYLES
from .screen import ExerciseScreen

_LESSON_WIDTH, _BAR_WIDTH = 46, 9


class TrainScreen(Page[None]):
    """The way to today's drills and to each lesson."""

    CSS_PATH = STYLES / "train.tcss"
    AUTO_FOCUS = "OptionList"
    BINDINGS = [
        command("d", "drills", "Drills", "Today's drills"),
        command("f", "fresh", "Fresh exercises", "Exercises in your weakest habit"),
        command("1", "lesson(1)", "Lesson", "Take a lesson", shown="1-5"),
        *(
            Binding(str(habit.number), f"lesson({habit.number})", show=False)
            for habit in [*Habit][1:]
        ),
        BACK,
        HELP,
        QUIT,
    ]

    state: var[Syllabus] = var(Syllabus(), init=False, always_update=True)

    def __init__(self, database: Database) -> None:
        super().__init__()
        self._database = database

    def compose(self) -> ComposeResult:
        with Vertical(id="page"):
            with Horizontal(id="today", classes="panel") as today:
                today.border_title = "Drills"
                yield VerticalGroup(Label(id="news"), Label(id="offer"))
                yield KeyButton("d", "Begin", "screen.drills", id="drills", focus=False)
                yield KeyButton("f", "Exercises", "screen.fresh", id="fresh", focus=False)
            with Vertical(id="lessons", classes="panel") as lessons:
                lessons.border_title = "Lessons"
                yield Label("Shots that you lose a game", id="columns", classes="muted")
                yield OptionList(*(row for _ in Habit for row in (Option(""), None)), compact=True)
        yield Footer(compact=True)

    def on_screen_resume(self) -> None:
        self._read()
        habit = self.state.next_lesson or self.state.weakest
        self.query_one(OptionList).highlighted = habit.number - 1

    def on_graded(self) -> None:
        self._read()

    def _read(self) -> None:
        try:
            self.state = read_syllabus(self._database)
        except StorageError as error:  # the lessons can still be taken
            self.state = Syllabus()
            self.notify(
                f"Progress is not being saved: {error.cause}.", severity="warning", markup=False
            )
        if news := self._database.take_news():
            self.notify(news, severity="warning", markup=False, timeout=15)

    def watch_state(self, state: Syllabus) -> None:
        self.query_one("#today").set_class(bool(state.due), "-due")
        self.query_one("#news", Label).update(state.news)
        self.query_one("#offer", Label).update(state.offer)
        self.query_one("#lessons").border_subtitle = f"{len(state.passed)} of {len(Habit)} passed"
        self.refresh_bindings()
        for place, habit in enumerate(Habit):
            self.query_one(OptionList).replace_option_prompt_at_index(place, _entry(state, habit))

    def explanation(self) -> tuple[str, Sequence[str]]:
        """How lessons and drills work."""
        return "Train", [
            f"A lesson teaches a habit. Get {TO_PASS} of its {EXERCISES} exercises right to pass.",
            f"A drill is a key moment of one of your games. A day brings at most {ROUND}.",
            "Get it right, and it returns after 1, 3, 7 and 21 days, and then retires.",
            "Get it wrong, and it returns tomorrow.",
            "The bars compare your last ten games with the ten before them.",
            LOST,
        ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return {"drills": bool(self.state.due), "fresh": not self.state.due}.get(action, True)

    def on_option_list_option_selected(self, selected: OptionList.OptionSelected) -> None:
        self.action_lesson(selected.option_index + 1)

    def action_lesson(self, number: int) -> None:
        self.app.push_screen(ExerciseScreen(self._database, [*Habit][number - 1]))

    def action_fresh(self) -> None:
        habit, passed = self.state.weakest, self.state.passed
        self.app.push_screen(ExerciseScreen(self._database, habit, explain=habit not in passed))

    def action_drills(self) -> None:
        self.app.push_screen(ExerciseScreen(self._database, self.state.due))


def _entry(state: Syllabus, habit: Habit) -> Content:
    """A lesson in two lines, beside its habit's cost in the ten games before and the last ten."""
    lesson, (latest, before) = LESSONS[habit], state.trend(habit)
    tick = ("✓ ", GOOD) if habit in state.passed else "  "
    worth = (f"  saves {lesson.saves} shots", MUTED)
    title = Content.assemble((f" {habit.number} ", KEY), tick, (habit.label, "bold"), worth)
    rule = Content.styled(f"     {lesson.rule}", MUTED)
    most = max(cost or 0 for each in Habit for cost in state.trend(each))
    better = latest is not None and before is not None and round(latest, 1) < round(before, 1)
    bars = [
        _bar("before", before, most, "$secondary"),
        _bar("last 10", latest, most, "$success" if better else "$warning"),
    ]
    return lines(
        words.pad_right(_LESSON_WIDTH - words.cell_length) + bar
        for words, bar in zip((title, rule), bars, strict=True)
    )


def _bar(name: str, lost: float | None, most: float, colour: str) -> Content:
    if lost is None:
        return Content.styled(f"{name:8}   -", MUTED)
    bar = "▇" * round(_BAR_WIDTH * lost / (most or 1))
    return Content.assemble((f"{name:8}", MUTED), f"{lost:4.1f} ", (bar, colour))
