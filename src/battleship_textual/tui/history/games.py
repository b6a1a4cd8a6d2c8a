"""The columns of the list of games."""

from datetime import datetime

from textual.content import Content
from textual.widget import Widget

from ...engine.describe import plural
from ...engine.rules import Scoring
from ...session.daily import today
from ...session.state import Unranked, tags_of
from ...storage.history import Entry
from ...storage.statistics import scoring_of
from ..common.readout import GOOD, MUTED, fitting

_WHEN, _RESULT, _SKILL, _WIDEST_GAME = 14, 17, 5, 64


class GameColumns(Widget):
    """The headings over the list of games."""

    def render(self) -> Content:
        """The columns' names."""
        names = _columns(self.size.width - 3, "Played", ["Game"], "Result", "Skill")
        return Content("  " + "".join(names))


def game_line(game: Entry, width: int) -> Content:
    """One game of the list."""
    unranked = Unranked.of(practice=game.practice, assisted=game.assisted, seen=game.seen)
    tags = tags_of(game.daily, unranked[:1])
    names = [" · ".join([title, *tags]) for title in game.rule_set.titles]
    skill = "" if game.skill is None else f"{game.skill:.0%}"
    result, style = _result(game)
    texts = _columns(width, when(game.updated), names, result, skill)
    return Content.assemble(*zip(texts, (MUTED, "", style, "bold"), strict=True))


def when(timestamp: float) -> str:
    """The day and the time of day, or in an earlier year the day and the year."""
    moment = datetime.fromtimestamp(timestamp)
    return f"{moment:%d %b} " + f"{moment:{'%H:%M' if moment.year >= today().year else '%Y'}}"


def _result(game: Entry) -> tuple[str, str]:
    """How the game came out, and the style for that."""
    if game.won is None:
        return "unfinished", "$text-primary"
    outcome, style = ("won", GOOD) if game.won else ("lost", "")
    if game.score is None:
        return outcome, style
    unit = "shot" if scoring_of(game.rule_set) is Scoring.SHOTS_MADE else "point"
    score = plural(game.score, unit)
    return (f"{outcome}, {score}", style) if game.rule_set.can_be_lost else (score, "")


def _columns(width: int, played: str, names: list[str], result: str, skill: str) -> list[str]:
    room = max(1, min(width - _WHEN - _RESULT - _SKILL, _WIDEST_GAME))
    name = fitting(names, room - 1)
    return [played.ljust(_WHEN), name.ljust(room), result.ljust(_RESULT), skill.rjust(_SKILL)]
