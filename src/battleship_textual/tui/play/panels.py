"""The panels beside the board."""

from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.content import Content
from textual.geometry import Size
from textual.reactive import var
from textual.widgets import ProgressBar

from ...engine.describe import plural
from ...engine.notation import cell_name
from ...session.coaching import percent
from ...session.narration import doubt, progress
from ...session.sharing import rival_in
from ...session.state import PlayState
from ..board.board import Board
from ..board.scene import heat_scale
from ..common.fleet import fleet_picture
from ..common.readout import KEY, MUTED, Readout, frame, heat_legend, lines

_LOW_ON_SHOTS = 0.2


def game_tags(state: PlayState) -> list[str]:
    """What sets this game apart, the most pressing first."""
    mode = ["open"] if state.open else [] if state.tags else ["hidden"]
    daily = ["daily"] if state.daily else []
    return [*(["NOT SAVED"] if state.unsaved else []), *mode, *daily, *state.unranked]


class ShotCount(Readout[PlayState]):
    """The shots that are left, or those made where there is no limit."""

    def describe(self, state: PlayState) -> Content:
        view = state.target.view
        if view.shots_left is None:
            count, _, noun = plural(len(view.shots), "shot").partition(" ")
            return Content.assemble((count, KEY), f" {noun} made")
        return Content.assemble((str(view.shots_left), KEY), f" of {view.rules.shots} shots left")


class ToBeat(Readout[PlayState]):
    """A friend's result on this board, if the game came from one."""

    def describe(self, state: PlayState) -> Content:
        rival = rival_in(state.rival, state.rules)
        self.display = rival is not None
        return (
            Content.assemble(("To beat: ", MUTED), (str(rival.result), KEY)) if rival else Content()
        )


class ShotCounter(VerticalGroup):
    """The game's name, with its shots as a figure and a gauge."""

    state: var[PlayState | None] = var(None)

    def __init__(self) -> None:
        super().__init__(classes="panel")
        self._gauge = ProgressBar(1, show_percentage=False, show_eta=False)

    def compose(self) -> ComposeResult:
        yield ShotCount().data_bind(ShotCounter.state)
        yield self._gauge
        yield ToBeat().data_bind(ShotCounter.state)

    def on_resize(self) -> None:
        self.watch_state(self.state)

    def watch_state(self, state: PlayState | None) -> None:
        if state is None:
            return
        frame(self, state.titles, game_tags(state))
        view, limit = state.target.view, state.rules.shots
        self._gauge.display = limit is not None
        if limit and view.shots_left is not None:
            self._gauge.update(total=limit, progress=view.shots_left)
            self.set_class(view.shots_left <= limit * _LOW_ON_SHOTS, "-low")


class FleetPanel(Readout[PlayState]):
    """The fleet under the player's fire, with the ships known to be sunk."""

    DEFAULT_CLASSES = "panel"

    def describe(self, state: PlayState) -> Content:
        target = state.target
        frame(self, state.titles if state.duel else ["Fleet"], [progress(target)])
        self.query_ancestor("Sidebar").set_class(bool(target.suspects), "-doubt")
        width, height = self.size
        note = [part for line in doubt(target) for part in Content(line).wrap(max(1, width))]
        ships = list(zip(state.rules.fleet, target.sunk, strict=True))
        return lines([fleet_picture(ships, Size(width, height - len(note))), *note])


class HeatLegend(Readout[PlayState]):
    """The heat map's scale, and its figure under the cursor."""

    DEFAULT_CLASSES = "panel"

    def __init__(self, board: Board) -> None:
        super().__init__()
        self._board = board

    def on_mount(self) -> None:
        self.watch(self._board, "cursor", self.retell, init=False)

    def describe(self, state: PlayState) -> Content:
        self.display, cursor = state.heat_on, self._board.cursor
        if not state.heat or cursor is None:
            frame(self, ["Heat map"])
            return Content.styled("Working it out", MUTED)
        chance = percent(state.heat.probabilities[cursor])
        kind = "exact" if state.heat.exact else "estimated"
        frame(
            self, [f"Heat map, {kind}", "Heat map"], [f"{cell_name(state.rules, cursor)}: {chance}"]
        )
        return heat_legend(*heat_scale(state.target.view, state.heat))
