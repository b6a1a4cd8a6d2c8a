"""One shot judged in one position, on what could be known there."""

from collections.abc import Collection
from dataclasses import dataclass

from ..engine.view import View
from ..odds.arrays import Floats, np
from ..odds.probability import odds_as_array
from ..players.expert import Expert
from .hint import advise
from .reasons import Reason, why_not

# The least worth, as a share of the expert's shot, that earns each verdict.
_VERDICTS = ((1.0, "best"), (0.8, "good"), (0.5, "fair"), (0.0, "poor"))
_NEAR_ENOUGH = 0.97  # the expert's own measure is no finer than this


@dataclass(frozen=True)
class Judgement:
    """A Judgement compares one shot with the expert's choice in the same position.

    `cost` is in hits given up, and `blind_cost` is that of an unopened cell taken at random.
    """

    chance: float
    expert_cell: int
    expert_chance: float
    cost: float
    blind_cost: float
    exact: bool
    wasted: bool
    repeat: bool
    verdict: str
    reason: Reason | None  # None for a shot as good as any


class Study:
    """A Study works out a position once, so that judging each cell in it is cheap."""

    def __init__(self, view: View) -> None:
        self._view, self._expert = view, Expert(view)
        self._chances, _, self._exact = odds_as_array(self._expert.maps)
        self._advice: dict[frozenset[int], tuple[int, Floats, float]] = {}

    def judge(self, cell: int, marked: Collection[int] = ()) -> Judgement:
        """Judge a shot at this cell. `marked` cells are already in the salvo."""
        advice, worth, blind = self._advise(frozenset(marked))
        repeat = cell in marked or self._view.board[cell] is not None
        chance, stake = 0.0 if repeat else float(self._chances[cell]), float(self._chances[advice])
        verdict = next(word for least, word in _VERDICTS if worth[cell] >= least)
        return Judgement(
            chance=chance,
            expert_cell=advice,
            expert_chance=stake,
            cost=stake * float(1 - worth[cell]),
            blind_cost=stake * (1 - blind),
            exact=self._exact,
            wasted=not chance,
            repeat=repeat,
            verdict="repeat" if repeat else verdict if chance else "wasted",
            reason=None if worth[cell] == 1 else why_not(self._expert, self._chances, cell, advice),
        )

    def _advise(self, marked: frozenset[int]) -> tuple[int, Floats, float]:
        if marked not in self._advice:
            advice = advise(self._expert, self._chances, marked)
            merits = self._expert.merits(marked)
            worth = _worth(self._chances, merits, advice)
            self._advice[marked] = advice, worth, float(worth[merits >= 0].mean())
        return self._advice[marked]


def judge(view: View, cell: int, marked: Collection[int] = ()) -> Judgement:
    """Judge a shot at this cell. `marked` cells are already in the salvo."""
    return Study(view).judge(cell, marked)


def _worth(chances: Floats, merits: Floats, advice: int) -> Floats:
    """Rate each cell against the expert's, from 0 to 1, by the higher of two measures."""
    worth = np.maximum(chances / (chances[advice] or 1), merits / (merits[advice] or 1))
    worth[worth >= _NEAR_ENOUGH] = 1
    return np.where((merits >= 0) & (chances > 0), worth, 0)
