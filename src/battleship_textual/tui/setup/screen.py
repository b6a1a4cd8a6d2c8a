"""The front screen. For a quick start, its dialogs are imported when they are first shown."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from textual import events, on, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.widgets import Button, Collapsible, Input, OptionList, RadioSet

from ...coach.forecast import even_shots
from ...engine import LEVELS, explain, whole_number
from ...engine.codes import code_in, shared_result
from ...puzzle.links import holds_address
from ...session.daily import read_dailies
from ...session.game.choices import ChoiceError
from ...session.resume import to_resume
from ...session.train.syllabus import Syllabus, read_syllabus
from ...storage.database import Database
from ...storage.puzzles import puzzle_entries
from ...storage.settings import recall, remember
from ..common import keymap
from ..common.controls import KeyFooter
from ..common.keys import HELP, QUIT, command
from ..common.navigation import Open, Prepare, Train, puzzle_at
from ..common.screens import Page
from ..common.text import STATE
from ..common.work import HOLDS_INPUT, errors_shown, while_busy
from .banner import Banner
from .form import GameList, SetupForm
from .menu import Menu
from .state import SetupState, SetupValues


# A screen's stock bindings would put Tab first in the footer.
class SetupScreen(Page[SetupState], inherit_bindings=False):
    AUTO_FOCUS = "GameList"
    BINDINGS = [
        Binding("enter", "enter", show=False, priority=True, tooltip="Press the top button"),
        command("tab", "app.focus_next", "Options", "Next option"),
        keymap.NEW.bind("start", "Start the chosen game", show=False),
        keymap.RESUME.bind("resume", "Resume what is unfinished", show=False),
        keymap.DAILY.bind("app.daily", "Daily boards and puzzle", show=False),
        keymap.DUEL.bind("duel", "Duel the computer", show=False),
        keymap.TRAIN.bind("train", "Train: lessons and drills", show=False),
        keymap.PUZZLE.bind("puzzles", "Solve a puzzle", show=False),
        keymap.PAPER.bind("paper", "Follow a game on paper", show=False),
        keymap.HISTORY.bind("app.history", "History and statistics", show=False),
        keymap.EVEN_ODDS.bind("even_odds", "Shots for even odds", show=False),
        Binding("down,j", "app.focus_next", show=False),
        Binding("up,k,shift+tab", "app.focus_previous", show=False),
        Binding("escape", "back", show=False),
        HELP,
        QUIT,
    ]

    def __init__(self, database: Database) -> None:
        super().__init__(SetupState(SetupValues.recalled(recall(database, "setup"))))
        self._database = database

    def compose(self) -> ComposeResult:
        with Vertical(id="page"):
            yield Banner()
            with Horizontal(id="choose"):
                yield GameList(self.state.values.game)
                yield Menu().data_bind(STATE)
            yield SetupForm(self.state.values).data_bind(STATE)
        yield KeyFooter(at_once=True)

    def on_mount(self) -> None:
        self.set_interval(30, self._follow_the_clock)

    def _follow_the_clock(self) -> None:
        self.mutate_reactive(STATE)  # the day may have changed
        if self.state.syllabus.stale:
            self.on_graded()

    def on_screen_resume(self) -> None:
        """Say what is waiting in the save file, or why that cannot be read."""
        before, unfinished = self.state.unfinished, None
        with self._database.notices.on_failure():
            unfinished = to_resume(self._database)
        # A dialog leaves the player's choice standing, but a lesson left halfway comes first.
        same = (before and before.updated) == (unfinished and unfinished.updated)
        state = replace(self.state, unfinished=unfinished, chosen=self.state.chosen and same)
        self.state = replace(state, dailies=read_dailies(self._database), syllabus=self._syllabus())
        self.refresh_bindings()

    def on_graded(self) -> None:
        if self.is_current:
            self.state = replace(self.state, syllabus=self._syllabus())

    def _syllabus(self) -> Syllabus:
        with self._database.notices.on_failure():
            return read_syllabus(self._database)
        return self.state.syllabus

    def explanation(self) -> tuple[str, Sequence[str]]:
        rules = self.state.rules or self.state.values.standard
        return rules.name.title(), [*explain(rules), "Tab leads to the options, and ←→ change one."]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "resume" or bool(self.state.unfinished)

    def on_paste(self, paste: events.Paste) -> None:
        if holds_address(paste.text):
            return  # the app opens it
        self._edit("code", code_in(paste.text[:5000])[:1000])
        self.state = replace(self.state, shared=shared_result(paste.text))

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        if event.option_index == event.control.highlighted:  # a new list first tells of its top
            self._edit("game", str(event.option_id))

    def on_radio_set_changed(self, changed: RadioSet.Changed) -> None:
        self._edit(str(changed.control.id), changed.pressed.label.plain)

    def on_input_changed(self, changed: Input.Changed) -> None:
        self._edit(str(changed.control.id), changed.value.strip())

    def _edit(self, name: str, text: str) -> None:
        before = self.state
        if (values := before.values.changed(name, text)) == before.values:
            return
        shared = None if name == "code" else before.shared
        self.state = replace(before, values=values, refusal=None, shared=shared, chosen=True)

    def on_option_list_option_selected(self) -> None:
        """A click on the game that was highlighted already changes no value, but is a choice."""
        self.state = replace(self.state, chosen=True)

    @on(Collapsible.Toggled)
    def _make_space(self, toggled: Collapsible.Toggled) -> None:
        self.query_one("#page").set_class(not toggled.collapsible.collapsed, "-unfolded")

    def action_step(self, name: str, by: int) -> None:
        values = self.state.values
        number = (whole_number(getattr(values, name) or values.defaults[name]) or 0) + by
        if name != "size" or number in (values.standard.sizes or ()):
            self._edit(name, str(max(number, 1)))

    @work
    async def action_browse(self) -> None:
        from .dialogs import BrowseDialog

        if path := await self.app.push_screen_wait(BrowseDialog()):
            self._edit("board", path)
            self.query_one("#board").focus()

    def action_back(self) -> None:
        self.query_one(GameList).focus()

    def action_even_odds(self) -> None:
        if self.state.rules and self.state.limit:
            self._edit("shots", str(even_shots(self.state.rules)))

    def action_enter(self) -> None:
        """Press the button that has the focus, or else the main one."""
        if isinstance(self.focused, Button):
            self.focused.press()
        else:
            self.action_main()

    def action_main(self) -> None:
        """Resume what was left unfinished, unless the player has chosen a game since."""
        if self.state.resumes:
            self.action_resume()
        else:
            self.action_start()

    @work(group=HOLDS_INPUT)
    async def action_start(self, *, duel: bool = False) -> None:
        """Deal the chosen game, or open the puzzle whose address was pasted."""
        values = self.state.values
        if address := next(filter(holds_address, (values.code, values.board)), None):
            self.post_message(puzzle_at(address))  # a text field keeps a paste to itself
            return
        try:
            record = await while_busy(self.app, "Dealing the fleet", values.choices(duel=duel).deal)
        except ChoiceError as error:
            self.state = replace(self.state, refusal=error)
            self.call_after_refresh(self.query(f"#{error.field}").focus)
        else:
            remember(self._database, "setup", values.to_remember)
            record.rival = self.state.shared if values.code else None
            self.post_message(Open(record, place=True))

    @work
    async def action_duel(self) -> None:
        from .dialogs import DuelDialog

        values = self.state.values
        dialog = DuelDialog(self._database, self.state.rules or values.standard, values)
        if (level := await self.app.push_screen_wait(dialog)) is not None:
            values = replace(values, vs=LEVELS[level], turns=dialog.turns)
            self.state = replace(self.state, values=values)
            self.action_start(duel=True)

    def action_train(self) -> None:
        self.post_message(Train())

    @work
    async def action_puzzles(self) -> None:
        from ...session.puzzle.choices import new_puzzle
        from .dialogs import PuzzleDialog

        if wish := await self.app.push_screen_wait(PuzzleDialog(puzzle_entries(self._database))):
            self.post_message(Prepare("Making the puzzle", partial(new_puzzle, *wish)))

    @work
    async def action_paper(self) -> None:
        from ...session.paper.play import new_paper
        from .dialogs import PaperDialog

        dialog = PaperDialog(self.state.rules, recall(self._database, "paper"))
        if (index := await self.app.push_screen_wait(dialog)) is not None:
            name, rules = list(dialog.offered.items())[index]
            remember(self._database, "paper", name)
            with errors_shown(self):
                self.post_message(Open(new_paper(rules)))
                remember(self._database, "setup", self.state.values.to_remember)

    def action_resume(self) -> None:
        """Go on with what is unfinished, as it is now: another window may have played on."""
        self.on_screen_resume()
        if self.state.unfinished:
            with self._database.notices.on_failure():
                self.post_message(Open(self.state.unfinished.load()))
