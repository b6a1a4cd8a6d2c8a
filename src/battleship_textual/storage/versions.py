"""Upgrading a file, and telling which version it is.

The version that a file states may be damaged, or lost in an SQL dump. So its tables and indexes
are compared with those that the migrations build for each version.
"""

import json
import re
import sqlite3
from collections.abc import Collection
from contextlib import closing
from functools import cache

from ..engine.codes import shared_result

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
    """Return the version whose schema the file has, or None if there is none."""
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
