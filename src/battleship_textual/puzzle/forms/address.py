"""A puzzle as an address of puzz.link or a mirror. It holds the whole puzzle: nothing is fetched.

In `?battleship/6/6/130303012313n06i1zh//c`, the width and the height come first. The body then has
a character for each column's count, each row's count and each cell, except that a letter from g to
z skips 1 to 20 of them. A dot is a count that is left out, or a ship cell of unknown shape. Last
comes the fleet, as the letter of a standard one or as a list of ships.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from string import ascii_lowercase, digits
from urllib.parse import unquote

from ...engine import MAX_LENGTH, quoted, whole_number
from .. import links
from ..model import ANY_PIECE, UNKNOWN, Puzzle, PuzzleError
from ..solving import no_single_solution, solutions
from .lines import STANDARD_FLEETS, TextLine, assemble, check_size

_PZPRV3_HEADING = re.compile(r"\s*pzprv3[.\d]*(/.*|\s*)")  # slashes may stand for line breaks
_PZPRV3_REFUSAL = (
    "the pzprv3 form is not read. Open the puzzle at puzz.link, export its address,"
    " and give that. It holds ?battleship/."
)
_DIGITS = digits + ascii_lowercase
_SKIPS = _DIGITS[16:]
_SKIPPED, _NOT_KNOWN = " ", "."
_MARKS = dict(zip("0123456", "~^v<>#o", strict=True)) | {_SKIPPED: UNKNOWN, _NOT_KNOWN: ANY_PIECE}
_VALUES = {mark: value for value, mark in _MARKS.items()}
_FLEETS = {"c": STANDARD_FLEETS[10], "d": STANDARD_FLEETS[20], "e": STANDARD_FLEETS[35]}


def format_address(puzzle: Puzzle) -> str:
    counts = (_SKIPPED if n is None else f"{n:x}" for n in puzzle.columns + puzzle.rows)
    body = _write_values(counts) + _write_values(_VALUES[mark] for mark in puzzle.given)
    pieces = "/".join([str(len(puzzle.fleet)), *(_piece(n, 1) for n in reversed(puzzle.fleet))])
    fleet = next((f"/{name}" for name, ships in _FLEETS.items() if ships == puzzle.fleet), pieces)
    return f"https://puzz.link/p?battleship/{puzzle.size}/{puzzle.size}/{body}/{fleet}"


def refuse_pzprv3(lines: Sequence[TextLine]) -> None:
    """Raise PuzzleError for a file that puzz.link's editor has saved."""
    if any(_PZPRV3_HEADING.fullmatch(line.text) for line in lines):
        raise PuzzleError(_PZPRV3_REFUSAL)


def read_address(lines: Sequence[TextLine]) -> Puzzle | None:
    text = unquote("\n".join(line.raw for line in lines))
    found = set(links.BATTLESHIP.findall(text))
    if not found:
        if other := links.ANY_KIND.search(text):
            if other[1].startswith("pzprv3"):
                raise PuzzleError(_PZPRV3_REFUSAL)
            raise PuzzleError(f"the address is for {quoted(other[1])}, and not for 'battleship'.")
        return None
    if len(found) > 1:
        raise PuzzleError(f"there are {len(found)} addresses. Give one at a time.")
    variant, path = found.pop()
    puzzle = _read_parts(path.rstrip("./").split("/"))  # the address may end a sentence
    # The variant flag says that the setter added rules, but the puzzle may not need them.
    if variant and len(solved := solutions(puzzle)) != 1:
        cause = "the address is marked as a variant (v:), and only the usual rules are known here."
        raise PuzzleError(f"{cause} {no_single_solution(puzzle, solved)}")
    return puzzle


def _read_parts(parts: Sequence[str]) -> Puzzle:
    if len(parts) < 5:
        raise PuzzleError("the address is cut short. It needs a size, the cells and a fleet.")
    width, height = map(whole_number, parts[:2])
    if not (width and height):
        raise PuzzleError("the address must give a width and a height, as in ?battleship/6/6/.")
    check_size(height, width)
    body = iter(parts[2])
    values, cells = _read_values(body, 2 * height), _read_values(body, height * height)
    if next(body, None):
        raise PuzzleError(f"the address has more cells than the {height}x{height} board.")
    if any(value not in _MARKS for value in cells):
        raise PuzzleError("the address gives a corner of a bent piece. Ships must be straight.")
    counts = tuple(None if value in (_SKIPPED, _NOT_KNOWN) else int(value, 16) for value in values)
    given = "".join(_MARKS[value] for value in cells)
    return assemble(_read_fleet(parts[3], parts[4:]), counts[height:], counts[:height], given)


def _read_values(body: Iterator[str], count: int) -> str:
    """Read this many counts or cells from the body, as one character each."""
    values = ""
    for letter in body:
        if letter in _SKIPS:
            values += _SKIPPED * (_SKIPS.index(letter) + 1)
        elif letter in _DIGITS or letter == _NOT_KNOWN:
            values += letter
        else:
            raise PuzzleError(f"{quoted(letter)} in the address is not a count or a cell.")
        if len(values) >= count:
            return values[:count]
    raise PuzzleError("the address has too few cells for its size.")


def _write_values(values: Iterable[str]) -> str:
    gap = f"{_SKIPPED}{{1,{len(_SKIPS)}}}"
    return re.sub(gap, lambda skipped: _SKIPS[len(skipped[0]) - 1], "".join(values))


def _read_fleet(number: str, pieces: Sequence[str]) -> Sequence[int]:
    if not number:
        if pieces[0] not in _FLEETS:
            raise PuzzleError(f"the fleet {quoted(pieces[0])} is not c, d or e, of straight ships.")
        return _FLEETS[pieces[0]]
    if whole_number(number) != len(pieces):
        raise PuzzleError(f"the address has {len(pieces)} ships, and says {quoted(number)}.")
    lengths = range(1, MAX_LENGTH + 1)
    straight = {piece: n for n in lengths for piece in (_piece(n, 1), _piece(1, n))}
    for piece in pieces:
        if piece not in straight:
            raise PuzzleError(f"the piece {quoted(piece)} in the address is not a straight ship.")
    return [straight[piece] for piece in pieces]


def _piece(width: int, height: int) -> str:
    """Write a straight ship: its sides, and then a set bit for each cell, five to a digit."""
    full, rest = divmod(width * height, 5)
    last = _DIGITS[32 - (32 >> rest)] if rest else ""
    return _DIGITS[width] + _DIGITS[height] + _DIGITS[31] * full + last
