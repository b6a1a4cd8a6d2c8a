"""The app on a real pseudo-terminal."""

import signal
from random import Random

import pytest

from battleship_textual.storage.games import load
from battleship_textual.storage.history import entries
from tests.games import posix_only
from tests.terminal import BATTLESHIP, DOWN, RIGHT, Terminal, click

pytestmark = posix_only


def stored(database):
    return [cell for entry in entries(database) for cell in load(database, entry.key).cells]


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
                    burst += f"/{chr(97 + row)}{col + 1}\r"
                case _:
                    down, across = chance.randrange(10), chance.randrange(10)
                    burst.append(click(x + 4 * across, y + 2 * down))
                    row, col = top + down, left + across
            top, left = min(max(top, row - 9), row), min(max(left, col - 9), col)
            cells.append(100 * row + col)
        terminal.send("".join(burst) + "q")
        assert terminal.wait_for_exit() == 0
    assert stored(database) == list(dict.fromkeys(cells))


def test_keys_typed_before_the_first_screen_are_kept(database):
    with Terminal(BATTLESHIP) as terminal:
        terminal.send("\rjl\r")
        terminal.wait_for("32 of 33 left")
    assert stored(database) == [11]


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGINT"])
def test_a_signal_restores_the_terminal_and_loses_nothing(database, name):
    import termios

    with Terminal([*BATTLESHIP, "play"]) as terminal:
        terminal.wait_for("33 of 33 left")
        terminal.send("\r")
        terminal.wait_for("32 of 33 left")
        assert not termios.tcgetattr(terminal.slave)[3] & termios.ECHO
        terminal.process.send_signal(getattr(signal, name))
        assert terminal.wait_for_exit() == 0
        assert termios.tcgetattr(terminal.slave)[3] & termios.ECHO
        for mode in (b"1049", b"1000"):  # the second screen, and the mouse
            assert terminal.output.rfind(b"?%bl" % mode) > terminal.output.rfind(b"?%bh" % mode)
    assert stored(database) == [0]


def test_closing_the_terminal_ends_the_program():
    with Terminal([*BATTLESHIP, "play"]) as terminal:
        terminal.wait_for("33 of 33 left")
        terminal.hang_up()
        assert terminal.process.wait(30) is not None


def test_stray_bytes_and_pasted_escape_codes_do_no_harm():
    with Terminal([*BATTLESHIP, "play"]) as terminal:
        terminal.wait_for("33 of 33 left")
        terminal.send(b"\xff\xe9 /\x1b[200~[/]\x05\x9b\xc2\x9b2J\x1b[201~")
        terminal.wait_for(r"[/]\x05")
        assert "32 of 33 left" in terminal.text
        assert b"\x05" not in terminal.output
        assert b"\xc2\x9b" not in terminal.output


def test_what_is_repainted_piecemeal_equals_a_fresh_drawing():
    with Terminal([*BATTLESHIP, "play", "--size", 40, "--seed", 1, "--open"]) as terminal:
        terminal.wait_for("[")
        for key in "\rl\rj\rL\rJ\rkkkhh\r":
            terminal.send(key)
            terminal.drain(0.05)
        terminal.wait_for("527 of 533 left")
        terminal.drain(1)
        before = terminal.text
        terminal.send("?")
        terminal.wait_for("Sink 4 hidden ships")
        terminal.send("?")
        terminal.wait_until(lambda: "Sink 4" not in terminal.text)
        terminal.drain(0.5)
        assert terminal.text == before


def test_it_plays_with_standard_error_sent_to_a_file(tmp_path):
    command = ["sh", "-c", 'exec "$@" 2>errors', "sh", *BATTLESHIP, "play"]
    with Terminal(command, cwd=tmp_path) as terminal:
        terminal.wait_for("33 of 33 left")
        terminal.send("q")
        assert terminal.wait_for_exit() == 0
    assert (tmp_path / "errors").read_text() == ""
