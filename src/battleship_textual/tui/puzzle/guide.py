"""The panel that gives the rules, tips or a hint, and the list that shows a hint's chain."""

from textual.app import ComposeResult
from textual.containers import Vertical, VerticalGroup
from textual.content import Content
from textual.reactive import var
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from ...puzzle.marks import obvious_water
from ...puzzle.model import WATER
from ...puzzle.wording import Statement
from ...session.puzzle.state import PuzzleState, ShownHint
from ..common.readout import MUTED, Readout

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


class Guide(Readout[PuzzleState]):
    """A hint, or else the rules in a first puzzle, and tips in later ones."""

    DEFAULT_CLASSES = "panel"

    def describe(self, state: PuzzleState) -> Content:
        """The hint's sentence, or as many rules or tips as fit."""
        hint = state.hint
        self.display = not (hint and hint.chain)
        self.border_title = "Hint" if hint else "Rules" if state.first_puzzle else "Tips"
        if hint:
            shortcut = "\nPress f to fill in all such water." if _is_chore(state, hint) else ""
            return Content.assemble(hint.statement.sentence, (shortcut, MUTED))
        sentences, (width, height) = list(RULES if state.first_puzzle else TIPS), self.size
        while len(Content(" ".join(sentences)).wrap(max(1, width))) > max(1, height):
            sentences.pop()
        return Content(" ".join(sentences))


class ChainList(Vertical):
    """A hint's chain, numbered as on the board. Its last line stays in sight as the rest scroll."""

    DEFAULT_CLASSES = "panel"
    BORDER_TITLE = "Hint"

    state: var[PuzzleState | None] = var(None)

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
                Option(_line(hint, at + 1, link), str(at)) for at, link in enumerate(hint.chain)
            )
            self._links.set_options(links)
            self._end.set_options([end])
        at_end = hint.link == len(hint.chain) - 1
        self._links.highlighted, self._end.highlighted = (None, 0) if at_end else (hint.link, None)


def _line(hint: ShownHint, number: int, link: Statement) -> Content:
    if link is hint.contradiction:
        return Content.assemble(("! ", "bold $text-error"), link.sentence)
    return Content.assemble((f"{number} ", "bold $trial-deck"), link.sentence)


def _is_chore(state: PuzzleState, hint: ShownHint) -> bool:
    obvious = dict.fromkeys(obvious_water(state.position), WATER)
    return hint.explained and hint.whole.move.items() <= obvious.items()
