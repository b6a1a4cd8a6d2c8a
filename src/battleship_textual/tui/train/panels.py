"""The overview's list: today's drills, the lessons with each habit's progress, and a game."""

from collections.abc import Iterator
from math import ceil

from textual.content import Content
from textual.reactive import var
from textual.widgets.option_list import Option

from ...coach.lessons import Lesson, lessons_for
from ...session.train.progress import Progress, Trend
from ...session.train.syllabus import Syllabus
from ..common import keymap
from ..common.controls import ListBox
from ..common.keys import command
from ..common.text import GOOD, KEY, MUTED, Bound, lines

_INDENT, _NAME_WIDTH = " " * 5, 26
_BARS = "▁▂▃▄▅▆▇█"


class StepList(ListBox, Bound[Syllabus | None]):
    """All that can be done next. The id of each option is the screen's action that does it."""

    BINDINGS = [command("enter", "select", "Begin", "Begin what is picked out")]

    space: var[int] = var(0, init=False)  # the rows that the options may take
    _offered: tuple[str, str] | None = None  # the game, and the action that is its next step

    def watch_space(self) -> None:
        if self.state:
            self.watch_state(self.state)

    def watch_state(self, state: Syllabus) -> None:
        """List the steps. The highlight stays where it is, unless the next step has changed."""
        step, place, progress = state.next_step, self.highlighted, state.progress
        self.clear_options().add_options(_fitted(state, self.space))
        action = f"lesson({step.lesson.number})" if step.lesson else "new_game"
        if (offer := (step.rules.name, "drills" if step.drills else action)) != self._offered:
            self._offered, place = offer, self.get_option_index(offer[1])
        self.highlighted = place
        self.border_title = f"Next: {step.wordings[0]}"
        passed = sum(lesson.habit in progress.passed for lesson in progress.lessons)
        charts = "bars: shots lost in each game · " if progress.games else ""
        self.border_subtitle = f"{charts}{passed} of {len(progress.lessons)} lessons passed"


def _fitted(state: Syllabus, space: int) -> list[Option | None]:
    """The fullest list that fits. None is a line between two options."""
    for rules in (True, False):
        options = [*_options(state, rules=rules)]
        if sum(str(option.prompt).count("\n") + 2 for option in options) - 1 <= space:
            return [row for option in options for row in (None, option)][1:]
    drills, *lessons, game = options
    return [drills, None, *lessons, None, game]


def _options(state: Syllabus, *, rules: bool) -> Iterator[Option]:
    progress = state.progress
    drill_status = Content.styled(state.drill_status, "bold" if state.due else "")
    yield Option(_keyed("0" if state.due else " ", drill_status), "drills", disabled=not state.due)
    for lesson in lessons_for(progress.rules):
        words = _lesson(progress, lesson, rule=rules)
        yield Option(words, f"lesson({lesson.number})", disabled=bool(lesson.left_out))
    game = Content.styled(f"Play a fresh game of {progress.rules.name.title()}", "bold")
    yield Option(_keyed(keymap.NEW.key, game), "new_game")


def _keyed(key: str, words: Content, *, passed: bool = False) -> Content:
    return Content.assemble((f" {key} ", KEY), ("✓ ", GOOD) if passed else "  ", words)


def _lesson(progress: Progress, lesson: Lesson, *, rule: bool) -> Content:
    """A lesson and its worth, over its progress. Without progress, the rule is always there."""
    name, trend = lesson.habit.label.ljust(_NAME_WIDTH), progress.trend(lesson.habit)
    if lesson.left_out:
        heading = f" {lesson.number}   {name}not a lesson in this game"
        return lines([heading, _INDENT + lesson.left_out])
    worth = f"typically {lesson.worth.gain}" if lesson.worth else ""
    title = Content.assemble((name, "bold"), (worth, MUTED))
    rows = [_keyed(str(lesson.number), title, passed=lesson.habit in progress.passed)]
    if rule or not trend.words:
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
