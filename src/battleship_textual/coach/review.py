"""A game judged shot by shot, on what could be known at the time. See docs/coach.md."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from ..engine.view import Shot, View
from .judging import Judgement, Study


@dataclass(frozen=True)
class ShotReview(Judgement):
    """A ShotReview is the judgement of one of a game's shots, which are numbered from 1."""

    number: int
    shot: Shot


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
    studied = None
    for index, shot in enumerate(view.shots):
        answered = index if known is None else known[index]
        if heard[answered] != studied:
            studied, study = heard[answered], Study(View(view.rules, view.shots[:answered]))
        marked = [earlier.cell for earlier in view.shots[answered:index]]
        opened.add(shot.cell)
        heard.append(len(opened))
        yield ShotReview(**vars(study.judge(shot.cell, marked)), number=index + 1, shot=shot)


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
