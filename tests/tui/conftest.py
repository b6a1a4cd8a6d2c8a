import sys
from random import Random

import pytest
from textual.css.stylesheet import Stylesheet

from battleship_textual.engine import dealing
from battleship_textual.odds import probability
from battleship_textual.session.game import play
from battleship_textual.session.train import sitting
from battleship_textual.tui.board import window
from battleship_textual.tui.board.board import CellGrid
from battleship_textual.tui.board.parts import Cell
from battleship_textual.tui.common import grading
from battleship_textual.tui.play import early_review

PARSED, COUNTED = {}, {}


@pytest.fixture(autouse=True)
def short_simulations(monkeypatch):
    """Placement, the grader and the review's process would otherwise work behind every test."""
    monkeypatch.setattr(play, "_TEST_GAMES", 2)
    monkeypatch.setattr(grading, "_IDLE_SECONDS", 600)
    monkeypatch.setattr(early_review, "_LONG_GAME", 10_000)


@pytest.fixture(autouse=True)
def no_early_review(request, monkeypatch):
    """It would review each game in a thread, for a result card that few tests reach."""
    if request.path.stem not in ("test_card", "test_monkey"):
        monkeypatch.setattr(early_review, "_MOST_CELLS", 0)


@pytest.fixture(autouse=True)
def quick_turns():
    """As in the launched app, or the screen would queue behind the coach's threads."""
    before = sys.getswitchinterval()
    sys.setswitchinterval(0.0005)
    yield
    sys.setswitchinterval(before)


@pytest.fixture(autouse=True)
def no_unseen_frames(request, monkeypatch):
    """A headless app composes each frame and throws it away, which is a fifth of a test's time.

    The driver draws what a test looks at. The monkey and the snapshots still get every frame.
    """
    if request.path.stem not in ("test_monkey", "test_snapshots"):
        monkeypatch.setattr("textual._compositor.Compositor.render_update", lambda *_, **__: None)


@pytest.fixture(autouse=True)
def sheets_parsed_once(monkeypatch):
    """Every app parses the same style sheets, with the colours of one of a few themes."""
    parse = Stylesheet._parse_rules

    def remembered(stylesheet, *source, **options):
        key = *source, *options.values(), *stylesheet._variables.values()
        if key not in PARSED:
            PARSED[key] = parse(stylesheet, *source, **options)
        return PARSED[key]

    monkeypatch.setattr(Stylesheet, "_parse_rules", remembered)


@pytest.fixture(autouse=True)
def odds_counted_once(monkeypatch):
    """Many tests review the same few games, and a view always gives the same odds."""
    count = probability._odds_from

    def remembered(maps):
        if (view := maps.evidence.view) not in COUNTED:
            COUNTED[view] = count(maps)
        return COUNTED[view]

    monkeypatch.setattr(probability, "_odds_from", remembered)


@pytest.fixture(autouse=True)
def same_chances(monkeypatch):
    """A test meets the same exercises on every run, and the same boards where it gives no seed."""
    exercises, boards = Random(1), Random(1)
    monkeypatch.setattr(sitting, "Random", lambda: exercises)
    monkeypatch.setattr(dealing, "Random", lambda: Random(boards.random()))


@pytest.fixture
def few_cells(monkeypatch):
    """For tests that do not look at a board, whose buttons would take a quarter of their time."""
    monkeypatch.setattr(window, "_MOST_IN_SIGHT", 2)


@pytest.fixture
def empty_grid(monkeypatch):
    """For tests of what lies beside a board. It keeps its size, but its buttons are not mounted."""

    def mount_labels(grid, widgets):
        return grid.mount(*(widget for widget in widgets if not isinstance(widget, Cell)))

    monkeypatch.setattr(CellGrid, "mount_all", mount_labels)
