"""A fleet being laid out, and the board and the panels that show it."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from textual import events
from textual.content import Content
from textual.geometry import clamp

from ...engine import Rules, View
from ...engine.layout import Layout, is_vertical, placement_fault, ship_cells
from ...session.state import BoardState, Tone
from ..board.scene import OwnBattle, in_hand
from ..board.steered import SteeredBoard
from ..common.fleet import fleet_picture
from ..common.text import KEY, MUTED, TONES, BoundStatic, Panel, set_titles

HOW = "Drag a ship, or pick it up with a click or Enter. Space or a right click turns it."


class HeldShip(NamedTuple):
    """The ship that the player is moving, held by one of its cells."""

    number: int  # in the fleet
    at: int  # which of its cells, from the top or left
    vertical: bool


@dataclass(frozen=True)
class PlacementState:
    """The fleet as it lies, and the ship in hand, which follows the cursor."""

    rules: Rules
    titles: list[str]
    fleet: Layout
    cursor: int = 0
    held: HeldShip | None = None
    complaint: str | None = None
    dealt: Layout | None = None  # the fleet as it was last dealt, if it was
    estimate: tuple[Layout, float] | None = None  # the shots that the opponent needs for a fleet

    @property
    def preview(self) -> tuple[Layout, str | None]:
        """The fleet with the ship in hand at the cursor, and why it may not lie so."""
        if not self.held:
            return self.fleet, self.complaint
        rules, (number, at, vertical) = self.rules, self.held
        length, (row, col) = rules.lengths[number], divmod(self.cursor, rules.cols)
        if vertical:
            row = clamp(row - at, 0, rules.rows - length)
        else:
            col = clamp(col - at, 0, rules.cols - length)
        cells = ship_cells(rules, row * rules.cols + col, length, vertical)
        moved = (*self.fleet[:number], cells, *self.fleet[number + 1 :])
        return moved, placement_fault(rules, moved, number)

    @property
    def enter_does(self) -> str:
        """Enter puts down the ship in hand, takes the one under the cursor, or else starts."""
        if self.held:
            return "put"
        return "take" if any(self.cursor in ship for ship in self.fleet) else "start"

    @property
    def water(self) -> int:
        """The cursor's cell if no ship lies there, or else the next such cell."""
        ships, cells = {cell for ship in self.fleet for cell in ship}, self.rules.cells
        onward = ((self.cursor + step) % cells for step in range(cells))
        return next((cell for cell in onward if cell not in ships), self.cursor)

    def taking(self, cell: int) -> "PlacementState":
        for number, cells in enumerate(self.fleet):
            if cell in cells:
                held = HeldShip(number, cells.index(cell), is_vertical(self.rules, cells))
                return replace(self, held=held, complaint=None)
        return replace(self, complaint="There is no ship there.")

    def put_down(self) -> "PlacementState":
        fleet, fault = self.preview
        return self if fault else replace(self, fleet=fleet, held=None)

    def turned(self) -> "PlacementState":
        """With the ship in hand turned, or else the one under the cursor."""
        if self.held:
            return replace(self, held=self.held._replace(vertical=not self.held.vertical))
        state = self.taking(self.cursor)
        return state.turned().put_down() if state.held else state


class FleetBoard(SteeredBoard[PlacementState]):
    """The player's own sea. The wheel turns a ship in hand."""

    def watch_state(self, state: PlacementState) -> None:
        fleet, fault = state.preview
        held = [fleet[state.held.number]] if state.held else []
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
            name = state.rules.fleet[state.held.number].name
            return Content(f"Move the {name}, then click or press Enter. Esc puts it back.")
        if state.enter_does == "start":
            return Content("Move any ship that you like. Enter on open water starts the duel.")
        return Content("Enter picks this ship up. Enter on open water starts the duel.")
