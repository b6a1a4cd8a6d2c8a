"""From a file's bytes to its lines."""

import json
import re
from typing import NamedTuple

from ..engine.errors import quoted
from .errors import BoardFileError, fault

MAX_BYTES = 1024 * 1024

# Far more than any board needs. They bound the time that finding one can take.
_MAX_LINES = 20_000
_MAX_CHARACTERS = 300_000  # outside comments
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
# What word processors, web pages and other keyboards put in place of what was meant.
_PLAIN: dict[int, str | int | None] = {
    **{wide: chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)},
    **dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\u00ad\ufe0f")),
    **dict.fromkeys(map(ord, "‘’“”"), '"'),
    **dict.fromkeys(range(0x2500, 0x2580), "|"),  # box drawing
    **str.maketrans("─━═·\u00a0\N{CYRILLIC CAPITAL LETTER O}", "===. O"),
    ord("…"): "...",
}
_COMMENT = re.compile(r"(?<!\S)(?:#|//) +[^\W\d]{2}.*")


class TextLine(NamedTuple):
    """A piece of the file's text, with its line number for errors to cite."""

    number: int
    text: str


def decode(data: bytes) -> list[TextLine]:
    """The file's lines, in upper case and without their comments."""
    if len(data) > MAX_BYTES:
        raise BoardFileError("the file is over 1 MB, too large to be a board.")
    text = data.decode(json.detect_encoding(data), "replace").rstrip("\x1a")  # DOS's end mark
    text = re.sub("\r\n?", "\n", text).upper().translate(_PLAIN).removesuffix("\n")
    lines: list[TextLine] = []
    room = _MAX_CHARACTERS
    for number, line in enumerate(text.split("\n"), 1):
        if control := _CONTROL.search(line):
            cause = (
                f"{quoted(control[0])} is a control character, as in binary data or colour codes."
            )
            raise fault(f"{cause} Save the board as plain text or CSV.", number)
        framed = line.strip()[:1] == line.strip()[-1:] == "#"
        said = line if framed else _COMMENT.sub("", line)
        room -= len(said.strip(" "))
        if room < 0 or number > _MAX_LINES:
            raise fault("the file holds too much text to be a board.", number)
        if said == line or said.strip():
            lines.append(TextLine(number, said))
    return lines
