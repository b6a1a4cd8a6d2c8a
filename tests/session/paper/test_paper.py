from random import Random

import pytest

from battleship_textual import GAMES, Answer, Game, RulesError, Shot, View, deal
from battleship_textual.engine.answers import on_paper
from battleship_textual.engine.notation import cell_name
from battleship_textual.odds import ImpossiblePositionError
from battleship_textual.odds.probability import odds
from battleship_textual.odds.wrecks import has_layout
from battleship_textual.players.strategies import PLAYERS
from battleship_textual.session.coaching import hint_for
from battleship_textual.session.paper import faults
from battleship_textual.session.paper.play import describe_answer, new_paper
from battleship_textual.session.state import BoardState
from tests.games import followed
from tests.positions import parse_position


def written(state):
    return ", ".join(describe_answer(state.target.rules, shot) for shot in state.answers)


def enter(session, text):
    return session.accept(session.consider_text(text))


@pytest.mark.parametrize("name", GAMES)
def test_true_answers_are_taken_to_the_end_whatever_the_shot_limit(database, name):
    session, chance = followed(database, name), Random(1)
    rules = session.record.rules
    game = Game(rules, deal(rules, 1))
    while not game.over:
        assert not session.state.finished
        shot = game.fire(PLAYERS["hunter"].shot(game.view(), chance))
        assert enter(session, describe_answer(rules, shot)).refusal is None
    assert session.state.finished
    assert session.state.target.view == game.view()
    late = session.consider(Shot(game.view().unopened[0], Answer.MISS))
    assert late.refusal == "Every ship is already sunk."
    assert not session.step(-1).finished


def test_corrections_keep_their_place_and_are_undone_like_answers(database):
    session = followed(database, "classic", "A1 miss", "C3 miss", "E5 hit", "A1 hit")
    assert written(session.accept(session.consider_erasing(22))) == "A1 hit, E5 hit"
    assert written(session.step(-1)) == "A1 hit, C3 miss, E5 hit"
    assert written(session.step(-1)) == "A1 miss, C3 miss, E5 hit"
    assert written(session.step(1)) == "A1 hit, C3 miss, E5 hit"
    enter(session, "J1 miss")
    assert session.step(1).refusal == "There is nothing to redo."
    assert followed(database, "classic").step(-1).refusal == "There is nothing to undo."


@pytest.mark.parametrize(
    ("game", "lines", "why", "suspects"),
    [
        ("classic", "A1 h, J9 m, A2 m, B1 m", "would fit the hit at A1", {"A1", "A2"}),
        ("classic", "A1 h, A2 m, A3 h, A4 battleship", "battleship is 4 long here", {"A2"}),
        ("classic", "A1 h, A2 destroyer", "destroyer is 3 long here", set()),
        ("classic", "A1 h, A2 h, A3 submarine, A1 m", "hits before A3", {"A3"}),
        ("classic", "A1 h, A2 patrol, C1 h, C2 sunk 2", "No ship of length 2 is left", {"A2"}),
        ("classic", "A1 h, A1 h", "A1 already has that answer", set()),
        ("russian", "E5 sunk, A1 m, F6 h", "never touch", {"E5"}),
        ("numbers", "1 h, 2 m, 11 m", "would fit the hit at 1.", {"1", "2"}),
        ("seven", "1 1 h, 1 2 m", "Ships lie across", {"1 1"}),
    ],
)
def test_an_impossible_answer_says_why_and_changes_nothing(database, game, lines, why, suspects):
    *earlier, last = lines.split(", ")
    session = followed(database, game, *earlier)
    before, state = session.state, enter(session, last)
    assert why in state.refusal
    assert {cell_name(state.target.rules, cell) for cell in state.suspects} == suspects
    assert (state.answers, len(session.record.edits)) == (before.answers, len(earlier))


def test_a_slow_machine_names_the_same_suspects(database, monkeypatch):
    monkeypatch.setattr(faults, "_PATIENCE", -1)
    assert enter(followed(database, "classic", "A1 h", "A2 m"), "B1 m").suspects == (0, 1)


def test_the_quick_search_agrees_with_the_exact_count():
    rules, chance, verdicts = on_paper("classic").adjust(size=5, fleet=(3, 2, 2)), Random(1), set()
    for _ in range(150):
        cells = chance.sample(range(25), chance.randint(4, 16))
        view = View(rules, tuple(Shot(c, *chance.choices(list(Answer), (6, 5, 1))) for c in cells))
        try:
            fits = odds(view).exact
        except ImpossiblePositionError:
            fits = False
        assert has_layout(view) is fits
        verdicts.add(fits)
    assert verdicts == {True, False}


def test_sunk_asks_only_among_several_lengths_and_only_where_ships_are_named(database):
    session = followed(database, "classic", "A1 hit", "A2 hit", "J1 hit")
    trial = session.consider_text("A3 sunk")
    assert (trial.edit.cell, [ship.name for ship in trial.choices]) == (
        2,
        ["destroyer", "patrol boat"],
    )
    assert session.consider_text("J2 sunk").choices == []
    assert enter(session, "J2 sunk").target.sunk == (False, False, False, False, True)
    assert enter(session, "A3 sunk").answers[-1].ship.length == 3
    unnamed = followed(database, "admiral", "A1 hit", "A2 hit")
    assert unnamed.consider_text("A3 sunk").choices == []


def test_a_ship_left_open_is_named_once_it_is_certain(database):
    session = followed(database, "classic", "A1 hit", "A2 hit", "A3 sunk")
    assert not any(session.state.target.sunk)
    assert enter(session, "B1 miss").target.sunk == (False, False, True, False, False)


def test_a_cruiser_leaves_either_name_of_its_length_free(database):
    lines = "A1 h", "A2 h", "A3 sunk cruiser", "C1 h", "C2 h", "C3 destroyer"
    shots = followed(database, "classic", *lines).state.target.view.shots
    assert [shot.ship.name for shot in shots if shot.ship] == ["submarine", "destroyer"]


def test_a_trial_of_an_earlier_position_is_not_taken(database):
    session = followed(database, "classic", "A1 hit")
    trial = session.consider_text("A2 miss")
    enter(session, "B1 miss")
    assert "The game changed" in session.accept(trial).refusal


def test_a_fleet_that_cannot_fit_is_refused():
    with pytest.raises(RulesError, match="no way to fit it"):
        new_paper(on_paper("classic").adjust(size=5, fleet=[3] * 6, horizontal=True))


def test_the_advice_follows_a_fleet_to_the_border():
    words = "A1=h A2=h A3=h A4=h A5=carrier J1=h J2=h J3=h J4=battleship A10=h B10=h C10=submarine"
    view = parse_position(GAMES["classic"], words.split())

    def on_border(cell):
        return bool({0, 9} & set(divmod(cell, 10)))

    assert on_border(hint_for(BoardState(view, on_paper=True)).cell)
    assert not on_border(PLAYERS["expert"].shot(view, Random(0)))
