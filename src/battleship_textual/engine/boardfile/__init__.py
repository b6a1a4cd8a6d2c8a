"""Boards as text, in the many ways that people save them. The forms are in docs/board-files.md."""

from ..layout import Layout
from ..rules import Rules
from .errors import BoardFileError
from .finding import find_grid
from .ships import letters, read_ships
from .text import MAX_BYTES, decode

__all__ = ["MAX_BYTES", "BoardFileError", "format_board", "parse_board"]


def parse_board(data: bytes, rules: Rules) -> tuple[Rules, Layout]:
    """The rules at the file's size, and the file's layout. Raises BoardFileError."""
    grid = find_grid(decode(data), rules)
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
