"""The play screen's boards: each turns the state into a scene, and a new shot into an effect."""

from contextlib import suppress
from itertools import takewhile
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.reactive import var

from ...engine.errors import ShotError
from ...engine.match import Side
from ...engine.notation import parse_cell
from ...session.state import PlayState, Tone
from ..commands import key
from .board import SCROLL_KEYS, Board
from .board.scene import Scene
from .board.steered import SteeredBoard

_SECONDS = {Tone.MISS: 0.2, Tone.HIT: 0.3, Tone.SUNK: 0.7}


class GameBoard(Board):
    SIDE: ClassVar[Side]

    state: var[PlayState | None] = var(None)

    def scene_for(self, state: PlayState) -> Scene:
        raise NotImplementedError

    def watch_state(self, before: PlayState | None, state: PlayState | None) -> None:
        if state is None:
            return
        scene, flashes = self.scene_for(state), dict[int, Tone]()
        for line in state.latest if before and before.log is not state.log else ():
            if line.side is self.SIDE and line.cell is not None:
                wreck = (cells for cells in scene.waters.wrecks if line.cell in cells)
                flashes |= dict.fromkeys(next(wreck, [line.cell]), line.tone)
        self.show(scene, flashes, max(map(_SECONDS.__getitem__, flashes.values()), default=0))


class TargetBoard(GameBoard, SteeredBoard, can_focus=True):
    SIDE = Side.PLAYER
    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter,space", "choose", "Fire", "Fire at the cursor"),
        key("enter,space", "mark", "Mark", "Mark or unmark a cell for the salvo"),
    ]

    def scene_for(self, state: PlayState) -> Scene:
        return Scene(state.target, heat=state.heat, cursor=not state.ending)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self.state and action in ("choose", "mark"):
            return not self.state.ending and (action == "mark") == bool(self.state.salvo)
        return True

    def action_mark(self) -> None:
        self.action_choose()

    def point_at(self, call: str) -> None:
        """Move the cursor to a called cell, if the call names one."""
        if self.state:
            with suppress(ShotError):
                self.cursor = parse_cell(self.state.rules, call)


class OwnBoard(GameBoard, can_focus=True):
    """The player's fleet in a duel, with the computer's last shots pinned and kept in view."""

    SIDE = Side.COMPUTER
    BINDINGS: ClassVar[list[BindingType]] = [
        *SCROLL_KEYS,
        Binding("escape", "screen.back", "Stop scrolling your fleet"),
    ]

    def allow_focus(self) -> bool:
        return self.window.shown != self.window.board

    def focus_on_click(self) -> bool:
        return False

    def scene_for(self, state: PlayState) -> Scene:
        assert state.own
        shots = (line for line in reversed(state.log) if line.cell is not None)
        last = next((line for line in shots if line.side is self.SIDE), None)
        turn = [last, *takewhile(lambda line: line.side is self.SIDE, shots)] if last else []
        pins = [line.cell for line in turn if line.cell is not None]
        return Scene(state.own, pins=frozenset(pins), own=True, focus=pins[0] if pins else None)
