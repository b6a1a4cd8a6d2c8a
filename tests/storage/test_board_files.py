import ntpath
import os
import tracemalloc
from pathlib import Path

import pytest

from battleship_textual.boardfile import BoardFileError
from battleship_textual.engine.presets import ADMIRAL, SEVEN
from battleship_textual.storage import board_files
from battleship_textual.storage.board_files import read_board

SAMPLE = Path(__file__).parents[1] / "fixtures" / "boards" / "admiral.txt"
READ = (ADMIRAL, ((12, 13, 14, 15), (49, 59, 69), (71, 81), (45,)))
MEGABYTE = 1024 * 1024


@pytest.fixture(autouse=True)
def _in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def refusal(path, rules=ADMIRAL):
    with pytest.raises(BoardFileError) as caught:
        read_board(path, rules)
    return str(caught.value)


def test_reads_a_board():
    assert read_board(str(SAMPLE), ADMIRAL) == READ


def test_a_tilde_is_the_home_folder(monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(SAMPLE.parent))
    assert read_board("~/admiral.txt", ADMIRAL) == READ


def test_a_name_that_only_begins_with_a_tilde_is_a_file_on_windows_too(monkeypatch):
    monkeypatch.setenv("USERPROFILE", "C:/Users/ann")
    monkeypatch.setenv("USERNAME", "ann")
    monkeypatch.setattr(os.path, "expanduser", ntpath.expanduser)
    Path("~board.txt").write_bytes(SAMPLE.read_bytes())
    assert read_board("~board.txt", ADMIRAL) == READ


def test_a_fault_names_the_file_the_line_and_the_cause():
    Path("mine.txt").write_bytes(SAMPLE.read_bytes())
    assert refusal("mine.txt", SEVEN) == (
        "mine.txt: line 2 (row 2, column 3): "
        "a run of 4 cannot be made from the fleet 3,3,3,3,3,3,3."
    )


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("gone.txt", "gone.txt: there is no such file."),
        ("~gone.txt", "~gone.txt: there is no such file."),
        (".", ".: this is a folder, not a file."),
        ("a\0b", r"a\x00b: a file cannot have this name."),
        ("", "The board file's name is empty."),
    ],
)
def test_a_path_that_is_no_file(path, message):
    assert refusal(path) == message


@pytest.mark.parametrize("path", ["two\nlines\x1b[2J", "\ud800", "x" * 5000], ids=range(3))
def test_an_odd_name_gives_one_short_line(path):
    message = refusal(path)
    assert message.isprintable()
    assert len(message) < 300


def test_a_file_that_may_not_be_read(monkeypatch):
    def refuse(*_):  # a file's mode would not stop root
        raise PermissionError(13, "Permission denied")

    Path("locked.txt").touch()
    monkeypatch.setattr(board_files, "open", refuse, raising=False)
    assert refusal("locked.txt") == "locked.txt: the file cannot be read: permission denied."


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_or_a_device_is_not_opened():
    os.mkfifo("pipe")
    assert refusal("pipe") == "pipe: this is a pipe or a device, not a file."
    assert refusal(os.devnull).endswith("this is a pipe or a device, not a file.")


def test_the_limit_is_one_megabyte():
    Path("padded.txt").write_bytes(SAMPLE.read_bytes().ljust(MEGABYTE))
    assert read_board("padded.txt", ADMIRAL) == READ
    Path("padded.txt").write_bytes(SAMPLE.read_bytes().ljust(MEGABYTE + 1))
    assert refusal("padded.txt") == "padded.txt: the file is over 1 MB, too large to be a board."


def test_a_huge_file_is_not_read_whole():
    with Path("huge.txt").open("wb") as file:
        file.truncate(50 * MEGABYTE)
    tracemalloc.start()
    try:
        assert "over 1 MB" in refusal("huge.txt")
        assert tracemalloc.get_traced_memory()[1] < 3 * MEGABYTE
    finally:
        tracemalloc.stop()
