"""Start, input and memory on a real pty, as multiples of an app with one Label (Linux only).

python -m benchmarks.speed [--runs N]
"""

import argparse
import re
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

from tests.terminal import BATTLESHIP, DOWN, LEFT, PAGE_DOWN, RIGHT, UP, Terminal

FLOOR = [sys.executable, str(Path(__file__).with_name("floor.py"))]
COLUMNS = ("start", "cursor key", "shot", "scroll one row", "memory")
# The board's size or None for the front screen, the terminal's size, and each column's limit.
CASES = [
    (None, (80, 24), (1.9, None, None, None, 1.6)),
    (10, (80, 24), (1.7, 2, 4, None, 1.5)),
    (100, (140, 45), (2.3, 2.5, 6, None, 1.9)),
    (100, (440, 110), (3.2, 4, 8.5, None, 2.8)),
]
QUIET = 0.06  # of silence ends a repaint; shorter than any effect, longer than a frame
_CELL = re.compile(rb"(?<!\[)\?")  # and not the ? of an escape sequence

# The last words to be drawn in the list of games, the menu, the form and the footer.
_FRONT = b"never touch", b"with a friend", b"Strong play wins", b"Quit"


def board_drawn(output: bytes) -> bool:
    """The cells come in one frame, and the cursor is on one of the hundred or more."""
    return len(_CELL.findall(output)) >= 99


def started(terminal: Terminal, drawn) -> float:
    while not drawn(terminal.output):
        if not terminal.read(30):
            raise TimeoutError(terminal.text)
    elapsed = time.perf_counter() - terminal.started
    terminal.drain(0.4)
    return elapsed


def latency(terminal: Terminal, key: str, rest: float = 0) -> float:
    """From sending a key to the last byte of the repaint that it causes."""
    sent = time.perf_counter()
    terminal.send(key)
    if not terminal.read(10):
        raise TimeoutError(f"{key!r} changed nothing:\n{terminal.text}")
    first = time.perf_counter()
    last = terminal.drain(QUIET) or first
    terminal.drain(rest)
    return last - sent


def memory(terminal: Terminal, kind: str = "VmHWM") -> float:
    """Resident megabytes, at their peak unless another kind is named."""
    status = Path(f"/proc/{terminal.process.pid}/status").read_text()
    return int(re.search(rf"{kind}:\s+(\d+)", status)[1]) / 1024


def measure_floor(size: tuple[int, int]) -> dict[str, float]:
    with Terminal(FLOOR, size) as terminal:
        start = started(terminal, lambda output: b"floor" in output)
        key = median(latency(terminal, RIGHT) for _ in range(12))
        return dict(zip(COLUMNS, (start, key, key, key, memory(terminal)), strict=True))


def measure_front(size: tuple[int, int], home: str) -> dict[str, float]:
    with Terminal(BATTLESHIP, size, {"BATTLESHIP_HOME": home}) as terminal:
        start = started(terminal, lambda output: all(words in output for words in _FRONT))
        terminal.drain(1)
        return {"start": start, "memory": memory(terminal)}


def measure_game(board: int, size: tuple[int, int], home: str) -> dict[str, float]:
    command = [*BATTLESHIP, "play", "--size", board, "--seed", 1]
    with Terminal(command, size, {"BATTLESHIP_HOME": home}) as terminal:
        figures = {"start": started(terminal, board_drawn)}
        keys = [RIGHT, DOWN] * 4 + [LEFT, UP] * 2
        figures["cursor key"] = median(latency(terminal, key) for key in keys)
        shots = []
        for key in [RIGHT] * 4 + [DOWN] * 3:
            shots.append(latency(terminal, "\r", rest=0.45))
            latency(terminal, key)
        figures["shot"] = median(shots)
        if board > 10:
            terminal.send(" j" * 14 + PAGE_DOWN + "j" * 32)
            terminal.drain(0.8)
            figures["scroll one row"] = median(latency(terminal, DOWN) for _ in range(8))
        return figures | {"memory": memory(terminal)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=21)
    runs = parser.parse_args().runs
    print(f"| x floor (target) | {' | '.join(COLUMNS)} |\n|{'---|' * (len(COLUMNS) + 1)}")
    absolute = []
    with tempfile.TemporaryDirectory() as home:
        measure_floor((80, 24))  # compiles the bytecode
        measure_game(10, (80, 24), home)  # and creates the save file
        for board, size, targets in CASES:
            floor, game = defaultdict(list), defaultdict(list)
            for _ in range(runs):
                for samples, run in (
                    (floor, measure_floor(size)),
                    (game, measure_game(board, size, home) if board else measure_front(size, home)),
                ):
                    for column, figure in run.items():
                        samples[column].append(figure)
            ratios = [
                f"{median(game[column]) / median(floor[column]):.2f}"
                + f" ({target})" * bool(target)
                if game[column]
                else ""
                for column, target in zip(COLUMNS, targets, strict=True)
            ]
            shown = f"{board}x{board}" if board else "The front screen"
            name = f"{shown} in {size[0]}x{size[1]}"
            print(f"| {name} | {' | '.join(ratios)} |", flush=True)
            for who, samples in (("floor", floor), ("game", game)):
                times = (f"{1000 * median(samples[c]):.1f}" for c in COLUMNS[:-1] if samples[c])
                peak = median(samples["memory"])
                absolute.append(f"{name}, {who}: {', '.join(times)} ms, {peak:.0f} MB")
    print("", *absolute, sep="\n")


if __name__ == "__main__":
    main()
