"""Each screen, to the character and the colour."""

import shutil
from datetime import UTC, datetime

import pytest

from battleship_textual.engine.match import Turns
from battleship_textual.session import daily
from battleship_textual.session.choices import Choices
from battleship_textual.session.puzzle_choices import new_puzzle
from battleship_textual.session.puzzle_play import PuzzleSession
from battleship_textual.storage.settings import remember
from battleship_textual.tui.app import BattleshipApp
from tests.driver import Driver, opening
from tests.games import FIXTURES, sample

SHOTS = "/ a 1 enter / b 3 enter / b 4 enter / e 6 enter"
SMALL, LARGE = (80, 24), (140, 45)


def duel():
    return Choices(game="classic", vs="normal", turns=Turns.SALVO, seed=3).deal()


# How the game is dealt, the keys pressed, and the terminal's size.
SCREENS = {
    "setup": (lambda: None, "up " + "tab " * 4 + "space", SMALL),
    "play": (sample, SHOTS, SMALL),
    "play-large-open-day": (sample, f"ctrl+t o o {SHOTS}", LARGE),
    "numbers": (lambda: sample("numbers"), "enter end enter j", SMALL),
    "scrolled": (lambda: Choices(size=100, seed=1).deal(), "pagedown end enter", SMALL),
    "heat-map": (sample, f"{SHOTS} m m", SMALL),
    "help": (lambda: sample("seven"), "?", SMALL),
    "game-over": (lambda: sample(shots=4), SHOTS, SMALL),
    "review": (lambda: sample(shots=4), f"{SHOTS} v l l", SMALL),
    "placement": (duel, "j j l space l l l l l j", SMALL),
    "duel": (duel, "s " + "enter l " * 7, SMALL),
    "history": (sample, "g g", SMALL),
    "statistics": (sample, "g g right", SMALL),
    "puzzle": (lambda: new_puzzle(10, "easy", 3), "i i i i i i s j l s", SMALL),
    "too-small": (sample, "", (50, 12)),
}


@pytest.mark.parametrize("name", SCREENS)
def test_screen(snap_compare, database, home, name, monkeypatch):
    monkeypatch.setattr(daily, "now", lambda: datetime(2026, 3, 1, 12, tzinfo=UTC))
    deal, keys, size = SCREENS[name]
    if keys.startswith("g"):
        home.mkdir()
        shutil.copy(FIXTURES / "saves" / "version-2.db", database.path)
        remember(database, "theme", "night")
    monkeypatch.setattr(PuzzleSession, "run_clock", lambda *_: None)
    app = BattleshipApp(database, opening(deal(), place=True))
    app.animation_level = "none"

    async def prepare(pilot):
        ui = Driver(pilot)
        await ui.press(keys)
        await ui.coach()

    assert snap_compare(app, terminal_size=size, run_before=prepare)
