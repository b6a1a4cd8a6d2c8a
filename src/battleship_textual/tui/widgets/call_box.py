"""The box in which a cell is called by name."""

from dataclasses import dataclass
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.message import Message
from textual.widgets import Label

from ...engine.notation import cell_name
from ...engine.rules import Rules
from .controls import Field


class CallBox(HorizontalGroup):
    """Lies over the status line while it is open."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "close(True)", "Fire", priority=True),
        Binding("escape", "close(False)", "Cancel"),
    ]

    @dataclass
    class Closed(Message):
        call: str  # empty if cancelled

    def __init__(self) -> None:
        super().__init__()
        self._field = Field()

    def compose(self) -> ComposeResult:
        yield Label("Call a cell: ")
        yield self._field

    def open(self, rules: Rules) -> None:
        self._field.value = ""
        self._field.placeholder = f" {cell_name(rules, 0)} to {cell_name(rules, rules.cells - 1)}"
        self.display = True
        self.screen.set_focus(self._field, scroll_visible=False)

    def on_descendant_blur(self) -> None:
        self.action_close(fire=False)

    def action_close(self, fire: bool) -> None:
        if self.display:
            self.post_message(self.Closed(self._field.value.strip() if fire else ""))
            self.display = False
