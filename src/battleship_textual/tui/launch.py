"""Starting the app quickly."""

import gc
import sys

from ..storage.database import Database
from ..storage.games import Record
from ..storage.papers import PaperRecord
from ..storage.puzzles import PuzzleRecord


def run_app(
    database: Database,
    record: Record | PuzzleRecord | PaperRecord | None,
    *,
    place: bool = False,
    review: bool = False,
) -> None:
    """Run the full-screen game until the player leaves it. Without a record, it opens setup."""
    gc.disable()  # starting up makes next to no garbage
    sys.setswitchinterval(0.0005)  # a key must not queue behind the coach's thread
    from .app import BattleshipApp
    from .common.navigation import Review, opening

    first = opening(record, place) if record else None
    app = BattleshipApp(
        database, Review(record, 0) if review and isinstance(record, Record) else first
    )
    app.when_ready = _start_collecting
    app.run()
    if app.return_code:
        raise SystemExit(app.return_code)


def _start_collecting() -> None:
    gc.freeze()  # what was loaded lives until exit, and scanning it would stall a key now and then
    gc.enable()
