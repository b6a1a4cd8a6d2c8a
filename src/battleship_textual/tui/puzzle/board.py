"""The puzzle's board: the shared grid, with a count beside each row and under each column."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.geometry import Offset, Size
from textual.widgets import Button

from ...puzzle.forms.own import format_count
from ...puzzle.marks import short_lines
from ...session.puzzle.state import PuzzleState
from ..board.axis import Axis
from ..board.scene import Scene
from ..board.steered import SteeredBoard
from ..board.tiles import Look
from .scene import PuzzleScene, with_tall_cells

_SPACE_FOR_COUNTS = Size(3, 1)
_SIGNS = {"": " ", "met": "✓", "over": "!"}


class PuzzleBoard(SteeredBoard):
    state: var[PuzzleState | None] = var(None)

    def __init__(self) -> None:
        super().__init__()
        self._row_counts = Axis(across=False, id="row-counts")
        self._column_counts = Axis(across=True, id="column-counts")

    def axes(self) -> ComposeResult:
        yield self._column_counts
        yield self._row_counts
        yield from super().axes()

    def room_for_axes(self, scene: Scene) -> Size:
        return super().room_for_axes(scene) + _SPACE_FOR_COUNTS

    def look(self, scene: Scene, cell: int) -> Look:
        """Unknown cells are grey, so that only water is blue."""
        look = super().look(scene, cell)
        if look.water in ("sea", "lit") and self.state and not self.state.solved:
            checker = "fog-dim" if sum(self.window.locate(cell)) % 2 else "fog"
            look = look._replace(water="fog-lit" if look.water == "lit" else checker)
        # A cell of one line is too flat to show a piece's shape.
        width, height = self.window.pitch
        return with_tall_cells(look) if height > 1 else look._replace(glyph=look.glyph[:width])

    def cell_nearest(self, screen_offset: Offset) -> int:
        (x, y), (width, height) = screen_offset - self.buttons[0].region.offset, self.window.pitch
        return self.window.cell_at(self.window.corner + Offset(x // width, y // height))

    def label(self, scene: Scene) -> None:
        super().label(scene)
        if self.state:
            puzzle, tones = self.state.puzzle, _count_tones(self.state)
            counts = [
                f"{format_count(line.wanted):>2}{_SIGNS[tone]}"
                for line, tone in zip(puzzle.lines, tones, strict=True)
            ]
            size, pitch = puzzle.size, self.window.pitch
            self._row_counts.show(counts[:size], pitch, None, tones[:size])
            self._column_counts.show(counts[size:], pitch, None, tones[size:])

    def label_tones(self) -> tuple[Sequence[str], Sequence[str]]:
        """Highlight the letters and numbers that a hint names."""
        if not (self.state and self.state.hint):
            return (), ()
        hint, size = self.state.hint, self.state.puzzle.size
        named = {line for said in (hint.statement, *hint.chain) for line in said.lines}
        tones = ["named" if line in named else "" for line in range(2 * size)]
        return tones[size:], tones[:size]

    def watch_state(self, before: PuzzleState | None, state: PuzzleState | None) -> None:
        if state is None or (before and _shown(before) == _shown(state)):
            return
        if state.solved:
            self.cursor = None
        self.scene = PuzzleScene(state)
        if before and state.solved:
            self.celebrate()

    def on_button_pressed(self, pressed: Button.Pressed) -> None:
        pressed.prevent_default()  # the cell was marked as the mouse button went down
        pressed.stop()


def _shown(state: PuzzleState) -> object:
    """Return what the board shows of a state, so that a tick of the clock repaints nothing."""
    return state.marks, state.checkpoint, state.hint


def _count_tones(state: PuzzleState) -> list[str]:
    """Tell whether each count is met or broken, by the marks or by the end of a hint's chain."""
    known, puzzle = state.known, state.puzzle
    failure = state.hint and state.hint.contradiction
    failing = puzzle.mask(failure.focus) if failure else 0
    tones = [
        "" if more is None or more > 0 else "over" if more else "met" for more in known.missing
    ]
    broken = [at for at, line in enumerate(puzzle.lines) if line.mask == failing]
    for at in short_lines(known) + broken:
        tones[at] = "over"
    return tones
