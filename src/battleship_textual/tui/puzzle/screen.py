"""The puzzle screen. It alone changes the puzzle; its widgets are bound to `state`."""

from collections.abc import Sequence
from dataclasses import dataclass

from textual import on, work
from textual.app import ComposeResult
from textual.containers import Grid, Horizontal, Vertical
from textual.message import Message
from textual.reactive import Initialize, var
from textual.widgets import Footer

from ...puzzle.marks import SHIP, PuzzleHint, find_hint
from ...puzzle.model import UNKNOWN, WATER, PuzzleError
from ...session.puzzle_play import PuzzleSession, PuzzleState
from ..board.axis import Axis
from ..board.cell import Cell
from ..common.controls import KeyButton
from ..common.keys import HELP, QUIT, command
from ..common.prompt import PromptPage
from ..patches.ordering import HOLDS_INPUT
from ..styles import STYLES
from .board import PuzzleBoard
from .panels import RULES, TIPS, Clock, FleetTally, Guide, Warnings
from .result import SolvedDialog, another_puzzle


class PuzzleScreen(PromptPage):
    """A solitaire puzzle being solved."""

    CSS_PATH = STYLES / "puzzle.tcss"
    AUTO_FOCUS = "PuzzleBoard"
    BINDINGS = [
        command("space,enter", "cycle", "Mark", "Water, then ship, then unknown"),
        command("w", f"mark('{WATER}')", "Water", "Mark water"),
        command("s", f"mark('{SHIP}')", "Ship", "Mark a ship"),
        command("x,backspace,delete", f"mark('{UNKNOWN}')", "", "Clear the cell", show=False),
        command("r", "fill_row", "Row", "Fill the row with water"),
        command("c", "fill_column", "Col", "Fill the column with water"),
        command("u", "step(-1)", "", "Undo", show=False),
        command("y", "step(1)", "", "Redo", show=False),
        command("i", "hint", "", "A hint; again to apply it", show=False),
        command("z", "restart", "", "Clear every mark", show=False),
        command("n", "new_puzzle", "", "New puzzle", show=False),
        command("g", "app.history", "", "History and statistics", show=False),
        command("escape", "back", "Back", "Back to setup"),
        HELP,
        QUIT,
    ]

    def _first_state(self) -> PuzzleState:
        return self.session.state

    state: var[PuzzleState] = var(Initialize(_first_state), init=False)

    @dataclass
    class HintFound(Message):
        """The next deduction has been worked out."""

        hint: PuzzleHint

    def __init__(self, session: PuzzleSession) -> None:
        super().__init__()
        self.session = session
        self.board = PuzzleBoard()
        self._brush: tuple[str, str] | None = None  # in a drag, the mark to cover and the new one

    def compose(self) -> ComposeResult:
        with Horizontal(id="body"):
            yield self.board.data_bind(PuzzleScreen.state)
            with Vertical(classes="side"):
                yield Clock().data_bind(PuzzleScreen.state)
                yield FleetTally().data_bind(PuzzleScreen.state)
                yield Guide().data_bind(PuzzleScreen.state)
                with Grid(id="buttons"):
                    yield KeyButton("u", "Undo", "screen.step(-1)", focus=False)
                    yield KeyButton("y", "Redo", "screen.step(1)", focus=False)
                    yield KeyButton("z", "Restart", "screen.restart", focus=False)
                    yield KeyButton("i", "Hint", "screen.hint", focus=False)
        yield Warnings(self.board).data_bind(PuzzleScreen.state)
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self.set_interval(0.5, self._tick)
        self.app.app_suspend_signal.subscribe(self, lambda _: self.session.run_clock(False), True)
        self._show_result()

    def on_screen_suspend(self) -> None:
        self.session.run_clock(False)

    def on_unmount(self) -> None:
        self.app.app_suspend_signal.unsubscribe(self)
        self.session.run_clock(False)

    def _tick(self) -> None:
        """The clock runs only while the puzzle is in front of the player."""
        self.session.run_clock(self.is_active and self.app.app_focus)
        if int(self.session.record.seconds) != int(self.state.seconds):
            self.state = self.session.tick()

    def watch_state(self, before: PuzzleState, state: PuzzleState) -> None:
        if news := self.session.database.take_news():
            self.notify(news, severity="warning", markup=False, timeout=15)
        if not before.solved:
            self._show_result()

    def _show_result(self) -> None:
        if self.state.solved:
            self._brush = None
            self.app.push_screen(SolvedDialog(self.session, self.board))

    def explanation(self) -> tuple[str, Sequence[str]]:
        """The rules of the puzzle."""
        given = "The gold pieces and the ≈ water are given. A right click marks a ship at once."
        return self.state.title, [*RULES, *TIPS, given]

    def action_cycle(self) -> None:
        if self.board.cursor is None:
            self._show_result()
        else:
            self.action_mark(self.session.next_mark(self.board.cursor))

    def action_mark(self, mark: str) -> None:
        if self.board.cursor is not None:
            self.state = self.session.mark({self.board.cursor: mark})

    def action_fill_row(self) -> None:
        self.state = self.session.fill((self.board.cursor or 0) // self.state.puzzle.size)

    def action_fill_column(self) -> None:
        size = self.state.puzzle.size
        self.state = self.session.fill(size + (self.board.cursor or 0) % size)

    def on_axis_clicked(self, clicked: Axis.Clicked) -> None:
        self.state = self.session.fill(clicked.place + self.state.puzzle.size * clicked.across)

    def on_cell_grabbed(self, grabbed: Cell.Grabbed) -> None:
        if not self.state.solved:
            cell = self.board.cursor = grabbed.cell
            if self.state.puzzle.given[cell] == UNKNOWN:
                self._brush = self.state.marks[cell], self.session.next_mark(cell)
                self.action_cycle()

    def on_cell_entered(self, entered: Cell.Entered) -> None:
        if self._brush and self.state.marks[entered.cell] in (UNKNOWN, self._brush[0]):
            self.board.cursor = entered.cell
            self.state = self.session.mark({entered.cell: self._brush[1]}, joined=True)

    def on_cell_released(self) -> None:
        self._brush = None

    def on_mouse_up(self) -> None:
        self._brush = None

    def on_cell_right_clicked(self, clicked: Cell.RightClicked) -> None:
        if not self.state.solved:
            self.board.cursor = clicked.cell
            self.action_mark(UNKNOWN if self.state.marks[clicked.cell] == SHIP else SHIP)

    def action_step(self, by: int) -> None:
        self.state = self.session.step(by)

    def action_restart(self) -> None:
        self.state = self.session.restart()

    def action_hint(self) -> None:
        if self.state.hint:
            self.state = self.session.mark(self.state.hint.move)
        elif not self.state.solved:
            self._find_hint(self.state)

    @work(thread=True, group=HOLDS_INPUT)  # a second press typed ahead is meant for this hint
    def _find_hint(self, state: PuzzleState) -> None:
        try:
            self.post_message(self.HintFound(find_hint(state.puzzle, state.marks)))
        except PuzzleError as error:  # only a damaged save can hold such a puzzle
            self.notify(str(error), severity="error", markup=False)

    @on(HintFound)
    def _show_hint(self, found: HintFound) -> None:
        self.state = self.session.show_hint(found.hint)

    def action_new_puzzle(self) -> None:
        self.post_message(another_puzzle(self.session))

    def action_back(self) -> None:
        self.app.call_later(self.app.run_action, "setup")
