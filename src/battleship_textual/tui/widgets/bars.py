"""The lines at the top and the bottom of a screen."""

from collections.abc import Sequence

from textual import events

from ...engine.describe import plural
from ...engine.match import Side
from ...engine.notation import cell_name
from ...session.narration import sum_up_salvo
from ...session.state import PlayState, Tone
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

    def describe(self, state: PlayState, width: int) -> Sequence[Row]:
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
    """What the player's last action was told, in full; then any ship lost, if there is room."""

    def describe(self, state: PlayState, width: int) -> Sequence[Row]:
        row = self._answer(state)
        for line in state.latest:
            if line.side is Side.COMPUTER and line.tone is Tone.SUNK:
                loss = [("  CPU ", "muted"), (line.brief or line.text, "sunk")]
                row = [*row, *loss] if span_width([*row, *loss]) <= width else row
        return [row]

    def _answer(self, state: PlayState) -> Row:
        said = [line for line in state.latest if line.side is Side.PLAYER]
        shots = [line for line in said if line.cell is not None]
        if len(shots) > 1:
            line = sum_up_salvo(state.just_fired(Side.PLAYER))
            return [("Salvo  ", "muted"), (line.text, line.tone.value)]
        for line in shots or said:
            name = "" if line.cell is None else f"{cell_name(state.rules, line.cell)}  "
            return [(name, "muted"), (line.text, line.tone.value)]
        if "seen before" in state.unranked and not state.target.view.shots:
            return [("You have met this board before, so this game sets no record.", "note")]
        if state.salvo:
            return [(f"Mark {plural(state.salvo, 'cell')}. The last mark fires them.", "muted")]
        return [("Click a cell to fire, or move with the arrows and press Enter.", "muted")]
