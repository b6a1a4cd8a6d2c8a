"""The same guarantees for all five kinds of work."""

import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest

from battleship_textual.coach.habits import Habit
from battleship_textual.engine.answers import on_paper
from battleship_textual.engine.view import Answer, Shot
from battleship_textual.puzzle.model import UNKNOWN, WATER
from battleship_textual.session.game.play import Session
from battleship_textual.session.paper.play import PaperSession, new_paper
from battleship_textual.session.puzzle.choices import new_puzzle
from battleship_textual.session.puzzle.history import puzzle_to_resume
from battleship_textual.session.puzzle.play import PuzzleSession
from battleship_textual.session.train.drills import moments_of
from battleship_textual.session.train.sitting import begin_round
from battleship_textual.session.train.syllabus import read_syllabus
from battleship_textual.storage import database as storage
from battleship_textual.storage.database import Database
from battleship_textual.storage.games import load
from battleship_textual.storage.history import entries, latest_unfinished
from battleship_textual.storage.papers import latest_paper
from battleship_textual.storage.training import Grade
from tests.games import posix_only, sample
from tests.pupils import answer, classic, take_up
from tests.stages import careless_game

# Each kind takes up the work that is waiting, or begins some, and then acts at each `next`.


def game(database):
    entry = latest_unfinished(database)
    session = Session(load(database, entry.key) if entry else sample(), database)
    while True:
        yield len(session.record.cells)
        session.fire(session.state.target.view.unopened[0])


def puzzle(database):
    session = PuzzleSession(puzzle_to_resume(database) or new_puzzle(6, "easy", 1), database)
    while True:
        yield session.record.done
        session.mark({session.state.marks.index(UNKNOWN): WATER})


def paper(database):
    session = PaperSession(latest_paper(database) or new_paper(on_paper("classic")), database)
    while True:
        yield (count := len(session.state.answers))
        session.accept(session.consider(Shot(count, Answer.MISS)))


def lesson(database):
    sitting = take_up(database, classic(Habit.PATTERN))
    while True:
        yield sitting.at
        sitting = answer(database, sitting, sitting.exercise.best).advanced()


def drill(database):
    syllabus = read_syllabus(database)
    yield syllabus.answered
    sitting = begin_round(moments_of(database, syllabus.due))
    while True:
        sitting = answer(database, sitting, sitting.exercise.best).advanced()
        yield syllabus.answered + sitting.at


@pytest.fixture(params=[game, puzzle, paper, lesson, drill])
def kind(request, database, monkeypatch):
    monkeypatch.setattr(storage, "_PATIENCE", 0.02)
    if request.param is drill:
        careless_game(database)
    return request.param


def begun(kind, database):
    work = kind(database)
    assert [next(work), next(work)] == [0, 1]
    return work


def taken_up(kind):
    """How far a new run finds the work."""
    with closing(Database()) as database:
        return next(kind(database))


@contextmanager
def locked(database):
    with closing(sqlite3.connect(database.path, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        yield


@contextmanager
def full(database):
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@posix_only
def test_what_was_done_survives_a_kill(kind, database):
    database.close()
    program = (
        f"from {__name__} import *; work = begun({kind.__name__}, Database()); next(work)\n"
        "os.kill(os.getpid(), signal.SIGKILL)"
    )
    paths = {"PYTHONPATH": os.pathsep.join(sys.path)}
    ended = subprocess.run([sys.executable, "-c", program], env=os.environ | paths)
    assert (ended.returncode, taken_up(kind)) == (-signal.SIGKILL, 2)


@pytest.mark.parametrize(("fault", "cause"), [(locked, "is locked"), (full, "disk is full")])
@pytest.mark.parametrize("retry", ["the next action", "catching up"])
def test_what_cannot_be_saved_is_told_of_and_saved_later(kind, database, fault, cause, retry):
    work = begun(kind, database)
    with fault(database):
        done = next(work)
    assert database.take_notices() == database.saver.trouble
    assert ("is not being saved" in database.saver.trouble, taken_up(kind)) == (True, 1)
    assert cause in database.saver.trouble
    if retry == "the next action":
        done = next(work)
    else:
        database.saver.catch_up()
    assert database.take_notices() == "Saving works again, and everything is saved."
    assert (database.saver.trouble, taken_up(kind)) == (None, done)


def test_a_second_window_overwrites_nothing_and_is_told_why(kind, database):
    here = begun(kind, database)
    with closing(Database()) as other:
        there = kind(other)
        assert [next(there), next(here), next(here)] == [1, 2, 3]
        table = {game: "games", lesson: "sittings"}.get(kind, f"{kind.__name__}s")
        before = database.read(f"SELECT * FROM {table}")
        next(there)
        assert "another window" in other.take_notices()
    after = database.read(f"SELECT * FROM {table}")
    assert after[: len(before)] == before
    assert len(after) == len(before) + (kind is not drill)  # a drill has only one first try
    assert database.take_notices() is None


@pytest.mark.parametrize("kind", [game, puzzle, paper, lesson], indirect=True)
def test_work_that_is_taken_up_while_it_waits_goes_on_from_its_latest(kind, database):
    work = begun(kind, database)
    with locked(database):
        next(work)
        again = kind(database)
        assert next(again) == 2
    assert (next(again), taken_up(kind)) == (3, 3)
    assert "another window" not in database.take_notices()


def test_each_commit_waits_for_the_disk(database):
    begun(game, database)
    pragmas = [database.read(f"PRAGMA {name}")[0][0] for name in ("synchronous", "fullfsync")]
    assert pragmas == [2, 1]  # 2 is FULL


def test_a_waiting_grade_follows_its_game_when_that_splits_off(database, monkeypatch):
    monkeypatch.setattr(storage, "_PATIENCE", 0.02)
    first = Session(sample(shots=2), database)
    first.fire(0)
    with closing(Database()) as other:
        second = Session(load(other, first.record.key), other)
        first.fire(1)
        with locked(other):
            second.fire(2)
            other.saver.save(Grade(second.record.key, 0.5, 0, {}))
        other.saver.catch_up()
    skills = {game.key: game.skill for game in entries(database)}
    assert skills == {first.record.key: None, second.record.key: 0.5}
