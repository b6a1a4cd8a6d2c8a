"""What the Daily page shows."""

from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

from ...session.daily import FIRST_DAY, Dailies, DailyEntry, today, until_next


@dataclass(frozen=True)
class DailyState:
    """The player's daily boards and puzzles, with one day picked out."""

    dailies: Dailies
    day: date
    today: date
    until_next: str

    @classmethod
    def of_today(cls, dailies: Dailies) -> "DailyState":
        return cls(dailies, today(), today(), until_next())

    @cached_property
    def attempts(self) -> list[DailyEntry | None]:
        return self.dailies.attempts(self.day)

    def on(self, day: date) -> "DailyState":
        """Pick this day, or the nearest that has a number and has come."""
        return replace(self, day=min(max(day, FIRST_DAY), self.today))

    def at_present(self) -> "DailyState":
        """Follow the clock. At midnight a page that showed today turns to the new day."""
        now = self.of_today(self.dailies)
        return now if self.day == self.today else now.on(self.day)
