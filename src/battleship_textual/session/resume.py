"""What there is to resume: the unfinished game, puzzle, paper game or lesson played last."""

import time
from collections.abc import Callable, Sequence
from datetime import date
from typing import NamedTuple

from ..coach.lessons import Lesson, lesson_for
from ..engine import GAMES, plural
from ..storage.database import Database
from ..storage.games import Record, load
from ..storage.history import finished_since, latest_unfinished
from ..storage.papers import PaperRecord, latest_paper
from ..storage.puzzles import PuzzleRecord
from ..storage.training import begun_lessons
from .daily import day_number
from .puzzle.history import puzzle_to_resume

Activity = Record | PuzzleRecord | PaperRecord | Lesson
"""Anything that the player can begin, leave and resume."""


class Unfinished(NamedTuple):
    load: Callable[[], Activity]  # a long game is slow to load
    updated: float
    wordings: Sequence[str]  # what it is, in ever fewer words
    last: bool = True  # nothing has been finished since


def to_resume(database: Database) -> Unfinished | None:
    """The unfinished thing that was played last. Raises StorageError if no game can be read."""
    found = [_game(database), _puzzle(database)]
    for find in (_paper, _lesson):
        with database.notices.on_failure():
            found.append(find(database))
    now = time.time()  # a time in the future came from a wrong clock, and must not stay the latest
    latest = max(filter(None, found), key=lambda it: (it.updated <= now, it.updated), default=None)
    if latest:
        with database.notices.on_failure():
            return latest._replace(last=not finished_since(database, latest.updated))
    return latest


def _game(database: Database) -> Unfinished | None:
    if not (entry := latest_unfinished(database)):
        return None
    names, game = entry.rule_set.titles, entry.rule_set.rules.name.title()
    if entry.practice:
        names = [f"{game} {'duel ' if entry.rule_set.level else ''}practice"]
    elif entry.daily:
        names = [f"Daily {day_number(date.fromisoformat(entry.daily))}, {game}", f"Daily {game}"]
    elif entry.rule_set.level:
        names = [*names, f"{game} duel"]
    fired = [f"{name}, at shot {entry.fired + 1:,}" for name in names]
    return Unfinished(lambda: load(database, entry.key), entry.updated, [*fired, *names])


def _puzzle(database: Database) -> Unfinished | None:
    if not (record := puzzle_to_resume(database)):
        return None
    names = [record.title, "Puzzle"]
    if record.daily:
        names = [f"Daily {day_number(record.daily)}, puzzle", "Daily puzzle"]
    return Unfinished(lambda: record, record.updated, names)


def _paper(database: Database) -> Unfinished | None:
    if not ((record := latest_paper(database)) and record.answers):
        return None
    answers, name = plural(len(record.answers), "answer"), f"{record.rules.name.title()} on paper"
    names = [f"{name}, {answers} in", f"Paper game, {answers} in", name, "Paper game"]
    return Unfinished(lambda: record, record.updated, names)


def _lesson(database: Database) -> Unfinished | None:
    for game, habit, updated in begun_lessons(database):
        if game in GAMES and (lesson := lesson_for(GAMES[game], habit)):
            name = f"{game.title()} lesson {lesson.number}"
            wordings = [f"{name}, {lesson.habit.label}", name, "Lesson"]
            return Unfinished(lambda: lesson, updated, wordings)
    return None
