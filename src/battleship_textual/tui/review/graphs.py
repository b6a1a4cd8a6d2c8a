"""The review's graphs, which show where the game turned."""

from textual import events
from textual.content import Content

from ...engine.view import Answer
from ...session.state import Tone
from ..common.text import BAD, TONES, Panel, set_titles
from .plot import Character, Series, plot
from .state import ReviewState

_KEY_MOMENT, _SINKING, _FIND = ("!", BAD), ("#", TONES[Tone.HIT]), ("•", TONES[Tone.HIT])
_NAMES = {
    _FIND: ("find", "find"),
    _SINKING: ("sinking", "sunk"),
    _KEY_MOMENT: ("key moment", "key"),
}


class Graph(Panel[ReviewState]):
    """A figure after each shot, over the game's finds, sinkings and key moments."""

    TITLES: tuple[str, ...]  # ever shorter

    def series(self, state: ReviewState) -> Series:
        """What to draw, once at least one shot is reviewed."""
        raise NotImplementedError

    def describe(self, state: ReviewState) -> Content:
        if not state.analysis.shots:
            return Content()
        marks = _marks(state)
        shown = {mark: names for mark, names in _NAMES.items() if mark in marks.values()}
        legends = [
            gap.join(f"{mark[0]} {names[brief]}" for mark, names in shown.items())
            for brief, gap in enumerate(("  ", " "))
        ]
        set_titles(self, self.TITLES, [legends[len(legends[0]) > self.size.width - 2]])
        return plot(self.series(state), marks, state.step, self.size)

    async def on_click(self, click: events.Click) -> None:
        """Step to the clicked column's weightiest shot, or else to its last."""
        state, at = self.state, click.get_content_offset(self)
        if state and state.analysis.shots and at is not None:
            spans = self.series(state).spans(self.size.width)
            span = spans[max(at.x - (self.size.width - len(spans)), 0)]
            shot = next((shot for shot in _marks(state) if shot in span), span[-1])
            await self.run_action(f"screen.step({shot - state.step})")


class TotalGraph(Graph):
    """The shots that the game was on course for, against par and any limit."""

    TITLES = "Shots you were on course for", "Shots on course for"

    def series(self, state: ReviewState) -> Series:
        assert state.analysis.summary
        return Series(
            values=[shot.needed for shot in state.analysis.shots],
            shots=len(state.replay.moves),
            label="{:.0f}".format,
            baseline=state.analysis.summary.par,
            baseline_label="par",
            limit=state.replay.view.rules.shots,
            colours=("$error", "$success"),
        )


class WinGraph(Graph):
    TITLES = ("Chance of winning",)

    def series(self, state: ReviewState) -> Series:
        return Series(
            values=[shot.forecast.win_chance or 0 for shot in state.analysis.shots],
            shots=len(state.replay.moves),
            label="{:.0%}".format,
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
