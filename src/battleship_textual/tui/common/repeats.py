"""A double click, or a key that is held or pressed twice, answers only one question."""

from typing import Any

from textual import events
from textual.screen import Screen

from .screens import Page

_DRIFT = 2  # cells by which the pointer may move between the two clicks of a double click


class RepeatGuard:
    """Drops a quick repeat of a key or click, if another question has come up since the first."""

    seconds = 0.4

    def __init__(self) -> None:
        self._last: events.Key | events.MouseDown | None = None
        self._screen: Screen[Any] | None = None  # where the last to be admitted acted
        self._question: object = None
        self._dropped = False

    def admits(self, event: events.Event, screen: Screen[Any]) -> bool:
        """Say whether the event may act on this screen, which all earlier input has reached."""
        if isinstance(event, events.MouseUp):  # it shares the fate of its press
            return not (self._dropped and isinstance(self._last, events.MouseDown))
        if not isinstance(event, events.Key | events.MouseDown):
            return True
        question = screen.question if isinstance(screen, Page) else None
        moved_on = screen is not self._screen or question is not self._question
        self._dropped = moved_on and self._repeats(event)
        self._last = event  # even if it is dropped, so that a held key stays dropped
        if not self._dropped:
            self._screen, self._question = screen, question
        return not self._dropped

    def _repeats(self, event: events.Key | events.MouseDown) -> bool:
        last = self._last
        if last is None or abs(event.time - last.time) >= self.seconds:
            return False
        if isinstance(event, events.Key):
            return isinstance(last, events.Key) and event.key == last.key
        return (
            isinstance(last, events.MouseDown)
            and event.screen_offset.get_distance_to(last.screen_offset) <= _DRIFT
        )
