"""What the stored games add up to. The figures are defined in docs/internals/storage.md."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from statistics import fmean

from ..engine import Scoring
from .history import Entry
from .rule_sets import RuleSet

_TREND_GAMES = 60
_BEST_SCORES = 3


class Statistics:
    """The finished games of one rule set, summed up. The figures are named as in the JSON."""

    def __init__(self, games: Sequence[Entry]) -> None:
        self.rule_set = games[0].rule_set
        self.played = len(games)
        self.won = sum(bool(game.won) for game in games)
        ranked = [game for game in games if game.ranked]
        self.ranked = len(ranked)  # the games for the record, from which the figures below come
        runs = [len(list(run)) if won else 0 for won, run in groupby(game.won for game in ranked)]
        self.streak = runs[0] if runs else 0
        self.best_streak = max(runs, default=0)
        high_is_good = self.rule_set.scoring is not Scoring.SHOTS_MADE
        scores = [game.score for game in ranked if game.score is not None]
        self.best_scores = tuple(sorted(scores, reverse=high_is_good)[:_BEST_SCORES])
        fired = sum(game.fired for game in ranked)
        self.accuracy = sum(game.hits for game in ranked) / fired if fired else None  # the hit rate
        recent = reversed(ranked[:_TREND_GAMES])  # oldest first
        self.trend = tuple(game.hits / max(game.fired, 1) for game in recent)
        skills = [game.skill for game in ranked if game.skill is not None]
        self.skill = fmean(skills) if skills else None
        self.skill_trend = tuple(reversed(skills[:_TREND_GAMES]))
        self.graded = len(skills)  # how many games `skill` is the mean of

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
    return [Statistics(games) for games in finished.values()]
