"""Memory over 200 games, and the 3,000th shot beside the first, on a real pty (Linux only).

python -m benchmarks.endurance [--games N] [--rows N]
"""

import argparse
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median

from battleship_textual import GAMES, deal
from battleship_textual.storage.database import Database
from battleship_textual.storage.history import entries
from battleship_textual.tui.patches.ordering import RepeatGuard
from benchmarks.speed import latency, memory
from tests.terminal import BATTLESHIP, Terminal

# Bursts of keys. The app drops a key that is repeated at once on a new screen, so pauses part them.
ROUTES = {"by n": ["\rn"], "through the front screen": ["\rsn"], "duels": ["\r", "\rl\rn", "n"]}
HOME = "\x1b[H"
WARM_UP = 20  # games


def games_in_a_row(home: str, route: str, marks: list[int]) -> str:
    """A row of the table: the memory after each of these numbers of games."""
    flags = ["--vs", "normal"] if route == "duels" else ["--shots", 1]
    readings = []
    with (
        Terminal([*BATTLESHIP, "play", *flags], env={"BATTLESHIP_HOME": home}) as terminal,
        closing(Database(Path(home, "battleship.db"))) as database,
    ):
        terminal.wait_for("q Quit")
        if route == "through the front screen":
            terminal.send("s\t\t1\r")  # it remembers the shots once they are typed there
        for game in range(1, marks[-1] + 1):
            for burst in ROUTES[route]:
                terminal.drain(RepeatGuard.seconds + 0.05)
                terminal.send(burst)
            terminal.wait_until(lambda game=game: len(entries(database)) == game)
            terminal.drain(0.25)
            terminal.output.clear()
            if game in marks:
                readings.append(f"{memory(terminal, 'VmRSS'):.1f} MB")
    return f"| {route} | {' | '.join(readings)} |"


def long_game(home: str, rows: int) -> str:
    """Three copies of a game take turns to fire, so that a change in the machine's pace hits all.

    Each was first played row after row up to its starting shot. Three ships sink on the way.
    """
    rules = GAMES["admiral"].adjust(size=100)
    seed = next(s for s in range(1000) if sum(max(ship) < 2900 for ship in deal(rules, s)) == 3)
    command = [*BATTLESHIP, "play", "--size", 100, "--seed", seed]
    times = {0: [], 100: [], 100 * rows: []}
    with ExitStack() as stack:
        terminals = {}
        for fired in times:
            terminal = stack.enter_context(Terminal(command, (140, 45), {"BATTLESHIP_HOME": home}))
            terminals[fired] = terminal
            terminal.wait_for("q Quit")
            for _ in range(fired // 100):
                terminal.send("\rl" * 100 + HOME * 10 + "j")
                terminal.read(10)
                terminal.drain(0.5)
            terminal.drain(0.5)
        for _ in range(20):
            for fired, terminal in terminals.items():
                times[fired].append(latency(terminal, "\r", rest=0.45))
                latency(terminal, "l")
        assert f"{3333 - 100 * rows - 20} of 3333 shots left" in terminals[100 * rows].text
    return "; ".join(f"from shot {n + 1:,}: {1000 * median(t):.1f} ms" for n, t in times.items())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="played after the warm-up")
    parser.add_argument("--rows", type=int, default=30, help="of 100 shots, before the late ones")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        print(long_game(home, arguments.rows), flush=True)
    marks = [WARM_UP + arguments.games * half // 2 for half in range(3)]
    print(f"| New games | {' | '.join(f'After {mark}' for mark in marks)} |\n|---|---|---|---|")
    for route in ROUTES:
        with tempfile.TemporaryDirectory() as home:
            print(games_in_a_row(home, route, marks), flush=True)


if __name__ == "__main__":
    main()
