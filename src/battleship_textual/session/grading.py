"""Working out and keeping the skill and luck of finished games."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from ..storage.database import Database, StorageError
from ..storage.games import DamagedGameError, load
from ..storage.grades import Grade, recent_mistakes, save_grade
from ..storage.history import entries
from .replay import Analysis, Replay

# What each of the coach's causes is a case of. Stored games hold the causes by these names.
_MISTAKES = {
    "REPEAT": "firing where no ship fits",
    "NO_FIT": "firing where no ship fits",
    "OFF_THE_LINE": "leaving a hit",
    "LEFT_HIT": "leaving a hit",
    "WEAKER_LEAD": "following a hit the less likely way",
    "EDGE": "searching where few ships fit",
    "CRAMPED": "searching where few ships fit",
    "LESS_LIKELY": "searching where few ships fit",
    "OFF_PATTERN": "searching off the pattern",
}
_WELL, _FAIRLY = 0.85, 0.6
_FELT = 1.5  # hits of luck, either way


class Habit(NamedTuple):
    """The mistake that costs the player most, with its worst recent example."""

    name: str
    cost: float  # in hits a game
    key: str
    shot: int


def keep_grade(database: Database, key: str, analysis: Analysis) -> None:
    """Store a whole review's figures with its game. If that fails, they are worked out again."""
    if analysis.summary:
        with suppress(StorageError):
            save_grade(database, key, _grade(analysis))


def grade_older_games(database: Database) -> Iterator[bool]:
    """Grade the finished games that have no skill yet, the latest first.

    It yields often, so that it can be abandoned, and yields True after each game.
    """
    with suppress(StorageError):
        finished = (game for game in entries(database) if game.won is not None and game.fired)
        for key in [game.key for game in finished if game.skill is None and not game.practice]:
            with suppress(DamagedGameError):  # it must not hold up the rest
                for analysis in Replay(load(database, key)).review():  # noqa: B007
                    yield False
                save_grade(database, key, _grade(analysis))
                yield True


def costliest_habit(database: Database) -> Habit | None:
    """What has cost the most in the player's recent games for the record."""
    games = recent_mistakes(database)
    costs: defaultdict[str, float] = defaultdict(float)
    examples: dict[str, tuple[float, str, int]] = {}
    for key, mistakes in games:
        for cause, (total, worst, shot) in mistakes.items():
            if name := _MISTAKES.get(cause):
                costs[name] += total
                examples[name] = max(examples.get(name, (0, "", 0)), (worst, key, shot))
    if not costs:
        return None
    name = max(costs, key=costs.__getitem__)
    return Habit(name, costs[name] / len(games), *examples[name][1:])


def verdict(skill: float, luck: float) -> str:
    """A game summed up in one sentence."""
    aim = "well" if skill >= _WELL else "fairly well" if skill >= _FAIRLY else "loosely"
    if abs(luck) < _FELT:
        return f"You shot {aim}, with average luck."
    joint = "and" if (luck > 0) == (skill >= _FAIRLY) else "but"
    return f"You shot {aim}, {joint} were {'lucky' if luck > 0 else 'unlucky'}."


def _grade(analysis: Analysis) -> Grade:
    assert analysis.summary
    found: dict[str, tuple[float, float, int]] = {}
    for shot in sorted(analysis.shots, key=lambda shot: shot.cost):
        if shot.reason:
            total = found.get(shot.reason.cause.name, (0,))[0] + shot.cost
            found[shot.reason.cause.name] = round(total, 4), round(shot.cost, 4), shot.number
    return Grade(analysis.summary.skill, analysis.summary.luck, found)
