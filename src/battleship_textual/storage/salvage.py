"""Carrying the readable rows of a damaged file over to a new one.

An SQLite file is a series of pages. The first holds the schema, which names each table's root
page. If the schema is damaged, SQLite reads nothing, and in Apple's default "defensive" mode it
lets nobody mend it. So each table is read from a scratch file with a fresh schema of that one
table, followed by the damaged file's pages. See https://www.sqlite.org/fileformat.html.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from ..engine import plural
from . import files
from .schema import Migrations, migrate, nearest_version

# SQLite's own message may quote bytes that are not UTF-8, and a damaged length may be vast.
_UNREADABLE = (sqlite3.Error, UnicodeDecodeError, MemoryError)
_PAGE, _HEADER_SIZE = 4096, 100
_PAGE_COUNT, _USER_VERSION = slice(28, 32), slice(60, 64)
# The first 60 bytes of any save file, with its counters at 0, to write over a damaged header. They
# say: 4,096-byte pages, a write-ahead log, schema format 4, and UTF-8.
_HEADER = b"SQLite format 3\0\x10\0\2\2\0\x40\x20\x20" + bytes(23) + b"\4" + bytes(11) + b"\1"
_SCHEMA_TABLE = "CREATE TABLE objects (type, name, parent, rootpage, sql)"
_SMALLEST_GAME = 64  # bytes, which bounds the row numbers worth trying
_ROW_NAMES = {
    "games": "game",
    "puzzles": "puzzle",
    "papers": "paper game",
    "drills": "drill",
    "lessons": "passed lesson",
    "passes": "passed lesson",
    "sittings": "begun lesson",
    "settings": "setting",
}
_WHOLE_GAMES = (
    "SELECT count(*) FROM games WHERE moves = (SELECT count(*) FROM shots WHERE game = id)"
)


def salvage(damaged: Path, new: Path, migrations: Migrations) -> str:
    """Make `new` of the readable rows of `damaged`, and say what was carried over and lost."""
    as_found = new.with_name("as-found.db")
    files.copy(damaged, as_found)
    image = _with_its_log(damaged, new.with_name("whole.db"))
    max_key = len(image) // _SMALLEST_GAME
    schema = _one_table_file(new.with_name("schema.db"), _SCHEMA_TABLE, _schema_root(image), image)
    listed = {name: (page, sql) for _, name, _, page, sql in _rows(schema, "objects", "rowid", 100)}
    stated = int.from_bytes(image[_USER_VERSION])
    version = nearest_version(stated, [sql for _, sql in listed.values()], migrations)
    losses: dict[str, int | None] = {}
    with closing(files.connect(new)) as target:
        target.executescript("PRAGMA foreign_keys = ON; BEGIN")  # no shots without their game
        migrate(target, migrations[:version], 0)
        tables = "SELECT name, sql, rootpage FROM sqlite_master WHERE type = 'table' ORDER BY rowid"
        for table, sql, usual_page in target.execute(tables).fetchall():
            found = [page for name, (page, text) in listed.items() if name == table or text == sql]
            # Where its entry is lost, a table most likely starts where it does in a new file.
            pages = (_page(image, number) for number in (*found, usual_page))
            root = next(filter(None, pages), b"")
            mended = _one_table_file(new.with_name(f"{table}.db"), sql, root, image)
            # The file as it was found is read too, so that mending can never cost a row.
            _carry([mended, as_found], target, table, max_key)
            if table in _ROW_NAMES:
                losses[_ROW_NAMES[table]] = _count_lost(mended, as_found, target, table)
        target.execute("COMMIT")
        return _outcome(target.execute(_WHOLE_GAMES).fetchone()[0], losses)


def _count_lost(mended: Path, as_found: Path, target: sqlite3.Connection, table: str) -> int | None:
    """Count the rows that were not carried over, or return None if their number is unknown."""
    counts = []
    # The last count goes by an index, which still lists the rows of a page that is gone.
    for source, way in ((mended, "NOT INDEXED"), (as_found, "NOT INDEXED"), (as_found, "")):
        with suppress(*_UNREADABLE), closing(files.connect(source)) as file:
            counts.append(file.execute(f"SELECT count(*) FROM {table} {way}").fetchone()[0])
    carried = target.execute(f"SELECT count(*) FROM {table}").fetchone()[0]
    return max(*counts, carried) - carried if counts else None


def _outcome(games: int, losses: dict[str, int | None]) -> str:
    sentences = [f"{plural(games, 'game')} could be carried over to a new one."]
    if counted := [plural(count, name) for name, count in losses.items() if count]:
        sentences.append(f"Lost: {', '.join(counted)}.")
    if uncounted := [f"{name}s" for name, count in losses.items() if count is None]:
        sentences.append(f"Lost in part or whole, if you had any: {', '.join(uncounted)}.")
    return " ".join(sentences)


def _with_its_log(damaged: Path, scratch: Path) -> bytes:
    """Return the file's pages, with the commits that were still in its log."""
    files.copy(damaged, scratch)
    with scratch.open("r+b") as file:
        file.write(_HEADER)
    with suppress(*_UNREADABLE), closing(files.connect(scratch)) as connection:
        connection.execute("PRAGMA user_version")  # this opens the log, and closing writes it back
    return scratch.read_bytes()


def _page(image: bytes, number: object) -> bytes:
    """Return the page of this number, or nothing if no table can start there."""
    return image[(number - 1) * _PAGE :][:_PAGE] if isinstance(number, int) and number > 1 else b""


def _schema_root(image: bytes) -> bytes:
    """Make an ordinary table page of the first page, by moving its own header to the front."""
    page = image[_HEADER_SIZE:_PAGE]
    is_leaf, cells = page.startswith(b"\x0d"), int.from_bytes(page[3:5])
    end = (8 if is_leaf else 12) + 2 * cells
    return page[:end] + bytes(_HEADER_SIZE) + page[end:]


def _one_table_file(path: Path, sql: str, root: bytes, image: bytes) -> Path:
    """Make a file whose only table starts at the page `root`, and leads on into `image`."""
    with closing(files.connect(path)) as file:
        file.executescript(f"PRAGMA page_size = {_PAGE}; PRAGMA synchronous = OFF; {sql}")
    first = bytearray(path.read_bytes()[:_PAGE])
    first[_PAGE_COUNT] = bytes(4)  # SQLite then goes by the file's size
    # `root` can take the place of page 2, which is itself a root, so no other page points to it.
    path.write_bytes(first + root.ljust(_PAGE, b"\0") + image[2 * _PAGE :].ljust(_PAGE, b"\0"))
    return path


def _carry(sources: list[Path], target: sqlite3.Connection, table: str, max_key: int) -> None:
    columns = target.execute("SELECT name, pk FROM pragma_table_info(?)", (table,)).fetchall()
    key = next((name for name, place in columns if place == 1), "rowid")
    insert = f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(columns))})"
    rows = (row for source in sources for row in _rows(source, table, key, max_key))
    for row in dict.fromkeys(rows):
        if len(row) == len(columns):
            with suppress(sqlite3.IntegrityError):
                target.execute(insert, row)


def _rows(path: Path, table: str, key: str, max_key: int) -> Iterator[Any]:
    """Yield every row that can be reached, some twice. An index may mislead, so none is used."""
    select = f"SELECT * FROM {table} NOT INDEXED"
    with suppress(*_UNREADABLE), closing(files.connect(path)) as file:
        file.execute(f"{select} LIMIT 0")  # without a schema, nothing is worth trying
        with suppress(*_UNREADABLE):
            yield from file.execute(select)
            return
        # A bad page ends a scan, so come from the other end, and then ask for each number between.
        with suppress(*_UNREADABLE):
            yield from file.execute(f"{select} ORDER BY {key} DESC")
        for number in range(max_key):
            with suppress(*_UNREADABLE):
                yield from file.execute(f"{select} WHERE {key} = ?", (number,))
