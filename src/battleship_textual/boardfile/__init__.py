"""Reading a board from text, in the many ways that people save one.

A file is a grid or a list of ships, and does not say which. The reader tries every likely reading,
and keeps the one that fits the rules. If none fits, the one that came nearest gives the error.

A grid goes through `finding` and `grid`, and a list through `listing` and `descriptions`.
Both begin in `text` and end in `fleet`. The accepted forms are in docs/internals/board-files.md.
"""

import re

from ..engine import Layout, Rules, quoted
from .finding import find_grid
from .grid import Grid, letters, read_ships
from .listing import read_list
from .text import MAX_BYTES, BoardFileError, TextLine, decode, error_at

__all__ = ["MAX_BYTES", "BoardFileError", "format_board", "parse_board"]


def parse_board(data: bytes, rules: Rules, *, any_size: bool = False) -> tuple[Rules, Layout]:
    """Return the rules at the file's size, and the file's layout, or raise BoardFileError.

    A list of ships has no size. It keeps the rules' size, or with `any_size` the least that fits.
    """
    lines = decode(data)
    grid = find_grid(lines, rules)
    if grid and not grid.distance(rules):
        rules = grid.sized(rules)
        return rules, read_ships(grid, rules)
    is_board = grid and grid.looks_like_board(rules)
    # A list's indents look like water too, and an empty grid may be a sheet for the player's shots.
    if not (grid and is_board and grid.ship_marks and " " not in grid.water):
        cells_to_beat = sum(rules.lengths) - grid.distance(rules) if grid and is_board else -1
        if layout := read_list(lines, rules, cells_to_beat):
            return _smallest_board(rules, layout) if any_size else (rules, layout)
    _refuse_words(lines, grid)
    if not grid:
        raise BoardFileError("there is no board in the file. Write a grid, or a ship a line.")
    for row in grid.rows:
        if "\ufffd" in row.marks:
            raise error_at("the text is not UTF-8. Save the board as UTF-8.", row.number)
    rules = grid.sized(rules)  # one of these two steps says what is wrong with the grid
    return rules, read_ships(grid, rules)


def format_board(rules: Rules, layout: Layout) -> str:
    """Draw the board with ships' letters and dots. `parse_board` reads back the same layout."""
    board = ["."] * rules.cells
    for letter, cells in zip(letters(rules), layout, strict=True):
        for cell in cells:
            board[cell] = letter
    row_starts = range(0, rules.cells, rules.cols)
    return "\n".join(" ".join(board[start : start + rules.cols]) for start in row_starts)


def _refuse_words(lines: list[TextLine], grid: Grid | None) -> None:
    """Refuse a word among a spreadsheet's cells, which would otherwise be called a long row."""
    first, last = grid.line_span if grid else (1, len(lines))
    for number, text in lines:
        among_cells = first < number < last and re.search(r"([,;\t])\1\1", text)
        if among_cells and (word := re.search(r"[^\W\d]{4,}", text)):
            advice = "Write a cell as one character, and put notes above or below the board."
            raise error_at(f"{quoted(word[0])} is a word among the cells. {advice}", number)


def _smallest_board(rules: Rules, layout: Layout) -> tuple[Rules, Layout]:
    if not rules.sizes:
        return rules, layout
    ships = [[divmod(cell, rules.cols) for cell in cells] for cells in layout]
    size = max(rules.sizes[0], *(max(ship[-1]) + 1 for ship in ships))
    return rules.adjust(size=size), tuple(tuple(r * size + c for r, c in ship) for ship in ships)
