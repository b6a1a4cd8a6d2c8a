"""The backlog of games that lack a grade."""

import io
import re
import signal
from contextlib import closing

import pytest

from battleship_textual.cli import main
from battleship_textual.session.game.choices import Choices
from battleship_textual.session.review import grading
from battleship_textual.session.review.grading import backlog, grade_older_games
from battleship_textual.storage.database import Database
from battleship_textual.storage.history import entries
from battleship_textual.storage.schema import MIGRATIONS
from tests.games import posix_only
from tests.terminal import BATTLESHIP, Terminal


def store(database, shots, seed, size=10):
    record = Choices(size=size, shots=shots, seed=seed).deal()
    record.cells = list(range(shots))
    database.saver.save(record)
    return record.key


def graded(database):
    return {game.key for game in entries(database) if game.skill is not None}


def test_recent_and_cheap_games_come_first(database):
    long, older, recent, longest = (
        store(database, shots, seed, size)
        for seed, (shots, size) in enumerate([(300, 30), (2, 10), (60, 10), (400, 30)])
    )
    assert [game.key for game in backlog(entries(database))] == [recent, older, long, longest]


def test_a_migration_that_clears_the_grades_has_every_game_graded_anew(database):
    keys = {store(database, 3, seed) for seed in range(2)}
    *_, last = grade_older_games(database)
    assert (last.done, last.total, backlog(entries(database))) == (6, 6, [])
    clear = ["UPDATE games SET skill = NULL, luck = NULL, mistakes = NULL"]
    with closing(Database(migrations=(*MIGRATIONS, clear))) as later:
        assert {step.grade.key for step in grade_older_games(later) if step.grade} == keys


@posix_only
def test_stats_shows_its_progress_and_an_interruption_keeps_the_finished_games(database):
    short = {store(database, 3, seed) for seed in range(2)}
    store(database, 3000, 2, size=100)
    assert (main(["stats"]), graded(database)) == (0, set())
    with Terminal([*BATTLESHIP, "stats", "--grade"]) as terminal:
        # The long game must be under way, since an interrupt can get lost in a late import.
        terminal.wait_until(lambda: re.search(r"Graded 2 games ━.* [1-9]\d*%", terminal.text))
        terminal.process.send_signal(signal.SIGINT)
        assert terminal.wait_for_exit() == 130
        assert "Traceback" not in terminal.text
    assert graded(database) == short


@pytest.mark.parametrize(
    ("seconds", "word", "count"), [(60, "exit", 1), (0, "exit", 0), (0, "review", 1)]
)
def test_line_mode_grades_a_game_if_that_is_quick(database, monkeypatch, seconds, word, count):
    monkeypatch.setattr(grading, "_QUICK", seconds)
    monkeypatch.setattr("sys.stdin", io.StringIO(f"A1\nA2\nA3\n{word}\n"))
    assert main(["play", "--shots", "3", "--seed", "1"]) == 0
    assert len(graded(database)) == count
