"""Placing one's fleet before a duel."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from textual import events, on, work
from textual.app import ComposeResult
from textual.containers import Grid, Horizontal, Vertical

from ...engine import RulesError, deal
from ...engine.describe import goal, placing_rule
from ...session.game.play import learns, recall_fleets, time_to_sink
from ...storage.database import Database
from ...storage.games import Record
from ...storage.history import forget_fleets
from ..board.parts import RIGHT_BUTTON, Cell
from ..board.sea_map import SeaMap
from ..common import keymap
from ..common.controls import KeyButton, KeyFooter
from ..common.keys import PAGE_KEYS, command
from ..common.navigation import Open
from ..common.screens import STYLES, Page
from ..common.text import STATE
from ..common.work import HOLDS_INPUT, errors_shown, in_background, while_busy
from .widgets import HOW, FleetBoard, FleetList, Guidance, Instructions, PlacementState, SinkingTime

_SURE = "Press Delete again to make the expert forget where you like to put your ships."


class PlacementScreen(Page[PlacementState]):
    """Lets the player rearrange a dealt fleet, and opens the duel with it."""

    CSS_PATH = STYLES / "placement.tcss"
    AUTO_FOCUS = "FleetBoard"
    BINDINGS = [
        command("enter", "enter('start')", "Start", "On open water, start the duel"),
        command("enter", "enter('take')", "Pick up", "Pick the ship up"),
        command("enter", "enter('put')", "Put down", "Put the ship down"),
        command("space", "turn", "Turn", "Turn the ship"),
        keymap.SHUFFLE.bind("shuffle", "Shuffle the fleet"),
        command("delete,backspace", "forget", "", "Make the expert forget your habits", show=False),
        *PAGE_KEYS,
    ]

    def __init__(self, record: Record, database: Database) -> None:
        assert record.duel
        dealt = None if record.duel.placed else record.duel.fleet
        titles = record.rule_set.titles
        super().__init__(PlacementState(record.rules, titles, record.duel.fleet, dealt=dealt))
        self._database, self._record, self._duel = database, record, record.duel
        self.board = FleetBoard()
        self._grabbed: int | None = None  # the cell under a mouse button that is still down

    def compose(self) -> ComposeResult:
        with Horizontal(id="body"):
            yield self.board.data_bind(STATE)
            with Vertical(classes="side"):
                yield Instructions(classes="panel muted").data_bind(STATE)
                yield FleetList().data_bind(STATE)
                yield SeaMap()
                estimate = SinkingTime().data_bind(STATE)
                estimate.border_title = f"Against {self._duel.level}"
                yield estimate
                with Grid(id="buttons"):
                    yield KeyButton("space", "Turn", "screen.turn", focus=False)
                    yield KeyButton(*keymap.SHUFFLE, "screen.shuffle", focus=False)
                    yield KeyButton("enter", "Start", "screen.start").add_class("-main")
        yield Guidance(id="status").data_bind(STATE)
        yield KeyFooter()

    def on_mount(self) -> None:
        self.watch(self.board, "cursor", self._follow_cursor, init=False)
        self.board.cursor = self.state.water
        self.call_after_refresh(self._try_fleet)

    def watch_state(self, before: PlacementState, state: PlacementState) -> None:
        if state.fleet != before.fleet:
            self._try_fleet()
        if state.enter_does != before.enter_does:
            self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "enter":
            return parameters == (self.state.enter_does,)
        return action != "forget" or (learns(self._record) and not self.state.held)

    def _try_fleet(self) -> None:
        """Have the opponent play against the fleet, to show how long that takes it."""
        fleet = self.state.fleet

        def show(shots: float) -> None:
            self.state = replace(self.state, estimate=(fleet, shots))

        in_background(self, "estimate", partial(time_to_sink, self._record, fleet), show)

    def action_forget(self) -> None:
        """Make the expert forget the earlier fleets, at the second press."""
        if self.state.complaint != _SURE:
            self.state = replace(self.state, complaint=_SURE)
            return
        self.state = replace(self.state, complaint=None)
        with errors_shown(self):
            forget_fleets(self._database)
            self.notify("The expert has forgotten your fleets. Your games stay in the history.")
            recall_fleets(self._database, self._record)
            self._try_fleet()

    def explanation(self) -> tuple[str, Sequence[str]]:
        rules = self._record.rules
        return "Place your fleet", [HOW, placing_rule(rules), goal(rules, self._duel.turns)]

    def _follow_cursor(self, cursor: int) -> None:
        self.state = replace(self.state, cursor=cursor, complaint=None)

    def action_enter(self, deed: str) -> None:
        if deed == "start":
            self.action_start()
        else:
            self._take_or_put()

    @on(FleetBoard.Chosen)
    def _take_or_put(self) -> None:
        state = self.state
        self.state = state.put_down() if state.held else state.taking(state.cursor)

    def on_cell_grabbed(self, grabbed: Cell.Grabbed) -> None:
        self._grabbed = None if self.state.held else grabbed.cell

    def on_enter(self, enter: events.Enter) -> None:
        if not isinstance(enter.node, Cell):
            return
        if self._grabbed not in (None, enter.node.cell) and not self.state.held:
            self.state = self.state.taking(self._grabbed or 0)
        if self.state.held:
            self.board.cursor = enter.node.cell

    def on_cell_released(self, released: Cell.Released) -> None:
        if self._grabbed not in (None, released.cell) and self.state.held:
            self.state = self.state.put_down()
        self._grabbed = None

    def on_mouse_up(self) -> None:
        self._grabbed = None

    def on_click(self, click: events.Click) -> None:
        if click.button == RIGHT_BUTTON and isinstance(click.widget, Cell):
            self.board.cursor = click.widget.cell
            self.action_turn()

    def action_turn(self) -> None:
        self.state = self.state.turned()

    @work(group=HOLDS_INPUT)
    async def action_shuffle(self) -> None:
        shuffle = partial(deal, self.state.rules)
        try:
            fleet = await while_busy(self.app, "Shuffling the fleet", shuffle)
        except RulesError:
            complaint = "This fleet is so dense that no other layout was found. Try again."
            self.state = replace(self.state, complaint=complaint)
        else:
            self.state = replace(self.state, fleet=fleet, dealt=fleet, held=None, complaint=None)
            self.board.cursor = self.state.water

    def action_start(self) -> None:
        """Begin the duel, unless the ship in hand cannot be put down."""
        if self.state.held:
            self.state = self.state.put_down()
        if not self.state.held:
            fleet = self.state.fleet
            duel = replace(self._duel, fleet=fleet, placed=fleet != self.state.dealt)
            self.post_message(Open(replace(self._record, duel=duel)))

    def action_back(self) -> None:
        if self.state.held or self.state.complaint == _SURE:
            self.state = replace(self.state, held=None, complaint=None)
        else:
            self.dismiss()
