"""A board file as numbered lines, and the errors that cite them."""

import json
import re
from typing import NamedTuple

from ..engine import BattleshipError, quoted

MAX_BYTES = 1024 * 1024

# These are far more than any board needs. They bound the time that finding one can take.
_MAX_LINES = 20_000
_MAX_CHARACTERS = 300_000  # outside comments
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
# Word processors, web pages and other keyboards put these in place of what was meant.
_TO_ASCII: dict[int, str | int | None] = {
    **{wide: chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)},
    **dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\u00ad\ufe0f")),
    **dict.fromkeys(map(ord, "‘’“”"), '"'),
    **dict.fromkeys(range(0x2500, 0x2580), "|"),  # box drawing
    **str.maketrans("─━═·\u00a0\N{CYRILLIC CAPITAL LETTER O}", "===. O"),
    ord("…"): "...",
}
_COMMENT = re.compile(r"(?<!\S)(?:#|//) +[^\W\d]{2}.*")


class TextLine(NamedTuple):
    number: int
    text: str


class BoardFileError(BattleshipError):
    """A board file cannot be read, or does not fit the rules. The text is one line."""


def error_at(cause: str, line: int, last_line: int | None = None) -> BoardFileError:
    place = f"line {line}" if last_line in (None, line) else f"lines {line} to {last_line}"
    return BoardFileError(f"{place}: {cause}")


def decode(data: bytes) -> list[TextLine]:
    """Return the file's lines, in upper case and without their comments."""
    if len(data) > MAX_BYTES:
        raise BoardFileError("the file is over 1 MB, too large to be a board.")
    text = data.decode(json.detect_encoding(data), "replace").rstrip("\x1a")  # DOS's end mark
    text = re.sub("\r\n?", "\n", text).upper().translate(_TO_ASCII).removesuffix("\n")
    lines: list[TextLine] = []
    characters = 0
    for number, line in enumerate(text.split("\n"), 1):
        if found := _CONTROL.search(line):
            cause = f"{quoted(found[0])} is a control character, as in binary data or colour codes."
            raise error_at(f"{cause} Save the board as plain text or CSV.", number)
        framed = line.strip()[:1] == line.strip()[-1:] == "#"
        content = line if framed else _COMMENT.sub("", line)
        characters += len(content.strip(" "))
        if characters > _MAX_CHARACTERS or number > _MAX_LINES:
            raise error_at("the file holds too much text to be a board.", number)
        if content == line or content.strip():
            lines.append(TextLine(number, content))
    return lines
