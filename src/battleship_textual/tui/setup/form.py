"""The rows of the setup form."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, VerticalGroup
from textual.lazy import Lazy
from textual.widgets import Collapsible, Label

from ..common import keymap
from ..common.controls import KeyButton
from ..common.text import STATE, Bound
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


class Row(HorizontalGroup, Bound[SetupState | None]):
    def __init__(self, field: str, values: SetupValues) -> None:
        super().__init__(id=f"{field}-row")
        self._field, self._first = field, getattr(values, field)

    def compose(self) -> ComposeResult:
        name = self._field
        kind = Choice if name in OPTIONS else NumberField if name in _NUMBERS else TextField
        yield Label(_FOLDED.get(name, name.title()), classes="caption")
        yield kind(name, self._first).data_bind(STATE)
        if name in _NUMBERS:
            yield KeyButton("", "-", f"screen.step('{name}', -1)", focus=False)
            yield KeyButton("", "+", f"screen.step('{name}', 1)", focus=False)
        if name == "shots":
            yield KeyButton(*keymap.EVEN_ODDS, "screen.even_odds", id="even", focus=False)
        if name == "board":
            yield KeyButton("", "Browse", "screen.browse")
        yield Note(name).data_bind(STATE)


class Fold(Collapsible):
    """A Collapsible that Space opens, since Enter starts the game."""

    BINDINGS = [Binding("space,right,left", "toggle('collapsed')", "Fold or unfold")]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Take Space only while the title has the focus."""
        return self.screen.focused is not None and self.screen.focused.parent is self


class SetupForm(VerticalGroup, Bound[SetupState | None]):
    """Size, shots and mode, with all that is seldom wanted folded away."""

    def __init__(self, values: SetupValues) -> None:
        super().__init__()
        self._first = values

    def compose(self) -> ComposeResult:
        for name in *_NUMBERS, "mode":
            yield Row(name, self._first).data_bind(STATE)
        with Fold(), Lazy(VerticalGroup()):
            for name in _FOLDED:
                yield Row(name, self._first).data_bind(STATE)

    def watch_state(self, before: SetupState | None, state: SetupState) -> None:
        values, fold = state.values, self.query_one(Collapsible)
        self.query_one("#even").display = bool(state.limit)
        for name, unused in values.unused.items():
            self.query(f"#{name}-row > KeyButton").set(disabled=unused)
        standard = values.standard_house_rules.items() <= values.to_remember.items()
        changed = "" if standard and not (values.code or values.board) else " (changed)"
        fold.title = f"House rules, codes and files{changed}"
        pasted = before is not None and values.code != before.values.code
        if pasted or (state.error and state.error.field in _FOLDED):
            fold.collapsed = False
