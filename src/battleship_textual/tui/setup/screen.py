"""The front screen. For a quick start, its dialogs are imported when they are first shown."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date

from textual import events, on, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.reactive import var
from textual.widgets import Button, Collapsible

from ...coach.forecast import even_shots
from ...engine.describe import explain, plural, titles
from ...engine.errors import RulesError
from ...engine.match import LEVELS
from ...engine.notation import whole_number
from ...engine.shared_result import code_in, shared_result
from ...puzzle.forms.address import holds_address
from ...session.game.choices import ChoiceError, Choices, first_attempt
from ...session.puzzle.history import puzzle_to_resume, stored_puzzles
from ...session.train.syllabus import read_syllabus
from ...storage.database import Database
from ...storage.errors import StorageError
from ...storage.games import Record, load
from ...storage.history import dailies, latest_unfinished
from ...storage.papers import latest_paper
from ...storage.settings import recall, remember
from ..common.controls import KeyFooter
from ..common.keys import HELP, QUIT, command
from ..common.navigation import Follow, NewPuzzle, Play, Solve, SolveAddress, Train
from ..common.screens import Page, PickDialog
from ..common.work import while_busy
from ..patches.ordering import HOLDS_INPUT
from ..styles import STYLES
from .banner import Banner
from .fields import Edited, GameList
from .form import SetupForm
from .menu import Menu
from .state import SetupState
from .values import SetupValues


class SetupScreen(Page[None], inherit_bindings=False):  # or Tab would come first in the footer
    """The front screen: choose a game, and what to do."""

    CSS_PATH = STYLES / "setup.tcss"
    AUTO_FOCUS = "GameList"
    BINDINGS = [
        replace(command("enter", "enter", "Play", "Play alone"), priority=True),
        command("tab", "app.focus_next", "Options", "Next option"),
        command("v", "duel", "", "Duel the computer", show=False),
        command("t", "train", "", "Train: lessons and drills", show=False),
        command("p", "puzzles", "", "Solve a puzzle", show=False),
        command("a", "paper", "", "Follow a game on paper", show=False),
        command("d", "daily", "", "Play today's board", show=False),
        command("c", "calendar", "", "Calendar of daily boards", show=False),
        command("r", "resume", "", "Resume the unfinished game", show=False),
        command("g", "app.history", "", "History and statistics", show=False),
        command("e", "even_odds", "", "Shots for even odds", show=False),
        Binding("down,j", "app.focus_next", show=False),
        Binding("up,k,shift+tab", "app.focus_previous", show=False),
        Binding("escape", "back", show=False),
        HELP,
        QUIT,
    ]

    state: var[SetupState] = var(SetupState(SetupValues.recalled(None)), init=False)

    def __init__(self, database: Database) -> None:
        super().__init__()
        self._database = database
        values = SetupValues.recalled(recall(database, "setup"))
        self.set_reactive(SetupScreen.state, SetupState(values))

    def compose(self) -> ComposeResult:
        with Vertical(id="page"):
            yield Banner()
            with Horizontal(id="choose"):
                yield GameList(self.state.values.game)
                yield Menu().data_bind(SetupScreen.state)
            yield SetupForm(self.state.values).data_bind(SetupScreen.state)
        yield KeyFooter(at_once=True)

    def on_mount(self) -> None:
        self.set_interval(30, self._follow_the_clock)

    def _follow_the_clock(self) -> None:
        self.mutate_reactive(SetupScreen.state)  # the countdown
        if self.state.syllabus.stale:
            self.on_graded()

    def on_screen_resume(self) -> None:
        """Say what is waiting in the save file, or why that cannot be read."""
        entry, days = None, self.state.dailies
        with self._database.notices.on_failure():
            entry, days = latest_unfinished(self._database), dailies(self._database)
        puzzle = puzzle_to_resume(self._database, entry.updated if entry else 0)
        self.on_graded()
        self.state = replace(self.state, unfinished=entry, puzzle=puzzle, dailies=days)
        self.refresh_bindings()

    def on_graded(self) -> None:
        if self.is_current:
            with self._database.notices.on_failure():
                self.state = replace(self.state, syllabus=read_syllabus(self._database))

    def explanation(self) -> tuple[str, Sequence[str]]:
        """The rules of the chosen game."""
        rules = self.state.rules or self.state.values.standard
        return rules.name.title(), [*explain(rules), "Tab leads to the options, and ←→ change one."]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Offer to resume only if something is waiting."""
        return action != "resume" or bool(self.state.unfinished or self.state.puzzle)

    def on_paste(self, paste: events.Paste) -> None:
        if holds_address(paste.text):
            return  # the app opens it
        self._edit("code", code_in(paste.text[:5000])[:1000])
        self.state = replace(self.state, shared=shared_result(paste.text))

    @on(Edited)
    def _take_edit(self, edited: Edited) -> None:
        self._edit(edited.name, edited.text)

    def _edit(self, name: str, text: str) -> None:
        before = self.state
        if (values := before.values.changed(name, text)) == before.values:
            return
        shared = None if name == "code" else before.shared
        self.state = replace(before, values=values, refusal=None, shared=shared)

    @on(Collapsible.Expanded)
    @on(Collapsible.Collapsed)
    def _make_room(self, toggled: Collapsible.Toggled) -> None:
        self.query_one("#page").set_class(not toggled.collapsible.collapsed, "-unfolded")

    def action_step(self, name: str, by: int) -> None:
        """Raise or lower the size or the shots."""
        values = self.state.values
        number = (whole_number(getattr(values, name) or values.defaults[name]) or 0) + by
        if name != "size" or number in (values.standard.sizes or ()):
            self._edit(name, str(max(number, 1)))

    def action_browse(self) -> None:
        """Look for a board file."""
        from .browse import BrowseDialog

        def chosen(path: str | None) -> None:
            if path:
                self._edit("board", path)
                self.query_one("#board").focus()

        self.app.push_screen(BrowseDialog(), chosen)

    def action_back(self) -> None:
        """Return to the list of games."""
        self.query_one(GameList).focus()

    def action_even_odds(self) -> None:
        """Set the shots with which strong play wins half its games."""
        if self.state.rules and self.state.limit:
            self._edit("shots", str(even_shots(self.state.rules)))

    def action_enter(self) -> None:
        """Press the button that has the focus, or else start."""
        if isinstance(self.focused, Button):
            self.focused.press()
        else:
            self.action_start()

    def action_start(self, *, duel: bool = False) -> None:
        """Deal the chosen game, or open the puzzle whose address was pasted."""
        values = self.state.values
        if address := next(filter(holds_address, (values.code, values.board)), None):
            self.post_message(SolveAddress(address))  # a text field keeps a paste to itself
            return
        rival = self.state.shared if values.code else None
        self._deal(lambda: replace(values.choices(duel=duel).deal(), rival=rival))

    def action_duel(self) -> None:
        """Ask for an opponent, and start a duel."""
        from ...session.game.standings import running_score
        from .duel import DuelDialog

        def picked(values: SetupValues | None) -> None:
            if values:
                self.state = replace(self.state, values=values)
                self.action_start(duel=True)

        name = titles(self.state.rules or self.state.values.standard)[-1]
        scores = {level: running_score(self._database, level) for level in LEVELS}
        self.app.push_screen(DuelDialog(name, self.state.values, scores), picked)

    def action_daily(self, day: date | None = None) -> None:
        """Play today's board, or that of another day."""
        self._deal(Choices(game=self.state.values.game, daily=True, date=day).deal)

    def action_calendar(self) -> None:
        """Ask for a day, and play its board."""
        from .calendar import CalendarDialog

        def picked(day: date | None) -> None:
            if day:
                self.action_daily(day)

        title = f"Daily boards: {self.state.values.game.title()}"
        self.app.push_screen(CalendarDialog(title, self.state.days_played), picked)

    def action_train(self) -> None:
        """Open the lessons and drills."""
        self.post_message(Train())

    def action_puzzles(self) -> None:
        """Ask for a size and level, and make a puzzle."""
        from .puzzles import PuzzleDialog

        def picked(wish: NewPuzzle | None) -> None:
            if wish:
                self.app.post_message(wish)

        self.app.push_screen(PuzzleDialog(stored_puzzles(self._database)), picked)

    def action_paper(self) -> None:
        """Follow a new game with the chosen rules, unless the player would go on with one."""
        from ...session.paper.play import new_paper

        waiting = None
        with self._database.notices.on_failure():
            waiting = latest_paper(self._database)
        try:
            new = new_paper(self.state.rules or self.state.values.standard)
        except RulesError as error:
            self.notify(str(error), severity="error", markup=False)
            return
        if not (waiting and waiting.answers):
            self.post_message(Follow(new))
            return

        def picked(index: int | None) -> None:
            if index is not None:
                self.app.post_message(Follow((waiting, new)[index]))

        answers = plural(len(waiting.answers), "answer")
        ways = {"r": f"Resume {waiting.title}, {answers} in", "n": f"Begin {new.title}"}
        self.app.push_screen(PickDialog("Paper game", ways), picked)

    def action_resume(self) -> None:
        """Go on with the game or puzzle that is waiting."""
        try:
            if self.state.puzzle:
                self.post_message(Solve(self.state.puzzle))
            elif entry := self.state.unfinished:
                self.post_message(Play(load(self._database, entry.key)))
        except StorageError as error:
            self.notify(str(error), severity="error", markup=False)

    @work(group=HOLDS_INPUT)
    async def _deal(self, deal: Callable[[], Record]) -> None:
        try:
            dealt = await while_busy(self.app, "Dealing the fleet", deal)
        except ChoiceError as error:
            self.state = replace(self.state, refusal=error)
            self.call_after_refresh(self.query(f"#{error.field}").focus)
        else:
            record = first_attempt(self._database, dealt, even_if_over=True)
            remember(self._database, "setup", self.state.values.to_remember)
            self.post_message(Play(record, place=not record.cells))
