"""A player's own bot on the bench."""

import json
import os
import re
import signal
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from subprocess import PIPE, CompletedProcess, Popen, check_call
from types import ModuleType

import pytest

from battleship_textual import GAMES
from battleship_textual.cli import main
from battleship_textual.players.bench import run_games
from battleship_textual.storage.history import entries
from tests.games import posix_only
from tests.manual import manual_bots
from tests.terminal import BATTLESHIP, Terminal

NOISY = """
import os, random
print("loading")
def next_shot(view):
    print("thinking"); os.write(1, b"raw")
    return random.choice(view.unopened)
"""


@pytest.fixture
def quick_workers(monkeypatch):
    """A worker imports its parent's main module. Here that is pytest, which takes a second."""
    monkeypatch.setitem(sys.modules, "__main__", ModuleType("__main__"))


@pytest.fixture
def simulate(tmp_path, monkeypatch, capfd, quick_workers):
    """Run the command in this process, and capture what its workers print too.

    A worker costs far more than a game, and a single game starts only one.
    """
    monkeypatch.chdir(tmp_path)

    def with_bot(code, *flags, name="mybot.py:next_shot", game="classic", games=1):
        Path("mybot.py").write_text(code)
        command = ["simulate", game, "--strategy", name, "--games", str(games), "--seed", "1"]
        status = main([*command, *flags])
        return CompletedProcess(command, status, *capfd.readouterr())

    return with_bot


def test_a_noisy_random_bot_gives_clean_json_that_repeats(simulate):
    report = json.loads(simulate(NOISY, "--json", "--against", "normal", games=2).stdout)
    again = json.loads(simulate(NOISY, "--json", name="mybot:next_shot", games=2).stdout)
    other = json.loads(simulate(NOISY, "--json", name="normal", games=2).stdout)
    assert (len(report["shots"]), report["shots"]) == (2, again["shots"])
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
        ("import os; os._exit(3)", "classic", "game 1 of seed 1, at shot 1,.* process died"),
        ("return (", "classic", "SyntaxError"),
    ],
)
def test_a_failing_bot_is_reported(simulate, body, game, words):
    result = simulate(f"def next_shot(view):\n    {body}\n", "--json", game=game)
    assert (result.returncode, result.stdout) == (2, "")
    assert re.search(words, result.stderr, re.DOTALL)
    assert "battleship_textual" not in result.stderr


@pytest.mark.parametrize(
    ("name", "words"), [("nobot.py:f", "no such file"), ("mybot.py:f", "no function named 'f'")]
)
def test_a_bot_that_is_not_there(simulate, name, words):
    result = simulate("", name=name)
    assert (result.returncode, words in result.stderr) == (2, True)


STUCK = """
import os, time
from itertools import combinations
def in_c(view):
    if view.shots:
        os.write(2, b"stuck\\n")
        return max(combinations(view.unopened, 17), key=sum)
    return 0
def waiting(view):
    if not view.shots:
        os.write(2, b"waiting\\n")
        while not os.path.exists("go"):
            time.sleep(0.01)
    return view.unopened[0]
"""
HASTY = """
import sys
from battleship_textual.cli import main
from battleship_textual.players import bots
bots.PATIENCE = float(sys.argv[2])
sys.exit(main(["simulate", "classic", "--games", "1", "--seed", "1", "--strategy", sys.argv[1]]))
"""


@pytest.fixture
def start(tmp_path):
    """Start `simulate` as a job of its own, with less patience. Nothing of it outlives the test."""
    with ExitStack() as stack:

        def kill(group):
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(group, signal.SIGKILL)

        def with_bot(function, patience, code=STUCK):
            (tmp_path / "bøt.py").write_text(code)
            command = [sys.executable, "-c", HASTY, f"bøt.py:{function}", str(patience)]
            child = Popen(
                command, cwd=tmp_path, process_group=0, stdout=PIPE, stderr=PIPE, bufsize=0
            )
            stack.enter_context(child)
            stack.callback(kill, child.pid)
            return child

        yield with_bot


@posix_only
@pytest.mark.parametrize(
    ("code", "words"),
    [
        (STUCK, r"line 7, in in_c\n +return max.*game 1 of seed 1, at shot 2, the bot"),
        ("import time\ntime.sleep(99)", r"line 2, in <module>.*Loading 'bøt.py'"),
    ],
    ids=["in a C call", "while loading"],
)
def test_a_stuck_bot_is_timed_out_and_shown_where(start, code, words):
    child = start("in_c", 0.5, code)
    errors = child.communicate(timeout=60)[1].decode()
    assert child.returncode == 2
    assert re.search(f"{words} gave no answer in 0.5 seconds", errors, re.DOTALL)
    assert "battleship_textual" not in errors


@posix_only
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_one_signal_ends_a_run_and_its_stuck_worker(start, name, status):
    child = start("in_c", 600)
    assert child.stderr.readline() == b"stuck\n"
    child.send_signal(getattr(signal, name))
    errors = child.communicate(timeout=60)[1]  # an orphan would hold the pipes open
    assert (child.returncode, errors.strip()) == (status, b"")


@posix_only
def test_a_suspended_run_does_not_count_against_the_bot(start, tmp_path):
    child = start("waiting", 1)
    assert child.stderr.readline() == b"waiting\n"
    time.sleep(0.2)  # for the parent to see this shot begin
    os.killpg(child.pid, signal.SIGSTOP)
    time.sleep(1.1)
    child.send_signal(signal.SIGCONT)  # the parent first, to find its worker where it left it
    time.sleep(0.15)
    (tmp_path / "go").touch()
    os.killpg(child.pid, signal.SIGCONT)
    assert (child.communicate(timeout=60)[1], child.returncode) == (b"", 0)


CHANCY = """
import os
def next_shot(view):
    import numpy as np
    assert (os.environ["OPENBLAS_NUM_THREADS"], os.environ["MKL_NUM_THREADS"]) == ("1", "3")
    return int(np.random.choice(list({str(cell) for cell in view.unopened})))
"""


@pytest.mark.usefixtures("quick_workers")
def test_numpy_and_sets_repeat_on_any_cores_and_blas_is_capped(tmp_path, monkeypatch):
    (tmp_path / "mybot.py").write_text(CHANCY)
    monkeypatch.delenv("PYTHONHASHSEED", raising=False)
    monkeypatch.delenv("OPENBLAS_NUM_THREADS", raising=False)
    monkeypatch.setenv("MKL_NUM_THREADS", "3")
    bot = f"{tmp_path / 'mybot.py'}:next_shot"
    one, two = (list(run_games(GAMES["classic"], bot, 2, 1, workers=n)) for n in (1, 2))
    assert one == two
    assert one[0][:10] != one[1][:10]


def test_the_odds_leave_their_callers_environment_as_it_was():
    script = """
import os
from battleship_textual import GAMES, View, chances
os.environ["OPENBLAS_NUM_THREADS"] = "2"
os.environ.pop("MKL_NUM_THREADS", None)
before = dict(os.environ)
chances(View(GAMES["seven"]))
assert dict(os.environ) == before
"""
    check_call([sys.executable, "-c", script])


@posix_only
@pytest.mark.usefixtures("quick_workers")
def test_the_worst_game_is_reviewed_outside_the_history(database, capsys):
    command = "simulate admiral --strategy easy --games 3 --seed 1 --fleets border"
    flags = command.split()
    assert main([*flags, "--json"]) == 0
    worst = max(json.loads(capsys.readouterr().out)["shots"])
    with Terminal([*BATTLESHIP, *flags, "--review", "worst"]) as terminal:
        terminal.wait_for(f"Shot 1 of {worst}")
        terminal.wait_for("Coach")
        terminal.send("\r")
        terminal.wait_for("Is there a better shot?")
        terminal.drain(0.5)  # or the second Enter would be dropped as a repeat
        terminal.send("\r")
        terminal.wait_for("is your own shot")
        terminal.send("q")
        assert terminal.wait_for_exit() == 0
    assert entries(database) == []


@pytest.mark.parametrize("code", manual_bots(), ids=["first", "last"])
def test_the_manuals_bots_finish_a_game(simulate, code):
    """`python -m benchmarks.manual_bots` checks that only the last one beats `normal`."""
    assert len(json.loads(simulate(code, "--json").stdout)["shots"]) == 1
