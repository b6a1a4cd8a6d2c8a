"""The play screen. It alone changes the game; its widgets are bound to `state`."""

from asyncio import to_thread
from collections.abc import Sequence
from dataclasses import replace

from textual import events, on, work
from textual.app import ComposeResult

from ...engine import explain
from ...odds import Odds
from ...session.coaching import describe_hint, hint_for, odds_for
from ...session.game.play import Session
from ...session.state import PlayState, Tone
from ..common import keymap
from ..common.keys import FRONT, HISTORY, PAGE_KEYS, command
from ..common.navigation import Review, another_game
from ..common.prompt import Call, PromptPage, Typing
from ..common.screens import HEADING
from ..common.text import STATE, fitting
from ..common.work import HOLDS_INPUT, errors_shown, in_background
from .early_review import EarlyReview
from .widgets import IncomingLine, StatusLine, TargetBoard


class PlayScreen(PromptPage[PlayState]):
    BINDINGS = [
        command("enter", "result", "Result", "Show the result"),
        command("slash", "call", "Call", "Call a cell by name, or just type it"),
        keymap.OPEN.bind("switch_mode", "Open or hidden mode"),
        keymap.HINT.bind("hint", "Hint: the coach's shot"),
        keymap.HEAT.bind("heat_map", "Heat map on or off"),
        keymap.REVIEW.bind("review", "Review this game"),
        keymap.NEW.bind("new_game", "New game"),
        HISTORY,
        replace(FRONT, show=False),
        *PAGE_KEYS,
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session.state, TargetBoard(), StatusLine)
        self.set_class(bool(session.record.duel), "-duel")
        self.session = session
        self.early_review = EarlyReview(self, session.record)

    def compose(self) -> ComposeResult:
        yield from super().compose()
        if self.session.record.duel:
            yield IncomingLine().data_bind(STATE)

    def on_board_drawn(self) -> None:
        """Add the panels once the board is in sight, which shows it 50 to 70 ms sooner."""
        if not (side := self.query_one(".side")).children:
            from .sidebar import Sidebar

            sidebar = Sidebar(duel=bool(self.session.record.duel))
            side.mount(sidebar.data_bind(STATE))
            self.call_after_refresh(self.early_review.catch_up)

    def begin(self, session: Session) -> None:
        """Play another game on this screen."""
        self.session, self.prompt.typing = session, Typing()
        self.early_review = EarlyReview(self, session.record)
        self.call_after_refresh(self.early_review.catch_up)
        self.board.stop_effects()
        self.board.cursor = None  # the next board may be smaller
        self.state = session.state
        self.set_focus(self.board)
        self.refresh_bindings()
        self.call_later(self._take_up)

    @on(events.Mount)
    def _take_up(self) -> None:
        """Take the game up where it was left: at the last shot, or at its result."""
        state = self.session.state
        self._show(state)
        shots = state.target.view.shots
        self.board.cursor = None if state.ending else shots[-1].cell if shots else 0
        self.action_result()

    def _show(self, state: PlayState) -> None:
        """Show the state after an action, and bring the heat map up to date."""
        self.state = state
        if state.heat_on:
            view = state.target.view
            in_background(self, "odds", lambda: [odds_for(view)], self._show_odds)

    def _show_odds(self, odds: Odds) -> None:
        self.state = self.session.take_heat(odds)

    def explanation(self) -> tuple[str, Sequence[str]]:
        rule_set = self.session.record.rule_set
        return fitting(rule_set.titles, HEADING), explain(rule_set.rules, rule_set.turns)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        over = self.session.match.over
        if action in ("call", "switch_mode", "hint", "heat_map"):
            return not over
        return over or action not in ("result", "review")

    def action_back(self) -> None:
        if any(entry.tone is Tone.REFUSED for entry in self.session.state.latest):
            self.state = self.session.tell()
        else:
            self.dismiss()

    def take_call(self, call: Call) -> None:
        self.fire(call.text)  # the game refuses a bad one in its own words

    @on(TargetBoard.Chosen)
    def _fire_at_chosen(self, chosen: TargetBoard.Chosen) -> None:
        self.fire(chosen.cell)

    def fire(self, target: int | str) -> None:
        """Fire at a cell, and show the result if that ends the game."""
        if not self.session.match.over:
            self._show(self.session.fire(target))
            self.early_review.catch_up_soon()
        self.action_result(after_call=isinstance(target, str))

    def action_result(self, after_call: bool = False) -> None:
        if self.session.match.over:
            from .result import GameOverDialog

            card = GameOverDialog(self.session, self.board, self.early_review, after_call)
            # The shot that lost a duel is on the player's own board, which moves out of the way.
            self.set_class(card.lost_duel, "-beside-card")
            self.app.push_screen(card)

    def on_screen_resume(self) -> None:
        if self.is_active:
            self.remove_class("-beside-card")

    def action_switch_mode(self) -> None:
        self._show(self.session.show_ships(not self.session.record.open))

    @work(group=HOLDS_INPUT)  # a key that is typed ahead is meant for the hinted cell
    async def action_hint(self) -> None:
        self._show(self.session.assist())
        self.state = self.session.tell("The coach is thinking.")
        with errors_shown(self):
            hint = await to_thread(hint_for, self.session.state.target)
            self.board.cursor = hint.cell
            self.state = self.session.tell(describe_hint(self.state.rules, hint), hint=hint)

    def action_heat_map(self) -> None:
        self._show(self.session.show_heat(not self.session.state.heat_on))

    def action_review(self) -> None:
        self.post_message(Review(self.session.record))

    def action_new_game(self) -> None:
        self.post_message(another_game(self.session.record))
