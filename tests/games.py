"""Known games for the tests to play."""

import os
import subprocess
from pathlib import Path

import pytest

from battleship_textual.engine.answers import on_paper
from battleship_textual.session.game.choices import Choices
from battleship_textual.session.game.play import Session
from battleship_textual.session.paper.play import PaperSession, new_paper
from battleship_textual.storage.training import Grade
from tests.terminal import BATTLESHIP

FIXTURES = Path(__file__).parent / "fixtures"

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs a pty or POSIX signals")


def board_file(game):
    return str(FIXTURES / "boards" / f"{game}.txt")


def sample(game="admiral", **choices):
    """A new game on the sample board of that name."""
    return Choices(game=game, board=board_file(game), **choices).deal()


def ships(record):
    return [cell for cells in record.layout for cell in cells]


def water(record):
    return sorted(set(range(record.rules.cells)) - set(ships(record)))


def played(database, record, cells):
    session = Session(record, database)
    for cell in cells:
        session.fire(cell)
    return session


def graded(database, game, drills=(), **costs):
    """A game of one shot with a made-up grade: these habits cost so much, and these are drills."""
    record = Choices(game=game, shots=1).deal()
    played(database, record, water(record)[:1])
    mistakes = {habit: (lost, 1) for habit, lost in costs.items()}
    database.saver.save(Grade(record.key, 0.5, 0, mistakes, drills))


def followed(database, game, *lines, **choices):
    """A new game on paper, after these typed answers."""
    session = PaperSession(new_paper(on_paper(game).adjust(**choices)), database)
    for line in lines:
        assert session.accept(session.consider_text(line)).refusal is None
    return session


def run(*arguments, typed="", env=()):
    """The command in a process of its own, on pipes."""
    return subprocess.run(
        [*BATTLESHIP, *arguments],
        input=typed if isinstance(typed, bytes) else typed.encode(),
        capture_output=True,
        env=os.environ | dict(env),
        timeout=60,
    )
