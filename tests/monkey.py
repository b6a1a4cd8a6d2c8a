"""A seeded monkey at the real app: random keys, clicks, drags, pastes and resizes everywhere.

A fault is an exception, a stall, a screen that Esc cannot leave, or a stored game that differs from
the one on screen. Now and then another program locks the save file, and all must be saved once it
lets go. The events follow from the seed; the deals and the coach's timing do not.
"""

import asyncio
import sqlite3
import tempfile
from collections import Counter
from contextlib import chdir, closing, contextmanager, nullcontext
from itertools import takewhile
from pathlib import Path
from random import Random
from unittest.mock import patch

from textual import events
from textual.geometry import Offset

from battleship_textual import GAMES
from battleship_textual.engine.answers import on_paper
from battleship_textual.engine.match import LEVELS, Turns
from battleship_textual.puzzle.marks import SHIP
from battleship_textual.puzzle.solving import only_solution
from battleship_textual.session.game.choices import Choices
from battleship_textual.session.paper.play import new_paper
from battleship_textual.session.puzzle.choices import new_puzzle
from battleship_textual.session.puzzle.play import PuzzleSession
from battleship_textual.session.state import PlayState
from battleship_textual.storage.database import Database
from battleship_textual.storage.games import load
from battleship_textual.tui.common import work
from tests.driver import Driver, playing

STALL_SECONDS = 60  # for a burst, which on a busy machine can take ten
KEYS = [
    *["enter", "space", "up", "down", "down", "left", "right", "right"] * 5,
    *["tab", "shift+tab", "escape", "backspace", "pageup", "pagedown", "home", "end"],
    *["ctrl+p", "ctrl+t", "delete", "f1", "ctrl+a", "ctrl+v", "ctrl+x", "shift+left"],
    *["divide", "ctrl+z", "ctrl+е"],
    *"hjkl/?oimnvygsrdetxwpuzfabc0123459,.=|-[]é",
    *"HJKLABIMNSİß",
    *"абвтАБЯ",
]
# Chance alone would seldom confirm a question or finish a call.
PHRASES = [
    *["i i", "m m", "o o", "n n", "s s", "I I", "escape escape", "x enter", "b enter", "v enter"],
    *["t enter", "t 0", "w enter", "d enter", "a enter", "p enter"],
    *["b 5 enter", "J 1 0 enter", "i 5 enter", "2 7 enter", "/ 3 , 7 enter", "А 1 enter"],
]
PASTES = [
    *["[/]", "[A5]", "[b]x", "\x1b[2J\x1b]0;x\x07", "$x {0} %s", "\n", "", "\0", "日本語" * 20],
    *["C7", "3 7", "12", "100", "9" * 5000, "5,4,3", "4," * 25, "~nobody/x", ".", "[red].txt"],
    *["112A3-WNWNX-6A0RM-9F47", "1G48K-JQ3MR-WGHM6-YA7H"],
]
SIZES = [(80, 24), (80, 24), (140, 45), (76, 20), (120, 34), (100, 30), (200, 21), (77, 60)]
TOO_SMALL = [(1, 1), (40, 10), (75, 40)]
POINTER = [events.MouseMove, events.MouseScrollDown, events.MouseScrollUp, events.MouseScrollRight]


def anywhere(ui: Driver, chance: Random) -> Offset:
    width, height = ui.app.size
    return Offset(chance.randrange(width), chance.randrange(height))


def post_drag(ui: Driver, chance: Random, at: Offset) -> None:
    """Some drags have a key in the middle, and some end outside the window, with no release."""
    button = chance.choice([1, 1, 1, 3])
    ui.post_mouse(events.MouseMove, at)
    ui.post_mouse(events.MouseDown, at, button)
    for _ in range(chance.randint(1, 3)):
        at = (at + Offset(chance.randint(-12, 12), chance.randint(-5, 5))).clamp(*ui.app.size)
        ui.post_mouse(events.MouseMove, at, button)
    if chance.random() < 0.2:
        ui.post_key(chance.choice(KEYS))
    if chance.random() < 0.9:
        ui.post_mouse(events.MouseUp, at, button)


def post_event(ui: Driver, chance: Random) -> None:
    """One thing that a player might do. A drag or a phrase counts as one."""
    at, kind = anywhere(ui, chance), chance.random()
    if kind < (0.5 if ui.screen == "TooSmall" else 0.012):
        ui.post_resize(*chance.choice(SIZES * 2 + TOO_SMALL))
    elif kind > 0.85 and ui.screen in ("HelpDialog", "HistoryScreen", "CommandPalette"):
        ui.post_key("escape")  # or most of its time would go on these
    elif kind < 0.04:
        ui.app.post_message(events.Paste(chance.choice(PASTES)))
    elif kind < 0.07:
        ui.app.post_message(chance.choice([events.AppBlur, events.AppFocus])())
    elif kind < 0.25:
        ui.post_click(at, chance.choice([1, 1, 1, 1, 1, 2, 3, 3]))
    elif kind < 0.3:
        post_drag(ui, chance, at)
    elif kind < 0.37:
        ui.post_mouse(chance.choice(POINTER), at)
    elif kind < 0.45:
        for key in chance.choice(PHRASES).split():
            ui.post_key(key)
    else:
        ui.post_key(chance.choice(KEYS))


def opening(chance: Random) -> Choices | None:
    """Short games among them, so that the screens after a game are reached often."""
    game = chance.choice(list(GAMES))
    duel = {"vs": chance.choice(LEVELS), "turns": chance.choice(list(Turns))}
    return chance.choice(
        [
            None,
            Choices(game=game),
            Choices(game=game, shots=chance.randint(1, 8)),
            Choices(game=game, shots=1),
            Choices(game=game, **duel),
            Choices(game=game, fleet=(9,), **duel),
            Choices(size=chance.choice([11, 27, 100]), shots=chance.randint(5, 30)),
        ]
    )


def has_shots_of_its_own(state: PlayState) -> bool:
    """A practice game begins with another game's shots, and is kept from its own first one."""
    entries = takewhile(lambda entry: not entry.text.startswith("Practice"), reversed(state.log))
    return any(entry.shot for entry in entries)


def check_stored(ui: Driver, database: Database) -> None:
    for screen in ui.app.screen_stack:
        if isinstance(getattr(screen, "state", None), PlayState) and has_shots_of_its_own(
            screen.state
        ):
            stored = load(database, screen.session.record.key)
            shown = [board.view for board in (screen.state.target, screen.state.own) if board]
            assert [game.view() for game in stored.replay().games] == shown
            assert screen.board.scene.board.view == shown[0]
            assert ("assisted" in screen.state.tags) == stored.assisted


def first_activity(database: Database, chance: Random):
    if chance.random() < 0.2:
        record = new_puzzle(chance.choice([6, 8, 10]), "easy", chance.randrange(1000))
        if chance.random() < 0.3:  # chance alone would never solve it
            ships = record.puzzle.cells(only_solution(record.puzzle))
            PuzzleSession(record, database).mark(dict.fromkeys(ships, SHIP))
        return record
    if chance.random() < 0.2:
        rules = on_paper(chance.choice(list(GAMES))).adjust(fleet=(3, 2, 1))
        return new_paper(rules.adjust(size=chance.choice([5, 10, 30])))
    choices = opening(chance)
    return choices and choices.deal()


@contextmanager
def locked(database: Database):
    """Hold the save file's lock, as another program might."""
    database.write(lambda file: None)  # so that there is a file
    with closing(sqlite3.connect(database.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield
    database.saver.catch_up()
    assert database.saver.trouble is None


async def come_to_rest(ui: Driver) -> None:
    try:
        await asyncio.wait_for(ui.app.settled(), STALL_SECONDS)
    except TimeoutError:
        busy = [node for node in (ui.app, *ui.app.query("*")) if node.message_queue_size]
        busy += ui.app.workers
        raise AssertionError(f"stuck on {ui.app.screen_stack}; busy: {busy}") from None


async def launch(database: Database, chance: Random, most: int) -> Counter[str]:
    """The events sent to each screen, until there are `most` or one of them quits the app."""
    sent, record = Counter(), first_activity(database, chance)

    def send_burst(screen: str) -> None:
        burst = min(chance.choice([1, 2, 5, 12]), most - sent.total())
        sent[screen] += burst
        for _ in range(burst):
            post_event(ui, chance)

    def catch_busy_dialog(screen) -> None:
        """The app never rests on this dialog, so it gets its events as it opens."""
        if isinstance(screen, work.BusyDialog):
            send_burst("BusyDialog")

    async with playing(database, record, place=True, animation="full") as ui:
        ui.app.screen_change_signal.subscribe(ui.app, catch_busy_dialog, immediate=True)
        if ui.screen == "PaperScreen" and chance.random() < 0.5:
            await ui.press("/ a 1 = h enter / a 2 = s u n k enter")  # it may ask which ship sank
        with locked(database) if chance.random() < 0.1 else nullcontext():
            while sent.total() < most:
                send_burst(ui.screen)
                if database.saver.trouble and chance.random() < 0.2:
                    ui.post_key("ctrl+c")  # which asks first
                await come_to_rest(ui)
                if ui.app.return_code is not None:
                    return sent
                if not database.saver.trouble:
                    check_stored(ui, database)
        check_stored(ui, database)
        await ui.resize(80, 24)
        await ui.press("escape " * (len(ui.app.screen_stack) + 4))
        assert ui.screen == "SetupScreen", f"stuck on {ui.screen}"
    return sent


def run(seed: int, count: int) -> Counter[str]:
    """Send `count` events and raise at any fault. Returns how many went to each screen."""
    chance, sent = Random(seed), Counter()
    with tempfile.TemporaryDirectory() as home, chdir(home):
        Path("[red].txt").write_text("[/] no board")
        with closing(Database(Path(home, "saves", "battleship.db"))) as database:
            try:
                while sent.total() < count:
                    most = min(100, count - sent.total())
                    with patch.object(work, "_UNNOTICED", chance.choice([0, 0.12])):  # a slow day
                        sent += asyncio.run(launch(database, chance, most))
            except Exception as error:
                error.add_note(f"The monkey's seed was {seed}.")
                raise
    return sent
