"""The app: which screen is showing, the theme, and leaving cleanly."""

import gc
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, ClassVar

from textual import on
from textual.app import SystemCommand
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.theme import BUILTIN_THEMES

from ..engine.layout import Layout
from ..session.choices import ChoiceError, another
from ..session.play import Session
from ..storage.database import Database
from ..storage.games import Record
from ..storage.settings import recall, remember
from .commands import key, palette_commands
from .navigation import Play, PlayAnother, Review
from .ordering import OrderedApp
from .screens.play import PlayScreen
from .screens.too_small import TooSmall, is_too_small
from .styles import STYLES
from .terminal import leave_on_signals, prepare_driver
from .themes import DAY, NIGHT


class BattleshipApp(OrderedApp):
    """Screens other than the play screen are imported when first shown, for a quick start."""

    TITLE = "Battleship"
    ALLOW_SELECT = False
    CSS_PATH: ClassVar = [STYLES / "board.tcss", STYLES / "app.tcss"]
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "quit", show=False, priority=True),
        Binding("q", "quit", show=False),
        Binding("ctrl+q", "quit", show=False, priority=True),
        Binding("ctrl+p", "command_palette", "Menu", show=False, priority=True, tooltip="Menu"),
        key("ctrl+t", "switch_theme", "Theme", "Dark or light theme", show=False),
    ]

    def __init__(
        self, database: Database | None = None, record: Record | None = None, *, place: bool = False
    ) -> None:
        super().__init__()
        self.database = database or Database()
        self._opening = record and Play(record, place)
        for theme in (NIGHT, DAY):
            self.register_theme(theme)
        self.theme = DAY.name if recall(self.database, "theme") == DAY.name else NIGHT.name
        self._styled_for = self.theme
        self.stylesheet.set_variables(self.get_css_variables())
        for name in BUILTIN_THEMES:  # they lack the sea's colours
            self.unregister_theme(name)

    def on_load(self) -> None:
        prepare_driver()

    def on_mount(self) -> None:
        if not self.is_headless:
            leave_on_signals(self)
        if self._opening:
            self.play(self._opening)
        else:
            self.action_setup()

    def on_ready(self) -> None:
        if not gc.isenabled():
            # What was loaded lives until exit, and scanning it would stall a key now and then.
            gc.freeze()
            gc.enable()

    def refresh_css(self, animate: bool = True) -> None:
        # Textual would parse and apply every style a second time as it starts.
        if self._styled_for != self.theme:
            self._styled_for = self.theme
            super().refresh_css(animate)

    def between_events(self) -> bool:
        if is_too_small(self.size) == isinstance(self.screen, TooSmall):
            return False
        if isinstance(self.screen, TooSmall):
            self.pop_screen()
        else:
            self.push_screen(TooSmall())
        return True

    def action_command_palette(self) -> None:
        if not isinstance(self.screen, TooSmall):
            super().action_command_palette()

    def get_key_display(self, binding: Binding) -> str:
        return super().get_key_display(binding).replace("⏎", "enter")  # many fonts lack it

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        return palette_commands(screen)

    def action_switch_theme(self) -> None:
        self.theme = DAY.name if self.theme == NIGHT.name else NIGHT.name
        remember(self.database, "theme", self.theme)

    def action_setup(self) -> None:
        from .screens.setup import SetupScreen

        self._close_screens_above(None)
        self.push_screen(SetupScreen(self.database))

    def action_history(self) -> None:
        from .screens.history import HistoryScreen

        self.push_screen(HistoryScreen(self.database))

    @on(Review)
    def review(self, message: Review) -> None:
        from .screens.review import ReviewScreen

        self.push_screen(ReviewScreen(message.record))

    @on(PlayAnother)
    def play_another(self, message: PlayAnother) -> None:
        try:
            self.play(Play(another(message.record), place=True))
        except ChoiceError as error:  # a very dense fleet is not dealt every time
            self.notify(str(error), severity="error", markup=False)

    @on(Play)
    def play(self, message: Play) -> None:
        record = message.record
        if record.duel and message.place:
            self._place_fleet(record)
            return
        session = Session(record, self.database)
        if gc.isenabled():
            self.call_after_refresh(gc.collect)  # closed screens are cycles, and would pile up
        current = next((s for s in self.screen_stack if isinstance(s, PlayScreen)), None)
        if current and bool(current.session.record.duel) == bool(record.duel):
            self._close_screens_above(current)
            current.begin(session)
        else:
            self._close_screens_above(None)
            self.push_screen(PlayScreen(session))

    def _place_fleet(self, record: Record) -> None:
        from .screens.placement import PlacementScreen

        def placed(fleet: Layout | None) -> None:
            if fleet and record.duel:
                self.post_message(Play(replace(record, duel=replace(record.duel, fleet=fleet))))
            elif len(self.screen_stack) == 1:
                self.action_setup()

        self.push_screen(PlacementScreen(record), placed)

    def _close_screens_above(self, screen: Screen[Any] | None) -> None:
        while len(self.screen_stack) > 1 and self.screen is not screen:
            self.pop_screen()
