"""How a game came out, and how that compares with a friend's and the player's earlier ones.

Only *ranked* games are compared: not practice, not assisted, and not on a board seen before. The
screens call those "for the record", which has nothing to do with the class `Record`.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from statistics import fmean
from typing import NamedTuple

from ...engine import Game, Rules, Scoring, SharedResult, score_words
from ...storage.database import Database
from ...storage.games import Record
from ...storage.history import Entry, games_like
from ...storage.rule_sets import RuleSet
from ..daily import counts_for_streak, read_dailies

_RECENT = 100  # games that the chart of results covers
_FEWEST_CHARTED = 10  # games; with fewer, the chart has no shape
_MOST_BANDS = 4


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


class Band(NamedTuple):
    """One bar of the chart of results."""

    label: str
    games: int
    holds_this: bool


class Standing(NamedTuple):
    """Where a ranked game falls among all such games of the same rules."""

    place: int
    games: int
    new_best: bool
    win_streak: int  # 0 in a game that cannot be lost
    best: int | None  # the best score, if any game has one
    average: float | None  # None unless every game has a score
    bands: tuple[Band, ...]


def standing_of(database: Database, record: Record) -> Standing | None:
    """A game that is not ranked has no standing, and nor has a lost duel."""
    games = []  # the latest first
    rule_set = record.rule_set
    with database.notices.on_failure():
        games = [it for it in games_like(database, rule_set) if it.ranked]
    this = next((entry for entry in games if entry.key == record.key), None)
    if this is None or (rule_set.level and not this.won):
        return None
    scoring = rule_set.scoring

    def rank(entry: Entry) -> tuple[bool, int, int]:
        return bool(entry.won), merit(scoring, entry.score), entry.hits

    others = [rank(entry) for entry in games if entry is not this]
    up_to_this = games[games.index(this) :]
    streak = len(list(takewhile(lambda entry: entry.won, up_to_this)))
    scores = [game.score for game in games if game.score is not None]
    charted = up_to_this[:_RECENT] if len(up_to_this) >= _FEWEST_CHARTED else []
    return Standing(
        place=1 + sum(other > rank(this) for other in others),
        games=len(games),
        new_best=bool(others) and rank(this) > max(others),
        win_streak=streak if rule_set.can_be_lost else 0,
        best=max(scores, key=lambda score: merit(scoring, score), default=None),
        average=fmean(scores) if len(scores) == len(games) else None,
        bands=_bands(this, charted, scoring),
    )


def _bands(this: Entry, games: Sequence[Entry], scoring: Scoring) -> tuple[Band, ...]:
    """The bars of the chart: games grouped by score, best first, and then the rest by cells hit."""
    scores = [game.score for game in games if game.score is not None]
    hits = [game.hits for game in games if game.score is None]
    unit = {Scoring.SHOTS_LEFT: "pts", Scoring.SHOTS_MADE: "shots", Scoring.SHIPS_SUNK: "sunk"}
    most = _MOST_BANDS // 2 if scores and hits else _MOST_BANDS
    scored = banded(scores, most, this.score, unit[scoring])
    lost = banded(hits, most, this.hits if this.score is None else None, "hit")
    return (*(scored if scoring is Scoring.SHOTS_MADE else scored[::-1]), *lost[::-1])


def banded(values: Sequence[int], most: int, own: int | None = None, unit: str = "") -> list[Band]:
    """Group values into at most `most` equal ranges, and mark the one that holds `own`."""
    if not values:
        return []
    low, high = min(values), max(values)
    span = (high - low) // most + 1
    counts, bands = Counter((value - low) // span for value in values), []
    for band, first in enumerate(range(low, high + 1, span)):
        last = min(first + span - 1, high)
        label = f"{first}-{last}" if last > first else str(first)
        bands.append(Band(f"{label} {unit}".strip(), counts[band], own in range(first, last + 1)))
    return bands


def daily_streak_with(database: Database, record: Record) -> int:
    """The daily streak, if this game is part of it, and otherwise 0."""
    if not record.daily:
        return 0
    dailies = read_dailies(database)
    counts = any(game.key == record.key and counts_for_streak(game) for game in dailies.games)
    return dailies.streak if counts else 0


def running_score(database: Database, rule_set: RuleSet) -> str:
    """The duels by these rules against this level, as in `2 won, 1 lost`. At first, nothing."""
    with database.notices.on_failure():
        if results := [game.won for game in games_like(database, rule_set)]:
            return f"{results.count(True):,} won, {results.count(False):,} lost"
    return ""
