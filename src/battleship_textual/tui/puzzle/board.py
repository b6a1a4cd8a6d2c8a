"""The puzzle's board: the shared grid, with a count beside each row and under each column."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from textual.app import ComposeResult
from textual.geometry import Offset, Size
from textual.widgets import Button

from ...puzzle.forms.own import format_count
from ...puzzle.marks import SHIP, Marking, piece, short_lines
from ...puzzle.model import ANY_PIECE, BOTTOM, LEFT, MARKS, RIGHT, SINGLE, TOP, UNKNOWN, WATER
from ...session.puzzle.play import PuzzleState
from ..board.art import SIGNS
from ..board.parts import Axis
from ..board.scene import Scene
from ..board.steered import SteeredBoard
from ..board.tiles import Look

_SPACE_FOR_COUNTS = Size(3, 1)
_COUNT_SIGNS = {"": " ", "met": "✓", "over": "!"}
_HULLS = {LEFT: "left", RIGHT: "right", TOP: "top", BOTTOM: "bottom", SINGLE: "single"}
_POINTED = {"left": "left-bow", "top": "top-bow", "single": "both-bows"}
_GIVEN, _ON_TRIAL = "•", "?"
_OFFERED = {SHIP: "■", WATER: "~"}


class PuzzleScene(Scene):
    """How each cell looks. That depends on the marks and the hint, and never on the solution."""

    def __init__(self, state: PuzzleState) -> None:
        super().__init__(state.puzzle.grid.rules)
        self.state = state

    def look(self, cell: int) -> Look:
        look, hint = self._marked(cell), self.state.hint
        if hint is None:
            return look
        for number, link in enumerate(hint.chain, 1):
            if cell in link.ship:
                look = Look(str(number), "water", hull="piece", finish="trial")
            elif cell in link.water:
                look = Look(f"{number}~", "trial-water")
        if hint.explained and not hint.chain and cell in hint.whole.marking:
            glyph = _OFFERED.get(hint.whole.marking[cell], look.glyph)
            return look._replace(glyph=glyph, water="good", sign=SIGNS["good"])
        lit = (hint.contradiction or hint.statement) if hint.link is None else hint.chain[hint.link]
        if cell not in lit.focus:
            return look
        if lit is hint.contradiction:
            return look._replace(water="bad", sign=SIGNS["bad"])
        return look._replace(water="clue")

    def _marked(self, cell: int) -> Look:
        state = self.state
        mark, given = state.marks[cell], state.puzzle.given[cell] != UNKNOWN
        if mark == UNKNOWN or (mark == WATER and state.solved):
            return Look(" ")
        if mark != WATER:
            return self._ship(cell, given)
        if state.on_trial(cell):
            return Look("~", "trial-water", sign=_ON_TRIAL)
        return Look("≈" if given else "~", "water")

    def _ship(self, cell: int, given: bool) -> Look:
        state, known = self.state, self.state.known
        if state.solved:
            known = known.adding(0, known.unknown)
        mark = state.marks[cell]
        shape = mark if given and mark != ANY_PIECE else piece(known, cell)
        bit = state.puzzle.mask([cell])
        across, down = ((bit << step | bit >> step) & known.ship for step in (1, known.grid.width))
        hull = _HULLS.get(shape or "", "across" if across else "down" if down else "piece")
        if state.solved:
            return Look(" ", hull=hull, finish="prize")
        look = Look(" ", "water", hull=hull)
        if bit & known.corners(known.ship):  # it touches another ship
            return look._replace(glyph="!", finish="fault")
        if state.on_trial(cell):
            return look._replace(sign=_ON_TRIAL, finish="trial")
        return look._replace(glyph=mark, finish="brass") if given else look


class PuzzleBoard(SteeredBoard[PuzzleState]):
    def __init__(self) -> None:
        super().__init__()
        self._row_counts = Axis(across=False, id="row-counts")
        self._column_counts = Axis(across=True, id="column-counts")

    def axes(self) -> ComposeResult:
        yield self._column_counts
        yield self._row_counts
        yield from super().axes()

    def space_for_axes(self, scene: Scene) -> Size:
        return super().space_for_axes(scene) + _SPACE_FOR_COUNTS

    def look(self, scene: Scene, cell: int) -> Look:
        """Unknown cells are grey, so that only water is blue."""
        look = super().look(scene, cell)
        if look.water in ("sea", "lit") and self.state and not self.state.solved:
            checker = "fog-dim" if sum(self.window.locate(cell)) % 2 else "fog"
            look = look._replace(water="fog-lit" if look.water == "lit" else checker)
        width, height = self.window.pitch
        if height == 1:  # too flat to show a piece's shape, so a given piece keeps its letter
            return look._replace(glyph=look.glyph[:width])
        # A piece of unknown shape also keeps its letter, or it would look like a middle piece.
        if look.hull and look.glyph in MARKS and look.glyph != ANY_PIECE:
            look = look._replace(glyph=_GIVEN)
        return look._replace(hull=_POINTED.get(look.hull, look.hull))

    def cell_nearest(self, screen_offset: Offset) -> int:
        (x, y), (width, height) = screen_offset - self.buttons[0].region.offset, self.window.pitch
        return self.window.cell_at(self.window.corner + Offset(x // width, y // height))

    def label(self, scene: Scene) -> None:
        super().label(scene)
        if self.state:
            puzzle, tones = self.state.puzzle, _count_tones(self.state)
            counts = [
                f"{format_count(line.wanted):>2}{_COUNT_SIGNS[tone]}"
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

    def watch_state(self, before: PuzzleState | None, state: PuzzleState) -> None:
        if state.solved:
            self.cursor = None
        self.scene = PuzzleScene(state)
        if before and state.solved and not before.solved:
            self.celebrate()

    def on_button_pressed(self, pressed: Button.Pressed) -> None:
        pressed.prevent_default()  # the cell was marked as the mouse button went down
        pressed.stop()


def _count_tones(state: PuzzleState) -> list[str]:
    """Tell whether each count is met or broken, by the marks or by the end of a hint's chain."""
    known, puzzle = state.known, state.puzzle
    failure = state.hint and state.hint.contradiction
    failing = puzzle.mask(failure.focus) if failure else 0
    short, tones = short_lines(known), []
    for at, (line, missing) in enumerate(zip(puzzle.lines, known.missing, strict=True)):
        is_broken = (missing or 0) < 0 or at in short or line.mask == failing
        tones.append("over" if is_broken else "met" if missing == 0 else "")
    return tones


@dataclass
class Drag:
    """Paints a row or a column. To forgive a wobble, its direction is fixed after two cells."""

    size: int
    before: str  # the marks when it began
    start: int
    old: str  # it paints over this mark and over unknown cells, and leaves the others
    new: str
    _step: int = 0  # from a cell to the next along it
    _fixed: bool = False
    _cells: set[int] = field(default_factory=set)
    _wobbled: set[int] = field(default_factory=set)  # painted before the direction was fixed

    def reach(self, pointer: int) -> int:
        """Extend the drag towards the cell under the pointer, and return the cell where it ends."""
        (row, col), (to_row, to_col) = divmod(self.start, self.size), divmod(pointer, self.size)
        if pointer == self.start:
            return pointer
        if not self._fixed:
            across, down = abs(to_col - col), abs(to_row - row)
            self._step, self._fixed = 1 if across >= down else self.size, max(across, down) > 1
            self._wobbled, self._cells = self._wobbled | self._cells, set()
        end = self.start + self._step * (to_col - col if self._step == 1 else to_row - row)
        self._cells.update(range(min(self.start, end), max(self.start, end) + 1, self._step))
        return end

    def marking(self) -> Marking:
        """Return the marks to make, which also put back any cells that a wobble painted."""
        cells = self.start, *sorted(self._cells)
        painted = {cell: self.new for cell in cells if self.before[cell] in (UNKNOWN, self.old)}
        return painted | {cell: self.before[cell] for cell in self._wobbled - painted.keys()}
