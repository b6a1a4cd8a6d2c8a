"""`battleship stats`."""

import json
import sys

from ..session.choices import today
from ..storage.database import Database
from ..storage.games import dump_rules
from ..storage.history import entries
from ..storage.statistics import Statistics, daily_streak, statistics

_BARS, _ASCII_BARS = "▁▂▃▄▅▆▇█", "_.-=+*#@"


def show_stats(database: Database, as_json: bool) -> None:
    """Print the statistics of each rule set, and the daily streak."""
    games = entries(database)
    rule_sets, streak = statistics(games), daily_streak(games, today())
    if news := database.take_news():
        print(news, file=sys.stderr)
    if as_json:
        print(json.dumps({"rule_sets": [*map(_plain_data, rule_sets)], "daily_streak": streak}))
        return
    if not rule_sets:
        print("No finished games yet. Play one to the end, and its statistics appear here.")
    for figures in rule_sets:
        print(figures.rule_set.title)
        for name, value in (*figures.described(), ("Trend", _plot(figures.trend))):
            print(f"  {name:<13}{value}")
    if streak:
        print(f"Daily streak: {streak}")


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
    top = max(values, default=0) or 1
    return "".join(bars[round(value / top * (len(bars) - 1))] for value in values) or "-"
