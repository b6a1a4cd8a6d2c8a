"""The labels around the cells in sight, with arrows where the board goes on."""

from textual.geometry import Offset

from ....engine.notation import row_label
from ....engine.rules import Rules
from .window import Window

Labels = tuple[tuple[str, bool], ...]
"""A line's pieces from its left edge, each lit or not."""


def column_labels(window: Window, lit: Offset | None) -> Labels:
    left, width = window.corner.x, window.pitch.width
    face = width - (window.pitch.height > 1)
    before, after = left > 0, left + window.shown.width < window.board.width
    corner = ("◂" if before else " ") + ("▸" if after else " ")
    pieces = [((corner + " " * (window.margin - 2)).rjust(window.origin.x), False)]
    for col in range(left, left + window.shown.width):
        label = str(col + 1)
        label = label.rjust((face + len(label) + 1) // 2).ljust(face)
        pieces += [(label, lit is not None and lit.x == col), (" " * (width - face), False)]
    return tuple(pieces)


def row_labels(rules: Rules, window: Window, lit: Offset | None) -> dict[int, Labels]:
    """By the line they are on."""
    top, height = window.corner.y, window.pitch.height
    indent = (" " * (window.origin.x - window.margin), False)
    lines: dict[int, Labels] = {}
    for place, row in enumerate(range(top, top + window.shown.height)):
        more = ""
        if place == 0 and row > 0:
            more = "▴"
        elif place == window.shown.height - 1 and row < rules.rows - 1:
            more = "▾"
        label = row_label(rules, row).rjust(window.margin - 1) + (more or " ")
        y = window.origin.y + place * height + (height - 1) // 2
        lines[y] = (indent, (label, lit is not None and lit.y == row))
    return lines
