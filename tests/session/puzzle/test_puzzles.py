"""A puzzle's changes are kept, whatever happens to them."""

import shutil
import time
from contextlib import closing

import pytest

from battleship_textual.puzzle.hints import find_hint
from battleship_textual.puzzle.marks import SHIP
from battleship_textual.puzzle.model import Puzzle
from battleship_textual.puzzle.solving import only_solution
from battleship_textual.session.daily import read_dailies
from battleship_textual.session.puzzle.choices import new_puzzle, next_level, pasted_puzzle
from battleship_textual.session.puzzle.history import (
    best_and_usual,
    best_time_rows,
    first_try,
    puzzle_to_resume,
)
from battleship_textual.session.puzzle.play import PuzzleSession
from battleship_textual.storage.database import Database
from battleship_textual.storage.puzzles import PuzzleRecord, load_puzzle, puzzle_entries
from tests.games import FIXTURES


def begin(database, seed=3, **more):
    return PuzzleSession(new_puzzle(6, "easy", seed, **more), database)


def best_times(database):
    rows = best_time_rows(puzzle_entries(database))
    return {size: times for size, times in rows.items() if times != ["-"] * 3}


def solve(session):
    puzzle = session.record.puzzle
    return session.mark(dict.fromkeys(puzzle.cells(only_solution(puzzle)), SHIP))


def test_changes_undo_and_redo_outlast_the_program(database):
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


def test_a_given_cell_of_any_shape_is_saved_and_the_hints_solve_with_it(database):
    address = "http://pzv.jp/p.html?battleship/6/6/203113214111zm.n//c"
    PuzzleSession(pasted_puzzle(address), database).fill(4)
    session = PuzzleSession(puzzle_to_resume(database), database)
    assert picture(session.state) == "...... ...... ...... ...... ~~~@~~ ......"
    for _ in range(36):
        if not session.state.solved:
            session.mark(find_hint(session.record.puzzle, session.state.marks).marking)
    assert picture(session.state).replace(".", "~") == "~~#~~# ~~#~~~ #~#~## #~~~~~ ~~~@~~ ~~~~~#"


def blank(database):
    """Nothing is given, and only the middle row and column have a count."""
    counts = (None, None, 2, None, None)
    return PuzzleSession(PuzzleRecord(Puzzle((3, 2, 1), counts, counts, "." * 25)), database)


def picture(state):
    return " ".join(state.puzzle.in_rows(state.marks))


@pytest.mark.parametrize(
    ("ships", "filled"),
    [
        ([0], "#.... .~... ..... ..... ....."),  # its corner, and it may still grow
        ([10, 11], "..... ~~~.. ##~~~ ~~~.. ....."),  # a line is met
        ([0, 1, 2], "###~. ~~~~. ..... ..... ....."),  # no ship is longer
        ([0, 1, 2, 23, 24], "###~. ~~~~. ..... ..~~~ ..~##"),  # nor any that is left
        ([0, 1, 2, 3], "####. ~~~~~ ..... ..... ....."),  # too long, so it is not finished
    ],
)
def test_the_obvious_water_follows_from_the_marks_alone_in_one_change(database, ships, filled):
    session = blank(database)
    before = session.mark(dict.fromkeys(ships, SHIP)).marks
    assert (picture(session.fill_obvious()), session.state.tags) == (filled, ())
    session.fill_obvious()
    assert session.step(-1).marks == before


def test_automatic_water_is_part_of_its_change_and_is_remembered(database):
    blank(database).switch_auto_water()
    session = blank(database)
    assert picture(session.mark({0: SHIP})) == "#.... .~... ..... ..... ....."
    assert session.step(-1).marks == "." * 25
    for _ in range(3):  # a click too many leaves no water behind
        session.mark({6: session.next_mark(6)})
    assert session.state.marks == "." * 25
    session.switch_auto_water()
    assert blank(database).mark({0: SHIP}).marks.count("~") == 0


def test_automatic_water_goes_with_its_ship_however_long_ago_that_was_marked(database):
    session = blank(database)
    session.switch_auto_water()
    for marking in ({12: "~"}, {6: SHIP}, {8: SHIP}, {24: SHIP}):
        session.mark(marking)
    again = PuzzleSession(puzzle_to_resume(database), database)
    before = picture(again.state)
    assert before == "~.~.~ .#.#. ~.~.~ ...~. ....#"
    assert picture(again.mark({6: "."})) == "..~.~ ...#. ..~.~ ...~. ....#"
    assert picture(again.mark({8: "~"})) == "..... ...~. ..~.. ...~. ....#"  # C3 was by hand
    again.step(-1)
    assert picture(again.step(-1)) == before
    again.mark({0: "."})
    assert picture(again.mark({2: "."})) == "....~" + before[5:]


def test_a_trial_outlasts_the_program_and_is_kept_or_taken_back_in_one_step(database):
    session = blank(database)
    firm = session.mark({0: "~", 1: "~"}).marks
    session.switch_trial()
    session.mark({1: ".", 12: SHIP})
    tried = session.fill_obvious().marks
    again = PuzzleSession(puzzle_to_resume(database), database)
    assert again.state.puzzle == session.state.puzzle
    assert [again.state.on_trial(cell) for cell in (0, 12, 6)] == [False, True, True]
    states = again.erase_trial(), again.step(-1), again.switch_trial(), again.erase_trial()
    assert [(state.marks, state.checkpoint) for state in states] == [
        (firm, None),
        (tried, firm),
        (tried, None),
        (tried, None),
    ]
    again.switch_trial()
    assert again.restart().checkpoint is None


def test_a_time_is_compared_with_the_others_of_its_kind(database):
    for seed, seconds in enumerate((50, 10, 20, 5)):
        session = begin(database, seed)
        session.record.seconds = seconds
        solve(session)
    entries = puzzle_entries(database)
    assert best_and_usual(entries, session.record) == (10, 20)
    assert best_and_usual(entries, new_puzzle(6, "medium", 1)) is None
    ladder = [next_level(*kind) for kind in ((6, "easy"), (6, "hard"), (10, "hard"))]
    assert ladder == [(6, "medium"), (8, "hard"), None]


def test_the_clock_counts_only_while_it_runs(database, monkeypatch):
    now = [0.0]
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    session = begin(database)
    for running, seconds in ((True, 5), (False, 100), (True, 7)):
        session.run_clock(running)
        now[0] += seconds
    assert solve(session).solved
    now[0] += 50
    assert (session.tick().seconds, best_times(database)) == (12, {"6x6": ["0:12", "-", "-"]})


def test_only_a_first_unassisted_try_is_for_the_record(database):
    helped = begin(database)
    helped.show_hint(find_hint(helped.record.puzzle, helped.state.marks))
    assert (solve(helped).tags, solve(begin(database)).tags) == (("assisted",), ("seen before",))
    assert best_times(database) == {}


def test_the_daily_puzzle_is_taken_up_again_and_makes_a_streak(database):
    session = begin(database, None, daily=True)
    solve(session)
    assert first_try(database, new_puzzle(6, "easy", daily=True)).key == session.record.key
    assert read_dailies(database).streak == 1
    assert session.share_text().endswith(f"--seed {session.record.daily:%Y%m%d}")


def test_two_copies_of_one_puzzle_both_keep_their_changes(database):
    one = begin(database)
    one.fill(0)
    other = PuzzleSession(load_puzzle(database, one.record.key), database)
    marks = {one.fill(1).marks, other.fill(2).marks}
    stored = (load_puzzle(database, entry.key) for entry in puzzle_entries(database))
    assert {PuzzleSession(record, database).state.marks for record in stored} == marks
    assert (one.state.tags, other.state.tags) == ((), ("seen before",))
    assert database.take_notices().endswith("a separate puzzle. It sets no record.")


@pytest.mark.parametrize("first", ["the looker leaves", "the player moves"])
def test_looking_in_another_window_changes_nothing(database, first):
    player = begin(database, None, daily=True)
    player.fill_obvious()
    with closing(Database()) as other:
        looker = PuzzleSession(puzzle_to_resume(other), other)
        looker.run_clock(True)
        steps = [lambda: looker.run_clock(False), lambda: player.step(-1)]
        for step in steps if first == "the looker leaves" else steps[::-1]:
            step()
        resumed = puzzle_to_resume(other)
        assert (resumed.key, resumed.done, other.take_notices()) == (player.record.key, 0, None)
    assert solve(player).tags == ("daily",)
    assert (len(puzzle_entries(database)), read_dailies(database).streak) == (1, 1)


def test_a_hint_in_another_window_counts_against_the_one_try(database):
    player = begin(database)
    player.fill_obvious()
    looker = PuzzleSession(puzzle_to_resume(database), database)
    player.step(-1)
    looker.show_hint(find_hint(looker.record.puzzle, looker.state.marks))
    assert (solve(player).tags, len(puzzle_entries(database))) == (("assisted",), 1)


def test_a_second_try_is_told_that_it_sets_no_record(database):
    for _ in range(2):
        assert database.take_notices() is None
        begin(database).fill_obvious()
    assert "begun this puzzle before" in database.take_notices()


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
    assert database.take_notices().startswith("1 saved puzzle is damaged and is left out. A copy")
    database.close()
    with closing(Database()) as next_run:
        assert [entry.key for entry in puzzle_entries(next_run)] == [older.record.key]
        assert next_run.take_notices() is None


def test_a_stored_puzzle_opens_whole(database, home):
    home.mkdir()
    shutil.copy(FIXTURES / "saves" / "version-3.db", database.path)
    record = load_puzzle(database, "puzzle")
    assert (record.puzzle, record.seed) == (new_puzzle(6, "easy", 3).puzzle, 3)
    assert (len(record.changes), record.done, set(record.changes[0].marks.values())) == (
        2,
        1,
        {"~"},
    )
    assert PuzzleSession(record, database).state.checkpoint is None
