"""The lessons' exercises are fair, as simulated pupils find them."""

from functools import cache
from random import Random

import pytest

from battleship_textual.coach.adviser import Adviser
from battleship_textual.coach.exercises import lesson_exercises
from battleship_textual.coach.habits import Habit
from battleship_textual.coach.lessons import TO_PASS
from battleship_textual.players.pupils import Pupil

every_habit = pytest.mark.parametrize("habit", Habit)


@cache
def lessons(habit):
    return [lesson_exercises(habit, Random(seed))[1] for seed in range(2)]


def passes(pupil, exercises, rng):
    return sum(pupil(each.view, rng) not in each.faults for each in exercises) >= TO_PASS


@every_habit
def test_keeping_the_habit_is_right_and_breaking_it_is_clearly_worse(habit):
    for exercise in (each for lesson in lessons(habit) for each in lesson):
        adviser = Adviser(exercise.view)
        keeping = Pupil(habit.number).choices(exercise.view)
        breaking = set(Pupil(habit.number - 1).choices(exercise.view)) & exercise.faults.keys()
        assert exercise.best in keeping
        assert not exercise.faults.keys() & set(keeping)
        kept, broken = (
            sum(adviser.judge(cell).lost for cell in cells) / len(cells)
            for cells in (keeping, breaking)
        )
        assert broken >= kept + 0.1
        assert all(exercise.faults[cell].habit.number <= habit.number for cell in breaking)
        assert not any(adviser.judge(cell).good for cell in exercise.faults)


@every_habit
def test_a_pupil_with_the_habit_passes_and_one_without_it_mostly_fails(habit):
    rng, tries = Random(1), lessons(habit) * 20
    assert all(passes(Pupil(habit.number), lesson, rng) for lesson in tries)
    assert sum(passes(Pupil(habit.number - 1), lesson, rng) for lesson in tries) <= len(tries) / 5


@every_habit
def test_a_lesson_has_five_new_exercises_each_time_with_the_habits_picture(habit):
    first, second = lessons(habit)
    assert len({each.view for each in first + second}) == 10
    for exercise in first:
        picture = exercise.moral.picture
        assert exercise.moral.habit is habit
        assert picture.good or picture.bad
        assert picture.bad <= exercise.faults.keys()
