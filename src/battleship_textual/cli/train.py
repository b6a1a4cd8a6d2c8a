"""`battleship train`, without the full screen."""

import json
from dataclasses import replace

from ..coach.habits import Habit
from ..coach.lessons import DRILL_SIZE
from ..engine.answers import answer_word
from ..plain.console import Console
from ..plain.train import work_through
from ..session.review.grading import backlog, grade_older_games
from ..session.train.sitting import Moment, lesson_to_take, moments_of, new_lesson, new_round
from ..session.train.syllabus import ROUND, Syllabus, read_syllabus
from ..storage.database import Database
from ..storage.history import entries

_MOST_GRADED = 30  # games in one run, at a fraction of a second each


def show_training(database: Database, habit: Habit | None, *, as_json: bool, brief: bool) -> None:
    """Go through a habit's lesson, or else go through today's round or print it as JSON."""
    console = Console(database, brief=brief)
    if habit:
        work_through(console, database, new_lesson(lesson_to_take(database, habit), explain=False))
        return
    syllabus = _caught_up(database)
    moments = moments_of(database, syllabus.due)
    if as_json:
        lessons = [
            {"habit": each, "title": each.label, "passed": each in syllabus.passed}
            for each in Habit
        ]
        print(json.dumps({"lessons": lessons, "due": [*map(_plain_data, moments)]}))
    elif moments:
        work_through(console, database, new_round(moments))
    else:
        syllabus = replace(syllabus, due=())  # any that were due are of damaged games
        console.say(syllabus.news)
        console.say(f"{syllabus.offer} Run battleship train --lesson {syllabus.weakest.number}.")


def _caught_up(database: Database) -> Syllabus:
    """Grade older games until the round is full, so that a second run shows the same round."""
    syllabus = read_syllabus(database)
    if not syllabus.ungraded:
        return syllabus
    small = [game for game in backlog(entries(database)) if game.rule_set.rules.rows <= DRILL_SIZE]
    with database.notices.on_failure("Older games cannot be graded"):
        for game in small[:_MOST_GRADED]:
            if len(syllabus.due) + syllabus.answered >= ROUND:
                break
            if any(step.grade for step in grade_older_games(database, [game])):
                syllabus = read_syllabus(database)
    return syllabus


def _plain_data(moment: Moment) -> dict[str, object]:
    rules = moment.view.rules
    return {
        "habit": moment.drill.habit,
        "game": rules.name,
        "size": rules.rows,
        "fleet": rules.lengths,
        "touching": rules.touching,
        "horizontal": rules.horizontal,
        "answers": [answer_word(rules, shot) for shot in moment.view.shots],
    }
