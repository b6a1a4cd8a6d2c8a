"""Whatever is wrong with the save file, the game goes on and says so."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from battleship_textual.storage.games import load
from battleship_textual.storage.history import entries
from tests.games import played, posix_only, sample


def test_a_folder_that_cannot_be_made(database, home):
    home.write_text("a file is in the way")
    session = played(database, sample(), [0, 1])
    assert len(session.state.target.view.shots) == 2
    cause = "a file is in the way of the save folder."
    told = f"This game is not being saved: {cause}"
    if os.name == "posix":  # Windows only says that there is no save yet
        told = f"Saved games cannot be read: {cause} {told}"
    assert database.take_notices() == told


@posix_only
def test_a_read_only_folder(home):
    home.mkdir(0o555)
    # Root may write anywhere, so the program gives that up once it is loaded.
    program = (
        "import os, sys; os.chdir(sys.argv[1]); os.environ['BATTLESHIP_HOME'] = '.'\n"
        "import battleship_textual.cli.commands, battleship_textual.line_mode.game\n"
        "import encodings.utf_8_sig, locale\n"
        "from battleship_textual.cli import main\n"
        "os.getuid() or os.setuid(65534)\n"
        "main(['play'])"
    )
    result = subprocess.run(
        [sys.executable, "-c", program, home], input="A1\nA2\n", capture_output=True, text=True
    )
    assert "Shots left: 31" in result.stdout
    assert result.stderr.splitlines() == [
        "This game is not being saved: the save folder cannot be written to.",
        "What could not be saved is lost.",
    ]
    assert list(home.iterdir()) == []


@posix_only
def test_a_full_disk(home):
    program = (
        "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))\n"
        "from battleship_textual.cli import main; main(['play'])"
    )
    result = subprocess.run(
        [sys.executable, "-B", "-c", program], input="A1\nA2\n", capture_output=True, text=True
    )
    assert "Shots left: 31" in result.stdout
    assert result.stderr.startswith("This game is not being saved: the disk is full")


def test_leaving_tries_once_more(database, home):
    home.write_text("a file is in the way")
    session = played(database, sample(), [0, 1])
    home.unlink()
    database.saver.catch_up()
    assert load(database, session.record.key).cells == [0, 1]


@pytest.mark.parametrize("damage", ["text", "truncated", "overwritten", "foreign"])
def test_a_damaged_file_is_set_aside_untouched(database, home, damage):
    session = played(database, sample(), [0])
    database.close()
    sound = database.path.read_bytes()
    if damage == "foreign":
        database.path.unlink()
        with closing(sqlite3.connect(database.path)) as other:
            other.execute("CREATE TABLE recipes (name)")
    else:
        database.path.write_bytes(
            {
                "text": b"this is no database" * 50,
                "truncated": sound[:5000],
                "overwritten": sound[:4096] + b"\xff" * (len(sound) - 4096),
            }[damage]
        )
    damaged = database.path.read_bytes()
    session.fire(1)
    (aside,) = home.glob("damaged-*.db")
    assert aside.read_bytes() == damaged
    assert aside.name in database.take_notices()
    assert load(database, session.record.key).cells == [0, 1]


@posix_only
def test_a_file_deleted_during_a_game_is_written_again(database, home):
    session = played(database, sample(), [0])
    for path in home.iterdir():
        path.unlink()
    session.fire(1)
    database.close()
    assert load(database, entries(database)[0].key).cells == [0, 1]


def test_a_file_from_a_newer_release_is_left_alone(database, home):
    home.mkdir()
    with closing(sqlite3.connect(database.path)) as newer:
        newer.executescript("CREATE TABLE future (x); PRAGMA user_version = 99")
    before = database.path.read_bytes()
    played(database, sample(), [0, 1])
    assert "newer release" in database.saver.trouble
    assert [path.read_bytes() for path in home.iterdir()] == [before]
