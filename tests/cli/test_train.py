"""`battleship train` in a pipe."""

import io
import json
import shutil

import pytest

from battleship_textual import Game
from battleship_textual.cli import main
from battleship_textual.coach.exercises import Exercise
from battleship_textual.coach.lessons import lesson_for
from battleship_textual.line_mode.console import Console
from battleship_textual.line_mode.train import work_through
from battleship_textual.session.game.choices import Choices
from battleship_textual.session.train.sitting import Sitting
from tests.games import FIXTURES, played, run, sample, water
from tests.stages import careless_game


def output(*arguments, typed=""):
    done = run(*arguments, typed=typed)
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout.decode()


def best_shot(drill):
    odds = output("odds", drill["game"], "--size", str(drill["size"]), "--json", *drill["answers"])
    return json.loads(odds)["best"]


def test_json_shows_the_round_that_line_mode_then_asks(database):
    careless_game(database)
    seven = Choices(game="seven", seed=1, shots=3).deal()
    played(database, seven, [seven.layout[0][1], *water(seven)[:2]])  # not graded yet
    report = json.loads(output("train", "--json"))
    assert report["lessons"][3] == {
        "habit": "pattern",
        "title": "Search on a pattern",
        "passed": False,
    }
    assert {drill["game"] for drill in report["due"]} == {"classic", "seven"}
    cells = [best_shot(drill) for drill in report["due"]]
    said = output("train", typed="\n".join(["zz99", *cells]))
    assert said.count("Right shot") == len(cells)
    assert f"{len(cells)} of {len(cells)} right at the first try." in said
    assert "is done" in output("train", "--plain")


def test_an_earlier_releases_games_give_the_same_round_each_time(home):
    home.mkdir()
    shutil.copy(FIXTURES / "saves" / "version-1.db", home / "battleship.db")
    first = output("train", "--json")
    assert json.loads(first)["due"]
    assert output("train", "--json") == first


def test_a_lesson_explains_each_answer_and_nothing_due_is_said():
    said = output("train", "--lesson", "2", "--brief", typed="answer\n" * 6)
    assert said.startswith("Lesson 2: Follow the line.")
    assert said.count("With two hits in a row, fire at an end.") == 5
    assert "0 of 5 right at the first try." in said
    assert "No drill is due" in output("train")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--lesson 6", "Classic has no lesson 6. Its lessons are: 1, Finish what you hit; 2,"),
        ("seven --lesson 2", "Lesson 2 is left out of Seven. Ships lie only across"),
        ("chess", "Unknown game 'chess'"),
    ],
)
def test_a_lesson_that_is_not_given_is_refused_with_the_cause(capsys, arguments, cause):
    assert main(["train", *arguments.split()]) == 2
    assert cause in capsys.readouterr().err


def test_a_sinking_that_names_no_ship_is_still_told(database, monkeypatch, capsys):
    record = sample()
    view = Game(record.rules, record.layout, record.layout[0]).view()
    monkeypatch.setattr("sys.stdin", io.StringIO())
    sitting = Sitting(Exercise(view, record.layout, lesson_for(record.rules, "room")))
    work_through(Console(database), sitting)
    said = capsys.readouterr().out
    assert "1 sunk, but not named" in said
    assert "The shots that sank a ship: B6." in said
