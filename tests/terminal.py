"""A program on a real pseudo-terminal, for tests and benchmarks. POSIX only."""

import errno
import os
import select
import struct
import subprocess
import sys
import time

import pyte

BATTLESHIP = [sys.executable, "-m", "battleship_textual"]
UP, DOWN, RIGHT, LEFT, PAGE_DOWN = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\x1b[6~"

# Makes the pty the program's own, so that Ctrl+C, a resize and a hang-up signal it.
_ADOPT = 'exec "$@" <"$0" >"$0" 2>"$0"'


def click(x, y, button=0):
    """A press and a release at a position counted from 0."""
    return f"\x1b[<{button};{x + 1};{y + 1}M\x1b[<{button};{x + 1};{y + 1}m"


class Terminal:
    def __init__(self, command, size=(80, 24), env=(), cwd=None):
        self.master, self.slave = os.openpty()
        self.output = bytearray()  # bytes would be copied whole at each read
        self._screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self._screen)
        self._shown = 0
        self.resize(*size)
        unwanted = ("NO_COLOR", "COLUMNS", "LINES", "PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED")
        environment = {name: value for name, value in os.environ.items() if name not in unwanted}
        environment |= {"TERM": "xterm-256color", "COLORTERM": "truecolor", **dict(env)}
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            ["bash", "-c", _ADOPT, os.ttyname(self.slave), *map(str, command)],
            env=environment,
            cwd=cwd,
            start_new_session=True,
        )

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.hang_up()
        self.process.wait()

    def hang_up(self):
        if self.master is not None:
            os.close(self.master)
            os.close(self.slave)
            self.master = None

    def resize(self, columns, rows):
        import fcntl
        import termios

        self._screen.resize(rows, columns)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def send(self, keys):
        os.write(self.master, keys if isinstance(keys, bytes) else keys.encode())

    def read(self, timeout):
        """Take in what comes within the timeout, and say whether anything did."""
        if not select.select([self.master], [], [], timeout)[0]:
            return False
        # macOS revokes the pty when its program exits. It is then always ready, and always empty.
        try:
            data = os.read(self.master, 1 << 16)
        except OSError as error:
            if error.errno != errno.EIO:
                raise
            data = b""
        if not data:
            time.sleep(timeout)
        self.output += data
        return bool(data)

    @property
    def echoes(self):
        """Whether typing is echoed. This asks the master, since the slave may be revoked."""
        import termios

        return bool(termios.tcgetattr(self.master)[3] & termios.ECHO)

    def drain(self, quiet):
        """Read until `quiet` seconds of silence. Returns the time of the last byte, if any."""
        last = None
        while self.read(quiet):
            last = time.perf_counter()
        return last

    @property
    def screen(self):
        self._stream.feed(bytes(self.output[self._shown :]))
        self._shown = len(self.output)
        return self._screen

    @property
    def lines(self):
        return self.screen.display

    @property
    def text(self):
        return "\n".join(self.lines)

    def wait_until(self, condition, timeout=60):
        deadline = time.monotonic() + timeout
        while not condition():
            if time.monotonic() > deadline:
                raise TimeoutError(f"Still waiting, with this on the screen:\n{self.text}")
            self.read(0.05)

    def wait_for(self, text):
        self.wait_until(lambda: text in self.text)

    def wait_for_exit(self):
        self.wait_until(lambda: self.process.poll() is not None)
        self.drain(0.05)
        return self.process.returncode
