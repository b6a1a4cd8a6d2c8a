"""One calendar for all the daily boards and puzzles."""

from calendar import day_abbr
from datetime import timedelta

from textual.app import ComposeResult
from textual.containers import Grid, HorizontalGroup, Vertical
from textual.widgets import Label

from ...session.daily import FIRST_DAY
from ..common.controls import KeyButton
from ..common.text import Bound
from .state import DailyState

_WEEK, _MOST_WEEKS = 7, 6
_COUNTED, _PLAYED = "✓", "○"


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
