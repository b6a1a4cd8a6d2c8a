"""Boards as text, in the many ways that people save them. See docs/internals/board-files.md."""

import re

from ..engine.errors import quoted
from ..engine.layout import Layout
from ..engine.rules import Rules
from .errors import BoardFileError, fault
from .finding import find_grid
from .grid import Grid
from .listing import read_list
from .ships import letters, read_ships
from .text import MAX_BYTES, TextLine, decode

__all__ = ["MAX_BYTES", "BoardFileError", "format_board", "parse_board"]


def parse_board(data: bytes, rules: Rules, *, any_size: bool = False) -> tuple[Rules, Layout]:
    """The rules at the file's size, and the file's layout. Raises BoardFileError.

    A list of ships has no size. It gets the rules', or with `any_size` the least that holds it.
    """
    lines = decode(data)
    grid = find_grid(lines, rules)
    # Indents look like water too, and an empty grid may be the sheet for a player's shots.
    has_ships = grid and grid.is_evident(rules) and grid.marks and " " not in grid.water
    sure = grid and (has_ships or not grid.slips(rules))
    if not sure and (layout := read_list(lines, rules, grid.reach(rules) if grid else -1)):
        return _snug(rules, layout) if any_size else (rules, layout)
    if not grid or grid.slips(rules):
        _refuse_words(lines, grid)
    if not grid:
        raise BoardFileError("there is no board in the file. Write a grid, or a ship a line.")
    lost = (row.number for row in grid.rows if "\ufffd" in row.cells)
    if grid.slips(rules) and (line := next(lost, None)):
        raise fault("the text is not UTF-8. Save the board as UTF-8.", line)
    rules = grid.sized(rules)
    return rules, read_ships(grid, rules)


def format_board(rules: Rules, layout: Layout) -> str:
    """The board as ships' letters and dots, with no newline at the end."""
    board = ["."] * rules.cells
    for letter, cells in zip(letters(rules), layout, strict=True):
        for cell in cells:
            board[cell] = letter
    return "\n".join(
        " ".join(board[start : start + rules.cols]) for start in range(0, rules.cells, rules.cols)
    )


def _refuse_words(lines: list[TextLine], grid: Grid | None) -> None:
    """Name a word among a spreadsheet's cells, which would be told as a row of the wrong length."""
    first, last = grid.place if grid else (1, len(lines))
    for number, text in lines:
        if (
            first < number < last
            and re.search(r"([,;\t])\1\1", text)
            and (word := re.search(r"[^\W\d]{4,}", text))
        ):
            advice = "Write a cell as one character, and put notes above or below the board."
            raise fault(f"{quoted(word[0])} is a word among the cells. {advice}", number)


def _snug(rules: Rules, layout: Layout) -> tuple[Rules, Layout]:
    if not rules.sizes:
        return rules, layout
    ships = [[divmod(cell, rules.cols) for cell in cells] for cells in layout]
    size = max(rules.sizes[0], *(max(ship[-1]) + 1 for ship in ships))
    return rules.adjust(size=size), tuple(tuple(r * size + c for r, c in ship) for ship in ships)
