"""What friends send each other: game codes, as in docs/internals/formats.md, and results."""

import re
import unicodedata
from collections.abc import Iterator
from textwrap import wrap
from typing import NamedTuple

from .errors import BattleshipError, quoted
from .layout import Layout, checked_layout, is_vertical, ship_cells
from .presets import GAMES
from .rules import Rules, Scoring

VERSION = 1

_ALPHABET = "0123456789ACDEFGHJKMNPQRTVWXY"
_BASE = len(_ALPHABET)
_LOOK_ALIKES = str.maketrans("OIL|ZSBU", "0111258V")
_CHECK_DIGITS = 6
_CHECK_PRIME = 594_823_297
_MIXER = 3**150  # prime to the base, so multiplying by it can be undone
_LONGEST = 400

# How many values each field can take. They belong to the format, not to today's limits.
_GAME, _SIZE, _SHOTS, _FLAG, _SHIPS, _LENGTH = 16, 101, 10_001, 2, 31, 21


class CodeError(BattleshipError):
    """The text is not a game code."""


def encode(rules: Rules, layout: Layout) -> str:
    number, span = 0, 1
    for value, radix in _fields(rules, layout):
        number += value * span
        span *= radix
    width = 1
    while _BASE**width < span:
        width += 1
    body = _spell(VERSION, 1) + _spell(number * _MIXER, width)
    return "-".join(wrap(body + _spell(_read(body) % _CHECK_PRIME, _CHECK_DIGITS), 5))


def decode(text: str) -> tuple[Rules, Layout]:
    """Read the rules and the layout from a code, or raise CodeError."""
    code = _tidy(text)
    body, check = code[:-_CHECK_DIGITS], code[-_CHECK_DIGITS:]
    mistyped = CodeError("That game code is mistyped or incomplete. Check each character.")
    newer = CodeError("That game code is from a newer release. Upgrade to play it.")
    if len(body) < 2 or body[0] == "0" or _read(body) % _CHECK_PRIME != _read(check):
        raise mistyped
    if _read(body[0]) > VERSION:
        raise newer
    span = _BASE ** (len(body) - 1)
    number = _read(body[1:]) * pow(_MIXER, -1, span) % span
    if number % _GAME >= len(GAMES):
        raise newer
    try:
        rules, layout = _unpack(number)
    except BattleshipError:
        raise mistyped from None
    if _tidy(encode(rules, layout)) != code:
        raise mistyped
    return rules, layout


def _fields(rules: Rules, layout: Layout) -> Iterator[tuple[int, int]]:
    """Yield each value to encode, with the number of values that its field can take."""
    yield list(GAMES).index(rules.name), _GAME
    yield rules.rows, _SIZE
    yield rules.shots or 0, _SHOTS
    yield rules.touching, _FLAG
    yield rules.horizontal, _FLAG
    own_fleet = rules.fleet != GAMES[rules.name].fleet
    yield own_fleet, _FLAG
    if own_fleet:
        yield len(rules.fleet), _SHIPS
        yield from ((length, _LENGTH) for length in rules.lengths)
    for cells in layout:
        yield cells[0], rules.cells
        yield is_vertical(rules, cells), _FLAG


def _unpack(number: int) -> tuple[Rules, Layout]:
    def take(radix: int) -> int:
        nonlocal number
        number, value = divmod(number, radix)
        return value

    rules = list(GAMES.values())[take(_GAME)].adjust(
        size=take(_SIZE),
        shots=take(_SHOTS) or None,
        touching=bool(take(_FLAG)),
        horizontal=bool(take(_FLAG)),
        fleet=[take(_LENGTH) for _ in range(take(_SHIPS))] if take(_FLAG) else None,
    )
    ships = [
        ship_cells(rules, take(rules.cells), length, bool(take(_FLAG))) for length in rules.lengths
    ]
    return rules, checked_layout(rules, ships)


def _tidy(text: str) -> str:
    """Drop spaces and dashes, and replace look-alike characters with the code's own."""
    if len(text) > _LONGEST:
        raise CodeError("That is too long to be a game code.")
    letters = unicodedata.normalize("NFKC", text).upper().translate(_LOOK_ALIKES)
    code = "".join(
        char
        for char in letters
        if not char.isspace() and unicodedata.category(char) not in ("Pd", "Cf")
    )
    if stranger := next((char for char in code if char not in _ALPHABET), None):
        raise CodeError(f"A game code has only letters and digits, not {quoted(stranger)}.")
    return code


def _spell(number: int, width: int) -> str:
    return "".join(_ALPHABET[number // _BASE**place % _BASE] for place in reversed(range(width)))


def _read(digits: str) -> int:
    return sum(_ALPHABET.index(char) * _BASE**place for place, char in enumerate(reversed(digits)))


_LONGEST_RESULT = 5000
# The first release wrote "Score: none (2 of 4 sunk)" and "Score: 5 of 7 ships sunk", and no skill.
_RESULT_LINE = re.compile(
    r"(?P<end>Won|Lost)\. (?:Score: )?(?:none \()?(?P<figure>\d[\d,]{0,5})"
    r" (?P<unit>point|shot|of \d+(?: ships)? sunk)s?\)?"
    r"(?:, (?P<hits>\d{1,3}) cells? hit)?(?: · Skill (?P<skill>\d{1,3})%)?"
)
_CODE = re.compile(r"\s*(?:\w+-\s*)+\w+")
_UNITS = {"point": Scoring.SHOTS_LEFT, "shot": Scoring.SHOTS_MADE}


class SharedResult(NamedTuple):
    """How a friend's game came out. `hits` and `skill` are None where the friend did not say."""

    won: bool
    figure: int
    counts: Scoring  # what the figure counts
    hits: int | None
    skill: float | None


def shared_result(text: str) -> SharedResult | None:
    """Read the result in a text that a friend has sent, if it holds one."""
    found = _RESULT_LINE.search(" ".join(text[:_LONGEST_RESULT].split()))
    if found is None:
        return None
    return SharedResult(
        won=found["end"] == "Won",
        figure=int(found["figure"].replace(",", "")),
        counts=_UNITS.get(found["unit"], Scoring.SHIPS_SUNK),
        hits=int(found["hits"]) if found["hits"] else None,
        skill=int(found["skill"]) / 100 if found["skill"] else None,
    )


def code_in(text: str) -> str:
    """The code in a shared result, or else the text itself on one line."""
    _, flag, rest = text.rpartition("--code")
    # A chat may have broken the code over two lines, or have more words after it.
    found = _CODE.match(rest) if flag else None
    return " ".join((found[0] if found else rest).split())
