"""A seeded monkey at the real app: random keys, clicks, pastes and resizes on every screen.

python -m benchmarks.monkey [--events N] [--seed N]

A fault is an exception, a stall, a screen that Esc cannot leave, or a stored game that differs from
the one on screen. The events follow from the seed; the deals and the coach's timing do not.
"""

import argparse
import asyncio
import tempfile
import time
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import chdir, closing
from itertools import takewhile
from pathlib import Path
from random import Random

from battleship_textual.tui.ordering import _idle
from textual import events
from textual.geometry import Offset

from battleship_textual import GAMES
from battleship_textual.engine.match import LEVELS, Turns
from battleship_textual.session.choices import Choices
from battleship_textual.session.state import PlayState
from battleship_textual.storage.database import Database
from battleship_textual.storage.games import load
from tests.driver import Driver, playing

EVENTS_A_SEED = 500
KEYS = [
    *["enter", "space", "up", "down", "down", "left", "right", "right"] * 5,
    *["tab", "shift+tab", "escape", "backspace", "pageup", "pagedown", "home", "end"],
    *["ctrl+p", "ctrl+t", "delete", "f1", "ctrl+a", "ctrl+v", "ctrl+x", "shift+left"],
    *"hjklHJKL/?oimnvygsrdetxwabc0123459,-[]é",
]
PASTES = [
    *["[/]", "[A5]", "[b]x", "\x1b[2J\x1b]0;x\x07", "$x {0} %s", "\n", "", "\0", "日本語" * 20],
    *["C7", "3 7", "12", "100", "9" * 5000, "5,4,3", "4," * 25, "~nobody/x", ".", "[red].txt"],
    *["112A3-WNWNX-6A0RM-9F47", "1G48K-JQ3MR-WGHM6-YA7H"],
]
SIZES = [(80, 24), (80, 24), (140, 45), (76, 20), (120, 34), (100, 30), (200, 21), (77, 60)]
TOO_SMALL = [(1, 1), (40, 10), (75, 40)]
POINTER = [events.MouseMove, events.MouseScrollDown, events.MouseScrollUp, events.MouseScrollRight]


def post_event(ui: Driver, chance: Random) -> None:
    width, height = ui.app.size
    at, kind = Offset(chance.randrange(width), chance.randrange(height)), chance.random()
    if kind < (0.5 if ui.screen == "TooSmall" else 0.012):
        ui.post_resize(*chance.choice(SIZES * 2 + TOO_SMALL))
    elif kind > 0.85 and ui.screen in ("HelpDialog", "HistoryScreen", "CommandPalette"):
        ui.post_key("escape")  # or most of its time would go on these
    elif kind < 0.04:
        ui.app.post_message(events.Paste(chance.choice(PASTES)))
    elif kind < 0.25:
        ui.post_click(at, chance.choice([1, 1, 1, 1, 3]))
    elif kind < 0.33:
        ui.post_mouse(chance.choice(POINTER), at)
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
    lines = takewhile(lambda line: not line.text.startswith("Practice"), reversed(state.log))
    return any(line.cell is not None for line in lines)


def check_stored(ui: Driver, database: Database) -> None:
    for screen in ui.app.screen_stack:
        if hasattr(screen, "session") and has_shots_of_its_own(screen.state):
            stored = load(database, screen.session.record.key)
            shown = [waters.view for waters in (screen.state.target, screen.state.own) if waters]
            assert [game.view() for game in stored.replay().games] == shown
            assert screen.board.scene.waters.view == shown[0]
            assert ("assisted" in screen.state.tags) == stored.assisted


async def launch(database: Database, chance: Random, most: int) -> Counter[str]:
    """The events sent to each screen, until there are `most` or one of them quits the app."""
    choices, sent = opening(chance), Counter()
    record = choices.deal() if choices else None
    async with playing(database, record, place=True, animation="full") as ui:
        while sent.total() < most:
            burst = min(chance.choice([1, 2, 5, 12]), most - sent.total())
            sent[ui.screen] += burst
            for _ in range(burst):
                post_event(ui, chance)
            try:
                await asyncio.wait_for(ui.app.settled(), 8)
            except TimeoutError:
                busy = [node for node in (ui.app, *ui.app._registry) if not _idle(node)]
                raise AssertionError(f"stuck on {ui.app.screen_stack}; busy: {busy}") from None
            if ui.app.return_code is not None:
                return sent
            check_stored(ui, database)
        await ui.resize(80, 24)
        await ui.press("escape " * (len(ui.app.screen_stack) + 4))
        assert ui.screen == "SetupScreen", f"stuck on {ui.screen}"
    return sent


def run(seed: int, count: int = EVENTS_A_SEED) -> Counter[str]:
    chance, sent = Random(seed), Counter()
    with tempfile.TemporaryDirectory() as home, chdir(home):
        Path("[red].txt").write_text("[/] no board")
        with closing(Database(Path(home, "saves", "battleship.db"))) as database:
            try:
                while sent.total() < count:
                    sent += asyncio.run(launch(database, chance, min(100, count - sent.total())))
            except Exception as error:
                error.add_note(f"The monkey's seed was {seed}.")
                raise
    return sent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=0)
    arguments, start = parser.parse_args(), time.monotonic()
    seeds = range(arguments.seed, arguments.seed + -(-arguments.events // EVENTS_A_SEED))
    sent, faults = Counter(), 0
    with ProcessPoolExecutor() as pool:
        for result in [pool.submit(run, seed) for seed in seeds]:
            if error := result.exception():
                faults += 1
                traceback.print_exception(error)
            else:
                sent += result.result()
    print(f"{sent.total():,} events in {time.monotonic() - start:.0f} s. Faults: {faults}.")
    for screen, count in sent.most_common():
        print(f"{count:>8,}  {screen}")
    raise SystemExit(bool(faults))


if __name__ == "__main__":
    main()
