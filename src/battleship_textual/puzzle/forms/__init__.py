"""Reading a puzzle from a file, in any of the forms that docs/internals/puzzles.md lists."""

from ..model import Puzzle, PuzzleError
from .address import read_address, refuse_pzprv3
from .lines import FORMS, split_lines
from .own import read_own
from .published import read_janko, read_lisbon, read_toronto

MAX_BYTES = 20_000

# Each reader returns None unless the file has the shape of its form. The address comes last,
# because a file in another form may cite one.
_READERS = (read_lisbon, read_toronto, read_janko, read_own, read_address)


def parse_puzzle(data: bytes) -> Puzzle:
    """Raises PuzzleError, which names the line and the cause."""
    if len(data) > MAX_BYTES:
        raise PuzzleError(f"the file is over {MAX_BYTES // 1000} kB, too large to be a puzzle.")
    lines = split_lines(data)
    refuse_pzprv3(lines)
    for read in _READERS:
        if puzzle := read(lines):
            return puzzle
    raise PuzzleError(f"no puzzle was found. {FORMS}")
