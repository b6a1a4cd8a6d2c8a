"""Taking lessons and drills without a screen."""

from battleship_textual import GAMES
from battleship_textual.coach.lessons import lesson_for
from battleship_textual.session.train.sitting import Stage, begin_lesson, progress_in, save_answer
from battleship_textual.storage.training import LessonRecord


def take_lesson(lesson, pupil, rng):
    """Go through a whole lesson, and on to the next exercise after any wrong try."""
    sitting = begin_lesson(lesson, LessonRecord(lesson.rules.name, lesson.habit), explain=False)
    while sitting.stage is not Stage.OVER:
        sitting = sitting.tried(pupil(sitting.exercise.view, rng))
        if sitting.scored:
            sitting = sitting.advanced()
    return sitting


def classic(habit):
    return lesson_for(GAMES["classic"], habit)


def take_up(database, lesson):
    return begin_lesson(lesson, progress_in(database, lesson), explain=False)


def answer(database, sitting, cell):
    save_answer(database, sitting, after := sitting.tried(cell))
    return after
