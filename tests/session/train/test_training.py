"""Drills from the player's games, their schedule, and progress."""

import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from itertools import pairwise

import pytest

from battleship_textual import GAMES
from battleship_textual.coach.habits import Habit
from battleship_textual.engine.layout import checked_layout, symmetries
from battleship_textual.engine.match import Turns
from battleship_textual.session import daily
from battleship_textual.session.game.choices import Choices
from battleship_textual.session.review.grading import backlog, grade_older_games
from battleship_textual.session.review.replay import GameReplay
from battleship_textual.session.train.drills import moments_of
from battleship_textual.session.train.sitting import Stage, begin_round, progress_in
from battleship_textual.session.train.syllabus import read_progress, read_syllabus, reschedule
from battleship_textual.storage.history import entries
from battleship_textual.storage.training import recent_mistakes
from tests.games import FIXTURES, graded, played, water
from tests.pupils import answer, classic
from tests.stages import careless_game, shots

FIRST_DAY = datetime(2026, 3, 1, 12, tzinfo=UTC)


@pytest.fixture
def go_to_day(monkeypatch):
    return lambda day: monkeypatch.setattr(daily, "now", lambda: FIRST_DAY + timedelta(days=day))


def todays_round(database):
    moments = moments_of(database, read_syllabus(database).due)
    return begin_round(moments) if moments else None


def test_a_simulated_month_brings_a_drill_back_later_and_later_until_it_retires(
    database, go_to_day
):
    careless_game(database)
    days, views = {}, {}
    for day in range(40):
        go_to_day(day)
        sitting = todays_round(database)
        while sitting and sitting.stage is not Stage.OVER:
            habit, exercise = sitting.moment.drill.habit, sitting.exercise
            slips = (habit, day) == ("room", 4)
            if slips:  # a second try is free
                sitting = answer(database, sitting, exercise.old_shot)
            sitting = answer(database, sitting, exercise.best).advanced()
            days.setdefault(habit, []).append(day)
            views.setdefault(habit, []).append(exercise.view)
        assert not read_syllabus(database).due
    assert days.pop("room") == [0, 1, 4, 5, 6, 9, 16, 37]
    assert list(days.values()) == [[0, 1, 4, 11, 32]] * 2
    assert all(len(set(shown[:5])) == 5 for shown in views.values())
    go_to_day(4000)
    assert not read_syllabus(database).due


def test_a_round_is_ten_drills_a_day_mixed_and_led_by_the_costliest(database, go_to_day):
    go_to_day(0)
    for seed in range(8):
        graded(database, "classic", ["finish", "fit", "room"], finish=1, fit=9 + seed, room=4)
    first = read_syllabus(database).due
    habits = [drill.habit for drill in first]
    assert (len(first), first[0].lost, set(habits)) == (10, 16, {"finish", "fit", "room"})
    assert habits.count("fit") > habits.count("finish")
    assert all(one != other for one, other in pairwise(habits))
    for done, drill in enumerate(first, 1):
        reschedule(database, drill, right=False)
        assert len(read_syllabus(database).due) == 10 - done
    assert "is done" in read_syllabus(database).drill_status
    go_to_day(1)
    assert {drill.key for drill in read_syllabus(database).due} == {drill.key for drill in first}


@pytest.mark.parametrize("name", GAMES)
def test_a_turned_board_still_keeps_the_rules(name):
    record = Choices(game=name, seed=1).deal()
    ways = symmetries(record.rules)
    turned = {
        checked_layout(record.rules, [[moved[cell] for cell in ship] for ship in record.layout])
        for moved in ways
    }
    assert ways[0] == list(range(100))
    assert len(turned) == (4 if record.rules.horizontal else 8)


@pytest.mark.parametrize("version", [1, 3])
def test_games_of_earlier_releases_become_drills_and_training_changes_no_game(database, version):
    database.path.parent.mkdir()
    shutil.copy(FIXTURES / "saves" / f"version-{version}.db", database.path)
    assert "still to be graded" in read_syllabus(database).drill_status
    list(grade_older_games(database))
    before, sitting = entries(database), todays_round(database)
    assert answer(database, sitting, sitting.exercise.best).firsts == (True,)
    assert (read_syllabus(database).answered, entries(database)) == (1, before)


def test_a_board_too_large_and_a_half_marked_salvo_make_no_drill(database):
    large = Choices(size=16, seed=1, shots=4).deal()
    played(database, large, [large.layout[0][1], *water(large)[:3]])
    duel = Choices(game="classic", seed=8, vs="easy", turns=Turns.SALVO).deal()
    played(database, duel, [duel.layout[0][1], *water(duel)])
    grades = [step.grade for step in grade_older_games(database) if step.grade]
    assert all("finish" in grade.mistakes for grade in grades)
    moments = moments_of(database, read_syllabus(database).due)
    assert {moment.record.key for moment in moments} <= {duel.key}
    assert not any(GameReplay(duel).target(each.drill.shot - 1).marks for each in moments)


def test_the_first_try_at_a_drill_counts_whichever_window_it_is_in(database, go_to_day):
    graded(database, "classic", ["fit"], fit=1)
    database.write(lambda file: file.execute("UPDATE drills SET streak = 4"))
    go_to_day(0)
    (drill,) = read_syllabus(database).due
    reschedule(database, drill, right=False)
    reschedule(database, drill, right=True)
    go_to_day(1)
    assert [drill.streak for drill in read_syllabus(database).due] == [0]


@pytest.mark.parametrize(("wrong", "right"), [(365, 0), (0, -10_000), (1, 0)])
def test_a_wrong_clock_puts_no_drill_off(database, go_to_day, wrong, right):
    graded(database, "classic", ["fit"], fit=1)
    go_to_day(wrong)
    reschedule(database, *read_syllabus(database).due, right=True)
    graded(database, "classic", ["room"], room=1)
    go_to_day(right)
    for drill in (due := read_syllabus(database).due):
        reschedule(database, drill, right=False)
    assert (len(due), read_syllabus(database).due) == (2, [])
    go_to_day(right + 1)
    assert len(read_syllabus(database).due) == 2


@pytest.mark.parametrize("damage", ["shot = 999", "due = 'soon'", "streak = 'x'", "game = 'gone'"])
def test_a_damaged_drill_is_told_of_once_and_costs_no_other(database, damage):
    careless_game(database)
    database.write(lambda file: file.execute(f"UPDATE drills SET {damage} WHERE id = 1"))
    assert todays_round(database).length == 2
    assert "1 saved drill is damaged" in database.take_notices()
    assert (len(read_syllabus(database).due), database.take_notices()) == (2, None)


def test_an_answer_that_cannot_be_saved_says_so_and_the_round_goes_on(database):
    shots(database, "c5 c6 d5 f1")
    list(grade_older_games(database))
    sitting = todays_round(database)
    database.write(lambda file: file.execute("PRAGMA user_version = 99"))
    sitting = answer(database, sitting, sitting.exercise.best)
    assert (sitting.right, "drill is not being saved" in database.take_notices()) == (True, True)


def test_stored_progress_opens_whole(database):
    database.path.parent.mkdir()
    shutil.copy(FIXTURES / "saves" / "version-5.db", database.path)
    syllabus = read_syllabus(database)
    assert read_progress(database, GAMES["classic"]).passed == {"line"}
    assert (syllabus.due[0].streak, syllabus.due[0].asked) == (1, 1)


def test_regrading_keeps_every_drill_and_history_meanwhile(database):
    database.path.parent.mkdir()
    shutil.copy(FIXTURES / "saves" / "version-5.db", database.path)
    with closing(sqlite3.connect(database.path)) as old:
        drills = old.execute("SELECT * FROM drills").fetchall()
        skills = dict(old.execute("SELECT key, round(skill, 9) FROM games"))
    games = entries(database)
    assert {game.key: game.skill and round(game.skill, 9) for game in games} == skills
    assert ({game.luck for game in games}, len(backlog(games))) == ({None}, 4)
    assert dict(recent_mistakes(database, "classic", 20))["daily"] == {"room": (0.9838, 6)}
    list(grade_older_games(database))
    assert backlog(entries(database)) == []
    assert [tuple(row) for row in database.read("SELECT * FROM drills")][:2] == drills


def test_a_stored_lesson_opens_whole(database):
    database.path.parent.mkdir()
    shutil.copy(FIXTURES / "saves" / "version-6.db", database.path)
    assert progress_in(database, classic(Habit.FIT)).firsts == (True, False)
