"""Choosing a board file from the folders on disk."""

from contextlib import suppress
from pathlib import Path

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Label, OptionList
from textual.widgets.option_list import Option

from ...engine.errors import printable
from ..common.controls import KeyButton
from ..common.screens import Dialog

_MOST_LISTED = 1000


class BrowseDialog(Dialog[str | None]):
    """A simple list, since DirectoryTree cannot go up, and shows a name's escape codes raw."""

    def contents(self) -> ComposeResult:
        yield Label(markup=False)
        yield OptionList(compact=True)
        yield KeyButton("esc", "Cancel", "screen.dismiss")

    def on_mount(self) -> None:
        self._list(Path())

    def on_option_list_option_selected(self, selected: OptionList.OptionSelected) -> None:
        path = Path(str(selected.option_id))
        if _is_folder(path):
            self._list(path)
        else:
            self.dismiss(str(path))

    def _list(self, folder: Path) -> None:
        found, heading = [], str(folder)
        try:
            folder = folder.resolve()
            heading = str(folder)
            found = [path for path in folder.iterdir() if not path.name.startswith(".")]
        except OSError as error:
            heading = f"{heading}: {error.strerror}"
        found.sort(key=lambda path: (not _is_folder(path), path.name.lower()))
        self.query_one(Label).update(printable(heading))
        names = self.query_one(OptionList)
        names.set_options(
            Option(Content(printable(path.name) + "/" * _is_folder(path)), id=str(path))
            for path in [folder / "..", *found[:_MOST_LISTED]]
        )
        names.highlighted = 0


def _is_folder(path: Path) -> bool:
    with suppress(OSError):
        return path.is_dir()
    return False
