import errno
import os
import shutil
import sqlite3
import time
from contextlib import closing
from datetime import date

import pytest

from battleship_textual import GAMES
from battleship_textual.engine.match import Side, Turns
from battleship_textual.session.game.choices import Choices
from battleship_textual.session.game.play import Session
from battleship_textual.storage.database import Database
from battleship_textual.storage.errors import StorageError
from battleship_textual.storage.games import load
from battleship_textual.storage.history import entries, latest_unfinished
from battleship_textual.storage.schema import MIGRATIONS
from battleship_textual.storage.settings import recall
from tests.games import FIXTURES, played, sample, ships


def old_file(home, version):
    home.mkdir()
    shutil.copy(FIXTURES / "saves" / f"version-{version}.db", home / "battleship.db")


def test_a_game_comes_back_as_it_was_left(database):
    session = played(database, Choices(vs="easy", fleet=(3, 1), size=11).deal(), [5, 6, 7])
    session.show_ships(True)
    with closing(Database()) as other:
        assert load(other, latest_unfinished(other).key) == session.record


def test_a_game_with_no_shot_is_not_kept(database):
    Session(sample(open=True), database)
    assert entries(database) == []


def test_reading_creates_nothing(database, home):
    assert (entries(database), recall(database, "theme")) == ([], None)
    assert not home.exists()


def test_starting_another_game_destroys_none(database):
    first, second = (played(database, Choices(seed=seed).deal(), [0]) for seed in (1, 2))
    assert latest_unfinished(database).key == second.record.key
    first.fire(1)
    assert [entry.key for entry in entries(database)] == [first.record.key, second.record.key]


@pytest.mark.parametrize("error", [1e9, -1e9])
def test_a_clock_that_was_once_wrong_does_not_misdirect_resume(database, monkeypatch, error):
    first, wrong = played(database, Choices(seed=1).deal(), [0]), time.time() + error
    with monkeypatch.context() as clock:
        clock.setattr(time, "time", lambda: wrong)
        second = played(database, Choices(seed=2).deal(), [0])
    assert latest_unfinished(database).key == second.record.key
    first.fire(1)
    assert latest_unfinished(database).key == first.record.key


def test_a_future_date_in_an_old_file_does_not_misdirect_resume(database, home):
    old_file(home, 1)
    database.write(lambda file: file.execute("UPDATE games SET updated = id"))
    database.write(lambda file: file.execute("UPDATE games SET updated = 9e9 WHERE key = 'house'"))
    assert latest_unfinished(database).key == "duel"


def test_a_duel_stored_with_a_shot_limit_joins_the_others(database):
    key = played(database, sample(vs="easy"), [0]).record.key
    database.write(lambda file: file.execute("UPDATE games SET rules = replace(rules, 33, 50)"))
    assert entries(database)[0].rule_set.title == "Admiral 10x10 vs easy"
    assert load(database, key).rule_set.title == "Admiral 10x10 vs easy"


def test_a_board_met_before_is_marked_in_both_games(database):
    first = played(database, sample(), [0])
    assert not first.record.seen
    assert played(database, sample(), [0]).record.seen
    first.fire(1)
    assert first.record.seen


def test_a_board_looked_at_in_open_mode_is_seen_without_a_shot(database):
    Session(sample(), database).show_ships(True)
    record = sample()
    played(database, record, ships(record))
    assert [(entry.won, entry.ranked) for entry in entries(database)] == [(True, False)]


def test_two_windows_that_resume_one_game_never_mix_their_shots(database):
    key = played(database, sample(), [0]).record.key
    with closing(Database()) as other:
        here, there = Session(load(database, key), database), Session(load(other, key), other)
        here.fire(1)
        there.fire(2)
        assert (database.take_notices(), "another window" in other.take_notices()) == (None, True)
        here.fire(3)
        there.fire(4)
    games = sorted(load(database, entry.key).cells for entry in entries(database))
    assert games == [[0, 1, 3], [0, 2, 4]]


def test_help_in_a_window_that_fired_no_shot_makes_no_second_game(database):
    here = played(database, sample(), [0])
    there = Session(load(database, here.record.key), database)
    here.fire(1)
    there.assist()
    assert [(game.fired, game.assisted) for game in entries(database)] == [(2, True)]
    assert database.take_notices() is None


def test_one_damaged_entry_does_not_hide_the_others(database):
    bad, good = (played(database, Choices(seed=seed).deal(), [0]).record for seed in (1, 2))
    damage = "UPDATE games SET rules = '[', layout = '7' WHERE key = ?"
    database.write(lambda file: file.execute(damage, (bad.key,)))
    assert [entry.key for entry in entries(database)] == [good.key]
    with pytest.raises(StorageError, match="damaged"):
        load(database, bad.key)


@pytest.mark.parametrize("version", range(1, len(MIGRATIONS) + 1))
def test_a_file_of_each_version_opens_whole(database, home, version):
    old_file(home, version)
    assert [(e.key, e.rule_set.title, e.won, e.score, e.ranked) for e in entries(database)] == [
        ("duel", "Classic 10x10 vs normal, salvo", None, None, True),
        ("house", "Admiral 12x12, 70 shots, fleet 6,2, no touching, horizontal", None, None, True),
        ("practice", "Admiral 10x10", None, None, False),
        ("daily", "Classic 10x10", True, 17, True),
        ("repeats", "Numbers 10x10", None, None, True),
        ("assisted", "Seven 10x10", True, 7, False),
        ("lost", "Admiral 10x10", False, None, True),
        ("won", "Admiral 10x10", True, 20, True),
    ]
    games = {entry.key: load(database, entry.key) for entry in entries(database)}
    assert (games["won"].rules, games["won"].layout) == (GAMES["admiral"], sample().layout)
    assert games["repeats"].cells == [0, 0, 9, 9]
    assert games["daily"].daily == date(2026, 12, 20)
    duel = games["duel"].duel
    assert (duel.level, duel.turns, duel.first) == ("normal", Turns.SALVO, Side.COMPUTER)
    assert games["duel"].cells[5:10] == [0, 1, 2, 3, 4]
    assert (recall(database, "theme"), recall(database, "setup")["shots"]) == ("day", "60")
    played(database, games["house"], [114])
    assert load(database, "house").cells == [113, 0, 114]


@pytest.mark.parametrize("version", range(1, len(MIGRATIONS) + 1))
def test_one_copy_from_before_an_upgrade_is_kept(database, home, version):
    def dump(path):
        with closing(sqlite3.connect(path)) as file:
            return file.execute("PRAGMA user_version").fetchone(), list(file.iterdump())

    old_file(home, version)
    before = dump(database.path)
    for _ in range(2):
        played(database, sample(), [0])
        database.close()
    copies = {path.name: dump(path) for path in [*home.iterdir()] if path != database.path}
    assert copies == ({"before-upgrade.db": before} if version < len(MIGRATIONS) else {})


def test_an_upgrade_whose_copy_fails_is_tried_again(database, home, monkeypatch):
    def full_disk(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    old_file(home, 1)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full_disk)
        with pytest.raises(StorageError, match="no space left"):
            entries(database)
    assert (len(entries(database)), database.take_notices()) == (8, None)


def test_a_later_schema_migrates_the_file_and_keeps_its_games(home):
    old_file(home, 1)
    later = (*MIGRATIONS, ["ALTER TABLE games ADD COLUMN note TEXT DEFAULT 'new'"])
    with closing(Database(migrations=later)) as database:
        assert [row["note"] for row in database.read("SELECT note FROM games")] == ["new"] * 8
        assert database.read("PRAGMA user_version")[0][0] == len(later)


def test_a_migration_that_fails_changes_nothing(home):
    old_file(home, 1)
    later = (*MIGRATIONS, ["DELETE FROM shots", "NOT SQL"])
    with closing(Database(migrations=later)) as database, pytest.raises(StorageError):
        entries(database)
    with closing(sqlite3.connect(home / "battleship.db")) as file:
        assert file.execute("SELECT count(DISTINCT game) FROM shots").fetchone() == (8,)
