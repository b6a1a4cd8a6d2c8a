"""Keys: the bindings that footer, help and palette all list, and one name for each key."""

from dataclasses import replace
from typing import Any

from textual import events
from textual.binding import Binding
from textual.screen import Screen

from . import keymap

MOVEMENT = Binding.Group("Move")
"""The keys that only move about. The help lists them, and the palette does not."""

# What some terminals call a key, beside the name that it is bound by, and its character.
_SYNONYMS = {
    "ctrl+j": ("enter", "\r"),  # as Enter arrives if it is typed while the app starts
    "divide": ("slash", "/"),
    "subtract": ("minus", "-"),
}
# Where the shortcuts other than Ctrl+C are on Cyrillic and Greek keyboards.
_LATIN = dict(zip("зπеτяζмωчχфαуεгθ", "ppttzzvvxxaaeeuu", strict=True))


def command(
    keys: str, action: str, label: str, meaning: str, *, show: bool = True, shown: str | None = None
) -> Binding:
    """A binding with `label` in the footer, and `meaning` in the help and the palette."""
    return Binding(keys, action, label, show=show, key_display=shown, tooltip=meaning)


def movement(keys: str, action: str, meaning: str, shown: str, label: str = "") -> Binding:
    """A binding that moves a cursor. It is in the help, and with a label in the footer."""
    binding = command(keys, action, label, meaning, show=bool(label), shown=shown)
    return replace(binding, group=MOVEMENT)


HELP = command("question_mark", "help", "Help", "Rules and keys")
QUIT = keymap.QUIT.bind("app.quit", "Quit")
PAGE_KEYS = command("escape", "back", "Back", "Go back"), HELP, QUIT
"""The last bindings of most pages."""
FRONT = keymap.FRONT.bind("app.setup", "Go to the front screen")
HISTORY = keymap.HISTORY.bind("app.history", "History and statistics", show=False)


def listed(screen: Screen[Any]) -> list[Binding]:
    """The screen's actions that can be taken now, each once."""
    bindings: dict[str, Binding] = {}
    for active in screen.active_bindings.values():
        if active.binding.tooltip:
            bindings.setdefault(active.binding.tooltip, active.binding)
    return list(bindings.values())


def standard_key(event: events.Key) -> events.Key:
    """The key by the name it is bound by, whatever Caps Lock, the keypad or the layout do."""
    if event.key in _SYNONYMS:
        return events.Key(*_SYNONYMS[event.key])
    modifier, _, key = event.key.rpartition("+")
    if len(key) != 1:
        return event
    if modifier == "ctrl" and not key.isascii():
        # The terminal does not say where the key lies. Ctrl+C must work, and loses nothing.
        return events.Key(f"ctrl+{_LATIN.get(key.lower(), 'c')}", None)
    if modifier == "ctrl" or not modifier:
        return events.Key(event.key.lower(), event.character)
    return event
