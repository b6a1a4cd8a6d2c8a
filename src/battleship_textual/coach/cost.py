"""The cost of a shot: how much longer the game should last than after the coach's shot.

A shot can do two jobs: search for an unhit ship, and pursue a damaged one. For each job it scores
from 0 to 1, by its chance against the best cell's. Its *waste* is how far it does neither:

    waste = (1 - search) * (1 - pursuit), rescaled so that the coach's shot has none

The verdict comes from the waste, and a curve turns the waste into shots *lost*. Say that no ship is
damaged, and a cell on the pattern has half the best chance. Then its search score is 0.5 ** 0.35 =
0.78, its waste is 0.22, and it loses 0.17 shots. A shot that cannot hit loses a whole one.

The constants were tuned so that what a simulated player loses in a game adds up to the shots that
it really needs beyond the expert's. `python -m benchmarks.coach luck` checks that.
"""

from ..odds.arrays import Flags, Floats, np
from .assessment import Assessment

# Low powers forgive a weaker cell, because it would often have needed a shot later anyway.
_SEARCH_POWER, _PURSUIT_POWER = 0.35, 0.4
_OFF_PATTERN = 3  # a power of the expert's pattern weight: a chance off the pattern counts for 46%
_HIT_WAITING = 0.92  # what searching is still worth while the coach would follow up a hit
_WASTE = (0, 0.25, 0.5, 0.6, 1)
_LOST = (0, 0.2, 0.5, 0.8, 1)  # the shots lost by each of those wastes, with straight lines between
_ONE_CELL_SHIP = 3  # how much each unhit ship of one cell lessens a loss

_NEAR_TIE = 0.05  # the formula is no finer than this, so a smaller difference costs nothing
_ROUNDING = 1e-12


class Costs:
    """Maps of the `waste` and the shots `lost`, for every shot in one position."""

    def __init__(self, assessment: Assessment) -> None:
        self.assessment, expert = assessment, assessment.expert
        self.allowed, can_hit, self.strays = expert.maps.flags(
            [assessment.allowed, assessment.possible, assessment.strays]
        )
        self.waste = _waste(assessment, can_hit)
        tied = (self.waste < _NEAR_TIE) | _as_likely(assessment, can_hit) | (not can_hit.any())
        self.waste[tied] = self.waste[assessment.better] = 0
        self.waste[tied & self.strays] = _NEAR_TIE  # obviously leaving a hit is never free
        self.waste[~self.allowed] = 1

        # Any cell that may hold a ship of one cell must be tried some time, so it loses less.
        may_hide_one = can_hit & (expert.unhit > _ROUNDING)
        lessening = 1 + _ONE_CELL_SHIP * expert.unhit_ships.get(1, 0) * may_hide_one
        self.lost: Floats = np.interp(self.waste, _WASTE, _LOST) / lessening


def _waste(assessment: Assessment, can_hit: Flags) -> Floats:
    expert, better = assessment.expert, assessment.better
    unhit = expert.unhit_in_salvo(assessment.marked)

    finds = expert.pattern_weight**_OFF_PATTERN * unhit * can_hit
    anything_to_find = min(float(expert.expected.sum()), 1)
    search = _share(finds, finds.max(), _SEARCH_POWER) * anything_to_find
    if assessment.pursuing[better]:
        search *= _HIT_WAITING

    # Pursuit is set against the best chance of any ship, so that a faint trail is worth little.
    best_chance = (np.maximum(expert.damaged, unhit) * can_hit).max()
    pursuit = _share(expert.damaged * can_hit, best_chance, _PURSUIT_POWER)

    usefulness = 1 - (1 - search) * (1 - pursuit)
    return 1 - _share(usefulness, usefulness[better])


def _as_likely(assessment: Assessment, can_hit: Flags) -> Flags:
    """The cells about as likely as the coach's, except those that give up a pattern under way."""
    chances, better = assessment.chances, assessment.better
    as_likely: Flags = can_hit & (chances >= (1 - _NEAR_TIE) * chances[better])
    if not assessment.pursuing[better] and assessment.pattern_begun():
        weight = assessment.expert.pattern_weight
        as_likely &= (weight >= weight[better]) | (chances == 1) | assessment.pursuing
    return as_likely


def _share(values: Floats, whole: "float | np.floating", power: float = 1) -> Floats:
    """Each value as a share of the whole, to a power. Skipping zeros saves time on large boards."""
    return np.asarray(
        np.power(values / (whole or 1), power, np.zeros(len(values)), where=values > _ROUNDING)
    )
