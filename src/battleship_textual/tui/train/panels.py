"""The overview's list: today's drills, the lessons with each habit's progress, and a game."""

from collections.abc import Iterator
from math import ceil

from textual.binding import Binding
from textual.content import Content
from textual.reactive import var
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from ...coach.lessons import Lesson, lessons_for
from ...session.train.next_step import NextStep, next_step
from ...session.train.progress import Progress, Trend
from ...session.train.syllabus import Syllabus
from ..common.readout import GOOD, KEY, MUTED, lines

_INDENT, _NAME_WIDTH = " " * 5, 25
_BARS = "▁▂▃▄▅▆▇█"


class StepList(OptionList):
    """All that can be done next. The id of each option is the screen's action that does it."""

    DEFAULT_CLASSES = "panel"
    BINDINGS = [Binding("j", "cursor_down", show=False), Binding("k", "cursor_up", show=False)]

    state: var[Syllabus] = var(Syllabus(), init=False)
    tall: var[bool] = var(False, init=False)  # whether there is room for rules and lines
    _step: NextStep | None = None

    def watch_tall(self) -> None:
        self.watch_state(self.state)

    def watch_state(self, state: Syllabus) -> None:
        """List the steps. The highlight stays where it is, unless the next step has changed."""
        step, place, progress = next_step(state), self.highlighted, state.progress
        self.clear_options().add_options(_options(state, tall=self.tall))
        if step != self._step:
            action = f"lesson({step.lesson.number})" if step.lesson else "new_game"
            self._step, place = step, self.get_option_index("drills" if step.drills else action)
        self.highlighted = place
        self.border_title = f"Next: {step.wordings[0]}"
        passed = sum(lesson.habit in progress.passed for lesson in progress.lessons)
        self.border_subtitle = f"{passed} of {len(progress.lessons)} lessons passed"


def _options(state: Syllabus, *, tall: bool) -> Iterator[Option | None]:
    """None is a line between two options."""
    progress = state.progress
    news = Content.styled(state.news, "bold" if state.due else "")
    yield Option(_keyed("d" if state.due else " ", news), "drills", disabled=not state.due)
    for lesson in lessons_for(progress.rules):
        if tall or lesson.number == 1:
            yield None
        words = _lesson(progress, lesson, tall=tall)
        yield Option(words, f"lesson({lesson.number})", disabled=bool(lesson.left_out))
    yield None
    game = Content.styled(f"Play a fresh game of {progress.rules.name.title()}", "bold")
    yield Option(_keyed("n", game), "new_game")


def _keyed(key: str, words: Content, *, passed: bool = False) -> Content:
    return Content.assemble((f" {key} ", KEY), ("✓ ", GOOD) if passed else "  ", words)


def _lesson(progress: Progress, lesson: Lesson, *, tall: bool) -> Content:
    """A lesson and its worth, over its progress. Its rule is shown where there is room."""
    name, trend = lesson.habit.label.ljust(_NAME_WIDTH), progress.trend(lesson.habit)
    if lesson.left_out:
        return lines([f" {lesson.number}   {name}is left out", _INDENT + lesson.left_out])
    title = Content.assemble((name, "bold"), (lesson.worth.gain if lesson.worth else "", MUTED))
    rows = [_keyed(str(lesson.number), title, passed=lesson.habit in progress.passed)]
    if tall or not trend.words:
        rows.append(Content.styled(_INDENT + lesson.rule, MUTED))
    if trend.words:
        chart = _chart(trend, progress)
        rows.append(Content.assemble(_INDENT, chart, " " * (_NAME_WIDTH - len(chart)), trend.words))
    return lines(rows)


def _chart(trend: Trend, progress: Progress) -> Content:
    """A bar for each game, on one scale for all the habits. The last ten are in colour."""
    trends = (progress.trend(lesson.habit) for lesson in progress.lessons)
    most = max(1, *(lost for each in trends for run in each for lost in run))
    earlier, latest = (
        "".join(_BARS[ceil(lost / most * (len(_BARS) - 1))] for lost in run) for run in trend
    )
    colour = "$success" if trend.change < 0 or not trend.cost else "$warning"
    return Content.assemble((earlier, "$secondary"), (latest, colour))
