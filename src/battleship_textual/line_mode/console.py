"""Reading lines and writing them, with colour and redrawing only where a terminal can."""

import os
import shutil
import sys
from collections.abc import Iterable
from textwrap import fill

from rich.console import Console as RichConsole
from rich.text import Text

from ..storage.database import Database

MAX_LINE = 10_000  # characters
_QUIT = ("quit", "q", "exit")


class Console:
    def __init__(self, database: Database, *, brief: bool = False) -> None:
        self.database = database
        self._wiped = False
        self.brief = brief  # a screen reader would read all of a redrawn screen again
        self.redraws = not brief and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
        self._rich = RichConsole(soft_wrap=True) if self.redraws else None

    @property
    def width(self) -> int | None:
        """The columns to keep within, or None where lines may be any length."""
        return shutil.get_terminal_size().columns if sys.stdout.isatty() else None

    def clear(self) -> None:
        if self._rich:
            self._rich.clear()
            self._wiped = True

    def say(self, text: str | Text = "", style: str = "") -> None:
        if self._rich:
            self._rich.print(Text(text, style) if isinstance(text, str) else text)
        else:
            print(text)

    def say_all(self, lines: Iterable[str | Text]) -> None:
        for line in lines:
            self.say(line)

    def say_wrapped(self, text: str) -> None:
        self.say(fill(text, self.width or len(text)))

    def warn(self, text: str) -> None:
        """Kept out of a script's transcript, which holds the game alone."""
        if self._rich:
            self.say(text, "bold yellow")
        else:
            sys.stdout.flush()
            print(text, file=sys.stderr)

    def ask(self, prompt: str, *, own_line: bool = True) -> str:
        """Tell any notices, and read the next line. Raises EOFError if the player leaves."""
        standing = self.database.saver.trouble if self._wiped else None
        if notices := self.database.take_notices() or standing:
            self.warn(notices)
        self._wiped = False
        print(prompt, end="", flush=True)
        line = self._read()
        echoed = line.endswith("\n") and sys.stdin.isatty() and sys.stdout.isatty()
        if not line or (own_line and not echoed):
            print()
        if not line or line.strip().lower() in _QUIT:
            raise EOFError
        return line.strip()

    def _read(self) -> str:
        """A line past the limit is never held whole, and comes back as one that means nothing."""
        line = rest = sys.stdin.readline(MAX_LINE + 1) if sys.stdin else ""
        if len(line.removesuffix("\n")) <= MAX_LINE:
            return line
        self.warn(f"That line is refused: a line has at most {MAX_LINE:,} characters.")
        while rest and not rest.endswith("\n"):
            rest = sys.stdin.readline(MAX_LINE)
        return f"{line}...\n"
