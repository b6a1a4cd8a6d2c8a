"""What a bot needs beyond the game itself. numpy loads only when the coach is asked."""

import random
from collections.abc import Callable, Mapping
from functools import partial
from types import MappingProxyType

from .engine import Answer, View, row_label
from .players.strategies import PLAYERS


def chances(view: View) -> tuple[float, ...]:
    """Each cell's chance of holding a ship, row after row: 1 on a hit and 0 on a miss."""
    from .odds.probability import odds

    return odds(view).probabilities


def forecast(view: View) -> float:
    """How many more shots the coach would need on average, with no limit: 0 once all is sunk."""
    from .coach.forecast import forecast_from
    from .players.expert import Expert

    return forecast_from(view, Expert(view)).shots


def board_text(view: View) -> str:
    """The board as lines of text under its axes, with `.` for an unopened cell."""
    rules, width = view.rules, len(str(view.rules.cols)) + 1
    marks = {None: ".", Answer.MISS: rules.glyphs.miss}
    lines = [("", [str(col + 1) for col in range(rules.cols)])]
    for row in range(rules.rows):
        answers = view.board[row * rules.cols : (row + 1) * rules.cols]
        lines.append((row_label(rules, row), [marks.get(a, rules.glyphs.hit) for a in answers]))
    margin = len(lines[-1][0])
    return "\n".join(
        label.rjust(margin) + "".join(cell.rjust(width) for cell in cells) for label, cells in lines
    )


def _built_in(name: str, view: View) -> int:
    return PLAYERS[name].shot(view, random.Random(random.random()))


BOTS: Mapping[str, Callable[[View], int]] = MappingProxyType(
    {name: partial(_built_in, name) for name in ("random", "easy", "normal", "expert")}
)
"""The built-in players, each a function from a View to a cell. They draw on `random`."""
