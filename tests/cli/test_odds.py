import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from battleship_textual.cli import main
from battleship_textual.cli.odds import show_odds
from battleship_textual.engine.errors import BattleshipError
from battleship_textual.engine.presets import GAMES
from battleship_textual.engine.view import Answer
from tests.positions import parse_position

ADMIRAL_SUNK = [
    "A1=hit",
    "A2=hit",
    "A3=hit",
    "A4=sunk",
    "C1=hit",
    "C2=hit",
    "C3=sunk",
    "E1=hit",
    "E2=sunk",
    "G1=sunk",
]


def test_json_holds_the_map_and_the_best_shot(capsys):
    show_odds(GAMES["classic"], ["A1=hit", "b1=MISS"], as_json=True)
    report = json.loads(capsys.readouterr().out)
    assert list(report) == ["layouts", "exact", "probabilities", "best", "forecast"]
    assert (report["exact"], report["best"]) == (True, "A2")
    assert 35 < report["forecast"] < 43  # a ship found at once leaves less than par to do
    assert [len(row) for row in report["probabilities"]] == [10] * 10
    assert report["probabilities"][0][:2] == [1, 1]
    assert report["probabilities"][1][0] == 0


def test_the_map_is_plain_text_in_the_games_own_notation(capsys):
    show_odds(GAMES["seven"], ["1,1=hit", "2 2=miss"], as_json=False)
    out = capsys.readouterr().out
    assert out.isascii()
    assert out.splitlines()[1].split()[:4] == ["1", "H", "100", "100"]
    assert out.splitlines()[2].split()[:3] == ["2", ".", "M"]
    assert "Exact, over" in out
    assert "(100%). A ship must be here." in out


def test_an_estimate_says_so_and_small_chances_keep_their_digits(capsys):
    show_odds(GAMES["admiral"].adjust(size=100), [], as_json=False)
    out = capsys.readouterr().out
    assert "An estimate" in out
    assert " 0.10 " in out


def test_no_shot_is_best_once_all_is_sunk(capsys):
    show_odds(GAMES["admiral"].adjust(shots=1), ADMIRAL_SUNK, as_json=True)
    report = json.loads(capsys.readouterr().out)
    assert (report["layouts"], report["best"], report["forecast"]) == (1, None, 0)


def test_a_told_length_is_kept():
    shot = parse_position(GAMES["classic"], ["A1=hit", "A2=sunk:2"]).shots[1]
    assert (shot.cell, shot.answer, shot.ship.length) == (1, Answer.SUNK, 2)


@pytest.mark.parametrize(
    ("game", "answers", "complaint"),
    [
        ("classic", "A1", "not CELL=ANSWER"),
        ("classic", "K1=hit", "'K1' is not a cell"),
        ("classic", "A1=[/]", r"'\[/\]' is not an answer"),
        ("classic", "A1=hit:3", "not an answer"),
        ("classic", "A1=sunk:9", "impossible"),
        ("classic", "A1=hit A2=sunk:3", "impossible"),
        ("classic", "A1=miss A1=miss", "given twice"),
        ("numbers", "1=miss 1=hit", "impossible"),
        ("numbers", "1=hit 2=sunk", "never tells"),
    ],
)
def test_bad_input_is_refused_before_anything_is_printed(game, answers, complaint, capsys):
    with pytest.raises(BattleshipError, match=complaint):
        show_odds(GAMES[game], answers.split(), as_json=False)
    assert not capsys.readouterr().out


cells = st.sampled_from(["A1", "A2", "b1", "3,3", "27"]) | st.text()
replies = st.sampled_from(["miss", "hit", "sunk", "sunk:2"]) | st.text().map("sunk:{}".format)
words = st.text() | st.builds("{}={}".format, cells, replies | st.text())


@settings(derandomize=True, deadline=None, database=None)
@given(st.sampled_from(list(GAMES.values())), st.lists(words, max_size=4))
def test_any_text_gives_a_position_or_one_printable_line(rules, answers):
    try:
        shots = parse_position(rules, answers).shots
    except BattleshipError as error:
        complaint = str(error)
    else:
        complaint = ""
        assert all(0 <= shot.cell < rules.cells for shot in shots)
    assert complaint.isprintable()


@pytest.mark.parametrize(
    "answers",
    [
        "C1=m A1=h A2=sunk:patrol-boat",
        "C1=* A1=x A2=PatrolBoat",
        "C1=M A1=H A2=patrol",
        "C1=m A1=X A2=sunk:patrol_boat",
    ],
)
def test_answers_may_be_letters_marks_and_names(answers):
    plain = parse_position(GAMES["classic"], ["C1=miss", "A1=hit", "A2=sunk:2"])
    assert parse_position(GAMES["classic"], answers.split()) == plain


@pytest.mark.parametrize(
    ("answers", "complaint"),
    [
        ("A1=sunk J1=m J2=m", "answer 1, 'A1=sunk'"),
        ("J1=m A1=h A2=m B1=m J2=m J3=h", "answer 4, 'B1=m'"),
        ("A1=h A2=m B1=m", "answer 3, 'B1=m'"),
        ("A1=h A2=m B1=m C5=sunk:9", "answer 3, 'B1=m'"),
        ("A1=h A1=m C5=m", "answer 2, 'A1=m'. A1 is a hit and a miss"),
        ("A1=h A2=h A3=submarine C1=h C2=h C3=submarine", "answer 6.*No submarine is left"),
        ("A1=h A2=destroyer", "answer 2.*The destroyer is 3 long here"),
        ("A1=h A2=h A3=cruiser C1=h C2=h C3=submarine E1=cruiser", "answer 7.*length 3 is left"),
        ("A1=h A2=h A3=h A4=destroyer B1=m", "answer 5.*The destroyer is 3 long here"),
        ("A1=sunk:canoe", "not a length or a ship: carrier, "),
    ],
)
def test_the_first_answer_that_cannot_be_is_named(answers, complaint):
    with pytest.raises(BattleshipError, match=complaint):
        show_odds(GAMES["classic"], answers.split(), as_json=False)


@pytest.mark.parametrize("game", GAMES)
def test_paper_may_have_any_size_from_5(game, capsys):
    assert main(["odds", game, "--size", "5", "--fleet", "3,2", "--json", "5,5=m"]) == 0
    rows = json.loads(capsys.readouterr().out)["probabilities"]
    assert (len(rows), sum(map(sum, rows))) == (5, pytest.approx(5))
