"""Saving a game on paper, and taking it up again."""

import json
import sqlite3
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple

from ..engine import Answer, Rules, Ship, Shot, printable, unlimited
from ..engine.answers import on_paper, position
from ..odds.wrecks import has_layout
from .database import Database
from .errors import BAD_VALUE_ERRORS, DamagedGameError
from .rule_sets import dump_rules
from .saver import Work
from .schema import LAST_TIME, LATEST_FIRST

_PAPERS = f"""
    SELECT *, updated BETWEEN 0 AND {LAST_TIME} AS dated FROM papers WHERE ? OR finished IS NOT 1
    {LATEST_FIRST}
"""


class Edit(NamedTuple):
    cell: int
    shot: Shot | None  # the cell's new answer, or None to erase it


@dataclass
class PaperRecord(Work):
    """A game on paper as it is stored. The first `done` edits stand, and the rest were undone."""

    noun: ClassVar[str] = "game"
    columns = "done", "finished"

    rules: Rules
    edits: list[Edit] = field(default_factory=list)
    done: int = 0
    updated: float = field(default=0, compare=False)  # as it was read from the file

    @property
    def title(self) -> str:
        return f"{self.rules.name.title()} {self.rules.rows}x{self.rules.cols} on paper"

    @property
    def answers(self) -> tuple[Shot, ...]:
        """The answers that stand, in the order fired and with ships as the player called them."""
        return edited((), self.edits[: self.done])

    @property
    def finished(self) -> bool:
        answers = [shot.answer for shot in self.answers]
        if self.rules.hides_sinking:
            return answers.count(Answer.HIT) == sum(self.rules.lengths)
        return answers.count(Answer.SUNK) == len(self.rules.fleet)

    def store(self, file: sqlite3.Connection) -> str | None:
        edits = json.dumps([_dump_edit(edit) for edit in self.edits])
        return self.store_row(file, "papers", rules=dump_rules(self.rules), edits=edits)


def edited(answers: Iterable[Shot], edits: Iterable[Edit]) -> tuple[Shot, ...]:
    """Return the answers after these edits. A corrected answer keeps its place in the order."""
    by_cell = {shot.cell: shot for shot in answers}
    for cell, shot in edits:
        if shot:
            by_cell[cell] = shot
        else:
            by_cell.pop(cell, None)
    return tuple(by_cell.values())


def stored_papers(database: Database, *, finished: bool = True) -> list[PaperRecord]:
    """List the games, the one played last first. Pass one through `checked` before opening it."""
    records, damaged = [], database.was_left_out("paper")
    for row in database.read(_PAPERS, finished, time.time(), check="papers"):
        with database.reading_row("paper", row["key"]):
            record = _record(row)
            records.append(checked(database, record) if record.key in damaged else record)
    return records


def latest_paper(database: Database) -> PaperRecord | None:
    for record in stored_papers(database, finished=False):
        with suppress(DamagedGameError):  # a notice tells of it
            return checked(database, record)
    return None


def checked(database: Database, record: PaperRecord) -> PaperRecord:
    """Return a stored game if a layout gives its answers, or else raise DamagedGameError."""
    with suppress(*BAD_VALUE_ERRORS):
        for count, (_, shot) in enumerate(record.edits, 1):
            if shot and shot.ship:  # undo can return to this sinking, so it must be possible too
                position(record.rules, edited((), record.edits[:count]))
        if has_layout(position(record.rules, record.answers)) is not False:
            return record
    database.leave_out("paper", record.key)
    raise DamagedGameError("this game's entry is damaged")


def _dump_edit(edit: Edit) -> list[object]:
    cell, shot = edit
    ship = [shot.ship.length, shot.ship.name] if shot and shot.ship else []
    return [cell, shot and shot.answer.value, *ship]


def _load_edit(rules: Rules, cell: Any, answer: Any, *ship: Any) -> Edit:
    cell, sunk = range(rules.cells).index(cell), None  # `index` refuses a cell off the board
    if ship:
        length, name = ship
        sunk = Ship(length, printable(name), "")
    return Edit(cell, None if answer is None else Shot(cell, Answer(answer), sunk))


def _record(row: sqlite3.Row) -> PaperRecord:
    choices = json.loads(row["rules"])
    rules = unlimited(on_paper(choices.pop("game")).adjust(**choices))
    edits = [_load_edit(rules, *edit) for edit in json.loads(row["edits"])]
    done = range(len(edits) + 1).index(row["done"])
    if not (row["dated"] and isinstance(row["revision"], int) and 0 < row["revision"] < 10**9):
        raise DamagedGameError("this game's entry is damaged")
    return PaperRecord(rules, edits, done, row["updated"], key=row["key"], revision=row["revision"])
