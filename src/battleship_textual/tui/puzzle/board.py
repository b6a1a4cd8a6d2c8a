"""The puzzle's board: the shared grid, with a count beside each row and under each column."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from textual.app import ComposeResult
from textual.geometry import Size
from textual.reactive import var
from textual.widgets import Button

from ...engine.notation import row_letters
from ...puzzle.marks import piece, touching
from ...puzzle.model import BOTTOM, LEFT, MIDDLE, RIGHT, SINGLE, TOP, UNKNOWN, WATER
from ...puzzle.position import Position, lines_of
from ...session.puzzle_play import PuzzleState
from ..board.axis import Axis
from ..board.scene import Scene
from ..board.steered import SteeredBoard
from ..board.tiles import Look

_HULLS = {LEFT: "left", RIGHT: "right", TOP: "top", BOTTOM: "bottom", SINGLE: "single"}
_COUNTS = Size(3, 1)


@dataclass(frozen=True, eq=False)
class PuzzleScene:
    """The scene of a puzzle, drawn from the marks alone and never from the solution."""

    state: PuzzleState
    narrowest: int = 1

    @cached_property
    def size(self) -> Size:
        """The columns and rows."""
        return Size(self.state.puzzle.size, self.state.puzzle.size)

    @property
    def landmarks(self) -> Mapping[int, str]:
        """None, since a puzzle is shown whole."""
        return {}

    def row_label(self, row: int) -> str:
        """What stands before a row."""
        return row_letters(row)

    def look(self, cell: int) -> Look:
        """How a cell looks, with any hint's light on it."""
        look, hint = self._marked(cell), self.state.hint
        if hint and cell in hint.move:
            return look._replace(water="mark", pins="»«")
        return look._replace(water="hover") if hint and cell in hint.focus else look

    def _marked(self, cell: int) -> Look:
        state = self.state
        mark, given, now = state.marks[cell], state.puzzle.given[cell] != UNKNOWN, self._position
        if mark in (UNKNOWN, WATER) and state.solved:
            return Look("~")
        if mark == UNKNOWN:
            return Look("?")
        if mark == WATER:
            return Look("≈" if given else "~", "calm")
        shape = mark if given else piece(now, cell)
        bit = state.puzzle.mask([cell])
        across, down = ((bit << step | bit >> step) & now.ship for step in (1, now.grid.width))
        hull = _HULLS.get(shape or "", "across" if across else "down" if down else "piece")
        if cell in self._touching:
            return Look("!", "calm", hull=hull, finish="fault")
        finish = "prize" if state.solved else "brass" if given else "steel"
        glyph = shape if shape and (given or shape != MIDDLE) else "S"
        return Look(glyph, "sea" if state.solved else "calm", hull=hull, finish=finish)

    @cached_property
    def _position(self) -> Position:
        now = self.state.position
        return now.adding(0, now.unknown) if self.state.solved else now

    @cached_property
    def _touching(self) -> tuple[int, ...]:
        return touching(self.state.position)


class PuzzleBoard(SteeredBoard):
    """A board with the counts along two sides, each showing whether it is met or exceeded."""

    state: var[PuzzleState | None] = var(None)

    def __init__(self) -> None:
        super().__init__()
        self._row_counts = Axis(across=False, id="row-counts")
        self._column_counts = Axis(across=True, id="column-counts")

    def axes(self) -> ComposeResult:
        """The counts, and the labels."""
        yield self._column_counts
        yield self._row_counts
        yield from super().axes()

    def room_for_axes(self, scene: Scene) -> Size:
        """The labels' room, and the counts'."""
        return super().room_for_axes(scene) + _COUNTS

    def label(self, scene: Scene) -> None:
        """Bring the labels and the counts up to date."""
        super().label(scene)
        if self.state:
            puzzle, missing = self.state.puzzle, self.state.position.missing
            tones = ["" if more > 0 else "over" if more else "met" for more in missing]
            signs = {"": " ", "met": "✓", "over": "!"}
            counts = [
                f"{line.wanted:>2}{signs[t]}"
                for line, t in zip(lines_of(puzzle), tones, strict=True)
            ]
            size, pitch = puzzle.size, self.window.pitch
            self._row_counts.show(counts[:size], pitch, None, tones[:size])
            self._column_counts.show(counts[size:], pitch, None, tones[size:])

    def watch_state(self, before: PuzzleState | None, state: PuzzleState | None) -> None:
        if state is None or (before and (before.marks, before.hint) == (state.marks, state.hint)):
            return
        if state.solved:
            self.cursor = None
        self.scene = PuzzleScene(state)
        if before and state.solved:
            self.celebrate()

    def on_button_pressed(self, pressed: Button.Pressed) -> None:
        pressed.prevent_default()  # the cell was marked as the mouse button went down
        pressed.stop()
