"""The tests' own terminal, on a pty that ends with its program as one on macOS does."""

import os

from tests.games import posix_only
from tests.terminal import Terminal


@posix_only
def test_reading_ends_when_the_pty_does():
    with Terminal(["echo", "done"]) as terminal, open(os.devnull) as empty:  # noqa: PTH123
        terminal.wait_for("done")
        os.dup2(empty.fileno(), terminal.slave)  # on Linux, reads now fail with EIO
        assert terminal.wait_for_exit() == 0
        assert terminal.echoes
        os.dup2(empty.fileno(), terminal.master)  # and now they are empty
        assert terminal.drain(0.01) is None
