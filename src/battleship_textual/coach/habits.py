"""The habits of good shooting, and the pictures that show them. No numpy here."""

from collections.abc import Mapping, Set
from dataclasses import dataclass, field, replace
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
    Habit.FINISH: ("Finish what you hit", "it left a hit"),
    Habit.LINE: ("Follow the line", "it left the line"),
    Habit.DONE: ("Know when a ship is done", "that ship was done"),
    Habit.FIT: ("Only where a ship fits", "no ship fits there"),
    Habit.PATTERN: ("Search on a pattern", "it is off the pattern"),
    Habit.ROOM: ("Go where there is room", "it has less room"),
}


@dataclass(frozen=True, kw_only=True)
class Picture:
    """A Picture shows a habit on the board. `plus` and `minus` say what its two marks mean."""

    plus: str = ""
    minus: str = ""
    good: Set[int] = frozenset()  # +: where the habit says to fire, or the better cell's room
    bad: Set[int] = frozenset()  # -: a gap or the player's room, which may cross the other
    hits: Set[int] = frozenset()  # those argued from
    ghost: tuple[int, ...] = ()  # a ship laid over a gap that is too short for it
    figures: Mapping[int, int] = field(default_factory=dict, hash=False)  # in place of a mark

    def legend(self, *covered: int) -> str:
        """Name the marks that show, when other marks take their place on the `covered` cells."""
        hidden = {*covered, *self.figures}
        marks = (f"+ {self.plus}", self.good), (f"- {self.minus}", self.bad)
        return ", ".join(words for words, cells in marks if not cells <= hidden)

    def without_answer(self, own: int) -> "Picture":
        """Keep only what speaks against the shot at `own`, so as to give no better cell away."""
        figures = {cell: figure for cell, figure in self.figures.items() if cell == own}
        return replace(self, good=frozenset(), figures=figures)
