"""A player's own bot on the bench."""

import json
import re
from pathlib import Path

import pytest

from battleship_textual import GAMES, Game, deal
from battleship_textual.players import bots
from battleship_textual.storage.history import entries
from tests.games import posix_only, run
from tests.terminal import BATTLESHIP, Terminal

NOISY = """
import os, random
print("loading")
def next_shot(view):
    print("thinking"); os.write(1, b"raw")
    return random.choice(view.unopened)
"""


@pytest.fixture
def simulate(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def with_bot(code, *flags, name="mybot.py:next_shot", game="classic"):
        Path("mybot.py").write_text(code)
        return run("simulate", game, "--strategy", name, "--games", "4", "--seed", "1", *flags)

    return with_bot


def test_a_noisy_random_bot_gives_clean_json_that_repeats(simulate):
    report = json.loads(simulate(NOISY, "--json", "--against", "normal").stdout)
    again = json.loads(simulate(NOISY, "--json", name="mybot:next_shot").stdout)
    other = json.loads(simulate(NOISY, "--json", name="normal").stdout)
    assert (len(report["shots"]), report["shots"]) == (4, again["shots"])
    assert report["difference"] == pytest.approx(report["mean_shots"] - other["mean_shots"])
    assert report["difference_error"] > 0
    assert "difference" not in again


@pytest.mark.parametrize(
    ("body", "game", "words"),
    [
        (
            "return 1 // (2 - len(view.shots)) + 10 * len(view.shots)",
            "classic",
            r"line 2, in next_shot.*ZeroDivisionError.*game 1 of seed 1, at shot 3",
        ),
        ("return 0", "classic", "at shot 2, the bot named 0. That cell was already"),
        ("return 'Z99'", "classic", "named 'Z99'. That is not a cell"),
        ("return None", "classic", "at shot 1, the bot named None"),
        ("return 0", "numbers", "never finishes"),
        ("raise SystemExit", "classic", "raised SystemExit"),
        ("import os; os._exit(3)", "classic", "process died"),
        ("return (", "classic", "SyntaxError"),
    ],
)
def test_a_failing_bot_is_reported(simulate, body, game, words):
    result = simulate(f"def next_shot(view):\n    {body}\n", "--json", game=game)
    assert (result.returncode, result.stdout) == (2, b"")
    assert re.search(words, result.stderr.decode(), re.DOTALL)
    assert b"battleship_textual" not in result.stderr


@pytest.mark.parametrize(
    ("name", "words"), [("nobot.py:f", "no such file"), ("mybot.py:f", "no function named 'f'")]
)
def test_a_bot_that_is_not_there(simulate, name, words):
    result = simulate("", name=name)
    assert (result.returncode, words in result.stderr.decode()) == (2, True)


def test_a_bot_that_hangs_is_shown_where(monkeypatch):
    from threading import Event

    over = Event()

    def stuck(view):
        return over.wait() if view.shots else 0

    monkeypatch.setattr(bots, "PATIENCE", 0.2)
    monkeypatch.setattr(bots, "_loaded", lambda *_: stuck)
    with pytest.raises(bots.BotError, match="at shot 2, the bot gave no answer") as caught:
        bots.play_bot("any", Game(GAMES["classic"], deal(GAMES["classic"], 1)), 1, 0)
    over.set()
    assert "in stuck" in caught.value.__notes__[0]


@posix_only
def test_the_worst_game_is_reviewed_outside_the_history(database):
    flags = [
        "simulate",
        "admiral",
        "--strategy",
        "easy",
        "--games",
        "3",
        "--seed",
        "1",
        "--fleets",
        "border",
    ]
    worst = max(json.loads(run(*flags, "--json").stdout)["shots"])
    with Terminal([*BATTLESHIP, *flags, "--review", "worst"]) as terminal:
        terminal.wait_for(f"Shot 1 of {worst}")
        terminal.send("a\r")
        terminal.wait_for("practice")
        terminal.send("q")
        assert terminal.wait_for_exit() == 0
    assert entries(database) == []


def test_the_manuals_last_bot_beats_normal(simulate):
    page = (Path(__file__).parents[2] / "docs" / "bots.md").read_text("utf-8")
    first, last = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    flags = "--json", "--against", "normal", "--games"
    assert json.loads(simulate(first, *flags, "40").stdout)["difference"] > 0
    report = json.loads(simulate(last, *flags, "120").stdout)
    assert report["difference"] < -2 * report["difference_error"]
