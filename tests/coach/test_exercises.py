"""Every game's lessons are true of it, and fair as simulated pupils find them."""

import re
from random import Random

import pytest

from battleship_textual import GAMES, Game
from battleship_textual.coach.adviser import Adviser
from battleship_textual.coach.exercises import find_exercise, pupil_after
from battleship_textual.coach.habits import Habit
from battleship_textual.coach.lessons import lesson_for, lessons_for
from battleship_textual.engine.notation import cell_name

GIVEN = [lesson for rules in GAMES.values() for lesson in lessons_for(rules) if not lesson.left_out]
every_lesson = pytest.mark.parametrize(
    "lesson", GIVEN, ids=lambda it: f"{it.rules.name}-{it.habit}"
)


@every_lesson
def test_keeping_the_habit_is_right_and_lacking_it_mostly_wrong(lesson):
    exercise = find_exercise(lesson, 0.5, Random(1))
    view, adviser = exercise.view, Adviser(exercise.view)
    assert Game(view.rules, exercise.layout, [shot.cell for shot in view.shots]).view() == view
    assert (view.rules.name, view.rules.lengths) == (lesson.rules.name, lesson.rules.lengths)
    keeping, guessing = (
        pupil_after(it).choices(view) for it in (lesson.so_far, lesson.so_far[:-1])
    )
    assert exercise.best in keeping
    assert not any(map(exercise.fault, keeping))
    faults = {cell: fault for cell in view.unopened if (fault := exercise.fault(cell))}
    assert sum(cell in faults for cell in guessing) >= len(guessing) / 2
    assert not any(adviser.judge(cell).good for cell in faults)
    assert {fault.habit for fault in faults.values()} <= {it.habit for it in lesson.so_far}
    picture = exercise.verdict(None).teaching.picture
    assert picture.good or picture.bad or picture.gap
    assert not set(picture.bad) & set(keeping)
    assert len(picture.fitting) == len(picture.ghost)
    assert set(picture.fitting) <= set(view.unopened)


@every_lesson
def test_a_fault_names_and_marks_no_cell_that_would_be_right(lesson):
    exercise = find_exercise(lesson, 0.3, Random(2))
    faults = {cell: exercise.fault(cell) for cell in exercise.view.unopened}
    # In Numbers a cell's name is a number, so there the sentence's own counts are set aside.
    counts = r"(only|needs|of|every|:) \d+"
    best = re.compile(rf"\b{cell_name(lesson.rules, exercise.best)}\b")
    for fault in faults.values():
        if fault:
            assert not fault.picture.without_answer().good
            assert not best.search(re.sub(counts, "", fault.fault))


@pytest.mark.parametrize(
    ("game", "habit", "says", "never"),
    [
        ("seven", Habit.FINISH, "Follow the row", "above"),
        ("seven", Habit.FIT, "in a row there.", "down"),
        ("seven", Habit.PATTERN, "Count 3 open cells from either end of a gap", "checkerboard"),
        ("numbers", Habit.FINISH, "until it is done", "sinks"),
        ("numbers", Habit.DONE, "short of 17 hits", "wreck"),
        ("russian", Habit.FIT, "the cells around a wreck are free", "gap"),
        ("admiral", Habit.PATTERN, "No pattern finds a ship of one cell", "shots a game"),
        ("classic", Habit.FINISH, "This saves about 33 shots a game.", "one cell"),
        ("admiral", Habit.ROOM, "This wins 8 games in 100, not 5.", "saves"),
    ],
)
def test_the_words_follow_the_rules(game, habit, says, never):
    lesson = lesson_for(GAMES[game], habit)
    words = f"{lesson.rule} {lesson.text} {lesson.task} {lesson.promise}"
    assert (says in words, never in words) == (True, False)


def test_a_habit_that_is_worth_nothing_is_left_out_with_a_reason():
    every = (lesson for rules in GAMES.values() for lesson in lessons_for(rules))
    assert {(it.rules.name, it.habit) for it in every if it.left_out} == {
        ("admiral", "fit"),
        ("seven", "line"),
        ("seven", "room"),
        ("russian", "line"),
    }
    assert [name for name, rules in GAMES.items() if lesson_for(rules, Habit.DONE)] == ["numbers"]


def test_the_review_names_circling_a_ship_that_is_done():
    fleet = [range(42, 47), range(80, 84), range(7, 10), range(97, 100), (0, 1)]
    view = Game(GAMES["numbers"], fleet, [*range(41, 48), 23, 32]).view()
    judged = Adviser(view).judge(33)
    assert (judged.habit, judged.obvious) == (Habit.DONE, True)
    assert judged.reason.startswith("The hits at 43 to 47 look like a whole ship of 5.")
