"""The rows of the setup form, and the buttons that lead on from it."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, HorizontalGroup, Vertical, VerticalGroup
from textual.content import Content
from textual.reactive import var
from textual.widget import Widget
from textual.widgets import Collapsible, Label

from ...engine.describe import plural, title
from ...session.daily import daily_streak, today, until_next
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
    "turns": "Turns",
}


class Fold(Collapsible):
    """A Collapsible that Space opens, since Enter starts the game."""

    BINDINGS = [Binding("space,right,left", "flip", "Fold or unfold")]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.screen.focused is not None and self.screen.focused.parent is self

    def action_flip(self) -> None:
        self.collapsed = not self.collapsed


class SetupForm(VerticalGroup):
    """Size, shots, mode and opponent, with all that is seldom wanted folded away."""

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
        yield self._row("vs", "Opponent")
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


class Menu(Vertical):
    """The ways on from the setup screen, each saying what it would open."""

    state: var[SetupState | None] = var(None)

    def compose(self) -> ComposeResult:
        yield KeyButton("enter", "Start", "screen.start", id="start", focus=False).add_class(
            "-main"
        )
        yield KeyButton("r", "Resume", "screen.resume", id="resume", focus=False)
        yield KeyButton("d", "Daily board", "screen.daily", id="daily", focus=False)
        yield KeyButton("p", "Solitaire puzzles", "screen.puzzles", focus=False)
        with Horizontal():
            yield KeyButton("c", "Calendar", "screen.calendar", focus=False)
            yield KeyButton("g", "History", "app.history", focus=False)

    def watch_state(self, state: SetupState | None) -> None:
        if state is None:
            return
        values, entry = state.values, state.unfinished
        level = values.vs if values.duel else None
        self._label("start", "enter", "Start", title(state.rules or values.standard, level))
        waiting = "No game is waiting"
        if state.puzzle:
            waiting = state.puzzle.title
        elif entry:
            name = "Daily" if entry.daily else entry.rule_set.rules.name.title()
            waiting = f"{name}, {plural(entry.fired, 'shot')} in"
        self._label("resume", "r", "Resume", waiting).disabled = not (entry or state.puzzle)
        days, streak = state.days_played, daily_streak(state.dailies)
        news = "Not played" if today() not in days else "Begun" if days[today()] is None else "Done"
        heading = f"Daily, {streak}-day streak" if streak else "Daily board"
        self._label("daily", "d", heading, f"{news}; next {until_next()}")

    def _label(self, name: str, key: str, words: str, detail: str) -> KeyButton:
        button = self.query_one(f"#{name}", KeyButton)
        button.label = Content.assemble(KeyButton.labelled(key, words), "\n", (detail, "italic"))
        return button
