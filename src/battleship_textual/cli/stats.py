"""`battleship stats`."""

import json
import os
import sys
import time

from ..session.coaching import CoachError
from ..session.daily import daily_streak
from ..session.grading import costliest_habit, grade_older_games
from ..storage.database import Database
from ..storage.games import dump_rules
from ..storage.history import entries
from ..storage.statistics import Statistics, statistics

_BARS, _ASCII_BARS = "▁▂▃▄▅▆▇█", "_.-=+*#@"
_GRADING_SECONDS = 5


def show_stats(database: Database, as_json: bool) -> None:
    """Print the statistics of each rule set, and the daily streak."""
    _grade_for_a_while(database)
    games = entries(database)
    rule_sets, streak = statistics(games), daily_streak(games)
    if news := database.take_news():
        print(news, file=sys.stderr)
    if as_json:
        print(json.dumps({"rule_sets": [*map(_plain_data, rule_sets)], "daily_streak": streak}))
        return
    if not rule_sets:
        print("No finished games yet. Play one to the end, and its statistics appear here.")
    for figures in rule_sets:
        print(figures.rule_set.title)
        for name, value in (*figures.described(), ("Skill trend", _plot(figures.skill_trend))):
            print(f"  {name:<13}{value}")
    if habit := costliest_habit(database):
        print(f"Costs you most: {habit.name}, {habit.cost:.1f} hits a game")
    if streak:
        print(f"Daily streak: {streak}")


def _grade_for_a_while(database: Database) -> None:
    """Work out the skill of games that lack it. What time does not allow is left for next time."""
    if not os.access(database.path.parent, os.W_OK):
        return  # the grades could not be kept
    deadline = time.monotonic() + _GRADING_SECONDS
    try:
        if any(time.monotonic() > deadline for _ in grade_older_games(database)):
            print("Some older games are not graded yet. Each run grades more.", file=sys.stderr)
    except CoachError as error:
        print(error, file=sys.stderr)


def _plain_data(figures: Statistics) -> dict[str, object]:
    rules, level, turns, title = figures.rule_set
    return {
        "title": title,
        **json.loads(dump_rules(rules)),
        **({"shots": None} if level else {}),
        "vs": level,
        "turns": turns and turns.value,
        **{name: value for name, value in vars(figures).items() if name != "rule_set"},
    }


def _plot(values: tuple[float, ...]) -> str:
    bars = _BARS if sys.stdout.encoding.lower().startswith("utf") else _ASCII_BARS
    return "".join(bars[round(value * (len(bars) - 1))] for value in values) or "-"
