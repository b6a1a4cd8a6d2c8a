"""Questions for the coach. Each is answered in the background, where numpy is loaded too."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from textual.widget import Widget
from textual.worker import Worker

from ..engine.errors import RulesError
from ..engine.match import Duel
from ..engine.rules import Rules
from ..engine.view import View
from ..session.state import BoardState
from .background import stream

if TYPE_CHECKING:
    from ..coach.difficulty import Difficulty
    from ..coach.hint import Hint
    from ..odds.probability import Odds


def ask_hint(asker: Widget, target: BoardState, receive: Callable[["Hint"], None]) -> Worker[None]:
    def think() -> Iterator["Hint"]:
        from ..coach.hint import hint

        yield hint(target.view, target.marks)

    return stream(asker, "hint", think, receive)


def ask_odds(asker: Widget, view: View, receive: Callable[["Odds"], None]) -> None:
    def think() -> Iterator["Odds"]:
        from ..odds.probability import odds

        yield odds(view)

    stream(asker, "odds", think, receive)


def ask_difficulty(
    asker: Widget, rules: Rules, receive: Callable[["Difficulty | None"], None]
) -> None:
    """`receive` gets better and better estimates, and then None."""

    def think() -> Iterator["Difficulty | None"]:
        from ..coach.difficulty import estimates

        with suppress(RulesError):  # too dense to deal, which starting the game will say
            yield from estimates(rules)
        yield None

    stream(asker, "difficulty", think, receive)


def prepare_opponent(asker: Widget, duel: Duel | None) -> None:
    """Load the expert's arithmetic now, so that its first reply is as quick as the rest."""
    if duel and duel.level == "expert":
        from ..players.strategies import warm_up

        asker.run_worker(warm_up, group="opponent", thread=True)
