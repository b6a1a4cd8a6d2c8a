"""Reviewing a resumed game in a second process, while the app is busy building its screen.

A thread would have to share one core with the screen, and both would take twice as long.
"""

import os
import pickle
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from subprocess import DEVNULL, PIPE, Popen

from ...coach.review import ShotReview, review_shots
from ...engine import View

_COMMAND = sys.executable, "-P", "-m", "battleship_textual.session.review.head_start"


def start_review(view: View, known: Sequence[int]) -> Iterator[ShotReview]:
    """Start `review_shots` in a process now, and return an iterator that waits for each result.

    If the process fails, the results end early, and the caller can work out the rest itself.
    If the caller exits first, the process ends when it next writes to the closed pipe.
    """
    try:
        process = Popen(_COMMAND, stdin=PIPE, stdout=PIPE, stderr=DEVNULL)
    except OSError:
        return iter(())
    assert process.stdin
    with suppress(OSError), process.stdin:
        pickle.dump((view, known), process.stdin)
    return _results(process)


def _results(process: Popen[bytes]) -> Iterator[ShotReview]:
    assert process.stdout
    with process, suppress(EOFError, pickle.UnpicklingError):
        try:
            while True:
                yield pickle.load(process.stdout)
        finally:
            process.kill()


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(5)  # with only one free core, the screen comes first
    for review in review_shots(*pickle.load(sys.stdin.buffer)):
        pickle.dump(review, sys.stdout.buffer)
        sys.stdout.flush()
