"""Boards as lines of text."""

from collections.abc import Callable, Iterator, Sequence

from rich.text import Text

from ..engine.notation import row_label
from ..engine.rules import Rules
from ..engine.view import Answer, View
from ..session.state import BoardState

_GAP = " " * 6

Cell = tuple[str, str]
"""A cell's text and its style."""


def grid(rules: Rules, cell: Callable[[int], Cell], width: int | None) -> list[Text]:
    """Cells under their axes. A board wider than `width` comes in bands of columns."""
    cells = [cell(index) for index in range(rules.cells)]
    pitch = 1 + max(len(str(rules.cols)), *(len(text) for text, _ in cells))
    labels = [row_label(rules, row) for row in range(rules.rows)]
    margin = max(map(len, labels))
    band = rules.cols if width is None else max(1, (width - margin) // pitch)

    def lines() -> Iterator[Text]:
        for left in range(0, rules.cols, band):
            cols = range(left, min(left + band, rules.cols))
            yield Text(" " * margin + "".join(f"{col + 1:>{pitch}}" for col in cols), "bold")
            for row, label in enumerate(labels):
                row_cells = (cells[row * rules.cols + col] for col in cols)
                yield Text.assemble(
                    (label.rjust(margin), "bold"),
                    *((text.rjust(pitch), style) for text, style in row_cells),
                )

    return list(lines())


def board(state: BoardState, width: int | None, *, own: bool = False) -> list[Text]:
    """A fleet under fire, in the game's own glyphs."""
    wrecked = {cell for cells in state.wrecks for cell in cells}

    def cell(index: int) -> Cell:
        answer = state.view.board[index]
        if index in state.marks:
            return "+", "bold yellow"
        if answer is Answer.MISS:
            return state.glyph(index), "cyan"
        if answer:
            return state.glyph(index), "bold magenta" if index in wrecked else "bold red"
        if index in state.ships:
            return state.glyph(index), "bold green"
        return "." if own else state.glyph(index), "blue"

    return grid(state.rules, cell, width)


def heat_map(view: View, chances: Sequence[float], width: int | None) -> list[Text]:
    """Each unopened cell's chance in percent, with a dot for no chance at all."""
    top = max((chances[cell] for cell in view.unopened), default=1)
    decimals = 0 if top >= 0.1 else 1 if top >= 0.01 else 2  # or a wide sea rounds to nothing
    state = BoardState(view)

    def cell(index: int) -> Cell:
        if view.board[index] or not chances[index]:
            return state.glyph(index) if view.board[index] else ".", "dim"
        hot = chances[index] >= 0.8 * top
        return f"{chances[index] * 100:3.{decimals}f}", "bold red" if hot else ""

    return grid(view.rules, cell, width)


def together(left: Sequence[Text], right: Sequence[Text], width: int | None) -> list[Text]:
    """Side by side on a terminal with room, else one above the other."""
    span = max(map(len, left))
    if width is None or span + len(_GAP) + max(map(len, right)) > width:
        return [*right, Text(), *left]
    return [
        Text.assemble(first, " " * (span - len(first)) + _GAP, second)
        for first, second in zip(left, right, strict=True)
    ]
