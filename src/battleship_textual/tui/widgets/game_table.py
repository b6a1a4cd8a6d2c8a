"""The history's columns."""

import time
from collections.abc import Sequence

from ...storage.history import Entry
from .lines import Lines, Row, fitted

_ROOM_FOR_THE_HOUR = 100


class GameColumns(Lines):
    def rows(self, width: int) -> Sequence[Row]:
        names = _columns(width, "Played", "Rules", "Result", "Score", "Kind")
        return [[("".join(names), "strong")]]


def game_row(game: Entry, width: int) -> Row:
    when = "%Y-%m-%d %H:%M" if width >= _ROOM_FOR_THE_HOUR else "%Y-%m-%d"
    result, ink = "unfinished", "note"
    if game.won is not None:
        result, ink = ("won", "good") if game.won else ("lost", "")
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
    return list(zip(texts, ("muted", "", ink, "strong", "muted"), strict=True))


def _columns(width: int, date: str, rules: str, result: str, score: str, kind: str) -> list[str]:
    date = date.ljust(18 if width >= _ROOM_FOR_THE_HOUR else 11)
    right = [f"{result:<11}", f"{score:>5}  ", f"{kind:<11}"]
    return [date, fitted(rules, min(width - len(date) - len("".join(right)), 60)), *right]
