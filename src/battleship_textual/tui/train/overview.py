"""What there is to train in a game: today's drills, the lessons, and a fresh game."""

from collections.abc import Iterator, Sequence
from math import ceil

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import OptionList, Tab, Tabs
from textual.widgets.option_list import Option

from ...coach.habits import Habit
from ...coach.lessons import Lesson, lesson_numbered, lessons_for
from ...engine import CLASSIC, GAMES, Rules
from ...session.game.choices import Choices
from ...session.train.syllabus import ROUND, Progress, Syllabus, Trend, read_syllabus
from ...storage.database import Database
from ..common import keymap
from ..common.controls import KeyFooter, ListBox
from ..common.grading import Graded
from ..common.keys import PAGE_KEYS, command
from ..common.navigation import Open
from ..common.screens import STYLES, Page
from ..common.text import GOOD, KEY, MUTED, STATE, Bound, lines
from ..common.work import errors_shown
from .screen import ExerciseScreen

_AROUND_LIST = 5  # rows: the tabs, the border and the footer
_CLOCK_SECONDS = 5  # between looks at the date
_INDENT, _NAME_WIDTH = " " * 5, 26
_BARS = "▁▂▃▄▅▆▇█"


class TrainScreen(Page[Syllabus]):
    CSS_PATH = STYLES / "train.tcss"
    AUTO_FOCUS = "StepList"
    BINDINGS = [
        command("right,l,tab", "turn(1)", "Game", "Train for another game", shown="←→"),
        Binding("left,h,shift+tab", "turn(-1)", show=False),
        command("0", "drills", "Drills", "Today's drills", show=False),
        command("1", "lesson(1)", "Lesson", "Take a lesson", show=False, shown="1 2 3"),
        *(Binding(str(key), f"lesson({key})", show=False) for key in range(2, len(Habit) + 1)),
        keymap.NEW.bind("new_game", "Play a fresh game"),
        *PAGE_KEYS,
    ]

    def __init__(self, database: Database, rules: Rules | None) -> None:
        """Begin on the game that these rules belong to, or on that played most of late."""
        self._database = database
        super().__init__(self._read(rules))

    def _read(self, rules: Rules | None) -> Syllabus:
        with self._database.notices.on_failure():
            return read_syllabus(self._database, rules)
        return Syllabus(Progress(GAMES[(rules or CLASSIC).name]))  # the lessons can still be taken

    @property
    def _rules(self) -> Rules:
        return self.state.progress.rules

    def compose(self) -> ComposeResult:
        with Vertical(id="page"):
            games = Tabs(*(Tab(name.title(), id=name) for name in GAMES), active=self._rules.name)
            games.can_focus = False  # the arrows change the game from anywhere
            yield games
            yield StepList().data_bind(STATE)
        yield KeyFooter()

    def on_mount(self) -> None:
        self.set_interval(_CLOCK_SECONDS, self._follow_the_clock)

    def on_resize(self) -> None:
        self.mutate_reactive(STATE)  # the list says as much as fits

    def _follow_the_clock(self) -> None:
        if self.state.stale:
            self._read_again()

    @on(Graded)
    @on(events.ScreenResume)
    def _read_again(self) -> None:
        self.state = self._read(self._rules)

    def watch_state(self) -> None:
        self.refresh_bindings()

    def explanation(self) -> tuple[str, Sequence[str]]:
        return "Train", [
            "A lesson teaches one habit in the chosen game. Beside it is what that is worth.",
            "Its chart has a bar for each of your last 20 games: the shots that you lost by"
            " breaking the habit. The figures compare the last ten with those before.",
            f"A drill is a clear mistake from any of your games. A day brings at most {ROUND}.",
            "Get it right, and it returns after 1, 3, 7 and 21 days, and then retires.",
            "Get it wrong, and it returns tomorrow.",
        ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Offer the drills if any is due, or may have become so at midnight."""
        return action != "drills" or bool(self.state.due) or self.state.stale

    def action_turn(self, by: int) -> None:
        names = list(GAMES)
        self.query_one(Tabs).active = names[(names.index(self._rules.name) + by) % len(names)]

    def on_tabs_tab_activated(self, activated: Tabs.TabActivated) -> None:
        if (name := str(activated.tab.id)) != self._rules.name:
            self.state = self._read(GAMES[name])

    async def on_option_list_option_selected(self, selected: OptionList.OptionSelected) -> None:
        await self.run_action(str(selected.option_id))

    def action_lesson(self, number: int) -> None:
        self.app.clear_notifications()
        with errors_shown(self):
            self.post_message(Open(lesson_numbered(self._rules, number)))

    def action_drills(self) -> None:
        self._follow_the_clock()
        if self.state.due:
            self.app.push_screen(ExerciseScreen(self._database, self.state.due))

    def action_new_game(self) -> None:
        self.post_message(Open(Choices(game=self._rules.name).deal()))


class StepList(ListBox, Bound[Syllabus | None]):
    """All that can be done next. The id of each option is the screen's action that does it."""

    BINDINGS = [command("enter", "select", "Begin", "Begin what is picked out")]

    _offered: tuple[str, str] | None = None  # the game, and the action that is its next step

    def watch_state(self, state: Syllabus) -> None:
        """List the steps. The highlight stays where it is, unless the next step has changed."""
        step, place, progress = state.next_step, self.highlighted, state.progress
        self.clear_options().add_options(_fitted(state, self.app.size.height - _AROUND_LIST))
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
