"""Stock controls in their compact, one-line form."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Button, Footer, Input

from ...engine.errors import printable


class KeyButton(Button):
    """A button that shows the key that does the same."""

    BINDINGS = [Binding("space", "press", show=False)]

    def __init__(
        self, key: str, words: str, action: str, *, id: str | None = None, focus: bool = True
    ) -> None:
        super().__init__(self.labelled(key, words), action=action, id=id, compact=True)
        self.active_effect_duration = 0  # or a quick second press is ignored
        self.can_focus = focus

    @staticmethod
    def labelled(key: str, words: str) -> Content:
        """A label of a key and what it does."""
        return Content.assemble((f"{key} " if key else "", "bold"), words)


class KeyFooter(Footer):
    """A footer that is rebuilt only when its keys change, and not at every move of the focus."""

    def __init__(self, *, at_once: bool = False) -> None:
        """A stock footer waits for a frame. `at_once` suits keys that the focus does not change."""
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


class Field(Input):
    """A text field that spells out control characters, and sets no timer to blink."""

    def __init__(self, value: str = "", *, id: str | None = None) -> None:
        super().__init__(value, id=id, compact=True, max_length=1000)
        self.cursor_blink = False

    def validate_value(self, value: str) -> str:
        return printable(value)
