"""Stepping through a game, with the coach's comments once it is over."""

from typing import TYPE_CHECKING, ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, HorizontalGroup, Vertical

from ...session.replay import Analysis, Replay
from ...storage.games import Record
from ..background import stream
from ..coach import ask_odds
from ..commands import key
from ..navigation import Play
from ..widgets.bars import TitleBar
from ..widgets.board import Board
from ..widgets.board.scene import Scene
from ..widgets.controls import Action
from ..widgets.key_bar import KeyBar
from ..widgets.lines import Text
from ..widgets.plot import Plot
from ..widgets.review_notes import ShotNotes, SummaryNotes, said
from .base import BACK, HELP, QUIT, Page

if TYPE_CHECKING:
    from ...odds.probability import Odds


class ReviewScreen(Page[None]):
    """Step n shows the board before shot n + 1; the step after the last shot shows the end."""

    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        key("right,l,space", "move(1)", "Step", "Next or previous shot", shown="←→"),
        Binding("left,h", "move(-1)", show=False),
        key("pagedown", "move(10)", "", "Ten shots on or back", show=False, shown="pgdn pgup"),
        Binding("pageup", "move(-10)", show=False),
        key("end", "move(1_000_000)", "", "The end or the start", show=False, shown="end home"),
        Binding("home", "move(-1_000_000)", show=False),
        key("w", "costliest", "Costliest", "Next of the costliest shots"),
        key("a", "try_again", "Try again", "Try again from here"),
        key("b", "other_board", "Board", "Your board or the computer's"),
        key("r", "resume", "Resume", "Resume the game"),
        BACK,
        HELP,
        QUIT,
    ]

    def __init__(self, record: Record) -> None:
        super().__init__()
        self.replay = Replay(record)
        self.step = 0
        self.analysis = Analysis()
        self.board = Board()
        self._heat: Odds | None = None
        self._own_board = False

    def compose(self) -> ComposeResult:
        yield TitleBar(f"Review · {self.replay.record.title}")
        with Horizontal():
            yield self.board
            with Vertical(classes="side"):
                yield ShotNotes()
                if self.replay.finished:
                    yield Plot("Chance of each shot")
                    yield SummaryNotes()
                with HorizontalGroup(classes="actions"):
                    yield Action("", "◂", "screen.move(-1)")
                    yield Action("", "▸", "screen.move(1)")
                    if self.replay.finished:
                        yield Action("a", "Try again from here", "screen.try_again")
                    else:
                        yield Action("r", "Resume", "screen.resume")
        yield Text(id="status")
        yield KeyBar()

    def on_mount(self) -> None:
        for button in self.query(Action):
            button.can_focus = False
        self._go_to(0)
        if self.replay.finished:  # in a game still open, the coach's view would be help
            stream(self, "review", self.replay.analyse, self._take_analysis)

    def explanation(self) -> tuple[str, list[str]]:
        return "Review", [
            "[ ] marks your shot and » « the expert's, on the heat map as it stood.",
            "Accuracy grades your choices, whether or not they hit.",
            "Luck is your hits less the hits to be expected from those shots.",
            "Wasted shots could not have hit, given what you had been told.",
            "Par is what the expert takes on this layout, without seeing it.",
        ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        finished = self.replay.finished
        return {
            "costliest": finished,
            "try_again": finished,
            "resume": not finished,
            "other_board": self.replay.record.duel is not None,
        }.get(action, True)

    def action_move(self, by: int) -> None:
        self._go_to(self.step + by)

    @on(Plot.Picked)
    def _go_to_picked(self, picked: Plot.Picked) -> None:
        self._go_to(picked.index)

    def action_costliest(self) -> None:
        summary = self.analysis.summary
        if steps := [shot.number - 1 for shot in summary.costliest] if summary else []:
            place = steps.index(self.step) + 1 if self.step in steps else 0
            self._go_to(steps[place % len(steps)])

    def action_other_board(self) -> None:
        self._own_board = not self._own_board
        self._show()

    def action_try_again(self) -> None:
        self.post_message(Play(self.replay.practice(self.step)))

    def action_resume(self) -> None:
        self.post_message(Play(self.replay.record))

    def _go_to(self, step: int) -> None:
        step = self.step = max(0, min(step, len(self.replay.moves)))
        if self.replay.finished and step < len(self.replay.moves):
            ask_odds(self, self.replay.target(step).view, self._take_heat)
        self._show()

    def _take_heat(self, heat: "Odds") -> None:
        self._heat = heat
        self._show()

    def _take_analysis(self, analysis: Analysis) -> None:
        self.analysis = analysis
        self._show()

    def _show(self) -> None:
        replay, step, shots = self.replay, self.step, self.analysis.shots
        move = replay.moves[step] if step < len(replay.moves) else None
        review = shots[step] if step < len(shots) else None
        # The last map stays up until the next is ready, so that the board does not flicker.
        heat = self._heat if move else None
        if self._own_board:
            scene = Scene(replay.own(step), own=True)
        else:
            expert = frozenset([review.expert_cell] if review else [])
            focus = move.shot.cell if move else None
            scene = Scene(replay.target(step), heat, expert, cursor=bool(move), focus=focus)
        self.board.show(scene)
        if move and not self._own_board:
            self.board.cursor = move.shot.cell
        self.query_one(ShotNotes).tell(replay, step, review, scene)
        self.query_one("#status", Text).show(said(replay, step))
        if replay.finished:
            bars = [(shot.chance, "hit" if shot.shot.hit else "miss") for shot in shots]
            self.query_one(Plot).show(bars, len(replay.moves), step)
            self.query_one(SummaryNotes).tell(replay, self.analysis)
