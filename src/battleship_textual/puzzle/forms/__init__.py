"""Puzzles as people keep them, with one reader for each form in docs/internals/puzzles.md."""

from ..model import Puzzle, PuzzleError
from .address import read_address
from .janko import read_janko
from .lines import FORMS, split_lines
from .lisbon import read_lisbon
from .own import read_own
from .pzprv3 import refuse_pzprv3
from .toronto import read_toronto

MAX_BYTES = 20_000

# Each returns None unless the file has its shape. An address comes last, since a file in another
# form may cite one.
_READERS = (read_lisbon, read_toronto, read_janko, read_own, read_address)


def parse_puzzle(data: bytes) -> Puzzle:
    """The puzzle in a file of any form. Raises PuzzleError, naming the line and the cause."""
    if len(data) > MAX_BYTES:
        raise PuzzleError(f"the file is over {MAX_BYTES // 1000} kB, too large to be a puzzle.")
    lines = split_lines(data)
    refuse_pzprv3(lines)
    for read in _READERS:
        if puzzle := read(lines):
            return puzzle
    raise PuzzleError(f"no puzzle was found. {FORMS}")
