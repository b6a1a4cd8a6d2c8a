"""The card that ends a puzzle."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Label

from ...puzzle.model import FLEETS
from ...session.puzzle_choices import (
    DEFAULT_LEVEL,
    DEFAULT_SIZE,
    clock,
    puzzle_streak,
    stored_puzzles,
)
from ...session.puzzle_play import PuzzleSession
from ..board.board import Board
from ..common.card import ResultCard, ShareDialog, headline
from ..common.keys import HELP, QUIT, command
from ..common.navigation import NewPuzzle
from ..common.readout import KEY, MUTED, lines

_BEST_TIMES = 5


def another_puzzle(session: PuzzleSession) -> NewPuzzle:
    """A request for a new puzzle of the same size and level, as far as those can be generated."""
    size, level = session.record.puzzle.size, session.record.level
    return NewPuzzle(size if size in FLEETS else DEFAULT_SIZE, level or DEFAULT_LEVEL)


class SolvedDialog(ResultCard):
    """The time, beside the player's best for this size and level."""

    BINDINGS = [
        command("n", "new_puzzle", "New", "New puzzle"),
        command("c", "share", "Share", "Show and copy the result"),
        command("s", "app.setup", "Setup", "Back to setup"),
        command("escape", "dismiss", "Board", "Look at the board"),
        HELP,
        QUIT,
    ]

    def __init__(self, session: PuzzleSession, board: Board) -> None:
        message = "Congratulations! You found the whole fleet."
        super().__init__(board, "Solved", session.state.tags, won=True, message=message)
        self._session = session

    def contents(self) -> ComposeResult:
        """The time, what it means, and the best times."""
        record, stored = self._session.record, stored_puzzles(self._session.database)
        kind = record.puzzle.size, record.level
        alike = [e for e in stored if e.ranked and e.level and (e.size, e.level) == kind]
        best = sorted(alike, key=lambda entry: entry.seconds)[:_BEST_TIMES]
        yield headline(clock(record.seconds), [])
        notes: list[Content | str] = [record.title]
        if len(best) > 1 and best[0].key == record.key:
            notes.append(Content.styled("New best!", KEY))
        if record.daily and (days := puzzle_streak(stored)):
            notes.append(f"{days}-day streak")
        notes += ["", Content.styled("Your best times", MUTED)] if best else []
        for place, entry in enumerate(best, 1):
            row = f"{place}. {clock(entry.seconds):>6}"
            notes.append(Content.styled(f"{row} ◂", KEY) if entry.key == record.key else row)
        yield Label(lines(notes), id="times")

    def buttons(self) -> Sequence[tuple[str, str, str]]:
        """A new puzzle or exit, and sharing this one."""
        return [
            ("n", "New", "screen.new_puzzle"),
            ("c", "Share", "screen.share"),
            ("s", "Setup", "app.setup"),
            ("q", "Quit", "app.quit"),
        ]

    def explanation(self) -> tuple[str, Sequence[str]]:
        """What counts for a best time."""
        return "Solved", ["A best time needs no hint, and a puzzle that you had not begun before."]

    def action_new_puzzle(self) -> None:
        self.post_message(another_puzzle(self._session))

    def action_share(self) -> None:
        self.app.push_screen(ShareDialog(self._session.share_text()))
