"""What goes wrong with the save file."""

from ..engine.errors import BattleshipError

SPOILT = (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError)
"""What reading a damaged value can raise."""


class StorageError(BattleshipError):
    """The save file cannot be read or written."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"Saved games cannot be read: {cause}.")
        self.cause = cause


class DamagedGameError(StorageError):
    """One game cannot be read, though the others may."""
