"""The one next step, the progress that it is taken from, and when the next drill comes."""

from datetime import UTC, datetime, timedelta

import pytest

from battleship_textual import GAMES
from battleship_textual.cli.parser import parse
from battleship_textual.cli.stats import stats
from battleship_textual.cli.train import train
from battleship_textual.coach.habits import Habit
from battleship_textual.session import daily
from battleship_textual.session.review.grading import grade_older_games
from battleship_textual.session.review.replay import GameReplay
from battleship_textual.session.train.syllabus import (
    Trend,
    read_progress,
    read_syllabus,
    reschedule,
)
from battleship_textual.storage.games import load
from battleship_textual.storage.training import LessonRecord
from tests.games import graded, played, sample


def advice(database, game=None):
    return read_syllabus(database, GAMES.get(game)).next_step.advice


def test_drills_come_first_then_the_games_costliest_lesson_and_then_a_fresh_game(database):
    assert advice(database) == "Next: a fresh game of Classic. Run battleship play classic."
    graded(database, "numbers", drills=["finish"], finish=0.2, room=4.4)
    assert advice(database) == "Next: 1 drill due. Run battleship train."
    assert advice(database, "seven") == advice(database)
    reschedule(database, *read_syllabus(database).due, right=True)
    assert advice(database) == (
        "Next: Numbers lesson 6, Go where there is room. Run battleship train numbers --lesson 6."
    )
    assert advice(database, "seven").startswith("Next: a fresh game of Seven.")


def test_a_lesson_just_passed_gives_way_to_a_game_and_returns_if_its_habit_still_costs(database):
    graded(database, "classic", room=4.4)
    database.saver.save(LessonRecord("classic", "room", (False,) * 6, True))
    assert "Classic lesson 5" in advice(database)
    database.saver.save(LessonRecord("classic", "room", (True,) * 6, True, daily.today()))
    assert "a fresh game of Classic" in advice(database)
    graded(database, "classic", room=3)
    assert "Classic lesson 5" in advice(database)


def test_a_lesson_that_is_left_out_is_never_the_next_step(database):
    graded(database, "seven", line=9, fit=0.04)
    assert "a fresh game" in advice(database)
    graded(database, "seven", line=9, fit=1)
    assert "Seven lesson 3" in advice(database)


def test_only_the_last_ten_of_that_game_count_and_are_set_beside_the_ten_before(database):
    for costs in [{"fit": 50}] * 2 + [{"fit": 6}] * 10 + [{"fit": 1, "room": 2}] * 10:
        graded(database, "classic", **costs)
    graded(database, "admiral", finish=30)
    progress = read_progress(database)
    assert (progress.rules.name, progress.costliest.habit) == ("classic", Habit.ROOM)
    assert [progress.trend(habit).words for habit in (Habit.FINISH, Habit.FIT, Habit.ROOM)] == [
        "costs you nothing",
        "costs you 1.0 shots a game, down from 6.0",
        "costs you 2.0 shots a game, up from 0.0",
    ]


@pytest.mark.parametrize(
    ("trend", "words"),
    [
        (Trend([], []), ""),
        (Trend([], [1, 2]), "costs you 1.5 shots a game"),
        (Trend([1.24], [1.16]), "costs you 1.2 shots a game"),
        (Trend([3], [0.04]), "costs you nothing, down from 3.0"),
    ],
)
def test_a_trend_claims_no_more_than_its_figures_show(trend, words):
    assert trend.words == words


def test_the_usual_game_is_that_played_most_of_late_and_the_latest_wins_a_tie(database):
    usual = []
    for game in ("seven", "admiral", "admiral", "seven", "numbers"):
        graded(database, game)
        usual.append(read_progress(database).rules.name)
    assert usual == ["seven", "admiral", "admiral", "seven", "seven"]


def test_the_example_is_the_key_moment_of_the_game_where_the_habit_cost_most(database):
    record = played(database, sample(shots=5), [13, 57, 75, 66, 77]).record
    list(grade_older_games(database))
    graded(database, "admiral", finish=0.01)
    key, shot = read_progress(database).example(Habit.FINISH)
    *_, analysis = GameReplay(load(database, key)).review()
    assert (key, read_progress(database).costliest.habit) == (record.key, Habit.FINISH)
    assert "You left the hit at B4" in analysis.shots[shot - 1].reason


def test_with_no_drill_due_the_news_says_when_the_next_is(database, monkeypatch):
    def news_on(day):
        then = datetime(2026, 3, 1, 12, tzinfo=UTC) + timedelta(days=day)
        monkeypatch.setattr(daily, "now", lambda: then)
        for drill in read_syllabus(database).due:
            reschedule(database, drill, right=True)
        return read_syllabus(database).drill_status

    graded(database, "classic", fit=3)  # a key moment that made no drill
    assert news_on(0) == "No drill is due. A clear mistake in a game may bring one."
    graded(database, "classic", drills=["fit"], fit=3)
    assert [news_on(day) for day in range(3)] == [
        "Today's round is done. The next drill comes tomorrow.",
        "Today's round is done. The next drill comes in 3 days.",
        "No drill is due. The next drill comes in 2 days.",
    ]


def test_the_commands_name_the_same_step_and_each_game_has_its_own_passes(database, capsys):
    database.saver.save(LessonRecord("seven", "fit", (True,) * 6, True, daily.today()))
    graded(database, "seven", fit=3)

    def said(game, *flags):
        train(parse(["train", game, *flags]), database)
        return capsys.readouterr().out

    stats(parse(["stats"]), database)
    assert capsys.readouterr().out.endswith("Run battleship train seven --lesson 3.\n")
    assert said("seven").endswith(f"{advice(database)}\n")
    assert [said(game, "--json").count('"passed": true') for game in ("seven", "classic")] == [1, 0]
