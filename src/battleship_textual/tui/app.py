"""The app: which screen is showing, the theme, and leaving cleanly."""

import gc
import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from textual import events, on, work
from textual.app import SuspendNotSupported, SystemCommand
from textual.binding import Binding
from textual.dom import DOMNode
from textual.message import Message
from textual.reactive import Initialize, Reactive
from textual.screen import Screen
from textual.theme import Theme

from ..engine.notation import other_alphabet
from ..puzzle.links import holds_address
from ..session.game.play import Session, prepare_opponent, recall_fleets
from ..storage.database import Database
from ..storage.games import Record
from ..storage.papers import PaperRecord
from ..storage.puzzles import PuzzleRecord
from ..storage.settings import recall, remember
from .board.art import palette
from .common.grading import IdleGrader
from .common.keys import MOVEMENT, command, listed, standard_key
from .common.navigation import Open, Prepare, Review, Share, Train, puzzle_at
from .common.notices import NoticeToasts
from .common.screens import SMALLEST, STYLES, Page, QuitDialog, TooSmall
from .common.work import HOLDS_INPUT, errors_shown, while_busy
from .patches.ordering import OrderedApp
from .patches.terminal import leave_on_signals, prepare_driver, stop_job
from .themes import DAY, NIGHT

_RETRY_SECONDS = 5


class BattleshipApp(OrderedApp):
    """The full-screen game. For a quick start, each screen is imported when first shown."""

    TITLE = "Battleship"
    CSS_PATH = [STYLES / f"{name}.tcss" for name in ("common", "board", "setup", "play")]
    ALLOW_SELECT = False
    BINDINGS = [
        Binding("ctrl+c,ctrl+q", "quit", show=False, priority=True),
        Binding("ctrl+z", "suspend_process", show=False, priority=True),
        Binding("ctrl+p", "command_palette", "Menu", show=False, priority=True),
        replace(command("ctrl+t", "switch_theme", "", "Night or day", show=False), priority=True),
    ]

    def _first_theme(self) -> str:
        wishes = os.environ.get("TEXTUAL_THEME"), recall(self.database, "theme"), NIGHT.name
        return next(str(name) for name in wishes if str(name) in self.available_themes)

    # Assigning the first theme would store it as the player's choice, so it is the default instead.
    theme: Reactive[str] = Reactive(Initialize(_first_theme), init=False)

    def __init__(self, database: Database | None = None, opening: Message | None = None) -> None:
        """Begin on the front screen, or with `opening`. Leaving an opening review ends the app."""
        self.database = database or Database()
        super().__init__()
        self._opening, self._way_back = opening, Page.WAY_BACK
        self._grader = IdleGrader(self, self.database)
        self._toasts = NoticeToasts(self)
        self.shared: list[str] = []  # the texts that the player has asked to share

    @property
    def available_themes(self) -> dict[str, Theme]:
        return super().available_themes | {NIGHT.name: NIGHT, DAY.name: DAY}

    def get_theme_variable_defaults(self) -> dict[str, str]:
        colours = self.console.color_system
        return palette(dark=self.current_theme.dark, colours=colours, grey=self.no_color)

    def update_styles(self, node: DOMNode, animate: bool = True) -> None:
        """Skip a widget that is still being made, which is styled anyway when it is mounted.

        That saves 55 ms in the start to a large board.
        """
        if node.is_attached:
            super().update_styles(node, animate)

    def on_load(self) -> None:
        prepare_driver()

    def on_mount(self) -> None:
        self.database.notices.listener = partial(self.call_later, self._show_notices)
        self.call_later(self._show_notices)
        self.set_interval(_RETRY_SECONDS, self.database.saver.catch_up)
        self._grader.start()
        if not self.is_headless:
            leave_on_signals(self)

    def on_ready(self) -> None:
        if self._opening:
            self.post_message(self._opening)
        else:
            self.action_setup()
        if not gc.isenabled():  # `run_app` has paused it for the start, which is soon over
            self.set_timer(0.3, self._collect_garbage_again)

    def _collect_garbage_again(self) -> None:
        gc.freeze()  # scanning all that was loaded would stall a key
        gc.enable()

    async def on_unmount(self) -> None:
        await self._grader.stop()
        self.database.saver.catch_up()

    def _show_notices(self) -> None:
        self.set_class(self.database.saver.trouble is not None, "-unsaved")
        if isinstance(self.screen, Page):
            self.screen.show_unsaved()
        if notices := self.database.take_notices():
            self._toasts.show(notices)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent):
            self._grader.postpone()
            self._toasts.note_input()
        if isinstance(event, events.Key) and not event.is_forwarded:
            time, event = event.time, standard_key(event)
            event.time = time  # or a repeat would seem late after a slow screen
        await super().on_event(event)

    def on_key(self, event: events.Key) -> None:
        if cause := other_alphabet(event.character or ""):
            self.clear_notifications()
            self.notify(cause, severity="warning", markup=False)

    def on_paste(self, paste: events.Paste) -> None:
        if holds_address(paste.text):
            self.clear_notifications()  # such as the refusal of the last address
            self.post_message(puzzle_at(paste.text))

    def watch_theme(self, theme: str) -> None:
        remember(self.database, "theme", theme)

    def watch_app_focus(self, focused: bool) -> None:
        """Textual gives no widget the keyboard on a screen that opened in an unfocused terminal."""
        screen = self.screen
        if focused and screen.focused is None and screen.AUTO_FOCUS != "":
            screen.focus_next(screen.AUTO_FOCUS or "*")

    def between_events(self) -> bool:
        """Cover the screen while the terminal is too small, and uncover it afterwards."""
        too_small = self.size.width < SMALLEST.width or self.size.height < SMALLEST.height
        if too_small == isinstance(self.screen, TooSmall):
            return False
        if too_small:
            self.push_screen(TooSmall())
        else:
            self.pop_screen()
        return True

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Keep the palette shut while the terminal is too small for it."""
        return action != "command_palette" or not isinstance(self.screen, TooSmall)

    def get_key_display(self, binding: Binding) -> str:
        """Spell Enter out, since many fonts lack its sign."""
        return super().get_key_display(binding).replace("⏎", "enter")

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        yield SystemCommand("Theme", "Choose among all the themes", self.action_change_theme)
        for binding in listed(screen):
            if binding.group is not MOVEMENT:
                press = partial(self.simulate_key, binding.key)
                yield SystemCommand(binding.tooltip, f"Key: {self.get_key_display(binding)}", press)

    async def action_quit(self) -> None:
        """Quit, but ask first if that would lose work which cannot be saved."""
        self.database.saver.catch_up()
        trouble = self.database.saver.trouble
        if trouble and not isinstance(self.screen, QuitDialog | TooSmall):
            self.clear_notifications()  # they would cover it
            self.push_screen(QuitDialog(trouble))
        else:
            self.exit()

    def action_suspend_process(self) -> None:
        with suppress(SuspendNotSupported), self.suspend():
            stop_job()

    def action_switch_theme(self) -> None:
        self.theme = DAY.name if self.current_theme.dark else NIGHT.name

    def action_setup(self) -> None:
        from .setup.screen import SetupScreen

        self._show_alone(SetupScreen(self.database))

    def action_daily(self) -> None:
        from .daily.screen import DailyScreen

        self.push_screen(DailyScreen(self.database), self._never_blank)

    def action_history(self) -> None:
        from .history.screen import HistoryScreen

        self.push_screen(HistoryScreen(self.database), self._never_blank)
        self._grader.start()  # a result card may have been left before it had its grade

    @on(Review)
    def _review(self, message: Review) -> None:
        from .review.screen import ReviewScreen

        leave = (lambda _: self.exit()) if message is self._opening else None
        self.push_screen(ReviewScreen(message), leave)

    @on(Share)
    def _share(self, message: Share) -> None:
        from .common.card import ShareDialog

        self.copy_to_clipboard(message.text)
        self.shared.append(message.text)
        self.push_screen(ShareDialog(message.text, message.heading))

    @on(Train)
    def _train(self, message: Train) -> None:
        from .train.overview import TrainScreen

        self.push_screen(TrainScreen(self.database, message.rules), self._never_blank)
        self._grader.start()

    @on(Prepare)
    @work(group=HOLDS_INPUT)
    async def _prepare(self, message: Prepare) -> None:
        with errors_shown(self):
            self.post_message(Open(await while_busy(self, message.words, message.make), place=True))

    @on(Open)
    def _open(self, message: Open) -> None:
        match message.activity:
            case Record() as game:
                self._open_game(game, place=message.place)
            case PuzzleRecord() as puzzle:
                from .puzzle.screen import PuzzleScreen

                self._show_alone(PuzzleScreen(puzzle, self.database))
            case PaperRecord() as paper:
                from .paper.screen import PaperScreen

                self._show_alone(PaperScreen(paper, self.database))
            case lesson:
                from .train.screen import ExerciseScreen

                self.push_screen(ExerciseScreen(self.database, lesson), self._never_blank)
                self._grader.start()

    @work(group=HOLDS_INPUT)
    async def _open_game(self, record: Record, *, place: bool) -> None:
        recall_fleets(self.database, record)
        if record.duel and place:
            from .placement.screen import PlacementScreen

            self.push_screen(PlacementScreen(record, self.database), self._never_blank)
            return
        if record.duel:
            get_ready = partial(prepare_opponent, record)
            await while_busy(self, "The computer takes its station", get_ready)
        from .play.screen import PlayScreen

        session = Session(record, self.database)
        current = next((s for s in self.screen_stack if isinstance(s, PlayScreen)), None)
        if current and bool(current.session.record.duel) == bool(record.duel):
            self._show_alone(current)
            current.begin(session)  # its hundreds of buttons need not be made again
        else:
            self._show_alone(PlayScreen(session))

    def _show_alone(self, screen: Screen[Any]) -> None:
        """Close every other screen. Esc then shows the page that asked afresh, so it is current."""
        self._way_back = self.screen.WAY_BACK if isinstance(self.screen, Page) else Page.WAY_BACK
        while len(self.screen_stack) > 1 and self.screen is not screen:
            self.pop_screen()
        if self.screen is not screen:
            self.push_screen(screen, lambda _: self.call_next(self.run_action, self._way_back))

    def _never_blank(self, _: None = None) -> None:
        """Show the front screen if the one that was left had nothing below it."""
        if len(self.screen_stack) == 1:
            self.action_setup()
