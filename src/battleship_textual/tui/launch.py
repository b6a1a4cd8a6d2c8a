"""Starting the app quickly."""

import gc
import sys
from typing import TYPE_CHECKING

from ..coach.lessons import Lesson
from ..engine.rules import Rules
from ..storage.database import Database
from ..storage.games import Record
from ..storage.papers import PaperRecord
from ..storage.puzzles import PuzzleRecord

if TYPE_CHECKING:
    from textual.message import Message


def run_app(
    database: Database,
    record: Record | PuzzleRecord | PaperRecord | Lesson | None,
    *,
    place: bool = False,
    review: bool = False,
) -> None:
    """Run the full-screen game until the player leaves it. It begins on `record`, if given."""
    _hold_off_collecting()
    from .common.navigation import Review, opening

    first = opening(record, place) if record else None
    _run(database, Review(record, 0) if review and isinstance(record, Record) else first)


def run_training(database: Database, rules: Rules, lesson: Lesson | None) -> None:
    """Run the full-screen game from a lesson, or from what there is to train in a game."""
    _hold_off_collecting()
    from .common.navigation import Train

    _run(database, Train(rules, lesson))


def _hold_off_collecting() -> None:
    gc.disable()  # starting up makes next to no garbage


def _run(database: Database, first: "Message | None") -> None:
    from .app import BattleshipApp

    sys.setswitchinterval(0.0005)  # a key must not queue behind the coach's thread
    app = BattleshipApp(database, first)
    app.when_ready = _start_collecting
    app.run()
    for text in dict.fromkeys(app.shared):  # not every terminal lets an app use the clipboard
        print(text, end="\n\n")
    if database.saver.trouble:  # its toast has left with the app
        database.notices.post(database.saver.trouble)
    if app.return_code:
        raise SystemExit(app.return_code)


def _start_collecting() -> None:
    gc.freeze()  # what was loaded lives until exit, and scanning it would stall a key now and then
    gc.set_threshold(10_000)  # at the usual 700, a full collection holds up the result card
    gc.enable()
