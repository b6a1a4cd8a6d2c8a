"""The ways to cut a file's text into rows of cells."""

import re
from bisect import bisect
from collections.abc import Callable, Iterator
from itertools import accumulate, islice
from typing import NamedTuple

from ..engine.rules import MAX_SIZE, Rules
from .text import TextLine

Cells = tuple[str, ...]
BLANK = frozenset({"", " "})
"""A spreadsheet's empty cell, and a space that stands for a cell."""

# `Row 3` and `3.` are the label 3.
_LABEL_TRIM = re.compile(r"""^[ "|]*+(?:ROW *+(?=\w)|(\d++|[A-Z]{1,2})\.(?=\s))""")
_PUNCTUATION = str.maketrans(",;|:\"'[]()", " " * 10)
_WORD = re.compile(r"[^\W\d]{3}|[^\s,;|\"]{5}")
_PROSE = re.compile(r"([A-Z])(?!\1)([A-Z])(?!\1|\2)[A-Z]")  # three different letters
_IN_BRACKETS = re.compile(r"[\[{(]([^\[\]{}()]{5,}+)[\]})]")
_IN_QUOTES = re.compile(r"""["']([^"'\n]*+)["']""")


class Row(NamedTuple):
    """Cells that may be a row of the board, with the line that they are on."""

    number: int
    cells: Cells


def cuttings(lines: list[TextLine], rules: Rules) -> Iterator[list[Row]]:
    """Each way to cut the file, the plainest first. A row is a line, a list or a string."""
    plain = [TextLine(n, _LABEL_TRIM.sub(r"\1", text).replace("[ ]", "[.]")) for n, text in lines]
    yield _cut(plain, _characters)
    fields = _cut(plain, _fields)
    yield [Row(n, tuple(mark for cell in cells for mark in cell or [""])) for n, cells in fields]
    yield fields  # a cell may be a word or a number, such as `None` or `10`
    yield _cut(_inside(_IN_BRACKETS, lines), lambda text: _words(text.rstrip().removesuffix(",")))
    strings = _inside(_IN_QUOTES, lines)
    yield _cut(strings, _characters)
    # Editors drop the spaces that end a line. Then only the count of lines shows the board.
    bare = not any(re.search(r"[\d|]| $", text) for _, text in lines)
    width = rules.cols if bare and len(lines) == rules.rows and not rules.sizes else 0
    for source, least in ((lines, width), (strings, 0)):
        for kept in (slice(None), slice(0, None, 2), slice(1, None, 2)):
            yield _spaced(source, kept, least)


def _cut(lines: list[TextLine], split: Callable[[str], Cells]) -> list[Row]:
    return [Row(number, cells) for number, text in lines if (cells := split(text))]


def _inside(pattern: re.Pattern[str], lines: list[TextLine]) -> list[TextLine]:
    ends = list(accumulate(len(text) + 1 for _, text in lines))
    found = pattern.finditer("\n".join(text for _, text in lines))
    enough = islice(found, 2 * MAX_SIZE**2)  # twice the cells of the largest board
    return [TextLine(lines[bisect(ends, each.start())].number, each[1]) for each in enough]


def _characters(text: str) -> Cells:
    return tuple("".join(text.translate(_PUNCTUATION).split()))


def _words(text: str) -> Cells:
    """Each word is a cell, and so is an empty field between delimiters."""
    text = re.sub(r"\|+", "|", text).strip(" ").strip("|")
    delimiter = next((mark for mark in ",;\t|" if mark in text), None)
    if delimiter is None:
        return tuple(text.translate(_PUNCTUATION).split())
    fields = text.replace(delimiter, "\0").translate(_PUNCTUATION).split("\0")
    return tuple(word for field in fields for word in field.split() or [""])


def _fields(text: str) -> Cells:
    cells = _words(text)
    # A spreadsheet pads a title with empty cells too, and a row may be typed without its gaps.
    return _characters(text) if _WORD.search(text) and ("" in cells or len(cells) < 5) else cells


def _spaced(lines: list[TextLine], kept: slice, width: int) -> list[Row]:
    """A space is a cell: each one is, or each other one where spaces also part the cells."""
    unframed = ((n, text.split("|")[1] if text.count("|") == 2 else text) for n, text in lines)
    rows = [(n, text) for n, text in unframed if _may_be_spaced(text)]
    # An empty row would pass for one with gaps, so it goes with the others of its length.
    gapless = {len(text) for _, text in rows if _characters(text[kept]) != _characters(text)}
    cut = ((n, (text if len(text) in gapless else text[kept]).ljust(width)) for n, text in rows)
    return [Row(n, tuple(text)) for n, text in cut if text]


def _may_be_spaced(text: str) -> bool:
    plain = len(text) <= 3 * MAX_SIZE and text == text.translate(_PUNCTUATION)
    return plain and not _PROSE.search(text)
