"""A save is found in either of the folders that platformdirs has given on macOS."""

import os

import pytest

from battleship_textual.storage import files

XDG, LIBRARY = "xdg", "Library/Application Support"


@pytest.mark.parametrize("given", [XDG, LIBRARY])
@pytest.mark.parametrize("saves", [[], [XDG], [LIBRARY], [XDG, LIBRARY], [LIBRARY, XDG]])
def test_the_save_that_was_written_last_is_used(tmp_path, monkeypatch, given, saves):
    def file_in(folder):
        return tmp_path / folder / "battleship-textual" / "battleship.db"

    for written, folder in enumerate(saves):
        file_in(folder).parent.mkdir(parents=True)
        file_in(folder).touch()
        os.utime(file_in(folder), (written, written))
    monkeypatch.delenv("BATTLESHIP_HOME")
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / XDG))
    monkeypatch.setattr(files, "user_data_path", lambda *_, **__: file_in(given).parent)
    monkeypatch.setattr("sys.platform", "darwin")
    assert files.default_path() == file_in(saves[-1] if saves else given)
