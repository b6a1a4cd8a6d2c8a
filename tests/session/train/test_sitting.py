"""A lesson from its example to its run."""

import sqlite3
from contextlib import closing
from dataclasses import replace
from random import Random

import pytest

from battleship_textual import GAMES, Answer, chances
from battleship_textual.coach.exercises import Exercise, pupil_after
from battleship_textual.coach.habits import Habit
from battleship_textual.coach.lessons import lesson_for
from battleship_textual.engine.errors import ShotError
from battleship_textual.engine.game import Game
from battleship_textual.session.train import sitting as sittings
from battleship_textual.session.train.sitting import Sitting, Stage, begin_lesson, progress_in
from battleship_textual.storage.training import passed_lessons
from tests.pupils import answer, classic, take_lesson, take_up

FLEET = [range(40, 45), range(60, 64), range(80, 83), range(7, 10), (98, 99)]


@pytest.fixture(autouse=True)
def same_exercises(monkeypatch):
    rng = Random(1)
    monkeypatch.setattr(sittings, "Random", lambda: rng)


def asked(habit, *cells, game="classic"):
    played = Game(GAMES[game], FLEET, cells)
    return Sitting(Exercise(played.view(), played.layout, lesson_for(GAMES[game], habit)))


def test_a_shot_lands_and_is_judged_apart_from_its_result():
    missed = asked(Habit.FINISH, 61).tried(51)
    assert (missed.target.view.board[51], missed.right) == (Answer.MISS, True)
    assert missed.outcome == "Right shot. It missed, as it will 5 times in 10."
    assert 0.45 < chances(asked(Habit.FINISH, 61).target.view)[51] < 0.55
    lucky = asked(Habit.FINISH, 61).tried(8)
    assert (lucky.target.view.board[8], lucky.outcome) == (Answer.HIT, "Wrong shot, though it hit.")


def test_a_poor_shot_that_breaks_no_habit_taught_so_far_is_right_only_for_the_lesson():
    assert asked(Habit.FINISH, 1, 10).tried(0).outcome.startswith("Right shot for this lesson.")
    assert not asked(Habit.FIT, 1, 10).tried(0).right


def test_only_a_second_wrong_try_names_a_better_cell():
    first = asked(Habit.LINE, 61, 62).tried(51)
    assert (
        first.remark
        == "Follow the line. The hits at G2 and G3 run across, and F2 is off that line."
    )
    assert (first.answer, first.picture.good, first.firsts) == (None, set(), (False,))
    with pytest.raises(ShotError, match="F2 has been fired at"):
        first.check(51)
    second = first.tried(52)
    assert (second.answer, second.target.view.board[51], second.firsts) == (63, None, (False,))


@pytest.mark.parametrize(("game", "cells"), [("classic", [63, 64, 60]), ("numbers", [63, 64, 60])])
def test_the_first_two_lessons_go_on_until_the_ship_is_done(game, cells):
    sitting = asked(Habit.LINE, 61, 62, game=game)
    for cell in cells:
        assert (sitting.asking, sitting.firsts, sitting.picture) == (True, (), None)
        sitting = sitting.tried(cell)
    assert (sitting.stage, sitting.firsts) == (Stage.ANSWERED, (True,))


@pytest.mark.parametrize(("game", "habit"), [("seven", Habit.PATTERN), ("numbers", Habit.DONE)])
def test_a_pupil_with_the_habit_passes_and_one_without_it_does_not(game, habit):
    lesson = lesson_for(GAMES[game], habit)
    keeper, guesser = (pupil_after(it) for it in (lesson.so_far, lesson.so_far[:-1]))
    kept, failed = (take_lesson(lesson, pupil, Random(0)) for pupil in (keeper, guesser))
    assert (kept.firsts, kept.fired, kept.summary[-1]) == ((True,) * 6, 10, "Lesson passed!")
    assert (failed.passed, failed.next_lesson) == (False, lesson)
    assert not replace(kept, firsts=(True,) * 5 + (False,)).passed
    assert kept.next_lesson is (None if game == "seven" else lesson_for(GAMES[game], Habit.FIT))


def test_a_lesson_goes_on_where_it_was_left_and_its_pass_outlasts_a_lock(database):
    lesson = lesson_for(GAMES["seven"], Habit.FIT)
    sitting = take_up(database, lesson)
    for _ in range(3):
        sitting = answer(database, sitting, sitting.exercise.best).advanced()
    assert progress_in(database, classic(Habit.FIT)).firsts == ()
    sitting = begin_lesson(lesson, progress_in(database, lesson))
    assert (sitting.heading, sitting.asking) == ("Exercise 4 of 5", True)
    sitting = answer(database, sitting, None).advanced()
    sitting = answer(database, sitting, sitting.exercise.best).advanced()
    with closing(sqlite3.connect(database.path, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        while sitting.asking:
            sitting = answer(database, sitting, sitting.exercise.best)
    assert (sitting.passed, passed_lessons(database, "seven")) == (True, set())
    database.saver.catch_up()
    assert [passed_lessons(database, game) for game in ("seven", "classic")] == [{"fit"}, set()]
    assert progress_in(database, lesson).firsts == ()
