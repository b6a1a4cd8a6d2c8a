"""The panels beside the puzzle, and the status line below it."""

from collections import Counter

from textual.app import ComposeResult
from textual.containers import Grid, Vertical, VerticalGroup
from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from ...puzzle.hints import Statement
from ...puzzle.marks import obvious_water, ships_found, short_lines, touching
from ...puzzle.model import WATER
from ...session.puzzle.history import clock
from ...session.puzzle.play import PuzzleState, ShownHint
from ...session.state import Unranked
from ...storage.puzzles import puzzle_title
from ..board.art import large_silhouette, silhouette
from ..board.scene import swatch
from ..common import keymap
from ..common.controls import KeyButton
from ..common.prompt import PromptLine
from ..common.text import BAD, GOOD, KEY, MUTED, Bound, Panel, lines, set_titles, spread

RULES = (
    "Find the fleet. A count is the ship cells in its line.",
    "Ships never touch, even at a corner.",
    "You need never guess.",
)
TIPS = (
    "Click for water, and again for ship. Drag to paint.",
    "Click a count to fill its line with water.",
    "To suppose something, use the pencil. Then keep its marks, or erase them.",
)


class Clock(Panel[PuzzleState]):
    def describe(self, state: PuzzleState) -> Content:
        set_titles(self, [puzzle_title(state.puzzle.size, None)], state.tags)
        time = Content.assemble(("Time  ", MUTED), (clock(state.seconds), KEY))
        return spread(time, Content(state.level or ""), self.size.width)


class FleetTally(Panel[PuzzleState]):
    """Shows each length of ship, with a tick for each complete one."""

    BORDER_TITLE = "Fleet"

    def describe(self, state: PuzzleState) -> Content:
        fleet, found = Counter(state.puzzle.fleet), ships_found(state.known)
        self.styles.min_height = max(len(fleet), 4) + 2
        pictures, rows = self._pictures(fleet), []
        widest = max(len(picture[0]) for picture in pictures.values())
        gap = " " if widest + 2 + 2 * max(fleet.values()) <= self.size.width else ""
        for length, ships in fleet.items():
            marked = ships if state.solved else found[length]
            ticks = "✓" * min(marked, ships), "○" * (ships - marked), "!" * (marked - ships)
            style, (top, *below) = "$prize" if marked == ships else "$steel", pictures[length]
            spaced = ("".join(gap + tick for tick in alike) for alike in ticks)
            tally = zip(spaced, (GOOD, MUTED, BAD), strict=True)
            label = f" {length}" if gap else f" {length} "
            rows.append(Content.assemble((top.ljust(widest), style), label, *tally))
            rows += [Content.styled(line, style) for line in below]
        return lines(rows)

    def _pictures(self, fleet: Counter[int]) -> dict[int, tuple[str, ...]]:
        """Choose the largest silhouettes that leave space for the ticks."""
        (width, height), longest = self.size, max(fleet)
        space = width - 3 - max(fleet.values())
        if height >= 2 * len(fleet) and len(large_silhouette(longest)[0]) <= space:
            return {length: large_silhouette(length) for length in fleet}
        return {n: (silhouette(n) if len(silhouette(longest)) <= space else "",) for n in fleet}


class Guide(Panel[PuzzleState]):
    """Shows a hint, or else as many rules or tips as fit. A first puzzle gets the rules."""

    def describe(self, state: PuzzleState) -> Content:
        hint = state.hint
        self.display = not (hint and hint.chain)
        self.border_title = "Hint" if hint else "Rules" if state.first_puzzle else "Tips"
        if hint:
            shortcut = "\nPress f to fill in all such water." * _is_obvious_water(state, hint)
            return Content.assemble(hint.statement.sentence, (shortcut, MUTED))
        sentences, (width, height) = list(RULES if state.first_puzzle else TIPS), self.size
        while len(Content(" ".join(sentences)).wrap(max(1, width))) > max(1, height):
            sentences.pop()
        return Content(" ".join(sentences))


class ChainList(Vertical, Bound[PuzzleState | None]):
    """Shows a hint's chain, numbered as on the board. The last line never scrolls out of sight."""

    DEFAULT_CLASSES = "panel"
    BORDER_TITLE = "Hint"

    def __init__(self) -> None:
        super().__init__()
        self._links, self._end = OptionList(id="links"), OptionList(id="end")
        self._links.can_focus = self._end.can_focus = False

    def compose(self) -> ComposeResult:
        yield VerticalGroup(self._links, self._end)

    def watch_state(self, before: PuzzleState | None, state: PuzzleState | None) -> None:
        hint = state.hint if state else None
        self.display = bool(hint and hint.chain)
        if not (hint and hint.chain):
            return
        if not (before and before.hint and before.hint.chain == hint.chain):
            *links, end = (
                Option(_numbered(hint, at + 1, link), str(at)) for at, link in enumerate(hint.chain)
            )
            self._links.set_options(links)
            self._end.set_options([end])
        at_end = hint.link == len(hint.chain) - 1
        self._links.highlighted, self._end.highlighted = (None, 0) if at_end else (hint.link, None)


def _numbered(hint: ShownHint, number: int, link: Statement) -> Content:
    if link is hint.contradiction:
        return Content.assemble(("! ", BAD), link.sentence)
    return Content.assemble((f"{number} ", "bold $trial-deck"), link.sentence)


def _is_obvious_water(state: PuzzleState, hint: ShownHint) -> bool:
    obvious = dict.fromkeys(obvious_water(state.known), WATER)
    return hint.explained and hint.whole.marking.items() <= obvious.items()


class Buttons(Grid, Bound[PuzzleState | None]):
    """The style sheet hides the buttons that do not apply during a trial or a hint."""

    def compose(self) -> ComposeResult:
        yield KeyButton("f", "Fill obvious water", "screen.fill_obvious", id="fill", focus=False)
        yield KeyButton("=", "", "screen.switch_auto_water", id="auto", focus=False)
        yield KeyButton(*keymap.UNDO, "screen.step(-1)", focus=False)
        yield KeyButton(*keymap.REDO, "screen.step(1)", focus=False)
        yield KeyButton(".", "Pencil", "screen.switch_trial", id="trial", focus=False)
        yield KeyButton(*keymap.RESTART, "screen.restart", id="restart", focus=False)
        yield KeyButton(".", "Keep", "screen.switch_trial", id="keep", focus=False)
        yield KeyButton(",", "Erase", "screen.erase_trial", id="erase", focus=False)
        yield KeyButton(*keymap.HINT, "screen.hint", id="hint", focus=False)
        yield KeyButton(*keymap.SHARE, "screen.share", focus=False)

    def watch_state(self, state: PuzzleState) -> None:
        hint = "Hint" if not state.hint else "Mark it" if state.hint.explained else "Explain"
        self.query_one("#hint", KeyButton).label = KeyButton.labelled(keymap.HINT.key, hint)
        always = "on" if state.auto_water else "off"
        self.query_one("#auto", KeyButton).label = KeyButton.labelled("=", f"Always fill: {always}")
        self.set_class(state.checkpoint is not None, "-trial")


class Warnings(PromptLine[PuzzleState]):
    """The status line. It tells of a broken rule, explains a hint, or says how to mark a cell."""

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
        known = state.known
        if state.solved:
            return Content.styled("The puzzle is solved. Enter shows the result.", MUTED)
        if state.hint:
            return self._on_hint(state.hint)
        back = " A comma erases the pencil marks." if state.checkpoint else ""
        if touching(known):
            return Content.styled(f"Ships may not touch, even at a corner.{back}", BAD)
        if any(missing and missing < 0 for missing in known.missing):
            return Content.styled(f"A line marked ! has too many ship cells.{back}", BAD)
        if short_lines(known):
            return Content.styled(f"A line marked ! has too little room left.{back}", BAD)
        if state.checkpoint:
            words = "Your marks are in pencil. A full stop keeps them, and a comma erases them."
            return Content.styled(words, "$trial-deck")
        words = "A click or Space makes a cell water, then ship, then unknown."
        return Content.styled(words, MUTED)

    def _on_hint(self, hint: ShownHint) -> Content:
        """Say what the hint's colours mean, and how to go on."""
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
