"""A letter means one thing everywhere, and a thing has one key and one name."""

import importlib
import pkgutil
from string import ascii_lowercase

from textual.binding import Binding
from textual.dom import DOMNode

from battleship_textual import tui
from battleship_textual.tui.common import keymap

NAMES = dict(value for value in vars(keymap).values() if isinstance(value, keymap.Key))
MARKS = {"PaperScreen": set("mxs"), "PuzzleScreen": set("wsxf")}
LETTERS = set(ascii_lowercase) - set("hjkl")


def our_bindings():
    for found in pkgutil.walk_packages(tui.__path__, f"{tui.__name__}."):
        for kind in vars(importlib.import_module(found.name)).values():
            if (
                isinstance(kind, type)
                and issubclass(kind, DOMNode)
                and kind.__module__ == found.name
            ):
                for binding in Binding.make_bindings(vars(kind).get("BINDINGS", [])):
                    yield kind.__name__, binding


def test_no_two_things_share_a_key_or_a_name():
    keys = [value for value in vars(keymap).values() if isinstance(value, keymap.Key)]
    assert len(keys) == len(NAMES) == len(set(NAMES.values()))
    assert set(NAMES) <= LETTERS


def test_every_letter_is_bound_under_the_name_that_the_map_gives_it():
    bound = {
        (binding.key, binding.description)
        for owner, binding in our_bindings()
        if binding.key in LETTERS - MARKS.get(owner, set())
    }
    assert bound == set(NAMES.items())


def test_no_other_letter_does_what_the_map_names():
    named = {binding.key for _, binding in our_bindings() if binding.description in NAMES.values()}
    assert named - set(NAMES) <= {"enter"}


def test_hjkl_only_go_where_the_arrows_go():
    arrows = dict(zip("hjkl", ("left", "down", "up", "right"), strict=True))
    actions = {(owner, binding.key): binding.action for owner, binding in our_bindings()}
    for (owner, key), action in actions.items():
        if key in arrows:
            assert actions.get((owner, arrows[key]), f"cursor_{arrows[key]}") == action


def test_escape_only_goes_back():
    actions = {binding.action for _, binding in our_bindings() if binding.key == "escape"}
    assert actions == {"back", "dismiss"}
