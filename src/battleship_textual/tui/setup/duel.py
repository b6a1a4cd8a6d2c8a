"""Choosing the opponent and the turn rule of a duel."""

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, Vertical
from textual.content import Content
from textual.reactive import Initialize, var
from textual.widgets import Label, OptionList

from ...engine.describe import TURN_RULES, titles
from ...engine.match import LEVELS, Turns
from ...engine.rules import Rules
from ...session.game.standings import running_score
from ...storage.database import Database
from ...storage.games import duel_rules
from ..common.controls import KeyButton
from ..common.readout import KEY, MUTED, fitting
from ..common.screens import Dialog
from .fields import Choice, Edited
from .values import SetupValues

_KEYS = {level: str(number) for number, level in enumerate(LEVELS, 1)}
_LONGEST_TITLE = 50
_NOTES = dict(zip(LEVELS, ("A beginner", "A steady hunter", "Learns your habits"), strict=True))


class DuelDialog(Dialog[SetupValues | None]):
    """The levels, each with the player's running score. Returns the values with one picked."""

    AUTO_FOCUS = "OptionList"
    BINDINGS = [
        *(Binding(key, f"pick('{level}')", show=False) for level, key in _KEYS.items()),
        Binding("left,h", "turns(-1)", show=False, priority=True),
        Binding("right,l", "turns(1)", show=False, priority=True),
    ]

    def _first_values(self) -> SetupValues:
        return self._given

    values: var[SetupValues] = var(Initialize(_first_values))

    def __init__(self, database: Database, rules: Rules, values: SetupValues) -> None:
        self._given = values
        super().__init__()
        self._database, self._rules = database, duel_rules(rules)
        self._levels = OptionList(*LEVELS, compact=True)
        self._levels.highlighted = LEVELS.index(values.vs)
        self._turns = Choice("turns", values.turns)
        self._turns.can_focus = False

    def compose(self) -> ComposeResult:
        with Vertical(classes="card") as card:
            card.border_title = f"Duel: {fitting(titles(self._rules), _LONGEST_TITLE)}"
            yield Label("The computer shoots back. Choose your opponent.")
            yield self._levels
            with HorizontalGroup():
                yield Label(Content.assemble(("←→", KEY), " Turns  "))
                yield self._turns
            yield Label(id="turn-rule", classes="muted")
            with HorizontalGroup():
                place = KeyButton("enter", "Place your fleet", "screen.pick", focus=False)
                yield place.add_class("-main")
                yield KeyButton("esc", "Back", "screen.dismiss", focus=False)

    def watch_values(self, values: SetupValues) -> None:
        turns = Turns(values.turns)
        self.query_one("#turn-rule", Label).update(TURN_RULES[turns])
        for at, level in enumerate(LEVELS):
            score = running_score(self._database, self._rules, level, turns)
            self._levels.replace_option_prompt_at_index(at, _line(level, score))

    @on(Edited)
    def _take_edit(self, edited: Edited) -> None:
        self.values = self.values.changed(edited.name, edited.text)

    def action_turns(self, by: int) -> None:
        """Choose the next or the previous turn rule."""
        self._turns.action_step(by)

    def on_option_list_option_selected(self) -> None:
        self.action_pick()

    def action_pick(self, level: str | None = None) -> None:
        """Take this level, or else the highlighted one."""
        self.dismiss(self.values.changed("vs", level or LEVELS[self._levels.highlighted or 0]))


def _line(level: str, score: str) -> Content:
    name, note = f"{level.title():<8}", f"{_NOTES[level]:<21}"
    return Content.assemble((f" {_KEYS[level]} ", KEY), (name, "bold"), note, (score, MUTED))
