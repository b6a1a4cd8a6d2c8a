"""The panels of the statistics page."""

from textual.content import Content
from textual.reactive import var

from ..common.plot import Plot
from ..common.readout import MUTED, Readout, lines
from .state import HistoryState


class Figures(Readout[HistoryState]):
    """The figures of one rule set."""

    DEFAULT_CLASSES = "panel"

    def describe(self, state: HistoryState) -> Content:
        if not state.figures:
            return Content()
        self.border_title = Content(state.figures.rule_set.title)
        described = state.figures.described()
        return lines(Content.assemble((f"{name:<13}", MUTED), value) for name, value in described)


class Trend(Plot):
    """How recent games of one rule set went."""

    DEFAULT_CLASSES = "panel"
    BORDER_TITLE = "Accuracy in recent games"

    state: var[HistoryState | None] = var(None)

    def watch_state(self, state: HistoryState | None) -> None:
        if state and state.figures:
            self.show([(accuracy, "$primary") for accuracy in state.figures.trend])
