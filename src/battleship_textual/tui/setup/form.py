"""The rows of the setup form."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, VerticalGroup
from textual.reactive import var
from textual.widgets import Collapsible, Label

from ..common import keymap
from ..common.controls import KeyButton
from .fields import Choice, Note, NumberField, TextField
from .state import SetupState
from .values import OPTIONS, SetupValues

_NUMBERS = "size", "shots"
_FOLDED = {
    "code": "Game code",
    "board": "Board file",
    "fleet": "Fleet",
    "touching": "Ships",
    "horizontal": "Direction",
}


class Row(HorizontalGroup):
    state: var[SetupState | None] = var(None, init=False)

    def __init__(self, field: str, values: SetupValues, *buttons: KeyButton) -> None:
        super().__init__()
        self._field, self._buttons = field, buttons
        self._first: str = getattr(values, field)

    def compose(self) -> ComposeResult:
        name = self._field
        kind = Choice if name in OPTIONS else NumberField if name in _NUMBERS else TextField
        yield Label(_FOLDED.get(name, name.title()), classes="caption")
        yield kind(name, self._first).data_bind(Row.state)
        yield from self._buttons
        yield Note(name).data_bind(Row.state)


class FoldedRows(VerticalGroup):
    """What is seldom wanted. It is half the screen's widgets, so they are made when first shown."""

    state: var[SetupState | None] = var(None, init=False)

    async def on_show(self) -> None:
        if self.children or self.state is None:
            return
        buttons = {"board": [KeyButton("", "Browse", "screen.browse")]}
        rows = (Row(name, self.state.values, *buttons.get(name, ())) for name in _FOLDED)
        await self.mount_all(row.data_bind(FoldedRows.state) for row in rows)
        if self.state.refusal:
            self.query(f"#{self.state.refusal.field}").focus()


class Fold(Collapsible):
    """A Collapsible that Space opens, since Enter starts the game."""

    BINDINGS = [Binding("space,right,left", "flip", "Fold or unfold")]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Take Space only while the title has the focus."""
        return self.screen.focused is not None and self.screen.focused.parent is self

    def action_flip(self) -> None:
        self.collapsed = not self.collapsed


class SetupForm(VerticalGroup):
    """Size, shots and mode, with all that is seldom wanted folded away."""

    state: var[SetupState | None] = var(None, init=False)

    def __init__(self, values: SetupValues) -> None:
        super().__init__()
        self._first = values
        self._even = KeyButton(*keymap.EVEN_ODDS, "screen.even_odds", id="even", focus=False)
        self._steppers = {name: [_stepper(name, -1), _stepper(name, 1)] for name in _NUMBERS}

    def compose(self) -> ComposeResult:
        values, steppers = self._first, self._steppers
        yield Row("size", values, *steppers["size"]).data_bind(SetupForm.state)
        yield Row("shots", values, *steppers["shots"], self._even).data_bind(SetupForm.state)
        yield Row("mode", values).data_bind(SetupForm.state)
        with Fold():
            yield FoldedRows().data_bind(SetupForm.state)

    def watch_state(self, before: SetupState | None, state: SetupState) -> None:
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


def _stepper(name: str, by: int) -> KeyButton:
    return KeyButton("", "+" if by > 0 else "-", f"screen.step('{name}', {by})", focus=False)
