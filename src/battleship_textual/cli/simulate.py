"""`battleship simulate`: how many shots a simulated player needs."""

import json
import secrets
import signal
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from operator import sub
from statistics import fmean

from rich.console import Console
from rich.progress import track

from ..engine.describe import plural, title
from ..engine.errors import BattleshipError
from ..engine.rules import MAX_SHOTS, Rules
from ..players.bench import check_strategy, run_games, standard_error
from ..players.fleets import WAYS, place_fleet
from ..session.game.result import banded
from ..storage.games import Record

MAX_GAMES = 10_000_000

_BARS = 16
_BAR_WIDTH = 50


@dataclass
class Simulation:
    """The boards on which strategies are measured."""

    rules: Rules
    games: int
    seed: int | None = None
    way: str = "uniform"


def show_simulation(
    simulation: Simulation, strategy: str, against: str | None, *, as_json: bool
) -> Record:
    """Play the games, print how many shots they took, and return the longest one."""
    rules, games = simulation.rules, simulation.games
    for name in filter(None, (strategy, against)):
        check_strategy(name)
    if not 1 <= games <= MAX_GAMES:
        raise BattleshipError(f"The games must be from 1 to {MAX_GAMES:,}.")
    seed = secrets.randbelow(1_000_000) if simulation.seed is None else simulation.seed
    shots, worst = _play(simulation, strategy, seed)
    gaps = list(map(sub, shots, _play(simulation, against, seed)[0])) if against else []
    win_rate = fmean(rules.shots is None or took <= rules.shots for took in shots)
    if as_json:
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
        return worst
    fleets = "" if simulation.way == "uniform" else f", {WAYS[simulation.way]}"
    print(f"{title(rules)}: {plural(games, 'simulated game')} by {strategy}, seed {seed}{fleets}")
    print("", *_histogram(shots), "", sep="\n")
    print(f"Mean shots to sink everything: {fmean(shots):.2f}{_error(shots)}")
    if rules.shots:
        print(f"Won within {plural(rules.shots, 'shot')}: {win_rate:.1%}")
    if gaps:
        words = f"{abs(fmean(gaps)):.2f} shots {'more' if fmean(gaps) > 0 else 'fewer'}"
        print(f"Against {against} on the same boards: {words}{_error(gaps)}")
    return worst


def _play(simulation: Simulation, strategy: str, seed: int) -> tuple[list[int], Record]:
    """Each game's number of shots, and the longest game."""
    rules, shots, worst = simulation.rules, [], list[int]()
    games = run_games(rules, strategy, simulation.games, seed, simulation.way)
    with _tidy_exit(), closing(games):
        for cells in _progress(games, simulation.games):
            shots.append(len(cells))
            worst = max(worst, cells, key=len)
    number, cells = shots.index(len(worst)), worst[:MAX_SHOTS]
    if len(cells) > (rules.shots or MAX_SHOTS - 1):
        rules = rules.adjust(shots=len(cells))
    layout = place_fleet(simulation.rules, simulation.way, seed, number)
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
