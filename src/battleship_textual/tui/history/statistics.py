"""What History has read from the save file, and the chart and the figures that sum it up."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import ceil, floor
from statistics import fmean

from textual.content import Content

from ...engine import Scoring, plural
from ...session.coaching import describe_luck
from ...session.daily import Dailies
from ...session.train.syllabus import Syllabus
from ...storage.database import Database
from ...storage.history import Entry, entries
from ...storage.papers import PaperRecord, stored_papers
from ...storage.puzzles import PuzzleEntry, puzzle_entries
from ...storage.statistics import Statistics, statistics
from ..common.text import KEY, MUTED, BoundStatic, Panel, fitting, lines, set_titles, spread, table
from .lists import when

_AVERAGED = 10  # games
_TREND = "$primary"
_MARGIN = 5
_WIDEST_PITCH = 8  # columns from one game to the next
_NAME_WIDTH = 13


@dataclass(frozen=True, eq=False)
class HistoryState:
    """The stored games and their statistics for all games or for one rule set."""

    games: Sequence[Entry] = ()
    rule_sets: Sequence[Statistics] = ()
    puzzles: Sequence[PuzzleEntry] = ()
    papers: Sequence[PaperRecord] = ()
    syllabus: Syllabus = Syllabus()  # of the picked rule set's game
    rule_set_index: int = 0  # 0 stands for all games, and 1 for the first rule set

    @property
    def figures(self) -> Statistics | None:
        """The statistics of the rule set that is picked out, if one is."""
        return self.rule_sets[self.rule_set_index - 1] if self.rule_set_index else None

    @cached_property
    def ranked(self) -> list[Entry]:
        """The picked games that are finished and for the record, oldest first."""
        picked = self.figures.rule_set if self.figures else None
        return [
            game
            for game in reversed(self.games)
            if game.won is not None and game.ranked and picked in (None, game.rule_set)
        ]

    @cached_property
    def graded(self) -> list[Entry]:
        return [game for game in self.ranked if game.skill is not None]


def read_history(database: Database) -> HistoryState:
    with database.notices.on_failure():
        games, puzzles = entries(database), puzzle_entries(database)
        return HistoryState(games, statistics(games), puzzles, stored_papers(database))
    return HistoryState()


class SkillChart(Panel[HistoryState]):
    """A point for each of the latest games, and a line for their moving average."""

    def describe(self, state: HistoryState) -> Content:
        games, (width, height) = state.graded, self.size - (_MARGIN, 1)
        names = state.figures.rule_set.titles if state.figures else ["all games"]
        set_titles(self, [f"Skill over time: {name}" for name in names])
        if not games or width < 2 or height < 2:
            return Content.styled("Each game for the record appears here once it is graded.", MUTED)
        self.border_subtitle = Content.assemble(
            ("●", KEY), " a game  ", ("──", _TREND), f" mean of the last {_AVERAGED}"
        )
        skills = [game.skill or 0 for game in games]
        shown = range(max(0, len(games) - width), len(games))
        trend = [fmean(skills[max(0, at + 1 - _AVERAGED) : at + 1]) for at in shown]
        rows = _plot(skills[shown.start :], trend, width, height)
        first = Content.styled(when(games[shown.start].updated), MUTED)
        last = Content.styled(f"{plural(len(shown), 'game')}, to {when(games[-1].updated)}", MUTED)
        return lines([*rows, spread(first, last, width).pad_left(_MARGIN)])


def _plot(
    points: Sequence[float], trend: Sequence[float], width: int, height: int
) -> list[Content]:
    """The rows of the chart, on a scale of whole tenths that just holds its figures."""
    low = min(floor(10 * min(*points, *trend)), 9) / 10
    high = max(ceil(10 * max(*points, *trend)) / 10, low + 0.1)
    pitch = min((width - 1) / max(1, len(points) - 1), _WIDEST_PITCH)
    columns = [round(at * pitch) for at in range(len(points))]

    def row_of(value: float) -> int:
        return round((high - value) / (high - low) * (height - 1))

    cells = [[(" ", "")] * width for _ in range(height)]
    for (left, before), (right, after) in pairwise(zip(columns, trend, strict=True)):
        levels = [before + (after - before) * x / (right - left) for x in range(right - left + 1)]
        for x, (start, end) in enumerate(pairwise(map(row_of, levels)), left + 1):
            for y, stroke in _step(start, end).items():
                cells[y][x] = (stroke, _TREND)
    for x, point in zip(columns, points, strict=True):
        cells[row_of(point)][x] = ("●", KEY)
    labels = {0: f"{high:.0%}", height - 1: f"{low:.0%}"}
    return [
        Content.assemble((labels.get(y, "").rjust(_MARGIN - 1) + " ", MUTED), *row).simplify()
        for y, row in enumerate(cells)
    ]


def _step(start: int, end: int) -> dict[int, str]:
    """The character in each row of a column that the line enters at `start` and leaves at `end`."""
    if start == end:
        return {start: "─"}
    upright = dict.fromkeys(range(min(start, end), max(start, end)), "│")
    return upright | ({start: "╮", end: "╰"} if start < end else {start: "╯", end: "╭"})


class Figures(Panel[HistoryState]):
    def describe(self, state: HistoryState) -> Content:
        figures = state.figures
        set_titles(self, figures.rule_set.titles if figures else ["Overall record"])
        rows = _of_rule_set(state, figures) if figures else _overall(state)
        return table(rows, self.size.width, _NAME_WIDTH)


def _of_rule_set(state: HistoryState, figures: Statistics) -> list[tuple[str, str]]:
    rows = [_skill(state), ("Played", f"{figures.played:,}"), *figures.wins()]
    unit = "shots" if figures.rule_set.scoring is Scoring.SHOTS_MADE else "points"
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
