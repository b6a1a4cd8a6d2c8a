"""The review's graphs of a game. Textual's Sparkline has no baseline, labels, marks or clicks."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from math import ceil

from textual import events
from textual.content import Content
from textual.geometry import Size

from ...engine import Answer
from ...session.state import Tone
from ..common.text import BAD, KEY, MUTED, TONES, Panel, lines, set_titles
from .state import ReviewState

_EIGHTHS = " ▁▂▃▄▅▆▇█"

Character = tuple[str, str]
"""A character and its style."""
_KEY_MOMENT, _SINKING, _FIND = ("!", BAD), ("#", TONES[Tone.HIT]), ("•", TONES[Tone.HIT])
_NAMES = {
    _FIND: ("find", "find"),
    _SINKING: ("sinking", "sunk"),
    _KEY_MOMENT: ("key moment", "key"),
}


@dataclass(frozen=True, kw_only=True)
class Series:
    """A figure for each shot, drawn as the area between it and a baseline."""

    values: Sequence[float]  # of the shots that are reviewed so far
    shots: int
    label: Callable[[float], str]
    baseline: float = 0
    baseline_label: str = ""
    limit: float | None = None  # drawn as a dashed line
    colours: tuple[str, str] = ("$success", "$success")  # above the baseline, and below it

    def spans(self, width: int) -> list[range]:
        """The shots under each column. In a short game, one shot has several columns."""
        labels = map(self.label, (*self.values, self.limit or 0))
        columns = max(width - 1 - max(3, *map(len, labels)), 1)
        starts = [column * self.shots // columns for column in range(columns + 1)]
        return [range(starts[x], max(starts[x + 1], starts[x] + 1)) for x in range(columns)]


def plot(series: Series, marks: Mapping[int, Character], pointer: int, size: Size) -> Content:
    """Draw a series over an axis that points at one shot, and marks others."""
    width, height = size.width, size.height - 1
    if height < 2:
        return Content()
    scale, spans = _Scale(series, height), series.spans(width)
    labels = {scale.row(value): series.label(value) for value in scale.extremes}
    if series.baseline_label:
        labels[scale.rows_above - 1] = series.baseline_label
    margin = width - len(spans)
    rows = [
        Content.assemble(
            (f"{labels.get(row, '')} ".rjust(margin), MUTED),
            *(scale.character(row, span[-1]) for span in spans),
        )
        for row in range(height)
    ]
    return lines([*rows, Content.assemble(" " * margin, *_axis(marks, pointer, spans))])


class _Scale:
    """Shares the rows out on either side of the baseline, so that the series just fits."""

    def __init__(self, series: Series, height: int) -> None:
        self._series, self._height = series, height
        limit = [] if series.limit is None else [series.limit]
        self.extremes = min(series.values), max(series.values), *limit
        above = max(max(self.extremes) - series.baseline, 1e-9)
        below = max(series.baseline - min(self.extremes), 0)
        per_row = {rows: max(above / rows, below / (height - rows)) for rows in range(1, height)}
        if not below:
            per_row[height] = above / height
        self.rows_above = min(per_row, key=per_row.__getitem__)
        self._per_row = per_row[self.rows_above]

    def row(self, value: float) -> int:
        """Return the row, counted from the top, in which a value ends."""
        rows = ceil((value - self._series.baseline) / self._per_row)
        return max(0, min(self.rows_above - rows, self._height - 1))

    def character(self, row: int, shot: int) -> Character:
        series, floor = self._series, self.rows_above - 1 - row
        value = series.values[shot] if shot < len(series.values) else series.baseline
        rows = (value - series.baseline) / self._per_row
        eighths = max(0, min(round(8 * (rows - floor)), 8))  # of this row that lie under the value
        if floor >= 0 and eighths:
            return _EIGHTHS[eighths], series.colours[0]
        if floor < 0 and eighths < 8:  # no font has blocks that hang from the top
            return _EIGHTHS[eighths], f"reverse {series.colours[1]}"
        if series.limit is not None and row == self.row(series.limit):
            return "╌", MUTED
        return "▁" if floor == 0 and series.baseline_label else " ", MUTED


def _axis(marks: Mapping[int, Character], pointer: int, spans: Sequence[range]) -> list[Character]:
    """Mark each shot once, in the first of its columns. A column shows the first of `marks`."""
    axis = [("─", MUTED)] * len(spans)
    for shot, mark in [*reversed([*marks.items()]), (pointer, ("▲", KEY))]:
        if columns := [column for column, span in enumerate(spans) if shot in span]:
            axis[columns[0]] = mark
    return axis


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
