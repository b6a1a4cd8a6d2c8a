"""`battleship stats`."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator

from ..engine import BattleshipError, plural
from ..session.daily import Dailies
from ..session.review.grading import backlog, grade_older_games
from ..session.train.syllabus import read_syllabus
from ..storage.database import Database
from ..storage.errors import StorageError
from ..storage.history import checked_entries, entries, that_load
from ..storage.puzzles import puzzle_entries
from ..storage.rule_sets import dump_rules
from ..storage.statistics import Statistics, statistics

_BARS, _ASCII_BARS = "▁▂▃▄▅▆▇█", "_.-=+*#@"


def stats(arguments: Namespace, database: Database) -> None:
    """Print the statistics of each rule set, the daily streak and the next step."""
    if arguments.grade:
        _grade(database)
    games, syllabus = checked_entries(database), read_syllabus(database)
    rule_sets, streak = statistics(games), Dailies(games, puzzle_entries(database)).streak
    if arguments.json:
        print(json.dumps({"rule_sets": [*map(_as_json, rule_sets)], "daily_streak": streak}))
        return
    if not rule_sets:
        print("No finished games yet. Play one to the end, and its statistics appear here.")
    for figures in rule_sets:
        print(figures.rule_set.title)
        for name, value in described(figures):
            print(f"  {name:<13}{value}")
    if lesson := syllabus.progress.costliest:
        habit, cost = lesson.habit.label, syllabus.progress.trend(lesson.habit).words
        print(f"Costliest habit in {lesson.rules.name.title()}: {habit}. Breaking it {cost}.")
    if streak:
        print(f"Daily streak: {streak}")
    if waiting := backlog(games):
        print(f"Not graded yet: {plural(len(waiting), 'game')}. Run battleship stats --grade.")
    if rule_sets:
        print(syllabus.next_step.advice)


def _grade(database: Database) -> None:
    """Work through the backlog, and then replay every game to find any that is damaged."""
    from rich.console import Console
    from rich.progress import Progress

    console, graded = Console(stderr=True), 0
    console.quiet = not console.is_terminal
    with Progress(console=console) as bar:
        task = bar.add_task("Graded 0 games", total=0)
        try:
            for step in grade_older_games(database):
                graded += step.grade is not None
                words = f"Graded {plural(graded, 'game')}"
                bar.update(task, description=words, completed=step.done, total=step.total)
        except StorageError as error:
            raise BattleshipError(f"Games cannot be graded: {error.cause}.") from None
    with console.status("Checking every game"):
        games = entries(database)
        that_load(database, games, games)


def described(figures: Statistics) -> Iterator[tuple[str, str]]:
    yield "Skill", "-" if figures.skill is None else f"{figures.skill:.0%}"
    if 0 < figures.graded < figures.played:
        yield "Skill covers", f"{figures.graded:,} of {figures.played:,} games"
    yield "Played", f"{figures.played:,} ({figures.ranked:,} for the record)"
    yield from figures.wins()
    best = ", ".join(map(str, figures.best_scores))
    yield "Best scores", f"{best} ({figures.rule_set.scoring})" if best else "-"
    yield "Hit rate", "-" if figures.accuracy is None else f"{figures.accuracy:.0%} of shots hit"
    yield "Skill trend", _plot(figures.skill_trend)


def _as_json(figures: Statistics) -> dict[str, object]:
    rules, level, turns = figures.rule_set
    return {
        "title": figures.rule_set.title,
        **json.loads(dump_rules(rules)),
        **({"shots": None} if level else {}),
        "vs": level,
        "turns": turns and turns.value,
        **{name: value for name, value in vars(figures).items() if name != "rule_set"},
    }


def _plot(values: tuple[float, ...]) -> str:
    bars = _BARS if sys.stdout.encoding.lower().startswith("utf") else _ASCII_BARS
    return "".join(bars[round(value * (len(bars) - 1))] for value in values) or "-"
