"""Row labels. Column labels need no reading: they are one more line above the grid."""

from collections.abc import Sequence
from itertools import takewhile

from ..notation import row_letters
from ..rules import MAX_SIZE, Rules
from .text import Line

_FEWEST = 3  # one or two lines may begin like labels by chance


def labelled_runs(lines: Sequence[Line], first: int, rules: Rules) -> list[list[Line]]:
    """Runs of rows with labels that count up, from `first` or above. The labels are cut off."""
    filled = [Line(number, text.lstrip()) for number, text in lines if not text.isspace()]
    latest = sum(line.number < lines[first].number for line in filled)
    runs = (
        _run(filled[start : start + MAX_SIZE], labels)
        for labels in _schemes(rules)
        for start in range(latest, max(latest - MAX_SIZE, -1), -1)
    )
    return sorted((run for run in runs if len(run) >= _FEWEST), key=len, reverse=True)


def _schemes(rules: Rules) -> list[list[str]]:
    rows = range(MAX_SIZE)
    return [
        [row_letters(row) for row in rows],
        [f"{row + 1}" for row in rows],
        [f"{row + 1:02}" for row in rows],
        [f"{row * rules.cols}+" for row in rows],
        [f"{row}" for row in rows],
        [f"{row * rules.cols + 1}" for row in rows],
    ]


def _run(lines: Sequence[Line], labels: Sequence[str]) -> list[Line]:
    pairs = zip(lines, labels, strict=False)
    run = list(takewhile(lambda pair: pair[0].text.startswith(pair[1]), pairs))
    both_sides = all(line.text.endswith(label) for line, label in run[:_FEWEST])
    return [
        Line(number, text.removeprefix(label).removesuffix(label if both_sides else ""))
        for (number, text), label in run
    ]
