"""The setup screen's controls. Each shows one of the values, and tells when it is edited."""

from dataclasses import dataclass

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.geometry import Region, Size
from textual.message import Message
from textual.reactive import var
from textual.strip import Strip
from textual.widgets import Input, OptionList, RadioButton, RadioSet
from textual.widgets.option_list import Option

from ...engine.presets import GAMES
from ...engine.rules import Rules
from ..common.controls import Field
from ..common.fleet import fleet_picture
from ..common.readout import MUTED, Readout, lines
from .state import SetupState
from .values import OPTIONS

_NAME_WIDTH = 11


@dataclass
class Edited(Message):
    """The player changed one of the form's values."""

    name: str
    text: str


class GameList(OptionList):
    """The games, each with a picture of its fleet and a line on its rules."""

    BORDER_TITLE = "Choose a game"
    BINDINGS = [
        Binding("j", "cursor_down", show=False),
        Binding("k", "cursor_up", show=False),
        Binding("right,l", "app.focus_next", show=False),
    ]

    def __init__(self, game: str) -> None:
        super().__init__(*(Option(name, id=name) for name in GAMES), id="game")
        self.highlighted = self.get_option_index(game)
        self._drawn_for = Size()

    def render_lines(self, crop: Region) -> list[Strip]:
        """Fit the cards to a new size first. A Resize would come a frame too late."""
        if self.size != self._drawn_for:
            self._draw()
        return super().render_lines(crop)

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self._draw()
        if event.option_index == self.highlighted:  # a new list first tells of its top option
            self.post_message(Edited("game", str(event.option_id)))

    def _draw(self) -> None:
        if not self.size:
            return
        self._drawn_for = self.size
        room = Size(self.size.width - 3, self.size.height // len(GAMES))
        for at, rules in enumerate(GAMES.values()):
            prompt = _game_card(rules, room, chosen=at == self.highlighted)
            self.replace_option_prompt_at_index(at, prompt)


def _game_card(rules: Rules, room: Size, *, chosen: bool) -> Content:
    name = Content.styled(
        f"{'▸' if chosen else ' '} {rules.name.title()}".ljust(_NAME_WIDTH), "bold"
    )
    beside = Size(max(1, room.width - _NAME_WIDTH), 2 if room.height >= 4 else 1)
    first, *rest = fleet_picture([(ship, False) for ship in rules.fleet], beside).split()
    rows = [name + first, *(line.pad_left(_NAME_WIDTH) for line in rest)]
    words = (
        rules.summary if len(rules.summary) + 2 <= room.width else rules.tagline or rules.summary
    )
    rows.append(Content.styled(f"  {words}", "" if chosen else MUTED))
    spare = max(0, room.height - len(rows))
    return lines([*[" "] * (spare // 2), *rows, *[" "] * (spare - spare // 2)])


class ChoiceButton(RadioButton):
    """A radio button whose state shows without colour."""

    def render(self) -> Content:
        """A dot that is filled if this is chosen, and the label."""
        return Content.assemble(" ● " if self.value else " ○ ", self.label, " ")


class Choice(RadioSet, inherit_bindings=False):
    """One of a few words, side by side. The arrows change it at once."""

    BINDINGS = [
        Binding("left,h", "step(-1)", show=False),
        Binding("right,l,space", "step(1)", show=False),
    ]

    state: var[SetupState | None] = var(None)

    def __init__(self, name: str, word: str) -> None:
        self._field, self._words = name, OPTIONS[name]
        self._buttons = [ChoiceButton(each, each == word, compact=True) for each in self._words]
        super().__init__(*self._buttons, id=name, compact=True)

    def watch_state(self, before: SetupState | None, state: SetupState | None) -> None:
        if (
            before
            and state
            and (word := getattr(state.values, self._field)) != getattr(before.values, self._field)
        ):
            self._buttons[self._words.index(word)].value = True

    def action_step(self, by: int) -> None:
        """Choose the next or the previous option."""
        self._buttons[(self.pressed_index + by) % len(self._buttons)].value = True

    def on_radio_set_changed(self, changed: RadioSet.Changed) -> None:
        self.post_message(Edited(self._field, self._words[changed.index]))


class TextField(Field):
    """A field that shows its default while it is empty."""

    state: var[SetupState | None] = var(None)

    def __init__(self, name: str, text: str) -> None:
        super().__init__(text, id=name)
        self._field = name

    def watch_state(self, before: SetupState | None, state: SetupState | None) -> None:
        if state is None:
            return
        self.placeholder = state.values.defaults[self._field]
        self.disabled = state.values.unused.get(self._field, False)
        text = getattr(state.values, self._field)
        if before and text not in (getattr(before.values, self._field), self.value.strip()):
            with self.prevent(Input.Changed):  # two edits on their way would echo for ever
                self.value, self.cursor_position = text, len(text)

    def on_input_changed(self, changed: Input.Changed) -> None:
        self.post_message(Edited(self._field, changed.value.strip()))

    def on_paste(self, paste: events.Paste) -> None:
        if not self.takes(paste.text.strip()):
            paste.prevent_default()  # which would keep the first line only, and stop the event

    def takes(self, pasted: str) -> bool:
        """Whether pasted text is meant for this field. The screen takes the rest as a game code."""
        return self._field != "code" and "--code" not in pasted


class NumberField(TextField):
    """A field for a number, which leaves letters to the screen's keys."""

    def takes(self, pasted: str) -> bool:
        """Only a number is meant for this field."""
        return pasted.isdigit()

    def check_consume_key(self, key: str, character: str | None) -> bool:
        """Leave the letters to the screen's keys."""
        return not (character or "").isalpha() and super().check_consume_key(key, character)

    def on_key(self, event: events.Key) -> None:
        if (event.character or "").isalpha():
            event.prevent_default()


class Note(Readout[SetupState]):
    """What stands beside a field: its meaning, or what is wrong with it."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._field = name

    def describe(self, state: SetupState) -> Content:
        """What there is to say of the field, or what is wrong with it."""
        self.set_class(bool(state.error and state.error.field == self._field), "-error")
        return Content(state.note(self._field))
