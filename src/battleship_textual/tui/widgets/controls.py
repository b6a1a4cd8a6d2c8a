"""One-line controls, so that a whole form fits a small terminal."""

from collections.abc import Sequence
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.message import Message
from textual.reactive import var
from textual.widgets import Button, Input

from ...engine.errors import printable
from .lines import Lines, Row


class Action(Button, inherit_css=False):
    """A button that shows its key."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("space", "press", show=False)]

    def __init__(self, key: str, label: str, action: str, *, id: str | None = None) -> None:
        super().__init__(label, action=action, id=id)
        self._key = f"{key} " if key else ""
        self._words = label
        self.active_effect_duration = 0  # or a quick second press is ignored

    def get_content_width(self, container: object, viewport: object) -> int:
        return len(self._key + self._words) + 2

    def render(self) -> Content:
        left, right = "[]" if self.has_focus else "  "  # the focus must show without colour
        return Content.assemble(left, (self._key, "bold"), self._words, right)


class Field(Input):
    """A text field that takes no control characters, and sets no timer to blink."""

    def __init__(self, value: str = "", *, id: str | None = None) -> None:
        super().__init__(value, id=id, compact=True, max_length=1000)
        self.cursor_blink = False

    def validate_value(self, value: str) -> str:
        return printable(value)


class Picker(Lines, can_focus=True):
    """One of a few words."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,h", "step(-1)", show=False),
        Binding("right,l,space", "step(1)", show=False),
    ]

    value: var[str] = var("", init=False)

    class Changed(Message):
        """Another word was picked."""

    def __init__(self, options: Sequence[str], value: str = "", *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.options = tuple(options)
        self.set_reactive(Picker.value, value if value in options else self.options[0])

    def rows(self, width: int) -> Sequence[Row]:
        marked = "[{}]" if self.has_focus else "({})"
        return [
            [
                (marked.format(option), "chosen" if self.has_focus else "strong")
                if option == self.value
                else (f" {option} ", "muted")
                for option in self.options
            ]
        ]

    def watch_value(self) -> None:
        self.redraw()
        self.post_message(self.Changed())

    def watch_has_focus(self, focused: bool) -> None:
        self.call_later(self.redraw)

    def action_step(self, by: int) -> None:
        self.value = self.options[(self.options.index(self.value) + by) % len(self.options)]

    def on_click(self, click: events.Click) -> None:
        x = click.x - self.gutter.left
        for option in self.options:
            if 0 <= x < len(option) + 2:
                self.value = option
            x -= len(option) + 2
