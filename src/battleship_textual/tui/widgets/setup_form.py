"""The setup screen's fields, each with a note beside it."""

from collections.abc import Mapping
from typing import ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalGroup
from textual.widget import Widget
from textual.widgets import Collapsible, Input, Label

from ...engine.codes import decode
from ...engine.describe import title
from ...engine.notation import whole_number
from ...engine.rules import Rules
from ...session.choices import ChoiceError, blaming
from ..setup_values import OPTIONS, SetupValues
from .controls import Action, Field, Picker
from .difficulty import DifficultyNote


class FormField(Field):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "submit", "Start")]


class NumberField(FormField):
    def check_consume_key(self, key: str, character: str | None) -> bool:
        return key != "e" and super().check_consume_key(key, character)  # e is for even odds


class CodeField(FormField):
    def on_paste(self, paste: events.Paste) -> None:
        paste.prevent_default()  # which keeps only the first line; the screen takes it whole


_FIELDS = {
    "size": NumberField,
    "shots": NumberField,
    "code": CodeField,
    "board": FormField,
    "fleet": FormField,
}


class SetupForm(VerticalGroup):
    def __init__(self, remembered: object) -> None:
        super().__init__()
        stored = remembered.items() if isinstance(remembered, Mapping) else ()
        last = {name: text for name, text in stored if isinstance(text, str)}
        self._fields = {name: kind(last.get(name, ""), id=name) for name, kind in _FIELDS.items()}
        self._controls: dict[str, Picker | Field] = {
            **{name: Picker(words, last.get(name, ""), id=name) for name, words in OPTIONS.items()},
            **self._fields,
        }
        self._steppers = {name: _steppers(name) for name in ("size", "shots")}
        self._notes = {name: Label(classes="note", markup=False) for name in self._controls}
        self._notes["summary"] = Label(id="summary")
        self._game = self.values.game
        self.rules: Rules | None = None  # where the fields alone settle them
        self.difficulty = DifficultyNote()

    @property
    def values(self) -> SetupValues:
        return SetupValues(**{name: it.value.strip() for name, it in self._controls.items()})

    def compose(self) -> ComposeResult:
        yield self._row("game", "Game")
        yield self._notes["summary"]
        yield self._row("size", "Size", *self._steppers["size"])
        even_odds = Action("e", "Even", "screen.even_odds", id="even")
        yield self._row("shots", "Shots", *self._steppers["shots"], even_odds, self.difficulty)
        yield self._row("mode", "Mode")
        yield self._row("vs", "Opponent")
        yield self._row("code", "Game code")
        yield self._row("board", "Board file", Action("", "Browse", "screen.browse"))
        with Collapsible():
            yield self._row("fleet", "Fleet")
            yield self._row("touching", "Ships")
            yield self._row("horizontal", "Direction")
            yield self._row("turns", "Turns")

    def on_mount(self) -> None:
        self._review()

    def on_descendant_focus(self, focus: events.DescendantFocus) -> None:
        for row in self.query(".row"):
            row.set_class(focus.widget.parent is row, "-current")

    def fill(self, name: str, value: str) -> None:
        self._fields[name].value = value
        self._fields[name].cursor_position = len(value)

    def step(self, name: str, by: int) -> None:
        field, sizes = self._fields[name], self.values.standard.sizes
        number = (whole_number(field.value or field.placeholder) or 0) + by
        if name != "size" or number in (sizes or ()):
            self.fill(name, str(max(number, 1)))

    def even_the_odds(self) -> None:
        if self.difficulty.display:
            self.difficulty.ask_even_shots(lambda shots: self.fill("shots", str(shots)))

    def blame(self, error: ChoiceError) -> None:
        """Explain a bad value beside its field, and bring that into sight."""
        cause = str(error).removeprefix(f"{self.values.board}: ")  # the path is in sight
        self._note(error.field, cause[:1].upper() + cause[1:], error=True)
        if error.field == "fleet":
            self.query_one(Collapsible).collapsed = False

    def _row(self, name: str, label: str, *extras: Widget) -> Widget:
        for extra in extras:
            extra.can_focus = name == "board"  # the others have keys, and would slow the arrows
        parts = Label(label, classes="caption"), self._controls[name], *extras, self._notes[name]
        return HorizontalGroup(*parts, classes="row")

    def _note(self, name: str, words: str, *, error: bool = False) -> None:
        if self._notes[name].content != words:  # each update lays the screen out again
            self._notes[name].update(words)
        self._notes[name].set_class(error, "-error")

    @on(Picker.Changed)
    def _picked(self) -> None:
        values = self.values
        if self._game != values.game:
            self._game = values.game
            for name, text in {"size": "", "shots": "", **values.standard_house_rules}.items():
                self._controls[name].value = text
        self._review()

    @on(Input.Changed)
    def _review(self) -> None:
        """Bring the notes and any complaint up to date with the fields."""
        values = self.values
        self._offer(values)
        notes, blamed, self.rules = values.notes, None, None
        try:
            choices = values.choices()
            if choices.code:
                with blaming("code"):
                    notes["code"] = title(decode(choices.code)[0])
            elif not choices.board:  # a file is read, and has its say, when the game starts
                self.rules = choices.rules()
        except ChoiceError as error:
            blamed = error.field
            self.blame(error)
        for name in self._notes.keys() - {blamed}:
            self._note(name, notes.get(name, ""))
        shots = self.rules.shots if self.rules and not values.duel else None
        self.query_one("#even").display = self.difficulty.display = bool(shots)
        self._notes["shots"].display = not shots
        if self.rules and shots:
            self.difficulty.judge(self.rules, shots)

    def _offer(self, values: SetupValues) -> None:
        """Show each field's default, and disable those that this game has no use for."""
        for name, default in values.defaults.items():
            self._fields[name].placeholder = default
        for name, unused in values.unused.items():
            for control in (self._fields[name], *self._steppers[name]):
                control.disabled = unused
        standard = values.standard_house_rules.items() <= values.to_remember.items()
        self.query_one(Collapsible).title = "House rules" + ("" if standard else " (changed)")


def _steppers(name: str) -> list[Action]:
    return [
        Action("", sign, f"screen.step('{name}', {by})").add_class("stepper")
        for sign, by in (("-", -1), ("+", 1))
    ]
