"""A simulated pupil at a lesson."""

from battleship_textual.session.train.sitting import Stage, begin_lesson
from battleship_textual.storage.training import LessonRecord


def take_lesson(lesson, pupil, rng):
    """Go through a whole lesson, and on to the next exercise after any wrong try."""
    sitting = begin_lesson(lesson, LessonRecord(lesson.rules.name, lesson.habit), explain=False)
    while sitting.stage is not Stage.OVER:
        sitting = sitting.tried(pupil(sitting.exercise.view, rng))
        if sitting.scored:
            sitting = sitting.onward()
    return sitting
