"""The column of panels beside the board."""

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.reactive import var

from ...session.state import PlayState
from ..board.board import Board
from ..board.sea_map import SeaMap
from ..common.panels import HeatLegend
from .boards import OwnBoard
from .panels import GameLog, HintLegend, ShotCounter, TargetFleet


class Sidebar(Vertical):
    """The shots, the fleet, the maps and the log."""

    state: var[PlayState | None] = var(None)

    def __init__(self, board: Board, *, duel: bool) -> None:
        super().__init__()
        self._board, self._duel = board, duel

    def compose(self) -> ComposeResult:
        if not self._duel:
            yield ShotCounter().data_bind(Sidebar.state)
        yield TargetFleet().data_bind(Sidebar.state)
        with Horizontal(id="charts"):
            if self._duel:
                yield OwnBoard().data_bind(Sidebar.state)
            yield SeaMap(self._board)
        yield HeatLegend(self._board).data_bind(Sidebar.state)
        yield HintLegend().data_bind(Sidebar.state)
        yield GameLog().data_bind(Sidebar.state)

    def watch_state(self, state: PlayState | None) -> None:
        self.query_one(HeatLegend).display = bool(state and state.heat_on)

    def on_mount(self) -> None:
        self.call_after_refresh(self._tell_sizes)

    def _tell_sizes(self) -> None:
        """A widget mounted late gets no first Resize if any size is read before the next layout."""
        for panel in self.query("ShotCounter, OwnBoard, SeaMap, LogPanel"):
            panel.post_message(events.Resize(panel.region.size, panel.virtual_size))
