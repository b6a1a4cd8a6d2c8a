"""The save file on disk: where it is, and how it is copied and replaced safely."""

import os
import shutil
import sqlite3
import sys
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from platformdirs import user_data_path

_FOLDER, _FILE = "battleship-textual", "battleship.db"
_COMPANIONS = ("-wal", "-shm", "-journal")  # the files that SQLite keeps beside a database


def default_path() -> Path:
    if home := os.environ.get("BATTLESHIP_HOME"):
        return _file_in(home)
    paths = [_file_in(user_data_path(_FOLDER, appauthor=False))]
    if sys.platform == "darwin" and (data_home := os.environ.get("XDG_DATA_HOME", "").strip()):
        # Some releases of platformdirs heed this variable on macOS, and others do not.
        paths += [_file_in(base, _FOLDER) for base in (data_home, "~/Library/Application Support")]
    return max(paths, key=_last_written)


def identity(path: Path) -> tuple[int, int] | None:
    """Return a value that changes when the file is replaced, or None if there is no file."""
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    except OSError:
        return (0, 0)  # opening the file will name the cause
    return status.st_dev, status.st_ino


def connect(path: Path, patience: float = 0) -> sqlite3.Connection:
    """Open a file so that text which is not UTF-8 costs one value, and not the whole query."""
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
    """Copy a save file that may be open. Opening it outside SQLite would drop its locks."""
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

    There is a file at `path` at every moment. If any step fails, the folder is left as it was.
    """
    kept = name_for_damaged(path)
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
    return not (os.access(path, os.W_OK) and os.access(path.parent, os.W_OK))


def header_forbids_writing(path: Path) -> bool:
    """Say whether a closed file names a format that SQLite reads but will not write."""
    with path.open("rb") as file:
        file.seek(18)  # to the "write version", of which SQLite knows 1 and 2
        return file.read(1) > b"\2"


def make_companions_writable(path: Path) -> None:
    """Companions copy the mode of a read-only save file, and keep it when that file loses it."""
    for suffix in _COMPANIONS:
        companion = Path(f"{path}{suffix}")
        with suppress(OSError):  # mostly, there is none
            if not os.access(companion, os.W_OK):
                companion.chmod(path.stat().st_mode)


def name_for_damaged(path: Path) -> Path:
    return path.with_name(f"damaged-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(3).hex()}.db")


def _file_in(*folders: str | Path) -> Path:
    return Path(os.path.expanduser(Path(*folders)), _FILE)  # noqa: PTH111 (never raises)


def _last_written(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return -1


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
