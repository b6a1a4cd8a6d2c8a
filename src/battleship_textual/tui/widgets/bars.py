"""The lines at the top and the bottom of a screen."""

from collections import Counter
from collections.abc import Sequence

from textual import events

from ...engine.describe import plural
from ...engine.match import Side
from ...engine.notation import cell_name
from ...session.state import State, Tone
from .lines import Lines, Readout, Row, fitted, span_width

_BACK = "‹ Back"


def is_on_back(click: events.Click) -> bool:
    return click.screen_y == 0 and click.screen_x <= len(_BACK) + 1


def _title_row(title: str, notes: Row, width: int, ink: str = "strong") -> Row:
    room = width - span_width(notes) - len(_BACK) - 2
    return [(f"{_BACK}  ", "key"), (fitted(title, room), ink), *notes]


class TitleBar(Lines):
    def __init__(self, title: str = "") -> None:
        super().__init__()
        self._title = title

    def rows(self, width: int) -> Sequence[Row]:
        return [_title_row(self._title, (), width)]

    def on_click(self, click: events.Click) -> None:
        if is_on_back(click):
            self.app.call_later(self.screen.run_action, "back")


class GameBar(Readout, TitleBar):
    """The game and its mode. At the end, the closing message on a line of its own."""

    def describe(self, state: State, width: int) -> Sequence[Row]:
        alarm = [("NOT SAVED  ", "warning")] if state.unsaved else []
        if state.ending:
            ink = "good" if state.ending.won else "sunk"
            return [_title_row(state.ending.message, alarm, width, ink)]
        mode = ("Open", "key") if state.open else ("Hidden", "")
        tags = [(f"{tag} · ", "muted") for tag in state.tags]
        while tags and span_width([*alarm, *tags, mode]) > width // 2:
            del tags[0]
        return [_title_row(state.title, [*alarm, *tags, mode], width)]


class StatusLine(Readout):
    """What the player's last action was told, in full."""

    def describe(self, state: State, width: int) -> Sequence[Row]:
        said = [line for line in state.latest if line.side is Side.PLAYER]
        shots = [line for line in said if line.cell is not None]
        if len(shots) > 1:
            tones = Counter(line.tone for line in shots)
            misses, sunk = tones[Tone.MISS], tones[Tone.SUNK]
            words = f"{plural(len(shots) - misses, 'hit')}, {plural(misses, 'miss')}"
            tone = Tone.SUNK if sunk else Tone.HIT if misses < len(shots) else Tone.MISS
            sinkings = f", {plural(sunk, 'ship')} sunk" if sunk else ""
            return [[("Salvo  ", "muted"), (f"{words}{sinkings}.", tone.value)]]
        for line in shots or said:
            name = "" if line.cell is None else f"{cell_name(state.rules, line.cell)}  "
            return [[(name, "muted"), (line.text, line.tone.value)]]
        if "seen before" in state.unranked and not state.target.view.shots:
            return [[("You have met this board before, so this game sets no record.", "note")]]
        if state.salvo:
            return [[(f"Mark {plural(state.salvo, 'cell')}. The last mark fires them.", "muted")]]
        return [[("Click a cell to fire, or move with the arrows and press Enter.", "muted")]]
