"""The paper screen. It alone changes the game; its widgets are bound to `state`."""

from asyncio import to_thread
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from textual import work
from textual.app import ComposeResult
from textual.containers import Grid

from ...engine import Answer, Ship, Shot, cell_name
from ...engine.answers import ANSWERS
from ...engine.describe import placing_rule
from ...session.coaching import hint_for, odds_for
from ...session.paper.play import ADVICE, CheckedEdit, PaperSession, PaperState
from ...storage.database import Database
from ...storage.papers import PaperRecord
from ..board.sea_map import SeaMap
from ..common import keymap
from ..common.controls import KeyButton
from ..common.keys import PAGE_KEYS, command
from ..common.navigation import Open, Review
from ..common.panels import FleetPanel, HeatLegend, LogPanel
from ..common.prompt import Call, PromptPage
from ..common.screens import STYLES, PickDialog
from ..common.text import STATE
from ..common.work import HOLDS_INPUT, errors_shown
from .widgets import ANSWER_KEYS, AnswerLine, BestShot, PaperBoard


class PaperScreen(PromptPage[PaperState]):
    """A game against a friend who holds the ships: the player enters each answer."""

    CSS_PATH = STYLES / "paper.tcss"
    BINDINGS = [
        command("m,space,enter", "answer('miss')", "Miss", "A miss; Space or Enter too"),
        command("x,plus", "answer('hit')", "Hit", "A hit; + or h Enter too"),
        command("s,number_sign", "answer('sunk')", "Sunk", "A sinking; # too"),
        keymap.REVIEW.bind("review", "Review this game"),
        keymap.UNDO.bind("step(-1)", "Undo", show=False),
        keymap.REDO.bind("step(1)", "Redo", show=False),
        command("delete,backspace", "erase", "Erase", "Erase the cell's answer", show=False),
        command("slash", "call", "Call", "Type a cell and its answer"),
        keymap.NEW.bind("new_game", "New game on paper"),
        *PAGE_KEYS,
    ]

    def __init__(self, record: PaperRecord, database: Database) -> None:
        self.session = PaperSession(record, database)
        super().__init__(self.session.state, PaperBoard(), AnswerLine)
        self._call = object()

    def panels(self) -> ComposeResult:
        yield BestShot().data_bind(STATE)
        yield FleetPanel[PaperState]().data_bind(STATE)
        yield SeaMap()
        yield HeatLegend().data_bind(STATE)
        yield LogPanel[PaperState]().data_bind(STATE)
        with Grid(id="buttons"):
            for answer, key in ANSWER_KEYS.items():
                action = f"screen.answer('{answer.value}')"
                button = KeyButton(key, answer.value.title(), action, focus=False)
                button.disabled = not self.check_action("answer", (answer.value,))
                yield button.add_class("-main")
            yield KeyButton(*keymap.UNDO, "screen.step(-1)", focus=False)
            yield KeyButton(*keymap.REDO, "screen.step(1)", focus=False)
            yield KeyButton("", "Erase", "screen.erase", focus=False)

    def on_mount(self) -> None:
        self._show(self.session.state)
        self.watch(self.board, "cursor", self.prompt.update_text, init=False)

    @property
    def question(self) -> object:
        """Each answer brings up another cell to call. Undoing does not, and may be repeated."""
        return self._call

    def explanation(self) -> tuple[str, Sequence[str]]:
        return self.session.record.title, [
            "Your friend holds the ships. Call a cell, and enter what you are told.",
            f"The green ring is the best shot. {ADVICE}",
            "To correct an answer, move to its cell and answer again.",
            placing_rule(self.session.record.rules),
        ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "answer" and parameters == ("sunk",):
            return not self.session.record.rules.hides_sinking
        return action != "review" or self.session.state.finished

    def action_answer(self, word: str) -> None:
        self._check(partial(self.session.consider, Shot(self.board.cursor or 0, Answer(word))))

    def action_erase(self) -> None:
        self._check(partial(self.session.consider_erasing, self.board.cursor or 0))

    def take_call(self, call: Call) -> None:
        if answer := ANSWERS.get(call.text.strip().lower()):
            self.action_answer(answer.value)
        elif Call(call.rules, call.text).cell is None:  # a cell alone has only moved the cursor
            self._check(partial(self.session.consider_text, call.text))

    @work(group=HOLDS_INPUT)  # the next key is meant for the next best shot
    async def _check(self, consider: Callable[[], CheckedEdit]) -> None:
        with errors_shown(self):
            checked = await to_thread(consider)
            if checked.choices and checked.edit:
                self._ask_which_ship(checked, checked.edit.cell)
            else:
                self._call = object()
                self._show(self.session.accept(checked))

    def _ask_which_ship(self, checked: CheckedEdit, cell: int) -> None:
        """Offer the ships that cannot be too, since naming one shows up an earlier wrong answer."""
        afloat = [ship for ship, sunk in self.state.target.fleet if not sunk]
        ships, fitting = [*checked.choices, *afloat], {ship.length for ship in checked.choices}
        lengths = list(dict.fromkeys(ship.length for ship in ships))

        def describe(length: int) -> str:
            names = " or ".join(dict.fromkeys(it.name for it in ships if it.length == length))
            doubt = "" if length in fitting else ", if an earlier answer was wrong"
            return f"The {names} ({length}){doubt}"

        def picked(index: int | None) -> None:
            if index == len(lengths):
                self._show(self.session.accept(checked))
            elif index is not None:
                shot = Shot(cell, Answer.SUNK, Ship(lengths[index], "", ""))
                self._check(partial(self.session.consider, shot))

        answers = {str(length): describe(length) for length in lengths}
        question = f"Which ship sank at {cell_name(self.session.record.rules, cell)}?"
        self.app.push_screen(PickDialog(question, answers | {"0": "My friend did not say"}), picked)

    def action_back(self) -> None:
        if self.state.refusal:
            self._show(self.session.refuse(None))
        else:
            self.dismiss()

    def action_step(self, by: int) -> None:
        self._show(self.session.step(by))

    def _show(self, paper: PaperState) -> None:
        """Show the game after an action, and ask for advice unless the action was refused."""
        before = self.state
        self.state = paper if paper.finished else replace(paper, heat=before.heat, best=before.best)
        if paper.instead:
            self.board.cursor = paper.instead.cell
        if paper.finished != before.finished:
            # Off the last answer, or one key too many would change it.
            self.board.cursor = next(iter(paper.target.view.unopened), self.board.cursor)
            self.refresh_bindings()
        if not (paper.finished or paper.refusal):
            self._advise()

    @work(group=HOLDS_INPUT)
    async def _advise(self) -> None:
        target = self.state.target
        with errors_shown(self):
            heat = await to_thread(odds_for, target.view, on_paper=True)
            best = await to_thread(hint_for, target)
            self.state = replace(self.state, heat=heat, best=best)
            if not self.state.instead:  # the cursor waits for that answer
                self.board.cursor = best.cell

    def action_review(self) -> None:
        self.post_message(Review(self.state.target.view))

    def action_new_game(self) -> None:
        self.post_message(Open(PaperRecord(self.session.record.rules)))
