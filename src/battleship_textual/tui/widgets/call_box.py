"""The box in which a cell is called by name."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.widgets import Input, Label

from ...engine.notation import cell_name
from ...engine.rules import Rules
from .controls import Field


class CallBox(HorizontalGroup):
    """Lies over the status line until it has an answer for `done`: the call, or None."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close", "Cancel")]

    def __init__(self, rules: Rules, done: Callable[[str | None], None]) -> None:
        super().__init__()
        self._range = f"{cell_name(rules, 0)} to {cell_name(rules, rules.cells - 1)}"
        self._done = done

    def compose(self) -> ComposeResult:
        yield Label("Call a cell: ")
        yield Field(placeholder=f"{self._range}, then Enter")

    def on_mount(self) -> None:
        self.query_one(Field).focus()

    def on_input_submitted(self, submitted: Input.Submitted) -> None:
        self._done(submitted.value.strip())

    def on_descendant_blur(self) -> None:
        self.remove()

    def action_close(self) -> None:
        self._done(None)
