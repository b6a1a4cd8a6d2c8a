from datetime import date

import pytest

from battleship_textual.engine.codes import encode
from battleship_textual.engine.match import Side, Turns
from battleship_textual.session.daily import read_dailies
from battleship_textual.session.game import choices as choosing
from battleship_textual.session.game.choices import ChoiceError, Choices, another, first_attempt
from battleship_textual.session.game.play import Session
from tests.games import board_file, played, sample, ships, water

CODE = "112A3-WNWNX-6A0RM-9F47"


@pytest.mark.parametrize(
    ("choices", "field", "cause"),
    [
        ({"game": "chess"}, "game", "Unknown game 'chess'"),
        ({"size": 9}, "size", "10 to 100"),
        ({"game": "seven", "size": 12}, "size", "10x10 only"),
        ({"shots": 0}, "shots", "from 1"),
        ({"fleet": (11,)}, "fleet", "cannot fit"),
        ({"fleet": (4,) * 25}, "fleet", "too dense"),
        ({"code": CODE[:-1]}, "code", "mistyped"),
        ({"code": CODE, "game": "seven"}, "code", "leave out the game"),
        ({"code": CODE, "seed": 1}, "seed", "not both"),
        ({"board": board_file("seven")}, "board", "seven.txt"),
        ({"board": board_file("admiral"), "size": 12}, "size", "file is 10x10"),
        ({"vs": "easy", "shots": 40}, "shots", "no shot limit"),
        ({"turns": Turns.SALVO}, "turns", "--vs"),
        ({"vs": "easy", "size": 12, "fleet_file": board_file("admiral")}, "fleet_file", "12x12"),
    ],
)
def test_a_bad_choice_names_its_field_and_cause(choices, field, cause):
    with pytest.raises(ChoiceError, match=cause) as error:
        Choices(**choices).deal()
    assert error.value.field == field


def test_a_board_file_sets_the_size_and_with_it_the_shots(tmp_path):
    path = tmp_path / "large.txt"
    path.write_text("\n".join(["A" * 11 + ".", *["." * 12] * 11]))
    assert Choices(board=str(path), fleet=(11,)).deal().rules.shots == 48
    assert Choices(board=str(path), fleet=(11,), shots=5).deal().rules.shots == 5


def test_a_code_gives_its_rules_and_layout():
    dealt = Choices(game="seven", shots=60, touching=False).deal()
    record = Choices(code=encode(dealt.rules, dealt.layout)).deal()
    assert (record.rules, record.layout) == (dealt.rules, dealt.layout)


def test_the_daily_board_follows_the_date(monkeypatch):
    def on(day):
        monkeypatch.setattr(choosing, "today", lambda: day)
        return Choices(daily=True).deal().layout

    assert on(date(2027, 1, 1)) == on(date(2027, 1, 1)) != on(date(2027, 1, 2))


def test_asking_for_the_daily_board_again_continues_the_first_attempt(database):
    first = Choices(daily=True).deal()
    session = played(database, first, water(first)[:5])
    assert first_attempt(database, Choices(daily=True).deal()) == first
    for cell in water(first)[5:33]:
        session.fire(cell)
    second = first_attempt(database, Choices(daily=True).deal())
    assert second.cells == []
    assert played(database, second, [0]).record.seen


def test_a_second_window_on_the_daily_board_leaves_the_first_attempt_standing(database):
    here, there = (Session(Choices(daily=True).deal(), database) for _ in range(2))
    here.fire(water(here.record)[0])
    there.fire(water(here.record)[1])
    here.fire(water(here.record)[2])
    assert (here.record.seen, there.record.seen) == (False, True)
    again = first_attempt(database, Choices(daily=True).deal())
    assert again.key == here.record.key
    played(database, again, ships(again))
    assert read_dailies(database).streak == 1


def test_looking_at_the_daily_board_in_another_window_spoils_the_attempt(database):
    here = played(database, Choices(daily=True).deal(), [0])
    played(database, Choices(daily=True, open=True).deal(), [0])
    here.fire(1)
    assert here.record.seen


@pytest.mark.parametrize("game", ["admiral", "classic"])
def test_a_code_played_as_a_duel_drops_its_shot_limit(game):
    dealt = Choices(game=game, shots=50).deal()
    duel = Choices(code=encode(dealt.rules, dealt.layout), vs="easy").deal()
    assert (duel.rule_set.title, duel.layout) == (f"{game.title()} 10x10 vs easy", dealt.layout)


def test_another_game_keeps_the_rules_but_not_the_sea():
    record = sample(vs="easy", turns=Turns.STREAK, open=True)
    again = another(record)
    assert (again.rules, again.open) == (record.rules, True)
    assert (again.duel.level, again.duel.turns) == ("easy", Turns.STREAK)
    assert again.layout != record.layout


def test_who_starts_a_duel_is_drawn_by_lot():
    firsts = [Choices(vs="easy", seed=seed).deal().duel.first for seed in range(100)]
    assert 35 < firsts.count(Side.PLAYER) < 65


def test_a_fleet_file_gives_the_players_fleet():
    record = Choices(vs="easy", fleet_file=board_file("admiral")).deal()
    assert record.duel.fleet == sample().layout != record.layout


def test_a_daily_board_with_other_rules_gives_nothing_away(database):
    standard = Choices(daily=True).deal()
    changed = Choices(daily=True, shots=1).deal()
    assert changed.layout == Choices(daily=True, shots=1).deal().layout != standard.layout
    assert played(database, changed, [0]).state.ending
    assert read_dailies(database).streak == 0


@pytest.mark.parametrize(("size", "rows"), [(None, 12), (15, 15), (100, 100)])
def test_a_list_of_ships_is_played_at_the_size_chosen(tmp_path, size, rows):
    (tmp_path / "ships.txt").write_text("A1-A4\nC1-C3\nE1-E2\nL12")
    assert Choices(board=str(tmp_path / "ships.txt"), size=size).deal().rules.rows == rows
