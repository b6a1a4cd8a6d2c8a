"""The placement screen's board and panels."""

from textual import events
from textual.content import Content

from ...engine.view import View
from ...session.state import BoardState, Tone
from ..board.layers import in_hand
from ..board.scene import OwnBattle
from ..board.steered import SteeredBoard
from ..common.fleet import fleet_picture
from ..common.text import KEY, MUTED, TONES, BoundStatic, Panel, set_titles
from .state import PlacementState

HOW = "Drag a ship, or pick it up with a click or Enter. Space or a right click turns it."


class FleetBoard(SteeredBoard[PlacementState]):
    """The player's own sea. The wheel turns a ship in hand."""

    def watch_state(self, state: PlacementState) -> None:
        fleet, fault = state.preview
        held = [fleet[state.held.index]] if state.held else []
        layers = [in_hand(state.rules, cells, fits=not fault) for cells in held]
        self.scene = OwnBattle(BoardState(View(state.rules), fleet), layers)

    def turn_wheel(self, event: events.MouseEvent, by: int) -> None:
        if self.state and self.state.held:
            self.call_next(self.run_action, "screen.turn")
        else:
            super().turn_wheel(event, by)


class Instructions(Panel[PlacementState]):
    def describe(self, state: PlacementState) -> Content:
        set_titles(self, state.titles)
        return Content(HOW)


class FleetList(Panel[PlacementState]):
    BORDER_TITLE = "Your fleet"

    def describe(self, state: PlacementState) -> Content:
        return fleet_picture([(ship, False) for ship in state.rules.fleet], self.size)


class SinkingTime(Panel[PlacementState]):
    """How long the opponent would take to sink the fleet as it lies."""

    def describe(self, state: PlacementState) -> Content:
        if state.estimate and state.estimate[0] == state.fleet:
            return Content.assemble("Sunk in ", (f"about {state.estimate[1]:,.0f}", KEY), " shots")
        return Content.styled("Trying your fleet", MUTED)


class Guidance(BoundStatic[PlacementState]):
    """What to do next, or why the ship in hand cannot go where it is."""

    def describe(self, state: PlacementState) -> Content:
        if fault := state.preview[1]:
            return Content.styled(fault, TONES[Tone.REFUSED])
        if state.held:
            name = state.rules.fleet[state.held.index].name
            return Content(f"Move the {name}, then click or press Enter. Esc puts it back.")
        if state.enter_does == "start":
            return Content("Move any ship that you like. Enter on open water starts the duel.")
        return Content("Enter picks this ship up. Enter on open water starts the duel.")
