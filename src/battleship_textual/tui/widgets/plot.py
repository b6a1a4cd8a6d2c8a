"""A bar chart of shares, each bar in its own ink, with a pointer that can be clicked along it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean

from textual import events
from textual.message import Message

from .lines import Lines, Row, heading

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_WIDEST_BAR = 3


class Plot(Lines):
    @dataclass
    class Picked(Message):
        index: int

    def __init__(self, title: str) -> None:
        super().__init__()
        self._title = title
        self._bars: Sequence[tuple[float, str]] = ()
        self._places = 0
        self._pointer: int | None = None

    def show(
        self, bars: Sequence[tuple[float, str]], places: int = 0, pointer: int | None = None
    ) -> None:
        """`places` leaves room for bars that are still to come."""
        self._bars, self._places, self._pointer = bars, max(places, len(bars)), pointer
        self.redraw()

    def rows(self, width: int) -> Sequence[Row]:
        spans = self._spans(width)
        groups = filter(None, (self._bars[span.start : span.stop] for span in spans))
        bars = [(fmean(share for share, _ in group), max(group)[1]) for group in groups]
        top = max((share for share, _ in bars), default=0)
        height = max(1, self.size.height - 2)
        levels = [(max(1, round(8 * height * share / (top or 1))), ink) for share, ink in bars]
        chart = [
            [(_EIGHTHS[max(0, min(level - 8 * y, 8))], ink) for level, ink in levels]
            for y in reversed(range(height))
        ]
        axis = [("▲", "key") if self._pointer in span else ("▔", "rule") for span in spans]
        return [heading(self._title, width, f"top {top:.0%}" if top else ""), *chart, axis]

    def on_click(self, click: events.Click) -> None:
        spans = self._spans(self.size.width)
        if 0 <= (x := click.x - self.gutter.left) < len(spans):
            self.post_message(self.Picked(spans[x].start))

    def _spans(self, width: int) -> list[range]:
        """The bars under each column."""
        places = self._places
        columns = min(width // places, _WIDEST_BAR) * places if 0 < places <= width else width
        starts = [column * places // (columns or 1) for column in range(columns + 1)]
        return [range(start, max(stop, start + 1)) for start, stop in pairwise(starts)]
