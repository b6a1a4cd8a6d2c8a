"""Placing one's fleet before a duel."""

from dataclasses import replace
from typing import ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Label

from ...engine.dealing import deal
from ...engine.describe import explain
from ...engine.errors import RulesError
from ...engine.layout import Layout
from ...engine.placing import HeldShip
from ...engine.view import View
from ...session.state import BoardState
from ...storage.games import Record
from ..coach import prepare_opponent
from ..commands import key
from ..widgets.bars import TitleBar
from ..widgets.board import Board
from ..widgets.board.scene import Scene
from ..widgets.board.steered import SteeredBoard
from ..widgets.controls import Action
from ..widgets.key_bar import KeyBar
from ..widgets.lines import Text
from .base import BACK, HELP, QUIT, Page

_HOW = (
    "Start with your ships as they lie, or move them first.\n\n"
    "Drag a ship, or pick it up and put it down with a click or Space."
)


class PlacementScreen(Page[Layout | None]):
    AUTO_FOCUS = "SteeredBoard"
    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter", "start", "Start", "Start, or put the ship down"),
        key("space", "take_or_put", "Pick up", "Pick a ship up, or put it down"),
        key("t", "turn", "Turn", "Turn the ship"),
        key("x", "shuffle", "Shuffle", "Shuffle the fleet"),
        replace(BACK, show=False),
        HELP,
        QUIT,
    ]

    def __init__(self, record: Record) -> None:
        super().__init__()
        assert record.duel
        self.rules, self.duel = record.rules, record.duel
        self.fleet = record.duel.fleet
        self._title = record.title
        self.grip: HeldShip | None = None
        self.board = SteeredBoard()
        self._pressed: int | None = None  # the cell under a mouse button that is still down

    def compose(self) -> ComposeResult:
        yield TitleBar(self._title)
        with Horizontal():
            yield self.board
            with Vertical(classes="side"):
                yield Label("Place your fleet", classes="heading")
                yield Label(_HOW)
                yield Label(explain(self.rules)[1], classes="muted")
                yield Action("enter", "Start", "screen.start")
                yield Action("t", "Turn", "screen.turn")
                yield Action("x", "Shuffle", "screen.shuffle")
        yield Text(id="status")
        yield KeyBar()

    def on_mount(self) -> None:
        for button in self.query(Action):
            button.can_focus = False  # the arrows stay with the board
        self._show()
        prepare_opponent(self, self.duel)

    def explanation(self) -> tuple[str, list[str]]:
        return "Place your fleet", [*_HOW.split("\n\n"), *explain(self.rules, self.duel.turns)[1:3]]

    @on(Board.Chosen)
    def action_take_or_put(self) -> None:
        if self.grip:
            self._put_down()
        else:
            self._take()

    @on(Board.Moved)
    def _follow_cursor(self) -> None:
        self._show()

    def on_mouse_down(self, press: events.MouseDown) -> None:
        self._pressed = None if self.grip else self.board.cell_under(press)

    def on_mouse_move(self, move: events.MouseMove) -> None:
        cell = self.board.cell_under(move)
        if cell is None:
            return
        if self._pressed not in (None, cell) and not self.grip:
            self.grip = HeldShip.taking(self.rules, self.fleet, self._pressed or 0)
        if self.grip and cell != self.board.cursor:
            self.board.cursor = cell
            self._show()

    def on_mouse_up(self, release: events.MouseUp) -> None:
        dragged = self._pressed not in (None, self.board.cell_under(release))
        self._pressed = None
        if dragged:
            self._put_down()

    def action_turn(self) -> None:
        held = self.grip is not None
        if not held:
            self._take()
        if self.grip:
            self.grip = self.grip.turned()
            if not held:
                self._put_down()
            self._show()

    def action_shuffle(self) -> None:
        try:
            self.fleet, self.grip = deal(self.rules), None
        except RulesError:
            self._show("This fleet is so dense that no other layout was found. Try again.")
        else:
            self._show()

    def action_start(self) -> None:
        if self.grip:
            self._put_down()
        else:
            self.dismiss(self.fleet)

    def action_back(self) -> None:
        if self.grip:
            self.grip = None
            self._show()
        else:
            self.dismiss(None)

    def _take(self) -> None:
        self.grip = HeldShip.taking(self.rules, self.fleet, self.board.cursor)
        self._show(None if self.grip else "There is no ship under the cursor.")

    def _put_down(self) -> None:
        if self.grip:
            moved, fault = self.grip.put(self.rules, self.fleet, self.board.cursor)
            if not fault:
                self.fleet, self.grip = moved, None
        self._show()

    def _show(self, complaint: str | None = None) -> None:
        fleet, held, advice = self.fleet, tuple[int, ...](), "Press Enter to start the duel."
        if self.grip:
            fleet, complaint = self.grip.put(self.rules, fleet, self.board.cursor)
            held = fleet[self.grip.index]
            name = self.rules.fleet[self.grip.index].name
            advice = f"Move the {name}, then click or press Space. Esc puts it back."
        waters = BoardState(View(self.rules), fleet)
        self.board.show(Scene(waters, cursor=True, own=True, held=held, held_fits=not complaint))
        self.query_one("#status", Text).show(
            [(complaint, "refused") if complaint else (advice, "")]
        )
