"""Where the save file is."""

import os
import sys
from pathlib import Path

from platformdirs import user_data_path

_FOLDER, _FILE = "battleship-textual", "battleship.db"


def default_path() -> Path:
    """Return where games are saved: in BATTLESHIP_HOME, or else in the user's data folder."""
    if home := os.environ.get("BATTLESHIP_HOME"):
        return _file_in(home)
    paths = [_file_in(user_data_path(_FOLDER, appauthor=False))]
    if sys.platform == "darwin" and (data_home := os.environ.get("XDG_DATA_HOME", "").strip()):
        # Some releases of platformdirs heed this variable on macOS, and others do not.
        paths += [_file_in(base, _FOLDER) for base in (data_home, "~/Library/Application Support")]
    return max(paths, key=_last_written)


def _file_in(*folders: str | Path) -> Path:
    return Path(os.path.expanduser(Path(*folders)), _FILE)  # noqa: PTH111 (never raises)


def _last_written(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return -1
