"""The setup screen's fields, read as `Choices`."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalGroup
from textual.widget import Widget
from textual.widgets import Collapsible, Input, Label

from ...engine.codes import decode
from ...engine.describe import title
from ...engine.errors import RulesError, quoted
from ...engine.match import LEVELS, Turns
from ...engine.notation import format_fleet, parse_fleet, whole_number
from ...engine.presets import GAMES
from ...engine.rules import MAX_LENGTH, MAX_SHIPS, Rules
from ...session.choices import ChoiceError, Choices, blaming
from .controls import Action, Field, Picker
from .difficulty import DifficultyNote

_OPTIONS = {
    "game": tuple(GAMES),
    "mode": ("hidden", "open"),
    "vs": ("solo", *LEVELS),
    "touching": ("may touch", "keep apart"),
    "horizontal": ("any way", "across only"),
    "turns": tuple(turns.value for turns in Turns),
}
_TURNS = dict(
    zip(
        _OPTIONS["turns"],
        ("One shot each", "A hit earns another shot", "A shot for each ship afloat"),
        strict=True,
    )
)
_TEXTS = ("size", "shots", "fleet")
_OPPONENTS = dict(
    zip(_OPTIONS["vs"], ("", "A beginner", "A steady hunter", "The coach itself"), strict=True)
)


class FormField(Field):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "submit", "Start")]


class NumberField(FormField):
    def check_consume_key(self, key: str, character: str | None) -> bool:
        return key != "e" and super().check_consume_key(key, character)


class CodeField(FormField):
    def on_paste(self, paste: events.Paste) -> None:
        paste.prevent_default()  # which keeps only the first line; the screen takes it whole


class SetupForm(VerticalGroup):
    """An empty field stands for the game's default, which it shows dimmed."""

    def __init__(self, remembered: object) -> None:
        super().__init__()
        given = remembered if isinstance(remembered, Mapping) else {}
        self._pickers = {name: Picker(words, id=name) for name, words in _OPTIONS.items()}
        self._fields: dict[str, Field] = {}
        self._notes = {"summary": Label(id="summary")}
        self._steppers = {name: _steppers(name) for name in ("size", "shots")}
        self._opening = {name: value for name, value in given.items() if isinstance(value, str)}
        for name, picker in self._pickers.items():
            if self._opening.get(name) in picker.options:
                picker.set_reactive(Picker.value, self._opening[name])
        self._game = self._pickers["game"].value
        self.rules: Rules | None = None  # where the fields alone settle them
        self.difficulty = DifficultyNote()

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
        with Collapsible(title="House rules"):
            yield self._row("fleet", "Fleet")
            yield self._row("touching", "Ships")
            yield self._row("horizontal", "Direction")
            yield self._row("turns", "Turns")

    def _row(self, name: str, label: str, *extras: Widget) -> Widget:
        control: Widget | None = self._pickers.get(name)
        if control is None:
            kind = {"size": NumberField, "shots": NumberField, "code": CodeField}.get(
                name, FormField
            )
            control = self._fields[name] = kind(self._opening.get(name, ""), id=name)
        self._notes[name] = Label(id=f"{name}-note", classes="note", markup=False)
        for extra in extras:
            extra.can_focus = name == "board"  # the others have keys, and would slow the arrows
        caption = Label(label, classes="caption")
        return HorizontalGroup(caption, control, *extras, self._notes[name], classes="row")

    def on_mount(self) -> None:
        self._fields["code"].placeholder = "paste one to play it"
        self._fields["board"].placeholder = "a path"
        self.review()

    def on_descendant_focus(self, focus: events.DescendantFocus) -> None:
        for row in self.query(".row"):
            row.set_class(focus.widget.parent is row, "-current")

    @property
    def values(self) -> dict[str, str]:
        """What is worth remembering for next time."""
        return {name: self._text(name) for name in (*_OPTIONS, *_TEXTS)}

    def choices(self) -> Choices:
        """Raises ChoiceError."""
        duel = self._text("vs") in LEVELS
        choices = Choices(
            open=self._text("mode") == "open",
            vs=self._text("vs") if duel else None,
            turns=Turns(self._text("turns")) if duel else None,
        )
        if code := self._text("code"):
            return replace(choices, code=code, board=self._text("board") or None)
        with blaming("fleet"):
            fleet = parse_fleet(self._text("fleet")) if self._text("fleet") else None
        return replace(
            choices,
            game=self._game,
            size=self._number("size"),
            shots=None if duel else self._number("shots"),
            fleet=fleet,
            touching=self._text("touching") == _OPTIONS["touching"][0],
            horizontal=self._text("horizontal") == _OPTIONS["horizontal"][1],
            board=self._text("board") or None,
        )

    def fill(self, name: str, value: str) -> None:
        field = self._fields[name]
        field.value = value
        field.cursor_position = len(value)

    def step(self, name: str, by: int) -> None:
        field, sizes = self._fields[name], GAMES[self._game].sizes
        number = (whole_number(field.value or field.placeholder) or 0) + by
        if name == "size" and not (sizes and number in sizes):
            return
        self.fill(name, str(max(number, 1)))

    def even_the_odds(self) -> None:
        if self.difficulty.display:
            self.difficulty.ask_even_shots(lambda shots: self.fill("shots", str(shots)))

    def _note(self, name: str, words: str, *, error: bool = False) -> None:
        if self._notes[name].content != words:  # each update lays the screen out again
            self._notes[name].update(words)
        self._notes[name].set_class(error, "-error")

    def blame(self, error: ChoiceError) -> None:
        """Explain a bad value beside its field, and bring that into sight."""
        cause = str(error).removeprefix(f"{self._text('board')}: ")  # the path is in sight
        self._note(error.field, cause[:1].upper() + cause[1:], error=True)
        if error.field == "fleet":
            self.query_one(Collapsible).collapsed = False

    @on(Picker.Changed)
    def _picked(self) -> None:
        if self._game != self._text("game"):
            self._game = self._text("game")
            for name, value in {"size": "", "shots": "", **_house(GAMES[self._game])}.items():
                self._control(name).value = value
        self.review()

    @on(Input.Changed)
    def review(self) -> None:
        """Bring the defaults, the notes and any complaint up to date with the fields."""
        standard, duel = GAMES[self._game], self._text("vs") in LEVELS
        self._offer(standard, duel)
        notes, complaint, self.rules = self._advice(standard, duel), None, None
        try:
            choices = self.choices()
            if choices.code:
                with blaming("code"):
                    notes["code"] = title(decode(choices.code)[0])
            elif not choices.board:  # a file is read, and has its say, when the game starts
                self.rules = choices.rules()
        except ChoiceError as error:
            complaint = error
            self.blame(error)
        for name in self._notes.keys() - {complaint.field if complaint else None}:
            self._note(name, notes.get(name, ""))
        shots = self.rules.shots if self.rules and not duel else None
        self.query_one("#even").display = self.difficulty.display = bool(shots)
        self._notes["shots"].display = not shots
        if self.rules and shots:
            self.difficulty.judge(self.rules, shots)

    def _offer(self, standard: Rules, duel: bool) -> None:
        """Show each field's default, and disable those that this game has no use for."""
        limit = standard.shots
        with suppress(RulesError):
            limit = standard.adjust(size=whole_number(self._text("size"))).shots
        self._fields["size"].placeholder = str(standard.rows)
        self._fields["shots"].placeholder = str(limit) if limit and not duel else "none"
        self._fields["fleet"].placeholder = format_fleet(standard)
        coded = bool(self._text("code"))
        for name, disabled in (("size", coded or not standard.sizes), ("shots", coded or duel)):
            for control in (self._fields[name], *self._steppers[name]):
                control.disabled = disabled
        house = any(self._text(name) != value for name, value in _house(standard).items())
        self.query_one(Collapsible).title = "House rules" + (" (changed)" if house else "")

    def _advice(self, standard: Rules, duel: bool) -> dict[str, str]:
        sizes, coded = standard.sizes, self._text("code")
        return {
            "summary": "The game code decides the rules." if coded else standard.summary,
            "size": f"{sizes[0]} to {sizes[-1]} cells a side" if sizes else "Fixed in this game",
            "shots": "A duel has no limit" if duel else "",
            "mode": "The ships show; no records" if self._text("mode") == "open" else "",
            "vs": _OPPONENTS[self._text("vs")],
            "fleet": f"Up to {MAX_SHIPS} ships of 1 to {MAX_LENGTH} cells",
            "turns": _TURNS[self._text("turns")] if duel else "For duels",
        }

    def _control(self, name: str) -> Picker | Field:
        return self._pickers.get(name) or self._fields[name]

    def _text(self, name: str) -> str:
        return self._control(name).value.strip()

    def _number(self, name: str) -> int | None:
        text = "" if self._fields[name].disabled else self._text(name)
        number = whole_number(text)
        if text and number is None:
            raise ChoiceError(name, f"{quoted(text)} is not a whole number.")
        return number


def _steppers(name: str) -> list[Action]:
    buttons = [
        Action("", sign, f"screen.step('{name}', {by})") for sign, by in (("-", -1), ("+", 1))
    ]
    return [button.add_class("stepper") for button in buttons]


def _house(standard: Rules) -> dict[str, str]:
    """What the house rules' fields hold in the standard game."""
    return {
        "fleet": "",
        "touching": _OPTIONS["touching"][not standard.touching],
        "horizontal": _OPTIONS["horizontal"][standard.horizontal],
    }
