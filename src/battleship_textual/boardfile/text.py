"""A file as numbered lines, and the ways to split them into marks. A mark is a cell's text."""

import json
import re
from bisect import bisect
from collections.abc import Callable, Iterator
from itertools import accumulate, islice
from typing import NamedTuple

from ..engine import BattleshipError, quoted
from ..engine.rules import MAX_SIZE, Rules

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

Marks = tuple[str, ...]
BLANK = frozenset({"", " "})  # a spreadsheet's empty cell, and a space that stands for a cell
# This trims `Row 3` and `3.` to the label 3.
_LABEL_TRIM = re.compile(r"""^[ "|]*+(?:ROW *+(?=\w)|(\d++|[A-Z]{1,2})\.(?=\s))""")
_PUNCTUATION = str.maketrans(",;|:\"'[]()", " " * 10)
_WORD = re.compile(r"[^\W\d]{3}|[^\s,;|\"]{5}")
_PROSE = re.compile(r"([A-Z])(?!\1)([A-Z])(?!\1|\2)[A-Z]")  # three different letters
_IN_BRACKETS = re.compile(r"[\[{(]([^\[\]{}()]{5,}+)[\]})]")
_IN_QUOTES = re.compile(r"""["']([^"'\n]*+)["']""")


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


class Row(NamedTuple):
    number: int  # of its line
    marks: Marks


def row_splittings(lines: list[TextLine], rules: Rules) -> Iterator[list[Row]]:
    """Yield each way to split the file, the simplest first. A row is a line, a list or a string."""
    tidy = [TextLine(n, _LABEL_TRIM.sub(r"\1", text).replace("[ ]", "[.]")) for n, text in lines]
    yield _rows(tidy, _characters)
    fields = _rows(tidy, _fields)
    yield [Row(n, tuple(char for mark in marks for char in mark or [""])) for n, marks in fields]
    yield fields  # a mark may be a word or a number, such as `None` or `10`
    yield _rows(_inside(_IN_BRACKETS, lines), lambda text: _words(text.rstrip().removesuffix(",")))
    strings = _inside(_IN_QUOTES, lines)
    yield _rows(strings, _characters)
    # Where spaces are water, an editor may have dropped those that end each line. They can be put
    # back only if the board has a fixed size and the file has one line for each row.
    stripped = not any(re.search(r"[\d|]| $", text) for _, text in lines)
    width = rules.cols if stripped and len(lines) == rules.rows and not rules.sizes else 0
    for source, pad_to in ((lines, width), (strings, 0)):
        for columns in (slice(None), slice(0, None, 2), slice(1, None, 2)):
            yield _rows_with_spaces(source, columns, pad_to)


def _rows(lines: list[TextLine], split: Callable[[str], Marks]) -> list[Row]:
    return [Row(number, marks) for number, text in lines if (marks := split(text))]


def _inside(pattern: re.Pattern[str], lines: list[TextLine]) -> list[TextLine]:
    ends = list(accumulate(len(text) + 1 for _, text in lines))
    found = pattern.finditer("\n".join(text for _, text in lines))
    enough = islice(found, 2 * MAX_SIZE**2)  # twice the cells of the largest board
    return [TextLine(lines[bisect(ends, each.start())].number, each[1]) for each in enough]


def _characters(text: str) -> Marks:
    return tuple("".join(text.translate(_PUNCTUATION).split()))


def _words(text: str) -> Marks:
    """Take each word as a mark, and also each empty field between delimiters."""
    text = re.sub(r"\|+", "|", text).strip(" ").strip("|")
    delimiter = next((char for char in ",;\t|" if char in text), None)
    if delimiter is None:
        return tuple(text.translate(_PUNCTUATION).split())
    fields = text.replace(delimiter, "\0").translate(_PUNCTUATION).split("\0")
    return tuple(word for field in fields for word in field.split() or [""])


def _fields(text: str) -> Marks:
    marks = _words(text)
    # A spreadsheet pads a title with empty cells too, and a row may be typed without its gaps.
    return _characters(text) if _WORD.search(text) and ("" in marks or len(marks) < 5) else marks


def _rows_with_spaces(lines: list[TextLine], columns: slice, pad_to: int) -> list[Row]:
    """Take spaces as marks. `columns` skips every other character if spaces also part the cells."""
    unframed = ((n, text.split("|")[1] if text.count("|") == 2 else text) for n, text in lines)
    rows = [(n, text) for n, text in unframed if _may_be_row(text)]
    # An empty row does not show whether it has gaps, so it is read like the others of its length.
    gapless = {len(text) for _, text in rows if _characters(text[columns]) != _characters(text)}
    cut = ((n, (text if len(text) in gapless else text[columns]).ljust(pad_to)) for n, text in rows)
    return [Row(n, tuple(text)) for n, text in cut if text]


def _may_be_row(text: str) -> bool:
    unpunctuated = text == text.translate(_PUNCTUATION)
    return len(text) <= 3 * MAX_SIZE and unpunctuated and not _PROSE.search(text)
