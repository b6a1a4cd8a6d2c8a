"""The puzzle screen. It alone changes the puzzle; its widgets are bound to `state`."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from textual import events, on, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import OptionList

from ...puzzle.hints import find_hint
from ...puzzle.marks import SHIP
from ...puzzle.model import UNKNOWN, WATER
from ...session.puzzle.play import PuzzleSession, PuzzleState
from ...storage.database import Database
from ...storage.puzzles import PuzzleRecord
from ..board.parts import RIGHT_BUTTON, Axis, Cell
from ..common import keymap
from ..common.keys import HISTORY, PAGE_KEYS, command
from ..common.navigation import Share
from ..common.prompt import PromptPage
from ..common.screens import STYLES
from ..common.text import STATE
from ..common.work import HOLDS_INPUT, errors_shown, while_busy
from .board import Drag, PuzzleBoard
from .panels import RULES, TIPS, Buttons, ChainList, Clock, FleetTally, Guide, Warnings
from .result import SolvedDialog, another_puzzle

_SHORT_HINT = 120  # characters; a longer one takes the space of the other panels


class PuzzleScreen(PromptPage[PuzzleState]):
    CSS_PATH = STYLES / "puzzle.tcss"
    BINDINGS = [
        command("space,enter", "cycle", "Mark", "Water, then ship, then unknown"),
        command("w", f"mark('{WATER}')", "Water", "Mark water"),
        command("s", f"mark('{SHIP}')", "Ship", "Mark a ship"),
        command("x,backspace,delete", f"mark('{UNKNOWN}')", "Clear", "Clear the cell", show=False),
        command("minus", "fill('row')", "Row", "Fill the row with water"),
        command("vertical_line", "fill('column')", "Column", "Fill the column with water"),
        command("f", "fill_obvious", "", "Fill in the obvious water", show=False),
        command("equals_sign", "switch_auto_water", "", "Always fill it in, or stop", show=False),
        command("full_stop", "switch_trial", "", "Use the pencil, or keep its marks", show=False),
        command("comma", "erase_trial", "", "Erase the pencil marks", show=False),
        keymap.UNDO.bind("step(-1)", "Undo", show=False),
        keymap.REDO.bind("step(1)", "Redo", show=False),
        keymap.HINT.bind("hint", "A hint, and its next stage", show=False),
        command("tab", "pick_link(1)", "", "The next step of a hint", show=False),
        Binding("shift+tab", "pick_link(-1)", show=False),
        keymap.RESTART.bind("restart", "Clear every mark", show=False),
        keymap.SHARE.bind("share", "Share this puzzle", show=False),
        keymap.NEW.bind("new_puzzle", "New puzzle", show=False),
        HISTORY,
        *PAGE_KEYS,
    ]
    board: PuzzleBoard

    def __init__(self, record: PuzzleRecord, database: Database) -> None:
        self.session = PuzzleSession(record, database)
        super().__init__(self.session.state, PuzzleBoard(), Warnings)
        self._drag: Drag | None = None

    def panels(self) -> ComposeResult:
        yield Clock().data_bind(STATE)
        yield FleetTally().data_bind(STATE)
        yield Guide().data_bind(STATE)
        yield ChainList().data_bind(STATE)
        yield Buttons().data_bind(STATE)

    def on_mount(self) -> None:
        self.set_interval(0.5, self._tick)
        self.app.app_suspend_signal.subscribe(self, lambda _: self.session.run_clock(False), True)
        self._show_result()

    def watch_focused(self) -> None:
        """Textual drops a mouse release beyond the screen's edge, and clears the focus instead."""
        if self.focused is None and self.app.app_focus:
            self._drag = None
            self.call_next(self.board.focus)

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
        hint, side = state.hint, self.query_one(".side")
        side.set_class(hint is not None, "-hint")
        is_long = hint and (hint.chain or len(hint.statement.sentence) > _SHORT_HINT)
        side.set_class(bool(is_long), "-long")
        if not before.solved:
            self._show_result()

    def _show_result(self) -> None:
        if self.state.solved:
            self._drag = None
            self.app.push_screen(SolvedDialog(self.session))

    def explanation(self) -> tuple[str, Sequence[str]]:
        given = "Grey cells are unknown. Gold pieces with a • and water shown as ≈ are given."
        return self.state.title, [
            " ".join(RULES),
            f"{given} A gold @ may be any piece. A right click or drag marks ships.",
            *TIPS,
        ]

    def action_cycle(self) -> None:
        """Give the cursor's cell its next mark, or show the card again once solved."""
        if self.board.cursor is None:
            self._show_result()
        else:
            self.action_mark(self.session.next_mark(self.board.cursor))

    def action_mark(self, mark: str) -> None:
        if self.board.cursor is not None:
            self.state = self.session.mark({self.board.cursor: mark})

    def action_fill(self, line: str) -> None:
        size = self.state.puzzle.size
        row, col = divmod(self.board.cursor or 0, size)
        self.state = self.session.fill(row if line == "row" else size + col)

    def on_axis_clicked(self, clicked: Axis.Clicked) -> None:
        self.state = self.session.fill(clicked.place + self.state.puzzle.size * clicked.across)

    def action_fill_obvious(self) -> None:
        self.state = self.session.fill_obvious()

    def action_switch_auto_water(self) -> None:
        self.state = self.session.switch_auto_water()

    def action_switch_trial(self) -> None:
        self.state = self.session.switch_trial()

    def action_erase_trial(self) -> None:
        self.state = self.session.erase_trial()

    def on_cell_grabbed(self, grabbed: Cell.Grabbed) -> None:
        cell = grabbed.cell
        is_given = self.state.puzzle.given[cell] != UNKNOWN
        self._begin_drag(cell, WATER if is_given else self.session.next_mark(cell))

    @on(events.MouseDown)
    def _grab_with_right_button(self, down: events.MouseDown) -> None:
        self._drag = None
        under = self.get_widget_at(*down.screen_offset)[0]
        if down.button == RIGHT_BUTTON and isinstance(under, Cell):
            cell = under.cell
            is_own_ship = self.state.marks[cell] == SHIP != self.state.puzzle.given[cell]
            self._begin_drag(cell, UNKNOWN if is_own_ship else SHIP)

    def _begin_drag(self, cell: int, new: str) -> None:
        if not self.state.solved:
            puzzle, marks = self.state.puzzle, self.state.marks
            old = marks[cell] if puzzle.given[cell] == UNKNOWN else UNKNOWN
            self._drag, self.board.cursor = Drag(puzzle.size, marks, cell, old, new), cell
            self.action_mark(new)

    def on_mouse_move(self, move: events.MouseMove) -> None:
        if not move.button:  # the release may never have been reported
            self._drag = None
        if drag := self._drag:
            self.board.cursor = drag.reach(self.board.cell_nearest(move.screen_offset))
            begun = self.state.marks != drag.before
            self.state = self.session.mark(drag.marking(), joined=begun)

    @on(Cell.Released)
    @on(events.MouseUp)
    @on(events.Key)
    def _end_drag(self) -> None:
        self._drag = None

    def action_step(self, by: int) -> None:
        """Undo with -1 or redo with 1, and move the cursor to the change."""
        before = self.state
        self.state = self.session.step(by)
        if self.state is not before and self.state.changed_cell is not None:
            self.board.cursor = self.state.changed_cell

    def action_restart(self) -> None:
        self.state = self.session.restart()

    def action_hint(self) -> None:
        """Say where to look, then give the reasoning, and then make the marks."""
        hint = self.state.hint
        if hint and hint.explained:
            self.state = self.session.mark(hint.whole.marking)
        elif hint:
            self.state = self.session.update_hint(replace(hint, explained=True))
        elif not self.state.solved:
            self._find_hint()

    @work(group=HOLDS_INPUT)  # a second press typed ahead is meant for this hint
    async def _find_hint(self) -> None:
        find = partial(find_hint, self.state.puzzle, self.state.marks)
        with errors_shown(self):  # only a damaged save can hold a puzzle without a next step
            hint = await while_busy(self.app, "Looking for the next step", find)
            self.state = self.session.show_hint(hint)

    def action_pick_link(self, by: int) -> None:
        """Light the next line of a hint's chain with 1, or the one before with -1."""
        hint = self.state.hint
        if hint and hint.chain:
            link = min(by, 0) if hint.link is None else hint.link + by
            self.state = self.session.update_hint(replace(hint, link=link % len(hint.chain)))

    def on_option_list_option_selected(self, selected: OptionList.OptionSelected) -> None:
        if self.state.hint and selected.option_id:
            picked = replace(self.state.hint, link=int(selected.option_id))
            self.state = self.session.update_hint(picked)

    def action_share(self) -> None:
        self.post_message(Share(self.session.share_text(), "Share this puzzle"))

    def action_new_puzzle(self) -> None:
        self.post_message(another_puzzle(self.session))

    def action_back(self) -> None:
        if self.state.hint:
            self.state = self.session.update_hint(None)
        else:
            self.dismiss()
