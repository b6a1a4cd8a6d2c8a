"""A whole duel played through the session, for the tests and the benchmark."""

import time
from random import Random

from battleship_textual import GAMES
from battleship_textual.engine.match import Turns
from battleship_textual.players.strategies import PLAYERS
from battleship_textual.session.game.choices import Choices
from battleship_textual.session.game.play import Session
from battleship_textual.storage.database import Database


def play_duel(
    database: Database, level: str, turns: Turns, seed: int, **house
) -> tuple[Session, float]:
    """A finished duel, and the longest that the player waited for a shot and its reply."""
    rules = house or {"game": list(GAMES)[seed % len(GAMES)]}
    session = Session(Choices(vs=level, turns=turns, seed=seed, **rules).deal(), database)
    chance, longest = Random(seed), 0.0
    for _ in range(session.record.rules.cells):
        state = session.state
        if state.ending:
            break
        for cell in PLAYERS["hunter"].volley(state.target.view, chance, state.salvo or 1):
            start = time.perf_counter()
            session.fire(cell)
            longest = max(longest, time.perf_counter() - start)
    if not session.state.ending:
        raise AssertionError(f"duel {seed} against {level} under {turns.value} does not end")
    return session, longest
