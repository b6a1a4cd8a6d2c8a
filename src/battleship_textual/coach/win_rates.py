"""How often strong play wins with a given number of shots."""

from bisect import bisect_right
from dataclasses import dataclass

from ..engine.presets import ADMIRAL
from ..players.simulation import unlimited


@dataclass(frozen=True)
class Difficulty:
    """A Difficulty tells how often strong play wins with a given number of shots.

    `lengths` are equally likely numbers of shots to sink everything, in rising order.
    """

    games: int
    lengths: tuple[int, ...]

    def win_rate(self, shots: int) -> float:
        """Return the share of games that strong play wins within this many shots."""
        return bisect_right(self.lengths, shots) / len(self.lengths)

    @property
    def even_shots(self) -> int:
        """Return the fewest shots that win at least half the games."""
        return self.lengths[(len(self.lengths) - 1) // 2]


# From `python -m benchmarks.strength on-record`: the shots at each hundredth of 4,000 games.
_ADMIRAL_LENGTHS = (
    20, 23, 25, 27, 28, 29, 30, 31, 32, 33, 33, 34, 35, 35, 36, 36, 37, 38, 38, 39,
    40, 40, 41, 42, 42, 43, 43, 44, 45, 45, 45, 46, 46, 47, 47, 48, 49, 49, 50, 50,
    51, 51, 52, 52, 53, 54, 54, 55, 55, 55, 56, 56, 57, 58, 59, 60, 61, 62, 63, 64,
    65, 65, 66, 67, 68, 69, 70, 71, 72, 73, 74, 75, 75, 76, 77, 78, 79, 80, 81, 82,
    83, 84, 85, 85, 86, 87, 88, 89, 90, 91, 92, 93, 94, 95, 95, 96, 97, 98, 99, 100,
)  # fmt: skip

ON_RECORD = {unlimited(ADMIRAL): Difficulty(4000, _ADMIRAL_LENGTHS)}
"""What was simulated beforehand, so that the front screen need not do it at every start."""
