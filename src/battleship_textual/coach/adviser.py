"""The way in to the coach. One object both advises and judges, so the two cannot disagree."""

from collections.abc import Collection
from random import Random

from ..engine import ShotError, View
from ..odds import Odds
from ..odds.arrays import np
from ..odds.probability import odds, odds_after
from ..players.strategies import expert_for
from .assessment import Assessment
from .cost import Costs
from .habits import Habit, Hint, Picture
from .judging import GOOD, Judgement
from .lessons import DRILL_SIZE
from .reasons import Mistake, draw_hit_row, draw_pattern, draw_room

# On paper the chances are always on the screen, so a hint that searches must not look far worse
# than the likeliest cell. It needs over this share of the best chance.
_CREDIBLE = 0.8
_FEW, _MANY = 2, 20  # a best shot is hard to find if it is one of so few among so many
_CLEARLY = 1.05  # if another cell is this much likelier, the hint says why it does not take it


class Adviser:
    """Works out a position once. `marked` cells are already chosen for the same salvo.

    For a game `on_paper`, the advice and the chances allow for how people place ships. Passing the
    adviser from the shot `before` can save much of the counting.
    """

    def __init__(self, view: View, before: "Adviser | None" = None, *, on_paper: bool = False):
        self.view, self.expert = view, expert_for(view, () if on_paper else None)
        if before is None:
            self._counted: Odds = odds(view)  # which a heat map may have asked for already
        else:
            self._counted = odds_after(before.expert.evidence, before._counted, self.expert.maps)
        self._chances = self.expert.chances(np.fromiter(self._counted.probabilities, float))
        self._exact = self._counted.exact and not on_paper
        self._least_share = _CREDIBLE if on_paper and not self.expert.follow_ups(0).any() else 0
        self._costs: Costs | None = None

    def odds(self) -> Odds:
        return Odds(tuple(self._chances.tolist()), self._counted.layouts, self._exact)

    def assess(self, marked: Collection[int] = ()) -> Assessment:
        """The coach's shot is the expert's, or its next best if the full odds speak against it."""
        expert, chances = self.expert, self._chances
        mask = expert.evidence.grid.mask(set(marked))
        if not expert.evidence.unopened & ~mask:
            raise ShotError("There is no cell left to fire at.")
        cell = expert.choose(Random(0), marked)  # so that a view always gets the same hint
        likely = chances > self._least_share * expert.maps.by_bit(chances)[expert.unopened].max()
        if not likely[cell]:
            merits = (expert.merits(marked) + 1) * likely
            cell = int(merits.argmax()) if merits.any() else cell
        return Assessment(expert, chances, cell, mask)

    def hint(self, marked: Collection[int] = ()) -> Hint:
        assessment = self.assess(marked)
        cell = assessment.evidence.grid.cell(assessment.better)
        chance = float(assessment.chances[assessment.better])
        return Hint(cell, chance, self._exact, *_hint_reason(assessment, chance))

    def judge(
        self, cell: int, marked: Collection[int] = (), taught: Habit = Habit.ROOM
    ) -> Judgement:
        """Where two habits would explain a mistake, name the one that has been `taught` so far."""
        grid = self.expert.evidence.grid
        if self._costs is None or self._costs.assessment.marked != grid.mask(set(marked)):
            self._costs = Costs(self.assess(marked))
        costs, own = self._costs, grid.bit(cell)
        assessment, repeat = costs.assessment, not costs.allowed[own]
        choices, pursues = costs.waste[costs.allowed], bool(assessment.pursuing[own])
        few_best = (choices == 0).sum() <= _FEW and (choices < 1).sum() >= _MANY
        good_choices = (costs.waste < GOOD) & costs.allowed & ~costs.strays
        return Judgement(
            lost=float(costs.lost[own]),
            waste=float(costs.waste[own]),
            chance=0.0 if repeat else float(assessment.chances[own]),
            better=grid.cell(assessment.better),
            better_chance=float(assessment.chances[assessment.better]),
            exact=self._exact,
            repeat=repeat,
            strays=bool(assessment.strays >> own & 1),
            pursues=pursues,
            why=Mistake(assessment, own).reason(taught) if costs.waste[own] else None,
            random_lost=float(costs.lost[costs.allowed].mean()),
            random_good=float(good_choices.sum() / len(choices)),
            fits_a_drill=grid.rules.rows <= DRILL_SIZE and not marked,
            hard=bool(few_best) and not pursues,
        )


def _hint_reason(assessment: Assessment, chance: float) -> tuple[str, Picture | None]:
    expert, bit, row = assessment.expert, assessment.better, assessment.row
    if chance == 0:
        return "No cell that is left can hold a ship.", None
    picture = draw_hit_row(assessment, bit, row) if row else None
    if chance == 1:
        return "A ship must be here.", picture
    clearly_likelier = assessment.likelier_than(_CLEARLY * chance)
    if row:
        label = (Habit.LINE if row.is_line else Habit.FINISH).label
        if clearly_likelier & ~assessment.away:
            return f"{label}: this side helps the search.", picture
        words = ", then search." if clearly_likelier else ": that ship may run on here."
        return label + words, picture
    likelier = assessment.likelier_than(chance + 1e-9)
    if not likelier and assessment.likelier_than(chance - 1e-9) == assessment.possible:
        return "Every cell that can hold a ship is as likely.", None
    pattern_helps = expert.pattern_weight[bit] == 1 and assessment.possible & ~expert.pattern.cells
    picture = draw_pattern(assessment, bit) if pattern_helps else draw_room(assessment, bit)
    if pattern_helps and not likelier & assessment.pattern(bit):
        words = "higher chances are off it" if likelier else "no cell is likelier"
        return f"{Habit.PATTERN.label}: {words}.", picture
    if not clearly_likelier:
        words = "among the likeliest" if likelier else "no cell is likelier"
        return f"{Habit.ROOM.label}: {words}.", picture
    if expert.damaged[bit] > 1e-9:
        return "Not the likeliest, but it tests a hit as well.", None
    return "Not the likeliest, but it narrows the search.", picture
