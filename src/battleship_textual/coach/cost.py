"""The cost of a shot: how much longer the game should last than after the coach's shot.

A shot can do two jobs: search for an unhit ship, and pursue a damaged one. For each job it scores
from 0 to 1, by its chance against the best cell's. Its *waste* is how far it does neither:

    usefulness = 1 - (1 - search) * (1 - pursuit)
    waste = 1 - usefulness / (the usefulness of the coach's shot)

A curve turns the waste into shots *lost*. Say that no ship is damaged, and a cell on the pattern
has half the best chance. Then its search score is 0.5 ** 0.35 = 0.78, its waste is 0.22, and it
loses 0.17 shots. A shot that cannot hit loses a whole one.

The two scores use the expert's quick odds, which tell damaged ships from unhit ones. The player
sees the full odds, so a cell that those show to be about as likely as the coach's has no waste.
The verdict (`judging.py`) also looks at the habits, so a shot that loses little can still be poor.

The constants and the curve were chosen by trying values, until what simulated players lost added up
to the shots that they really needed beyond the expert's. The checkout's `benchmarks/coach.py`
checks that.
"""

from ..odds.arrays import Flags, Floats, np
from .assessment import Assessment

# Low powers forgive a weaker cell, because it would often have needed a shot later anyway.
_SEARCH_POWER, _PURSUIT_POWER = 0.35, 0.4
# How strongly a shot off the search pattern is penalised. The expert multiplies such a cell's
# chance by 1 / 1.3, and the cost multiplies it by (1 / 1.3) ** 3 = 0.46.
_OFF_PATTERN_POWER = 3
_HIT_WAITING = 0.92  # what searching is still worth while the coach would follow up a hit
# The shots lost by each waste, with straight lines between. No formula lies behind these points.
_WASTE = (0, 0.25, 0.5, 0.6, 1)
_LOST = (0, 0.2, 0.5, 0.8, 1)
_ONE_CELL_SHIP = 3  # with n unhit ships of one cell, a loss is divided by 1 + 3n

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
        # The formula is overruled in three steps, and a later step overrules an earlier one.
        # 1. A near tie is free. So is a shot that beats the coach's, and any shot if none can hit.
        tied = (self.waste < _NEAR_TIE) | _as_likely(assessment, can_hit) | (not can_hit.any())
        self.waste[tied] = self.waste[assessment.better] = 0  # `better` is the coach's cell
        # 2. Obviously leaving a hit is never quite free.
        self.waste[tied & self.strays] = _NEAR_TIE
        # 3. A cell that has been fired at is all waste.
        self.waste[~self.allowed] = 1

        # Any cell that may hold a ship of one cell must be tried some time, so it loses less.
        may_hide_one = can_hit & (expert.unhit > _ROUNDING)
        lessening = 1 + _ONE_CELL_SHIP * expert.unhit_ships.get(1, 0) * may_hide_one
        self.lost: Floats = np.interp(self.waste, _WASTE, _LOST) / lessening


def _waste(assessment: Assessment, can_hit: Flags) -> Floats:
    expert, coachs_cell = assessment.expert, assessment.better
    unhit = expert.unhit_in_salvo(assessment.marked)

    finds = expert.pattern_weight**_OFF_PATTERN_POWER * unhit * can_hit
    anything_to_find = min(sum(expert.unhit_ships.values()), 1)
    search = _share(finds, finds.max(), _SEARCH_POWER) * anything_to_find
    if assessment.pursuing[coachs_cell]:
        search *= _HIT_WAITING

    # Pursuit is set against the best chance of any ship, so that a faint trail is worth little.
    best_chance = (np.maximum(expert.damaged, unhit) * can_hit).max()
    pursuit = _share(expert.damaged * can_hit, best_chance, _PURSUIT_POWER)

    usefulness = 1 - (1 - search) * (1 - pursuit)
    return 1 - _share(usefulness, usefulness[coachs_cell])


def _as_likely(assessment: Assessment, can_hit: Flags) -> Flags:
    """The cells about as likely as the coach's, except those that give up a pattern under way.

    A certain hit, or a shot after a damaged ship, is no search, and so gives up no pattern.
    """
    chances, coachs_cell = assessment.chances, assessment.better
    as_likely: Flags = can_hit & (chances >= (1 - _NEAR_TIE) * chances[coachs_cell])
    if not assessment.pursuing[coachs_cell] and assessment.pattern_begun():
        weight = assessment.expert.pattern_weight
        as_likely &= (weight >= weight[coachs_cell]) | (chances == 1) | assessment.pursuing
    return as_likely


def _share(values: Floats, whole: "float | np.floating", power: float = 1) -> Floats:
    """Each value as a share of the whole, to a power. Skipping zeros saves time on large boards."""
    return np.asarray(
        np.power(values / (whole or 1), power, np.zeros(len(values)), where=values > _ROUNDING)
    )
