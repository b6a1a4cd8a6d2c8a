import io
import subprocess

import pytest

from battleship_textual import Game, deal
from battleship_textual.cli import main
from battleship_textual.engine.answers import on_paper
from battleship_textual.session.paper.play import describe_answer
from tests.terminal import BATTLESHIP


@pytest.fixture
def paper(capsys, monkeypatch):
    def call(arguments, *lines):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        assert main(["paper", *arguments.split()]) == 0
        return capsys.readouterr().out

    return call


def advice(out):
    return [line for line in out.splitlines() if line.startswith("Best shot: ")]


def test_a_program_can_follow_the_advice_through_pipes(monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    rules = on_paper("classic").adjust(size=6)
    game = Game(rules, deal(rules, 1))
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*BATTLESHIP, "paper", "--size", "6"], **pipes) as process:
        while not game.over:
            line = next(line for line in process.stdout if line.startswith("Best shot: "))
            shot = game.fire(line.split()[2])
            print(describe_answer(game.rules, shot), file=process.stdin, flush=True)
        rest, _ = process.communicate("review\n", timeout=60)
    assert f"Every ship is sunk, in {game.score} shots." in rest
    assert ("Skill: 100%" in rest, "+ 0 for mistakes" in rest, advice(rest)) == (True, True, [])


@pytest.mark.parametrize(
    ("game", "lines", "answers"),
    [
        ("classic", "E5 hit|e6=HIT|E 7 sunk destroyer", "E5 hit, E6 hit, E7 sunk destroyer"),
        ("classic", "H5 h|H6 = sunk patrol boat", "H5 hit, H6 sunk patrol boat"),
        ("classic", "A1 x|A2 x|A3 sunk", "A1 hit, A2 hit, A3 sunk"),
        ("classic", "A1 m|B2 m|C3 m|A1 h|erase b2|undo|undo|redo|erase C3", "A1 hit, B2 miss"),
        ("seven", "3 7 miss|1,1=hit|1 2 h|1 3 sunk 3", "3 7 miss, 1 1 hit, 1 2 hit, 1 3 sunk 3"),
        ("numbers", "27 h|3 7 miss|5 m", "27 miss, 5 miss"),
    ],
)
def test_every_line_gets_advice_and_the_game_goes_on_next_time(paper, game, lines, answers):
    assert len(advice(paper(game, *lines.split("|")))) == 2 + lines.count("|")
    assert f"Answers: {answers}.\n" in paper("", "answers")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("E5", "E5 needs its answer"),
        ("K1 hit", "'K1' is not a cell"),
        ("E5 \x1b[/]", r"'\x1b[/]' is not an answer"),
        ("\u04155 hit", "Latin keyboard"),
        ("erase", "Name the cell"),
        ("erase E5", "E5 has no answer"),
        ("B1 miss", "if one of these answers was wrong: A1 hit, A2 miss."),
    ],
)
def test_a_bad_line_gets_its_cause_and_changes_nothing(paper, line, cause):
    out = paper("classic", "A1 hit", "A2 miss", line, "answers")
    assert cause in out
    assert "Answers: A1 hit, A2 miss.\n" in out
    assert advice(out)[2:] == [advice(out)[2]] * 3


@pytest.mark.parametrize(
    ("game", "lines", "meant"),
    [
        ("russian", "c3 hit|c4 hit|c5 hit|c6 hit", "C6 sunk"),
        ("classic", "a1 hit|a2 miss|b1 miss", "B1 hit"),
        ("classic", "e5 sunk", "E5 hit"),
    ],
)
def test_an_impossible_answer_is_its_own_first_suspect(paper, game, lines, meant):
    out = paper(game, *lines.split("|"), "y")
    assert (f"Type y to enter {meant}." in out, f"Noted {meant}" in out) == (True, True)
    forgot = meant.endswith("sunk")
    assert ("the ship must have sunk" in out, forgot and "was wrong" in out) == (forgot, False)


def test_any_choice_of_rules_starts_a_new_game(paper):
    assert paper("", "A1 miss").startswith("Classic 10x10 on paper.")
    out = paper("--size 5 --fleet 2,1 --no-touch --plain", "A1 sunk", "B2 hit")
    assert out.startswith("Classic 5x5 on paper.")
    assert "B2 hit is impossible" in out
