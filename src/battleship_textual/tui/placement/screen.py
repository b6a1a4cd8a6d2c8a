"""Placing one's fleet before a duel."""

from collections.abc import Sequence
from dataclasses import replace

from textual import on, work
from textual.app import ComposeResult
from textual.containers import Grid, Horizontal, Vertical, VerticalGroup
from textual.content import Content
from textual.reactive import Initialize, var
from textual.widgets import Footer, Label

from ...engine.dealing import deal
from ...engine.describe import goal, placing_rule
from ...engine.errors import RulesError
from ...players.registry import PLAYERS
from ...storage.games import Record
from ..board.cell import Cell
from ..board.sea_map import SeaMap
from ..common.controls import KeyButton
from ..common.keys import BACK, HELP, QUIT, command
from ..common.screens import Page
from ..common.work import while_busy
from ..patches.ordering import HOLDS_INPUT
from ..styles import STYLES
from .state import PlacementState
from .widgets import Advice, FleetBoard, FleetList

_HOW = "Drag a ship, or pick it up with a click or Space. Right click or the wheel turns it."


class PlacementScreen(Page[Record | None]):
    """Lets the player rearrange a dealt fleet, and returns the duel with it."""

    CSS_PATH = STYLES / "placement.tcss"
    AUTO_FOCUS = "FleetBoard"
    BINDINGS = [
        command("enter", "start", "Start", "Start, or put the ship down"),
        command("space", "take_or_put", "Pick up", "Pick a ship up, or put it down"),
        command("t", "turn", "Turn", "Turn the ship"),
        command("x", "shuffle", "Shuffle", "Shuffle the fleet"),
        BACK,
        HELP,
        QUIT,
    ]

    def _first_state(self) -> PlacementState:
        return PlacementState(self._record.rules, self._duel.fleet)

    state: var[PlacementState] = var(Initialize(_first_state), init=False)

    def __init__(self, record: Record) -> None:
        super().__init__()
        assert record.duel
        self._record, self._duel = record, record.duel
        self.board = FleetBoard()
        self._grabbed: int | None = None  # the cell under a mouse button that is still down

    def compose(self) -> ComposeResult:
        with Horizontal(id="body"):
            yield self.board.data_bind(PlacementScreen.state)
            with Vertical(classes="side"):
                with VerticalGroup(classes="panel") as panel:
                    panel.border_title = Content(self._record.title)
                    yield Label(_HOW, classes="muted")
                yield FleetList().data_bind(PlacementScreen.state)
                yield SeaMap(self.board)
                with Grid(id="buttons"):
                    yield KeyButton("t", "Turn", "screen.turn", focus=False)
                    yield KeyButton("x", "Shuffle", "screen.shuffle", focus=False)
                    yield KeyButton("enter", "Start", "screen.start", focus=False).add_class(
                        "-main"
                    )
        yield Advice(id="status").data_bind(PlacementScreen.state)
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self.watch(self.board, "cursor", self._follow_cursor, init=False)
        self.run_worker(PLAYERS[self._duel.level].prepare, thread=True)

    def explanation(self) -> tuple[str, Sequence[str]]:
        """How ships are moved, and where they may lie."""
        rules = self._record.rules
        return "Place your fleet", [_HOW, placing_rule(rules), goal(rules, self._duel.turns)]

    def _follow_cursor(self, cursor: int) -> None:
        self.state = replace(self.state, cursor=cursor, complaint=None)

    @on(FleetBoard.Chosen)
    def action_take_or_put(self) -> None:
        state = replace(self.state, cursor=self.board.cursor or 0)
        self.state = state.put_down() if state.held else state.taking(state.cursor)

    def on_cell_grabbed(self, grabbed: Cell.Grabbed) -> None:
        self._grabbed = None if self.state.held else grabbed.cell

    def on_cell_entered(self, entered: Cell.Entered) -> None:
        if self._grabbed not in (None, entered.cell) and not self.state.held:
            self.state = self.state.taking(self._grabbed or 0)
        if self.state.held:
            self.board.cursor = entered.cell

    def on_cell_released(self, released: Cell.Released) -> None:
        if self._grabbed not in (None, released.cell) and self.state.held:
            self.state = self.state.put_down()
        self._grabbed = None

    def on_mouse_up(self) -> None:
        self._grabbed = None

    def on_cell_right_clicked(self, clicked: Cell.RightClicked) -> None:
        self.board.cursor = clicked.cell
        self.state = replace(self.state, cursor=clicked.cell).turned()

    @on(FleetBoard.Turned)
    def action_turn(self) -> None:
        self.state = self.state.turned()

    @work(group=HOLDS_INPUT)
    async def action_shuffle(self) -> None:
        try:
            fleet = await while_busy(self.app, "Shuffling…", lambda: deal(self._record.rules))
        except RulesError:
            complaint = "This fleet is so dense that no other layout was found. Try again."
            self.state = replace(self.state, complaint=complaint)
        else:
            self.state = replace(self.state, fleet=fleet, held=None, complaint=None)

    def action_start(self) -> None:
        if self.state.held:
            self.state = self.state.put_down()
        else:
            self.dismiss(replace(self._record, duel=replace(self._duel, fleet=self.state.fleet)))

    def action_back(self) -> None:
        if self.state.held:
            self.state = replace(self.state, held=None)
        else:
            self.dismiss(None)
