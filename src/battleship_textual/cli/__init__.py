"""The `battleship` command."""

import errno
import io
import os
import sys
from collections.abc import Sequence

from ..engine import BattleshipError, printable
from ..odds.environment import ONE_THREAD, defaults
from .parser import parse

_FAILED, _BAD_INPUT, _INTERRUPTED, _PIPE_CLOSED = 1, 2, 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command that the arguments name, and return its exit status."""
    # Whatever the locale, no byte that is typed and no character that is printed may fail.
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        if sys.stdout is None:
            raise OSError(errno.EBADF, "Standard output is closed")
        arguments = parse(argv)

        from . import commands

        with defaults(ONE_THREAD):  # some kinds of BLAS look only when they are first used
            commands.run(arguments)
        sys.stdout.flush()
    except BattleshipError as error:
        sys.stderr.writelines(getattr(error, "__notes__", ()))  # a bot's traceback
        print(f"battleship: {printable(str(error), 400)}", file=sys.stderr)
        return _BAD_INPUT
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return _INTERRUPTED
    except MemoryError:
        print("battleship: There is not enough memory.", file=sys.stderr)
        return _FAILED
    except OSError as error:
        # Python flushes standard output once more as it exits, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        if _is_closed_pipe(error):
            return _PIPE_CLOSED
        print(f"battleship: {error.strerror or error}.", file=sys.stderr)
        return _FAILED
    return 0


def _is_closed_pipe(error: OSError) -> bool:
    """Windows reports a write to a closed pipe as an invalid argument."""
    invalid = error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or (invalid and sys.platform == "win32")
