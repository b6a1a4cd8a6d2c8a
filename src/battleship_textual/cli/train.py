"""`battleship train`: a lesson, or today's round of drills."""

import json
from argparse import Namespace

from ..coach.lessons import DRILL_SIZE, lesson_numbered
from ..engine import CLASSIC, Rules, game_named
from ..engine.answers import answer_word
from ..line_mode.console import Console
from ..line_mode.train import work_through
from ..session.review.grading import backlog, grade_older_games
from ..session.train.drills import Moment, moments_of
from ..session.train.sitting import begin_lesson, begin_round, progress_in
from ..session.train.syllabus import ROUND, Syllabus, read_syllabus
from ..storage.database import Database
from ..storage.history import entries
from ..tui.launch import run_app
from .commands import full_screen

_MOST_GRADED = 30  # games in one run, at a fraction of a second each


def train(arguments: Namespace, database: Database) -> None:
    rules = CLASSIC if arguments.game is None else game_named(arguments.game)
    lesson = None if arguments.lesson is None else lesson_numbered(rules, arguments.lesson)
    if full_screen(arguments) and not arguments.json:
        run_app(database, lesson or rules)
        return
    console = Console(database, brief=arguments.brief)
    if lesson:
        sitting = begin_lesson(lesson, progress_in(database, lesson), explain=False)
        work_through(console, sitting)
        return
    syllabus = _caught_up(database, rules)
    moments = moments_of(database, syllabus.due)
    if arguments.json:
        passed = syllabus.progress.passed
        lessons = [
            {"habit": each.habit, "title": each.habit.label, "passed": each.habit in passed}
            for each in syllabus.progress.lessons
        ]
        print(json.dumps({"lessons": lessons, "due": [*map(_as_json, moments)]}))
    elif moments:
        work_through(console, begin_round(moments))
    else:
        syllabus = syllabus._replace(due=())  # any that were due are of damaged games
        console.say(syllabus.drill_status)
        console.say(syllabus.next_step.advice)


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


def _as_json(moment: Moment) -> dict[str, object]:
    rules = moment.view.rules
    answers = [answer_word(rules, shot) for shot in moment.view.shots]
    # A drill has no shot limit, so `shots` is not among its rules.
    return {
        "habit": moment.drill.habit,
        "game": rules.name,
        **rules.house_rules.given,
        "answers": answers,
    }
