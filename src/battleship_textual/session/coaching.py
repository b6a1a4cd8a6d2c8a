"""Questions for the coach, and its figures in words. numpy loads only when one is asked."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

from ..coach.habits import Hint
from ..engine import BattleshipError, Rules, View, cell_name
from ..odds import Odds
from .state import BoardState

MARKS = (
    "A green ring is the coach's shot, and a pink ring is yours.",
    "A cell's room is the open cells in line with it that a ship could reach.",
    "The search pattern is the fewest cells that no ship can hide between.",
)


class CoachError(BattleshipError):
    """The coach cannot answer on this machine just now. The game is unharmed."""


@contextmanager
def coach_at_work() -> Iterator[None]:
    """Load numpy for the work inside, and raise CoachError if that fails or memory runs out."""
    try:
        try:
            import_module("..odds.arrays", __package__)
        except MemoryError:
            raise
        except Exception as error:  # a broken or half-loaded numpy raises errors of many kinds
            raise ImportError from error
        yield
    except MemoryError:
        raise CoachError("The coach ran out of memory. The game is unharmed.") from None
    except ImportError as error:  # numpy loads some of its parts only on first use
        raise CoachError("The coach needs numpy, which could not be loaded.") from error


def hint_for(target: BoardState) -> Hint:
    with coach_at_work():
        from ..coach.adviser import Adviser

        return Adviser(target.view, on_paper=target.on_paper).hint(target.marks)


def odds_for(view: View, *, on_paper: bool = False) -> Odds:
    """Each cell's chance of a ship. `on_paper`, it allows for how people place ships."""
    with coach_at_work():
        from ..coach.adviser import Adviser
        from ..odds.probability import odds

        return Adviser(view, on_paper=True).odds() if on_paper else odds(view)


def percent(chance: float, about: str = "") -> str:
    """Write a chance as a percentage that is never 0% or 100% unless it is so.

    `about` goes before the figure of an estimate, as in `about 12%`.
    """
    if 0 < chance < 0.0001:
        return "<0.01%"
    if 0.999 < chance < 1 - 1e-9:
        return ">99.9%"
    figure = f"{chance:.{2 if 0 < chance < 0.01 else 1}%}".replace(".0%", "%")
    return figure if figure in ("0%", "100%") else about + figure


def describe_luck(luck: float) -> str:
    """Say what luck did, as in `saved 1.2 shots`."""
    return f"{'saved' if round(luck, 1) > 0 else 'cost'} {abs(luck):.1f} shots"


def describe_hint(rules: Rules, hint: Hint) -> str:
    chance = percent(hint.chance, "" if hint.exact else "about ")
    return f"Hint: {cell_name(rules, hint.cell)}, {chance}. {hint.reason}"
