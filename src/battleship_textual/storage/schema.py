"""The save file's tables. MIGRATIONS[n] takes a file from version n to n + 1.

Add to the end, and never change a word of what a released step builds: a file is known by its SQL.
In every table, `key` is a random name that stays valid if the file is replaced, `started` and
`updated` are Unix times, and `revision` counts the saves, as in `Work`.
"""

import json
import re
import sqlite3
from collections.abc import Collection
from contextlib import closing
from functools import cache

from ..engine.codes import shared_result
from ..puzzle.model import PUZZLE_LEVELS

MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        # Most columns are the fields of `Record`. `rules`, `layout` and `duel` are JSON. `level`,
        # `turns` and `duel` are null in a solo game. `moves` counts the shots of both sides. The
        # player's totals follow, so that statistics replay nothing. `won` is null until the end.
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY,
            key TEXT NOT NULL UNIQUE,
            started REAL NOT NULL,
            updated REAL NOT NULL,
            rules TEXT NOT NULL,
            layout TEXT NOT NULL,
            level TEXT,
            turns TEXT,
            duel TEXT,
            daily TEXT,
            practice INTEGER NOT NULL,
            open INTEGER NOT NULL DEFAULT 0,
            assisted INTEGER NOT NULL DEFAULT 0,
            seen INTEGER NOT NULL DEFAULT 0,
            moves INTEGER NOT NULL DEFAULT 0,
            fired INTEGER NOT NULL DEFAULT 0,
            hits INTEGER NOT NULL DEFAULT 0,
            won INTEGER,
            score INTEGER
        )""",
        "CREATE INDEX unfinished_games ON games (won) WHERE won IS NULL",
        "CREATE INDEX daily_games ON games (daily) WHERE daily IS NOT NULL",
        # Both sides' shots, in order. The turn rule tells whose each one is.
        """CREATE TABLE shots (
            game INTEGER NOT NULL REFERENCES games (id),
            number INTEGER NOT NULL,
            cell INTEGER NOT NULL,
            PRIMARY KEY (game, number)
        ) WITHOUT ROWID""",
        # A sighting says that a game showed a layout or fired at it. `board` is the layout's hash.
        """CREATE TABLE sightings (
            board TEXT NOT NULL,
            game_key TEXT NOT NULL,
            PRIMARY KEY (board, game_key)
        ) WITHOUT ROWID""",
        "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID",
    ),
    (
        # The first three are a `Grade`. `rival` is a friend's `SharedResult` on the board, as JSON.
        "ALTER TABLE games ADD COLUMN skill REAL",
        "ALTER TABLE games ADD COLUMN luck REAL",
        "ALTER TABLE games ADD COLUMN mistakes TEXT",
        "ALTER TABLE games ADD COLUMN rival TEXT",
        "ALTER TABLE games ADD COLUMN late INTEGER NOT NULL DEFAULT 0",
    ),
    (
        # A `PuzzleRecord`. `text` is the puzzle in our own form, and `moves` is JSON.
        """CREATE TABLE puzzles (
            id INTEGER PRIMARY KEY,
            key TEXT NOT NULL UNIQUE,
            started REAL NOT NULL,
            updated REAL NOT NULL,
            text TEXT NOT NULL,
            size INTEGER NOT NULL,
            level TEXT,
            seed TEXT,
            daily TEXT,
            moves TEXT NOT NULL,
            done INTEGER NOT NULL,
            seconds REAL NOT NULL,
            assisted INTEGER NOT NULL,
            seen INTEGER NOT NULL,
            solved INTEGER NOT NULL,
            revision INTEGER NOT NULL
        )""",
    ),
    (
        # A `PaperRecord`. `rules` and `edits` are JSON.
        """CREATE TABLE papers (
            id INTEGER PRIMARY KEY,
            key TEXT NOT NULL UNIQUE,
            started REAL NOT NULL,
            updated REAL NOT NULL,
            rules TEXT NOT NULL,
            edits TEXT NOT NULL,
            done INTEGER NOT NULL,
            finished INTEGER NOT NULL,
            revision INTEGER NOT NULL
        )""",
    ),
    (
        # A `Drill`. `answered` and `due` are local dates. A retired drill has no `due`.
        """CREATE TABLE drills (
            id INTEGER PRIMARY KEY,
            game TEXT NOT NULL,
            habit TEXT NOT NULL,
            shot INTEGER NOT NULL,
            lost REAL NOT NULL,
            streak INTEGER NOT NULL DEFAULT 0,
            asked INTEGER NOT NULL DEFAULT 0,
            answered TEXT,
            due TEXT DEFAULT '2000-01-01',
            UNIQUE (habit, game)
        )""",
        "CREATE TABLE lessons (habit TEXT PRIMARY KEY, passed TEXT NOT NULL)",
        # Older grades are worked out again, in shots lost and with their drills.
        "UPDATE games SET luck = NULL, mistakes = NULL",
    ),
    (
        # A sitting is one try at a lesson, a `LessonRecord`. `game` is a name, as in `passes`.
        """CREATE TABLE sittings (
            id INTEGER PRIMARY KEY,
            key TEXT NOT NULL UNIQUE,
            started REAL NOT NULL,
            updated REAL NOT NULL,
            game TEXT NOT NULL,
            habit TEXT NOT NULL,
            firsts TEXT NOT NULL,
            finished INTEGER NOT NULL,
            revision INTEGER NOT NULL
        )""",
        # The date on which each lesson was `passed`.
        """CREATE TABLE passes (
            game TEXT NOT NULL,
            habit TEXT NOT NULL,
            passed TEXT NOT NULL,
            PRIMARY KEY (game, habit)
        )""",
        "INSERT OR IGNORE INTO passes SELECT 'classic', habit, passed FROM lessons",
        "DROP TABLE lessons",
        # Luck was in hits. A game without it is graded again, and keeps its skill until then.
        "UPDATE games SET luck = NULL",
        # Each habit's figures lose the second, which was the hits given up.
        """UPDATE games SET mistakes = (
            SELECT json_group_object(habit.key, json_remove(habit.value, '$[1]'))
            FROM json_each(mistakes) AS habit
            WHERE habit.type = 'array' AND typeof(habit.key) = 'text'
        ) WHERE typeof(mistakes) = 'text' AND json_valid(mistakes)""",
        """UPDATE games SET rival = rival_as_json(CAST(rival AS BLOB))
        WHERE typeof(rival) = 'text' AND rival != '' AND NOT json_valid(rival)""",
    ),
)

# These conditions tell a sound row, whose values are all in range, from a damaged one.
# SQLite sorts numbers before text, and text before a BLOB. So a range of numbers also refuses text,
# and `< x''` means "is not a BLOB".
LAST_TIME = 32503680000  # the year 3000
_SOUND_ROW = f"""
    key < x'' AND (daily IS NULL OR daily = date(daily, '+0 days'))
    AND started BETWEEN 0 AND {LAST_TIME} AND updated BETWEEN 0 AND {LAST_TIME}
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

# Bind the present time. A later one comes from a wrong clock, and must not stay the latest.
LATEST_FIRST = "ORDER BY updated > ?, updated DESC"


def json_matches(column: str, name: str) -> str:
    """Match `name` in a column's JSON to a bound value. Damaged JSON matches, to be reported."""
    matches = f"json_extract({column}, '$.{name}') = ?"
    return f"CASE WHEN json_valid({column}) THEN {matches} ELSE {column} NOT NULL END"


Migrations = tuple[tuple[str, ...], ...]
_Schema = dict[str, list[str]]  # the words of the SQL of each table and index
_OBJECTS = "SELECT name, sql FROM sqlite_master WHERE sql IS NOT NULL ORDER BY rowid"


def migrate(file: sqlite3.Connection, migrations: Migrations, version: int) -> None:
    """Take a file of this version through the remaining migrations."""
    file.create_function("rival_as_json", 1, _rival_as_json)
    for migration in migrations[version:]:
        for statement in migration:
            file.execute(statement)
    file.execute(f"PRAGMA user_version = {len(migrations)}")


def stated_version(file: sqlite3.Connection) -> int:
    return int(file.execute("PRAGMA user_version").fetchone()[0])


def true_version(file: sqlite3.Connection, migrations: Migrations) -> int | None:
    """Return the version whose tables and indexes the file has, or None if there is none.

    The version that a file states may be damaged, or lost in an SQL dump.
    """
    found = _schema(file)
    if not found:
        return 0
    schemas = _schema_of_each_version(migrations)
    # A table or an index that the player added does no harm.
    ours = {name: found[name] for schema in schemas for name in schema if name in found}
    fitting = [version for version, schema in enumerate(schemas) if version and schema == ours]
    return stated if (stated := stated_version(file)) in fitting else max(fitting, default=None)


def nearest_version(stated: int, objects: Collection[str], migrations: Migrations) -> int:
    """Return the version that a damaged file most likely had, given the SQL left in its schema."""
    if 1 <= stated <= len(migrations):
        return stated
    if not objects:
        return len(migrations)
    found = {word for sql in objects for word in _words(sql)}
    schemas = _schema_of_each_version(migrations)
    distances = [len(found ^ set().union(*schema.values())) for schema in schemas[1:]]
    return 1 + distances.index(min(distances))


def _rival_as_json(line: bytes) -> str | None:
    """Convert a friend's result, which before version 6 was stored as the line that they shared."""
    rival = shared_result(line.decode(errors="replace"))
    return rival and json.dumps(rival._asdict())


def _schema(file: sqlite3.Connection) -> _Schema:
    return {name: _words(sql) for name, sql in file.execute(_OBJECTS)}


@cache
def _words(sql: object) -> list[str]:
    """Split SQL into words, without the spacing and quotes that a dump may change."""
    return re.findall(r'\w+|[^\s"]', str(sql))


@cache
def _schema_of_each_version(migrations: Migrations) -> list[_Schema]:
    with closing(sqlite3.connect(":memory:")) as file:
        schemas = [_schema(file)]
        for migration in migrations:
            migrate(file, (migration,), 0)
            schemas.append(_schema(file))
    return schemas
