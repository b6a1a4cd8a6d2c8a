"""The save file on disk, with the files that SQLite keeps beside it."""

import os
import shutil
import sqlite3
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path

_COMPANIONS = ("-wal", "-shm", "-journal")


def connect(path: Path, patience: float = 0) -> sqlite3.Connection:
    """Open a file so that text which is not UTF-8 spoils one value, not the whole query."""
    connection = sqlite3.connect(path, timeout=patience, isolation_level=None)
    connection.text_factory = lambda data: data.decode(errors="replace")
    return connection


def copy(path: Path, to: Path) -> None:
    """Copy a closed save file, with the commits that are still in its log."""
    shutil.copyfile(path, to)
    for suffix in ("-wal", "-journal"):
        with suppress(FileNotFoundError):
            shutil.copyfile(f"{path}{suffix}", f"{to}{suffix}")


def back_up(path: Path, file: sqlite3.Connection) -> Path:
    """Keep a copy of the open save file beside it. Reading it as a file would drop its locks."""
    kept = _aside(path)
    with ExitStack() as undo:
        undo.callback(kept.unlink, missing_ok=True)
        with closing(connect(kept)) as target:
            file.backup(target)
        undo.pop_all()
    return kept


def replace(path: Path, new: Path) -> Path:
    """Put a new save file in this one's place, and return where the old one is kept.

    The place is never left empty. If any step fails, the folder is as it was.
    """
    kept = _aside(path)
    with ExitStack() as undo:
        undo.callback(kept.unlink, missing_ok=True)
        shutil.copyfile(path, kept)
        for suffix in _COMPANIONS:
            with suppress(FileNotFoundError):
                moved = Path(f"{path}{suffix}").replace(f"{kept}{suffix}")
                undo.callback(moved.replace, f"{path}{suffix}")
        new.replace(path)
        undo.pop_all()
    Path(f"{kept}-shm").unlink(missing_ok=True)  # it holds no games
    return kept


def read_only(path: Path) -> bool:
    """Say whether the file or its folder cannot be written to."""
    return not (os.access(path, os.W_OK) and os.access(path.parent, os.W_OK))


def header_forbids_writing(path: Path) -> bool:
    """Say whether a closed file names a format that SQLite reads but will not write."""
    with path.open("rb") as file:
        return file.read(19)[18:] > b"\2"


def free_companions(path: Path) -> None:
    """Undo the read-only mode that SQLite's own files took from a save file that once had it."""
    for suffix in _COMPANIONS:
        companion = Path(f"{path}{suffix}")
        with suppress(OSError):  # mostly, there is none
            if not os.access(companion, os.W_OK):
                companion.chmod(path.stat().st_mode)


def _aside(path: Path) -> Path:
    return path.with_name(f"damaged-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(3).hex()}.db")
