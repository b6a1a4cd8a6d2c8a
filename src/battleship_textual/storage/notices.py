"""The one channel by which the player hears of anything that happens to their saves."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from .errors import StorageError


class Notices:
    """Sentences that wait to be shown. A front end takes them through `Database.take_notices`."""

    def __init__(self) -> None:
        self.listener: Callable[[], object] = lambda: None  # called when there is one to take
        self._waiting: list[str] = []

    def post(self, sentence: str | None) -> None:
        """Add a notice, if there is one."""
        if sentence:
            self._waiting.append(sentence)
            self.listener()

    def take(self) -> str | None:
        """Return the waiting notices as one text, and forget them."""
        waiting, self._waiting = self._waiting, []
        return " ".join(dict.fromkeys(waiting)) or None

    @contextmanager
    def on_failure(self, effect: str = "Saved games cannot be read") -> Iterator[None]:
        """Turn a StorageError into a notice, for work that the game can go on without."""
        try:
            yield
        except StorageError as error:
            self.post(f"{effect}: {error.cause}.")
