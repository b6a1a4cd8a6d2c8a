"""What shows while the terminal is too small to play in."""

from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.screen import ModalScreen

_SMALLEST = Size(76, 20)


def is_too_small(size: Size) -> bool:
    return size.width < _SMALLEST.width or size.height < _SMALLEST.height


class TooSmall(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("q,ctrl+c", "app.quit", priority=True),
    ]

    def render(self) -> str:
        width, height = self.size
        return (
            f"The terminal is too small: {width}x{height}.\n"
            f"Make it at least {_SMALLEST.width}x{_SMALLEST.height} to go on, or press q to quit."
        )
