"""How often strong play wins with a given number of shots."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass

from ..engine.rules import Rules
from .simulation import seeded_game
from .strategies import expert

_SHOTS = 12_000


@dataclass(frozen=True)
class Difficulty:
    """`lengths` are the shots that simulated games took, in rising order."""

    games: int
    lengths: tuple[int, ...]

    def win_rate(self, shots: int) -> float:
        return bisect_right(self.lengths, shots) / len(self.lengths)

    @property
    def even_shots(self) -> int:
        """The fewest shots that win at least half the games."""
        return self.lengths[(len(self.lengths) - 1) // 2]


def estimates(rules: Rules) -> Iterator[Difficulty]:
    """Better and better estimates, the same every time. The rules' shot limit plays no part."""
    lengths: list[int] = []
    while sum(lengths) < _SHOTS:
        lengths.append(sum(1 for _ in seeded_game(rules, expert, "difficulty", len(lengths))))
        yield Difficulty(len(lengths), tuple(sorted(lengths)))
