"""The card that ends a puzzle."""

from collections.abc import Sequence
from functools import partial

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Label

from ...puzzle.model import FLEETS
from ...session.daily import read_dailies
from ...session.puzzle.choices import DEFAULT_LEVEL, DEFAULT_SIZE, new_puzzle, next_level
from ...session.puzzle.history import best_and_usual, clock
from ...session.puzzle.play import PuzzleSession
from ...storage.puzzles import puzzle_entries
from ..common import keymap
from ..common.card import ResultCard, headline
from ..common.keys import FRONT, HELP, QUIT, command
from ..common.navigation import Prepare, Share
from ..common.text import GOOD, KEY, MUTED, lines


def another_puzzle(session: PuzzleSession, harder: tuple[int, str] | None = None) -> Prepare:
    """Ask for a puzzle of this size and level, or else for one as like the last as can be made."""
    size, level = session.record.puzzle.size, session.record.level
    alike = size if size in FLEETS else DEFAULT_SIZE, level or DEFAULT_LEVEL
    return Prepare("Making the puzzle", partial(new_puzzle, *(harder or alike)))


class SolvedDialog(ResultCard[None]):
    """Shows the time, beside the player's best and usual times for this size and level."""

    BINDINGS = [
        command("enter", "go_on", "Next", "The next level up, or a new puzzle at the top level"),
        keymap.NEW.bind("new_puzzle", "New puzzle"),
        keymap.SHARE.bind("share", "Show and copy the result"),
        FRONT,
        command("escape", "dismiss", "Board", "Look at the board"),
        HELP,
        QUIT,
    ]

    def __init__(self, session: PuzzleSession) -> None:
        message = "Congratulations! You found the whole fleet."
        super().__init__(None, "Solved", session.state.tags, won=True, message=message)
        self._session, record = session, session.record
        self._next = next_level(record.puzzle.size, record.level) if record.level else None

    def contents(self) -> ComposeResult:
        record, stored = self._session.record, puzzle_entries(self._session.database)
        yield headline(clock(record.seconds), [])
        notes: list[Content | str] = [record.title]
        ranked = not (record.assisted or record.seen)
        if earlier := best_and_usual(stored, record):
            best, usual = earlier
            beaten = ranked and record.seconds < best
            notes += [Content.styled("New best!", KEY)] if beaten else []
            notes += ["", self._compared("Old best" if beaten else "Best", best)]
            notes.append(self._compared("Usual", usual))
        elif record.level:
            words = "Your first best time" if ranked else "No best time yet"
            notes.append(Content.styled(words, MUTED))
        if record.daily and (days := read_dailies(self._session.database).streak):
            notes.append(f"{days}-day streak")
        yield Label(lines(notes), id="times")

    def _compared(self, name: str, seconds: float) -> Content:
        """Show another time, and how much longer or shorter this one was."""
        longer = int(self._session.record.seconds) - int(seconds)
        gap = (f" +{clock(longer)}", MUTED) if longer >= 0 else (f" -{clock(-longer)}", GOOD)
        return Content.assemble((name.ljust(8), MUTED), f"{clock(seconds):>6}", gap)

    def buttons(self) -> Sequence[tuple[str, str, str]]:
        others = [(*keymap.SHARE, "screen.share"), (*keymap.FRONT, "app.setup")]
        if self._next is None:
            return [("enter", "New puzzle", "screen.go_on"), *others]
        size, level = self._next
        harder = f"{size}x{size}" if level == self._session.record.level else level
        same = (*keymap.NEW, "screen.new_puzzle")
        return [("enter", f"Next: {harder}", "screen.go_on"), same, *others]

    def explanation(self) -> tuple[str, Sequence[str]]:
        return "Solved", [
            "A best time needs no hint, and a puzzle that you had not begun before.",
            "The usual time is the median of your other such times at this size and level.",
        ]

    def action_new_puzzle(self) -> None:
        self.post_message(another_puzzle(self._session))

    def action_go_on(self) -> None:
        self.post_message(another_puzzle(self._session, self._next))

    def action_share(self) -> None:
        self.post_message(Share(self._session.share_text()))
