"""What `battleship stats` makes of one flipped bit in a save of 20 games.

python -m benchmarks.damage [--flips N] [--seed N] [--ungraded]
"""

import argparse
import io
import os
import shutil
import sqlite3
import tempfile
from collections import Counter
from contextlib import closing, redirect_stderr, redirect_stdout
from pathlib import Path
from random import Random

from battleship_textual.cli import main as battleship
from battleship_textual.session.game.choices import Choices
from battleship_textual.session.review.grading import keep_grade
from battleship_textual.session.review.replay import GameReplay
from battleship_textual.storage.database import Database
from battleship_textual.storage.errors import DamagedGameError
from battleship_textual.storage.games import load
from battleship_textual.storage.history import entries

GAMES = 20
OUTCOMES = SAME, TOLD, REPEATED, LEGAL, SILENT, TRACEBACK = (
    "No figure changed, and nothing was said",
    "Told once, and the file kept aside",
    "Told on every run, or no file kept",
    "A figure changed in silence, and every game loads",
    "A figure changed in silence, and a game does not load",
    "A traceback",
)


def undamaged_save(path: Path, graded: bool) -> bytes:
    """Games of `admiral`, some won and some lost, in a file that is the same on every run."""
    chance = Random(1)
    with closing(Database(path)) as database:
        for seed in range(GAMES):
            record = Choices(seed=seed).deal()
            record.key, match = chance.randbytes(12).hex(), record.replay()
            ships = [cell for ship in record.layout for cell in ship]
            for cell in dict.fromkeys(chance.sample(range(100), chance.randint(5, 40)) + ships):
                if not match.over:
                    record.cells.append(match.fire(cell).shot.cell)
            database.saver.save(record)
            if graded:
                *_, analysis = GameReplay(record).review()
                keep_grade(database, record.key, analysis)
    with closing(sqlite3.connect(path)) as file:
        file.executescript("UPDATE games SET started = 1e9 + id, updated = 1e9 + id; VACUUM")
    return path.read_bytes()


def run(*arguments: str) -> tuple[str, str]:
    """What the command prints on standard output and on standard error."""
    output, errors = (io.TextIOWrapper(io.BytesIO(), "utf-8") for _ in range(2))
    with redirect_stdout(output), redirect_stderr(errors):
        battleship(arguments)
    output.seek(0), errors.seek(0)
    return output.read(), errors.read()


def report(path: Path, data: bytes, flags: list[str]) -> tuple[str, str]:
    """Every figure that `stats` gives for a file of these bytes, and what it says besides."""
    shutil.rmtree(path.parent)
    path.parent.mkdir()
    path.write_bytes(data)
    as_json, said = run("stats", "--json", *flags)
    return as_json + run("stats")[0], said


def every_game_loads(path: Path) -> bool:
    with closing(Database(path)) as database:
        try:
            return len([load(database, game.key) for game in entries(database)]) == GAMES
        except DamagedGameError:
            return False


def outcome(path: Path, data: bytes, flags: list[str], true_figures: str) -> str:
    try:
        figures, said = report(path, data, flags)
        said_again = run("stats", *flags)[1]
    except Exception:
        return TRACEBACK
    if "damaged" in said or "battleship:" in said:
        kept = len(list(path.parent.glob("damaged-*.db"))) == 1
        return TOLD if kept and not said_again else REPEATED
    if figures == true_figures:
        return SAME
    return LEGAL if every_game_loads(path) else SILENT


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--flips", type=int, default=300)
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--ungraded", action="store_true", help="grade after the flip, not before")
    arguments = parser.parse_args()
    chance, outcomes = Random(arguments.seed), Counter()
    flags = ["--grade"] if arguments.ungraded else []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "home", "battleship.db")
        os.environ["BATTLESHIP_HOME"] = str(path.parent)
        sound = undamaged_save(path, graded=not arguments.ungraded)
        true_figures, _ = report(path, sound, flags)
        used = [at for at, byte in enumerate(sound) if byte]  # most of so small a file is empty
        for at in chance.sample(used, arguments.flips):
            data = bytearray(sound)
            data[at] ^= 1 << chance.randrange(8)
            outcomes[outcome(path, bytes(data), flags, true_figures)] += 1
    print("| Outcome | Flips |\n|---|---|")
    for name in OUTCOMES:
        print(f"| {name} | {outcomes[name]} |")


if __name__ == "__main__":
    main()
