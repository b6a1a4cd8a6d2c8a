"""How a game came out, and what that means among the player's other games."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from statistics import fmean
from typing import NamedTuple

from ...engine.describe import plural
from ...engine.game import Game
from ...engine.rules import Rules, Scoring
from ...engine.shared_result import SharedResult
from ...storage.history import Entry

_RECENT = 100  # games that the chart of results covers
_FEWEST_CHARTED = 10  # games; with fewer, the chart has no shape
_MOST_BANDS = 4


@dataclass(frozen=True, kw_only=True)
class Result:
    """One side's outcome. A loss has one too, in ships sunk and cells hit."""

    won: bool
    scoring: Scoring
    score: int | None
    sunk: int
    ships: int
    hits: int | None  # None where a friend's shared result does not say

    @classmethod
    def of(cls, game: Game) -> "Result":
        """The result of a game that has ended."""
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
        noun = "point" if self.scoring is Scoring.SHOTS_LEFT else "shot"
        return plural(self.score, noun).partition(" ")[2]

    def __str__(self) -> str:
        return f"{self.figure} {self.unit}"

    def compared_with(self, other: "Result") -> int | None:
        """Above 0 if this is the better result, below if the worse. None if they are unlike."""
        if self.won and other.won and self.scoring is not other.scoring:
            return None
        counted = self.hits is not None and other.hits is not None
        mine, theirs = (
            (it.won, merit(it.scoring, it.score), it.sunk, it.hits if counted else 0)
            for it in (self, other)
        )
        return (mine > theirs) - (mine < theirs)


def merit(scoring: Scoring, score: int | None) -> int:
    """A score as a number of which more is better."""
    return (score or 0) * (-1 if scoring is Scoring.SHOTS_MADE else 1)


class Band(NamedTuple):
    """One bar of the chart of results."""

    label: str
    games: int
    holds_this: bool


@dataclass(frozen=True)
class Standing:
    """Where a game for the record falls among all such games of the same rules."""

    place: int
    games: int
    new_best: bool
    win_streak: int  # 0 in a game that cannot be lost
    best: int | None  # the best score, if any game has one
    average: float | None  # None unless every game has a score
    bands: tuple[Band, ...]


def standing(key: str, entries: Sequence[Entry], scoring: Scoring) -> Standing | None:
    """`entries` are the games of one rule set, the latest first. A lost duel has no standing."""
    games = [entry for entry in entries if entry.ranked and entry.won is not None]
    this = next((entry for entry in games if entry.key == key), None)
    if this is None or (this.rule_set.level and not this.won):
        return None

    def rank(entry: Entry) -> tuple[bool, int, int]:
        return bool(entry.won), merit(scoring, entry.score), entry.hits

    others = [rank(entry) for entry in games if entry is not this]
    since = games[games.index(this) :]
    streak = len(list(takewhile(lambda entry: entry.won, since)))
    scores = [game.score for game in games if game.score is not None]
    return Standing(
        place=1 + sum(other > rank(this) for other in others),
        games=len(games),
        new_best=bool(others) and rank(this) > max(others),
        win_streak=streak if this.rule_set.can_be_lost else 0,
        best=max(scores, key=lambda score: merit(scoring, score), default=None),
        average=fmean(scores) if len(scores) == len(games) else None,
        bands=_bands(this, since[:_RECENT], scoring) if len(since) >= _FEWEST_CHARTED else (),
    )


def _bands(this: Entry, games: Sequence[Entry], scoring: Scoring) -> tuple[Band, ...]:
    """Games with a score in bands of it, best first, and then the rest in bands of cells hit."""
    scores = [game.score for game in games if game.score is not None]
    hits = [game.hits for game in games if game.score is None]
    unit = {Scoring.SHOTS_LEFT: "pts", Scoring.SHOTS_MADE: "shots", Scoring.SHIPS_SUNK: "sunk"}
    most = _MOST_BANDS // 2 if scores and hits else _MOST_BANDS
    scored = _banded(scores, this.score, most, unit[scoring])
    lost = _banded(hits, this.hits if this.score is None else None, most, "hit")
    return (*(scored if scoring is Scoring.SHOTS_MADE else scored[::-1]), *lost[::-1])


def _banded(values: Sequence[int], own: int | None, most: int, unit: str) -> list[Band]:
    if not values:
        return []
    low, high = min(values), max(values)
    span = (high - low) // most + 1
    counts, bands = Counter((value - low) // span for value in values), []
    for band, first in enumerate(range(low, high + 1, span)):
        last = min(first + span - 1, high)
        label = f"{first}-{last}" if last > first else str(first)
        bands.append(Band(f"{label} {unit}", counts[band], own in range(first, last + 1)))
    return bands


@dataclass(frozen=True)
class Rival:
    """A friend's result on the same board, and their skill if they shared it."""

    result: Result
    skill: float | None


def rival_in(shared: SharedResult | None, rules: Rules) -> Rival | None:
    """What a shared result, if there is one, comes to under these rules."""
    if shared is None:
        return None
    # The ships sunk are a score in some games. In the others, they stand for a loss without one.
    scoring = rules.scoring if shared.counts is Scoring.SHIPS_SUNK else shared.counts
    ships = len(rules.fleet)
    result = Result(
        won=shared.won,
        scoring=scoring,
        score=shared.figure if scoring is shared.counts else None,
        sunk=ships if shared.won else shared.figure,
        ships=ships,
        hits=shared.hits,
    )
    return Rival(result, shared.skill)
