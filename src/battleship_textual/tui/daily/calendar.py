"""One calendar for all the daily boards and puzzles."""

from calendar import day_abbr
from dataclasses import dataclass
from datetime import date, timedelta

from textual.app import ComposeResult
from textual.containers import Grid, HorizontalGroup, Vertical
from textual.message import Message
from textual.reactive import var
from textual.widgets import Button, Label

from ...session.daily import FIRST_DAY
from ..common.controls import KeyButton
from .state import DailyState

_WEEK, _MOST_WEEKS = 7, 6
_COUNTED, _PLAYED = "✓", "○"


class DayButton(Button, can_focus=False):
    """One place in the month's grid."""

    state: var[DailyState | None] = var(None)

    @dataclass
    class Picked(Message):
        """The player clicked this day."""

        day: date

    def __init__(self, place: int) -> None:
        super().__init__(" ", compact=True)
        self.active_effect_duration = 0
        self._place = place

    def _day(self, state: DailyState) -> date:
        first = state.day.replace(day=1)
        return first + timedelta(self._place - first.weekday())

    def watch_state(self, state: DailyState | None) -> None:
        if state is None:
            return
        day, dailies = self._day(state), state.dailies
        mark = _COUNTED if day in dailies.counted else _PLAYED if day in dailies.by_day else "\xa0"
        self.label = f"{day.day:\xa0>2}{mark}"  # a button would strip plain spaces
        self.visible = day.month == state.day.month
        self.disabled = not FIRST_DAY <= day <= state.today
        self.set_class(day in dailies.counted, "-counted")
        self.set_class(day == state.day, "-picked")

    def on_button_pressed(self) -> None:
        if self.state:
            self.post_message(self.Picked(self._day(self.state)))


class Calendar(Vertical):
    """The month of the picked day, with a mark on each day that was played."""

    DEFAULT_CLASSES = "panel"
    BORDER_SUBTITLE = f"{_COUNTED} streak day  {_PLAYED} played"

    state: var[DailyState | None] = var(None)

    def compose(self) -> ComposeResult:
        with HorizontalGroup():
            yield KeyButton("pgup", "◂", "screen.turn_month(-1)", focus=False, id="earlier")
            yield Label(id="month")
            yield KeyButton("pgdn", "▸", "screen.turn_month(1)", focus=False, id="later")
        with Grid():
            yield from (Label(name, classes="muted") for name in day_abbr)
            for place in range(_WEEK * _MOST_WEEKS):
                yield DayButton(place).data_bind(Calendar.state)

    def watch_state(self, state: DailyState | None) -> None:
        if state:
            month = state.day.replace(day=1)
            self.query_one("#month", Label).update(f"{month:%B %Y}")
            self.query_one("#earlier").disabled = month <= FIRST_DAY
            self.query_one("#later").disabled = month == state.today.replace(day=1)
