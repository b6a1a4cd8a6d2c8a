"""Questions for the coach, and its figures in words. numpy loads only when one is asked."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ..engine.describe import plural
from ..engine.notation import cell_name
from ..engine.rules import Rules
from ..engine.view import View
from .state import BoardState

if TYPE_CHECKING:
    from ..coach.difficulty import Difficulty
    from ..coach.hint import Hint
    from ..coach.review import Summary
    from ..odds.probability import Odds


def hint_for(target: BoardState) -> "Hint":
    """The expert's next shot at this board."""
    from ..coach.hint import hint

    return hint(target.view, target.marks)


def odds_for(view: View) -> "Odds":
    """Each cell's chance of a ship."""
    from ..odds.probability import odds

    return odds(view)


def difficulty_of(rules: Rules) -> Iterator["Difficulty"]:
    """Better and better estimates of how often strong play wins."""
    from ..coach.difficulty import estimates

    return estimates(rules)


def percent(chance: float) -> str:
    """Never 0% or 100% unless it is so."""
    if 0 < chance < 0.0001:
        return "<0.01%"
    if 0.999 < chance < 1 - 1e-9:
        return ">99.9%"
    return f"{chance:.{2 if 0 < chance < 0.01 else 1}%}".replace(".0%", "%")


def describe_hint(rules: Rules, hint: "Hint") -> str:
    """A hint as the player reads it."""
    about = "" if hint.exact else "about "
    return f"Hint: {cell_name(rules, hint.cell)}, {about}{percent(hint.chance)}. {hint.reason}"


def describe_summary(summary: "Summary", par: int | None) -> list[tuple[str, str]]:
    """Each figure of a review, by name. `par` is None while it is being worked out."""
    costliest = ", ".join(str(shot.number) for shot in summary.costliest)
    expected = f"{plural(summary.hits, 'hit')}, {summary.expected_hits:.1f} expected"
    return [
        ("Accuracy", f"{summary.accuracy:.0%}" + ("" if summary.exact else " (estimated)")),
        ("Luck", f"{summary.luck:+.1f}: {expected}"),
        ("Wasted", f"{summary.wasted:,} could not have hit" if summary.wasted else "none"),
        ("Costliest", f"shot {costliest}" if costliest else "none"),
        ("Par", "..." if par is None else plural(par, "shot")),
    ]
