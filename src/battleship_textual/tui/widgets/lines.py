"""A widget of short styled lines that repaints only what changed, and seldom lays out again."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.segment import Segment
from textual.geometry import Region, Size
from textual.reactive import var
from textual.strip import Strip
from textual.widget import Widget

from ...session.state import PlayState, Tone

Span = tuple[str, str]
"""Some text and its ink: a name in `INKS` without the prefix, or "" for the widget's own."""

Row = Sequence[Span]

INKS = {
    f"ink--{name}"
    for name in (
        *("strong", "muted", "rule", "key", "good", "chosen"),
        *(tone.value for tone in Tone),
        *(f"heat-{level}" for level in range(1, 6)),
    )
}
"""Component classes of the screen, shared by all its widgets."""


def span_width(row: Row) -> int:
    return sum(cell_len(text) for text, _ in row)


def fitted(text: str, width: int) -> str:
    """Padded or cut to this width, with a space at the end."""
    return text.ljust(width) if len(text) < width else text[: width - 2] + "… "


def spread(left: Row, right: Row, width: int, fill: str = " ") -> Row:
    """Spans at both ends of a line."""
    return [*left, (fill * max(0, width - span_width(left) - span_width(right)), "rule"), *right]


def heading(title: str, width: int, note: str = "", ink: str = "muted") -> Row:
    return spread([(f"{title} ", "strong")], [(f" {note}", ink)] if note else [], width, "─")


def inked(widget: Widget, row: Row, width: int) -> Strip:
    paper, ink = widget.rich_style, widget.screen.get_component_rich_style
    segments = [
        Segment(text, paper + ink(f"ink--{name}", partial=True) if name else paper)
        for text, name in row
    ]
    return Strip(segments).adjust_cell_length(width, paper)


def filtered(widget: Widget, strip: Strip) -> Strip:
    """What bypasses Textual's own styling bypasses its filter for NO_COLOR too."""
    for line_filter in widget.get_line_filters():
        strip = strip.apply_filter(line_filter, widget.background_colors[1])
    return strip


class Lines(Widget):
    """Styles may give it padding at the sides, but no border."""

    def __init__(self, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self._rows: Sequence[Row] = ()
        self._drawn_at = Size()
        self._strips: dict[Row, Strip] = {}

    def rows(self, width: int) -> Sequence[Row]:
        raise NotImplementedError

    def redraw(self) -> None:
        width = self.size.width
        before, self._rows = self._rows, self.rows(width) if width else ()
        if len(before) != len(self._rows):
            self.refresh(layout=self.styles.is_auto_height)
        elif changed := [y for y, row in enumerate(self._rows) if row != before[y]]:
            self.refresh(*(Region(0, y, width, 1) for y in changed))

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.rows(width))

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._strips = {}

    def render_lines(self, crop: Region) -> list[Strip]:
        """Each line is styled once, so a log that scrolls costs only its new line."""
        outer = self.outer_size
        if self._drawn_at != outer:
            self._drawn_at, self._strips = outer, {}
            self._rows = self.rows(self.size.width)
        rows = [tuple(self._rows[y]) if y < len(self._rows) else () for y in crop.line_range]
        self._strips = {row: self._strips.get(row) or self._strip(row) for row in {*rows}}
        strips = [self._strips[row] for row in rows]
        return strips if crop.width == outer.width else [s.crop(*crop.column_span) for s in strips]

    def _strip(self, row: Row) -> Strip:
        padded = [(" " * self.styles.padding.left, ""), *row]
        return filtered(self, inked(self, padded, self._drawn_at.width))


class Text(Lines):
    """Lines that a screen sets outright."""

    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self._given: Sequence[Row] = ()

    def show(self, *rows: Row) -> None:
        self._given = rows
        self.redraw()

    def rows(self, width: int) -> Sequence[Row]:
        return self._given


class Readout(Lines):
    """Lines that follow the play screen's state."""

    state: var[PlayState | None] = var(None)

    def describe(self, state: PlayState, width: int) -> Sequence[Row]:
        raise NotImplementedError

    def rows(self, width: int) -> Sequence[Row]:
        return self.describe(self.state, width) if self.state else ()

    def watch_state(self) -> None:
        self.redraw()
