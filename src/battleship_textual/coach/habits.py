"""The five habits of good shooting, and the pictures that show them. No numpy here."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum


class Habit(StrEnum):
    """A Habit of good shooting. Each builds on those before it. Its value is what is stored."""

    FINISH = "finish"
    LINE = "line"
    FIT = "fit"
    PATTERN = "pattern"
    ROOM = "room"

    @property
    def number(self) -> int:
        """Return the habit's place among the five, from 1."""
        return list(Habit).index(self) + 1

    @property
    def label(self) -> str:
        """Return the habit's name, as advice."""
        return _WORDS[self][0]

    @property
    def fault(self) -> str:
        """Return what breaks the habit, in words that can follow "by"."""
        return _WORDS[self][1]


_WORDS = {
    Habit.FINISH: ("Finish what you hit", "leaving a hit"),
    Habit.LINE: ("Follow the line", "firing off the line of hits"),
    Habit.FIT: ("Only where a ship fits", "firing where no ship fits"),
    Habit.PATTERN: ("Search on a pattern", "searching off the pattern"),
    Habit.ROOM: ("Go where there is room", "searching where few ships fit"),
}


@dataclass(frozen=True, kw_only=True)
class Picture:
    """A Picture shows a habit on the board. In its `legend`, + is `good` and - is `bad`."""

    legend: str
    good: frozenset[int] = frozenset()  # where the habit says to fire, or the better cell's room
    bad: frozenset[int] = frozenset()  # a gap or the player's room, which may cross the other
    hits: tuple[int, ...] = ()  # those argued from
    ghost: tuple[int, ...] = ()  # a ship laid over a gap that is too short for it
    figures: Mapping[int, int] = field(default_factory=dict, hash=False)  # by cell
