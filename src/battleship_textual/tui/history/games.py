"""The columns of the list of games."""

import time

from textual.content import Content
from textual.widget import Widget

from ...storage.history import Entry
from ..common.readout import GOOD, MUTED

_ROOM_FOR_THE_HOUR = 100


class GameColumns(Widget):
    """The headings over the list of games."""

    def render(self) -> Content:
        names = _columns(self.size.width - 3, "Played", "Rules", "Result", "Score", "Kind")
        return Content("  " + "".join(names))


def game_line(game: Entry, width: int) -> Content:
    """One game of the list."""
    when = "%Y-%m-%d %H:%M" if width >= _ROOM_FOR_THE_HOUR else "%Y-%m-%d"
    result, style = "unfinished", "$text-primary"
    if game.won is not None:
        result, style = ("won", GOOD) if game.won else ("lost", "")
    kinds = {
        "practice": game.practice,
        "assisted": game.assisted,
        "seen before": game.seen,
        "daily": game.daily,
    }
    texts = _columns(
        width,
        time.strftime(when, time.localtime(game.updated)),
        game.rule_set.title,
        result,
        "-" if game.score is None else str(game.score),
        next((kind for kind, applies in kinds.items() if applies), ""),
    )
    return Content.assemble(*zip(texts, (MUTED, "", style, "bold", MUTED), strict=True))


def _columns(width: int, date: str, rules: str, result: str, score: str, kind: str) -> list[str]:
    date = date.ljust(18 if width >= _ROOM_FOR_THE_HOUR else 11)
    right = [f" {result:<11}", f"{score:>5}  ", f"{kind:<11}"]
    room = max(1, min(width - len(date) - len("".join(right)), 60))
    return [date, Content(rules).truncate(room, ellipsis=True, pad=True).plain, *right]
