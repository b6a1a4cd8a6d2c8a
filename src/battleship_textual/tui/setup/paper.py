"""Choosing the rules of a game on paper."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, Vertical
from textual.content import Content
from textual.widgets import Label, OptionList

from ...engine.answers import PAPER_GAME
from ...engine.describe import plural, titles
from ...engine.presets import GAMES
from ...engine.rules import Rules, Sinking
from ...players.simulation import unlimited
from ...storage.database import Database
from ...storage.settings import recall, remember
from ..common.controls import KeyButton
from ..common.readout import KEY, fitting
from ..common.screens import Dialog

_SETTING, _OWN = "paper", "own"
_LONGEST_NOTE = 46
_SINKINGS = {
    Sinking.UNTOLD: "no sinking is told",
    Sinking.TOLD: "a sinking is told",
    Sinking.NAMED: "a sunk ship is named",
}


class PaperDialog(Dialog[Rules | None]):
    """Asks whose rules the friend plays by, beginning on the last answer. Returns the rules."""

    AUTO_FOCUS = "OptionList"
    BINDINGS = [Binding(str(at + 1), f"pick({at})", show=False) for at in range(len(GAMES) + 1)]

    def __init__(self, database: Database, own: Rules | None) -> None:
        """`own` are the rules on the front screen, which are offered too if they are unusual."""
        super().__init__()
        self._database = database
        self._offered = {PAPER_GAME.name: PAPER_GAME, **GAMES}
        if own and unlimited(own) != unlimited(GAMES[own.name]):
            self._offered[_OWN] = own
        names, last = list(self._offered), recall(database, _SETTING)
        lines = (_line(at, *offer) for at, offer in enumerate(self._offered.items()))
        self._list = OptionList(*lines, compact=True)
        self._list.highlighted = names.index(last) if last in names else 0

    def compose(self) -> ComposeResult:
        with Vertical(classes="card") as card:
            card.border_title = "Paper game"
            yield Label("You play a friend on paper, and the coach calls your shots. Whose rules?")
            yield self._list
            if _OWN not in self._offered:
                advice = "For other rules, set the front screen's options first."
                yield Label(advice, id="advice", classes="muted")
            with HorizontalGroup():
                yield KeyButton("enter", "Start", "screen.pick", focus=False).add_class("-main")
                yield KeyButton("esc", "Back", "screen.dismiss", focus=False)

    def on_option_list_option_selected(self) -> None:
        self.action_pick()

    def action_pick(self, at: int | None = None) -> None:
        """Take the rules at this place in the list, or else the highlighted ones."""
        names = list(self._offered)
        if (at := (self._list.highlighted or 0) if at is None else at) < len(names):
            remember(self._database, _SETTING, names[at])
            self.dismiss(self._offered[names[at]])


def _line(at: int, name: str, rules: Rules) -> Content:
    note = fitting(titles(unlimited(rules)), _LONGEST_NOTE) if name == _OWN else _note(rules)
    return Content.assemble((f" {at + 1} ", KEY), (f"{name.title():<9}", "bold"), note)


def _note(rules: Rules) -> str:
    """What sets a game apart on paper, where there is no shot limit and no score."""
    lying = " across" * rules.horizontal + " that never touch" * (not rules.touching)
    return f"{plural(len(rules.fleet), 'ship')}{lying}; {_SINKINGS[rules.sinking]}"
