"""`battleship train` in a pipe."""

import json
import re
import shutil

from battleship_textual.session.game.choices import Choices
from tests.games import FIXTURES, played, run, water
from tests.scenes import careless_game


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
    assert said.count("Right. ") == len(cells)
    assert f"{len(cells)} of {len(cells)} right at the first try." in said
    assert "is done" in output("train", "--plain")


def test_an_earlier_releases_games_give_the_same_round_each_time(home):
    home.mkdir()
    shutil.copy(FIXTURES / "saves" / "version-1.db", home / "battleship.db")
    first = output("train", "--json")
    assert json.loads(first)["due"]
    assert output("train", "--json") == first


def test_a_lesson_explains_each_answer_and_nothing_due_is_said():
    said = output("train", "--lesson", "2", "--brief", typed="answer\n" * 5)
    assert said.startswith("Lesson 2: Follow the line.")
    assert said.count("Follow the line. With two hits in a row, fire at an end.") == 5
    assert "0 of 5 right at the first try. It takes 4 to pass." in said
    assert "No drill is due" in output("train")
    assert re.search(b"invalid choice: '?6", run("train", "--lesson", "6").stderr)
