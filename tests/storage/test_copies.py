"""Backups, and files that are or once were read-only."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from battleship_textual.session.game.choices import Choices
from battleship_textual.storage.database import Database
from battleship_textual.storage.history import entries
from battleship_textual.storage.schema import MIGRATIONS
from tests.games import FIXTURES, played, posix_only, run, sample, ships

# Root may write anywhere, so the program gives that up once it is loaded.
AS_A_USER = """
import os, sys, encodings.utf_8_sig, locale
import battleship_textual.cli.commands, battleship_textual.cli.stats
import battleship_textual.line_mode.game
from battleship_textual.cli import main
if "--grade" in sys.argv:
    import battleship_textual.coach.review, numpy.random, rich.progress, rich.status
os.getuid() or os.setuid(65534)
main(sys.argv[1:])
"""


@pytest.fixture
def home(home, monkeypatch):
    """A folder that another user can reach, which pytest's own is not."""
    with TemporaryDirectory() as folder:
        monkeypatch.setenv("BATTLESHIP_HOME", folder)
        yield Path(folder)


def as_a_user(home, *arguments, typed=""):
    if os.getuid() == 0:
        for path in (home, *home.iterdir()):
            os.chown(path, 65534, 65534)
    command = [sys.executable, "-c", AS_A_USER, *arguments]
    return subprocess.run(command, input=typed, capture_output=True, text=True)


@pytest.mark.parametrize("version", range(1, len(MIGRATIONS) + 1))
@pytest.mark.parametrize("way", ["vacuum", "dump", "dump with CRLF"])
def test_a_copy_just_works(database, tmp_path, version, way):
    original = shutil.copy(FIXTURES / "saves" / f"version-{version}.db", tmp_path / "original.db")
    with closing(sqlite3.connect(original)) as file:
        file.executescript("ANALYZE; CREATE INDEX my_own ON games (score)")
        if way == "vacuum":
            file.execute("VACUUM INTO ?", (str(database.path),))
        else:
            dump = "\n".join(file.iterdump()).replace("\n", "\n" if way == "dump" else "\r\n")
            with closing(sqlite3.connect(database.path)) as copy:
                copy.executescript(dump)
    with closing(Database(original)) as source:
        assert entries(database) == entries(source)
    assert database.take_notices() is None
    assert played(database, sample(), [0]).record.stored
    assert database.read("PRAGMA journal_mode")[0][0] == "wal"
    assert database.read("PRAGMA user_version")[0][0] == len(MIGRATIONS)


@posix_only
def test_saving_comes_back_after_the_file_was_read_only(database, home):
    played(database, sample(), [0])
    database.close()
    database.path.chmod(0o444)
    assert "read-only" in as_a_user(home, "resume", typed="J9\n").stderr
    database.path.chmod(0o644)
    assert as_a_user(home, "resume", typed="J9\n").stderr == ""
    assert entries(database)[0].fired == 2


@posix_only
@pytest.mark.parametrize("state", ["closed", "in the log", "oldest version"])
def test_stats_reads_a_read_only_folder(database, home, tmp_path, state):
    with closing(Database(tmp_path / "battleship.db")) as source:
        played(source, sample(), ships(sample()))
        if state == "closed":
            source.close()
        for path in [source.path, *tmp_path.glob("*-wal")]:
            shutil.copy(path, home)
    if state == "oldest version":
        database.path.with_name("battleship.db-wal").unlink()
        shutil.copy(FIXTURES / "saves" / "version-1.db", database.path)
    before = {path: path.read_bytes() for path in home.iterdir()}
    home.chmod(0o555)
    result = as_a_user(home, "stats", "--json")
    home.chmod(0o755)
    assert {path: path.read_bytes() for path in home.iterdir()} == before
    assert json.loads(result.stdout)["rule_sets"]
    assert (result.stdout, result.stderr) == (run("stats", "--json").stdout.decode(), "")


@posix_only
def test_a_read_only_file_tells_of_damage_gets_no_copy_and_cannot_be_graded(database, home):
    for seed in (1, 2):
        record = Choices(seed=seed).deal()
        played(database, record, ships(record))
    database.write(lambda file: file.execute("UPDATE games SET hits = 9 WHERE id = 2"))
    database.close()
    database.path.chmod(0o444)
    assert as_a_user(home, "stats", "--grade").stderr.splitlines() == [
        "1 saved game is damaged and is left out. "
        "No copy of the save file is kept: the save file or its folder is read-only.",
        "battleship: Games cannot be graded: the save file or its folder is read-only.",
    ]
    assert not list(home.glob("damaged-*"))
