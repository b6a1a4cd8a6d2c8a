"""The Daily page."""

from collections.abc import Sequence
from datetime import timedelta
from functools import partial

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.widgets import OptionList

from ...session.daily import read_dailies
from ...session.game.choices import Choices, first_attempt
from ...session.puzzle.choices import daily_puzzle
from ...session.puzzle.history import first_try
from ...storage.database import Database
from ...storage.games import load
from ...storage.puzzles import load_puzzle
from ..common.controls import KeyFooter
from ..common.keys import PAGE_KEYS, command
from ..common.navigation import Open
from ..common.screens import STYLES, Page
from ..common.text import STATE
from ..common.work import HOLDS_INPUT, while_busy
from .widgets import BOARDS, BoardList, Calendar, DailyState, Heading


class DailyScreen(Page[DailyState]):
    CSS_PATH = STYLES / "daily.tcss"
    AUTO_FOCUS = "BoardList"
    BINDINGS = [
        command("enter", "play", "Play", "Play, or see the result"),
        *(Binding(str(at + 1), f"play({at})", show=False) for at in range(len(BOARDS))),
        command("left,h", "turn_day(-1)", "Day", "Another day", shown="←→"),
        Binding("right,l", "turn_day(1)", show=False),
        Binding("pageup", "turn_month(-1)", show=False, priority=True, tooltip="The month before"),
        Binding("pagedown", "turn_month(1)", show=False, priority=True, tooltip="The month after"),
        *PAGE_KEYS,
    ]

    def __init__(self, database: Database) -> None:
        super().__init__(DailyState.of_today(read_dailies(database)))
        self._database = database

    def compose(self) -> ComposeResult:
        with Vertical(id="page"):
            yield Heading().data_bind(STATE)
            with Horizontal():
                yield BoardList(self.state).data_bind(STATE)
                yield Calendar().data_bind(STATE)
        yield KeyFooter(at_once=True)

    def on_mount(self) -> None:
        self.set_interval(1, self._follow_the_clock)

    def _follow_the_clock(self) -> None:
        """At midnight a page that showed today turns to the new day."""
        before, now = self.state, DailyState.of_today(self.state.dailies)
        self.state = now if before.day == before.today else now.on(before.day)

    def explanation(self) -> tuple[str, Sequence[str]]:
        return "Daily", [
            "Each day has a board for each game and a puzzle, the same for everyone.",
            "The day changes at midnight UTC. Only your first try at a board counts.",
            "Finish any one of them without a hint, won or lost, to keep your streak.",
            "A past day can still be played, but adds nothing to the streak.",
        ]

    def action_turn_day(self, by: int) -> None:
        self.state = self.state.on(self.state.day + timedelta(by))

    def action_turn_month(self, by: int) -> None:
        """Pick the last day of the next or the previous month, or today if that comes first."""
        day = self.state.day
        year, month = divmod(day.year * 12 + day.month + by, 12)
        self.state = self.state.on(day.replace(year, month + 1, 1) - timedelta(1))

    def on_option_list_option_selected(self, selected: OptionList.OptionSelected) -> None:
        self.action_play(selected.option_index)

    @work(group=HOLDS_INPUT)
    async def action_play(self, index: int | None = None) -> None:
        """Open this board or the highlighted one: the player's attempt at it, or else a new one."""
        if index is None:
            index = self.query_one(BoardList).highlighted or 0
        database, day, rules = self._database, self.state.day, BOARDS[index]
        if attempt := self.state.attempts[index]:
            with database.notices.on_failure():
                self.post_message(Open((load if rules else load_puzzle)(database, attempt.key)))
                return
        # Another window may have begun it since this page was opened.
        if rules:
            record = Choices(game=rules.name, daily=True, date=day).deal()
            self.post_message(Open(first_attempt(database, record, even_if_over=True)))
        else:
            puzzle = await while_busy(self.app, "Making the puzzle", partial(daily_puzzle, day))
            self.post_message(Open(first_try(database, puzzle)))
