"""The review's board."""

from collections.abc import Iterator

from ..board import layers
from ..board.board import Board
from ..board.marks import incoming, marked
from ..board.scene import Battle, Layer, OwnBattle, Scene
from ..board.steered import SteeredBoard
from ..board.tiles import Look
from .state import ReviewState


class ReviewBoard(SteeredBoard[ReviewState]):
    """The board as it stood. Its cursor follows the shot that was fired, or aims another try."""

    @property
    def _aiming(self) -> bool:
        return bool(self.state and self.state.attempt)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Steer the cursor only while a shot is being tried again."""
        return self._aiming  # otherwise the arrows step

    def action_scroll_cells(self, cols: int, rows: int) -> None:
        """Only a cursor that aims is taken along. A shot of the game stays where it fell."""
        if self._aiming:
            super().action_scroll_cells(cols, rows)
        else:
            Board.action_scroll_cells(self, cols, rows)

    def look(self, scene: Scene, cell: int) -> Look:
        """The board's look. The cursor shows only while it aims, since a shot has its ring."""
        look = super().look(scene, cell)
        return look if self._aiming else look._replace(frame="")

    def watch_state(self, state: ReviewState) -> None:
        if state.own_board and state.own:
            self.scene = OwnBattle(state.own, incoming(state.own.rules, state.replies))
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
    if state.heat and state.stepping and not state.picture_marks:
        yield layers.heat(target.view, state.heat)
    yield marked(target.rules, state.marks)
