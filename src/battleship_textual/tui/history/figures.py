"""The figures on the statistics page."""

from statistics import fmean

from textual.content import Content

from ...engine.describe import plural
from ...engine.rules import Scoring
from ...session.coaching import describe_luck
from ...session.daily import Dailies
from ...storage.statistics import Statistics, scoring_of
from ..common.text import KEY, MUTED, BoundStatic, Panel, fitting, set_titles, table
from .state import HistoryState

_NAME_WIDTH = 13


class Figures(Panel[HistoryState]):
    def describe(self, state: HistoryState) -> Content:
        figures = state.figures
        set_titles(self, figures.rule_set.titles if figures else ["Overall record"])
        rows = _of_rule_set(state, figures) if figures else _overall(state)
        return table(rows, self.size.width, _NAME_WIDTH)


def _of_rule_set(state: HistoryState, figures: Statistics) -> list[tuple[str, str]]:
    rows = [_skill(state), ("Played", f"{figures.played:,}"), *figures.wins()]
    unit = "shots" if scoring_of(figures.rule_set) is Scoring.SHOTS_MADE else "points"
    if figures.best_scores:
        rows.append(("Best", f"{', '.join(map(str, figures.best_scores))} {unit}"))
    if state.ranked and not figures.rule_set.can_be_lost:
        rows.append(("Average", f"{fmean(game.score or 0 for game in state.ranked):.1f} {unit}"))
    if figures.accuracy is not None:
        rows.append(("Hit rate", f"{figures.accuracy:.0%} of shots"))
    return rows


def _overall(state: HistoryState) -> list[tuple[str, str]]:
    rows = [_skill(state)]
    if lucks := [game.luck for game in state.graded if game.luck is not None]:
        rows.append(("Luck", f"{describe_luck(fmean(lucks))} a game"))
    rows.append(("Played", f"{sum(figures.played for figures in state.rule_sets):,}"))
    if at_stake := [figures for figures in state.rule_sets if figures.rule_set.can_be_lost]:
        won, played = (sum(f.won for f in at_stake), sum(f.played for f in at_stake))
        rows.append(("Won", f"{won:,} of {played:,} that could be lost"))
    return [*rows, ("Daily streak", plural(Dailies(state.games, state.puzzles).streak, "day"))]


def _skill(state: HistoryState) -> tuple[str, str]:
    """The mean skill, and how many games it covers when that is not all."""
    if not (graded := state.graded):
        return "Skill", "-"
    played = state.figures.played if state.figures else sum(f.played for f in state.rule_sets)
    covers = f" over {plural(len(graded), 'game')}" if len(graded) < played else ""
    return "Skill", f"{fmean(game.skill or 0 for game in graded):.0%}{covers}"


class HabitNote(BoundStatic[HistoryState]):
    def describe(self, state: HistoryState) -> Content:
        progress = state.syllabus.progress
        if (lesson := progress.costliest) is None:
            return Content()
        name, habit = f"Costs most in {progress.rules.name.title()}: ", lesson.habit
        cost = f", {progress.trend(habit).cost:.1f} shots"
        cost = fitting([f"{cost} a game", cost, ""], self.size.width - len(name + habit.label))
        return Content.assemble((name, MUTED), (habit.label, KEY), cost)


class NextNote(BoundStatic[HistoryState]):
    def describe(self, state: HistoryState) -> Content:
        return Content.assemble(("Next: ", MUTED), (state.syllabus.next_step.wordings[0], KEY))
