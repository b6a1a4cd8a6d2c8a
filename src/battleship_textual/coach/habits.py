"""The habits of good shooting, and how the coach points them out. This module needs no numpy."""

from collections.abc import Set
from enum import StrEnum
from typing import NamedTuple


class Habit(StrEnum):
    """Each habit builds on those before it. The values are stored in saves."""

    FINISH = "finish"
    LINE = "line"
    DONE = "done"  # only where no sinking is told
    FIT = "fit"
    PATTERN = "pattern"
    ROOM = "room"

    @property
    def label(self) -> str:
        return _WORDS[self][0]

    @property
    def lapse(self) -> str:
        """How a shot broke the habit, in a few words that can follow "because"."""
        return _WORDS[self][1]


_WORDS = {
    Habit.FINISH: ("Finish what you hit", "it strayed from a hit"),
    Habit.LINE: ("Follow the line", "it left the line"),
    Habit.DONE: ("Know when a ship is done", "that ship was done"),
    Habit.FIT: ("Only where a ship fits", "no ship fits there"),
    Habit.PATTERN: ("Search on a pattern", "it is off the pattern"),
    Habit.ROOM: ("Go where there is room", "it has less room"),
}


class Picture(NamedTuple):
    """The cells to mark on the board to show a habit: good cells, bad cells or a gap."""

    meaning: str = ""  # what the marked cells mean, in a few words for the legend
    good: Set[int] = frozenset()  # where the habit says to fire, or the better cell's room
    own_room: Set[int] = frozenset()  # the room at the player's shot, to compare with that
    bad: Set[int] = frozenset()  # where the habit says that no ship lies
    gap: Set[int] = frozenset()  # one of its cells may yet hold a ship that lies the other way
    ghost: tuple[int, ...] = ()  # a ship laid over the gap, which is too short for it
    fitting: tuple[int, ...] = ()  # the same ship, in a place where it fits

    def without_answer(self) -> "Picture":
        """Keep only what speaks against the player's shot, so that no better cell is given away."""
        return self._replace(good=frozenset())


class Hint(NamedTuple):
    """The cell that the coach advises, with its chance and the reason."""

    cell: int
    chance: float
    exact: bool
    reason: str
    picture: Picture | None = None


class Reason(NamedTuple):
    """Why a shot was a mistake."""

    habit: Habit
    fault: str  # names no better cell, so that the player can try again
    advice: str = ""  # names one
    picture: Picture = Picture()
    obvious: bool = True  # whether the picture is proof enough, without the odds

    @property
    def sentence(self) -> str:
        return f"{self.fault} {self.advice}".strip()
