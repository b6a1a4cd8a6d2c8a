"""How a game came out, and how that compares with a friend's result on the same board."""

from typing import NamedTuple

from ...engine.describe import score_words
from ...engine.game import Game
from ...engine.rules import Rules, Scoring
from ...engine.shared_result import SharedResult


class Result(NamedTuple):
    """One side's outcome. A loss has one too, in ships sunk and cells hit."""

    won: bool
    scoring: Scoring
    score: int | None
    sunk: int
    ships: int
    hits: int | None  # None where a friend's shared result does not say
    skill: float | None = None  # of a friend who has shared it

    @classmethod
    def of(cls, game: Game) -> "Result":
        ships = len(game.rules.fleet)
        return cls(
            won=game.won,
            scoring=game.rules.scoring,
            score=game.score,
            sunk=ships - game.afloat,
            ships=ships,
            hits=game.hits,
        )

    @property
    def figure(self) -> int:
        """The number to show large."""
        return self.sunk if self.score is None else self.score

    @property
    def unit(self) -> str:
        """What `figure` counts."""
        if self.score is None or self.scoring is Scoring.SHIPS_SUNK:
            return f"of {self.ships} sunk"
        return score_words(self.scoring, self.score).partition(" ")[2]

    def __str__(self) -> str:
        return f"{self.figure} {self.unit}"

    def compared_with(self, other: "Result") -> int | None:
        """1 if this result is better, -1 if worse, 0 for a tie. None if scored differently."""
        if self.won and other.won and self.scoring is not other.scoring:
            return None
        counted = self.hits is not None and other.hits is not None
        mine, theirs = (
            (it.won, merit(it.scoring, it.score), it.sunk, it.hits if counted else 0)
            for it in (self, other)
        )
        return (mine > theirs) - (mine < theirs)


def merit(scoring: Scoring, score: int | None) -> int:
    """A score with its sign set so that more is better."""
    return (score or 0) * (-1 if scoring is Scoring.SHOTS_MADE else 1)


def rival_in(shared: SharedResult | None, rules: Rules) -> Result | None:
    """Read a friend's shared result, if there is one, as a result under these rules."""
    if shared is None:
        return None
    # A count of ships sunk is the score in some games. In the others, it tells of a scoreless loss.
    scoring = rules.scoring if shared.counts is Scoring.SHIPS_SUNK else shared.counts
    ships = len(rules.fleet)
    return Result(
        won=shared.won,
        scoring=scoring,
        score=shared.figure if scoring is shared.counts else None,
        sunk=ships if shared.won else shared.figure,
        ships=ships,
        hits=shared.hits,
        skill=shared.skill,
    )
