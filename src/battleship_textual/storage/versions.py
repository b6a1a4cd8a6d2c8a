"""Which version a file is, judged by what the migrations would have built."""

import re
import sqlite3
from collections.abc import Mapping, Sequence
from contextlib import closing
from functools import cache

from .rivals import rival_as_json

Migrations = tuple[tuple[str, ...], ...]

_OBJECTS = "SELECT name, sql FROM sqlite_master WHERE sql IS NOT NULL ORDER BY rowid"


def migrate(file: sqlite3.Connection, migrations: Migrations, version: int) -> None:
    """Take a file of this version through the remaining migrations."""
    file.create_function("rival_as_json", 1, rival_as_json)
    for migration in migrations[version:]:
        for statement in migration:
            file.execute(statement)
    file.execute(f"PRAGMA user_version = {len(migrations)}")


def stated_version(file: sqlite3.Connection) -> int:
    """Return the version that the file claims. One restored from a dump claims 0."""
    return int(file.execute("PRAGMA user_version").fetchone()[0])


def true_version(file: sqlite3.Connection, migrations: Migrations) -> int | None:
    """Return the version whose schema the file has, or None if there is none."""
    found = _shape(file)
    if not found:
        return 0
    shapes = _shapes(migrations)
    # A table or an index that the player added does no harm.
    ours = {name: found[name] for shape in shapes for name in shape if name in found}
    fitting = [version for version, shape in enumerate(shapes) if version and shape == ours]
    return stated if (stated := stated_version(file)) in fitting else max(fitting, default=None)


def nearest_version(stated: int, objects: Mapping[str, str], migrations: Migrations) -> int:
    """Return the version that a damaged file most likely had, given the SQL left in its schema."""
    if 1 <= stated <= len(migrations):
        return stated
    if not objects:
        return len(migrations)
    found = _vocabulary({name: _words(sql) for name, sql in objects.items()})
    distances = [len(found ^ _vocabulary(shape)) for shape in _shapes(migrations)[1:]]
    return 1 + distances.index(min(distances))


def _vocabulary(shape: dict[str, Sequence[str]]) -> set[str]:
    return {word for words in shape.values() for word in words}


def _shape(file: sqlite3.Connection) -> dict[str, Sequence[str]]:
    return {name: _words(sql) for name, sql in file.execute(_OBJECTS)}


def _words(sql: object) -> Sequence[str]:
    """A table's or an index's SQL, less the spacing and quotes that a dump may change."""
    return re.findall(r'\w+|[^\s"]', str(sql))


@cache
def _shapes(migrations: Migrations) -> list[dict[str, Sequence[str]]]:
    with closing(sqlite3.connect(":memory:")) as file:
        shapes = [_shape(file)]
        for migration in migrations:
            migrate(file, (migration,), 0)
            shapes.append(_shape(file))
    return shapes
