"""What the game says about shots and endings."""

from collections.abc import Sequence

from ..engine.describe import plural
from ..engine.match import Match, Move, Side
from ..engine.notation import cell_name
from ..engine.rules import Rules, Scoring
from ..engine.view import Answer, Shot
from .state import Ending, LogEntry, Tone


def narrate(rules: Rules, move: Move) -> LogEntry:
    shot, wording = move.shot, rules.wording
    ship = shot.ship
    tone = Tone(shot.answer.value)
    if move.side is Side.COMPUTER:
        outcome = {
            Answer.MISS: "misses",
            Answer.HIT: "hits",
            Answer.SUNK: f"sinks your {ship.name}" if ship else "sinks a ship",
        }[shot.answer]
        message = f"The computer fires at {cell_name(rules, shot.cell)} and {outcome}."
        return LogEntry(tone, (message,), shot.cell, move.side, brief=f"It {outcome}.")
    messages = [wording.hit if shot.hit else wording.miss]
    if shot.answer is Answer.SUNK:
        messages.append(wording.sunk.format_map(vars(ship) if ship else {}))
    return LogEntry(tone, tuple(messages), shot.cell)


def sum_up_salvo(shots: Sequence[Shot]) -> LogEntry:
    hits = sum(shot.hit for shot in shots)
    sunk = [shot.ship for shot in shots if shot.answer is Answer.SUNK]
    words = f"{plural(hits, 'hit')}, {plural(len(shots) - hits, 'miss')}"
    if named := ", ".join(f"{ship.name} ({ship.length})" for ship in sunk if ship):
        words += f". Sunk: {named}"
    elif sunk:
        words += f", {plural(len(sunk), 'ship')} sunk"
    return LogEntry(Tone.SUNK if sunk else Tone.HIT if hits else Tone.MISS, (f"{words}.",))


def ending(match: Match) -> Ending | None:
    if not match.over:
        return None
    game = match.games[Side.PLAYER]
    rules, score = game.rules, game.score
    message = (rules.wording.won if game.won else rules.wording.lost).format(score=score)
    if match.duel:
        message = "You won the duel!" if game.won else "The computer sank your fleet. You lost."
    if score is None:
        words = f"none ({len(rules.fleet) - game.afloat} of {len(rules.fleet)} sunk)"
    elif rules.scoring is Scoring.SHOTS_LEFT:
        words = plural(score, "point")
    elif rules.scoring is Scoring.SHIPS_SUNK:
        words = f"{score} of {len(rules.fleet)} ships sunk"
    else:
        words = plural(score, "shot")
    return Ending(won=game.won, message=message, score=f"Score: {words}")
