"""What the lessons are worth, and whether they are fair: `python -m benchmarks.lessons PART`.

`worth` prints the figures in coach/lessons.py.
`passing` has simulated pupils take each lesson, with its habit and without.
"""

import argparse
import time
from random import Random
from statistics import fmean, median

from battleship_textual.coach.exercises import pupil_after
from battleship_textual.coach.lessons import lessons_for
from battleship_textual.engine.presets import GAMES
from battleship_textual.engine.rules import Rules
from battleship_textual.engine.view import Answer
from battleship_textual.players.bench import standard_error
from battleship_textual.players.pupils import Pupil
from battleship_textual.players.strategies import seeded_game
from battleship_textual.session.train.sitting import begin_lesson
from battleship_textual.storage.training import LessonRecord
from tests.pupils import take_lesson

SEED = 2026


def worth(rules: Rules, scale: float) -> None:
    """Add the habits to a simulated pupil one by one."""
    pupils = [*map(Pupil, range(6)), *[Pupil(5, crosses_off=True)] * rules.hides_sinking]
    for pupil in pupils:
        games = [tuple(seeded_game(rules, pupil, SEED, n)) for n in range(round(2000 * scale))]
        shots = [len(game) for game in games]
        figures = f"{fmean(shots):.1f} ± {standard_error(shots):.1f} shots"
        if rules.shots:
            sunk = fmean(sum(s.answer is Answer.SUNK for s in g[: rules.shots]) for g in games)
            won = fmean(count <= rules.shots for count in shots)
            figures += f"; in 100 games, {100 * sunk:.0f} ships sunk and {100 * won:.0f} won"
        print(figures, flush=True)


def passing(rules: Rules, scale: float) -> None:
    """Also time the search for an exercise, which is what a lesson opens with."""
    tries = round(40 * scale)
    for lesson in (lesson for lesson in lessons_for(rules) if not lesson.left_out):
        passes, seconds = [], []
        for pupil in (pupil_after(lesson.so_far), pupil_after(lesson.so_far[:-1])):
            passes.append(sum(take_lesson(lesson, pupil, Random(n)).passed for n in range(tries)))
        for _ in range(tries):
            start = time.process_time()
            begin_lesson(lesson, LessonRecord(rules.name, lesson.habit))
            seconds.append(time.process_time() - start)
        print(
            f"{lesson.habit.label:25} of {tries}, {passes[0]} pass with it and {passes[1]} without;"
            f" found in {median(seconds):.2f} s of CPU, at worst {max(seconds):.2f}",
            flush=True,
        )


PARTS = {"worth": worth, "passing": passing}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=PARTS)
    parser.add_argument("games", nargs="*", metavar="GAME", help=", ".join(GAMES))
    parser.add_argument("--scale", type=float, default=1.0)
    arguments = parser.parse_args()
    for name in arguments.games or GAMES:
        print(name, flush=True)
        PARTS[arguments.part](GAMES[name], arguments.scale)


if __name__ == "__main__":
    main()
