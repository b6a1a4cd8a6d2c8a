"""What each habit's lesson says. No numpy here."""

from typing import NamedTuple

from .habits import Habit

EXERCISES, TO_PASS = 5, 4
DRILL_SIZE = 15  # the most rows and columns of a board that a drill can show at 80x24


class Lesson(NamedTuple):
    """A Lesson teaches one habit on the board of `classic`."""

    topics: tuple[str, str]  # in words that can follow "Next:", and in fewer
    rule: str
    text: str
    task: str
    saves: int  # shots a game, as `python -m benchmarks.coach worth classic` measures them

    @property
    def worth(self) -> str:
        """Say what the habit is worth."""
        return f"This saves about {self.saves} shots a game."


LESSONS = {
    Habit.FINISH: Lesson(
        ("finishing a hit", "finishing"),
        "After a hit, fire right beside it.",
        "A hit that is not part of a wreck belongs to a ship that is still afloat. That ship runs"
        " on through a cell above, below, left or right of it. Fire there until it sinks.",
        "A ship is hit, and still afloat. Go after it.",
        33,
    ),
    Habit.LINE: Lesson(
        ("the line of hits", "the line"),
        "With two hits in a row, fire at an end.",
        "Ships are straight, so two hits in a row show which way one lies. Fire at an end of the"
        " line, and not beside it. If that misses, go to the other end.",
        "The hits show how a ship lies. Where does it go on?",
        2,
    ),
    Habit.FIT: Lesson(
        ("where ships fit", "what fits"),
        "Skip gaps too short for any ship left.",
        "Look in the fleet for the smallest ship that is left. A cell can hold it only if that"
        " many open cells lie in a row there, across or down. Never fire into a shorter gap.",
        "Fire where a ship that is left still fits.",
        5,
    ),
    Habit.PATTERN: Lesson(
        ("the search pattern", "the pattern"),
        "Search one colour of a checkerboard.",
        "A ship of two cells always lies on both colours of a checkerboard. So does every longer"
        " one, and one colour finds them all. Keep to the colour that has most of your misses.",
        "The misses have begun a checkerboard. Keep to it.",
        5,
    ),
    Habit.ROOM: Lesson(
        ("room for a ship", "room"),
        "Take the cell with the most open water.",
        "From a cell on your pattern, count the open cells up, down, left and right, as far as the"
        " longest ship left could reach. The higher the count, the more ways a ship can lie there.",
        "Find the most room, and keep to the pattern.",
        5,
    ),
}
