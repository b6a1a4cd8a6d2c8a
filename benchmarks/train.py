"""How long Train keeps a player waiting, with 10,000 stored games (Linux only).

python -m benchmarks.train [--games N] [--runs N]
"""

import argparse
import tempfile
import time
from collections import defaultdict
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from statistics import median

from battleship_textual import GAMES
from battleship_textual.coach.lessons import lessons_for
from battleship_textual.session.review.grading import grade_older_games
from battleship_textual.storage.database import Database
from battleship_textual.storage.history import entries
from benchmarks.history import fill
from tests.terminal import BATTLESHIP, Terminal

ESCAPE = "\x1b"


def lend_a_grade(home: str) -> None:
    """Grading them all would take an hour, so each game gets the drills of one real grade."""
    with closing(Database(Path(home, "battleship.db"))) as database:
        grades = (step.grade for step in grade_older_games(database) if step.grade)
        grade = next(grade for grade in grades if len(grade.drills) == 3)
        early = {habit: (lost, 12) for habit, (lost, _) in grade.mistakes.items()}
        for game in entries(database):
            database.saver.save(replace(grade, key=game.key, mistakes=early))


def waits(home: str) -> dict[str, float]:
    """Time each step from its key until its words are written."""
    found = {}
    with Terminal(BATTLESHIP, env={"BATTLESHIP_HOME": home}) as terminal:

        def step(name: str, keys: str, words: str) -> None:
            terminal.drain(0.5)
            start, seen = time.perf_counter(), len(terminal.output)
            terminal.send(keys)
            terminal.wait_until(lambda: words.encode() in terminal.output[seen:])
            found[name] = time.perf_counter() - start

        terminal.wait_for("drills due")
        found["The front screen opens"] = time.perf_counter() - terminal.started
        step("Train opens", "t", "Finish what you hit")
        step("A round of ten drills opens", "0", "Drill 1 of")
        step("Back", ESCAPE, "lessons passed")
        for _ in GAMES:
            step("Another game", "l", "fresh game of")
            terminal.drain(0.3)
            name = next(name for name in GAMES if f"fresh game of {name.title()}" in terminal.text)
            for lesson in lessons_for(GAMES[name]):
                if not lesson.left_out:
                    step(f"{name} lesson {lesson.number} opens", str(lesson.number), "short run")
                    step("The next exercise", "\r", "Exercise 1 of")
                    step("Back", ESCAPE, "lessons passed")
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--runs", type=int, default=7)
    arguments = parser.parse_args()
    times = defaultdict(list)
    with tempfile.TemporaryDirectory() as home:
        fill(home, arguments.games)
        lend_a_grade(home)
        for _ in range(arguments.runs):
            for name, seconds in waits(home).items():
                times[name].append(seconds)
    for name, seconds in times.items():
        print(f"{name:28} median {median(seconds):.2f} s, worst {max(seconds):.2f} s")


if __name__ == "__main__":
    main()
