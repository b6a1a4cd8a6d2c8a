"""A bar chart of shares, each bar in its own ink, with a pointer that can be clicked along it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean

from textual import events
from textual.message import Message

from .lines import Lines, Row, heading

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_WIDEST_PITCH = 3


class Plot(Lines):
    @dataclass
    class Picked(Message):
        index: int

    def __init__(self, title: str, if_empty: str = "") -> None:
        super().__init__()
        self._title, self._if_empty = title, if_empty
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
        if not self._places:
            return [heading(self._title, width), [(self._if_empty, "muted")]]
        spans = self._spans(width)
        groups = [self._bars[span.start : span.stop] for span in spans]
        bars = [(fmean(s for s, _ in bars), max(bars)[1]) if bars else None for bars in groups]
        top = max((bar[0] for bar in bars if bar), default=0)
        height = max(1, self.size.height - 2)
        levels = [
            (max(1, round(8 * height * bar[0] / (top or 1))), bar[1]) if bar else (0, "")
            for bar in bars
        ]
        chart = [
            [(_EIGHTHS[max(0, min(level - 8 * y, 8))], ink) for level, ink in levels]
            for y in reversed(range(height))
        ]
        axis = [("▲", "key") if self._pointer in span else ("▔", "rule") for span in spans]
        return [heading(self._title, width, f"0 to {top:.0%}" if top else ""), *chart, axis]

    def on_click(self, click: events.Click) -> None:
        spans = self._spans(self.size.width)
        if 0 <= (x := click.x - self.gutter.left) < len(spans):
            self.post_message(self.Picked(spans[x].start))

    def _spans(self, width: int) -> list[range]:
        """The bars under each column: one, with gaps between, where there is room for that."""
        places = self._places
        if not places or not width:
            return []
        if places > width:
            starts = [column * places // width for column in range(width + 1)]
            return [range(start, stop) for start, stop in pairwise(starts)]
        pitch = min(width // places, _WIDEST_PITCH)
        return [
            range(place, place + (pitch == 1 or column < pitch - 1))
            for place in range(places)
            for column in range(pitch)
        ]
