"""`battleship odds`: the odds for a game played on paper."""

import json
from collections.abc import Iterator, Sequence

from ..coach.hint import Hint, hint
from ..engine.errors import BattleshipError, ShotError, quoted
from ..engine.notation import cell_name, parse_cell, whole_number
from ..engine.rules import Rules, Ship, Sinking
from ..engine.view import Answer, Shot, View
from ..odds.probability import Odds, odds
from ..plain.boards import heat_map


def show_odds(rules: Rules, answers: Sequence[str], as_json: bool) -> None:
    """Print each cell's chance of a ship after these answers, and the best shot."""
    view = parse_position(rules, answers)
    found = odds(view)
    afloat = any(found.probabilities[cell] for cell in view.unopened)
    best = hint(view) if afloat else None
    if as_json:
        starts = range(0, rules.cells, rules.cols)
        report = {
            "layouts": found.layouts,
            "exact": found.exact,
            "probabilities": [found.probabilities[at : at + rules.cols] for at in starts],
            "best": cell_name(rules, best.cell) if best else None,
        }
        print(json.dumps(report))
    else:
        print(*heat_map(view, found.probabilities, None), "", *_notes(rules, found, best), sep="\n")


def parse_position(rules: Rules, answers: Sequence[str]) -> View:
    """Build a view from `CELL=ANSWER` words, given in the order fired."""
    shots: dict[int, Shot] = {}
    for word in answers:
        shot = _parse_shot(rules, word)
        first = shots.setdefault(shot.cell, shot)
        if first is not shot:
            name = cell_name(rules, shot.cell)
            if first.hit != shot.hit:
                raise BattleshipError(f"That position is impossible: {name} is a hit and a miss.")
            if not rules.repeats_count:
                raise BattleshipError(f"{name} is given twice. In this game a cell is shot once.")
    return View(rules, tuple(shots.values()))


def _parse_shot(rules: Rules, word: str) -> Shot:
    call, equals, reply = word.partition("=")
    first, last = cell_name(rules, 0).replace(" ", ","), cell_name(rules, rules.cells - 1)
    if not equals:
        raise BattleshipError(f"{quoted(word)} is not CELL=ANSWER, such as {first}=miss.")
    try:
        cell = parse_cell(rules, call)
    except ShotError:
        cells = f"{first} to {last.replace(' ', ',')}"
        raise BattleshipError(f"{quoted(call)} is not a cell. They run from {cells}.") from None
    name, colon, length = reply.strip().lower().partition(":")
    answer = next((answer for answer in Answer if answer.value == name), None)
    if answer is None or (colon and answer is not Answer.SUNK):
        raise BattleshipError(f"{quoted(reply)} is not an answer. Use miss, hit, sunk or sunk:3.")
    if answer is Answer.SUNK and rules.sinking is Sinking.UNTOLD:
        raise BattleshipError(f"{quoted(word)}: this game never tells of a sinking. Use hit.")
    return Shot(cell, answer, _ship(rules, length) if colon else None)


def _ship(rules: Rules, length: str) -> Ship:
    for ship in rules.fleet:
        if ship.length == whole_number(length):
            return ship
    raise BattleshipError(f"That position is impossible: no ship has length {quoted(length)}.")


def _notes(rules: Rules, found: Odds, best: Hint | None) -> Iterator[str]:
    hit, miss = rules.glyphs.hit, rules.glyphs.miss
    yield f"Chance of a ship in percent. {hit} hit, {miss} miss, . no ship can be here."
    if found.exact:
        yield f"Exact, over {found.layouts:,} layout{'s' * (found.layouts != 1)}."
    else:
        yield f"An estimate, over about {found.layouts:.3g} layouts."
    if best:
        yield f"Best shot: {cell_name(rules, best.cell)} ({best.chance * 100:.3g}%). {best.reason}"
    else:
        yield "No shot is left: every ship is sunk."
