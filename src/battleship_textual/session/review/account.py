"""A game's account in whole shots and in words.

For example: Par 44 + 7 for mistakes + 10 for bad luck = 61 shots.
"""

from typing import NamedTuple

from ...coach.forecast import Outlook
from ...coach.review import Summary
from ...engine import Rules, cell_name, plural

EXPLANATION = (
    "Par is the shots that the coach, the best player in this program, needs on average.",
    "Mistakes are the shots that your choices should add to that. Luck is the rest.",
    "A game that ended with ships afloat is counted to the shots it was on course for.",
    "Skill runs from 0% for random fire to 100% for the coach's choices. Where random fire would"
    " lose only a few shots, one mistake lowers it a lot.",
)

_HIGH_SKILL = 0.85  # from here on, nobody reads the figure as a reproach


class Account(NamedTuple):
    """A review's figures, rounded so that they still add up. Luck takes what is left over."""

    par: int
    mistakes: int
    needed: int
    fired: int

    @classmethod
    def of(cls, summary: Summary) -> "Account":
        return cls(round(summary.par), round(summary.lost), round(summary.needed), summary.fired)

    @property
    def luck(self) -> int:
        """The shots that good luck saved. It is negative for bad luck."""
        return self.par + self.mistakes - self.needed

    @property
    def cut_short(self) -> bool:
        """Whether ships were still afloat after the last shot."""
        return self.needed > self.fired

    @property
    def terms(self) -> tuple[str, str, str, str]:
        """The sum in its four parts, from `Par 44` to `= 61 shots`."""
        sign, kind = ("-", "good ") if self.luck > 0 else ("+", "bad " if self.luck else "")
        return (
            f"Par {self.par:,}",
            f"+ {self.mistakes:,} for mistakes",
            f"{sign} {abs(self.luck):,} for {kind}luck",
            f"= {plural(self.needed, 'shot')}",
        )

    def __str__(self) -> str:
        return " ".join(self.terms)

    def course(self, *, over: bool = True) -> str:
        """Say why the sum is more than the shots fired, or nothing if it is not."""
        if not self.cut_short:
            return ""
        needed = plural(self.needed, "shot")
        if over:
            return f"You were on course for {needed}, and had {self.fired:,}."
        return f"You are on course for {needed}, and have fired {self.fired:,}."


def coach_wins(rules: Rules) -> str:
    """Say how often the coach wins within the shot limit of these rules."""
    chance = Outlook.at_start(rules).win_chance(rules.shots or rules.cells)
    if not chance:
        return "Nobody can win with so few shots."
    if chance < 0.01:
        return "Even the coach wins under 1 game in 100."
    if chance < 0.4:
        return f"Even the coach wins only 1 game in {1 / chance:.0f}."
    share = "nearly all" if chance > 0.985 else f"{chance:.0%} of"
    return f"The coach wins {share} such games."


def skill_note(rules: Rules, summary: Summary, *, brief: bool = False) -> str:
    """Explain a low skill that rests on only a few shots, or else say nothing."""
    # No search pattern finds a ship of one cell, so there one search is nearly as good as another.
    game, few = (rules.name.title(), 12) if 1 in rules.lengths else ("So short a game", 5)
    if summary.skill >= _HIGH_SKILL or summary.random_lost >= few:
        return ""
    cost = plural(max(round(summary.random_lost), 1), "shot")
    reason = "" if brief else f": random fire would have cost only {cost}"
    return f"{game} is mostly luck{reason}."


def report(rules: Rules, summary: Summary, *, over: bool = True) -> list[str]:
    """The lines that sum up a review in line mode and in `battleship review`."""
    account = Account.of(summary)
    costliest = ", ".join(str(shot.number) for shot in summary.costliest)
    lines = [
        str(account),
        account.course(over=over),
        f"Skill: {summary.skill:.0%}" + ("" if summary.exact else " (estimated)"),
        skill_note(rules, summary),
        f"Wasted: {plural(summary.wasted, 'shot') if summary.wasted else 'none'}",
        f"Costliest shots: {costliest or 'none'}",
        summary.takeaway,
    ]
    for moment in summary.moments:
        if moment.habit:
            shot = f"shot {moment.number}, {cell_name(rules, moment.shot.cell)}"
            lines.append(f"Key moment: {shot}. {moment.habit.label}. {moment.reason}")
    return [*filter(None, lines)]
