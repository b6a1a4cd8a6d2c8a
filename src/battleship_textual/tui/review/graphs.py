"""The review's graphs, which show where the game turned."""

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.reactive import var

from ...engine.view import Answer
from ...session.state import Tone
from ..common.text import BAD, TONES, set_titles
from .plot import Character, Plot, Series
from .state import ReviewState

_KEY_MOMENT, _SINKING, _FIND = ("!", BAD), ("#", TONES[Tone.HIT]), ("•", TONES[Tone.HIT])
_NAMES = {
    _FIND: ("find", "find"),
    _SINKING: ("sinking", "sunk"),
    _KEY_MOMENT: ("key moment", "key"),
}


class Graph(Vertical):
    """A figure after each shot, over the game's finds, sinkings and key moments."""

    DEFAULT_CLASSES = "panel"
    TITLES: tuple[str, ...]  # ever shorter

    state: var[ReviewState | None] = var(None)

    def compose(self) -> ComposeResult:
        yield Plot()

    def series(self, state: ReviewState, marks: dict[int, Character]) -> Series:
        """What to draw, once at least one shot is reviewed."""
        raise NotImplementedError

    def on_resize(self) -> None:
        self.watch_state(self.state)

    def watch_state(self, state: ReviewState | None) -> None:
        if state and state.analysis.shots:
            marks = _marks(state)
            shown = {mark: names for mark, names in _NAMES.items() if mark in marks.values()}
            legends = [
                gap.join(f"{mark[0]} {names[brief]}" for mark, names in shown.items())
                for brief, gap in enumerate(("  ", " "))
            ]
            set_titles(self, self.TITLES, [legends[len(legends[0]) > self.size.width - 2]])
            self.query_one(Plot).series = self.series(state, marks)


class TotalGraph(Graph):
    """The shots that the game was on course for, against par and any limit."""

    TITLES = "Shots you were on course for", "Shots on course for"

    def series(self, state: ReviewState, marks: dict[int, Character]) -> Series:
        assert state.analysis.summary
        return Series(
            values=[shot.needed for shot in state.analysis.shots],
            shots=len(state.replay.moves),
            label="{:.0f}".format,
            baseline=state.analysis.summary.par,
            baseline_label="par",
            limit=state.replay.view.rules.shots,
            colours=("$error", "$success"),
            marks=marks,
            pointer=state.step,
        )


class WinGraph(Graph):
    TITLES = ("Chance of winning",)

    def series(self, state: ReviewState, marks: dict[int, Character]) -> Series:
        return Series(
            values=[shot.forecast.win_chance or 0 for shot in state.analysis.shots],
            shots=len(state.replay.moves),
            label="{:.0%}".format,
            marks=marks,
            pointer=state.step,
        )


def _marks(state: ReviewState) -> dict[int, Character]:
    """The mark of each shot that has one, the weightiest first."""
    hits = [shot for shot in state.analysis.shots if shot.shot.hit and not shot.repeat]
    marks = dict.fromkeys(state.moments, _KEY_MOMENT)
    for shot in hits:
        if shot.shot.answer is Answer.SUNK:
            marks.setdefault(shot.number - 1, _SINKING)
    for shot in hits:
        if not shot.pursues:
            marks.setdefault(shot.number - 1, _FIND)
    return marks
