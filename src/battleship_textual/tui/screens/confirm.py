"""Asking before a game under way is left."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, Vertical
from textual.widgets import Label

from ..widgets.controls import Action
from .base import Dialog


class ConfirmDialog(Dialog[bool]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "dismiss(True)", show=False),
        Binding("n", "dismiss(False)", show=False),
    ]

    def __init__(self, question: str, consequence: str) -> None:
        super().__init__()
        self._question, self._consequence = question, consequence

    def compose(self) -> ComposeResult:
        with Vertical(classes="card"):
            yield Label(self._question, classes="heading")
            yield Label(self._consequence, markup=False)
            with HorizontalGroup(classes="actions"):
                yield Action("y", "Yes", "screen.dismiss(True)")
                yield Action("esc", "Keep playing", "screen.dismiss(False)")
