"""A list that opens at once however long it is. A DataTable takes seconds for 10,000 rows."""

from collections.abc import Callable
from dataclasses import dataclass

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.geometry import Region, Size
from textual.message import Message
from textual.reactive import reactive
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.visual import Visual


class Listing(ScrollView, can_focus=True, inherit_bindings=False):
    """Lines to choose from, of which only those in sight are made."""

    COMPONENT_CLASSES = {"listing--chosen"}
    BINDINGS = [
        Binding("up,k", "move(-1)", show=False),
        Binding("down,j", "move(1)", show=False),
        Binding("pageup", "page(-1)", show=False),
        Binding("pagedown", "page(1)", show=False),
        Binding("home", "page(-1_000_000)", show=False),
        Binding("end", "page(1_000_000)", show=False),
    ]

    index: reactive[int] = reactive(0, init=False)

    @dataclass
    class Moved(Message):
        """Another line was picked out."""

        listing: "Listing"

        @property
        def control(self) -> "Listing":
            """The list, for the `on` decorator's selector."""
            return self.listing

    class Chosen(Moved):
        """The line that was already picked out was clicked."""

    def __init__(self, count: int, line: Callable[[int, int], Content], *, id: str) -> None:
        """`line` makes the line for an index, at a width."""
        super().__init__(id=id)
        self._count, self._line = count, line
        self.virtual_size = Size(0, count)

    def render_line(self, y: int) -> Strip:
        """Draw the one row that is in sight here."""
        index, width = y + self.scroll_offset.y, self.scrollable_content_region.width
        line, style = Content("  "), self.visual_style
        if index < self._count:
            line += self._line(index, self.size.width - 3)
        if index == self.index:
            line, style = Content("▸" + line.plain[1:]), self.get_visual_style("listing--chosen")
        return Visual.to_strips(self, line.truncate(width, pad=True), width, 1, style)[0]

    def watch_index(self) -> None:
        self.scroll_to_region(Region(0, self.index, 1, 1), animate=False, immediate=True)
        self.post_message(self.Moved(self))

    def action_move(self, by: int) -> None:
        """Move the cursor by some rows."""
        self.index = max(0, min(self.index + by, self._count - 1))

    def action_page(self, by: int) -> None:
        """Move the cursor by a windowful."""
        self.action_move(by * self.size.height)

    def on_click(self, click: events.Click) -> None:
        if click.widget is self and (at := click.get_content_offset(self)) is not None:
            index = at.y + self.scroll_offset.y
            if index == self.index:
                self.post_message(self.Chosen(self))
            elif index < self._count:
                self.index = index
