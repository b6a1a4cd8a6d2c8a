"""The history's page of puzzles."""

from collections.abc import Sequence

from textual.content import Content

from ...puzzle.model import PUZZLE_LEVELS
from ...session.puzzle.history import best_time_rows, clock
from ...session.state import Unranked, tags_of
from ...storage.puzzles import PuzzleEntry, puzzle_title
from ..common.readout import GOOD, MUTED, fitting, lines
from .games import when


def puzzle_line(entry: PuzzleEntry, width: int) -> Content:
    """One puzzle of the list."""
    tags = tags_of(entry.daily, Unranked.of(assisted=entry.assisted, seen=entry.seen)[:1])
    return Content.assemble(
        (when(entry.updated).ljust(14), MUTED),
        puzzle_title(entry.size, entry.level).ljust(21),
        ("solved     ", GOOD) if entry.solved else ("unfinished ", "$text-primary"),
        (f"{clock(entry.seconds):>7}  ", "bold"),
        (fitting([" · ".join(tags), *tags[:1]], width - 55), MUTED),
    )


def best_times_table(entries: Sequence[PuzzleEntry]) -> Content:
    """The best time for each size and level."""
    rows = [Content.styled(" " * 6 + "".join(f"{level:>9}" for level in PUZZLE_LEVELS), MUTED)]
    for label, times in best_time_rows(entries).items():
        rows.append(Content.assemble((label.ljust(6), MUTED), *(f"{time:>9}" for time in times)))
    return lines(rows)
