"""Panels on a position, for any screen that shows one."""

from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar

from rich.text import Text
from textual import events, on
from textual.content import Content
from textual.geometry import Size
from textual.reactive import var
from textual.widgets import RichLog

from ...engine import Rules, Side, cell_name
from ...odds import Odds
from ...session.coaching import percent
from ...session.narration import describe_doubt, progress
from ...session.state import BoardState, LogEntry, Tone
from ..board.scene import heat_scale
from ..board.steered import SteeredBoard
from .fleet import fleet_picture
from .text import MUTED, Bound, Panel, heat_legend, lines, set_titles

_MOST_LINES = 1000


class HasTarget(Protocol):
    @property
    def target(self) -> BoardState: ...


class HasHeatAndLog(HasTarget, Protocol):
    @property
    def heat(self) -> Odds | None: ...

    @property
    def log(self) -> Sequence[LogEntry]: ...


S = TypeVar("S", bound=HasTarget)
L = TypeVar("L", bound=HasHeatAndLog)


class FleetPanel(Panel[S]):
    """The fleet under the player's fire, with the ships known to be sunk."""

    def __init__(self, titles: Callable[[S], Sequence[str]] = lambda _: ["Fleet"]) -> None:
        super().__init__()
        self._titles = titles

    def describe(self, state: S) -> Content:
        target, (width, height) = state.target, self.size
        set_titles(self, self._titles(state), [progress(target)])
        self.query_ancestor(".side").set_class(bool(target.unnamed_lengths), "-doubt")
        note = [
            part for line in describe_doubt(target) for part in Content(line).wrap(max(1, width))
        ]
        return lines([fleet_picture(target.fleet, Size(width, height - len(note))), *note])


class HeatLegend(Panel[HasHeatAndLog]):
    """The heat map's scale, and its figure under the cursor."""

    def on_mount(self) -> None:
        self._board = self.screen.query_one(SteeredBoard)
        self.watch(self._board, "cursor", self.update_text, init=False)

    def describe(self, state: HasHeatAndLog) -> Content:
        view, cursor = state.target.view, self._board.cursor
        if not state.heat or cursor is None:
            set_titles(self, ["Heat map"])
            words = "No ship is left." if all(state.target.sunk) else "Working it out"
            return Content.styled(words, MUTED)
        chance = f"{cell_name(view.rules, cursor)}: {percent(state.heat.probabilities[cursor])}"
        kind = "exact" if state.heat.exact else "estimated"
        set_titles(self, [f"Heat map, {kind}", "Heat map"], [chance])
        return heat_legend(*heat_scale(view, state.heat))


class LogPanel(RichLog, Bound[L | None]):
    """One short line for each shot, and what else the game had to say."""

    COMPONENT_CLASSES = {"log--miss", "log--hit", "log--sunk", "log--aside"}
    FOCUS_ON_CLICK = False  # a stray click must not take the arrows from the board

    # The log has no scrollbar, and a new line asks for no layout. Either would lay out every button
    # of the board again, which adds up to 60 ms to a shot.
    virtual_size = var(Size())

    def __init__(self, *, duel_tags: Callable[[L], Sequence[str]] | None = None) -> None:
        """A duel's log says whose each shot is, and has the game's tags on its lower edge."""
        super().__init__(max_lines=_MOST_LINES, min_width=0, wrap=True, classes="panel")
        self._duel_tags = duel_tags
        self._written: Sequence[LogEntry] = ()

    @property
    def allow_vertical_scroll(self) -> bool:
        return True

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, lambda _: self._write_afresh())

    def on_unmount(self) -> None:
        self.app.theme_changed_signal.unsubscribe(self)  # or the app would keep it for ever

    @on(events.Resize)
    def _write_afresh(self) -> None:
        """A RichLog keeps the width and the colours that each line was written with."""
        self._written = ()
        self.watch_state()

    def watch_state(self) -> None:
        if (state := self.state) is None:
            return
        set_titles(self, ["Log"], self._duel_tags(state) if self._duel_tags else ())
        done = len(self._written)
        if not done or state.log[:done] != self._written:  # as when an answer was corrected
            self.clear()
            done = 0
        entries, self._written = state.log[done:][-_MOST_LINES:], state.log
        # The status line has refusals and the ending, which would only crowd out the shots here.
        if kept := [entry for entry in entries if entry.tone not in (Tone.REFUSED, Tone.END)]:
            self.write(Text("\n").join(self._line(state.target.rules, entry) for entry in kept))
            self.scroll_end(animate=False, immediate=True)  # in the same frame as the shot
            self.refresh()

    def _line(self, rules: Rules, entry: LogEntry) -> Text:
        aside = self.get_component_rich_style("log--aside")
        if (shot := entry.shot) is None:
            return Text(entry.text, aside)
        side = ("You " if entry.side is Side.PLAYER else "CPU ") if self._duel_tags else ""
        name = cell_name(rules, shot.cell).ljust(len(cell_name(rules, rules.cells - 1)))
        answer = f"{rules.glyphs.hit if shot.hit else rules.glyphs.miss} {shot.answer.value}"
        answer += f" ({shot.ship.length})" if shot.ship else ""
        answer += ", repeat" * entry.repeat
        style = self.get_component_rich_style(f"log--{shot.answer.value}")
        return Text.assemble((f"{entry.number:>2}: {side}", aside), f"{name} ", (answer, style))
