import pytest

from battleship_textual import GAMES
from battleship_textual.session.game.play import Session
from battleship_textual.session.game.sharing import share_text
from battleship_textual.session.review.replay import GameReplay
from battleship_textual.storage.games import Record, load
from tests.games import played, sample, ships, water

HIT, SUNK = "Congratulations! You hit a ship.", "Congratulations! You sunk a ship."


def said(state):
    return [message for line in state.latest for message in line.messages]


def test_admirals_messages(database):
    session = Session(sample(), database)
    assert said(session.fire("A1")) == ["Unfortunately, you missed."]
    assert said(session.fire("B3")) == [HIT]
    assert said(session.fire("E6")) == [HIT, SUNK]
    assert "already targeted" in said(session.fire("E6"))[0]
    assert "A1 to J10" in said(session.fire("K1"))[0]
    assert session.state.target.view.shots_left == 30


@pytest.mark.parametrize(("misses", "points"), [(0, 23), (22, 1), (23, 0)])
def test_a_win_scores_the_shots_left_even_with_the_last_shot(database, misses, points):
    record = sample()
    state = played(database, record, water(record)[:misses] + ships(record)).state
    assert said(state) == [HIT, SUNK, f"Congratulations! You won the game with {points} points."]
    assert state.target.layout == record.layout


def test_out_of_shots(database):
    record = sample()
    state = played(database, record, water(record)[:33]).state
    assert said(state) == ["Unfortunately, you missed.", "Unfortunately, you lost."]
    assert (state.ending.won, state.target.layout) == (False, record.layout)


def test_seven_shows_its_score_either_way(database):
    record = sample("seven")
    ending = played(database, record, ships(record)[:6] + water(record)[:46]).state.ending
    assert ending.message == "You are out of turns. Final score: 2."
    assert ending.score == "Score: 2 of 7 ships sunk"


def test_classic_names_what_sank(database):
    record = sample("numbers")
    assert said(played(database, record, [25, 26]).state) == ["Hit!"]
    state = played(database, Record(GAMES["classic"], record.layout), [54, 55, 56]).state
    assert said(state) == [HIT, "You sunk the submarine, length 3."]
    assert state.target.sunk == (False, False, False, True, False)


def test_open_mode_leaves_the_game_assisted_for_good(database):
    session = played(database, sample(), [0])
    assert (session.state.target.layout, session.state.tags) == (None, ())
    assert session.show_ships(True).target.layout == session.record.layout
    state = session.show_ships(False)
    assert (state.target.layout, state.tags) == (None, ("assisted",))
    assert load(database, session.record.key).assisted


def test_a_wreck_shows_only_once_it_is_certain(database):
    session = played(database, sample(), ["B3", "B4", "B5", "B6"])
    assert (session.state.target.wrecks, any(session.state.target.sunk)) == ((), False)
    target = session.fire("E6").target
    assert (target.wrecks, target.sunk) == (((45,),), (False, False, False, True))
    assert session.fire("A1").target.wrecks == ((45,),)


def test_a_wreck_that_only_open_mode_showed_is_forgotten(database):
    session = played(database, sample(), ["B3", "B4", "B5", "B6"])
    assert session.show_ships(True).target.wrecks == ((12, 13, 14, 15),)
    assert session.show_ships(False).target.wrecks == ()


def test_a_shared_result_names_no_cell(database):
    session = played(database, sample(shots=3), ["A1", "B3", "E6"])
    title, result, squares, command = share_text(session).splitlines()
    assert (title, squares) == ("Battleship: Admiral 10x10, 3 shots", "🟦🟧🟥")
    assert result == "Lost. 1 of 4 sunk, 2 cells hit"
    assert command.startswith("battleship play --code 1")


def test_the_replay_of_an_unfinished_game_hides_its_ships(database):
    replay = GameReplay(played(database, sample(), [0, 12]).record)
    assert [replay.target(step).layout for step in range(3)] == [None] * 3
    assert [len(replay.target(step).view.shots) for step in range(3)] == [0, 1, 2]
