import pytest

from battleship_textual.coach import difficulty


@pytest.fixture(autouse=True)
def short_simulations(monkeypatch):
    """The setup screen would otherwise simulate games for seconds behind every test."""
    monkeypatch.setattr(difficulty, "_MOST_GAMES", 5)
