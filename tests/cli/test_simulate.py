import io
import json
import os
import re
import signal
import subprocess
import sys

import pytest

from battleship_textual.cli.parser import parse
from battleship_textual.cli.simulate import simulate
from battleship_textual.engine.errors import BattleshipError
from battleship_textual.engine.presets import GAMES


def run(arguments):
    simulate(parse(["simulate", *arguments.split()]), None)


def test_json_is_all_that_is_printed_and_normal_is_the_hunter(capsys):
    for strategy in ("hunter", "normal"):
        run(f"seven --games 8 --seed 1 --strategy {strategy} --json")
    out, err = capsys.readouterr()
    hunter, normal = map(json.loads, out.splitlines())
    assert hunter == normal
    assert hunter["games"] == 8
    assert 21 < hunter["mean_shots"] == sum(hunter["shots"]) / 8 < 100
    assert hunter["standard_error"] > 0
    assert hunter["win_rate"] == sum(took <= GAMES["seven"].shots for took in hunter["shots"]) / 8
    assert not err


def test_the_histogram_holds_every_game_and_survives_ascii(monkeypatch):
    stdout = io.TextIOWrapper(io.BytesIO(), encoding="ascii")
    monkeypatch.setattr(sys, "stdout", stdout)
    run("admiral --games 30 --seed 1 --strategy random")
    stdout.seek(0)
    lines = stdout.read().splitlines()
    assert sum(int(line.split()[1]) for line in lines if line.endswith("#")) == 30
    assert lines[-1] == "Won within 33 shots: 0.0%"


def test_a_drawn_seed_is_reported_and_repeats_the_run(capsys):
    run("classic --games 1 --strategy easy --json")
    first = json.loads(capsys.readouterr().out)
    run(f"classic --games 1 --seed {first['seed']} --strategy easy --json")
    assert json.loads(capsys.readouterr().out) == first


@pytest.mark.parametrize(("strategy", "games"), [("psychic", 1), ("easy", 0), ("easy", 10**9)])
def test_bad_arguments_are_refused(strategy, games):
    with pytest.raises(BattleshipError):
        run(f"classic --games {games} --seed 1 --strategy {strategy}")


@pytest.mark.skipif(os.name != "posix", reason="sends a signal to a process group")
def test_the_workers_say_nothing_on_ctrl_c():
    script = """
from battleship_textual.engine.presets import CLASSIC
from battleship_textual.players.bench import run_games
try:
    for number, _ in enumerate(run_games(CLASSIC, "hunter", 100_000, 1, workers=2)):
        if not number:
            print("playing", flush=True)
except KeyboardInterrupt:
    print("stopped")
"""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", script], start_new_session=True, **pipes) as child:
        child.stdout.readline()
        os.killpg(child.pid, signal.SIGINT)
        assert child.communicate(timeout=60) == ("stopped\n", "")


# Stands in for the progress bar, to tell the test that the workers are playing.
TELLING = """
import multiprocessing, sys
from battleship_textual.cli import main, simulate
def progress(lengths, games):
    yield next(lengths)
    workers = [child for child in multiprocessing.active_children() if child.name != "keeper"]
    print(workers[0].pid, flush=True)
    yield from lengths
simulate._progress = progress
sys.modules["battleship_textual.players.bench"].core_count = lambda: 2
sys.exit(main("simulate classic --strategy easy --games 1000000".split()))
"""


@pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")
@pytest.mark.parametrize(
    ("whom", "name", "status", "said"),
    [
        ("worker", "SIGKILL", 1, "battleship: A worker process was killed.*\n"),
        ("parent", "SIGTERM", 143, ""),
        ("group", "SIGTERM", 143, ""),
        ("parent", "SIGKILL", -9, "(?s).*"),
    ],
)
def test_a_signal_leaves_no_traceback_and_no_worker(whom, name, status, said):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", TELLING], process_group=0, **pipes) as child:
        pids = {"worker": int(child.stdout.readline()), "parent": child.pid, "group": -child.pid}
        os.kill(pids[whom], getattr(signal, name))
        errors = child.communicate(timeout=60)[1]  # an orphan would hold the pipes open
    assert child.returncode == status
    assert re.fullmatch(said, errors)
    assert "Traceback" not in errors
