import errno
import json
import subprocess
from pathlib import Path
from unittest.mock import Mock

import pytest

from battleship_textual import GAMES, __version__, deal
from battleship_textual.cli import commands, main
from battleship_textual.engine.codes import decode
from battleship_textual.session.game.choices import Choices
from tests.games import board_file, played, run, sample, ships
from tests.terminal import BATTLESHIP


@pytest.fixture
def output(capsys):
    def call(*arguments):
        assert main(arguments) == 0
        return capsys.readouterr().out

    return call


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("play --size 9", "10 to 100"),
        ("play --size 101", "10 to 100"),
        ("play --size ten", "'ten' is not a whole number"),
        ("play --shots 0", "shots must be from 1"),
        ("play chess", "Unknown game 'chess'"),
        ("play \x1b[2J", r"'\x1b[2J'"),
        ("play --board missing.txt", "missing.txt: there is no such file"),
        ("play --board .", "folder"),
        ("play --code 1234", "mistyped"),
        ("play --fleet 5,x", "'x' is not a ship's length"),
        ("play --fleet 10,10,10,10,10,10 --no-touch", "cannot fit"),
        ("play --touch --no-touch", "not allowed"),
        ("play --vs hal", "invalid choice"),
        ("play --siz 12", "unrecognized"),
        ("deal --daily --seed 1", "not both"),
        ("odds seven 1,1=sunk", "mpossible"),
        ("odds classic --size 4", "5 to 100"),
        ("odds seven --size 5", "cannot fit the 5x5 board"),
        ("deal --code 1234 --open", "mistyped"),
        ("simulate seven --games 0", "1"),
        ("resume", "no unfinished game"),
        ("dance", "invalid choice"),
    ],
)
def test_a_bad_argument_gets_one_line_and_status_2(capsys, arguments, cause):
    assert main(arguments.split()) == 2
    output, errors = capsys.readouterr()
    assert output == ""
    assert errors.count("\n") == 1
    assert cause in errors


def test_version():
    assert run("--version").stdout.decode().split() == ["battleship", __version__]


def test_deal_prints_a_code_alone(output):
    (code,) = output("deal", "seven", "--seed", "4", "--shots", "60").splitlines()
    assert decode(code) == (GAMES["seven"].adjust(shots=60), deal(GAMES["seven"], 4))


def test_deal_gives_the_daily_board(output):
    assert decode(output("deal", "--daily"))[1] == Choices(daily=True).deal().layout


def test_deal_open_prints_a_board_file(output):
    path = board_file("numbers")
    assert output("deal", "numbers", "--board", path, "--open") == Path(path).read_text()


def test_odds_takes_answers_on_either_side_of_a_flag(output):
    found = json.loads(output("odds", "classic", "A1=miss", "--json", "A2=hit"))
    assert found["probabilities"][0][:2] == [0, 1]


def test_stats(output, database):
    assert "No finished games yet" in output("stats")
    record = sample()
    played(database, record, [0, 1, *ships(record)])
    assert "Best scores  21 (shots left)" in output("stats")
    report = json.loads(output("stats", "--json", "--grade"))
    skill = report["rule_sets"][0]["skill"]
    assert 0 < skill < 1
    assert report == {
        "daily_streak": 0,
        "rule_sets": [
            {"title": "Admiral 10x10", "game": "admiral", "size": 10, "shots": 33}
            | {"fleet": [4, 3, 2, 1], "touching": True, "horizontal": False}
            | {"vs": None, "turns": None, "played": 1, "won": 1, "ranked": 1}
            | {"streak": 1, "best_streak": 1, "best_scores": [21]}
            | {"accuracy": 10 / 12, "trend": [10 / 12], "skill": skill, "skill_trend": [skill]}
            | {"graded": 1}
        ],
    }


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize(
    ("redirect", "cause"),
    [(">/dev/full", "No space left on device"), (">&-", "Standard output is closed")],
)
def test_output_that_cannot_be_written_gets_one_line(redirect, cause):
    command = ["sh", "-c", f'"$@" deal {redirect}', "sh", *BATTLESHIP]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (1, f"battleship: {cause}.\n")


def test_deal_opens_the_board_of_a_code(output):
    choices = "russian", "--seed", "4", "--fleet", "5,2"
    code = output("deal", *choices).strip()
    assert output("deal", "--code", code, "--open") == output("deal", *choices, "--open")


@pytest.mark.parametrize(
    ("platform", "error", "status"),
    [
        ("win32", OSError(errno.EINVAL, "Invalid argument"), 141),
        ("linux", OSError(errno.EINVAL, "Invalid argument"), 1),
        ("linux", MemoryError(), 1),
    ],
)
def test_what_the_system_refuses_has_its_status(monkeypatch, capsys, platform, error, status):
    with monkeypatch.context() as patch:
        patch.setattr(commands, "deal", Mock(side_effect=error))
        patch.setattr("os.dup2", Mock())
        patch.setattr("sys.platform", platform)
        assert main(["deal"]) == status
    assert capsys.readouterr().err.count("\n") == (status == 1)
