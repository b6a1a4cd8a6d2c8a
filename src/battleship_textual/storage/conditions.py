"""The SQL conditions by which rows are chosen, and damaged ones are found."""

from ..puzzle.model import PUZZLE_LEVELS

# SQLite sorts numbers before text, and text before a BLOB, so each comparison also refuses the
# types above it. The year is at most 3000.
_SOUND_ROW = """
    key < x'' AND (daily IS NULL OR daily = date(daily, '+0 days'))
    AND started BETWEEN 0 AND 32503680000 AND updated BETWEEN 0 AND 32503680000
    AND assisted IN (0, 1) AND seen IN (0, 1)
"""

SOUND_GAME = f"""{_SOUND_ROW}
    AND rules < x'' AND coalesce(level < x'', 1) AND coalesce(turns < x'', 1)
    AND late IN (0, 1) AND practice IN (0, 1)
    AND (won IS NULL OR won IN (0, 1)) AND (score IS NULL OR score BETWEEN 0 AND 1e9)
    AND fired BETWEEN 0 AND 1e9 AND hits BETWEEN 0 AND fired
    AND typeof(fired + hits + coalesce(score, 0)) = 'integer'
"""
"""True of a row of `games` whose plain values are in range."""

SOUND_PUZZLE = f"""{_SOUND_ROW}
    AND size BETWEEN 1 AND 100 AND (level IS NULL OR level IN {PUZZLE_LEVELS})
    AND seconds BETWEEN 0 AND 1e9 AND solved IN (0, 1)
"""
"""True of a row of `puzzles` whose plain values are in range."""


def json_matches(column: str, name: str) -> str:
    """True where a column's JSON has the next bound value under this name.

    It is also true of damaged JSON, so that whoever reads the row can tell the player.
    """
    matches = f"json_extract({column}, '$.{name}') = ?"
    return f"CASE WHEN json_valid({column}) THEN {matches} ELSE {column} NOT NULL END"
