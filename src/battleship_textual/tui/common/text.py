"""Text that follows a screen's state, and the styles that such text is written in."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any, Generic, TypeVar

from textual.content import Content
from textual.reactive import var
from textual.widget import Widget
from textual.widgets import Static

from ...session.coaching import percent
from ...session.state import Tone
from ..board.art import HEAT_LEVELS

S = TypeVar("S")

_CORNERS = 6  # the columns of a border that a title cannot use
MUTED, KEY, GOOD = "$foreground-muted", "bold $text-accent", "bold $text-success"
BAD = "bold $text-error"
TONES = {
    Tone.MISS: "$text-primary",
    Tone.HIT: "bold $text-warning",
    Tone.SUNK: "bold $text-error",
    Tone.MARK: "$text-success",
    Tone.REFUSED: "$text-accent",
    Tone.NOTE: "$foreground",
    Tone.END: "bold $foreground",
}
STATE: var[Any] = var(None, init=False)
"""The reactive that each page owns, and that its widgets `data_bind` to."""


class Bound(Generic[S]):
    """A mixin for a page and its widgets, whose state is None until `data_bind` has set it."""

    state: var[S] = STATE


class BoundStatic(Static, Bound[S | None]):
    """A Static that describes the state it is bound to."""

    def describe(self, state: S) -> Content:
        """The text for this state, at the widget's present size."""
        raise NotImplementedError

    def watch_state(self) -> None:
        self.update_text()

    def watch_virtual_size(self) -> None:
        """Follow the size during the layout itself. A Resize would come a frame too late."""
        self.update_text()

    def on_show(self) -> None:
        """While it was hidden, the text may have been fitted to no space at all."""
        self.update_text()

    def update_text(self) -> None:
        """Bring the text up to date. Laying the screen out is slow, so do it only at need."""
        if self.state is None:
            return
        content, (width, height) = self.describe(self.state), self.size
        if not (isinstance(self.content, Content) and content.is_same(self.content)):
            grows = bool(self.styles.is_auto_height)
            self.update(content, layout=grows and content.get_height({}, width or 1) != height)


class Panel(BoundStatic[S]):
    """The same, with a border."""

    DEFAULT_CLASSES = "panel"


def lines(rows: Iterable[Content | str]) -> Content:
    return Content("\n").join(rows)


def spread(left: Content, right: Content, width: int) -> Content:
    """Text at both ends of a line."""
    return Content.assemble(left, " " * max(1, width - left.cell_length - right.cell_length), right)


def table(rows: Sequence[tuple[str, str]], width: int, name_width: int) -> Content:
    """Names, each with a value beside it that wraps in its own column."""
    return lines(
        Content.assemble((("" if at else name).ljust(name_width), MUTED), part)
        for name, value in rows
        for at, part in enumerate(Content(value).wrap(max(1, width - name_width)))
    )


def fitting(wordings: Sequence[str], width: int) -> str:
    """The first of these wordings that fits, or else the last."""
    return next((words for words in wordings if len(words) <= width), wordings[-1])


def set_titles(panel: Widget, titles: Sequence[str], tags: Sequence[str] = ()) -> None:
    """Write on a panel's border the first title that fits, and below it as many tags as do."""
    space = panel.outer_size.width - _CORNERS
    title = fitting(titles, space)
    subtitle = fitting([" · ".join(tags[:count]) for count in range(len(tags), -1, -1)], space)
    if panel.border_title != title:
        panel.border_title = Content(title)
    if (panel.border_subtitle or "") != subtitle:
        panel.border_subtitle = Content(subtitle)


def half_blocks(pixels: Sequence[Sequence[str]]) -> Content:
    """Rows of colours, two to a character, one above the other. An empty colour is clear."""
    return lines(map(_two_rows, pixels[::2], pixels[1::2]))


def _two_rows(upper: Sequence[str], lower: Sequence[str]) -> Content:
    pieces = []
    for (above, below), run in groupby(zip(upper, lower, strict=True)):
        block = "▀" if above else "▄" if below else " "
        style = f"{above} on {below}" if above and below else above or below
        pieces.append((block * len(list(run)), style))
    return Content.assemble(*pieces)


def heat_legend(low: float, high: float) -> Content:
    """The heat map's shades, between the least chance and the most."""
    swatches = [("█", f"$heat-{level + 1}") for level in range(HEAT_LEVELS)]
    return Content.assemble((f"{percent(low)} ", MUTED), *swatches, (f" {percent(high)}", MUTED))
