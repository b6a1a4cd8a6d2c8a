"""A process that grades older games for the app, so that grading never holds up a key.

For each line of input it does one short step, and answers with a line of JSON. It ends when its
input does, so it never outlives the app.
"""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from ...storage.database import Database
from ...storage.history import checked_entries
from ..coaching import CoachError
from .grading import grade_older_games


def serve(database: Database) -> None:
    """Answer each request with any notices, and with the skill and luck of a game that is done."""
    steps = _steps(database)
    while sys.stdin.readline() and (grades := next(steps, None)) is not None:
        print(json.dumps([grades, database.take_notices()]), flush=True)
        database.close()  # Windows lets nobody replace a damaged file that is open


def _steps(database: Database) -> Iterator[dict[str, tuple[float, float]]]:
    # The app tells of a CoachError when the player next asks the coach.
    with database.notices.on_failure("Older games cannot be graded"), suppress(CoachError):
        checked_entries(database)
        for step in grade_older_games(database):
            yield {step.key: (step.grade.skill, step.grade.luck)} if step.grade else {}
    yield {}  # for the last of the notices


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(10)
    with closing(Database(Path(sys.argv[1]))) as opened:
        serve(opened)
