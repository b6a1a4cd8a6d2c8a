"""Typing a cell's name."""

from contextlib import suppress
from dataclasses import dataclass, replace

from ...engine.errors import ShotError, printable
from ...engine.notation import cell_name, other_alphabet, parse_cell, parse_row
from ...engine.rules import Notation, Rules

_LONGEST = 32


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

    def erased(self) -> "Call":
        return replace(self, text=self.text[:-1], after_key=False)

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
