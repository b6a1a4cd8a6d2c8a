"""From a file's bytes to its lines, and from a line to its cells."""

import codecs
import re
from typing import NamedTuple

from .errors import BoardFileError, fault

MAX_BYTES = 1024 * 1024
EMPTY = " "
"""Stands for a spreadsheet's empty cell."""

# Far more than any board needs. They bound the time that finding one can take.
_MAX_LINES = 20_000
_MAX_CHARACTERS = 300_000  # outside comments
# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
# What word processors, web pages and other keyboards put in place of what was meant.
_PLAIN: dict[int, str | None] = {
    **{wide: chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)},
    **dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\u00ad")),
    **dict.fromkeys(map(ord, "‘’“”"), '"'),
    **dict.fromkeys(range(0x2500, 0x2580), "|"),  # box drawing
    ord("…"): "...",
    ord("·"): ".",
    ord("\N{CYRILLIC CAPITAL LETTER O}"): "O",
}
_COMMENT = re.compile(r"(?<!\S)(?:#|//) +[^\W\d]{2}.*")
_RULER = re.compile(r"[ |+:]*+[-=][-=+|: ]*")
# `Row 3` and `3.` are the label 3.
_LABEL_TRIM = re.compile(r"""^[ "|]*+(?:ROW *+(?=\w)|(\d++|[A-Z]{1,2})\.(?=\s))""")
_PUNCTUATION = str.maketrans(",;|:\"'[]()", " " * 10)
_WORD = re.compile(r"[^\W\d]{3}|[^\s,;\"]{5}")


class Line(NamedTuple):
    """A Line keeps text with its line number in the file, so that errors can cite it."""

    number: int
    text: str


def decode(data: bytes) -> list[Line]:
    """The lines that say something, in upper case and without their comments."""
    if len(data) > MAX_BYTES:
        raise BoardFileError("the file is over 1 MB, too large to be a board.")
    text = _text(data).rstrip("\x1a")  # the end-of-file mark of DOS
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if control := _CONTROL.search(text):
        cause = "this is binary data, not text. Save the board as plain text or CSV."
        raise fault(cause, text.count("\n", 0, control.start()) + 1)
    lines: list[Line] = []
    room = _MAX_CHARACTERS
    for number, line in enumerate(text.upper().translate(_PLAIN).split("\n"), 1):
        if line := line.strip(" "):
            line = _LABEL_TRIM.sub(r"\1", _COMMENT.sub("", line))
            lines.append(Line(number, line))
            room -= len(line)
            if room < 0 or len(lines) > _MAX_LINES:
                raise fault("the file holds too much text to be a board.", number)
    return [line for line in lines if not _RULER.fullmatch(line.text)]


def characters(text: str) -> str:
    """A line's cells, where only what is written counts."""
    return "".join(text.translate(_PUNCTUATION).split())


def fields(text: str) -> str:
    """A line's cells as a spreadsheet means them, where an empty one counts too."""
    delimiter = next((mark for mark in ",;\t" if mark in text), None)
    if delimiter is None or _WORD.search(text):  # a title is padded with empty cells too
        return characters(text)
    bare = "".join(text.replace(delimiter, "\0").translate(_PUNCTUATION).split())
    return "".join([cell or EMPTY for cell in bare.split("\0")])


def _text(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    # In UTF-16 without a mark, every other byte is zero.
    for encoding, high in (("utf-16-le", data[1::2]), ("utf-16-be", data[::2])):
        if high.count(0) > len(data) / 4:
            return data.decode(encoding, "replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")
