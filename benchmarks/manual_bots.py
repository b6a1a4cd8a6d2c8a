"""The bots of docs/library.md against `normal`: `python -m benchmarks.manual_bots [--games N]`.

It fails unless the first bot is worse, and the last is better by two standard errors.
"""

import argparse
import json
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.manual import manual_bots
from tests.terminal import BATTLESHIP


def against_normal(code, games):
    """Return how many more shots the bot needs on the same boards, and the standard error."""
    with TemporaryDirectory() as folder:
        Path(folder, "mybot.py").write_text(code)
        command = "simulate classic --strategy mybot.py:next_shot --against normal --seed 1 --json"
        arguments = [*BATTLESHIP, *command.split(), "--games", str(games)]
        report = json.loads(subprocess.check_output(arguments, cwd=folder))
    return report["difference"], report["difference_error"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=120)
    games = parser.parse_args().games
    first, last = (against_normal(code, games) for code in manual_bots())
    for name, (difference, error) in (("First", first), ("Last", last)):
        print(f"{name} bot: {difference:+.2f} ± {error:.2f} shots against normal, in {games} games")
    assert first[0] > 0, "the first bot should be worse than normal"
    assert last[0] < -2 * last[1], "the last bot should clearly beat normal"


if __name__ == "__main__":
    main()
