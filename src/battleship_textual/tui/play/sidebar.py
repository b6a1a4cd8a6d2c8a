"""The column of panels beside the board."""

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalGroup
from textual.content import Content
from textual.widgets import Label, ProgressBar

from ...engine import View, plural
from ...session.game.result import rival_in
from ...session.state import PlayState, tags_of
from ..board.scene import legend
from ..board.sea_map import SeaMap
from ..common.panels import FleetPanel, HeatLegend, LogPanel
from ..common.text import KEY, MUTED, STATE, Bound, Panel, set_titles
from .widgets import OwnBoard, hint_marks

_LOW_ON_SHOTS = 0.2


class Sidebar(Vertical, Bound[PlayState | None]):
    def __init__(self, *, duel: bool) -> None:
        super().__init__()
        self._duel = duel

    def compose(self) -> ComposeResult:
        if self._duel:  # the fleet stands at the top, and so has the game's name
            yield FleetPanel[PlayState](lambda state: state.titles).data_bind(STATE)
        else:
            yield ShotCounter().data_bind(STATE)
            yield FleetPanel[PlayState]().data_bind(STATE)
        with Horizontal(id="charts"):
            if self._duel:
                yield OwnBoard().data_bind(STATE)
            yield SeaMap()
        yield HeatLegend().data_bind(STATE)
        yield HintLegend().data_bind(STATE)
        yield LogPanel(duel_tags=game_tags if self._duel else None).data_bind(STATE)

    def watch_state(self, state: PlayState | None) -> None:
        self.query_one(HeatLegend).display = bool(state and state.heat_on)

    def on_mount(self) -> None:
        self.call_after_refresh(self._tell_sizes)

    def _tell_sizes(self) -> None:
        """A widget mounted late gets no first Resize if any size is read before the next layout."""
        for panel in self.query("ShotCounter, OwnBoard, LogPanel"):
            panel.post_message(events.Resize(panel.region.size, panel.virtual_size))


def game_tags(state: PlayState) -> list[str]:
    """What sets this game apart, the most pressing first."""
    mode = ["open"] if state.open else [] if state.tags else ["hidden"]
    return [*mode, *tags_of(state.daily, state.unranked)]


def _shot_count(view: View) -> Content:
    """The shots that are left, or those made where there is no limit."""
    if view.shots_left is None:
        count, _, noun = plural(len(view.shots), "shot").partition(" ")
        return Content.assemble((count, KEY), f" {noun} made")
    return Content.assemble((str(view.shots_left), KEY), f" of {view.rules.shots} shots left")


class ShotCounter(VerticalGroup, Bound[PlayState | None]):
    """The game's name, with its shots as a figure and a gauge, and any friend's result to beat."""

    def __init__(self) -> None:
        super().__init__(classes="panel")
        self._count, self._to_beat = Label(), Label(id="to-beat")
        self._gauge = ProgressBar(1, show_percentage=False, show_eta=False)

    def compose(self) -> ComposeResult:
        yield self._count
        yield self._gauge
        yield self._to_beat

    def on_resize(self) -> None:
        self.watch_state(self.state)

    def watch_state(self, state: PlayState | None) -> None:
        if state is None:
            return
        set_titles(self, state.titles, game_tags(state))
        view, limit = state.target.view, state.rules.shots
        self._count.update(_shot_count(view), layout=False)
        self._gauge.display = limit is not None
        if limit and view.shots_left is not None:
            self._gauge.update(total=limit, progress=view.shots_left)
            self.set_class(view.shots_left <= limit * _LOW_ON_SHOTS, "-low")
        rival = rival_in(state.rival, state.rules)
        self._to_beat.display = rival is not None
        if rival:
            to_beat = Content.assemble(("To beat: ", MUTED), (str(rival), KEY))
            self._to_beat.update(to_beat, layout=False)


class HintLegend(Panel[PlayState]):
    """What the picture of a hint shows. Its ring is explained on the status line."""

    BORDER_TITLE = "Hint"

    def describe(self, state: PlayState) -> Content:
        picture = hint_marks(state)[1:]
        self.display = bool(picture)
        return legend(self, picture)
