"""A fleet being laid out."""

from dataclasses import dataclass, replace

from ...engine.layout import Layout
from ...engine.placing import HeldShip
from ...engine.rules import Rules


@dataclass(frozen=True)
class PlacementState:
    """The fleet as it lies, and the ship in hand, which follows the cursor."""

    rules: Rules
    fleet: Layout
    cursor: int = 0
    held: HeldShip | None = None
    complaint: str | None = None
    dealt: Layout | None = None  # the fleet as it was last dealt, if it was
    estimate: tuple[Layout, float] | None = None  # the shots that the opponent needs for a fleet

    @property
    def preview(self) -> tuple[Layout, str | None]:
        """The fleet with the ship in hand at the cursor, and why it may not lie so."""
        if self.held:
            return self.held.put(self.rules, self.fleet, self.cursor)
        return self.fleet, self.complaint

    @property
    def on_water(self) -> bool:
        """Whether the hand is empty, and no ship lies under the cursor."""
        return not (self.held or any(self.cursor in ship for ship in self.fleet))

    @property
    def water(self) -> int:
        """The cursor's cell if no ship lies there, or else the next such cell."""
        ships, cells = {cell for ship in self.fleet for cell in ship}, self.rules.cells
        onward = ((self.cursor + step) % cells for step in range(cells))
        return next((cell for cell in onward if cell not in ships), self.cursor)

    def taking(self, cell: int) -> "PlacementState":
        held = HeldShip.taking(self.rules, self.fleet, cell)
        return replace(self, held=held, complaint=None if held else "There is no ship there.")

    def put_down(self) -> "PlacementState":
        fleet, fault = self.preview
        return self if fault else replace(self, fleet=fleet, held=None)

    def turned(self) -> "PlacementState":
        """With the ship in hand turned, or else the one under the cursor."""
        if self.held:
            return replace(self, held=self.held.turned())
        state = self.taking(self.cursor)
        return state.turned().put_down() if state.held else state
