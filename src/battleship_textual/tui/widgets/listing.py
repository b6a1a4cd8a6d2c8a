"""A list to choose from that opens at once however long it is: only lines in sight are made."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Region, Size
from textual.message import Message
from textual.reactive import reactive
from textual.scroll_view import ScrollView
from textual.strip import Strip

from .lines import Row, inked


class Listing(ScrollView, can_focus=True, inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,k", "move(-1)", show=False),
        Binding("down,j", "move(1)", show=False),
        Binding("pageup", "page(-1)", show=False),
        Binding("pagedown", "page(1)", show=False),
        Binding("home", "page(-1_000_000)", show=False),
        Binding("end", "page(1_000_000)", show=False),
    ]

    index: reactive[int] = reactive(0)

    @dataclass
    class Chosen(Message):
        """The line that was already picked out was clicked."""

    def __init__(
        self, count: int, row: Callable[[int, int], Row], *, id: str | None = None
    ) -> None:
        """`row` makes the line for an index, at a width."""
        super().__init__(id=id)
        self._count, self._row = count, row
        self.virtual_size = Size(0, count)

    def render_line(self, y: int) -> Strip:
        index, width = y + self.scroll_offset.y, self.scrollable_content_region.width
        row = self._row(index, self.outer_size.width - 3) if index < self._count else ()
        if row and index == self.index:
            text = "".join(text for text, _ in row)
            return inked(self, [(f"▸ {text}".ljust(width), "chosen")], width)
        return inked(self, [("  ", ""), *row], width)

    def action_move(self, by: int) -> None:
        self.index = max(0, min(self.index + by, self._count - 1))
        self.scroll_to_region(Region(0, self.index, 1, 1), animate=False, immediate=True)

    def action_page(self, by: int) -> None:
        self.action_move(by * self.size.height)

    def on_click(self, click: events.Click) -> None:
        index = click.y + self.scroll_offset.y
        if click.widget is self and index == self.index:
            self.post_message(self.Chosen())
        elif click.widget is self and index < self._count:
            self.index = index
