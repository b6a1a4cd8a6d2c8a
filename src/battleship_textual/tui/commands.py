"""Each screen's bindings are its one table of actions: footer, help and palette all read it."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from textual.app import SystemCommand
from textual.binding import Binding
from textual.dom import DOMNode
from textual.screen import Screen


def key(
    keys: str, action: str, label: str, meaning: str, *, show: bool = True, shown: str | None = None
) -> Binding:
    """A binding that is listed: `label` in the footer, `meaning` in the help and the palette."""
    return Binding(keys, action, label, show=show, key_display=shown, tooltip=meaning)


def listed(screen: Screen[Any]) -> Iterator[tuple[DOMNode, Binding]]:
    """The screen's actions that can be taken now, whichever widget has the focus."""
    seen = set()
    for node in (*screen.query(".has-keys"), screen, screen.app):
        for _, binding in node._bindings:
            name = binding.action.partition("(")[0]
            if binding.tooltip and binding.tooltip not in seen and node.check_action(name, ()):
                seen.add(binding.tooltip)
                yield node, binding


def palette_commands(screen: Screen[Any]) -> Iterator[SystemCommand]:
    app = screen.app
    for node, binding in listed(screen):
        if not binding.action.startswith(("command_palette", "move", "page")):
            run = partial(app.run_action, binding.action, node)
            yield SystemCommand(binding.tooltip, f"Key: {app.get_key_display(binding)}", run)
