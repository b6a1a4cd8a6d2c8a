"""A game judged shot by shot, on what could be known at the time. See docs/coach.md."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from ..engine.view import Shot, View
from ..odds.arrays import Floats, np
from ..odds.probability import odds_as_array
from ..players.expert import Expert
from .hint import advise
from .reasons import Reason, why_not

# The least worth, as a share of the expert's shot, that earns each verdict.
_VERDICTS = ((1.0, "best"), (0.8, "good"), (0.5, "fair"), (0.0, "poor"))
_NEAR_ENOUGH = 0.97  # the expert's own measure is no finer than this


@dataclass(frozen=True)
class ShotReview:
    """A ShotReview compares one shot with the expert's choice in the same position.

    `cost` is in hits given up, and `blind_cost` is that of an unopened cell taken at random.
    """

    number: int
    shot: Shot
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


@dataclass(frozen=True)
class Summary:
    """A Summary tells the skill in a game from its luck."""

    skill: float
    hits: int
    expected_hits: float
    luck: float
    wasted: int
    costliest: tuple[ShotReview, ...]
    exact: bool


def review_shots(view: View, known: Sequence[int] | None = None) -> Iterator[ShotReview]:
    """Judge each shot on the answers that had been heard when it was chosen.

    `known[i]` is how many shots had been answered when shot i was chosen: fewer in a salvo.
    """
    opened: set[int] = set()
    heard = [0]  # how many different cells the first shots opened, since a repeat tells nothing
    studied = advised = None
    for index, shot in enumerate(view.shots):
        answered = index if known is None else known[index]
        if heard[answered] != studied:
            studied, expert = heard[answered], Expert(View(view.rules, view.shots[:answered]))
            chances, _, exact = odds_as_array(expert.maps)
        marked = [earlier.cell for earlier in view.shots[answered:index]]
        if (studied, marked) != advised:
            advised = studied, marked
            advice, merits = advise(expert, chances, marked), expert.merits(marked)
            worth = _worth(chances, merits, advice)
        repeat = shot.cell in opened
        chance, stake = 0.0 if repeat else float(chances[shot.cell]), float(chances[advice])
        verdict = next(word for least, word in _VERDICTS if worth[shot.cell] >= least)
        opened.add(shot.cell)
        heard.append(len(opened))
        yield ShotReview(
            number=index + 1,
            shot=shot,
            chance=chance,
            expert_cell=advice,
            expert_chance=stake,
            cost=stake * float(1 - worth[shot.cell]),
            blind_cost=stake * float(1 - worth[merits >= 0].mean()),
            exact=exact,
            wasted=not chance,
            repeat=repeat,
            verdict="repeat" if repeat else verdict if chance else "wasted",
            reason=None if worth[shot.cell] == 1 else why_not(expert, chances, shot.cell, advice),
        )


def summarise(reviews: Iterable[ShotReview]) -> Summary:
    """Add up the reviews of single shots into figures for the whole game."""
    shots = list(reviews)
    cost, blind = sum(shot.cost for shot in shots), sum(shot.blind_cost for shot in shots)
    hits = sum(shot.shot.hit and not shot.repeat for shot in shots)
    expected = sum((shot.chance for shot in shots), 0.0)
    costly = sorted((shot for shot in shots if shot.cost), key=lambda shot: -shot.cost)
    return Summary(
        skill=1 - cost / max(blind, cost) if cost else 1.0,
        hits=hits,
        expected_hits=expected,
        luck=hits - expected,
        wasted=sum(shot.wasted for shot in shots),
        costliest=tuple(costly[:3]),
        exact=all(shot.exact for shot in shots),
    )


def _worth(chances: Floats, merits: Floats, advice: int) -> Floats:
    """Rate each cell against the expert's, from 0 to 1, by the higher of two measures."""
    worth = np.maximum(chances / (chances[advice] or 1), merits / (merits[advice] or 1))
    worth[worth >= _NEAR_ENOUGH] = 1
    return np.where((merits >= 0) & (chances > 0), worth, 0)
