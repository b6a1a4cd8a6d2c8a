"""The rows of the setup form."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, VerticalGroup
from textual.reactive import var
from textual.widget import Widget
from textual.widgets import Collapsible, Label

from ..common.controls import KeyButton
from .fields import Choice, Note, NumberField, TextField
from .state import SetupState
from .values import OPTIONS, SetupValues

_FOLDED = {
    "code": "Game code",
    "board": "Board file",
    "fleet": "Fleet",
    "touching": "Ships",
    "horizontal": "Direction",
}


class Fold(Collapsible):
    """A Collapsible that Space opens, since Enter starts the game."""

    BINDINGS = [Binding("space,right,left", "flip", "Fold or unfold")]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.screen.focused is not None and self.screen.focused.parent is self

    def action_flip(self) -> None:
        self.collapsed = not self.collapsed


class SetupForm(VerticalGroup):
    """Size, shots and mode, with all that is seldom wanted folded away."""

    state: var[SetupState | None] = var(None)

    def __init__(self, values: SetupValues) -> None:
        super().__init__()
        self._first = values
        self._even = KeyButton("e", "Even", "screen.even_odds", id="even", focus=False)
        self._steppers = {
            name: [
                KeyButton("", sign, f"screen.step('{name}', {by})", focus=False).add_class(
                    "stepper"
                )
                for sign, by in (("-", -1), ("+", 1))
            ]
            for name in ("size", "shots")
        }

    def compose(self) -> ComposeResult:
        yield self._row("size", "Size", *self._steppers["size"])
        yield self._row("shots", "Shots", *self._steppers["shots"], self._even)
        yield self._row("mode", "Mode")
        with Fold():
            for name, caption in _FOLDED.items():
                browse = [KeyButton("", "Browse", "screen.browse")] if name == "board" else []
                yield self._row(name, caption, *browse)

    def watch_state(self, before: SetupState | None, state: SetupState | None) -> None:
        if state is None:
            return
        values, fold = state.values, self.query_one(Collapsible)
        self._even.display = bool(state.limit)
        for name, buttons in self._steppers.items():
            for button in buttons:
                button.disabled = values.unused[name]
        standard = values.standard_house_rules.items() <= values.to_remember.items()
        changed = "" if standard and not (values.code or values.board) else " (changed)"
        fold.title = f"House rules, codes and files{changed}"
        pasted = before is not None and values.code != before.values.code
        if pasted or (state.error and state.error.field in _FOLDED):
            fold.collapsed = False

    def _row(self, name: str, caption: str, *extras: Widget) -> Widget:
        kind = Choice if name in OPTIONS else NumberField if name in self._steppers else TextField
        return HorizontalGroup(
            Label(caption, classes="caption"),
            kind(name, getattr(self._first, name)).data_bind(SetupForm.state),
            *extras,
            Note(name).data_bind(SetupForm.state),
            classes="row",
        )
