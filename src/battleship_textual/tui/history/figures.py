"""The figures on the statistics page."""

from statistics import fmean

from textual.content import Content

from ...engine.describe import plural
from ...session.daily import daily_streak
from ..common.readout import KEY, MUTED, Readout, lines
from .state import HistoryState


class Figures(Readout[HistoryState]):
    """The record of the picked rule set, or of all games."""

    DEFAULT_CLASSES = "panel"

    def describe(self, state: HistoryState) -> Content:
        figures = state.figures
        self.border_title = Content(figures.rule_set.title if figures else "Overall record")
        described = figures.described() if figures else _overall(state)
        return lines(Content.assemble((f"{name:<13}", MUTED), value) for name, value in described)


def _overall(state: HistoryState) -> list[tuple[str, str]]:
    played = sum(figures.played for figures in state.rule_sets)
    won = sum(figures.won for figures in state.rule_sets)
    graded = state.graded
    skill = f"{fmean(game.skill or 0 for game in graded):.0%}" if graded else "-"
    luck = f"{fmean(game.luck or 0 for game in graded):+.1f} hits a game" if graded else "-"
    return [
        ("Skill", skill),
        ("Luck", luck),
        ("Played", f"{played:,}"),
        ("Won", f"{won:,} ({won / max(played, 1):.0%})"),
        ("Daily streak", plural(daily_streak(state.games), "day")),
    ]


class HabitNote(Readout[HistoryState]):
    """Names the mistake that costs the player most."""

    def describe(self, state: HistoryState) -> Content:
        if habit := state.habit:
            cost = f", {habit.cost:.1f} hits a game"
            return Content.assemble(("Costs you most: ", MUTED), (habit.name, KEY), cost)
        return Content.styled("The mistake that costs you most will be named here.", MUTED)
