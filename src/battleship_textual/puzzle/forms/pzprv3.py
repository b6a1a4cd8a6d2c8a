"""The form in which puzz.link's editor saves a file. It is known only to be refused by name."""

import re
from collections.abc import Sequence

from ..model import PuzzleError
from .lines import TextLine

NOT_READ = (
    "the pzprv3 form is not read. Open the puzzle at puzz.link, export its address,"
    " and give that. It holds ?battleship/."
)

_HEADING = re.compile(r"\s*pzprv3[.\d]*(/.*|\s*)")  # slashes may stand for the line breaks


def refuse_pzprv3(lines: Sequence[TextLine]) -> None:
    """Raise PuzzleError if the lines are in this form."""
    if any(_HEADING.fullmatch(line.text) for line in lines):
        raise PuzzleError(NOT_READ)
