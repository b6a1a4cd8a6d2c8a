"""Saving a game on paper, and taking it up again."""

import json
import sqlite3
import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..engine.answers import on_paper, position
from ..engine.errors import printable
from ..engine.rules import Rules, Ship, Sinking
from ..engine.view import Answer, Shot
from ..odds.wrecks import has_layout
from ..players.simulation import unlimited
from .database import Database
from .games import SPOILT, DamagedGameError, dump_rules, new_key

# A time in the future comes from a clock that was wrong, and must not stay the latest.
_UNFINISHED = "SELECT * FROM papers WHERE finished IS NOT 1 ORDER BY updated > ?, updated DESC"
_SAVE = """
    INSERT INTO papers (key, started, updated, rules, edits, done, finished, revision)
    VALUES (:key, :now, :now, :rules, :edits, :done, :finished, :revision + 1)
    ON CONFLICT (key) DO UPDATE SET
        updated = :now, edits = :edits, done = :done, finished = :finished, revision = :revision + 1
"""


class Edit(NamedTuple):
    """An Edit gives a cell its answer or a new one, or with no shot erases the answer."""

    cell: int
    shot: Shot | None


@dataclass
class PaperRecord:
    """A game on paper as it is stored. The first `done` edits stand, and the rest were undone."""

    rules: Rules
    edits: list[Edit] = field(default_factory=list)
    done: int = 0
    key: str = field(default_factory=new_key)
    revision: int = 0  # counts the saves, to notice one by another copy of the program

    @property
    def title(self) -> str:
        """The game's name as the player sees it."""
        return f"{self.rules.name.title()} {self.rules.rows}x{self.rules.cols} on paper"

    @property
    def answers(self) -> tuple[Shot, ...]:
        """The answers that stand, in the order fired and with ships as the player called them."""
        return edited((), self.edits[: self.done])

    @property
    def finished(self) -> bool:
        """Whether the whole fleet is sunk."""
        answers = [shot.answer for shot in self.answers]
        if self.rules.sinking is Sinking.UNTOLD:
            return answers.count(Answer.HIT) == sum(self.rules.lengths)
        return answers.count(Answer.SUNK) == len(self.rules.fleet)


def edited(answers: Iterable[Shot], edits: Iterable[Edit]) -> tuple[Shot, ...]:
    """Return the answers after these edits. A corrected answer keeps its place in the order."""
    by_cell = {shot.cell: shot for shot in answers}
    for cell, shot in edits:
        if shot:
            by_cell[cell] = shot
        else:
            by_cell.pop(cell, None)
    return tuple(by_cell.values())


def save_paper(database: Database, record: PaperRecord) -> None:
    """Commit the game. If another copy has played on in it, this one gets a key of its own."""
    record.key = database.write(lambda file: _save(file, record))
    record.revision += 1


def latest_paper(database: Database) -> PaperRecord | None:
    """Read the unfinished game that was played last. The news tells of any left out."""
    for row in database.read(_UNFINISHED, time.time(), check="papers"):
        try:
            return _record(row)
        except SPOILT:
            database.leave_out("paper", row["key"])
    return None


def _save(file: sqlite3.Connection, record: PaperRecord) -> str:
    overtaken = "SELECT 1 FROM papers WHERE key = ? AND revision != ?"
    is_overtaken = file.execute(overtaken, (record.key, record.revision)).fetchall()
    key = new_key() if is_overtaken else record.key
    values = {
        "key": key,
        "now": time.time(),
        "rules": dump_rules(record.rules),
        "edits": json.dumps([_dump_edit(edit) for edit in record.edits]),
        "done": record.done,
        "finished": record.finished,
        "revision": record.revision,
    }
    file.execute(_SAVE, values)
    return key


def _dump_edit(edit: Edit) -> list[object]:
    cell, shot = edit
    ship = [shot.ship.length, shot.ship.name] if shot and shot.ship else []
    return [cell, shot and shot.answer.value, *ship]


def _load_edit(rules: Rules, cell: Any, answer: Any, *ship: Any) -> Edit:
    cell, said = range(rules.cells).index(cell), None
    if ship:
        length, name = ship
        said = Ship(length, printable(name), "")
    return Edit(cell, None if answer is None else Shot(cell, Answer(answer), said))


def _record(row: sqlite3.Row) -> PaperRecord:
    choices = json.loads(row["rules"])
    rules = unlimited(on_paper(choices.pop("game")).adjust(**choices))
    edits = [_load_edit(rules, *edit) for edit in json.loads(row["edits"])]
    done = range(len(edits) + 1).index(row["done"])
    record = PaperRecord(rules, edits, done, row["key"], row["revision"])
    for count, (_, shot) in enumerate(edits, 1):
        if shot and shot.ship:  # undo and redo can reach this stage, so the ship must be afloat
            position(rules, edited((), edits[:count]))
    is_counted = isinstance(record.revision, int) and 0 < record.revision < 10**9
    if not is_counted or has_layout(position(rules, record.answers)) is False:
        raise DamagedGameError("this game's entry is damaged")
    return record
