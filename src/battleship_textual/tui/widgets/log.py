"""The log. Only the lines in sight are wrapped, so a long game costs no more than a short one."""

from collections.abc import Sequence
from functools import lru_cache
from textwrap import wrap
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType

from ...engine.match import Side
from ...engine.notation import cell_name
from ...session.state import LogEntry, PlayState
from .lines import Readout, Row, heading


class LogPanel(Readout, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,k", "scroll_back(1)", "Earlier", key_display="↑"),
        Binding("down,j", "scroll_back(-1)", "Later", key_display="↓"),
        Binding("pageup", "page_back(1)", show=False),
        Binding("pagedown", "page_back(-1)", show=False),
        Binding("home", "scroll_back(1_000_000)", show=False),
        Binding("end", "scroll_back(-1_000_000)", show=False),
    ]

    _hidden_below = 0  # entries scrolled out of sight at the bottom

    def focus_on_click(self) -> bool:
        return False  # a stray click must not take the arrows from the board

    def watch_state(self) -> None:
        self._hidden_below = 0
        self.redraw()

    def watch_has_focus(self, focused: bool) -> None:
        self.call_later(self.redraw)

    def describe(self, state: PlayState, width: int) -> Sequence[Row]:
        room = max(0, self.size.height - 1)
        start = end = len(state.log) - self._hidden_below
        rows: list[Row] = []
        while start and len(rows) < room:
            start -= 1
            rows[:0] = _entry(state, state.log[start], width)
        cut = len(rows) > room
        if not state.log:
            rows = [[("Each shot and its answer", "muted")], [("will appear here.", "muted")]]
        more = ("↑" if start or cut else "") + ("↓" if end < len(state.log) else "")
        title = heading("[Log]" if self.has_focus else "Log", width, more and f"{more} tab", "key")
        return [title, *rows[len(rows) - room if cut else 0 :], *[()] * (room - len(rows))]

    def action_scroll_back(self, entries: int) -> None:
        if self.state:
            furthest = self._furthest(self.state)
            self._hidden_below = max(0, min(self._hidden_below + entries, furthest))
            self.redraw()

    def action_page_back(self, pages: int) -> None:
        self.action_scroll_back(pages * max(1, self.size.height // 3))

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.action_scroll_back(1)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.action_scroll_back(-1)

    def _furthest(self, state: PlayState) -> int:
        """How far back the log scrolls: until its first entry is in sight, whole."""
        room = self.size.height - 1
        for index, line in enumerate(state.log):
            room -= len(_entry(state, line, self.size.width))
            if room < 0:
                return len(state.log) - max(index, 1)
        return 0


def _entry(state: PlayState, line: LogEntry, width: int) -> Sequence[Row]:
    margin = ""
    if line.cell is not None:
        longest = len(cell_name(state.rules, state.rules.cells - 1))
        margin = cell_name(state.rules, line.cell).ljust(longest + 1)
        if state.duel:
            margin = ("You " if line.side is Side.PLAYER else "CPU ") + margin
    return _wrapped(margin, line.brief or line.text, line.tone.value, width)


@lru_cache(maxsize=256)
def _wrapped(margin: str, text: str, ink: str, width: int) -> Sequence[Row]:
    return [
        ((" " * len(margin) if at else margin, "muted"), (part, ink))
        for at, part in enumerate(wrap(text, max(1, width - len(margin))))
    ]
