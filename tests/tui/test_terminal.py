"""The app on a real pseudo-terminal."""

import os
import signal
import sys
from random import Random

import pytest
from textual.theme import BUILTIN_THEMES

from battleship_textual.storage.games import load
from battleship_textual.storage.history import entries
from battleship_textual.tui.board.art import PAINTS
from battleship_textual.tui.themes import DAY, NIGHT
from tests.games import posix_only
from tests.terminal import BATTLESHIP, DOWN, PAGE_DOWN, RIGHT, Terminal, click

pytestmark = posix_only

END, FOCUS_OUT, FOCUS_IN = "\x1b[F", "\x1b[O", "\x1b[I"


def stored(database):
    return [cell for entry in entries(database) for cell in load(database, entry.key).cells]


def is_restored(terminal):
    """Whether the terminal echoes again, and is off the second screen with the mouse let go."""

    output = terminal.output
    return terminal.echoes and all(
        output.rfind(b"?%bl" % mode) > output.rfind(b"?%bh" % mode) for mode in (b"1049", b"1000")
    )


def colour(name):
    """How the terminal is told of a colour such as #0a1622."""
    return b"2;%d;%d;%d" % tuple(bytes.fromhex(name[1:]))


def test_a_burst_of_keys_and_clicks_lands_in_order_on_the_right_cells(database):
    with Terminal([*BATTLESHIP, "play", "--size", 100, "--seed", 1]) as terminal:
        terminal.wait_for("[?]")
        y, line = next((y, line) for y, line in enumerate(terminal.lines) if "[?]" in line)
        x = line.index("[?]")
        # A model of the 10x10 window: where the cursor is, and where the window begins.
        chance, burst, cells, (row, col, top, left) = Random(1), [], [], (0, 0, 0, 0)
        while len(burst) < 200:
            match chance.randrange(5):
                case 0:
                    burst += [DOWN, RIGHT, "\r"]
                    row, col = row + 1, col + 1
                case 1:
                    burst += ["j", "j", " "]
                    row += 2
                case 2:
                    row, col = chance.randrange(26), chance.randrange(40)
                    letter, number = chr(97 + row), str(col + 1)
                    slash = "/" if letter in "hjkl" else chance.choice(["/", ""])
                    burst += f"{slash}{letter}{number}\r"
                    passed = int(number[0]) - 1  # the cursor follows the call digit by digit
                    left = min(max(left, passed - 9), passed)
                case _:
                    down, across = chance.randrange(10), chance.randrange(10)
                    burst.append(click(x + 5 * across, y + 2 * down))
                    row, col = top + down, left + across
            top, left = min(max(top, row - 9), row), min(max(left, col - 9), col)
            cells.append(100 * row + col)
        terminal.send("".join(burst) + "qq")  # Q is a row here, so the first one asks
        assert terminal.wait_for_exit() == 0
    assert stored(database) == list(dict.fromkeys(cells))


def test_keys_typed_before_the_first_screen_are_kept(database):
    with Terminal(BATTLESHIP) as terminal:
        terminal.send("\rjl\r")
        terminal.wait_for("32 of 33 shots left")
    assert stored(database) == [11]


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGINT"])
def test_a_signal_restores_the_terminal_and_loses_nothing(database, name):

    with Terminal([*BATTLESHIP, "play"]) as terminal:
        terminal.wait_for("33 of 33 shots left")
        terminal.send("\r")
        terminal.wait_for("32 of 33 shots left")
        assert not terminal.echoes
        terminal.process.send_signal(getattr(signal, name))
        assert terminal.wait_for_exit() == 0
        assert is_restored(terminal)
    assert stored(database) == [0]


def test_closing_the_terminal_ends_the_program():
    with Terminal([*BATTLESHIP, "play"]) as terminal:
        terminal.wait_for("33 of 33 shots left")
        terminal.hang_up()
        assert terminal.process.wait(30) == 128 + signal.SIGHUP


def test_a_signal_ends_the_program_even_if_the_terminal_takes_no_output():
    import termios

    impatient = (
        "from battleship_textual import cli; from battleship_textual.tui.patches import terminal\n"
        "terminal._SECONDS_TO_LEAVE = 1; cli.main(['play'])"
    )
    with Terminal([sys.executable, "-c", impatient]) as terminal:
        terminal.wait_for("33 of 33 shots left")
        termios.tcflow(terminal.slave, termios.TCOOFF)
        terminal.process.terminate()
        assert terminal.process.wait(30) == -signal.SIGALRM


def test_stray_bytes_and_pasted_escape_codes_do_no_harm():
    with Terminal([*BATTLESHIP, "play"]) as terminal:
        terminal.wait_for("33 of 33 shots left")
        terminal.send(b"\xff\xe9 /\x1b[200~[/]\x05\x9b\xc2\x9b2J\x1b[201~")
        terminal.wait_for(r"[/]\x05")
        assert "32 of 33 shots left" in terminal.text
        assert b"\x05" not in terminal.output
        assert b"\xc2\x9b" not in terminal.output


def test_what_is_repainted_piecemeal_equals_a_fresh_drawing():
    with Terminal([*BATTLESHIP, "play", "--size", 40, "--seed", 1, "--open"]) as terminal:
        terminal.wait_for("[")
        for key in [*"\rl\rj\r", END, "\r", PAGE_DOWN, *"\rkkkhh\r"]:
            terminal.send(key)
            terminal.drain(0.05)
        terminal.wait_for("527 of 533 shots left")
        terminal.drain(1)
        before = terminal.text
        terminal.send("?")
        terminal.wait_for("Sink 4 hidden ships")
        terminal.drain(0.5)  # or the second key would be dropped as a repeat
        terminal.send("?")
        terminal.wait_until(lambda: "Sink 4" not in terminal.text)
        terminal.drain(0.5)
        assert terminal.text == before


def test_it_plays_with_standard_error_sent_to_a_file(tmp_path):
    command = ["sh", "-c", 'exec "$@" 2>errors', "sh", *BATTLESHIP, "play"]
    with Terminal(command, cwd=tmp_path) as terminal:
        terminal.wait_for("33 of 33 shots left")
        terminal.send("q")
        assert terminal.wait_for_exit() == 0
    assert (tmp_path / "errors").read_text() == ""


def test_an_exported_size_does_not_hide_a_resize():
    with Terminal([*BATTLESHIP, "play"], env={"COLUMNS": "80", "LINES": "24"}) as terminal:
        terminal.wait_for("q Quit")
        terminal.resize(120, 35)
        terminal.wait_until(lambda: any("shots left" in line[80:] for line in terminal.lines))
        terminal.wait_until(lambda: "q Quit" in terminal.lines[34])
        assert terminal.text.count("q Quit") == 1


def test_the_kitty_protocol_s_keypad_slash_calls_and_cyrillic_ctrl_c_quits(database):
    with Terminal([*BATTLESHIP, "play"]) as terminal:
        terminal.wait_for("33 of 33 shots left")
        terminal.send("\x1b[57410u")
        terminal.wait_for("Call a cell:")
        terminal.send("b5\r\x1b[1089;5u")
        assert terminal.wait_for_exit() == 0
    assert stored(database) == [14]


@pytest.mark.parametrize("parent", ["{}", "sh -c '{}; :'"], ids=["alone", "as under make"])
def test_ctrl_z_hands_the_terminal_to_the_shell_until_the_game_is_continued(database, parent):
    with Terminal(["bash", "--norc", "-i"], env={"HISTFILE": os.devnull}) as terminal:
        terminal.send(parent.format(" ".join([*BATTLESHIP, "play"])) + "\r")
        terminal.wait_for("33 of 33 shots left")
        terminal.send("\r\x1a")
        terminal.wait_for("Stopped")
        assert terminal.output.rfind(b"?1049l") > terminal.output.rfind(b"?1049h")
        terminal.screen.reset()  # the shell has the screen meanwhile
        terminal.send("fg; exit\r")
        for text in ("32 of 33 shots left", "q Quit"):
            terminal.wait_for(text)
        terminal.send("b5\rq")
        assert terminal.wait_for_exit() == 0
        assert is_restored(terminal)
    assert stored(database) == [0, 14]


def test_ctrl_z_does_not_stop_a_game_that_no_shell_could_continue(database):
    with Terminal([*BATTLESHIP, "play"]) as terminal:
        terminal.wait_for("33 of 33 shots left")
        terminal.send("\x1a")
        terminal.wait_until(lambda: terminal.output.count(b"?1049h") == 2)
        terminal.drain(0.2)
        terminal.send("b5\rq")
        assert terminal.wait_for_exit() == 0
    assert stored(database) == [14]


def test_a_terminal_that_is_not_utf_8_gets_line_mode(database):
    with Terminal([*BATTLESHIP, "play"], env={"PYTHONIOENCODING": "latin-1"}) as terminal:
        terminal.wait_for("Shots left: 33")
        terminal.send("b5\r")
        terminal.wait_for("Shots left: 32")
        assert b"?1049h" not in terminal.output
    assert stored(database) == [14]


def test_a_call_outlasts_a_visit_to_another_window(database):
    with Terminal([*BATTLESHIP, "play"]) as terminal:
        terminal.wait_for("33 of 33 shots left")
        terminal.send("b")
        terminal.wait_for("Call a cell: b")
        for keys in (FOCUS_OUT, FOCUS_IN, "5\r"):
            terminal.send(keys)
            terminal.drain(0.1)
        away = FOCUS_OUT + FOCUS_IN
        terminal.send(f"/c{away}7\ri{away}5\rj1{away}0{away}\r{away}\x1b[A\rq")
        assert terminal.wait_for_exit() == 0
    assert stored(database) == [14, 26, 84, 99, 89]


def test_leaving_the_window_does_not_overtake_the_keys_before_it(database):
    with Terminal([*BATTLESHIP, "play"]) as terminal:
        terminal.wait_for("33 of 33 shots left")
        for row in range(3):
            terminal.send(f"{DOWN}\r{RIGHT}\r{FOCUS_OUT}")
            terminal.wait_for(f"{31 - 2 * row} of 33 shots left")
            terminal.send(FOCUS_IN)
    assert stored(database) == [10, 11, 21, 22, 32, 33]


@pytest.mark.parametrize(
    ("name", "theme"), [("nord", BUILTIN_THEMES["nord"]), ("day", DAY), ("no-such-theme", NIGHT)]
)
def test_the_environment_names_the_theme(name, theme):
    with Terminal([*BATTLESHIP, "play"], env={"TEXTUAL_THEME": name}) as terminal:
        terminal.wait_for("33 of 33 shots left")
        assert colour(theme.background) in terminal.output


@pytest.mark.parametrize(("level", "plays"), [("full", True), ("none", False)])
def test_effects_play_if_they_are_wanted_and_then_the_board_is_silent(level, plays):
    command = [*BATTLESHIP, "play", "--seed", 1]
    with Terminal(command, env={"TEXTUAL_ANIMATIONS": level}) as terminal:
        terminal.wait_for("33 of 33 shots left")
        terminal.send("j8\rj10\r")  # a sinking and a miss
        terminal.wait_for("31 of 33 shots left")
        flash = colour(PAINTS["flash"].dark)
        terminal.wait_until(lambda: not plays or flash in terminal.output)
        terminal.wait_until(lambda: not terminal.read(1.5))  # never, if anything goes on ticking
        assert (flash in terminal.output) == plays


def test_the_log_shows_a_shot_before_it_has_to_scroll():
    with Terminal([*BATTLESHIP, "play", "--seed", 1]) as terminal:
        terminal.wait_for("─ Log ─")
        terminal.drain(0.3)
        terminal.send("c7\r")
        terminal.wait_for("* miss")
        assert "1: C7  * miss" in terminal.text


def test_what_was_shared_or_not_saved_is_printed_on_exit(home):
    home.write_text("a file is in the way")
    with Terminal([*BATTLESHIP, "play", "--shots", 1, "--seed", 1]) as terminal:
        terminal.wait_for("shot")
        terminal.send("\rc")
        terminal.wait_for("printed when you quit")
        terminal.send("q")
        terminal.wait_for("Quit without saving?")
        terminal.send("\x03")
        assert terminal.wait_for_exit() == 0
    at_the_shell = terminal.output.rpartition(b"\x1b[?1049l")[2].decode()
    assert "battleship play --code " in at_the_shell
    assert "is not being saved: a file is in the way" in at_the_shell
    assert "What could not be saved is lost." in at_the_shell
