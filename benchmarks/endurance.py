"""Memory over 200 games, and the 3,000th shot beside the first, on a real pty (Linux only).

python -m benchmarks.endurance
"""

import tempfile
from contextlib import ExitStack
from statistics import median

from battleship_textual import GAMES, deal
from benchmarks.speed import latency, memory
from tests.terminal import BATTLESHIP, DOWN, Terminal

ROUTES = {"by n": "\rn", "through setup": "\rs\r", "duels": "\r\rl\rny"}


def games_in_a_row(home: str, route: str) -> str:
    flags = ["--vs", "normal"] if route == "duels" else ["--shots", 1]
    readings = []
    with Terminal([*BATTLESHIP, "play", *flags], env={"BATTLESHIP_HOME": home}) as terminal:
        terminal.wait_for("q Quit")
        if route == "through setup":  # which remembers the shots once they are typed there
            terminal.send(f"s{DOWN}{DOWN}1\r")
        for game in range(1, 221):
            terminal.send(ROUTES[route])
            terminal.read(10)
            terminal.drain(0.25)
            terminal.output.clear()
            if game in (20, 120, 220):
                readings.append(f"{memory(terminal, 'VmRSS'):.1f} MB")
    return f"| {route} | {' | '.join(readings)} |"


def long_game(home: str) -> str:
    """Three copies of a game take turns to fire, so that a change in the machine's pace hits all.

    Each was first played row after row up to its starting shot. Three ships sink on the way.
    """
    rules = GAMES["admiral"].adjust(size=100)
    seed = next(s for s in range(1000) if sum(max(ship) < 2900 for ship in deal(rules, s)) == 3)
    command = [*BATTLESHIP, "play", "--size", 100, "--seed", seed]
    times = {0: [], 100: [], 3000: []}
    with ExitStack() as stack:
        terminals = {}
        for fired in times:
            terminal = stack.enter_context(Terminal(command, (140, 45), {"BATTLESHIP_HOME": home}))
            terminals[fired] = terminal
            terminal.wait_for("q Quit")
            for _ in range(fired // 100):
                terminal.send("\rl" * 100 + "HHHHHj")
                terminal.read(10)
                terminal.drain(0.5)
            terminal.drain(0.5)
        for _ in range(20):
            for fired, terminal in terminals.items():
                times[fired].append(latency(terminal, "\r", rest=0.3))
                latency(terminal, "l")
        assert b"313 of 3333 left" in terminals[3000].output
    return "; ".join(f"from shot {n + 1:,}: {1000 * median(t):.1f} ms" for n, t in times.items())


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        print(long_game(home), flush=True)
        print("| New games | After 20 | After 120 | After 220 |\n|---|---|---|---|")
        for route in ROUTES:
            print(games_in_a_row(home, route), flush=True)


if __name__ == "__main__":
    main()
