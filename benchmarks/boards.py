"""How long the board reader takes over junk. Run as `python -m benchmarks.boards`."""

from contextlib import suppress
from random import Random
from time import process_time

from battleship_textual.boardfile import BoardFileError, parse_board
from battleship_textual.engine.presets import GAMES

FILES = 300
PIECES = ("A1", "B 2", "10", "55", "H", "V", " " * 50, "- ", *" \t,;|[]{}\"'.SO#")
SIZES = (28_000, 280_000, 1_000_000)  # just within each of the reader's limits


def seconds(random: Random) -> float:
    pieces = random.sample(PIECES, random.randint(1, 4))
    size, lines = random.choice(SIZES), random.choice([1, 7, 100, 14_000])
    text = "".join(random.choices(pieces, k=size))[:size]
    width = size // lines
    data = "\n".join("A1 " + text[at : at + width] for at in range(0, size, width)).encode()
    start = process_time()
    with suppress(BoardFileError):
        parse_board(data, random.choice(list(GAMES.values())))
    return process_time() - start


if __name__ == "__main__":
    times = sorted(seconds(Random(seed)) for seed in range(FILES))
    print(f"{FILES} files: median {times[FILES // 2]:.2f} s, slowest {times[-1]:.2f} s")
