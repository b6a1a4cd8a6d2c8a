"""Asking the coach about a position, from any screen."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from textual.message import Message
from textual.widget import Widget

from ...engine.errors import BattleshipError
from ...session.coaching import hint_for, odds_for
from ...session.state import BoardState
from ..patches.ordering import HOLDS_INPUT
from .work import in_turn

if TYPE_CHECKING:
    from ...coach.hint import Hint
    from ...odds.probability import Odds


@dataclass
class Advice(Message):
    """What the coach makes of a position, which the screen may have left by now."""

    target: BoardState
    odds: "Odds | None"
    hint: "Hint | None"


def ask_coach(
    screen: Widget, target: BoardState, *, odds: bool = False, hint: bool = False
) -> None:
    """Have `Advice` posted to the screen, with the odds, a hint, or both.

    Keys wait for a hint, since one that is typed ahead is meant for the hinted cell.
    """

    def consult() -> list[Advice]:
        found = odds_for(target.view, on_paper=target.on_paper) if odds else None
        return [Advice(target, found, hint_for(target) if hint else None)]

    def work() -> None:
        try:
            for advice in in_turn(consult):
                screen.post_message(advice)
        except BattleshipError as error:  # such as a position that no layout fits
            screen.notify(str(error), severity="error", markup=False)

    group = HOLDS_INPUT if hint else "odds"
    screen.run_worker(work, group=group, thread=True, exclusive=not hint)
