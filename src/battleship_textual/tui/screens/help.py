"""The rules and keys of the page below."""

from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Grid, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Label

from ..commands import listed
from ..widgets.controls import Action
from .base import Dialog, Page


class HelpDialog(Dialog[None]):
    AUTO_FOCUS = "VerticalScroll"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("question_mark", "dismiss", show=False)]

    def __init__(self, page: Page[Any]) -> None:
        super().__init__()
        self._heading, self._sentences = page.explanation()
        self._keys = [binding for _, binding in listed(page)]

    def compose(self) -> ComposeResult:
        with Vertical(classes="card"):
            with VerticalScroll():
                yield Label(self._heading, classes="heading", markup=False)
                yield Label("\n".join(self._sentences), markup=False)
                yield Label("Keys", classes="heading")
                with Grid():
                    for binding in self._keys:
                        yield Label(Content(self.app.get_key_display(binding)), classes="key")
                        yield Label(binding.tooltip)
            yield Action("esc", "Close", "screen.dismiss")
