"""Reading a board from disk."""

import os
import stat

from ..boardfile import MAX_BYTES, BoardFileError, parse_board
from ..engine import Layout, Rules, printable


def read_board(path: str, rules: Rules, *, any_size: bool = False) -> tuple[Rules, Layout]:
    if not path:
        raise BoardFileError("The board file's name is empty.")
    try:
        return parse_board(read_file(path, MAX_BYTES), rules, any_size=any_size)
    except BoardFileError as error:
        raise BoardFileError(f"{printable(path, 200)}: {error}") from None


def read_file(path: str, most: int) -> bytes:
    """Read the file, or enough of it to know that it has more than `most` bytes."""
    try:
        if path.replace(os.sep, "/").partition("/")[0] == "~":  # `~board.txt` names no user
            path = os.path.expanduser(path)  # noqa: PTH111
        mode = os.stat(path).st_mode  # noqa: PTH116
        if stat.S_ISREG(mode):  # opening a pipe or a device may wait for ever
            with open(path, "rb") as file:  # noqa: PTH123
                return file.read(most + 1)
        what = "a folder" if stat.S_ISDIR(mode) else "a pipe or a device"
        cause = f"this is {what}, not a file."
    except FileNotFoundError:
        cause = "there is no such file."
    except OSError as error:
        cause = f"the file cannot be read: {(error.strerror or 'unknown error').lower()}."
    except ValueError:
        cause = "a file cannot have this name."
    raise BoardFileError(cause)
