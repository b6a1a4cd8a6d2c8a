"""What the game says about shots and endings."""

from collections.abc import Sequence
from dataclasses import asdict

from ..engine import Answer, Match, Move, Rules, Scoring, Shot, Side, cell_name
from ..engine.describe import in_series, plural, score_words
from .state import BoardState, Ending, LogEntry, Tone


def narrate(rules: Rules, move: Move) -> LogEntry:
    """The game's words for a shot."""
    shot, wording = move.shot, rules.wording
    if move.side is Side.COMPUTER:
        messages = [describe_replies(rules, [shot])]
    else:
        messages = [wording.hit if shot.hit else wording.miss]
        if shot.answer is Answer.SUNK:
            messages.append(wording.sunk.format_map(asdict(shot.ship) if shot.ship else {}))
    tone = Tone(shot.answer.value)
    return LogEntry(tone, tuple(messages), shot, move.side, move.number, move.repeat)


def describe_replies(rules: Rules, shots: Sequence[Shot]) -> str:
    """What the computer's shots of one turn did, as a sentence."""
    if len(shots) == 1:
        return f"The computer fires at {cell_name(rules, shots[0].cell)} and {_outcome(shots[0])}."
    if shots:
        return f"The computer fires {len(shots)} shots: {sum_up_salvo(shots).text}"
    return "The computer has not fired since your last shot."


def _outcome(shot: Shot) -> str:
    """What a shot of the computer's does, as the end of a sentence."""
    if shot.answer is Answer.SUNK:
        return f"sinks your {shot.ship.name}" if shot.ship else "sinks a ship"
    return "hits" if shot.hit else "misses"


def sum_up_salvo(shots: Sequence[Shot]) -> LogEntry:
    hits = sum(shot.hit for shot in shots)
    sunk = [shot.ship for shot in shots if shot.answer is Answer.SUNK]
    words = f"{plural(hits, 'hit')}, {plural(len(shots) - hits, 'miss')}"
    if named := ", ".join(f"{ship.name} ({ship.length})" for ship in sunk if ship):
        words += f". Sunk: {named}"
    elif sunk:
        words += f", {plural(len(sunk), 'ship')} sunk"
    return LogEntry(Tone.SUNK if sunk else Tone.HIT if hits else Tone.MISS, (f"{words}.",))


def already_fired(rules: Rules, cell: int) -> str:
    """The refusal of a try, in a lesson or a review, at a cell that is not open."""
    return f"{cell_name(rules, cell)} has been fired at. Choose another cell."


def ending(match: Match) -> Ending | None:
    """The game's closing words, or None while it goes on."""
    if not match.over:
        return None
    game = match.games[Side.PLAYER]
    rules, score = game.rules, game.score
    message = (rules.wording.won if game.won else rules.wording.lost).format(score=score)
    if match.duel:
        message = "You won the duel!" if game.won else "The computer sank your fleet. You lost."
    if score is None:
        words = f"none ({len(rules.fleet) - game.afloat} of {len(rules.fleet)} sunk)"
    elif rules.scoring is Scoring.SHIPS_SUNK:
        words = f"{score} of {len(rules.fleet)} ships sunk"
    else:
        words = score_words(rules.scoring, score)
    return Ending(won=game.won, message=message, score=f"Score: {words}")


def progress(board: BoardState) -> str:
    """How much of a fleet is gone, as in `2 of 5 sunk`, or in hits where no sinking is told."""
    rules = board.rules
    if rules.hides_sinking:
        return f"{board.view.board.count(Answer.HIT)} of {sum(rules.lengths)} hits"
    return f"{board.sinkings} of {len(rules.fleet)} sunk"


def describe_doubt(board: BoardState) -> list[str]:
    """Two lines on the ships that have sunk but whose lengths are not yet known, if any have."""
    if not board.unnamed_lengths:
        return []
    count = board.sinkings - sum(board.sunk)
    lengths = in_series([*map(str, board.unnamed_lengths)], "or")
    return [f"{count} sunk, but not named:", f"{'each of ' * (count > 1)}length {lengths}"]
