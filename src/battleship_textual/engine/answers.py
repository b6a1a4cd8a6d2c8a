"""The answers of a game on paper, as people write them."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile

from .errors import BattleshipError, ShotError, quoted
from .notation import cell_name, other_alphabet, parse_cell, whole_number
from .presets import CLASSIC, game_named
from .rules import MAX_SIZE, Rules, Ship
from .view import Answer, Shot, View

PAPER_GAME = CLASSIC
PAPER_SIZES = range(5, MAX_SIZE + 1)

ANSWERS = {
    **dict.fromkeys(("miss", "m", "*"), Answer.MISS),
    **dict.fromkeys(("hit", "h", "x"), Answer.HIT),
    "sunk": Answer.SUNK,
}
_CRUISER = Ship(3, "cruiser", "")  # a name from many boxed sets, which no fleet here has


class ImpossibleAnswerError(BattleshipError):
    """An answer cannot be, for a reason that takes no counting to see."""


def on_paper(game: str) -> Rules:
    """Return the game of this name, free to take any size that paper may have."""
    return replace(game_named(game), sizes=PAPER_SIZES)


def position(rules: Rules, answers: Collection[Shot]) -> View:
    """Build a view in which each sinking with a known length has its own ship of the fleet.

    An answer's ship need not be of the fleet: it may have another name, or none.
    """
    afloat, sunk = list(rules.fleet), {}
    told = {shot.cell: shot.ship for shot in answers if shot.ship}
    names = {ship.name for ship in afloat}
    for cell, said in sorted(told.items(), key=lambda item: item[1].name not in names):
        meant = [ship for ship in afloat if ship.length == said.length]
        if said.name in names:
            meant = [ship for ship in meant if ship.name == said.name]
        if not meant:
            what = said.name if said.name in names else f"ship of length {said.length}"
            raise ImpossibleAnswerError(f"No {what} is left to sink.")
        sunk[cell] = meant[0]
        afloat.remove(meant[0])
    shots = (replace(shot, ship=sunk[shot.cell]) if shot.ship else shot for shot in answers)
    return View(rules, tuple(shots))


def parse_answers(rules: Rules, words: Sequence[str]) -> list[Shot]:
    """Read `CELL=ANSWER` words, given in the order fired, and drop any repeats."""
    shots: dict[int, Shot] = {}
    for word in words:
        if "=" not in word:
            first = _cell_word(rules, 0)
            raise BattleshipError(f"{quoted(word)} is not CELL=ANSWER, such as {first}=miss.")
        shot = parse_answer(rules, word)
        earlier = shots.setdefault(shot.cell, shot)
        if earlier is not shot:
            name = cell_name(rules, shot.cell)
            if earlier.hit != shot.hit:
                raise ImpossibleAnswerError(f"{name} is a hit and a miss.")
            if not rules.repeats_count:
                raise BattleshipError(f"{name} is given twice. In this game a cell is shot once.")
    return list(shots.values())


def parse_answer(rules: Rules, text: str) -> Shot:
    """Read a cell and its answer, such as `E5 hit`, `E5=hit` or `F7 sunk destroyer`."""
    if cause := other_alphabet(text):
        raise BattleshipError(cause)
    cell, reply = _cell_and_reply(rules, text)
    reply = reply.strip().lower()
    if not reply:
        name = cell_name(rules, cell)
        raise BattleshipError(f"{name} needs its answer, such as {name} miss.")
    word, *which = re.split(
        r"[:\s]+", f"sunk {reply}" if _called(rules, reply) else reply, maxsplit=1
    )
    answer = ANSWERS.get(word)
    if answer is None or (which and answer is not Answer.SUNK):
        raise BattleshipError(
            f"{quoted(reply)} is not an answer. Use miss (m, *), hit (h, x), sunk, sunk:3, "
            f"or the name of the ship that sank: {_names(rules)}."
        )
    if answer is Answer.SUNK and rules.hides_sinking:
        raise BattleshipError(f"{quoted(text)}: this game never tells of a sinking. Use hit.")
    return Shot(cell, answer, _ship(rules, which[0]) if which else None)


def answer_word(rules: Rules, shot: Shot) -> str:
    """Write a shot as one word that `parse_answer` reads, such as `F7=sunk:3`."""
    length = f":{shot.ship.length}" if shot.ship else ""
    return f"{_cell_word(rules, shot.cell)}={shot.answer.value}{length}"


def parse_paper_cell(rules: Rules, call: str) -> int:
    """Read a cell, with a refusal that quotes the call and names the board's corners."""
    try:
        return parse_cell(rules, call)
    except ShotError:
        first, last = _cell_word(rules, 0), _cell_word(rules, rules.cells - 1)
        raise ShotError(f"{quoted(call)} is not a cell. They run from {first} to {last}.") from None


def _cell_word(rules: Rules, cell: int) -> str:
    return cell_name(rules, cell).replace(" ", ",")


def _cell_and_reply(rules: Rules, text: str) -> tuple[int, str]:
    """Without an equals sign, the cell is the most words that name one and leave a reply."""
    call, equals, reply = text.partition("=")
    words = [] if equals else text.split()
    for count in (3, 2, 1):
        if count < len(words):
            with suppress(ShotError):
                return parse_cell(rules, " ".join(words[:count])), " ".join(words[count:])
    before_the_answer = " ".join(takewhile(lambda word: word.lower() not in ANSWERS, words))
    return parse_paper_cell(rules, before_the_answer or call), reply


def _ship(rules: Rules, which: str) -> Ship:
    """The ship of this name, or a nameless one of this length."""
    length = whole_number(which)
    if length is not None:
        if length not in rules.lengths:
            raise ImpossibleAnswerError(f"No ship has length {quoted(which)}.")
        return Ship(length, "", "")
    ships = _called(rules, which)
    if not ships:
        raise BattleshipError(f"{quoted(which)} is not a length or a ship: {_names(rules)}.")
    if len({ship.length for ship in ships}) > 1:
        raise BattleshipError(f"{quoted(which)} names ships of several lengths. Give the length.")
    return ships[0]


def _called(rules: Rules, text: str) -> list[Ship]:
    """The ships of this name, which may be joined up or cut to one word to spare quoting it."""
    joined = "".join(char for char in text if char not in " -_")
    return [
        ship
        for ship in (*rules.fleet, _CRUISER)
        if joined in (ship.name.replace(" ", ""), ship.name.partition(" ")[0])
    ]


def _names(rules: Rules) -> str:
    ships = [ship for ship in (*rules.fleet, _CRUISER) if ship.length in rules.lengths]
    return ", ".join(dict.fromkeys(ship.name.replace(" ", "-") for ship in ships))
