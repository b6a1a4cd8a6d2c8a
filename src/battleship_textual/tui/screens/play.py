"""The play screen. It alone changes the game; its widgets are bound to `state`."""

from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.reactive import var
from textual.worker import Worker, WorkerCancelled

from ...engine.describe import explain
from ...session.coaching import describe_hint
from ...session.play import Session
from ...session.state import LogEntry, PlayState, Tone
from ..coach import ask_hint, ask_odds, prepare_opponent
from ..commands import key
from ..navigation import PlayAnother, Review
from ..widgets.bars import GameBar, StatusLine
from ..widgets.board import Board
from ..widgets.game_boards import OwnBoard, TargetBoard
from ..widgets.key_bar import KeyBar
from ..widgets.log import LogPanel
from ..widgets.panels import FleetPanel, HeatLegend, ShotCounter, TurnHeading
from .base import HELP, QUIT, Page

if TYPE_CHECKING:
    from ...coach.hint import Hint
    from ...odds.probability import Odds
    from ..widgets.call_box import CallBox
    from .confirm import ConfirmDialog

_HEAT_MAP = "Each cell shows its chance of a ship. The game is assisted."


class PlayScreen(Page[None]):
    AUTO_FOCUS = "TargetBoard"
    CSS_PATH = None  # the app's own sheets cover it, and the rest can wait
    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter", "result", "Result", "Show the result"),
        key("slash", "call", "Call", "Call a cell by name"),
        key("o", "switch_mode", "Open", "Open or hidden mode"),
        key("i", "hint", "Hint", "Hint: the expert's shot"),
        key("m", "heat_map", "Heat", "Heat map on or off"),
        key("v", "review", "Review", "Review this game"),
        key("n", "new_game", "New", "New game"),
        key("g", "app.history", "History", "History and statistics", show=False),
        key("escape,s", "back", "Setup", "Back to setup", show=False, shown="esc s"),
        HELP,
        QUIT,
    ]

    state: var[PlayState | None] = var(None)

    def __init__(self, session: Session) -> None:
        super().__init__(classes="-duel" if session.record.duel else None)
        self.session = session
        self.board = TargetBoard()
        self._call_box: CallBox | None = None
        self._heat_wanted = False
        self._hinting: Worker[None] | None = None
        self.set_reactive(PlayScreen.state, session.state)

    def compose(self) -> ComposeResult:
        yield GameBar().data_bind(PlayScreen.state)
        with Horizontal():
            yield self.board.data_bind(PlayScreen.state)
            with Vertical(classes="side"):
                if self.session.record.duel:
                    panels = [TurnHeading(), OwnBoard(), FleetPanel()]
                else:
                    panels = [ShotCounter(), FleetPanel()]
                for panel in (*panels, HeatLegend(self.board), LogPanel()):
                    yield panel.data_bind(PlayScreen.state)
        yield StatusLine().data_bind(PlayScreen.state)
        yield KeyBar()

    def on_mount(self) -> None:
        self.begin(self.session)

    def on_unmount(self) -> None:
        self.session.leave()

    def begin(self, session: Session) -> None:
        self.session.leave()
        self.session = session
        self._heat_wanted = False
        self.workers.cancel_node(self)
        self._show(session.state)
        self.board.start_afresh()
        prepare_opponent(self, session.record.duel)
        self.board.focus()
        self.refresh_bindings()

    def explanation(self) -> tuple[str, list[str]]:
        record = self.session.record
        return record.title, explain(record.rules, record.turns)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        over = self.session.match.over
        if action in ("call", "switch_mode", "hint", "heat_map"):
            return not over and not (self._call_box and self._call_box.display)
        return over or action not in ("result", "review")

    @on(Board.Chosen)
    async def _fire_at_cursor(self, chosen: Board.Chosen) -> None:
        if self._hinting and chosen.by_key:
            # The player asked for the hinted cell, wherever that turns out to be.
            with suppress(WorkerCancelled):
                await self._hinting.wait()
            self.call_later(lambda: self.fire(self.board.cursor))
        else:
            self.fire(chosen.cell)

    @on(Board.Moved)
    def _drop_hint(self) -> None:
        if self._hinting:
            self._hinting.cancel()
            self._hinting = None

    def fire(self, target: int | str) -> None:
        self._drop_hint()
        if not self.session.match.over:
            self._show(self.session.fire(target))
        self.action_result()

    def action_result(self) -> None:
        if ending := self.session.state.ending:
            from .game_over import GameOverDialog

            self.refresh_bindings()
            self.app.push_screen(GameOverDialog(self.session, ending, self.board))

    async def action_call(self) -> None:
        from ..widgets.call_box import CallBox

        if self._call_box is None:
            self._call_box = CallBox()
            await self.mount(self._call_box)
        self._call_box.open(self.session.record.rules)

    def on_call_box_closed(self, closed: "CallBox.Closed") -> None:
        self.set_focus(self.board, scroll_visible=False)
        if closed.call:
            self.board.point_at(closed.call)
            self.fire(closed.call)

    def action_switch_mode(self) -> None:
        self._show(self.session.show_ships(not self.session.record.open))

    def action_hint(self) -> None:
        self._show(self.session.assist())
        self._hinting = ask_hint(self, self.session.state.target, self._show_hint)

    def _show_hint(self, hint: "Hint") -> None:
        if self.state:
            self.board.cursor = hint.cell
            words = describe_hint(self.state.rules, hint)
            self.state = replace(self.state, latest=(LogEntry(Tone.NOTE, (words,)),))

    def action_heat_map(self) -> None:
        self._heat_wanted = not self._heat_wanted
        words = _HEAT_MAP if self._heat_wanted else "The heat map is off."
        self._show(replace(self.session.assist(), latest=(LogEntry(Tone.NOTE, (words,)),)))

    def _show_heat(self, heat: "Odds") -> None:
        if self.state and self._heat_wanted and not self.state.ending:
            self.state = replace(self.state, heat=heat)

    def action_review(self) -> None:
        self.post_message(Review(self.session.record))

    def action_new_game(self) -> None:
        def start(confirmed: bool | None = True) -> None:
            if confirmed:
                self.post_message(PlayAnother(self.session.record))

        if self.session.under_way:
            self.app.push_screen(self._confirmation("Start a new game?"), start)
        else:
            start()

    def action_back(self) -> None:
        def leave(confirmed: bool | None = True) -> None:
            if confirmed:
                self.app.call_later(self.app.run_action, "setup")

        if self.focused is not self.board:
            self.board.focus()
        elif self.session.under_way and self.session.state.unsaved:
            self.app.push_screen(self._confirmation("Leave this game?"), leave)
        else:
            leave()

    def _confirmation(self, question: str) -> "ConfirmDialog":
        from .confirm import ConfirmDialog

        kept = "This one stays in your history, where you can resume it."
        return ConfirmDialog(question, self.session.state.unsaved or kept)

    def _show(self, state: PlayState) -> None:
        before = self.state
        if self._heat_wanted and not state.ending:
            # The last map stays up until the next is ready, so that the board does not flicker.
            state = replace(state, heat=before.heat if before else None)
            ask_odds(self, state.target.view, self._show_heat)
        self.state = state
