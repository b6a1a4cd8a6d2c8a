import subprocess
import sys
from contextlib import closing

import pytest

from battleship_textual.session.paper.play import PaperSession, describe_answer
from battleship_textual.storage.database import Database
from battleship_textual.storage.history import entries, latest_unfinished
from battleship_textual.storage.papers import latest_paper
from tests.games import followed, played, posix_only, sample
from tests.storage.test_damage import BAD_VALUES, change, put, saved

STORED = ["E5 hit", "E6 hit", "E7 sunk cruiser", "A1 hit"]


def written(record):
    return [describe_answer(record.rules, shot) for shot in record.answers]


def test_a_stored_game_opens_with_its_undone_edit(database, home):
    put(home, saved(4))
    session = PaperSession(latest_paper(database), database)
    assert (session.record.title, written(session.record)) == ("Classic 8x8 on paper", STORED)
    session.step(1)
    assert written(latest_paper(database)) == [*STORED, "H8 miss"]


def test_an_older_file_gains_papers_and_they_stay_out_of_its_games(database, home):
    put(home, saved(3))
    real = played(database, sample(), [0]).record
    before = entries(database)
    record = followed(database, "admiral", "A1 hit", size=5, fleet=(2, 2), touching=False).record
    assert latest_paper(database) == record
    assert (entries(database), latest_unfinished(database).key) == (before, real.key)


def test_a_finished_game_is_not_taken_up(database):
    session = followed(database, "admiral", "A1 sunk", fleet=(1,))
    assert latest_paper(database) is None
    session.step(-1)
    assert latest_paper(database) == session.record


@posix_only
def test_a_full_disk_gives_the_cause_and_no_blank_game(database):
    record = followed(database, "classic", "A1 hit").record
    database.close()
    program = (
        "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (0, -1))\n"
        "from battleship_textual.cli import main; raise SystemExit(main(['paper']))"
    )
    command = [sys.executable, "-B", "-c", program]
    result = subprocess.run(command, input="B2 miss\n", capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (2, "")
    assert "cannot be read: the disk is full" in result.stderr
    assert latest_paper(database) == record


def test_a_salvage_carries_it_over(database, home):
    put(home, saved(4).replace(b"TABLE papers", b"TABLF papers"))
    assert written(latest_paper(database)) == STORED
    assert "set aside" in database.take_notices()


@pytest.mark.parametrize("column", ["rules", "edits", "done", "revision"])
def test_a_damaged_game_is_left_out_and_told_of_once(home, column):
    impossible = [f"replace(edits, '[36,', '[{cell},')" for cell in (63, 99)]
    for value in (*BAD_VALUES, *impossible):
        put(home, saved(4))
        change(home, f"UPDATE papers SET {column} = {value}")
        with closing(Database()) as database:
            assert latest_paper(database) is None, value
            assert database.take_notices().startswith("1 saved paper is damaged and is left out.")
    with closing(Database()) as database:
        assert (latest_paper(database), database.take_notices()) == (None, None)
