"""Choosing a solitaire puzzle."""

from collections.abc import Sequence

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import HorizontalGroup, Vertical
from textual.widgets import DataTable, Label

from ...puzzle.model import FLEETS, PUZZLE_LEVELS
from ...session.puzzle.choices import DEFAULT_LEVEL
from ...session.puzzle.history import best_time_rows
from ...storage.puzzles import PuzzleEntry
from ..common.controls import KeyButton
from ..common.navigation import NewPuzzle
from ..common.screens import Dialog

_SIZES = list(FLEETS)


class PuzzleDialog(Dialog[NewPuzzle | None]):
    """The sizes and levels, each with the player's best time. Returns the one that is picked."""

    AUTO_FOCUS = "DataTable"

    def __init__(self, stored: Sequence[PuzzleEntry]) -> None:
        super().__init__()
        self._stored = stored
        self._table = DataTable[str](cell_padding=2)

    def compose(self) -> ComposeResult:
        with Vertical(classes="card") as card:
            card.border_title = "Puzzle"
            yield Label(
                "Find the fleet by logic alone. Pick a size and a level,"
                " or paste a puzz.link address. The table has your best times."
            )
            yield self._table
            with HorizontalGroup():
                yield KeyButton("enter", "Start", "screen.start").add_class("-main")
                yield KeyButton("esc", "Back", "screen.dismiss")

    def on_mount(self) -> None:
        self._table.add_columns(*(level.ljust(7) for level in PUZZLE_LEVELS))
        for label, times in best_time_rows(self._stored).items():
            self._table.add_row(*times, label=Text(label))
        kinds = ((e.size, e.level) for e in self._stored if e.size in _SIZES and e.level)
        size, level = next(kinds, (_SIZES[0], DEFAULT_LEVEL))
        self._table.move_cursor(row=_SIZES.index(size), column=PUZZLE_LEVELS.index(level))

    def on_data_table_cell_selected(self) -> None:
        self.action_start()

    def action_start(self) -> None:
        """Take the size and level under the cursor."""
        row, column = self._table.cursor_coordinate
        self.dismiss(NewPuzzle(_SIZES[row], PUZZLE_LEVELS[column]))
