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


def back_up(path: Path, kept: Path) -> Path:
    """Keep a copy of a save file that may be open. Reading it as a file would drop its locks."""
    partial = kept.with_suffix(".partial")
    try:
        with closing(connect(path, 1)) as source, closing(connect(partial)) as target:
            source.backup(target)
        partial.replace(kept)
    finally:
        partial.unlink(missing_ok=True)
    _sync(kept)
    return kept


def replace(path: Path, new: Path) -> Path:
    """Put a new save file in this one's place, and return where the old one is kept.

    The place is never left empty. If any step fails, the folder is as it was.
    """
    kept = aside(path)
    with ExitStack() as undo:
        undo.callback(kept.unlink, missing_ok=True)
        shutil.copyfile(path, kept)
        for suffix in _COMPANIONS:
            with suppress(FileNotFoundError):
                moved = Path(f"{path}{suffix}").replace(f"{kept}{suffix}")
                undo.callback(moved.replace, f"{path}{suffix}")
        _sync(kept)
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


def aside(path: Path) -> Path:
    """Make a new name under which to keep a damaged save file."""
    return path.with_name(f"damaged-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(3).hex()}.db")


def _sync(kept: Path) -> None:
    """Wait until a kept copy, its log and their names are on the disk."""
    for path in kept.parent.glob(f"{kept.name}*"):
        with path.open("r+b") as file:
            os.fsync(file.fileno())
    if os.name == "posix":  # elsewhere a folder cannot be opened
        folder = os.open(kept.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
