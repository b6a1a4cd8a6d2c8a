"""What every screen has in common."""

from pathlib import Path
from typing import ClassVar, TypeVar

from textual._styles_cache import StylesCache
from textual.binding import Binding, BindingType
from textual.screen import ModalScreen, Screen

from ..commands import key
from ..compositor import SparingCompositor
from ..styles import STYLES
from ..widgets.lines import INKS

T = TypeVar("T")

_WIDTHS = [(0, "-narrow"), (120, "-wide")]
_HEIGHTS = [(0, "-short"), (34, "-tall")]

HELP = key("question_mark", "help", "Help", "Rules and keys")
QUIT = key("q", "app.quit", "Quit", "Quit")
BACK = key("escape", "back", "Back", "Go back")


class Page(Screen[T]):
    """Styles may ask whether a screen is -narrow or -wide, and -short or -tall."""

    COMPONENT_CLASSES: ClassVar[set[str]] = INKS
    CSS_PATH: ClassVar[Path | None] = STYLES / "screens.tcss"
    HORIZONTAL_BREAKPOINTS = _WIDTHS
    VERTICAL_BREAKPOINTS = _HEIGHTS

    def __init__(self, classes: str | None = None) -> None:
        super().__init__(classes=classes)
        self._compositor = SparingCompositor()
        # Textual sets these only after a first layout, which would then be done again.
        for length, steps in zip(self.app.size, (_WIDTHS, _HEIGHTS), strict=True):
            self.add_class(*self._get_breakpoint_classes(length, steps), update=False)

    def on_unmount(self) -> None:
        # This cache of Textual's would keep the pictures of a thousand closed widgets alive.
        StylesCache.get_inner_outer.cache_clear()

    def explanation(self) -> tuple[str, list[str]]:
        """The heading and the sentences that the help shows above the keys."""
        raise NotImplementedError

    def action_back(self) -> None:
        self.dismiss()

    def action_help(self) -> None:
        from .help import HelpDialog

        self.app.push_screen(HelpDialog(self))


class Dialog(Page[T], ModalScreen[T]):
    """A card over another page. The arrows move between its buttons."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss", show=False),
        Binding("q", "app.quit", show=False),
        Binding("ctrl+t", "app.switch_theme", show=False),
        Binding("ctrl+c", "app.quit", show=False, priority=True),
        Binding("right,down,l,j", "app.focus_next", show=False),
        Binding("left,up,h,k", "app.focus_previous", show=False),
    ]
