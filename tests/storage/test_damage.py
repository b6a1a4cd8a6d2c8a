"""One bad game costs that game only, and the player is always told."""

import io
import json
import os
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from battleship_textual.cli import main
from battleship_textual.cli.stats import described
from battleship_textual.session.game.choices import Choices
from battleship_textual.storage import files
from battleship_textual.storage.database import Database
from battleship_textual.storage.errors import StorageError
from battleship_textual.storage.games import load
from battleship_textual.storage.history import entries, latest_unfinished, placed_fleets
from battleship_textual.storage.schema import MIGRATIONS
from battleship_textual.storage.settings import recall, remember
from battleship_textual.storage.statistics import statistics
from tests.games import FIXTURES, played, run, sample, ships

LEFT_OUT = "1 saved game is damaged and is left out."
BAD_VALUES = ["CAST(x'ff41' AS TEXT)", "x'00ff'", "'text'", "1e300", "1e999", "-1", "0.5", "'[[]]'"]
VERSIONS = range(1, len(MIGRATIONS) + 1)


def saved(version=VERSIONS[-1]):
    return (FIXTURES / "saves" / f"version-{version}.db").read_bytes()


def put(home, data):
    shutil.rmtree(home, ignore_errors=True)
    home.mkdir()
    (home / "battleship.db").write_bytes(data)


def change(home, script):
    with closing(sqlite3.connect(home / "battleship.db")) as file:
        file.executescript(f"PRAGMA synchronous = OFF; {script}")


def look(database):
    """Do what the screens do. Return how many shots each game that loads has, and what was said."""
    games, told = {}, []
    listed = entries(database)
    json.dumps([dict(described(figures)) for figures in statistics(listed)], allow_nan=False)
    entries(database, only_daily=True)
    for entry in listed:
        time.localtime(entry.updated)
        try:
            games[entry.key] = len(load(database, entry.key).cells)
        except StorageError as error:
            told.append(str(error))
    if entry := latest_unfinished(database):
        load(database, entry.key)
    return games, " ".join([*told, database.take_notices() or ""]).strip()


def told_once(home):
    (kept,) = home.glob("damaged-*")
    return f"{LEFT_OUT} A copy of the save file is kept as {kept.name}."


@pytest.fixture
def shell(capsys, monkeypatch):
    def call(command):
        monkeypatch.setattr("sys.stdin", io.StringIO())
        main(command.split())
        return capsys.readouterr()

    return call


@pytest.fixture
def whole(home):
    put(home, saved())
    with closing(Database()) as database:
        games, told = look(database)
    assert (len(games), told) == (8, "")
    return games


@pytest.fixture
def defensive(monkeypatch):
    """SQLite as Apple ships it. Python 3.11 cannot ask for that, so there its effect is given."""
    connect = files.connect

    def keep_the_schema_shut(action, name, *_):
        shut = (action, name) == (sqlite3.SQLITE_PRAGMA, "writable_schema")
        return sqlite3.SQLITE_IGNORE if shut else sqlite3.SQLITE_OK

    def connect_defensively(*arguments):
        connection = connect(*arguments)
        if hasattr(connection, "setconfig"):
            connection.setconfig(sqlite3.SQLITE_DBCONFIG_DEFENSIVE)
        else:
            connection.set_authorizer(keep_the_schema_shut)
        return connection

    monkeypatch.setattr(files, "connect", connect_defensively)


@pytest.mark.parametrize("table", ["games", "shots"])
def test_a_damaged_value_costs_one_game_at_most_and_is_told(home, whole, table):
    with closing(Database()) as database:
        columns = [row["name"] for row in database.read(f"PRAGMA table_info({table})")]
    chance = Random(1)
    for column in sorted(set(columns) - {"id"}):
        for value in BAD_VALUES:
            put(home, saved())
            where = (
                f"{'id' if table == 'games' else 'number = 0 AND game'} = {chance.randint(1, 8)}"
            )
            change(home, f"UPDATE {table} SET {column} = {value} WHERE {where}")
            with closing(Database()) as database:
                games, told = look(database)
            assert len(games.items() & whole.items()) >= 7, (column, value)
            assert told or sorted(games.values()) == sorted(whole.values()), (column, value)
            assert "set aside" not in told, (column, value)
            assert len(list(home.glob("damaged-*"))) == bool(told), (column, value)


def test_flipped_bits_give_no_traceback_and_no_silent_loss(home, whole):
    chance, sound = Random(1), saved()
    used = [at for at, byte in enumerate(sound) if byte]
    headers = [page + at for page in range(0, len(sound), 4096) for at in range(12)]
    for at in chance.sample(used, 60) + chance.sample(headers, 15):
        data = bytearray(sound)
        data[at] ^= 1 << chance.randrange(8)
        put(home, data)
        with closing(Database()) as database:
            games, told = look(database)
            assert told or games == whole, at
            assert played(database, sample(), [0]).record.stored, at


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize(
    ("text", "bit"),
    [
        (b"hits INTEGER", 1),
        (b"CREATE TABLE games", 128),
        (b"shotsshots", 2),
        (b"PRIMARY KEY (game", 4),
        (b"unfinished_games ON", 128),
        (b"SQLite format", 1),
        (b"\x0d", 2),  # the kind of the schema's page
        (b"\2\2\0\x40", 4),
    ],
)
def test_every_game_outlives_a_damaged_schema_or_header(home, whole, defensive, version, text, bit):
    data = bytearray(saved(version))
    start = 100 if text == b"\x0d" else 0  # a count in the header may be this byte too
    data[data.index(text, start)] ^= bit
    put(home, data)
    with closing(Database()) as database:
        remember(database, "any", "write")
        games, told = look(database)
        assert games == whole
        assert told.endswith(". 8 games could be carried over to a new one.")
        assert recall(database, "theme") == "day"
    (aside,) = home.glob("damaged-*.db")
    assert aside.read_bytes() == data


def test_a_table_is_found_wherever_it_starts_and_with_what_is_in_the_log(
    database, home, tmp_path, whole, defensive
):
    moved = "CREATE TABLE own (x); ALTER TABLE shots RENAME TO old"
    shots = next(sql for sql in MIGRATIONS[0] if "TABLE shots" in sql)
    change(home, f"{moved}; {shots}; INSERT INTO shots SELECT * FROM old; DROP TABLE old")
    key = played(database, sample(), [0, 1]).record.key
    path = tmp_path / "copy.db"
    files.copy(database.path, path)
    path.write_bytes(path.read_bytes().replace(b"TABLE games", b"TABLF games"))
    with closing(Database(path)) as copy:
        games, told = look(copy)
    assert games == whole | {key: 2}
    assert "9 games could be carried over" in told


def test_a_repair_that_finds_nothing_does_no_worse_than_none(database, home, whole):
    # The repair knows only our own size of page.
    change(home, "PRAGMA journal_mode = DELETE; PRAGMA page_size = 1024; VACUUM")
    change(home, "DROP INDEX daily_games")
    games, told = look(database)
    assert games == whole
    assert "8 games could be carried over" in told


def test_the_message_says_so_when_no_game_is_carried_over(database, home):
    put(home, saved()[:4096])
    told = look(database)[1]
    assert ". 0 games could be carried over to a new one. Lost in part or whole" in told
    assert "games, settings, puzzles, paper games, drills" in told


@pytest.mark.parametrize(
    ("table", "lost"), [("puzzles", "1 puzzle"), ("drills", "2 drills"), ("papers", "1 paper game")]
)
def test_the_message_counts_what_was_lost(database, home, table, lost):
    put(home, saved())
    ((page,),) = database.read("SELECT rootpage FROM sqlite_master WHERE name = ?", table)
    database.close()
    put(home, saved()[: (page - 1) * 4096] + bytes(4096) + saved()[page * 4096 :])
    assert database.read(f"SELECT * FROM {table}") == []
    told = database.take_notices()
    assert told.endswith(f"8 games could be carried over to a new one. Lost: {lost}.")


def test_the_kept_copy_is_on_the_disk_before_the_file_is_replaced(database, home, monkeypatch):
    put(home, damaged := saved().replace(b"hits INTEGER", b"hitz INTEGER"))
    synced = []

    def fsync(descriptor):
        if database.path.read_bytes() == damaged:
            synced.append(os.fstat(descriptor).st_ino)

    monkeypatch.setattr(os, "fsync", fsync)
    entries(database)
    (kept,) = home.glob("damaged-*.db")
    assert kept.stat().st_ino in synced


@pytest.mark.parametrize("held", ["battleship.db", "battleship.db-wal"])
def test_a_file_that_cannot_be_replaced_is_left_as_it_was(database, home, whole, monkeypatch, held):
    replace = Path.replace

    def as_on_windows(path, target):
        if held in (path.name, Path(target).name) and path.exists():
            raise PermissionError(13, "The file is being used by another process")
        return replace(path, target)

    with closing(sqlite3.connect(database.path)) as other:
        other.executescript("DROP INDEX daily_games; UPDATE settings SET value = '\"night\"'")
        before = sorted(home.iterdir())
        with monkeypatch.context() as patch:
            patch.setattr(Path, "replace", as_on_windows)
            session = played(database, sample(), [0, 1, 2])
        assert "damaged and cannot be replaced" in database.saver.trouble
        assert sorted(home.iterdir()) == before
    session.fire(3)
    assert database.saver.trouble is None
    assert look(database)[0] == whole | {session.record.key: 4}
    assert recall(database, "theme") == "night"  # which was only in the log
    assert len(list(home.glob("damaged-*"))) == 1


def test_tables_and_columns_of_a_later_version_are_carried_over(home, whole):
    step = ["ALTER TABLE games ADD COLUMN note TEXT", "CREATE TABLE notes (words TEXT)"]
    with closing(Database(migrations=(*MIGRATIONS, step))) as database:
        database.write(lambda file: file.execute("INSERT INTO notes VALUES ('kept')"))
        database.write(lambda file: file.execute("UPDATE games SET note = 'kept'"))
        database.close()
        put(home, database.path.read_bytes().replace(b"words TEXT", b"wordz TEXT"))
        assert len(database.read("SELECT 1 FROM notes, games WHERE words = note")) == 8
        assert "set aside" in database.take_notices()


def test_games_between_two_bad_pages_are_carried_over(database, home):
    keys = [played(database, Choices(seed=seed).deal(), [0]).record.key for seed in range(120)]
    database.close()
    data = bytearray(database.path.read_bytes())
    for key in (keys[30], keys[90]):
        page = next(
            at
            for at in range(0, len(data), 4096)
            if data[at] == 13 and key.encode() in data[at : at + 4096]  # a leaf of a table
        )
        data[page : page + 4096] = bytes(4096)
    put(home, data)
    games, told = look(database)
    assert "set aside" in told
    assert {keys[0], keys[60], keys[-1]} <= games.keys()
    assert len(games) > 70


def test_the_game_in_hand_mends_its_own_lost_shots(database, home):
    session = played(database, sample(), [0, 1, 2])
    change(home, "DELETE FROM shots WHERE number = 1; UPDATE games SET fired = 'x'")
    session.fire(3)
    assert database.take_notices() is None
    assert load(database, session.record.key).cells == [0, 1, 2, 3]


@pytest.mark.parametrize("damage", ["layout = '7'", "won = 'x'", "hits = x'00'", "moves = 9"])
def test_resume_passes_over_a_damaged_game_and_says_so(database, home, damage):
    played(database, sample(), [0, 1])
    expected = run("resume").stdout
    played(database, sample("seven"), [0])
    change(home, f"UPDATE games SET {damage} WHERE id = 2")
    result = run("resume")
    assert (result.stdout, result.stderr.decode().strip()) == (expected, told_once(home))


@pytest.mark.parametrize("command", ["stats", "stats --grade", "resume", "play --daily"])
def test_whichever_command_first_meets_a_damaged_game_tells_of_it(database, home, shell, command):
    played(database, sample(), ships(sample()))
    expected = shell("stats --json --grade").out
    played(database, Choices(daily=True).deal(), [0])
    change(home, "UPDATE games SET updated = 1e300 WHERE id = 2")
    said = shell(command).err
    assert told_once(home) in said
    assert "damaged" not in shell(command).err
    assert shell("stats --json") == (expected, "")
    assert len(list(home.glob("damaged-*"))) == 1


@pytest.mark.parametrize(
    ("damage", "flag"),
    [
        ("UPDATE games SET hits = 9 WHERE id = 1", ""),
        ("UPDATE games SET won = NULL WHERE id = 1", ""),
        ("DELETE FROM shots WHERE game = 1 AND number = 3", ""),
        ("UPDATE games SET fired = 300 WHERE id = 1", "--grade"),
        ("UPDATE games SET fired = 300, skill = 1, luck = 0 WHERE id = 1", "--grade"),
    ],
)
def test_a_game_that_does_not_load_is_in_no_figure(database, home, shell, damage, flag):
    for record in (sample(), sample("seven", shots=2)):
        played(database, record, ships(record))
    change(home, damage)
    first = shell(f"stats --json {flag}")
    assert first.err.strip() == told_once(home)
    assert [figures["game"] for figures in json.loads(first.out)["rule_sets"]] == ["seven"]
    assert shell("stats --json") == (first.out, "")
    with closing(Database(next(home.glob("damaged-*")))) as kept:
        assert len(kept.read("SELECT 1 FROM games")) == 2


def test_a_game_that_loads_again_counts_again(database, home, shell):
    played(database, sample(), ships(sample()))
    expected = shell("stats")
    change(home, "UPDATE games SET rules = replace(rules, 'admiral', 'future')")
    assert LEFT_OUT in shell("stats").err
    change(home, "UPDATE games SET rules = replace(rules, 'future', 'admiral')")
    assert shell("stats") == expected


def test_a_damaged_grade_and_a_damaged_fleet_are_told_of(database, home, shell):
    record = Choices(vs="easy", seed=1).deal()
    played(database, record, ships(record))
    change(home, "UPDATE games SET mistakes = '{'")
    assert shell("stats").err.startswith("1 saved grade is damaged and is left out. A copy")
    change(home, """UPDATE games SET duel = '{"placed": true}'""")
    assert placed_fleets(database) == ()
    assert database.take_notices().startswith(LEFT_OUT)


@pytest.mark.skipif(sqlite3.sqlite_version_info < (3, 40), reason="its check misses the order")
def test_games_that_one_misplaced_shot_hides_are_brought_back(database, home, shell):
    for seed in range(8):
        played(database, Choices(seed=seed, shots=9).deal(), range(10, 19))
    database.close()
    # Every search of the page starts at this shot, which now claims to be of a later game.
    middle, stray = bytes([4, 1, 1, 1, 4, 8, 18]), bytes([4, 1, 1, 1, 68, 8, 18])
    put(home, database.path.read_bytes().replace(middle, stray))
    report, said = shell("stats --json")
    assert json.loads(report)["rule_sets"][0]["played"] == 7
    assert said.endswith(f"7 games could be carried over to a new one. {LEFT_OUT}\n")
    assert shell("stats --json") == (report, "")


def test_resume_says_that_the_file_was_set_aside(home):
    put(home, saved().replace(b"hits INTEGER", b"hitz INTEGER"))
    result = run("resume")
    assert b"Resumed after" in result.stdout
    assert b"set aside" in result.stderr
