from dataclasses import replace

import pytest

from battleship_textual import GAMES, deal
from battleship_textual.engine.match import LEVELS, Side, Turns
from battleship_textual.session.game.choices import Choices, another
from battleship_textual.session.game.play import Session
from battleship_textual.session.review.replay import GameReplay
from battleship_textual.storage.games import load
from battleship_textual.storage.history import entries
from tests.duels import play_duel
from tests.games import board_file, played, sample, ships, water


def replies(session):
    return session.state.own.view.shots


@pytest.mark.parametrize("turns", Turns)
@pytest.mark.parametrize("level", LEVELS)
def test_seeded_duels_end_with_one_fleet_sunk(database, level, turns):
    for seed in range(len(GAMES)):
        session, _ = play_duel(database, level, turns, seed)
        state = session.state
        assert sorted([all(state.target.sunk), all(state.own.sunk)]) == [False, True]
        assert state.ending.won == all(state.target.sunk)
        assert len({shot.cell for shot in replies(session)}) == len(replies(session))
        assert load(database, session.record.key) == session.record


@pytest.mark.parametrize("level", LEVELS)
def test_the_computer_fires_alike_at_two_fleets_until_their_answers_differ(database, level):
    agreed = 0
    for seed in range(6):
        record = Choices(vs=level, seed=seed).deal()
        moved = replace(record.duel, fleet=deal(record.rules, f"other {seed}"))
        other = replace(record, duel=moved, cells=[], key="other" + record.key)
        one, two = (replies(played(database, game, water(game)[:12])) for game in (record, other))
        for first, second in zip(one, two, strict=True):
            assert first.cell == second.cell
            agreed += 1
            if first != second:
                break
    assert agreed > 12


@pytest.mark.parametrize("level", LEVELS)
def test_the_computer_does_not_open_the_same_way_each_game(database, level):
    games = (played(database, Choices(vs=level, seed=seed).deal(), [0]) for seed in range(12))
    assert len({replies(session)[0].cell for session in games}) > 2


def test_resuming_does_not_change_what_the_computer_does(database):
    whole = played(database, Choices(vs="normal", seed=1).deal(), range(10))
    key = played(database, Choices(vs="normal", seed=1).deal(), range(5)).record.key
    assert replies(played(database, load(database, key), range(5, 10))) == replies(whole)


def test_a_salvo_is_marked_unmarked_and_answered_together(database):
    record = Choices(vs="easy", turns=Turns.SALVO, seed=1).deal()
    session = Session(replace(record, duel=replace(record.duel, first=Side.PLAYER)), database)
    hit = ships(record)[0]
    first, second, third, fourth = water(record)[:4]
    for cell in (hit, first, second, first):
        state = session.fire(cell)
    assert (state.target.marks, state.target.view.shots, state.salvo) == ((hit, second), (), 4)
    session.fire(third)
    state = session.fire(fourth)
    assert [shot.cell for shot in state.target.view.shots] == [hit, second, third, fourth]
    assert (state.target.marks, len(replies(session))) == ((), 4)


def test_a_shot_of_a_salvo_is_reviewed_on_what_was_known_at_its_start(database):
    record = Choices(vs="easy", turns=Turns.SALVO, seed=1).deal()
    replay = GameReplay(played(database, record, water(record)[:8]).record)
    assert (len(replay.target(6).view.shots), len(replay.target(6).marks)) == (4, 2)


@pytest.mark.parametrize("first", Side)
def test_a_duel_is_kept_from_the_first_shot_of_either_side(database, first):
    record = Choices(vs="easy").deal()
    record.duel = replace(record.duel, first=first)
    session = Session(record, database)
    assert len(replies(session)) == len(entries(database)) == session.state.under_way == first
    session.fire(0)
    assert len(load(database, record.key).cells) == 2 + first


def test_a_fleet_from_a_file_stays_for_new_games_and_a_dealt_one_does_not():
    record = Choices(vs="easy", fleet_file=board_file("admiral")).deal()
    assert another(another(record)).duel.fleet == sample().layout
    record = Choices(vs="easy").deal()
    assert {another(record).duel.fleet for _ in range(3)} != {record.duel.fleet}
