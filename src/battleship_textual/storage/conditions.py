"""SQL conditions that tell a sound row, whose values are all in range, from a damaged one."""

from ..puzzle.model import PUZZLE_LEVELS

# SQLite sorts numbers before text, and text before a BLOB. So a range of numbers also refuses text,
# and `< x''` means "is not a BLOB". A time may be as late as the year 3000.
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

SOUND_PUZZLE = f"""{_SOUND_ROW}
    AND size BETWEEN 1 AND 100 AND (level IS NULL OR level IN {PUZZLE_LEVELS})
    AND seconds BETWEEN 0 AND 1e9 AND solved IN (0, 1)
"""


def json_matches(column: str, name: str) -> str:
    """Match `name` in a column's JSON to a bound value. Damaged JSON matches, to be reported."""
    matches = f"json_extract({column}, '$.{name}') = ?"
    return f"CASE WHEN json_valid({column}) THEN {matches} ELSE {column} NOT NULL END"
