"""What each workaround for Textual saves: `python -m benchmarks.workarounds`.

Each is measured as it is, and then with Textual's stock behaviour put back.
"""

import asyncio
import gc
import sys
import tempfile
import time
from contextlib import closing, nullcontext
from pathlib import Path
from statistics import median
from unittest.mock import patch

from textual import events
from textual.app import App
from textual.widget import Widget
from textual.widgets import Button, RichLog

from battleship_textual.session.game.choices import Choices
from battleship_textual.storage.database import Database
from battleship_textual.tui.app import BattleshipApp
from battleship_textual.tui.board.steered import SteeredBoard
from battleship_textual.tui.common.log import LogPanel
from battleship_textual.tui.play.boards import OwnBoard
from tests.driver import playing
from tests.terminal import BATTLESHIP, Terminal

SIZE, REPEATS = (200, 55), 15


async def fire(ui):
    await ui.press("right enter")


async def refocus(ui):
    for event in (events.AppBlur(), events.AppFocus()):
        ui.app.post_message(event)
        await ui.settle()


async def alarm(ui):
    own = ui.app.screen.query_one(OwnBoard)
    own.sound_alarm(not own.has_class("-hit"))
    await ui.settle()


async def make_buttons(ui):
    for _ in range(100):
        Button()


def stock_alarm(board, on):
    board.set_class(on, "-hit")


CASES = {
    "LogPanel.virtual_size, a shot": (
        fire,
        patch.object(LogPanel, "virtual_size", RichLog.virtual_size),
    ),
    "SteeredBoard.watch_has_focus, a visit to another window": (
        refocus,
        patch.object(SteeredBoard, "watch_has_focus", Widget.watch_has_focus),
    ),
    "OwnBoard.sound_alarm, a hit": (alarm, patch.object(OwnBoard, "sound_alarm", stock_alarm)),
    "BattleshipApp.update_styles, making 100 buttons": (
        make_buttons,
        patch.object(BattleshipApp, "update_styles", App.update_styles),
    ),
}


async def measure(action):
    """The median processor time of an action in a large duel, in milliseconds."""
    record, times = Choices(size=100, vs="easy", seed=1).deal(), []
    with tempfile.TemporaryDirectory() as home, closing(Database(Path(home, "b.db"))) as database:
        async with playing(database, record, SIZE) as ui:
            for _ in range(REPEATS):
                start = time.process_time()
                await action(ui)
                times.append(1000 * (time.process_time() - start))
    return median(times)


WITHOUT_TELLING = """
from battleship_textual.cli import main
from battleship_textual.tui.play.sidebar import Sidebar
Sidebar.on_mount = lambda self: None
main(["play"])
"""


def starts_with_a_blank_log(command):
    """Whether the log of a real start fails to show the first shot."""
    with (
        tempfile.TemporaryDirectory() as home,
        Terminal(command, env={"BATTLESHIP_HOME": home}) as terminal,
    ):
        terminal.wait_for("33 of 33 shots left")
        terminal.send("\r")
        terminal.wait_for("32 of 33 shots left")
        terminal.drain(0.3)
        return " 1 A1 " not in terminal.text


def main():
    gc.disable()
    for name, (action, stock) in CASES.items():
        figures = []
        for behaviour in (nullcontext(), stock):
            with behaviour:
                figures.append(asyncio.run(measure(action)))
        print(f"{name}: {figures[0]:.0f} ms, and {figures[1]:.0f} ms without")
    commands = [*BATTLESHIP, "play"], [sys.executable, "-c", WITHOUT_TELLING]
    blank = [sum(starts_with_a_blank_log(each) for _ in range(REPEATS)) for each in commands]
    print(
        f"Sidebar._tell_sizes, blank logs in {REPEATS} starts: {blank[0]}, and {blank[1]} without"
    )


if __name__ == "__main__":
    main()
