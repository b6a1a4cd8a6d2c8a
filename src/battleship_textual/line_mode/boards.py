"""Boards as lines of text."""

from collections.abc import Callable, Sequence

from rich.text import Text

from ..engine.notation import cell_name, row_label
from ..engine.rules import Rules
from ..engine.view import Answer, View
from ..session.coaching import odds_for, percent
from ..session.state import BoardState
from .console import Console

_GAP = " " * 6
_LIKELIEST = 5  # cells to name in place of a heat map

Styled = tuple[str, str]  # a cell's text and its style


def grid(rules: Rules, cell: Callable[[int], Styled], width: int | None) -> list[Text]:
    """Cells under their axes. A board wider than `width` comes in bands of columns."""
    cells = [cell(index) for index in range(rules.cells)]
    pitch = 1 + max(len(str(rules.cols)), *(len(text) for text, _ in cells))
    labels = [row_label(rules, row) for row in range(rules.rows)]
    margin = max(map(len, labels))
    band = rules.cols if width is None else max(1, (width - margin) // pitch)
    lines = []
    for left in range(0, rules.cols, band):
        cols = range(left, min(left + band, rules.cols))
        lines.append(Text(" " * margin + "".join(f"{col + 1:>{pitch}}" for col in cols), "bold"))
        for row, label in enumerate(labels):
            in_row = (cells[row * rules.cols + col] for col in cols)
            padded = ((text.rjust(pitch), style) for text, style in in_row)
            lines.append(Text.assemble((label.rjust(margin), "bold"), *padded))
    return lines


def board(state: BoardState, width: int | None, *, own: bool = False) -> list[Text]:
    wrecked = {cell for cells in state.wrecks for cell in cells}

    def cell(index: int) -> Styled:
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

    def cell(index: int) -> Styled:
        if view.board[index] or not chances[index]:
            return state.glyph(index) if view.board[index] else ".", "dim"
        hot = chances[index] >= 0.8 * top
        return f"{chances[index] * 100:3.{decimals}f}", "bold red" if hot else ""

    return grid(view.rules, cell, width)


def heat_lines(console: Console, target: BoardState) -> list[str | Text]:
    """Give each cell's chance of a ship, or in brief only the best chances."""
    found = odds_for(target.view, on_paper=target.on_paper)
    chances, kind = found.probabilities, "exact" if found.exact else "an estimate"
    cells = sorted(target.view.unopened, key=lambda cell: -chances[cell])[:_LIKELIEST]
    best = [f"{cell_name(target.rules, cell)}, {percent(chances[cell])}" for cell in cells]
    if console.brief:
        return [f"Likeliest ({kind}): {'; '.join(best)}."]
    return [
        *heat_map(target.view, chances, console.width),
        f"The chance of a ship in percent ({kind}); a dot is no chance at all.",
        f"Likeliest: {best[0]}.",
    ]


def together(left: Sequence[Text], right: Sequence[Text], width: int | None) -> list[Text]:
    """Side by side on a terminal that is wide enough, else one above the other."""
    span = max(map(len, left))
    if width is None or span + len(_GAP) + max(map(len, right)) > width:
        return [*right, Text(), *left]
    return [
        Text.assemble(first, " " * (span - len(first)) + _GAP, second)
        for first, second in zip(left, right, strict=True)
    ]
