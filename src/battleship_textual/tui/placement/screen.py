"""Placing one's fleet before a duel."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from textual import on, work
from textual.app import ComposeResult
from textual.containers import Grid, Horizontal, Vertical, VerticalGroup
from textual.content import Content
from textual.message import Message
from textual.reactive import Initialize, var
from textual.widgets import Footer, Label

from ...engine.dealing import deal
from ...engine.describe import goal, placing_rule
from ...engine.errors import RulesError
from ...engine.layout import Layout
from ...session.opponent import learns, recall_fleets, time_to_sink
from ...storage.database import Database
from ...storage.games import Record
from ..board.cell import Cell
from ..board.sea_map import SeaMap
from ..common.controls import KeyButton
from ..common.keys import BACK, HELP, QUIT, command
from ..common.memory import forget
from ..common.screens import Page
from ..common.work import in_turn, while_busy
from ..patches.ordering import HOLDS_INPUT
from ..styles import STYLES
from .state import PlacementState
from .widgets import Advice, FleetBoard, FleetList, Forecast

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
        command("f", "forget", "Forget", "Make the expert forget your habits", show=False),
        BACK,
        HELP,
        QUIT,
    ]

    def _first_state(self) -> PlacementState:
        fleet = self._duel.fleet
        return PlacementState(self._record.rules, fleet, dealt=None if self._duel.placed else fleet)

    state: var[PlacementState] = var(Initialize(_first_state), init=False)

    @dataclass
    class Estimated(Message):
        """The opponent has had more tries at a fleet."""

        fleet: Layout
        shots: float

    def __init__(self, record: Record, database: Database) -> None:
        super().__init__()
        self._database = database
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
                forecast = Forecast().data_bind(PlacementScreen.state)
                forecast.border_title = f"To sink it, {self._duel.level}"
                yield forecast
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
        self.call_after_refresh(self._try_fleet, self.state.fleet)

    def watch_state(self, before: PlacementState, state: PlacementState) -> None:
        if state.fleet != before.fleet:
            self._try_fleet(state.fleet)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "forget" or learns(self._record)

    @work(thread=True, exclusive=True, group="forecast")
    def _try_fleet(self, fleet: Layout) -> None:
        for shots, _ in groupby(filter(None, in_turn(lambda: time_to_sink(self._record, fleet)))):
            self.post_message(self.Estimated(fleet, shots))

    @on(Estimated)
    def _take_estimate(self, found: Estimated) -> None:
        self.state = replace(self.state, estimate=(found.fleet, found.shots))

    def action_forget(self) -> None:
        if forget(self.app, self._database):
            recall_fleets(self._database, self._record)
            self._try_fleet(self.state.fleet)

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
            self.state = replace(self.state, fleet=fleet, dealt=fleet, held=None, complaint=None)

    def action_start(self) -> None:
        if self.state.held:
            self.state = self.state.put_down()
        else:
            fleet = self.state.fleet
            duel = replace(self._duel, fleet=fleet, placed=fleet != self.state.dealt)
            self.dismiss(replace(self._record, duel=duel))

    def action_back(self) -> None:
        if self.state.held:
            self.state = replace(self.state, held=None)
        else:
            self.dismiss(None)
