"""The facts in a result that a friend has shared."""

import re
from typing import NamedTuple

from .rules import Scoring

_LONGEST = 5000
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
    found = _RESULT_LINE.search(" ".join(text[:_LONGEST].split()))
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
