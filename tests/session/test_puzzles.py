"""A puzzle's moves are kept, whatever happens to them."""

import shutil
import time
from contextlib import closing

import pytest

from battleship_textual.puzzle.marks import SHIP, find_hint
from battleship_textual.puzzle.solving import only_solution
from battleship_textual.session.puzzle_choices import (
    best_times,
    first_try,
    new_puzzle,
    puzzle_streak,
    puzzle_to_resume,
)
from battleship_textual.session.puzzle_play import PuzzleSession
from battleship_textual.storage.database import Database
from battleship_textual.storage.puzzles import load_puzzle, puzzle_entries
from tests.games import FIXTURES


def begin(database, seed=3, **more):
    return PuzzleSession(new_puzzle(6, "easy", seed, **more), database)


def solve(session):
    puzzle = session.record.puzzle
    return session.mark(dict.fromkeys(puzzle.cells(only_solution(puzzle)), SHIP))


def test_moves_undo_and_redo_outlast_the_program(database):
    session = begin(database)
    seen = [
        session.state.marks,
        session.fill(0).marks,
        session.fill(11).marks,
        session.restart().marks,
    ]
    assert (len(set(seen)), seen[3]) == (3, seen[0])
    session.step(-1)
    again = PuzzleSession(puzzle_to_resume(database), database)
    assert [again.step(by).marks for by in (1, 1, -1, -1, -1, -1)] == [
        seen[n] for n in (3, 3, 2, 1, 0, 0)
    ]


def test_the_clock_counts_only_while_it_runs(database, monkeypatch):
    now = [0.0]
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    session = begin(database)
    for running, seconds in ((True, 5), (False, 100), (True, 7)):
        session.run_clock(running)
        now[0] += seconds
    assert solve(session).solved
    now[0] += 50
    assert (session.tick().seconds, best_times(puzzle_entries(database))) == (12, {(6, "easy"): 12})


def test_only_a_first_unassisted_try_is_for_the_record(database):
    helped = begin(database)
    helped.show_hint(find_hint(helped.record.puzzle, helped.state.marks))
    assert (solve(helped).tags, solve(begin(database)).tags) == (("assisted",), ("seen before",))
    assert best_times(puzzle_entries(database)) == {}


def test_the_daily_puzzle_is_taken_up_again_and_makes_a_streak(database):
    session = begin(database, None, daily=True)
    solve(session)
    assert first_try(database, new_puzzle(6, "easy", daily=True)).key == session.record.key
    assert puzzle_streak(puzzle_entries(database)) == 1
    assert session.share_text().endswith(f"--seed {session.record.daily:%Y%m%d}")


def test_two_copies_of_one_puzzle_both_keep_their_moves(database):
    one = begin(database)
    one.fill(0)
    other = PuzzleSession(load_puzzle(database, one.record.key), database)
    marks = {one.fill(1).marks, other.fill(2).marks}
    stored = (load_puzzle(database, entry.key) for entry in puzzle_entries(database))
    assert {PuzzleSession(record, database).state.marks for record in stored} == marks


@pytest.mark.parametrize(
    "damage",
    [
        'moves = \'[{"99": "~"}]\'',
        "moves = x'ff'",
        "done = 7",
        "seconds = 'long'",
        "text = 5",
        "seed = 'x'",
        "updated = 1e300",
    ],
)
def test_a_damaged_puzzle_costs_only_itself_and_is_told_of(database, damage):
    older, latest = begin(database, 1), begin(database, 2)
    for session in (older, latest):
        session.fill(0)
        session.fill(1)
    database.write(lambda file: file.execute(f"UPDATE puzzles SET {damage} WHERE id = 2"))
    assert puzzle_to_resume(database).key == older.record.key
    assert database.take_news().startswith("1 saved puzzle is damaged and is left out. A copy")
    database.close()
    with closing(Database()) as next_run:
        assert [entry.key for entry in puzzle_entries(next_run)] == [older.record.key]
        assert next_run.take_news() is None


def test_a_stored_puzzle_opens_whole(database, home):
    home.mkdir()
    shutil.copy(FIXTURES / "saves" / "version-3.db", database.path)
    record = load_puzzle(database, "puzzle")
    assert (record.puzzle, record.seed) == (new_puzzle(6, "easy", 3).puzzle, 3)
    assert (len(record.moves), record.done, set(record.moves[0].values())) == (2, 1, {"~"})
