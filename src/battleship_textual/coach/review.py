"""A whole game, judged shot by shot.

The review splits the shots that a game needed into three parts: needed = par + lost - luck. Par is
the forecast of the empty board (`forecast.py`), and lost is the sum of the shots' costs
(`cost.py`). Luck is whatever is left over, so good luck is positive. One shot's luck is the total
that was forecast before it, plus its cost, less the total that is forecast after it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..engine import Shot, View, plural
from .forecast import Forecast, forecast_from, par
from .habits import Habit
from .judging import Judgement

_MOMENTS = 3
_TRIFLE = 0.2  # a habit that lost fewer shots than this in a game gets no further key moment
_APART = 5  # shots between two key moments, so that they do not show much the same board
_GLARING = 0.6  # more waste than this makes a mistake no clearer
_QUIET = 8  # the shots after a remark during which the same point is not made again
_PRAISE = "Well found: hardly any other cell was as good."


@dataclass(frozen=True)
class ShotReview(Judgement):
    number: int  # from 1
    shot: Shot
    remark: str | None  # what the coach says unasked
    forecast: Forecast  # once its answer is heard
    expected: float  # the game's total of shots, as forecast before this one

    @property
    def needed(self) -> float:
        """The total number of shots that the game is now on course for."""
        return self.number + self.forecast.shots

    @property
    def luck(self) -> float:
        return self.expected + self.lost - self.needed


class HabitCost(NamedTuple):
    habit: Habit
    lost: float  # shots
    clearest: ShotReview


class Summary(NamedTuple):
    par: float
    lost: float
    needed: float  # the shots fired, and the forecast for any ship left afloat
    fired: int
    random_lost: float  # what random fire would have lost in the same positions
    wasted: int  # the shots that could not have hit
    costliest: tuple[ShotReview, ...]
    costs: tuple[HabitCost, ...]  # the highest first
    exact: bool

    @property
    def luck(self) -> float:
        return self.par + self.lost - self.needed

    @property
    def skill(self) -> float:
        """The share of random fire's loss that the player avoided."""
        return 1 - self.lost / max(self.random_lost, self.lost) if self.lost else 1.0

    @property
    def moments(self) -> tuple[ShotReview, ...]:
        """The key moments: the clearest case of each of the costliest habits."""
        faults = [cost for cost in self.costs if not cost.clearest.good]
        # A subtle or trifling case is worth trying again only if the game has no greater fault.
        others = (cost for cost in faults[1:] if cost.clearest.obvious and cost.lost >= _TRIFLE)
        return tuple(cost.clearest for cost in (*faults[:1], *others))[:_MOMENTS]

    @property
    def lesson(self) -> Habit | None:
        """The habit that cost most, or None for a clean game."""
        return self.costs[0].habit if self.lost >= 1 or self.moments else None

    @property
    def takeaway(self) -> str:
        if (habit := self.lesson) is None:
            return "A clean game: you made no clear mistake."
        total, part = round(self.lost), round(self.costs[0].lost)
        amount = f"about {plural(total, 'shot')}" if total else "less than a shot"
        mostly = ", mostly" if len(self.costs) > 1 else ""
        share = f", {part} of them" if 0 < part < total else mostly
        return f'You gave away {amount}{share} on "{habit.label}".'


def review_shots(
    view: View, known: Sequence[int] = (), done: Sequence[ShotReview] = (), on_paper: bool = False
) -> Iterator[ShotReview]:
    """Judge each shot after those `done`, on the answers that had been heard when it was chosen.

    `known[i]` is how many shots had been answered when shot i was chosen: fewer in a salvo.
    """
    from ..players.expert import Expert  # these load numpy, which the classes above do not need
    from .adviser import Adviser

    rules, shots, known = view.rules, view.shots, known or range(len(view.shots))
    adviser = Adviser(View(rules, shots[: known[len(done)] if done else 0]), on_paper=on_paper)
    expected = done[-1].needed if done else par(rules)
    remarked = {last.habit: last for last in done if last.remark}  # praise has no habit
    for number, shot in enumerate(shots[len(done) :], len(done) + 1):
        marked = [earlier.cell for earlier in shots[known[number - 1] : number - 1]]
        judged, after = adviser.judge(shot.cell, marked), View(rules, shots[:number])
        # The adviser moves on only when the player has heard something new: not within a salvo.
        next_knows_this = number < len(shots) and known[number] == number
        if next_knows_this and after.board != adviser.view.board:
            adviser = Adviser(after, adviser, on_paper=on_paper)
        expert = adviser.expert if after.board == adviser.view.board else Expert(after)
        review = ShotReview(
            **vars(judged),
            number=number,
            shot=shot,
            remark=_remark(judged, number, remarked.get(judged.habit)),
            forecast=forecast_from(after, expert),
            expected=expected,
        )
        expected = review.needed
        if review.remark:
            remarked[judged.habit] = review
        yield review


def summarise(shots: Sequence[ShotReview]) -> Summary:
    costly = sorted((shot for shot in shots if shot.lost), key=lambda shot: -shot.lost)
    return Summary(
        par=shots[0].expected,
        lost=sum((shot.lost for shot in shots), 0.0),
        needed=shots[-1].needed,
        fired=len(shots),
        random_lost=sum(shot.random_lost for shot in shots),
        wasted=sum(shot.cannot_hit for shot in shots),
        costliest=tuple(costly[:3]),
        costs=_habit_costs(costly),
        exact=all(shot.exact for shot in shots),
    )


def _habit_costs(mistakes: Sequence[ShotReview]) -> tuple[HabitCost, ...]:
    """The costliest habit comes first, and has the first pick of a key moment."""
    broken = {habit: [shot for shot in mistakes if shot.habit is habit] for habit in Habit}
    lost = {habit: sum(shot.lost for shot in shots) for habit, shots in broken.items() if shots}
    costs: list[HabitCost] = []

    def clarity(shot: ShotReview) -> tuple[bool, bool, bool, float]:
        """A mistake teaches most if it is obvious, costly, and not put right by a guess."""
        apart = all(abs(shot.number - cost.clearest.number) >= _APART for cost in costs)
        weight = min(shot.waste, _GLARING) * (1 - shot.random_good)
        return not shot.good, shot.obvious, apart, weight

    for habit in sorted(lost, key=lambda habit: -lost[habit]):
        costs.append(HabitCost(habit, lost[habit], max(broken[habit], key=clarity)))
    return tuple(costs)


def _remark(judged: Judgement, number: int, last: ShotReview | None) -> str | None:
    """What to say of a shot, given the `last` remark on the same habit."""
    just_said = last is not None and number - last.number <= _QUIET
    if judged.good:
        return _PRAISE if judged.hard and not judged.waste and not just_said else None
    if not judged.matters:
        return None
    if last and (judged.reason == last.reason or (just_said and judged.waste < 2 * last.waste)):
        return None
    return judged.reason
