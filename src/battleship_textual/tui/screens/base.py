"""What every screen has in common."""

from typing import ClassVar, TypeVar

from textual.binding import Binding, BindingType
from textual.screen import ModalScreen, Screen

from ..commands import key
from ..widgets.lines import INKS

T = TypeVar("T")

HELP = key("question_mark", "help", "Help", "Rules and keys")
QUIT = key("q", "app.quit", "Quit", "Quit")
BACK = key("escape", "back", "Back", "Go back")


class Page(Screen[T]):
    """A screen that fills the terminal."""

    COMPONENT_CLASSES: ClassVar[set[str]] = INKS

    def explanation(self) -> tuple[str, list[str]]:
        """The heading and the sentences that the help shows above the keys."""
        raise NotImplementedError

    def action_back(self) -> None:
        self.dismiss()

    def action_help(self) -> None:
        from .help import HelpDialog

        self.app.push_screen(HelpDialog(self))


class Dialog(ModalScreen[T]):
    """A card over a page. The arrows move between its buttons."""

    COMPONENT_CLASSES: ClassVar[set[str]] = INKS
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss", show=False),
        Binding("q", "app.quit", show=False),
        Binding("ctrl+t", "app.switch_theme", show=False),
        Binding("ctrl+c", "app.quit", show=False, priority=True),
        Binding("right,down,l,j", "app.focus_next", show=False),
        Binding("left,up,h,k", "app.focus_previous", show=False),
    ]
