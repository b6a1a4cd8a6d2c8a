"""Past games, and what they add up to."""

from textwrap import wrap
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import ContentSwitcher, Label

from ...engine.describe import plural
from ...session.choices import today
from ...storage.database import Database, StorageError
from ...storage.games import Record, load
from ...storage.history import entries
from ...storage.statistics import daily_streak, statistics
from ..commands import key
from ..navigation import Play, Review
from ..widgets.bars import TitleBar
from ..widgets.controls import Picker
from ..widgets.game_table import GameColumns, game_row
from ..widgets.key_bar import KeyBar
from ..widgets.lines import Row, Text, fitted, spread
from ..widgets.listing import Listing
from ..widgets.plot import Plot
from .base import BACK, HELP, QUIT, Page

_FIGURES_WIDTH = 39


class HistoryScreen(Page[None]):
    AUTO_FOCUS = "Listing"
    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter,v", "review", "Review", "Step through the game"),
        key("r", "resume", "Resume", "Resume the game"),
        key("right,l,tab", "turn_page", "Games/Statistics", "Games or statistics", shown="←→"),
        Binding("left,h", "turn_page", show=False),
        BACK,
        HELP,
        QUIT,
    ]

    def __init__(self, database: Database) -> None:
        super().__init__()
        self._database = database
        self._trouble = None
        try:
            self.games = entries(database)
        except StorageError as error:
            self.games, self._trouble = [], str(error)
        self._trouble = self._trouble or database.take_news()
        self._figures = statistics(self.games)
        self._pages = Picker(("games", "statistics"))
        self._pages.can_focus = False
        self._list = Listing(len(self.games), lambda at, width: game_row(self.games[at], width))

    def compose(self) -> ComposeResult:
        streak = daily_streak(self.games, today())
        daily = f" · daily streak {streak}" if streak else ""
        yield TitleBar(f"History · {plural(len(self.games), 'game')}{daily}")
        yield self._pages
        with ContentSwitcher(initial="games"):
            with Vertical(id="games"):
                if self.games:
                    yield GameColumns()
                    yield self._list
                else:
                    promise = "Each game appears here from its first shot, to review or resume."
                    yield Label(self._trouble or promise, classes="empty", markup=False)
            with Vertical(id="statistics"):
                if self._figures:
                    with Horizontal():
                        yield Listing(len(self._figures), self._rule_set_row, id="rule-sets")
                        yield Text(id="figures")
                    yield Plot("Accuracy in recent games", "Games for the record appear here.")
                else:
                    promise = "Finish a game, and your wins, streaks and best scores appear here."
                    yield Label(promise, classes="empty")
        yield KeyBar()

    def on_mount(self) -> None:
        self.watch(self._list, "index", self.refresh_bindings, init=False)
        if self._figures:
            self.watch(self.query_one("#rule-sets", Listing), "index", self._show_figures)

    def explanation(self) -> tuple[str, list[str]]:
        return "History and statistics", [
            "↑↓ or a click picks a game out; a second click opens it.",
            "Played and won count every finished game but practice.",
            "Streaks, best scores and accuracy count only games for the record:",
            "not assisted, and on a board you had not seen.",
        ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action not in ("review", "resume"):
            return True
        listed = bool(self.games) and self._pages.value == "games"
        return listed and (action == "review" or self.games[self._list.index].won is None)

    def action_turn_page(self) -> None:
        self._pages.action_step(1)

    @on(Picker.Changed)
    def _show_page(self) -> None:
        page = self.query_one(ContentSwitcher).current = self._pages.value
        self.set_focus(next(iter(self.query(f"#{page} Listing")), None))
        self.refresh_bindings()

    @on(Listing.Chosen)
    def action_review(self) -> None:
        if self._pages.value == "games" and (record := self._load()):
            self.post_message(Review(record))

    def action_resume(self) -> None:
        if record := self._load():
            self.post_message(Play(record))

    def _load(self) -> Record | None:
        try:
            return load(self._database, self.games[self._list.index].key)
        except StorageError as error:
            self.notify(str(error), severity="error", markup=False)
            return None

    def _rule_set_row(self, index: int, width: int) -> Row:
        figures = self._figures[index]
        count = f"{figures.played:,} "
        name = fitted(figures.rule_set.title, width - len(count))
        return spread([(name, "")], [(count, "muted")], width)

    def _show_figures(self, index: int) -> None:
        figures = self._figures[index]
        names = wrap(figures.rule_set.title, _FIGURES_WIDTH)
        self.query_one("#figures", Text).show(
            *([(line, "strong")] for line in names),
            *([(f"{name:<13}", "muted"), (value, "")] for name, value in figures.described()),
        )
        self.query_one(Plot).show([(accuracy, "note") for accuracy in figures.trend])
