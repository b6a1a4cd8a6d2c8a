"""The questions that the front screen asks: for a duel, a game on paper, a puzzle or a file."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from rich.text import Text
from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.widgets import DataTable, Label, OptionList, RadioSet
from textual.widgets.option_list import Option

from ...engine import GAMES, LEVELS, Rules, Sinking, Turns, printable, unlimited
from ...engine.answers import PAPER_GAME
from ...engine.describe import TURN_RULES, plural, titles
from ...puzzle.links import holds_address
from ...puzzle.model import FLEETS, PUZZLE_LEVELS
from ...session.game.result import running_score
from ...session.puzzle.choices import DEFAULT_LEVEL
from ...session.puzzle.history import best_time_rows
from ...storage.database import Database
from ...storage.puzzles import PuzzleEntry
from ...storage.rule_sets import RuleSet, duel_rules
from ..common.controls import KeyButton
from ..common.screens import Dialog, PickDialog
from ..common.text import KEY, MUTED, fitting
from .form import Choice
from .state import SetupValues

_OPPONENTS = dict(zip(LEVELS, ("A beginner", "A steady hunter", "Learns your habits"), strict=True))
_OWN = "own"  # the rules that are set on the front screen
_SINKINGS = {
    Sinking.UNTOLD: "no sinking is told",
    Sinking.TOLD: "a sinking is told",
    Sinking.NAMED: "a sunk ship is named",
}
_SIZES = list(FLEETS)
_MOST_LISTED = 1000


def _buttons(main: str) -> HorizontalGroup:
    pick = KeyButton("enter", main, "screen.pick", focus=False).add_class("-main")
    return HorizontalGroup(pick, KeyButton("esc", "Back", "screen.dismiss", focus=False))


class DuelDialog(PickDialog):
    """Asks for the opponent, each beside the player's running score, and for the turn rule."""

    BINDINGS = [
        Binding("left,h", "turns(-1)", show=False, priority=True),
        Binding("right,l", "turns(1)", show=False, priority=True),
    ]

    def __init__(self, database: Database, rules: Rules, values: SetupValues) -> None:
        self._database, self._rules, self.turns = database, duel_rules(rules), values.turns
        levels = {str(number): level for number, level in enumerate(LEVELS, 1)}
        heading = f"Duel: {fitting(titles(self._rules), 50)}"
        super().__init__(heading, levels, LEVELS.index(values.vs))
        self._choice = Choice("turns", values.turns)
        self._choice.can_focus = False

    def contents(self) -> ComposeResult:
        yield Label("The computer shoots back. Choose your opponent.")
        yield self.options
        yield HorizontalGroup(Label(Content.assemble(("←→", KEY), " Turns  ")), self._choice)
        yield Label(id="turn-rule", classes="muted")
        yield _buttons("Place your fleet")

    def on_radio_set_changed(self, changed: RadioSet.Changed) -> None:
        self.turns = changed.pressed.label.plain
        self._show_turn_rule()

    @on(events.Mount)
    def _show_turn_rule(self) -> None:
        self.query_one("#turn-rule", Label).update(TURN_RULES[Turns(self.turns)])
        for at, (level, note) in enumerate(_OPPONENTS.items()):
            score = running_score(self._database, RuleSet(self._rules, level, Turns(self.turns)))
            line = Content.assemble((f"{level.title():<8}", "bold"), f"{note:<21}", (score, MUTED))
            self.options.replace_option_prompt_at_index(at, self.option(str(at + 1), line))

    def action_turns(self, by: int) -> None:
        self._choice.action_step(by)


class PaperDialog(PickDialog):
    """Asks whose rules the friend plays by. `offered` holds them by name."""

    def __init__(self, own: Rules | None, last: object) -> None:
        """`own` are the front screen's rules, and `last` is the name that was picked last time."""
        self.offered = {PAPER_GAME.name: PAPER_GAME, **GAMES}
        if own and unlimited(own) != unlimited(GAMES[own.name]):
            self.offered[_OWN] = own
        names = list(self.offered)
        answers = {str(number): self._line(name) for number, name in enumerate(names, 1)}
        super().__init__("Paper game", answers, names.index(last) if last in names else 0)

    def contents(self) -> ComposeResult:
        yield Label("You play a friend on paper, and the coach calls your shots. Whose rules?")
        yield self.options
        if _OWN not in self.offered:
            advice = "For other rules, set the front screen's options first."
            yield Label(advice, id="advice", classes="muted")
        yield _buttons("Start")

    def _line(self, name: str) -> Content:
        """What sets a game apart on paper, where there is no shot limit and no score."""
        rules = self.offered[name]
        lying = " across" * rules.horizontal + " that never touch" * (not rules.touching)
        note = f"{plural(len(rules.fleet), 'ship')}{lying}; {_SINKINGS[rules.sinking]}"
        if name == _OWN:
            note = fitting(titles(unlimited(rules)), 46)
        return Content.assemble((f"{name.title():<9}", "bold"), note)


class PuzzleDialog(Dialog[tuple[int, str] | None]):
    """The sizes and levels, each with the player's best time. Returns the pair that is picked."""

    AUTO_FOCUS = "DataTable"

    heading = "Puzzle"

    def __init__(self, stored: Sequence[PuzzleEntry]) -> None:
        super().__init__()
        self._table = DataTable[str](cell_padding=2)
        self._table.add_columns(*(level.ljust(7) for level in PUZZLE_LEVELS))
        for label, times in best_time_rows(stored).items():
            self._table.add_row(*times, label=Text(label))
        played = ((e.size, e.level) for e in stored if e.size in _SIZES and e.level)
        size, level = next(played, (_SIZES[0], DEFAULT_LEVEL))
        self._table.move_cursor(row=_SIZES.index(size), column=PUZZLE_LEVELS.index(level))

    def contents(self) -> ComposeResult:
        yield Label(
            "Find the fleet by logic alone. Pick a size and a level,"
            " or paste a puzz.link address. The table has your best times."
        )
        yield self._table
        yield _buttons("Start")

    def on_paste(self, paste: events.Paste) -> None:
        if not holds_address(paste.text):  # the app opens one that does
            self.notify("What you pasted holds no puzz.link address.", severity="error")

    @on(DataTable.CellSelected)
    def action_pick(self) -> None:
        row, column = self._table.cursor_coordinate
        self.dismiss((_SIZES[row], PUZZLE_LEVELS[column]))


class BrowseDialog(Dialog[str | None]):
    """A simple list, since DirectoryTree cannot go up, and shows a name's escape codes raw."""

    def contents(self) -> ComposeResult:
        yield Label(markup=False)
        yield OptionList(compact=True)
        yield KeyButton("esc", "Cancel", "screen.dismiss")

    def on_mount(self) -> None:
        self._list(Path())

    def on_option_list_option_selected(self, selected: OptionList.OptionSelected) -> None:
        path = Path(str(selected.option_id))
        if _is_folder(path):
            self._list(path)
        else:
            self.dismiss(str(path))

    def _list(self, folder: Path) -> None:
        found, heading = [], str(folder)
        try:
            folder = folder.resolve()
            heading = str(folder)
            found = [path for path in folder.iterdir() if not path.name.startswith(".")]
        except OSError as error:
            heading = f"{heading}: {error.strerror}"
        found.sort(key=lambda path: (not _is_folder(path), path.name.lower()))
        self.query_one(Label).update(printable(heading))
        names = self.query_one(OptionList)
        names.set_options(
            Option(Content(printable(path.name) + "/" * _is_folder(path)), id=str(path))
            for path in [folder / "..", *found[:_MOST_LISTED]]
        )
        names.highlighted = 0


def _is_folder(path: Path) -> bool:
    with suppress(OSError):
        return path.is_dir()
    return False
