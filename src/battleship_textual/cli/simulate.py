"""`battleship simulate`: how many shots a simulated player needs."""

import json
import secrets
import signal
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager

from rich.console import Console
from rich.progress import track

from ..engine.describe import plural, title
from ..engine.errors import BattleshipError, quoted
from ..engine.rules import Rules
from ..players.registry import PLAYERS
from ..players.simulation import Results, simulate

MAX_GAMES = 10_000_000

_BARS = 16
_BAR_WIDTH = 50


def show_simulation(
    rules: Rules, strategy: str, games: int, seed: int | None, as_json: bool
) -> None:
    """Play the games, and print how many shots they took."""
    if strategy not in PLAYERS:
        raise BattleshipError(f"Unknown strategy {quoted(strategy)}. Choose {', '.join(PLAYERS)}.")
    if not 1 <= games <= MAX_GAMES:
        raise BattleshipError(f"The games must be from 1 to {MAX_GAMES:,}.")
    if seed is None:
        seed = secrets.randbelow(1_000_000)
    with _tidy_exit(), closing(simulate(rules, PLAYERS[strategy].shot, games, seed)) as lengths:
        results = Results(Counter(_progress(lengths, games)))
    if as_json:
        report = {
            "games": results.games,
            "mean_shots": results.mean_shots,
            "standard_error": results.standard_error,
            "win_rate": results.win_rate(rules.shots),
            "seed": seed,
        }
        print(json.dumps(report))
        return
    print(f"{title(rules)}: {plural(games, 'simulated game')} by {strategy}, seed {seed}")
    print("", *_histogram(results.lengths), "", sep="\n")
    error = f" (standard error {results.standard_error:.2f})" if games > 1 else ""
    print(f"Mean shots to sink everything: {results.mean_shots:.2f}{error}")
    if rules.shots:
        print(f"Won within {plural(rules.shots, 'shot')}: {results.win_rate(rules.shots):.1%}")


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


def _progress(lengths: Iterable[int], games: int) -> Iterable[int]:
    if not sys.stderr.isatty():
        return lengths
    return track(lengths, "Playing", games, console=Console(stderr=True), transient=True)


def _histogram(lengths: Counter[int]) -> Iterator[str]:
    fewest, most = min(lengths), max(lengths)
    span = (most - fewest) // _BARS + 1
    bars = {
        first: sum(lengths[shots] for shots in range(first, first + span))
        for first in range(fewest, most + 1, span)
    }
    tallest = max(bars.values())
    block = "█" if (sys.stdout.encoding or "").lower().startswith("utf") else "#"
    yield f"{'Shots':>11} {'Games':>9}"
    for first, games in bars.items():
        label = f"{first}-{first + span - 1}" if span > 1 else str(first)
        yield f"{label:>11} {games:>9,} {block * -(-games * _BAR_WIDTH // tallest)}".rstrip()
