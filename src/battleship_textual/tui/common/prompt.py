"""The status line that takes typed calls, and asks before a key does what may not be meant.

It never has the focus. An Input would have to take it, and the letters with it. The footer would
then be rebuilt, which takes longer than a call does.
"""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.reactive import var

from ...engine import Notation, Rules, ShotError, printable
from ...engine.notation import cell_name, other_alphabet, parse_cell, parse_row
from ...session.state import Tone
from ..board.board import Board
from ..board.parts import Cell
from ..board.steered import SteeredBoard
from .controls import KeyFooter
from .screens import Page
from .text import STATE, TONES, BoundStatic, S

_LONGEST = 32
HOW_TO_FIRE = "Click a cell, move with the arrows or type its name. Enter fires."


@dataclass(frozen=True)
class Call:
    """A cell's name, as far as it has been typed."""

    rules: Rules
    text: str = ""
    after_key: bool = False  # its first letter may have been meant as a command

    def typed(self, more: str) -> "Call":
        call = replace(self, text=(self.text + more).lstrip()[:_LONGEST])
        rest = replace(self, text=call.text[1:].lstrip(" ,-"), after_key=False)
        if self.after_key and call.cell is None and rest.cell is not None:
            return rest  # as when j moves down, and then 27 is called
        return call

    def names_row(self, char: str) -> bool:
        """Whether a call could begin with this character as its row."""
        return parse_row(self.rules, char) is not None

    @property
    def cell(self) -> int | None:
        with suppress(ShotError):
            return parse_cell(self.rules, self.text)
        return None

    def aim(self, cursor: int) -> int:
        """Where the cursor belongs: on the cell, or else in the row named so far."""
        if (cell := self.cell) is not None:
            return cell
        row, cols = parse_row(self.rules, self.text.strip(" ,-")), self.rules.cols
        return cursor if row is None else row * cols + cursor % cols

    @property
    def how_to_finish(self) -> str:
        return "Enter fires, and Esc cancels."

    @property
    def prompt(self) -> str:
        rules, text = self.rules, f"{printable(self.text)}█"
        if cause := other_alphabet(self.text):
            return f"{text}  {cause}"
        span = f"{cell_name(rules, 0)} to {cell_name(rules, rules.cells - 1)}"
        span += ", row first" * (rules.notation is Notation.ROW_COLUMN)
        return f"Call a cell: {text:<8} {span}. {self.how_to_finish}"


class Typing(NamedTuple):
    """What the keys so far have begun."""

    call: Call | None = None
    asked: str | None = None  # the key that has to be pressed again
    question: str = ""
    row_key: str = ""  # the last key, if it was a command that also names a row


class PromptLine(BoundStatic[S]):
    """A status line. A subclass says what it reports, what it asks, and whether it takes calls."""

    typing: var[Typing] = var(Typing(), init=False)

    def __init__(self, board: Board) -> None:
        super().__init__(id="status")
        self._board = board

    def report(self, state: S) -> Content:
        """What the line says while nothing is typed or asked."""
        raise NotImplementedError

    def warning(self, state: S, action: str, again: str) -> str | None:
        """What to ask before one of the screen's actions. `again` is as in `Press n again`."""
        return None

    def blank_call(self, state: S) -> Call | None:
        """A call with nothing typed yet, or None if no cell can be called now."""
        return None

    def is_harmless(self, state: S, action: str) -> bool:
        """Whether an action may go ahead although its key could begin a call."""
        return False

    def describe(self, state: S) -> Content:
        words = self.typing.call.prompt if self.typing.call else self.typing.question
        return Content.styled(words, TONES[Tone.REFUSED]) if words else self.report(state)

    def watch_typing(self, typing: Typing) -> None:
        if typing.call:
            self._board.cursor = typing.call.aim(self._board.cursor or 0)
        self.update_text()

    def add(self, text: str) -> None:
        if call := self.typing.call or (self.state and self.blank_call(self.state)):
            self.typing = Typing(call.typed(text))

    def takes(self, key: str, char: str | None) -> bool:
        """Follow a key before its binding does, and say whether it is used up."""
        before, self.typing = self.typing, Typing()
        if self.state is None or key == before.asked:
            return False
        if before.question and key == "escape":
            return True
        if before.call:
            return self._edit(before.call, key, char)
        blank = self.blank_call(self.state)
        separators = ",- " if before.asked else ",-"
        if blank and char and before.row_key and (char.isdigit() or char in separators):
            self.typing = Typing(replace(blank, text=before.row_key, after_key=True).typed(char))
        elif blank and char and char.isalnum() and key not in self.screen.active_bindings:
            # A key of this screen that does nothing just now would only spoil the next call.
            own_keys = {binding.key for binding in Binding.make_bindings(self.screen.BINDINGS)}
            if key not in own_keys or blank.names_row(char):
                self.add(char)
        elif not (before.asked and key in ("enter", "space")):  # these only answer no
            row_key = char if blank and char and blank.names_row(char) else ""
            return self._ask(self.state, key, row_key)
        return True

    def _edit(self, call: Call, key: str, char: str | None) -> bool:
        """Take a key into the call. A key that moves the cursor ends the call, and is not taken."""
        if char:
            self.typing = Typing(call.typed(char))
        elif key == "backspace":
            erased = replace(call, text=call.text[:-1], after_key=False)
            self.typing = Typing(erased if call.text else None)
        elif key == "enter":
            if cause := other_alphabet(call.text):
                self.typing = Typing(question=cause)
            elif call.text:
                self.query_ancestor(PromptPage).take_call(call)
        elif key in self.screen.active_bindings:
            return key == "escape"
        else:
            self.typing = Typing(call)
        return True

    def _ask(self, state: S, key: str, row_key: str) -> bool:
        """Put the question that this key needs, if it needs one."""
        bound, question = self.screen.active_bindings.get(key), None
        if bound and bound.node is self.screen:
            action, name = bound.binding.action, bound.binding.description
            again = f"Press {key.replace('escape', 'Esc')} again"
            question = self.warning(state, action, again)
            if row_key and not (question or self.is_harmless(state, action)):
                question = f"Type a column to call row {row_key.upper()}. {again} for {name}."
        self.typing = Typing(None, key if question else None, question or "", row_key)
        return question is not None


class PromptPage(Page[S]):
    """A board with panels at its side, over a `PromptLine` that has every key and paste first."""

    AUTO_FOCUS = "SteeredBoard"

    def __init__(self, state: S, board: SteeredBoard[Any], line: type[PromptLine[Any]]) -> None:
        super().__init__(state)
        self.board, self.prompt = board, line(board)

    def compose(self) -> ComposeResult:
        with Horizontal(id="body"):
            yield self.board.data_bind(STATE)
            with Vertical(classes="side"):
                yield from self.panels()
        yield self.prompt.data_bind(STATE)
        yield KeyFooter()

    def panels(self) -> ComposeResult:
        return ()

    def on_key(self, event: events.Key) -> None:
        if self.prompt.takes(event.key, event.character if event.is_printable else None):
            event.stop()
        elif event.key == "escape" and self.focused is not self.board:  # as from the log
            event.stop()
            self.board.focus()

    def on_paste(self, paste: events.Paste) -> None:
        self.prompt.add(" ".join(paste.text[:100].split()))

    def on_mouse_down(self) -> None:
        # A question stands, since a second click on the footer is how the mouse confirms.
        self.prompt.typing = self.prompt.typing._replace(call=None, row_key="")

    @on(Cell.Grabbed)
    def _drop_question(self) -> None:
        self.prompt.typing = Typing()

    def take_call(self, call: Call) -> None:
        """Choose the cell that was called, as a click on it would, or say why it is no cell."""
        try:
            self.board.cursor = parse_cell(call.rules, call.text)
        except ShotError as refusal:
            self.prompt.typing = Typing(question=str(refusal))
        else:
            self.board.action_choose()

    def action_call(self) -> None:
        self.prompt.add("")
