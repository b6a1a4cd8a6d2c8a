from contextlib import closing

import pytest

from battleship_textual.session.paper.play import PaperSession, describe_answer, unfinished_paper
from battleship_textual.storage.database import Database
from battleship_textual.storage.history import entries, latest_unfinished
from tests.games import followed, played, sample
from tests.storage.test_damage import SPOILT, change, put, saved

STORED = ["E5 hit", "E6 hit", "E7 sunk cruiser", "A1 hit"]


def written(record):
    return [describe_answer(record.rules, shot) for shot in record.answers]


def test_a_stored_game_opens_with_its_undone_edit(database, home):
    put(home, saved(4))
    session = PaperSession(unfinished_paper(database), database)
    assert (session.record.title, written(session.record)) == ("Classic 8x8 on paper", STORED)
    session.redo()
    assert written(unfinished_paper(database)) == [*STORED, "H8 miss"]


def test_an_older_file_gains_papers_and_they_stay_out_of_its_games(database, home):
    put(home, saved(3))
    real = played(database, sample(), [0]).record
    before = entries(database)
    record = followed(database, "admiral", "A1 hit", size=5, fleet=(2, 2), touching=False).record
    assert unfinished_paper(database) == record
    assert (entries(database), latest_unfinished(database).key) == (before, real.key)


def test_a_finished_game_is_not_taken_up(database):
    session = followed(database, "admiral", "A1 sunk", fleet=(1,))
    assert unfinished_paper(database) is None
    session.undo()
    assert unfinished_paper(database) == session.record


def test_two_copies_lose_no_answer(database):
    first = followed(database, "admiral", "A1 miss", fleet=(1,))
    with closing(Database()) as other:
        second = PaperSession(unfinished_paper(other), other)
        first.accept(first.consider_text("B1 miss"))
        assert "another window" in second.accept(second.consider_text("C1 miss")).news
        assert written(unfinished_paper(other)) == ["A1 miss", "C1 miss"]
        assert second.accept(second.consider_text("D1 sunk")).news is None
    assert written(unfinished_paper(database)) == ["A1 miss", "B1 miss"]


def test_the_game_goes_on_unsaved_and_is_saved_when_it_can_be(database, home):
    home.write_text("in the way")
    assert unfinished_paper(database) is None
    session = followed(database, "classic", "A1 hit")
    assert "not being saved: a file is in the way" in session.state.unsaved
    home.unlink()
    session.leave()
    assert written(unfinished_paper(database)) == ["A1 hit"]


def test_a_salvage_carries_it_over(database, home):
    put(home, saved(4).replace(b"TABLE papers", b"TABLF papers"))
    assert written(unfinished_paper(database)) == STORED
    assert "set aside" in database.take_news()


@pytest.mark.parametrize("column", ["rules", "edits", "done", "revision"])
def test_a_damaged_game_is_left_out_and_told_of_once(home, column):
    impossible = [f"replace(edits, '[36,', '[{cell},')" for cell in (63, 99)]
    for value in (*SPOILT, *impossible):
        put(home, saved(4))
        change(home, f"UPDATE papers SET {column} = {value}")
        with closing(Database()) as database:
            assert unfinished_paper(database) is None, value
            assert database.take_news().startswith("1 saved paper is damaged and is left out.")
    with closing(Database()) as database:
        assert (unfinished_paper(database), database.take_news()) == (None, None)
