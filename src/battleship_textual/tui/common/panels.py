"""Panels on a position, for any screen that shows one."""

from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar

from textual.content import Content
from textual.geometry import Size

from ...engine.notation import cell_name
from ...odds import Odds
from ...session.coaching import percent
from ...session.narration import describe_doubt, progress
from ...session.state import BoardState
from ..board.board import Board
from ..board.layers import heat_scale
from .fleet import fleet_picture
from .text import MUTED, Panel, heat_legend, lines, set_titles


class HasTarget(Protocol):
    @property
    def target(self) -> BoardState: ...


class HasHeat(HasTarget, Protocol):
    @property
    def heat(self) -> Odds | None: ...


S = TypeVar("S", bound=HasTarget)


class FleetPanel(Panel[S]):
    """The fleet under the player's fire, with the ships known to be sunk."""

    def __init__(self, titles: Callable[[S], Sequence[str]] = lambda _: ["Fleet"]) -> None:
        super().__init__()
        self._titles = titles

    def describe(self, state: S) -> Content:
        target, (width, height) = state.target, self.size
        set_titles(self, self._titles(state), [progress(target)])
        self.query_ancestor(".side").set_class(bool(target.unnamed_lengths), "-doubt")
        note = [
            part for line in describe_doubt(target) for part in Content(line).wrap(max(1, width))
        ]
        return lines([fleet_picture(target.fleet, Size(width, height - len(note))), *note])


class HeatLegend(Panel[HasHeat]):
    """The heat map's scale, and its figure under the cursor."""

    def __init__(self, board: Board) -> None:
        super().__init__()
        self._board = board

    def on_mount(self) -> None:
        self.watch(self._board, "cursor", self.update_text, init=False)

    def describe(self, state: HasHeat) -> Content:
        view, cursor = state.target.view, self._board.cursor
        if not state.heat or cursor is None:
            set_titles(self, ["Heat map"])
            words = "No ship is left." if all(state.target.sunk) else "Working it out"
            return Content.styled(words, MUTED)
        chance = f"{cell_name(view.rules, cursor)}: {percent(state.heat.probabilities[cursor])}"
        kind = "exact" if state.heat.exact else "estimated"
        set_titles(self, [f"Heat map, {kind}", "Heat map"], [chance])
        return heat_legend(*heat_scale(view, state.heat))
