"""A friend's result, as it is stored with the game that was played against it."""

import json

from ..engine.rules import Scoring
from ..engine.shared_result import SharedResult, shared_result
from .errors import SPOILT


def dump_rival(rival: SharedResult) -> str:
    """Write the result as JSON."""
    return json.dumps(rival._asdict() | {"counts": rival.counts.value})


def load_rival(text: str) -> SharedResult | None:
    """Read what `dump_rival` wrote. A damaged result costs no game: it reads as none."""
    try:
        facts = json.loads(text)
        return SharedResult(
            won=bool(facts["won"]),
            figure=int(facts["figure"]),
            counts=Scoring(facts["counts"]),
            hits=None if facts["hits"] is None else int(facts["hits"]),
            skill=None if facts["skill"] is None else float(facts["skill"]),
        )
    except SPOILT:
        return None


def rival_as_json(line: bytes) -> str | None:
    """Convert the friend's own line, which files before schema 6 may hold, for a migration."""
    rival = shared_result(line.decode(errors="replace"))
    return rival and dump_rival(rival)
