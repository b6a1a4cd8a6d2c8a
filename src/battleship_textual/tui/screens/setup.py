"""The setup screen."""

from collections.abc import Callable
from dataclasses import replace
from typing import ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, Vertical, VerticalScroll
from textual.widgets import Input, Label

from ...engine.describe import explain, plural
from ...session.choices import ChoiceError, Choices, first_attempt, today
from ...session.sharing import code_in
from ...storage.database import Database, StorageError
from ...storage.games import Record, load
from ...storage.history import dailies, latest_unfinished
from ...storage.settings import recall, remember
from ...storage.statistics import daily_streak
from ..commands import key
from ..navigation import Play
from ..widgets.controls import Action
from ..widgets.key_bar import KeyBar
from ..widgets.lines import Text
from ..widgets.setup_form import SetupForm
from .base import HELP, QUIT, Page

_BANNER = (
    ("█▀▄ ▄▀▄ ▀█▀ ▀█▀ █   █▀▀ ▄▀▀ █ █ █ █▀▄", "                 ▄ █▄▖           ", ""),
    ("█▀▄ █▀█  █   █  █   █▀   ▀▄ █▀█ █ █▀ ", "         ━━▄▄ ▄▄██████▄ ▄▄━━     ", ""),
    ("▀▀  ▀ ▀  ▀   ▀  ▀▀▀ ▀▀▀ ▀▀  ▀ ▀ ▀ ▀  ", "▀████████████████████████▛", "~ ~~ "),
)


class Sheet(VerticalScroll, can_focus=False, inherit_bindings=False):
    """Scrolls to follow the focus, and leaves the arrows to the form."""


class SetupScreen(Page[None]):
    AUTO_FOCUS = "#game"
    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter", "start", "Start", "Start the game"),
        key("r", "resume", "Resume", "Resume the unfinished game"),
        key("d", "daily", "Daily", "Play the daily board"),
        # A number field lets this one letter through, and only a priority binding gets it.
        replace(key("e", "even_odds", "", "Shots for even odds", show=False), priority=True),
        key("g", "history", "History", "History and statistics"),
        Binding("down,j", "app.focus_next", show=False),
        Binding("up,k", "app.focus_previous", show=False),
        Binding("escape", "back", "Leave the field"),
        HELP,
        QUIT,
    ]

    def __init__(self, database: Database) -> None:
        super().__init__()
        self._database = database
        self.form = SetupForm(recall(database, "setup"))
        self._unfinished: str | None = None

    def compose(self) -> ComposeResult:
        with Sheet(), Vertical(id="page"):
            yield Text(id="banner")
            yield self.form
            with HorizontalGroup(classes="actions"):
                yield Action("enter", "Start", "screen.start", id="start")
                yield Action("r", "Resume", "screen.resume", id="resume")
                yield Action("d", "Daily board", "screen.daily")
                yield Action("g", "History", "screen.history")
            yield Label(id="standing", markup=False)
        yield KeyBar()

    def on_mount(self) -> None:
        self.query_one("#banner", Text).show(
            *(
                [(name, "note"), (f"  {sea}", "miss"), (ship, "muted"), (f" {sea}", "miss")]
                for name, ship, sea in _BANNER
            )
        )

    def on_screen_resume(self) -> None:
        """Say what is waiting in the save file, or why that cannot be read."""
        self._unfinished, facts = None, []
        try:
            if entry := latest_unfinished(self._database):
                self._unfinished = entry.key
                facts.append(
                    f"To resume: {entry.rule_set.title}, {plural(entry.fired, 'shot')} in."
                )
            if streak := daily_streak(dailies(self._database), today()):
                facts.append(f"Daily streak: {plural(streak, 'day')}.")
        except StorageError as error:
            facts.append(f"Games are not being saved: {error.cause}.")
        facts += filter(None, [self._database.take_news()])
        self.query_one("#standing", Label).update("  ".join(facts))
        self.query_one("#resume").display = self._unfinished is not None
        self.refresh_bindings()
        self.call_after_refresh(self.form.difficulty.simulate)

    def on_screen_suspend(self) -> None:
        self.form.difficulty.pause()

    def explanation(self) -> tuple[str, list[str]]:
        rules = self.form.rules or self.form.values.standard
        return rules.name.title(), [*explain(rules), "Here, ↑↓ choose a line and ←→ change it."]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "back":
            return isinstance(self.focused, Input)
        return action != "resume" or self._unfinished is not None

    def on_paste(self, paste: events.Paste) -> None:
        self.form.fill("code", code_in(paste.text))

    @on(Input.Submitted)
    def action_start(self) -> None:
        if self._begin(lambda: self.form.values.choices().deal()):
            remember(self._database, "setup", self.form.values.to_remember)

    def action_daily(self) -> None:
        daily = Choices(game=self.form.values.game, daily=True)
        self._begin(lambda: first_attempt(self._database, daily.deal()))

    def action_resume(self) -> None:
        self._begin(lambda: load(self._database, self._unfinished or ""))

    async def action_history(self) -> None:
        self.form.difficulty.pause()  # now, so that the history does not load beside it
        await self.app.run_action("history")

    def action_back(self) -> None:
        self.query_one("#game").focus()

    def action_step(self, name: str, by: int) -> None:
        self.form.step(name, by)

    def action_browse(self) -> None:
        from .browse import BrowseDialog

        def chosen(path: str | None) -> None:
            if path:
                self.form.fill("board", path)
                self.query_one("#board").focus()

        self.app.push_screen(BrowseDialog(), chosen)

    def action_even_odds(self) -> None:
        self.form.even_the_odds()

    def _begin(self, choose: Callable[[], Record]) -> bool:
        try:
            record = choose()
        except ChoiceError as error:
            self.form.blame(error)
            self.query_one(f"#{error.field}").focus()
            return False
        except StorageError as error:
            self.query_one("#standing", Label).update(str(error))
            return False
        self.post_message(Play(record, place=not record.cells))
        return True
