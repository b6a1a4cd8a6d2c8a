import io
import re
import signal
import subprocess
from pathlib import Path

import pytest

from battleship_textual.cli import main
from battleship_textual.engine.notation import cell_name
from battleship_textual.storage.history import entries
from tests.games import board_file, posix_only, run, sample, ships, water
from tests.terminal import BATTLESHIP, Terminal

AGAIN = "Type new for a new game, review, or exit: "
ASIDES = "This game sets no record"


@pytest.fixture
def console(monkeypatch, capsys):
    def play(arguments, *lines):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        assert main(arguments) == 0
        output, errors = capsys.readouterr()
        assert all(line.startswith(ASIDES) for line in errors.splitlines())
        return output

    return play


def on(game, *flags):
    return ["play", game, "--board", board_file(game), *flags]


def calls(record, cells):
    return [cell_name(record.rules, cell) for cell in cells]


def test_each_shot_prints_the_board_the_messages_and_the_shots_left(console):
    last = console(on("admiral"), "A1", "b 3", "6e").split("Call a cell: \n")[-2]
    assert last.splitlines() == [
        "   1  2  3  4  5  6  7  8  9 10",
        "A  *  ?  ?  ?  ?  ?  ?  ?  ?  ?",
        "B  ?  ?  x  ?  ?  ?  ?  ?  ?  ?",
        *(f"{row}  ?  ?  ?  ?  ?  {'x' if row == 'E' else '?'}  ?  ?  ?  ?" for row in "CDEFGHIJ"),
        "Congratulations! You hit a ship.",
        "Congratulations! You sunk a ship.",
        "Wrecks: E6",
        "Shots left: 30",
    ]


def test_a_loss_reveals_the_board_and_offers_a_new_game(console):
    output = console(on("admiral", "--shots", "1"), "A1", "what", "new", "quit")
    assert "B  ?  ?  S  S  S  S  ?  ?  ?  ?" in output
    assert "Unfortunately, you missed.\nUnfortunately, you lost.\n" in output
    assert (output.count(AGAIN), output.count("Shots left: 1\n")) == (2, 2)


def test_numbers_prints_only_what_its_rules_say(console):
    record = sample("numbers")
    output = console(on("numbers"), "1", "1", "101", "", *calls(record, ships(record)))
    invalid = "You must enter a number between 1 and 100!"
    answers = ["Miss!", "Miss!", invalid, invalid, *["Hit!"] * 17]
    assert output == (
        "".join(f"Enter a guess: {answer}\n" for answer in answers)
        + f"Game Over!\n{Path(board_file('numbers')).read_text()}Score: 19 shots\n{AGAIN}\n"
    )


def test_seven_takes_a_row_and_a_column_or_both_at_once(console):
    output = console(on("seven"), "1", "4", "1 5", "11", "1", "99", "1,6", "1 6", "2", "2")
    assert output.count("Column: ") == 3
    assert output.count("a row from 1 to 10 and a column from 1 to 10") == 2
    assert " 1  O  O  O  H  H  H  O  O  O  O\n 2  O  M" in output
    assert "You sunk a ship and get 1 point." in output
    assert "already fired upon" in output
    assert output.endswith("Shots left: 48\nRow: \n")


@pytest.mark.parametrize("game", ["admiral", "numbers", "seven"])
def test_the_words_at_the_prompt(console, database, game):
    output = console(on(game), "1 1", "OPEN", "hidden", "help", "quit", "2 2")
    opened, hidden = output.split("Open mode")[0], output.split("Open mode")[1]
    assert re.search(r" S +S +S", opened)
    assert not re.search(r" S +S +S", hidden)
    assert "Call a cell, such as" in hidden
    assert [(entry.fired, entry.assisted) for entry in entries(database)] == [(1, True)]


@pytest.mark.parametrize(
    ("word", "answer"),
    [("hint", r"Hint: (A3|C3|B2|B4), \d"), ("heat", r"B +\d+ +\d\d +x +\d\d(.|\n)*\(exact\)")],
)
def test_the_coach_speaks_and_makes_the_game_assisted(console, database, word, answer):
    assert re.search(answer, console(on("admiral"), "B3", word))
    assert entries(database)[0].assisted


def test_a_finished_game_can_be_reviewed(console):
    output = console(on("admiral", "--shots", "2"), "B3", "J1", "review")
    assert re.search(
        r"Par 60 .*\nYou were on course .* had 2\.\nSkill: (.*\n)+Costliest shots: 2", output
    )


def test_without_a_command_it_asks_what_to_play(console):
    output = console(["--plain"], "help", "chess", "", "9", "12", "maybe", "open")
    for expected in ("Unknown game", "10 to 100", "hidden or open.", "Admiral 12x12", "  S"):
        assert expected in output
    assert "Enter for admiral" in output


def test_resume_continues_where_the_game_stopped(console):
    console(on("admiral"), "A1", "B3")
    output = console(["resume"], "B3", "B4")
    assert "already targeted" in output
    assert "Shots left: 30" in output


def test_a_duel_shows_both_fleets_and_the_computers_shots(console):
    record = sample()
    flags = ("--vs", "easy", "--turns", "streak", "--fleet-file", board_file("admiral"))
    output = console(on("admiral", *flags), *calls(record, water(record)[:1] + ships(record)))
    assert re.search(r"Your fleet\n.*\n.*\nB  .  .  [Sx]  [Sx]", output)
    assert "The computer fires at " in output
    assert "You won the duel!" in output


@pytest.mark.parametrize("locale", [{}, {"LANG": "C", "LC_ALL": "C", "PYTHONUTF8": "0"}])
def test_a_pipe_gets_plain_text_whatever_is_typed(locale):
    typed = b"\xef\xbb\xbfA1\n\xff\xfe\n\x1b[2J[/]\n" + b"9" * 5000 + b"\nhelp\nheat\nhint\nA2"
    result = run("play", typed=typed, env={"FORCE_COLOR": "1", **locale})
    assert result.returncode == 0
    assert all(line.startswith(ASIDES) for line in result.stderr.decode().splitlines())
    assert result.stdout.isascii()
    assert b"\x1b" not in result.stdout
    assert b"Shots left: 31" in result.stdout


@posix_only
def test_a_closed_pipe_ends_it_quietly():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*BATTLESHIP, "play"], **pipes) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 128 + signal.SIGPIPE)


@posix_only
def test_a_terminal_is_redrawn_in_colour_and_ctrl_c_is_quiet():
    with Terminal([*BATTLESHIP, *on("admiral", "--plain")]) as terminal:
        terminal.wait_for("Call a cell:")
        terminal.send("B3\n")
        terminal.wait_for("Shots left: 32\x20")
        assert terminal.text.count("Shots left") == 1
        assert b"\x1b[1;31m  x" in terminal.output
        terminal.send("\x03")
        assert terminal.wait_for_exit() == 130
        assert b"Traceback" not in terminal.output


@posix_only
def test_a_dumb_terminal_gets_line_mode_without_escape_codes():
    with Terminal([*BATTLESHIP, "play", "--size", 40], env={"TERM": "dumb"}) as terminal:
        terminal.wait_for("Call a cell:")
        terminal.send("\x04")
        assert terminal.wait_for_exit() == 0
        assert b"\x1b" not in terminal.output
        assert max(map(len, terminal.output.splitlines())) <= 80


def test_a_second_attempt_at_the_daily_board_says_so_before_the_first_shot(console):
    arguments = ["play", "--daily", "--shots", "1"]
    first, second = (console(arguments, "A1").splitlines()[0] for _ in range(2))
    assert ("(daily #" in first, "seen before" in first) == (True, False)
    assert "seen before" in second


def test_the_same_seed_and_calls_give_the_same_transcript(console):
    assert len({console(["play", "--seed", "1"], "A1", "B2") for _ in range(2)}) == 1


@posix_only
def test_a_salvo_leaves_the_boards_in_sight_on_a_terminal():
    flags = ["--plain", "--vs", "normal", "--turns", "salvo", "--seed", "1"]
    with Terminal([*BATTLESHIP, "play", "classic", *flags]) as terminal:
        terminal.wait_for("Call a cell")
        terminal.send("A1\nA2\nA3\nA4\nA5\n")
        terminal.wait_for("Shots made: 5")
        terminal.wait_for("Call a cell")
        assert "Type help" in terminal.lines[0]
        assert "You fire at A1, A2, A3, A4, A5:" in terminal.text
        assert "The computer fires at" in terminal.text
