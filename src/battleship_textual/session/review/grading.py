"""Working out and storing a finished game's grade. The app also runs this file as a process."""

import json
import os
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from ...storage.database import Database
from ...storage.games import Record, load_all
from ...storage.history import Entry, checked_entries, entries
from ...storage.training import Grade
from ..coaching import CoachError
from .replay import Analysis, GameReplay

_QUICK = 1.0  # seconds that a player may be kept waiting for a grade
_CHEAP = 1000  # shots times ships, which no standard game on 10x10 exceeds


class Step(NamedTuple):
    """How far the grading of the backlog has come. `grade` is None until a game's is stored."""

    done: int  # shots
    total: int
    grade: Grade | None


def keep_grade(database: Database, key: str, analysis: Analysis) -> None:
    if analysis.summary:
        database.saver.save(_grade(key, analysis))


def grade_if_quick(database: Database, record: Record) -> None:
    """Grade a game that has just ended. One that takes long is left to the backlog."""
    deadline, replay = time.monotonic() + _QUICK, GameReplay(record)
    with suppress(CoachError):
        for analysis in replay.review():
            if len(analysis.shots) == len(replay.moves):
                keep_grade(database, record.key, analysis)
            elif time.monotonic() >= deadline:
                return


def backlog(games: Iterable[Entry]) -> list[Entry]:
    """The games that lack a grade. Cheap ones keep their order, and slow ones come last."""
    finished = (game for game in games if game.won is not None and game.fired)
    waiting = (game for game in finished if None in (game.skill, game.luck) and not game.practice)
    return sorted(waiting, key=lambda it: max(it.fired * len(it.rule_set.rules.fleet), _CHEAP))


def grade_older_games(database: Database, games: list[Entry] | None = None) -> Iterator[Step]:
    """Work through these games, or the backlog, in short steps. Stopping loses only one game."""
    games = backlog(entries(database)) if games is None else games
    done, total = 0, sum(game.fired for game in games)
    for game in games:
        if record := load_all(database, [game.key]).get(game.key):  # or else a notice tells of it
            for analysis in GameReplay(record).review():
                yield Step(done + len(analysis.shots), total, None)
            grade = _grade(game.key, analysis)
            database.write(grade.store)
            yield Step(done + game.fired, total, grade)
        done += game.fired


def _grade(key: str, analysis: Analysis) -> Grade:
    assert analysis.summary
    mistakes = {
        cost.habit.value: (round(cost.lost, 4), cost.clearest.number)
        for cost in analysis.summary.costs
    }
    moments = analysis.summary.moments
    drills = [shot.habit.value for shot in moments if shot.habit and shot.makes_a_drill]
    return Grade(key, analysis.summary.skill, analysis.summary.luck, mistakes, drills)


def serve(database: Database) -> None:
    """Grade older games for the app, in a process of its own that cannot hold up a key.

    Each line of input asks for one short step. The answer is a line of JSON, with any notices and
    any finished grade. This ends when its input does, so it never outlives the app.
    """
    steps = _steps(database)
    while sys.stdin.readline() and (grades := next(steps, None)) is not None:
        print(json.dumps([grades, database.take_notices()]), flush=True)
        database.close()  # Windows lets nobody replace a damaged file that is open


def _steps(database: Database) -> Iterator[dict[str, dict[str, float]]]:
    # The app tells of a CoachError when the player next asks the coach.
    with database.notices.on_failure("Older games cannot be graded"), suppress(CoachError):
        checked_entries(database)
        for step in grade_older_games(database):
            grade = step.grade
            yield {grade.key: {"skill": grade.skill, "luck": grade.luck}} if grade else {}
    yield {}  # for the last of the notices


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(10)
    with closing(Database(Path(sys.argv[1]))) as opened:
        serve(opened)
