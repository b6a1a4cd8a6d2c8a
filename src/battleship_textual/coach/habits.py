"""The habits of good shooting, and the pictures that show them. No numpy here."""

from collections.abc import Set
from dataclasses import dataclass, replace
from enum import StrEnum


class Habit(StrEnum):
    """A Habit of good shooting. Each builds on those before it. Its value is what is stored."""

    FINISH = "finish"
    LINE = "line"
    DONE = "done"  # only where no sinking is told
    FIT = "fit"
    PATTERN = "pattern"
    ROOM = "room"

    @property
    def label(self) -> str:
        """Return the habit's one name."""
        return _WORDS[self][0]

    @property
    def lapse(self) -> str:
        """Say how one shot broke the habit, in a few words that can follow "because"."""
        return _WORDS[self][1]


_WORDS = {
    Habit.FINISH: ("Finish what you hit", "it strayed from a hit"),
    Habit.LINE: ("Follow the line", "it left the line"),
    Habit.DONE: ("Know when a ship is done", "that ship was done"),
    Habit.FIT: ("Only where a ship fits", "no ship fits there"),
    Habit.PATTERN: ("Search on a pattern", "it is off the pattern"),
    Habit.ROOM: ("Go where there is room", "it has less room"),
}


@dataclass(frozen=True, kw_only=True)
class Picture:
    """A Picture shows a habit on the board, with good cells, bad cells or a gap."""

    meaning: str = ""  # of those cells, in few enough words for one line of a legend
    good: Set[int] = frozenset()  # where the habit says to fire, or the better cell's room
    own_room: Set[int] = frozenset()  # the room at the player's shot, to compare with that
    bad: Set[int] = frozenset()  # where the habit says that no ship lies
    gap: Set[int] = frozenset()  # one of its cells may yet hold a ship that lies the other way
    ghost: tuple[int, ...] = ()  # a ship laid over the gap, which is too short for it
    fitting: tuple[int, ...] = ()  # the same ship, in a place where it fits

    def without_answer(self) -> "Picture":
        """Keep only what speaks against the player's shot, so as to give no better cell away."""
        return replace(self, good=frozenset())
