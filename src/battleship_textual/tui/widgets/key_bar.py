"""The footer. Textual's own rebuilds its widgets, and the whole layout, at each change of focus."""

from collections.abc import Sequence

from textual import events
from textual.binding import Binding

from .lines import Lines, Row, span_width

_GAP = "  "
_LAST = {"help": 1, "app.quit": 2}


class KeyBar(Lines):
    """The keys that work now. A click on one presses it."""

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.redraw())

    def rows(self, width: int) -> Sequence[Row]:
        return [[span for _, spans in self._entries(width) for span in spans]]

    def on_click(self, click: events.Click) -> None:
        x = click.x - self.gutter.left
        for binding, spans in self._entries(self.size.width):
            x -= span_width(spans)
            if x < 0:
                if binding:
                    self.app.simulate_key(binding.key)
                return

    def _entries(self, width: int) -> list[tuple[Binding | None, Row]]:
        active = self.screen.active_bindings
        shown: dict[str, Binding] = {}
        for _, binding, _, _ in active.values():
            if binding.show:
                shown.setdefault(binding.action, binding)
        entries: list[tuple[Binding | None, Row]] = []
        for binding in sorted(shown.values(), key=lambda shown: _LAST.get(shown.action, 0)):
            entries += [(binding, self._spans(binding)), (None, [(_GAP, "")])]
        if self.screen.is_modal:
            return entries
        menu = active[self.app.COMMAND_PALETTE_BINDING].binding
        last = self._spans(menu)
        spare = width - span_width(last) - sum(span_width(spans) for _, spans in entries)
        return entries if spare < 0 else [*entries, (None, [(" " * spare, "")]), (menu, last)]

    def _spans(self, binding: Binding) -> Row:
        name = self.app.get_key_display(binding)
        return [(name, "key"), (f" {binding.description}", "")]
