"""`battleship simulate`: how many shots a simulated player needs."""

import json
import secrets
import signal
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, redirect_stdout
from operator import sub
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from rich.console import Console
from rich.progress import track

from ..engine import BattleshipError, plural, titles
from ..engine.rules import MAX_SHOTS, Rules
from ..players.bench import check_strategy, run_games, standard_error
from ..players.fleets import WAYS, place_fleet
from ..session.game.result import banded
from ..storage.database import Database
from ..storage.games import Record
from ..tui.launch import run_app
from .commands import choices_in, full_screen
from .review import print_review

MAX_GAMES = 10_000_000

_BARS = 16
_BAR_WIDTH = 50


def simulate(arguments: Namespace, _: Database) -> None:
    """Play the games and print how many shots they took. Then review the longest, if asked to."""
    rules, games = choices_in(arguments).rules(), arguments.games
    strategy, against, way = arguments.strategy, arguments.against, arguments.fleets
    for name in filter(None, (strategy, against)):
        check_strategy(name)
    if not 1 <= games <= MAX_GAMES:
        raise BattleshipError(f"The games must be from 1 to {MAX_GAMES:,}.")
    seed = secrets.randbelow(1_000_000) if arguments.seed is None else arguments.seed
    shots, worst = _play(rules, strategy, games, seed, way)
    gaps = list(map(sub, shots, _play(rules, against, games, seed, way)[0])) if against else []
    win_rate = fmean(rules.shots is None or took <= rules.shots for took in shots)
    if arguments.json:
        report = {
            "games": games,
            "mean_shots": fmean(shots),
            "standard_error": standard_error(shots),
            "win_rate": win_rate,
            "seed": seed,
            "shots": shots,
        }
        if gaps:
            report |= {"difference": fmean(gaps), "difference_error": standard_error(gaps)}
        print(json.dumps(report))
    else:
        fleets = "" if way == "uniform" else f", {WAYS[way]}"
        played = plural(games, "simulated game")
        print(f"{titles(rules)[0]}: {played} by {strategy}, seed {seed}{fleets}")
        print("", *_histogram(shots), "", sep="\n")
        print(f"Mean shots to sink everything: {fmean(shots):.2f}{_error(shots)}")
        if rules.shots:
            print(f"Won within {plural(rules.shots, 'shot')}: {win_rate:.1%}")
        if gaps:
            words = f"{abs(fmean(gaps)):.2f} shots {'more' if fmean(gaps) > 0 else 'fewer'}"
            print(f"Against {against} on the same boards: {words}{_error(gaps)}")
    if arguments.review:
        _review_apart(arguments, worst)


def _review_apart(arguments: Namespace, record: Record) -> None:
    """Review a game that is not the player's, with a save file that is thrown away."""
    if full_screen(arguments):
        with TemporaryDirectory() as folder, closing(Database(Path(folder, "bot.db"))) as database:
            run_app(database, record, review=True)
    else:
        with redirect_stdout(sys.stderr if arguments.json else sys.stdout):
            print()
            print_review(record, as_json=False)


def _play(rules: Rules, strategy: str, count: int, seed: int, way: str) -> tuple[list[int], Record]:
    """Each game's number of shots, and the longest game."""
    shots, worst = [], list[int]()
    games = run_games(rules, strategy, count, seed, way)
    with _tidy_exit(), closing(games):
        for cells in _progress(games, count):
            shots.append(len(cells))
            worst = max(worst, cells, key=len)
    number, cells = shots.index(len(worst)), worst[:MAX_SHOTS]
    layout = place_fleet(rules, way, seed, number)
    if len(cells) > (rules.shots or MAX_SHOTS - 1):
        rules = rules.adjust(shots=len(cells))
    return shots, Record(rules, layout, cells=cells, practice=True)


def _error(shots: list[int]) -> str:
    return f" (standard error {standard_error(shots):.2f})" if len(shots) > 1 else ""


@contextmanager
def _tidy_exit() -> Iterator[None]:
    """Unwind on SIGTERM and SIGHUP, to stop the workers and give the terminal its cursor back."""

    def leave(number: int, _: object) -> None:
        for stop in stops:  # `timeout` sends two, and the second must not cut the tidying short
            signal.signal(stop, signal.SIG_IGN)
        raise SystemExit(128 + number)

    known = (stop for stop in signal.Signals if stop.name in ("SIGTERM", "SIGHUP"))
    stops = [stop for stop in known if signal.getsignal(stop) is signal.SIG_DFL]  # spares nohup
    for stop in stops:
        signal.signal(stop, leave)
    try:
        yield
    finally:
        for stop in stops:
            if signal.getsignal(stop) is leave:
                signal.signal(stop, signal.SIG_DFL)


def _progress(games: Iterable[list[int]], count: int) -> Iterable[list[int]]:
    if not sys.stderr.isatty():
        return games
    return track(games, "Playing", count, console=Console(stderr=True), transient=True)


def _histogram(shots: list[int]) -> Iterator[str]:
    bands = banded(shots, _BARS)
    tallest = max(band.games for band in bands)
    block = "█" if (sys.stdout.encoding or "").lower().startswith("utf") else "#"
    yield f"{'Shots':>11} {'Games':>9}"
    for label, games, _ in bands:
        yield f"{label:>11} {games:>9,} {block * -(-games * _BAR_WIDTH // tallest)}".rstrip()
