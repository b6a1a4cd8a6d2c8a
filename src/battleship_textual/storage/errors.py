"""What goes wrong with the save file, and how the player is told."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ..engine import BattleshipError

# Reading a damaged value can raise any of these. Our own errors are ValueErrors.
BAD_VALUE_ERRORS = ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError


class StorageError(BattleshipError):
    def __init__(self, cause: str) -> None:
        super().__init__(f"Saved games cannot be read: {cause}.")
        self.cause = cause


class DamagedGameError(StorageError):
    """One game cannot be read, though the others may."""


class Notices:
    """Sentences that wait for a front end to show them. It calls `Database.take_notices`."""

    def __init__(self) -> None:
        self.listener: Callable[[], object] = lambda: None  # called when there is one to take
        self._waiting: list[str] = []

    def post(self, sentence: str | None) -> None:
        if sentence:
            self._waiting.append(sentence)
            self.listener()

    def take(self) -> str | None:
        waiting, self._waiting = self._waiting, []
        return " ".join(dict.fromkeys(waiting)) or None

    @contextmanager
    def on_failure(self, effect: str = "Saved games cannot be read") -> Iterator[None]:
        """Turn a StorageError into a notice, for work that the game can go on without."""
        try:
            yield
        except StorageError as error:
            self.post(f"{effect}: {error.cause}.")
