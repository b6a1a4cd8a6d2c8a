"""Stock controls in their compact, one-line form."""

from textual import on, widgets
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widgets import Footer, OptionList

from .text import lines


class Button(widgets.Button, inherit_css=False):
    """A stock button that has only the style of our sheets, and answers every press.

    The stock style would add 70 ms to the start of a large board, and lay it out again at each
    move of the mouse. The class keeps the stock name, so that the selector `Button` finds it.
    """

    def on_mount(self) -> None:
        self.active_effect_duration = 0  # or a quick second press is ignored


class KeyButton(Button):
    """A button that shows the key that does the same."""

    BINDINGS = [Binding("space", "press", show=False)]

    def __init__(
        self, key: str, words: str, action: str, *, id: str | None = None, focus: bool = True
    ) -> None:
        super().__init__(self.labelled(key, words), action=action, id=id)
        self.can_focus = focus

    @staticmethod
    def labelled(key: str, words: str) -> Content:
        return Content.assemble((f"{key} " if key else "", "bold"), words)


class KeyFooter(Footer):
    """A footer that is rebuilt only when its keys change.

    A stock one is rebuilt at every move of the focus, and keeps all its old keys in memory.
    """

    def __init__(self, *, at_once: bool = False) -> None:
        """`at_once` spares a second frame, of 65 ms, where the focus does not change the keys."""
        super().__init__(compact=True)
        self._at_once = at_once
        self._keys: list[tuple[Binding, bool]] | None = None

    def compose(self) -> ComposeResult:
        if self._at_once and self._keys is None:
            self.bindings_changed(self.screen)
            self._keys = self._keys_now()
        return super().compose()

    async def recompose(self) -> None:
        """Rebuild the keys if any has changed, unless the screen was closed since it asked."""
        if self.is_attached and (keys := self._keys_now()) != self._keys:
            self._keys = keys
            await super().recompose()
            # Each key is bound to `compact`, which lets go of the old ones only when it changes.
            self.mutate_reactive(Footer.compact)

    def _keys_now(self) -> list[tuple[Binding, bool]]:
        return [
            (active.binding, active.enabled)
            for key, active in self.screen.active_bindings.items()
            if active.binding.show or key == self.app.COMMAND_PALETTE_BINDING
        ]


class ListBox(OptionList, inherit_bindings=False):
    """A list in a border, which leaves Enter and the sideways arrows to its page."""

    DEFAULT_CLASSES = "panel"
    BINDINGS = [
        Binding("down,j", "cursor_down", show=False),
        Binding("up,k", "cursor_up", show=False),
        Binding("home,pageup", "first", show=False),
        Binding("end,pagedown", "last", show=False),
    ]


class CardList(ListBox):
    """A short list whose options share its height. A subclass draws each of them."""

    _drawn_for = Size()

    def card(self, index: int, space: Size) -> list[Content]:
        """The lines of one option."""
        raise NotImplementedError

    def render_lines(self, crop: Region) -> list[Strip]:
        if self.size != self._drawn_for:  # on a Resize, the bare names would flash up first
            self.draw_cards()
        return super().render_lines(crop)

    @on(OptionList.OptionHighlighted)
    def draw_cards(self) -> None:
        self._drawn_for = self.size
        space = Size(self.size.width - 1, self.size.height // self.option_count)
        for index in range(self.option_count if self.size else 0):
            rows = self.card(index, space)
            spare = max(0, space.height - len(rows))
            above, below = [" "] * (spare // 2), [" "] * (spare - spare // 2)
            self.replace_option_prompt_at_index(index, lines([*above, *rows, *below]))
