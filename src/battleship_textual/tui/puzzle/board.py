"""The puzzle's board: the shared grid, with a count beside each row and under each column."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.geometry import Offset, Size
from textual.widgets import Button

from ...puzzle.forms.own import format_count
from ...puzzle.marks import short_lines
from ...puzzle.position import lines_of
from ...session.puzzle.state import PuzzleState
from ..board.axis import Axis
from ..board.scene import Scene
from ..board.steered import SteeredBoard
from ..board.tiles import Look
from .scene import PuzzleScene, drawn_out

_COUNTS = Size(3, 1)
_SIGNS = {"": " ", "met": "✓", "over": "!"}


class PuzzleBoard(SteeredBoard[PuzzleState]):
    """A board with the counts along two sides, each showing whether it is met or broken."""

    def __init__(self) -> None:
        super().__init__()
        self._row_counts = Axis(across=False, id="row-counts")
        self._column_counts = Axis(across=True, id="column-counts")

    def axes(self) -> ComposeResult:
        """The counts, and the labels."""
        yield self._column_counts
        yield self._row_counts
        yield from super().axes()

    def space_for_axes(self, scene: Scene) -> Size:
        """The labels' room, and the counts'."""
        return super().space_for_axes(scene) + _COUNTS

    def look(self, scene: Scene, cell: int) -> Look:
        """The board's look, with the unknown cells in grey, so that only water is blue."""
        look = super().look(scene, cell)
        if look.water in ("sea", "lit") and self.state and not self.state.solved:
            checker = "fog-dim" if sum(self.window.locate(cell)) % 2 else "fog"
            look = look._replace(water="fog-lit" if look.water == "lit" else checker)
        # A cell of one line is too flat to show a piece's shape.
        width, height = self.window.pitch
        return drawn_out(look) if height > 1 else look._replace(glyph=look.glyph[:width])

    def cell_nearest(self, screen_offset: Offset) -> int:
        """The cell under a point of the screen, or the nearest one."""
        (x, y), (width, height) = screen_offset - self.buttons[0].region.offset, self.window.pitch
        return self.window.cell_at(self.window.corner + Offset(x // width, y // height))

    def label(self, scene: Scene) -> None:
        """Bring the labels and the counts up to date."""
        super().label(scene)
        if self.state:
            puzzle, tones = self.state.puzzle, _count_tones(self.state)
            counts = [
                f"{format_count(line.wanted):>2}{_SIGNS[tone]}"
                for line, tone in zip(lines_of(puzzle), tones, strict=True)
            ]
            size, pitch = puzzle.size, self.window.pitch
            self._row_counts.show(counts[:size], pitch, None, tones[:size])
            self._column_counts.show(counts[size:], pitch, None, tones[size:])

    def label_tones(self) -> tuple[Sequence[str], Sequence[str]]:
        """The labels that a hint names stand out."""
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
    """All that the board shows of a state. The clock makes a new one every second."""
    return state.marks, state.checkpoint, state.hint


def _count_tones(state: PuzzleState) -> list[str]:
    """Whether each count is met or broken, by the marks or by the end of a hint's chain."""
    now, puzzle = state.position, state.puzzle
    failure = state.hint and state.hint.contradiction
    failing = puzzle.mask(failure.focus) if failure else 0
    tones = ["" if more is None or more > 0 else "over" if more else "met" for more in now.missing]
    broken = [at for at, line in enumerate(lines_of(puzzle)) if line.mask == failing]
    for at in short_lines(now) + broken:
        tones[at] = "over"
    return tones
