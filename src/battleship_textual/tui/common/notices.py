"""Showing the save file's notices, whichever screen is open."""

from typing import Any

from textual.app import App
from textual.timer import Timer

_A_DAY = 86_400  # seconds; an endless timeout overflows Textual's sleep on Windows
_READING_SECONDS = 10.0


class NoticeToasts:
    """A notice is told only once, so its toast stays until the player is surely back."""

    def __init__(self, app: App[Any]) -> None:
        self._app = app
        self._latest = ""
        self._timer: Timer | None = None  # None until the player has come back

    def show(self, notice: str) -> None:
        """Put a notice on the screen, less any part of it that is there already."""
        if not (notice := notice.replace(self._latest, "").strip()):
            return
        if self._timer:
            self._timer.stop()
        self._latest, self._timer = notice, None
        self._app.notify(notice, severity="warning", markup=False, timeout=_A_DAY)

    def note_input(self) -> None:
        """Give the player, who has just done something, time to read what is showing."""
        if self._latest and not self._timer:
            self._timer = self._app.set_timer(_READING_SECONDS, self._clear)

    def _clear(self) -> None:
        self._latest = ""
        self._app.clear_notifications()
