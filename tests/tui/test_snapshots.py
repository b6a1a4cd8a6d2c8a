"""Some of the scenes, to the character and the colour."""

from datetime import UTC, datetime

import pytest
from textual.widgets import ProgressBar

from battleship_textual.session import daily
from battleship_textual.session.puzzle.play import PuzzleSession
from tests.driver import Driver, app_on
from tests.scenes import SCENES, reach

SMALL, LARGE = (80, 24), (120, 35)
PINNED = {
    "setup-house-rules": SMALL,
    "classic-late": SMALL,
    "open": LARGE,
    "large": SMALL,
    "heat-map": SMALL,
    "admiral-lost": SMALL,
    "review": SMALL,
    "learn-room": SMALL,
    "placement-in-hand": SMALL,
    "duel-salvo": SMALL,
    "history-statistics": SMALL,
    "paper-impossible": SMALL,
    "puzzle-hint": SMALL,
}


async def refill_bars(ui):
    """Textual rounds a bar's length one way if it is set before its layout, and another after."""
    for bar in ui.app.screen.query(ProgressBar):
        for progress in (0, bar.progress):
            bar.update(progress=progress)
            await ui.settle()


@pytest.mark.parametrize("name", PINNED)
def test_screen(snap_compare, database, name, monkeypatch):
    monkeypatch.setattr(daily, "now", lambda: datetime(2026, 3, 1, 12, tzinfo=UTC))
    monkeypatch.setattr(PuzzleSession, "run_clock", lambda *_: None)
    monkeypatch.setattr("textual.constants.COLOR_SYSTEM", "truecolor")  # Windows may offer less
    scene = SCENES[name]
    app = app_on(database, scene.stage(database), scene.place)
    app.animation_level = "none"

    async def prepare(pilot):
        ui = Driver(pilot)
        await ui.settle()
        await reach(scene, ui)
        await refill_bars(ui)

    assert snap_compare(app, terminal_size=PINNED[name], run_before=prepare)
