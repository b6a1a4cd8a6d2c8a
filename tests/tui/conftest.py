import gc
import sys

import pytest

from battleship_textual.coach import difficulty


@pytest.fixture(autouse=True)
def short_simulations(monkeypatch):
    """The setup screen would otherwise simulate games for seconds behind every test."""
    monkeypatch.setattr(difficulty, "_MOST_GAMES", 5)


@pytest.fixture(autouse=True)
def rare_collections():
    """Scanning thousands of live widgets for garbage would take a quarter of these tests' time."""
    before = gc.get_threshold()
    gc.set_threshold(100_000)
    yield
    gc.set_threshold(*before)


@pytest.fixture(autouse=True)
def quick_turns():
    """As in the launched app, or the screen would queue behind the coach's threads."""
    before = sys.getswitchinterval()
    sys.setswitchinterval(0.0005)
    yield
    sys.setswitchinterval(before)
