"""`battleship train`, without the full screen."""

import json
from dataclasses import replace

from ..coach.lessons import DRILL_SIZE, Lesson
from ..engine.answers import answer_word
from ..engine.rules import Rules
from ..line_mode.console import Console
from ..line_mode.train import work_through
from ..session.review.grading import backlog, grade_older_games
from ..session.train.drills import Moment, moments_of
from ..session.train.next_step import next_step
from ..session.train.sitting import begin_lesson, begin_round, progress_in
from ..session.train.syllabus import ROUND, Syllabus, read_syllabus
from ..storage.database import Database
from ..storage.history import entries

_MOST_GRADED = 30  # games in one run, at a fraction of a second each


def show_training(
    database: Database, rules: Rules, lesson: Lesson | None, *, as_json: bool, brief: bool
) -> None:
    """Go through a lesson, or else go through today's round or print it as JSON."""
    console = Console(database, brief=brief)
    if lesson:
        work_through(
            console, database, begin_lesson(lesson, progress_in(database, lesson), explain=False)
        )
        return
    syllabus = _caught_up(database, rules)
    moments = moments_of(database, syllabus.due)
    if as_json:
        passed = syllabus.progress.passed
        lessons = [
            {"habit": each.habit, "title": each.habit.label, "passed": each.habit in passed}
            for each in syllabus.progress.lessons
        ]
        print(json.dumps({"lessons": lessons, "due": [*map(_plain_data, moments)]}))
    elif moments:
        work_through(console, database, begin_round(moments))
    else:
        syllabus = replace(syllabus, due=())  # any that were due are of damaged games
        console.say(syllabus.news)
        console.say(next_step(syllabus).advice)


def _caught_up(database: Database, rules: Rules) -> Syllabus:
    """Grade older games until the round is full, so that a second run shows the same round."""
    syllabus = read_syllabus(database, rules)
    if not syllabus.ungraded:
        return syllabus
    small = [game for game in backlog(entries(database)) if game.rule_set.rules.rows <= DRILL_SIZE]
    with database.notices.on_failure("Older games cannot be graded"):
        for game in small[:_MOST_GRADED]:
            if len(syllabus.due) + syllabus.answered >= ROUND:
                break
            if any(step.grade for step in grade_older_games(database, [game])):
                syllabus = read_syllabus(database, rules)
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
