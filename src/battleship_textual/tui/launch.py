"""Starting the app. Textual is imported only here, so that line mode never waits for it."""

import gc
import sys
from typing import TYPE_CHECKING

from ..engine import Rules
from ..storage.database import Database
from ..storage.games import Record

if TYPE_CHECKING:
    from ..session.resume import Activity


def run_app(
    database: Database,
    first: "Activity | Rules | None",
    *,
    place: bool = False,
    review: bool = False,
) -> None:
    """Run the app until the player leaves. It begins on `first`, or with rules on their Train."""
    gc.disable()  # a start makes next to no garbage, and looking for it takes up to 90 ms
    from .app import BattleshipApp
    from .common.navigation import Open, Review, Train

    if isinstance(first, Rules):
        app = BattleshipApp(database, Train(first))
    elif isinstance(first, Record) and review:
        app = BattleshipApp(database, Review(first, 0))
    else:
        app = BattleshipApp(database, Open(first, place) if first else None)
    sys.setswitchinterval(0.0005)  # a key must not queue behind the coach's thread
    app.run()
    for text in dict.fromkeys(app.shared):  # not every terminal lets an app use the clipboard
        print(text, end="\n\n")
    if database.saver.trouble:  # its toast has left with the app
        database.notices.post(database.saver.trouble)
    if app.return_code:
        raise SystemExit(app.return_code)
