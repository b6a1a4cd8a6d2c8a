"""What there is to train in a game: today's drills, the lessons, and a fresh game."""

from collections.abc import Sequence

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.widgets import OptionList, Tab, Tabs

from ...coach.habits import Habit
from ...coach.lessons import lesson_numbered
from ...engine.errors import BattleshipError
from ...engine.presets import CLASSIC, GAMES
from ...engine.rules import Rules
from ...session.game.choices import Choices
from ...session.train.progress import Progress
from ...session.train.syllabus import ROUND, Syllabus, read_syllabus
from ...storage.database import Database
from ..common import keymap
from ..common.controls import KeyFooter
from ..common.keys import PAGE_KEYS, command
from ..common.navigation import Open
from ..common.screens import STYLES, Page
from ..common.text import STATE
from .panels import StepList
from .screen import ExerciseScreen

_AROUND_LIST = 5  # rows: the tabs, the border and the footer
_CLOCK_SECONDS = 5  # between looks at the date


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
        self._database, self._away = database, False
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

    def on_resize(self, resize: events.Resize) -> None:
        self.query_one(StepList).space = resize.size.height - _AROUND_LIST

    def _follow_the_clock(self) -> None:
        if self.state.stale:
            self.on_graded()

    def on_screen_suspend(self) -> None:
        self._away = True

    def on_screen_resume(self) -> None:
        if self._away:
            self.on_graded()

    def on_graded(self) -> None:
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
        try:
            lesson = lesson_numbered(self._rules, number)
        except BattleshipError as refusal:
            self.notify(str(refusal), markup=False)
        else:
            self.app.push_screen(ExerciseScreen(self._database, lesson))

    def action_drills(self) -> None:
        self._follow_the_clock()
        if self.state.due:
            self.app.push_screen(ExerciseScreen(self._database, self.state.due))

    def action_new_game(self) -> None:
        self.post_message(Open(Choices(game=self._rules.name).deal()))
