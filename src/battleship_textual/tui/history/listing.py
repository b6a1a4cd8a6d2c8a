"""A list that opens at once however long it is. A DataTable takes seconds for 10,000 rows."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.geometry import Region, Size
from textual.reactive import reactive
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.visual import Visual

T = TypeVar("T")


class Listing(ScrollView, Generic[T], can_focus=True, inherit_bindings=False):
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

    def __init__(
        self, items: Sequence[T], line: Callable[[T, int], Content], action: str = ""
    ) -> None:
        """`line` draws an item at a width. A click on the picked line runs `action`."""
        super().__init__()
        self.items, self._line, self._action = items, line, action
        self.virtual_size = Size(0, len(items))

    @property
    def picked(self) -> T:
        return self.items[self.index]

    def render_line(self, y: int) -> Strip:
        index, width = y + self.scroll_offset.y, self.scrollable_content_region.width
        line, style = Content("  "), self.visual_style
        if index < len(self.items):
            line += self._line(self.items[index], self.size.width - 3)
        if index == self.index:
            line, style = Content("▸" + line.plain[1:]), self.get_visual_style("listing--chosen")
        return Visual.to_strips(self, line.truncate(width, pad=True), width, 1, style)[0]

    def watch_index(self) -> None:
        self.scroll_to_region(Region(0, self.index, 1, 1), animate=False, immediate=True)

    def action_move(self, by: int) -> None:
        self.index = max(0, min(self.index + by, len(self.items) - 1))

    def action_page(self, by: int) -> None:
        self.action_move(by * self.size.height)

    async def on_click(self, click: events.Click) -> None:
        if click.widget is self and (at := click.get_content_offset(self)) is not None:
            index = at.y + self.scroll_offset.y
            if index == self.index and self._action:
                await self.run_action(self._action)
            elif index < len(self.items):
                self.index = index
