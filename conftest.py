"""Applies to the tests and to the examples in the docs."""

import pytest
from hypothesis import settings

from battleship_textual.storage.database import Database

settings.register_profile("quick", deadline=None, derandomize=True, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the player's own games, or depends on their terminal's settings."""
    monkeypatch.setenv("BATTLESHIP_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("COLORTERM", "truecolor")
    for name in ("NO_COLOR", "FORCE_COLOR", "TEXTUAL_THEME"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / "home"


@pytest.fixture
def database(home):
    database = Database()
    yield database
    database.close()
