"""Applies to the tests and to the examples in the docs."""

import gc
import signal
from multiprocessing.process import BaseProcess
from subprocess import Popen

import pytest
from hypothesis import settings

from battleship_textual.storage.database import Database

settings.register_profile("quick", deadline=None, derandomize=True, database=None)
settings.load_profile("quick")
# Scanning thousands of widgets for garbage would take a quarter of the time of the app's tests.
gc.set_threshold(1_000_000)
# A background job ignores Ctrl+C, and would pass that on to the programs that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_runtest_setup():
    """Collect garbage between tests, since in the middle of one it is a stall of seconds."""
    if gc.get_count()[0] > 600_000:
        gc.collect(0)


def pytest_sessionfinish():
    """pytest ends with five full collections, each of which would scan all that is left."""
    gc.collect(0)
    gc.freeze()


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


def pytest_addoption(parser):
    parser.addoption("--no-processes", action="store_true", help="skip tests that start a process")


@pytest.fixture(autouse=True)
def no_processes(request, monkeypatch):
    """A test is skipped as it starts its first process, so that none needs a marker."""
    if request.config.getoption("--no-processes"):
        for kind, method in ((Popen, "__init__"), (BaseProcess, "start")):
            monkeypatch.setattr(kind, method, lambda *_, **__: pytest.skip("starts a process"))
