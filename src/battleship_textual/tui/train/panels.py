"""The overview's panels: today's drills, and the lessons with each habit's progress."""

from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalGroup
from textual.content import Content
from textual.reactive import var
from textual.widgets import Label, OptionList

from ...coach.habits import Habit
from ...coach.lessons import Lesson, lessons_for
from ...engine.presets import CLASSIC
from ...session.train.syllabus import Syllabus
from ..common.controls import KeyButton
from ..common.readout import GOOD, KEY, MUTED, lines

_LESSON_WIDTH, _BAR_WIDTH = 46, 9


class DrillPanel(HorizontalGroup):
    """How many drills are due, or else the offer of fresh exercises."""

    DEFAULT_CLASSES = "panel"
    BORDER_TITLE = "Drills"

    state: var[Syllabus] = var(Syllabus())

    def compose(self) -> ComposeResult:
        yield VerticalGroup(Label(id="news"), Label(id="offer"))
        yield KeyButton("d", "Begin", "screen.drills", id="drills", focus=False)
        yield KeyButton("f", "Exercises", "screen.fresh", id="fresh", focus=False)

    def watch_state(self, state: Syllabus) -> None:
        self.set_class(bool(state.due), "-due")
        self.query_one("#news", Label).update(state.news)
        self.query_one("#offer", Label).update(state.offer)


class LessonPanel(VerticalGroup):
    """The five lessons, each beside what its habit has cost of late."""

    DEFAULT_CLASSES = "panel"
    BORDER_TITLE = "Lessons, and your shots lost per game"

    state: var[Syllabus] = var(Syllabus())

    def compose(self) -> ComposeResult:
        yield OptionList(
            *(row for it in lessons_for(CLASSIC) for row in (it.habit.label, None)), compact=True
        )

    def watch_state(self, state: Syllabus) -> None:
        self.border_subtitle = f"{len(state.passed)} of {len(lessons_for(CLASSIC))} passed"
        for place, lesson in enumerate(lessons_for(CLASSIC)):
            self.query_one(OptionList).replace_option_prompt_at_index(place, _entry(state, lesson))


def _entry(state: Syllabus, lesson: Lesson) -> Content:
    """A lesson in two lines, beside its habit's cost in the ten games before and the last ten."""
    habit, (latest, before) = lesson.habit, state.trend(lesson.habit)
    tick = ("✓ ", GOOD) if habit in state.passed else "  "
    worth = ("", MUTED)
    title = Content.assemble((f" {lesson.number} ", KEY), tick, (habit.label, "bold"), worth)
    rule = Content.styled(f"     {lesson.rule}", MUTED)
    most = max(cost or 0 for each in Habit for cost in state.trend(each))
    better = latest is not None and before is not None and round(latest, 1) < round(before, 1)
    bars = [
        _bar("before", before, most, "$secondary"),
        _bar("latest", latest, most, "$success" if better else "$warning"),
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
