"""The computer's side of a duel: who it is, and what it remembers of the player."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from ...engine.codes import decode
from ...engine.describe import plural
from ...engine.layout import Layout
from ...engine.view import View
from ...players.strategies import PLAYERS, Player, play
from ...storage.database import Database
from ...storage.games import Record
from ...storage.history import placed_fleets
from ..coaching import coach_at_work

_TEST_GAMES = 10


def learns(record: Record) -> bool:
    return record.duel is not None and PLAYERS[record.duel.level].taught is not None


def recall_fleets(database: Database, record: Record) -> None:
    """Give a new duel its opponent's memory, which it keeps so that it resumes unchanged."""
    if record.duel and learns(record) and not record.cells:
        record.duel = replace(record.duel, memory=placed_fleets(database))


def opponent(record: Record) -> Player:
    assert record.duel
    player, memory = PLAYERS[record.duel.level], record.duel.memory
    if player.taught and memory is not None:
        return player.taught(tuple(map(decode, memory)))
    return player


def prepare_opponent(record: Record) -> None:
    """Do the opponent's slow first thinking now, so that no reply waits for it."""
    opponent(record).shot(View(record.rules), Random())


def time_to_sink(record: Record, fleet: Layout) -> Iterator[float | None]:
    """Better and better estimates of the shots that the opponent needs for this fleet.

    It also yields None at every shot, so that a long game can be abandoned.
    """
    with coach_at_work():
        shot, total = opponent(record).shot, 0
        for game in range(_TEST_GAMES):
            for _ in play(record.rules, fleet, shot, Random(game)):
                total += 1
                yield None
            yield total / (game + 1)


def noticed(memory: tuple[str, ...]) -> str:
    """Say what habit the opponent has found in the fleets that it remembers."""
    if not memory:
        return "The expert learns only from fleets you place."
    with coach_at_work():
        from ...players.leanings import leaning

        found = leaning(tuple(map(decode, memory)))
    if found:
        return f"The expert has noticed that you {found}."
    return f"The expert sees no clear habit in {plural(len(memory), 'fleet')}."
