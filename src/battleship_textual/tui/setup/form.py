"""The front screen's form. Each control shows one of the values, whose name is its id."""

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, VerticalGroup
from textual.content import Content
from textual.geometry import Size
from textual.widgets import Collapsible, Input, Label, RadioButton, RadioSet
from textual.widgets.option_list import Option

from ...engine import GAMES, printable
from ..common import keymap
from ..common.controls import CardList, KeyButton
from ..common.fleet import fleet_picture
from ..common.text import MUTED, STATE, Bound, BoundStatic, fitting
from .state import OPTIONS, SetupState, SetupValues

_NAME_WIDTH = 11
_NUMBERS = "size", "shots"
_FOLDED = {
    "code": "Game code",
    "board": "Board file",
    "fleet": "Fleet",
    "touching": "Ships",
    "horizontal": "Direction",
}


class GameList(CardList):
    """The games, each with a picture of its fleet and a line on its rules."""

    BORDER_TITLE = "Choose a game"
    BINDINGS = [Binding("right,l", "app.focus_next", show=False)]

    def __init__(self, game: str) -> None:
        super().__init__(*(Option(name, id=name) for name in GAMES), id="game")
        self.highlighted = self.get_option_index(game)

    def card(self, index: int, space: Size) -> list[Content]:
        rules, chosen = list(GAMES.values())[index], index == self.highlighted
        name = f"{'▸' if chosen else ' '} {rules.name.title()}".ljust(_NAME_WIDTH)
        beside = Size(max(1, space.width - 2 - _NAME_WIDTH), 2 if space.height >= 4 else 1)
        first, *rest = fleet_picture([(ship, False) for ship in rules.fleet], beside).split()
        rows = [Content.styled(name, "bold") + first, *(row.pad_left(_NAME_WIDTH) for row in rest)]
        words = fitting([rules.summary, rules.tagline or rules.summary], space.width - 4)
        return [*rows, Content.styled(f"  {words}", "" if chosen else MUTED)]


class ChoiceButton(RadioButton):
    """A radio button whose state shows without colour."""

    def render(self) -> Content:
        return Content.assemble(" ● " if self.value else " ○ ", self.label, " ")


class Choice(RadioSet, Bound[SetupState | None], inherit_bindings=False):
    """One of a few words, side by side. The arrows change it at once."""

    BINDINGS = [
        Binding("left,h", "step(-1)", show=False),
        Binding("right,l,space", "step(1)", show=False),
    ]

    def __init__(self, name: str, word: str) -> None:
        self._field, self._words = name, OPTIONS[name]
        self._buttons = [ChoiceButton(each, each == word, compact=True) for each in self._words]
        super().__init__(*self._buttons, id=name, compact=True)

    def watch_state(self, before: SetupState | None, state: SetupState | None) -> None:
        if state is None:  # the row has not been given it yet
            return
        word = getattr(state.values, self._field)
        if before and word != getattr(before.values, self._field):
            self._buttons[self._words.index(word)].value = True

    def action_step(self, by: int) -> None:
        self._buttons[(self.pressed_index + by) % len(self._buttons)].value = True


class TextField(Input, Bound[SetupState | None]):
    """A field that shows its default while it is empty."""

    def __init__(self, name: str, text: str) -> None:
        super().__init__(text, id=name, compact=True, max_length=1000)
        self._field, self.cursor_blink = name, False

    def validate_value(self, value: str) -> str:
        return printable(value)

    def watch_state(self, before: SetupState | None, state: SetupState | None) -> None:
        if state is None:
            return
        self.placeholder = state.values.defaults[self._field]
        self.disabled = state.values.unused.get(self._field, False)
        text = getattr(state.values, self._field)
        if before and text not in (getattr(before.values, self._field), self.value.strip()):
            with self.prevent(Input.Changed):  # two edits on their way would echo for ever
                self.value, self.cursor_position = text, len(text)

    def on_paste(self, paste: events.Paste) -> None:
        """Keep only what is meant for this field. The screen takes the rest as a game code."""
        text = paste.text.strip()
        is_code = self._field == "code" or "--code" in text
        if is_code or (self._field in _NUMBERS and not text.isdigit()):
            paste.prevent_default()  # which would keep the first line only, and stop the event


class NumberField(TextField):
    """A field for a number, which leaves letters to the screen's keys."""

    BINDINGS = [Binding("left", "step(-1)", show=False), Binding("right", "step(1)", show=False)]

    async def action_step(self, by: int) -> None:
        await self.run_action(f"screen.step('{self._field}', {by})")

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return not (character or "").isalpha() and super().check_consume_key(key, character)

    def on_key(self, event: events.Key) -> None:
        if (event.character or "").isalpha():
            event.prevent_default()


class Note(BoundStatic[SetupState]):
    """What stands beside the field of this `name`: its meaning, or what is wrong with it."""

    def describe(self, state: SetupState) -> Content:
        self.set_class(bool(state.error and state.error.field == self.name), "-error")
        return Content(state.note(str(self.name)))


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
        yield Note(name=name).data_bind(STATE)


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
        yield Fold()

    async def on_collapsible_expanded(self) -> None:
        """Make the folded rows only now, which shows the front screen 50 ms sooner."""
        if self.state and not (contents := self.query_one(Fold.Contents)).children:
            rows = (Row(name, self.state.values).data_bind(STATE) for name in _FOLDED)
            await contents.mount_all(rows)
            if self.state.refusal:
                self.query(f"#{self.state.refusal.field}").focus()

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
