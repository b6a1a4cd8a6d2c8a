"""The ways to cut a file's text into passages, each of which may tell of one ship."""

import re
from collections.abc import Iterator
from itertools import groupby

from .text import TextLine

_DEEPEST = 4


def groupings(lines: list[TextLine]) -> Iterator[list[TextLine]]:
    """Each way to cut the file: by lines, by paragraphs, or by the items at a depth of brackets."""
    yield _keyed([line for line in lines if line.text.strip()])
    pieces: list[tuple[TextLine, int]] = []  # each with its depth
    depth = 0
    for number, text in lines:
        for piece in re.split(r"([\[\]{}(),;]|^\s*+- |^\s*+$)", text):
            pieces.append((TextLine(number, piece), depth - (piece in list("]})"))))
            depth += (piece in list("[{(")) - (piece in list("]})"))
        pieces.append((TextLine(number, "\n" if text.strip() else "\n\n"), depth))
    yield _joined([(line, line.text.strip(" ") not in ("-", "\n\n")) for line, _ in pieces])
    for level in range(_DEEPEST + 1):
        ends = (",", ";") if level else (",", ";", "\n")
        yield _joined([(p, at > level or (at == level and p.text not in ends)) for p, at in pieces])


def _joined(pieces: list[tuple[TextLine, bool]]) -> list[TextLine]:
    """Each run of pieces that are to be kept, as one passage."""
    runs = ([line for line, _ in run] for keep, run in groupby(pieces, lambda p: p[1]) if keep)
    passages = []
    for run in runs:
        written = [line for line in run if line.text.strip()]
        if written:
            passages.append(TextLine(written[0].number, "".join(line.text for line in run)))
    return passages


def _keyed(lines: list[TextLine]) -> list[TextLine]:
    """The lines, with a table's headings put before their values as JSON would have them."""
    keys: list[str] = []
    passages: list[TextLine] = []
    for number, text in lines:
        if passages and passages[-1].text.count('"') % 2 and text.count('"') % 2:
            start = passages.pop()  # a spreadsheet's cell may hold a line break
            number, text = start.number, f"{start.text} {text}"
        fields = re.split("[,;\t|]", text)
        if not re.search(r"\d", text):
            headings = [field for field in fields if re.search("[A-Z]", field)]
            keys = fields if len(headings) > 1 else keys
        elif len(fields) == len(keys):
            pairs = zip(keys, fields, strict=True)
            text = ", ".join(f"{key}: {field}" for key, field in pairs)
        passages.append(TextLine(number, text))
    return passages
