"""The `battleship` command."""

import io
import os
import sys
from collections.abc import Sequence

from ..engine.errors import BattleshipError, printable
from .parser import parse

_BAD_INPUT, _INTERRUPTED, _PIPE_CLOSED = 2, 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    # Whatever the locale, no byte that is typed and no character that is printed may fail.
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        arguments = parse(argv)
        from .commands import COMMANDS

        COMMANDS[arguments.command](arguments)
        sys.stdout.flush()
    except BattleshipError as error:
        print(f"battleship: {printable(str(error), 400)}", file=sys.stderr)
        return _BAD_INPUT
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return _INTERRUPTED
    except BrokenPipeError:
        # Python flushes standard output once more as it exits, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
    return 0
