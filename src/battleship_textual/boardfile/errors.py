"""How a board file is refused."""

from ..engine.errors import BattleshipError


class BoardFileError(BattleshipError):
    """A board file cannot be read, or does not fit the rules. The text is one line."""


def fault(cause: str, first: int, last: int | None = None) -> BoardFileError:
    """An error at one line of the file, or over several."""
    place = f"line {first}" if last in (None, first) else f"lines {first} to {last}"
    return BoardFileError(f"{place}: {cause}")
