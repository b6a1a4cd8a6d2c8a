"""The calendar of daily boards."""

from calendar import Calendar, day_abbr
from collections.abc import Mapping
from datetime import date, timedelta

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, Vertical
from textual.content import Content
from textual.coordinate import Coordinate
from textual.reactive import var
from textual.widgets import DataTable, Label

from ...session.daily import today
from ..common.controls import KeyButton
from ..common.screens import Dialog

_MARKS = {True: "✓", False: "x", None: "○"}


class CalendarDialog(Dialog[date | None]):
    """Shows the days whose board was played, and returns the one that is picked."""

    AUTO_FOCUS = "DataTable"
    BINDINGS = [
        Binding("pageup", "turn(-1)", priority=True, show=False),
        Binding("pagedown", "turn(1)", priority=True, show=False),
    ]

    month: var[date] = var(lambda: today().replace(day=1))

    def __init__(self, title: str, played: Mapping[date, bool | None]) -> None:
        """`played` says whether each day's board was won, or None where it is unfinished."""
        super().__init__()
        self._title, self._played = title, played
        self._table = DataTable[str](cell_padding=1)
        self._weeks: list[list[date]] = []

    def compose(self) -> ComposeResult:
        with Vertical(classes="card") as card:
            card.border_title = Content(self._title)
            with HorizontalGroup():
                yield KeyButton("pgup", "◂", "screen.turn(-1)", focus=False)
                yield Label(id="month")
                yield KeyButton("pgdn", "▸", "screen.turn(1)", focus=False, id="later")
            yield self._table
            yield Label("✓ won   x lost   ○ begun", classes="muted")
            yield Label(
                "Enter opens a day. A past one adds nothing to the streak.", classes="muted"
            )
            yield KeyButton("esc", "Close", "screen.dismiss")

    def watch_month(self, month: date) -> None:
        table, last = self._table, today()
        self._weeks = Calendar().monthdatescalendar(month.year, month.month)
        self.query_one("#month", Label).update(f"{month:%B %Y}")
        self.query_one("#later").disabled = month == last.replace(day=1)
        table.clear(columns=True).add_columns(*(f"{name:<4}" for name in day_abbr))
        for row, week in enumerate(self._weeks):
            table.add_row(*map(self._label, week))
            for column, day in enumerate(week):
                if day.month == month.month and day <= last:
                    latest = Coordinate(row, column)
        table.cursor_coordinate = latest

    def _label(self, day: date) -> str:
        if day.month != self.month.month:
            return ""
        mark = _MARKS[self._played[day]] if day in self._played else ""
        return f"{day.day:>2} {mark}" if day <= today() else " ·"

    def action_turn(self, by: int) -> None:
        """Show the next or the previous month, but none that is yet to come."""
        month = (self.month + timedelta(days=31 if by > 0 else -1)).replace(day=1)
        self.month = min(month, today().replace(day=1))

    def on_data_table_cell_selected(self, selected: DataTable.CellSelected) -> None:
        day = self._weeks[selected.coordinate.row][selected.coordinate.column]
        if day > today():
            self.notify("That day's board has not come yet.")
        elif day.month == self.month.month:
            self.dismiss(day)
