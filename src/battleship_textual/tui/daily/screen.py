"""The Daily page: the day's boards with their results, and one calendar for them all."""

from calendar import day_abbr
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cached_property, partial

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Grid, Horizontal, HorizontalGroup, Vertical
from textual.content import Content
from textual.geometry import Size
from textual.widgets import Label, OptionList

from ...engine import GAMES, Rules, plural, score_words
from ...session import daily
from ...session.daily import FIRST_DAY, Dailies, DailyEntry, is_finished
from ...session.game.choices import Choices, first_attempt
from ...session.puzzle.choices import daily_puzzle
from ...session.puzzle.history import clock, first_try
from ...session.state import Unranked
from ...storage.database import Database
from ...storage.games import load
from ...storage.puzzles import PuzzleEntry, load_puzzle
from ..common.controls import CardList, KeyButton, KeyFooter
from ..common.fleet import fleet_picture
from ..common.keys import PAGE_KEYS, command
from ..common.navigation import Open
from ..common.screens import STYLES, Page
from ..common.text import GOOD, KEY, MUTED, STATE, Bound, BoundStatic, lines, spread
from ..common.work import HOLDS_INPUT, while_busy

BOARDS: list[Rules | None] = [*GAMES.values(), None]
"""The rules of each line of the list. None stands for the puzzle."""

_INDENT = 5
_WIDEST_FLEET = 50  # with more space, some fleets would be drawn in another style than the rest
_WEEK, _MOST_WEEKS = 7, 6
_COUNTED, _PLAYED = "✓", "○"


@dataclass(frozen=True)
class DailyState:
    """The player's daily boards and puzzles, with one day picked out."""

    dailies: Dailies
    day: date
    today: date
    until_next: str

    @classmethod
    def of_today(cls, dailies: Dailies) -> "DailyState":
        return cls(dailies, daily.today(), daily.today(), daily.until_next())

    @cached_property
    def attempts(self) -> list[DailyEntry | None]:
        return self.dailies.attempts(self.day)

    def on(self, day: date) -> "DailyState":
        """Pick this day, or the nearest that has a number and has come."""
        return replace(self, day=min(max(day, FIRST_DAY), self.today))


class Heading(BoundStatic[DailyState]):
    def describe(self, state: DailyState) -> Content:
        day, streak, width = state.day, state.dailies.streak, self.size.width
        name = Content.styled(f"Daily {daily.day_number(day)}", KEY)
        when = f"{day:%A} {day.day} {day:%B}" + (", today" if day == state.today else "")
        run = Content.styled(f"{streak}-day streak", GOOD) if streak else Content("No streak yet")
        wait = Content.styled(f"Next boards in {state.until_next}", MUTED)
        return lines([spread(name, run, width), spread(Content(when), wait, width)])


class BoardList(CardList, Bound[DailyState | None]):
    def __init__(self, state: DailyState) -> None:
        """Begin on the first board that is still to be finished."""
        super().__init__(*[""] * len(BOARDS))
        to_do = (at for at, attempt in enumerate(state.attempts) if not is_finished(attempt))
        self.highlighted = next(to_do, 0)

    def watch_state(self, state: DailyState) -> None:
        missed = state.day < state.today and state.day not in state.dailies.counted
        self.border_title = f"{sum(map(is_finished, state.attempts))} of {len(BOARDS)} done"
        self.border_subtitle = "too late for the streak" if missed else ""
        self.draw_cards()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("first", "last")  # Page Up and Page Down turn the month

    def card(self, index: int, space: Size) -> list[Content]:
        rules, attempt = BOARDS[index], self.state.attempts[index] if self.state else None
        pointer = "▸ " if index == self.highlighted else "  "
        title = rules.name.title() if rules else "Puzzle"
        name = Content.assemble(pointer, (f"{index + 1}  ", KEY), (title, "bold"))
        if attempt and (unranked := Unranked.of(assisted=attempt.assisted, seen=attempt.seen)):
            below = Content.styled(f"{unranked[0]}, sets no record", MUTED)
        elif rules:
            width = min(space.width - _INDENT, _WIDEST_FLEET)
            below = fleet_picture([(ship, False) for ship in rules.fleet], Size(width, 1))
        else:
            size, level = daily.DAILY_PUZZLE
            below = Content.styled(f"{size}x{size}, {level}", MUTED)
        return [spread(name, _result(attempt), space.width), below.pad_left(_INDENT)]


def _result(attempt: DailyEntry | None) -> Content:
    if attempt is None:
        return Content.styled("not played", MUTED)
    if not is_finished(attempt):
        return Content.styled("unfinished", "$text-primary")
    if isinstance(attempt, PuzzleEntry):
        return Content.styled(f"solved in {clock(attempt.seconds)}", GOOD)
    if attempt.score is None:
        return Content(f"lost, {plural(attempt.hits, 'cell')} hit")
    score = score_words(attempt.rule_set.rules.scoring, attempt.score)
    return Content.styled(f"won, {score}", GOOD) if attempt.won else Content(f"lost, {score}")


class Calendar(Vertical, Bound[DailyState | None]):
    """The month of the picked day, with a mark on each day that was played."""

    DEFAULT_CLASSES = "panel"
    BORDER_SUBTITLE = f"{_COUNTED} streak day  {_PLAYED} played"

    def compose(self) -> ComposeResult:
        with HorizontalGroup():
            yield KeyButton("pgup", "◂", "screen.turn_month(-1)", focus=False, id="earlier")
            yield Label(id="month")
            yield KeyButton("pgdn", "▸", "screen.turn_month(1)", focus=False, id="later")
        with Grid():
            yield from (Label(name, classes="muted") for name in day_abbr)
            yield from (KeyButton("", " ", "", focus=False) for _ in range(_WEEK * _MOST_WEEKS))

    def watch_state(self, state: DailyState) -> None:
        month, dailies = state.day.replace(day=1), state.dailies
        self.query_one("#month", Label).update(f"{month:%B %Y}")
        self.query_one("#earlier").disabled = month <= FIRST_DAY
        self.query_one("#later").disabled = month == state.today.replace(day=1)
        for place, button in enumerate(self.query_one(Grid).query(KeyButton)):
            day = month + timedelta(place - month.weekday())
            counted, played = day in dailies.counted, day in dailies.by_day
            mark = _COUNTED if counted else _PLAYED if played else "\xa0"
            button.label = f"{day.day:\xa0>2}{mark}"  # a button would strip ordinary spaces
            button.action = f"screen.turn_day({(day - state.day).days})"
            button.visible = day.month == state.day.month
            button.disabled = not FIRST_DAY <= day <= state.today
            button.update_classes({"-counted": counted, "-picked": day == state.day})


class DailyScreen(Page[DailyState]):
    CSS_PATH = STYLES / "daily.tcss"
    WAY_BACK = "daily"
    AUTO_FOCUS = "BoardList"
    BINDINGS = [
        command("enter", "play", "Play", "Play, or see the result"),
        *(Binding(str(at + 1), f"play({at})", show=False) for at in range(len(BOARDS))),
        command("left,h", "turn_day(-1)", "Day", "Another day", shown="←→"),
        Binding("right,l", "turn_day(1)", show=False),
        command("pageup", "turn_month(-1)", "", "The month before", show=False),
        command("pagedown", "turn_month(1)", "", "The month after", show=False),
        *PAGE_KEYS,
    ]

    def __init__(self, database: Database) -> None:
        super().__init__(DailyState.of_today(daily.read_dailies(database)))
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
