"""Memory over 200 games, and the 3,000th shot beside the first, on a real pty (Linux only).

python -m benchmarks.endurance
"""

import tempfile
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
    """Row after row, in a game where three of the ships sink on the way."""
    rules = GAMES["admiral"].adjust(size=100)
    seed = next(s for s in range(1000) if sum(max(ship) < 2900 for ship in deal(rules, s)) == 3)
    command = [*BATTLESHIP, "play", "--size", 100, "--seed", seed]
    with Terminal(command, (140, 45), {"BATTLESHIP_HOME": home}) as terminal:

        def twenty_shots() -> float:
            times = []
            for _ in range(20):
                times.append(latency(terminal, "\r", rest=0.3))
                latency(terminal, "l")
            return 1000 * median(times)

        def finish_rows(rows: int) -> None:
            for cells in [80, *[100] * (rows - 1)]:
                terminal.send("\rl" * cells + "HHHHHj")
                terminal.read(10)
                terminal.drain(0.5)

        terminal.wait_for("q Quit")
        terminal.drain(0.5)
        first = twenty_shots()
        finish_rows(1)
        second = twenty_shots()
        finish_rows(29)
        last = twenty_shots()
        terminal.wait_until(lambda: b"313 of 3333 left" in terminal.output)
    return f"From shot 1: {first:.1f} ms; from 101: {second:.1f} ms; from 3,001: {last:.1f} ms."


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        print(long_game(home), flush=True)
        print("| New games | After 20 | After 120 | After 220 |\n|---|---|---|---|")
        for route in ROUTES:
            print(games_in_a_row(home, route), flush=True)


if __name__ == "__main__":
    main()
