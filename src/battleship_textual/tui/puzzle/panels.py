"""The panels beside the puzzle."""

from collections import Counter

from textual.content import Content

from ...puzzle.marks import ships_found, touching
from ...session.puzzle_choices import clock
from ...session.puzzle_play import PuzzleState
from ...session.state import Unranked
from ...storage.puzzles import puzzle_title
from ..board.art import large_silhouette, silhouette
from ..common.prompt import PromptLine
from ..common.readout import GOOD, KEY, MUTED, Readout, frame, lines, spread

RULES = (
    "Find the fleet. Each count tells the ship cells in its line.",
    "Ships are straight, and never touch, even at a corner.",
    "You need never guess.",
)
TIPS = (
    "Click a cell for water, and again for ship. Drag to paint.",
    "Click a count to fill its line with water.",
)


class Clock(Readout[PuzzleState]):
    """The puzzle's name and its time."""

    DEFAULT_CLASSES = "panel"

    def describe(self, state: PuzzleState) -> Content:
        tags = [*(["NOT SAVED"] if state.unsaved else []), *state.tags]
        frame(self, [puzzle_title(state.puzzle.size, None)], tags)
        time = Content.assemble(("Time  ", MUTED), (clock(state.seconds), KEY))
        return spread(time, Content(state.level or ""), self.size.width)


class FleetTally(Readout[PuzzleState]):
    """Each length of ship, with a tick for each one that is marked whole."""

    DEFAULT_CLASSES = "panel"
    BORDER_TITLE = "Fleet"

    def describe(self, state: PuzzleState) -> Content:
        fleet, found = Counter(state.puzzle.fleet), ships_found(state.position)
        large, rows = self.size.height >= 2 * len(fleet), []
        pictures = {n: large_silhouette(n) if large else (silhouette(n),) for n in fleet}
        widest = max(len(picture[0]) for picture in pictures.values())
        for length, ships in fleet.items():
            marked = ships if state.solved else found[length]
            ticks = " ✓" * min(marked, ships), " ○" * (ships - marked), " !" * (marked - ships)
            style, (top, *below) = "$prize" if marked == ships else "$steel", pictures[length]
            tally = zip(ticks, (GOOD, MUTED, "bold $text-error"), strict=True)
            rows.append(Content.assemble((top.ljust(widest), style), f" {length}", *tally))
            rows += [Content.styled(line, style) for line in below]
        return lines(rows)


class Guide(Readout[PuzzleState]):
    """A hint's reason, or else the rules in a first puzzle, and tips in later ones."""

    DEFAULT_CLASSES = "panel"

    def describe(self, state: PuzzleState) -> Content:
        self.border_title = "Hint" if state.hint else "Rules" if state.first_puzzle else "Tips"
        self.border_subtitle = "i applies it" if state.hint else ""
        self.set_class(state.hint is not None, "-hint")
        return Content(
            state.hint.sentence if state.hint else " ".join(RULES if state.first_puzzle else TIPS)
        )


class Warnings(PromptLine[PuzzleState]):
    """The status line: what is plainly wrong, or how to mark a cell."""

    def warning(self, state: PuzzleState, action: str, again: str) -> str | None:
        """Ask before the first hint, and before leaving a puzzle half solved."""
        if state.solved:
            return None
        if action == "hint" and not (state.hint or Unranked.ASSISTED in state.tags):
            return f"A hint means that this puzzle sets no best time. {again} to go ahead."
        if action == "new_puzzle" and state.marks != state.puzzle.given:
            return f"{again} for a new puzzle. This one stays in your history."
        return None

    def report(self, state: PuzzleState) -> Content:
        """The first thing that is wrong, or else a reminder."""
        now = state.position
        if state.unsaved:
            return Content.styled(state.unsaved, KEY)
        if touching(now):
            return Content.styled("Ships may not touch, even at a corner.", "bold $text-error")
        if min(now.missing) < 0:
            return Content.styled("A line marked ! has too many ship cells.", "bold $text-error")
        return Content.styled(
            "A click or Space makes a cell water, then ship, then unknown.", MUTED
        )
