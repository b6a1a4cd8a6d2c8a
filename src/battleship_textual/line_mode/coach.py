"""The coach's words in line mode. Each function may raise CoachError."""

from rich.text import Text

from ..engine.notation import cell_name
from ..session.coaching import (
    describe_hint,
    hint_for,
    odds_for,
    percent,
)
from ..session.review.account import report
from ..session.review.grading import keep_grade
from ..session.review.replay import GameReplay
from ..session.state import BoardState
from ..storage.database import Database
from ..storage.games import Record
from .boards import heat_map
from .console import Console

_LIKELIEST = 5  # cells to name in place of a map


def hint_lines(target: BoardState) -> list[str | Text]:
    """Name the expert's shot."""
    return [describe_hint(target.rules, hint_for(target))]


def heat_lines(console: Console, target: BoardState) -> list[str | Text]:
    """Give each cell's chance of a ship, or in brief only the best chances."""
    found = odds_for(target.view, on_paper=target.on_paper)
    chances, kind = found.probabilities, "exact" if found.exact else "an estimate"
    cells = sorted(target.view.unopened, key=lambda cell: -chances[cell])[:_LIKELIEST]
    best = [f"{cell_name(target.rules, cell)}, {percent(chances[cell])}" for cell in cells]
    if console.brief:
        return [f"Likeliest ({kind}): {'; '.join(best)}."]
    return [
        *heat_map(target.view, chances, console.width),
        f"The chance of a ship in percent ({kind}); a dot is no chance at all.",
        f"Likeliest: {best[0]}.",
    ]


def say_review(console: Console, database: Database, record: Record) -> None:
    """Print what a finished game's shots add up to, and keep its grade."""
    console.say("Reviewing...", "dim")
    *_, analysis = GameReplay(record).review()
    keep_grade(database, record.key, analysis)
    if analysis.summary:
        for line in report(record.rules, analysis.summary):
            console.say(line)
