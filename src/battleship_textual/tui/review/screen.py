"""Stepping through a game, with the coach's comments once it is over."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, HorizontalGroup, Vertical
from textual.message import Message
from textual.reactive import Initialize, var
from textual.widgets import Footer

from ...session.coaching import LUCK, PAR, SKILL
from ...session.replay import Analysis, GameReplay, Replay
from ..board.sea_map import SeaMap
from ..common.advice import Advice, ask_coach
from ..common.controls import KeyButton
from ..common.keys import BACK, HELP, QUIT, command, movement
from ..common.navigation import Play
from ..common.plot import Plot
from ..common.screens import Page
from ..common.work import in_turn
from ..styles import STYLES
from .state import ReviewState
from .widgets import ChancePlot, Commentary, OwnFleet, ReviewBoard, ShotNotes, SummaryNotes


class ReviewScreen(Page[None]):
    """A stored game, shot by shot."""

    CSS_PATH = STYLES / "review.tcss"
    AUTO_FOCUS = ""
    BINDINGS = [
        replace(
            movement("right,l,space", "step(1)", "Next or previous shot", "←→"),
            show=True,
            description="Step",
        ),
        Binding("left,h", "step(-1)", show=False),
        movement("pagedown", "step(10)", "Ten shots on or back", "pgdn pgup"),
        Binding("pageup", "step(-10)", show=False),
        movement("end", "step(1_000_000)", "The end or the start", "end home"),
        Binding("home", "step(-1_000_000)", show=False),
        command("w", "costliest", "Costliest", "Next of the costliest shots"),
        command("a", "try_again", "Try again", "Try again from here"),
        command("b", "other_board", "Board", "Your board or the computer's"),
        command("r", "resume", "Resume", "Resume the game"),
        BACK,
        HELP,
        QUIT,
    ]

    def _first_state(self) -> ReviewState:
        return ReviewState(self.replay)

    state: var[ReviewState] = var(Initialize(_first_state), init=False)

    @dataclass
    class Analysed(Message):
        """The coach has got further through the game."""

        analysis: Analysis

    def __init__(self, replay: Replay, step: int = 0) -> None:
        super().__init__()
        self._first_step = step
        self.replay = replay
        self.board = ReviewBoard()

    def compose(self) -> ComposeResult:
        with Horizontal(id="body"):
            yield self.board.data_bind(ReviewScreen.state)
            with Vertical(classes="side"):
                yield ShotNotes().data_bind(ReviewScreen.state)
                yield SeaMap(self.board)
                if self.state.own:
                    yield OwnFleet().data_bind(ReviewScreen.state)
                if self.replay.finished:
                    yield ChancePlot().data_bind(ReviewScreen.state)
                    yield SummaryNotes().data_bind(ReviewScreen.state)
                with HorizontalGroup(classes="actions"):
                    yield KeyButton("", "◂", "screen.step(-1)", focus=False)
                    yield KeyButton("", "▸", "screen.step(1)", focus=False)
                    if self.replay.finished:
                        yield KeyButton("a", "Try again", "screen.try_again", focus=False)
                    else:
                        yield KeyButton("r", "Resume", "screen.resume", focus=False)
        yield Commentary(id="status").data_bind(ReviewScreen.state)
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self._go_to(self._first_step)
        if self.replay.finished:  # in a game still open, the coach's view would be help
            self._analyse()

    def explanation(self) -> tuple[str, Sequence[str]]:
        """What the review's marks and figures mean."""
        return "Review", [
            "[ ] marks your shot and » « the coach's, on the heat map as it stood.",
            SKILL,
            LUCK,
            "Wasted shots could not have hit, given what you had been told.",
            PAR,
        ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        finished = self.replay.finished
        return {
            "costliest": finished and not self.state.own_board,
            "try_again": finished and isinstance(self.replay, GameReplay),
            "resume": not finished,
            "other_board": self.state.own is not None,
        }.get(action, True)

    def action_step(self, by: int) -> None:
        self._go_to(self.state.step + by)

    def on_plot_picked(self, picked: Plot.Picked) -> None:
        self._go_to(picked.index)

    def action_costliest(self) -> None:
        summary, step = self.state.analysis.summary, self.state.step
        if steps := [shot.number - 1 for shot in summary.costliest] if summary else []:
            place = steps.index(step) + 1 if step in steps else 0
            self._go_to(steps[place % len(steps)])

    def action_other_board(self) -> None:
        self.state = replace(self.state, own_board=not self.state.own_board)
        self.query_one(".side").set_class(self.state.own_board, "-own")
        self.refresh_bindings()

    def action_try_again(self) -> None:
        if isinstance(self.replay, GameReplay):
            self.post_message(Play(self.replay.practice(self.state.step)))

    def action_resume(self) -> None:
        if isinstance(self.replay, GameReplay):
            self.post_message(Play(self.replay.record))

    def _go_to(self, step: int) -> None:
        self.state = replace(self.state, step=max(0, min(step, len(self.replay.moves))))
        if self.replay.finished and self.state.shot:
            ask_coach(self, self.state.target, odds=True)

    def on_advice(self, advice: Advice) -> None:
        if advice.target.view == self.state.target.view:
            self.state = replace(self.state, heat=advice.odds)

    @work(thread=True, exclusive=True, group="review")
    def _analyse(self) -> None:
        for analysis in in_turn(self.replay.analyse):
            self.post_message(self.Analysed(analysis))

    @on(Analysed)
    def _take_analysis(self, analysed: Analysed) -> None:
        self.state = replace(self.state, analysis=analysed.analysis)
