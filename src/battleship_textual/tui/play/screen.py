"""The play screen. It alone changes the game; its widgets are bound to `state`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from textual import events, on, work
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.message import Message
from textual.reactive import var

from ...engine.describe import explain
from ...engine.notation import other_alphabet, parse_row
from ...engine.view import View
from ...session.coaching import describe_hint, hint_for, odds_for
from ...session.play import Session
from ...session.state import BoardState, PlayState, Tone
from ..common.controls import LastingFooter
from ..common.keys import HELP, QUIT, command
from ..common.navigation import PlayAnother, Review
from ..common.readout import fitting
from ..common.screens import HEADING, Page
from ..common.work import in_turn
from ..patches.ordering import HOLDS_INPUT
from .boards import TargetBoard
from .calls import Call
from .questions import question
from .status import IncomingLine, StatusLine

if TYPE_CHECKING:
    from ...coach.hint import Hint
    from ...odds.probability import Odds


class PlayScreen(Page[None]):
    """A game in progress, solo or a duel."""

    AUTO_FOCUS = "TargetBoard"
    BINDINGS = [
        command("enter", "result", "Result", "Show the result"),
        command("slash", "call", "Call", "Call a cell by name, or just type it"),
        command("o", "switch_mode", "Open", "Open or hidden mode"),
        command("i", "hint", "Hint", "Hint: the coach's shot"),
        command("m", "heat_map", "Heat", "Heat map on or off"),
        command("v", "review", "Review", "Review this game"),
        command("n", "new_game", "New", "New game"),
        command("g", "app.history", "History", "History and statistics", show=False),
        command("escape,s", "back", "Back", "Back to setup"),
        HELP,
        QUIT,
    ]

    state: var[PlayState | None] = var(None)

    @dataclass
    class HintFound(Message):
        """The coach has chosen a shot."""

        hint: "Hint"

    @dataclass
    class OddsFound(Message):
        """The coach has worked out the heat map for a view."""

        view: View
        odds: "Odds"

    def __init__(self, session: Session) -> None:
        super().__init__(classes="-duel" if session.record.duel else None)
        self.session = session
        self.board = TargetBoard()
        self._call: Call | None = None
        self._asked: str | None = None  # the key that has to be pressed again
        self._row_key = ""  # the last key, if it was a command that also names a row
        self.set_reactive(PlayScreen.state, session.state)

    def compose(self) -> ComposeResult:
        with Horizontal(id="body"):
            yield self.board.data_bind(PlayScreen.state)
            yield Vertical(classes="side")
        yield StatusLine(id="status").data_bind(PlayScreen.state)
        if self.session.record.duel:
            yield IncomingLine().data_bind(PlayScreen.state)
        yield LastingFooter(compact=True)

    def on_board_drawn(self) -> None:
        """Add the panels once the board is in sight, so that it does not wait for them."""
        if not (side := self.query_one(".side")).children:
            from .sidebar import Sidebar

            sidebar = Sidebar(self.board, duel=bool(self.session.record.duel))
            side.mount(sidebar.data_bind(PlayScreen.state))

    def on_unmount(self) -> None:
        self.session.leave()

    def begin(self, session: Session) -> None:
        """Play another game on this screen."""
        self.session.leave()
        self.session, self._call = session, None
        self.board.stop_effects()
        self.board.cursor = None  # the next board may be smaller
        self.state = session.state
        self.set_focus(self.board)
        self.refresh_bindings()
        self.call_later(self._take_up)

    def on_mount(self) -> None:
        self._take_up()

    def _take_up(self) -> None:
        """Take the game up where it was left: at the last shot, or at its result."""
        state = self.session.state
        shots = state.target.view.shots
        self.board.cursor = None if state.ending else shots[-1].cell if shots else 0
        self.action_result()

    def watch_state(self, before: PlayState | None, state: PlayState) -> None:
        if before is not state and before and before.latest is state.latest:
            return
        for entry in state.latest:
            if entry.tone is Tone.WARNING:
                self.notify(entry.text, severity="warning", markup=False, timeout=10)
        if state.heat_on:
            self._find_odds(state.target.view)

    def explanation(self) -> tuple[str, Sequence[str]]:
        """The rules of this game."""
        record = self.session.record
        return fitting(record.titles, HEADING), explain(record.rules, record.turns)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        over = self.session.match.over
        if action in ("call", "switch_mode", "hint", "heat_map"):
            return not over
        return over or action not in ("result", "review")

    def on_key(self, event: events.Key) -> None:
        """See each key before its binding does: it may be part of a call, or need a question."""
        asked, row_key, self._asked, self._row_key = self._asked, self._row_key, None, ""
        rules, char = self.session.record.rules, event.character if event.is_printable else None
        if asked:
            self.state = self.session.tell()
        if self.session.match.over or event.key == asked:
            return
        taken = True
        if self._call:
            taken = self._edit_call(self._call, event.key, char)
        elif row_key and char and (char.isdigit() or char in (",- " if asked else ",-")):
            self._show_call(Call(rules, row_key, after_key=True).typed(char))
        elif char and char.isalnum() and event.key not in self.active_bindings:
            self._show_call(Call(rules, char))
        elif not (asked and event.key in ("enter", "space", "escape")):  # these only answer no
            self._row_key = char if char and parse_row(rules, char) is not None else ""
            taken = self._ask_first(event.key)
        if taken:
            event.stop()

    def on_paste(self, paste: events.Paste) -> None:
        if not self.session.match.over:
            call = self._call or Call(self.session.record.rules)
            self._show_call(call.typed(" ".join(paste.text[:100].split())))

    def on_mouse_down(self) -> None:
        self._row_key = ""
        if self._call:
            self._show_call(None)

    def action_call(self) -> None:
        self._show_call(Call(self.session.record.rules))

    def _ask_first(self, key: str) -> bool:
        """Put the question that this key needs, if it needs one."""
        bound = self.active_bindings.get(key)
        if bound and bound.node is self and (words := question(self.session, bound.binding)):
            self._asked, self.state = key, self.session.tell(words, tone=Tone.REFUSED)
        return self._asked is not None

    def _edit_call(self, call: Call, key: str, char: str | None) -> bool:
        """Take a key into the call. A key that moves the cursor ends the call, and is not taken."""
        if char:
            self._show_call(call.typed(char))
        elif key == "backspace":
            self._show_call(call.erased() if call.text else None)
        elif key == "enter" or key in self.active_bindings:
            self._show_call(None)
            if key == "enter" and (cause := other_alphabet(call.text)):
                self.state = self.session.tell(cause, tone=Tone.REFUSED)
            elif key == "enter" and call.text:
                self.fire(call.text)
            return key in ("enter", "escape")
        return True

    def _show_call(self, call: Call | None) -> None:
        self._call = call
        if call is None:
            self.state = self.session.tell()
        else:
            self.state = self.session.tell(call.prompt, tone=Tone.REFUSED)
            self.board.cursor = call.aim(self.board.cursor or 0)

    @on(TargetBoard.Chosen)
    def _fire_at_chosen(self, chosen: TargetBoard.Chosen) -> None:
        self.fire(chosen.cell)

    def fire(self, target: int | str) -> None:
        """Fire at a cell, and show the result if that ends the game."""
        self._asked, self._row_key = None, ""
        if not self.session.match.over:
            self.state = self.session.fire(target)
        self.action_result()

    def action_result(self) -> None:
        if self.session.match.over:
            from .result import GameOverDialog

            self.refresh_bindings()
            self.app.push_screen(GameOverDialog(self.session, self.board))

    def action_switch_mode(self) -> None:
        self.state = self.session.show_ships(not self.session.record.open)

    def action_hint(self) -> None:
        self.state = self.session.assist()
        self.state = self.session.tell("The coach is thinking.")
        self._find_hint(self.session.state.target)

    @work(thread=True, group=HOLDS_INPUT)  # an Enter typed ahead is meant for the hinted cell
    def _find_hint(self, target: BoardState) -> None:
        for hint in in_turn(lambda: [hint_for(target)]):
            self.post_message(self.HintFound(hint))

    @on(HintFound)
    def _show_hint(self, found: HintFound) -> None:
        self.board.cursor = found.hint.cell
        self.state = self.session.tell(describe_hint(self.session.record.rules, found.hint))

    def action_heat_map(self) -> None:
        self.state = self.session.show_heat(not self.session.state.heat_on)

    @work(thread=True, exclusive=True, group="odds")
    def _find_odds(self, view: View) -> None:
        for odds in in_turn(lambda: [odds_for(view)]):
            self.post_message(self.OddsFound(view, odds))

    @on(OddsFound)
    def _show_heat(self, found: OddsFound) -> None:
        if found.view == self.session.state.target.view:
            self.state = self.session.take_heat(found.odds)

    def action_review(self) -> None:
        self.post_message(Review(self.session.record))

    def action_new_game(self) -> None:
        self.post_message(PlayAnother(self.session.record))

    def action_back(self) -> None:
        if self.focused is self.board:
            self.app.call_later(self.app.run_action, "setup")
        else:
            self.board.focus()
