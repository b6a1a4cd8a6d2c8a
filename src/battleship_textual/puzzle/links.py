"""Telling whether some text holds a puzzle's address. `forms/address.py` reads it."""

import re
from urllib.parse import unquote

BATTLESHIP = re.compile(r"\?battleship(?:_edit|_play)?/(v:\w*/)?([\w./+-]*)", re.IGNORECASE)
ANY_KIND = re.compile(r"/p(?:\.html)?\?([\w.]+)/", re.IGNORECASE)


def holds_address(text: str) -> bool:
    """Whether the text has the address of any kind of puzzle, even one that cannot be read."""
    return any(pattern.search(unquote(text)) for pattern in (BATTLESHIP, ANY_KIND))
