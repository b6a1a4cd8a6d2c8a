"""The review's board."""

from collections.abc import Iterator

from textual.reactive import var

from ..board import layers
from ..board.board import Board
from ..board.scene import Battle, Layer, OwnBattle
from ..board.steered import SteeredBoard
from .state import ReviewState


class ReviewBoard(SteeredBoard):
    """The board as it stood. Its cursor shows the shot that was fired, or aims another try."""

    state: var[ReviewState | None] = var(None)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Steer the cursor only while a shot is being tried again."""
        return bool(self.state and self.state.attempt)  # otherwise the arrows step

    def scroll_cells(self, cols: int, rows: int) -> None:
        """Only a cursor that aims is taken along. A shot of the game stays where it fell."""
        if self.state and self.state.attempt:
            super().scroll_cells(cols, rows)
        else:
            Board.scroll_cells(self, cols, rows)

    def watch_state(self, state: ReviewState | None) -> None:
        if state is None:
            return
        if state.own_board and state.own:
            self.scene = OwnBattle(state.own, [layers.pinned([s.cell for s in state.replies])])
        else:
            self.scene = Battle(state.target, list(_layers(state)))
        if not state.attempt:
            shows_shot = state.stepping and not state.own_board
            self.cursor = state.shot.cell if state.shot and shows_shot else None


def _layers(state: ReviewState) -> Iterator[Layer]:
    target = state.target
    if state.shot is None and state.replay.finished:
        yield layers.revealed(target)
    if state.shot is None or state.seeking:
        return
    if state.heat and state.stepping:
        yield layers.heat(target.view, state.heat)
    if state.picture:
        yield layers.picture(target.rules, state.picture)
    yield layers.salvo(target.marks)
    yield layers.pinned(state.pinned, water="mark")
