"""The chart of skill over time."""

import time
from collections.abc import Sequence
from statistics import fmean

from textual.content import Content

from ...storage.history import Entry
from ..common.readout import KEY, MUTED, Readout, lines, spread
from .state import HistoryState

_AVERAGED = 10  # games
_EIGHTHS = " ▁▂▃▄▅▆▇█"
_AREA = "$secondary"
_MARGIN = 5


class SkillChart(Readout[HistoryState]):
    """A dot for each game's skill, over an area for the moving average."""

    DEFAULT_CLASSES = "panel"

    def describe(self, state: HistoryState) -> Content:
        games, (width, height) = state.graded, self.size - (_MARGIN, 1)
        name = state.figures.rule_set.title if state.figures else "all games"
        self.border_title = Content(f"Skill over time: {name}")
        self.border_subtitle = Content.assemble(
            ("•", KEY), " a game  ", ("█", _AREA), f" mean of the last {_AVERAGED}"
        )
        if not games or width < 1 or height < 1:
            return Content.styled("Each game for the record appears here once it is graded.", MUTED)
        skills = [game.skill or 0 for game in games]
        columns = [self._column(skills, x, width, height) for x in range(width)]
        labels = {0: "100%", height - 1: "0%"} | ({height // 2: "50%"} if height % 2 else {})
        rows = [
            Content.assemble((labels.get(y, "").rjust(_MARGIN - 1) + " ", MUTED), *line).simplify()
            for y, line in enumerate(zip(*columns, strict=True))
        ]
        dates = spread(_date(games[0]), _date(games[-1]), width)
        return lines([*rows, dates.pad_left(_MARGIN)])

    @staticmethod
    def _column(skills: Sequence[float], x: int, width: int, height: int) -> list[tuple[str, str]]:
        """One column from the top. Where games outnumber columns, its dot is their mean."""
        first, last = x * len(skills) // width, ((x + 1) * len(skills) - 1) // width
        level = round(
            8 * height * fmean(skills[max(0, min(first, last + 1 - _AVERAGED)) : last + 1])
        )
        column = [(_EIGHTHS[max(0, min(level - 8 * y, 8))], _AREA) for y in range(height)]
        if len(skills) >= width or x == (2 * last + 1) * width // (2 * len(skills)):
            y = min(int(fmean(skills[first : last + 1]) * height), height - 1)
            column[y] = ("•", f"{KEY} on {_AREA}" if level - 8 * y > 4 else KEY)
        return column[::-1]


def _date(game: Entry) -> Content:
    return Content.styled(time.strftime("%Y-%m-%d", time.localtime(game.updated)), MUTED)
