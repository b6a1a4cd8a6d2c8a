"""What the stored games add up to. The figures are defined in docs/internals/storage.md."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from statistics import fmean

from ..engine.rules import Scoring
from .history import Entry, RuleSet

_TREND_GAMES = 60
_BEST_SCORES = 3


@dataclass(frozen=True, kw_only=True)
class Statistics:
    """The finished games of one rule set, summed up."""

    rule_set: RuleSet
    played: int
    won: int
    ranked: int  # the games for the record, from which the figures below are taken
    streak: int
    best_streak: int
    best_scores: tuple[int, ...]
    accuracy: float | None  # the hit rate, under the name that the JSON has for it
    trend: tuple[float, ...]  # the hit rate of recent games, oldest first
    skill: float | None
    skill_trend: tuple[float, ...]
    graded: int  # how many games `skill` is the mean of

    def wins(self) -> Iterator[tuple[str, str]]:
        """The wins and the streak in words, each with its name, if these games can be lost."""
        if self.rule_set.can_be_lost:
            yield "Won", f"{self.won:,} ({self.won / self.played:.0%})"
            yield "Win streak", f"{self.streak:,} (best {self.best_streak:,})"


def statistics(entries: Iterable[Entry]) -> list[Statistics]:
    """Sum up the finished games of each rule set, in the order of `entries`."""
    finished: dict[RuleSet, list[Entry]] = {}
    for entry in entries:
        if entry.won is not None and not entry.practice:
            finished.setdefault(entry.rule_set, []).append(entry)
    return [_add_up(games) for games in finished.values()]


def _add_up(games: Sequence[Entry]) -> Statistics:
    rule_set = games[0].rule_set
    ranked = [game for game in games if game.ranked]
    runs = [len(list(run)) if won else 0 for won, run in groupby(game.won for game in ranked)]
    high_is_good = scoring_of(rule_set) is not Scoring.SHOTS_MADE
    scores = sorted((game.score for game in ranked if game.score is not None), reverse=high_is_good)
    fired = sum(game.fired for game in ranked)
    skills = [game.skill for game in ranked if game.skill is not None]
    return Statistics(
        rule_set=rule_set,
        played=len(games),
        won=sum(bool(game.won) for game in games),
        ranked=len(ranked),
        streak=runs[0] if runs else 0,
        best_streak=max(runs, default=0),
        best_scores=tuple(scores[:_BEST_SCORES]),
        accuracy=sum(game.hits for game in ranked) / fired if fired else None,
        trend=tuple(game.hits / max(game.fired, 1) for game in reversed(ranked[:_TREND_GAMES])),
        skill=fmean(skills) if skills else None,
        skill_trend=tuple(reversed(skills[:_TREND_GAMES])),
        graded=len(skills),
    )


def scoring_of(rule_set: RuleSet) -> Scoring:
    return Scoring.SHOTS_MADE if rule_set.level else rule_set.rules.scoring
