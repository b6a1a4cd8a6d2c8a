"""Past games, and what they add up to."""

from collections.abc import Sequence
from dataclasses import replace

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.reactive import var
from textual.widgets import Footer, Label, TabbedContent, TabPane, Tabs

from ...engine.describe import plural
from ...session.choices import today
from ...storage.database import Database, StorageError
from ...storage.games import Record, load
from ...storage.history import entries
from ...storage.statistics import daily_streak, statistics
from ..common.keys import BACK, HELP, QUIT, command
from ..common.navigation import Play, Review
from ..common.readout import MUTED, spread
from ..common.screens import Page
from ..styles import STYLES
from .figures import Figures, Trend
from .games import GameColumns, game_line
from .listing import Listing
from .state import HistoryState


class HistoryScreen(Page[None]):
    """The stored games, to review or resume, and their statistics."""

    CSS_PATH = STYLES / "history.tcss"
    AUTO_FOCUS = "Listing"
    BINDINGS = [
        command("enter,v", "review", "Review", "Step through the game"),
        command("r", "resume", "Resume", "Resume the game"),
        command("right,l,tab", "turn_page(1)", "Page", "Next page", shown="←→"),
        Binding("left,h,shift+tab", "turn_page(-1)", show=False),
        BACK,
        HELP,
        QUIT,
    ]

    state: var[HistoryState] = var(HistoryState(), init=False)

    def __init__(self, database: Database) -> None:
        super().__init__()
        self._database = database
        self._pages = TabbedContent()
        try:
            games, self._trouble = entries(database), database.take_news()
        except StorageError as error:
            games, self._trouble = [], str(error)
        self.set_reactive(HistoryScreen.state, HistoryState(games, statistics(games)))

    def compose(self) -> ComposeResult:
        games, rule_sets = self.state.games, self.state.rule_sets
        with self._pages:
            with TabPane("Games", id="games"), Vertical(classes="panel") as panel:
                streak = daily_streak(games, today())
                panel.border_title = plural(len(games), "game")
                panel.border_subtitle = f"Daily streak: {plural(streak, 'day')}" if streak else ""
                if games:
                    yield GameColumns()
                    yield Listing(len(games), lambda at, w: game_line(games[at], w), id="game-list")
                else:
                    promise = "Each game appears here from its first shot, to review or resume."
                    yield Label(promise, classes="empty")
            with TabPane("Statistics", id="statistics"):
                if rule_sets:
                    with Horizontal():
                        yield Listing(
                            len(rule_sets), self._rule_set_line, id="rule-sets"
                        ).add_class("panel")
                        yield Figures().data_bind(HistoryScreen.state)
                    yield Trend().data_bind(HistoryScreen.state)
                else:
                    promise = "Finish a game, and your wins, streaks and best scores appear here."
                    yield Label(promise, classes="empty")
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self.query_one(Tabs).can_focus = False  # the arrows turn the pages from anywhere
        if self._trouble:
            self.notify(self._trouble, severity="warning", markup=False, timeout=15)

    def explanation(self) -> tuple[str, Sequence[str]]:
        """What the figures count."""
        return "History and statistics", [
            "↑↓ or a click picks a game out; a second click opens it.",
            "Played and won count every finished game but practice.",
            "The other figures count only games for the record:",
            "not assisted, and on a board you had not seen.",
        ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action not in ("review", "resume"):
            return True
        game = self.state.game if self._pages.active == "games" else None
        return game is not None and (action == "review" or game.won is None)

    def action_turn_page(self, by: int) -> None:
        pages = [str(pane.id) for pane in self.query(TabPane)]
        self.set_focus(None)  # or the page with the focus would come back
        self._pages.active = pages[(pages.index(self._pages.active) + by) % len(pages)]

    def on_tabbed_content_tab_activated(self, activated: TabbedContent.TabActivated) -> None:
        self.set_focus(
            next((child for child in activated.pane.query("*") if child.can_focus), None)
        )
        self.refresh_bindings()

    @on(Listing.Moved, "#game-list")
    def _pick_game(self, moved: Listing.Moved) -> None:
        before, self.state = self.state.game, replace(self.state, game_index=moved.listing.index)
        if before and self.state.game and (before.won is None) != (self.state.game.won is None):
            self.refresh_bindings()

    @on(Listing.Moved, "#rule-sets")
    def _pick_rule_set(self, moved: Listing.Moved) -> None:
        self.state = replace(self.state, rule_set_index=moved.listing.index)

    @on(Listing.Chosen, "#game-list")
    def action_review(self) -> None:
        if record := self._load():
            self.post_message(Review(record))

    def action_resume(self) -> None:
        if record := self._load():
            self.post_message(Play(record))

    def _load(self) -> Record | None:
        try:
            return load(self._database, self.state.game.key) if self.state.game else None
        except StorageError as error:
            self.notify(str(error), severity="error", markup=False)
            return None

    def _rule_set_line(self, index: int, width: int) -> Content:
        figures = self.state.rule_sets[index]
        count = Content.styled(f"{figures.played:,}", MUTED)
        name = Content(figures.rule_set.title).truncate(
            max(1, width - len(count) - 1), ellipsis=True
        )
        return spread(name, count, width)
