"""The panels beside the puzzle."""

from collections import Counter

from textual.app import ComposeResult
from textual.containers import Grid
from textual.content import Content
from textual.reactive import var

from ...puzzle.marks import ships_found, short_lines, touching
from ...session.puzzle.history import clock
from ...session.puzzle.state import PuzzleState, ShownHint
from ...session.state import Unranked
from ...storage.puzzles import puzzle_title
from ..board.art import large_silhouette, silhouette
from ..board.marks import swatch
from ..common import keymap
from ..common.controls import KeyButton
from ..common.prompt import PromptLine
from ..common.readout import GOOD, KEY, MUTED, Readout, frame, lines, spread

_WRONG = "bold $text-error"


class Clock(Readout[PuzzleState]):
    """The puzzle's name and its time."""

    DEFAULT_CLASSES = "panel"

    def describe(self, state: PuzzleState) -> Content:
        """The time and the level, in a frame with the title and the tags."""
        frame(self, [puzzle_title(state.puzzle.size, None)], state.tags)
        time = Content.assemble(("Time  ", MUTED), (clock(state.seconds), KEY))
        return spread(time, Content(state.level or ""), self.size.width)


class FleetTally(Readout[PuzzleState]):
    """Each length of ship, with a tick for each one that is marked whole."""

    DEFAULT_CLASSES = "panel"
    BORDER_TITLE = "Fleet"

    def describe(self, state: PuzzleState) -> Content:
        """A silhouette and its ticks for each length."""
        fleet, found = Counter(state.puzzle.fleet), ships_found(state.position)
        self.styles.min_height = max(len(fleet), 4) + 2
        pictures, rows = self._pictures(fleet), []
        widest = max(len(picture[0]) for picture in pictures.values())
        gap = " " if widest + 2 + 2 * max(fleet.values()) <= self.size.width else ""
        for length, ships in fleet.items():
            marked = ships if state.solved else found[length]
            ticks = "✓" * min(marked, ships), "○" * (ships - marked), "!" * (marked - ships)
            style, (top, *below) = "$prize" if marked == ships else "$steel", pictures[length]
            spaced = ("".join(gap + tick for tick in alike) for alike in ticks)
            tally = zip(spaced, (GOOD, MUTED, _WRONG), strict=True)
            label = f" {length}" if gap else f" {length} "
            rows.append(Content.assemble((top.ljust(widest), style), label, *tally))
            rows += [Content.styled(line, style) for line in below]
        return lines(rows)

    def _pictures(self, fleet: Counter[int]) -> dict[int, tuple[str, ...]]:
        """The largest silhouettes that leave room for the ticks."""
        (width, height), longest = self.size, max(fleet)
        room = width - 3 - max(fleet.values())
        if height >= 2 * len(fleet) and len(large_silhouette(longest)[0]) <= room:
            return {length: large_silhouette(length) for length in fleet}
        return {n: (silhouette(n) if len(silhouette(longest)) <= room else "",) for n in fleet}


class Buttons(Grid):
    """The buttons, which say what they would do now. The style sheet hides those not on offer."""

    state: var[PuzzleState | None] = var(None)

    def __init__(self) -> None:
        super().__init__()
        self._auto = KeyButton("=", "", "screen.switch_auto_water", id="auto", focus=False)
        self._hint = KeyButton(*keymap.HINT, "screen.hint", id="hint", focus=False)

    def compose(self) -> ComposeResult:
        yield KeyButton("f", "Fill obvious water", "screen.fill_obvious", id="fill", focus=False)
        yield self._auto
        yield KeyButton(*keymap.UNDO, "screen.step(-1)", focus=False)
        yield KeyButton(*keymap.REDO, "screen.step(1)", focus=False)
        yield KeyButton(".", "Pencil", "screen.switch_trial", id="trial", focus=False)
        yield KeyButton(*keymap.RESTART, "screen.restart", id="restart", focus=False)
        yield KeyButton(".", "Keep", "screen.switch_trial", id="keep", focus=False)
        yield KeyButton(",", "Erase", "screen.go_back", id="go-back", focus=False)
        yield self._hint
        yield KeyButton(*keymap.SHARE, "screen.share", focus=False)

    def watch_state(self, state: PuzzleState | None) -> None:
        if state:
            hint = "Hint" if not state.hint else "Mark it" if state.hint.explained else "Explain"
            self._hint.label = KeyButton.labelled(keymap.HINT.key, hint)
            always = "on" if state.auto_water else "off"
            self._auto.label = KeyButton.labelled("=", f"Always fill: {always}")
            self.set_class(state.checkpoint is not None, "-trial")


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
        if state.hint:
            return self._on_hint(state.hint)
        back = " A comma erases the pencil marks." if state.checkpoint else ""
        if touching(now):
            return Content.styled(f"Ships may not touch, even at a corner.{back}", _WRONG)
        if any(missing and missing < 0 for missing in now.missing):
            return Content.styled(f"A line marked ! has too many ship cells.{back}", _WRONG)
        if short_lines(now):
            return Content.styled(f"A line marked ! has too little room left.{back}", _WRONG)
        if state.checkpoint:
            words = "Your marks are in pencil. A full stop keeps them, and a comma erases them."
            return Content.styled(words, "$trial-deck")
        return Content.styled(
            "A click or Space makes a cell water, then ship, then unknown.", MUTED
        )

    def _on_hint(self, hint: ShownHint) -> Content:
        """What the hint's colours mean, and how to go on."""
        if not hint.explained:
            meanings = {"clue": "look here"}
            way_on = "Press i for the reasoning, or Esc to work it out yourself."
        elif hint.chain:
            meanings = {"trial": "supposed", "bad": "fails"}
            way_on = "Tab lights each step. Press i to make the marks."
        else:
            meanings = {"clue": "the reason", "good": "what follows"}
            way_on = "Press i to make the marks."
        legend = (swatch(self, paint) + f"{meaning}  " for paint, meaning in meanings.items())
        return Content.assemble(*legend, (way_on, "$text-success"))
