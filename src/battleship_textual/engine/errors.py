"""Errors whose text is written for the player, and checks on what a program passes in."""

import operator
from collections.abc import Iterable
from contextlib import suppress
from typing import SupportsIndex, TypeVar

T = TypeVar("T")

_YES = ("true", "yes", "y", "on", "1")


class BattleshipError(ValueError):
    """Something asked of the game cannot be done. The text says why."""


class RulesError(BattleshipError):
    """The rules cannot be played, or a layout does not fit them."""


class ShotError(BattleshipError):
    """A shot was refused, and cost nothing."""


def printable(text: str, limit: int | None = None) -> str:
    """Make the player's text safe to show, by spelling out its control characters."""
    if limit is not None and len(text) > limit:
        text = text[: limit - 3] + "..."
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def quoted(text: str) -> str:
    """Shorten and quote the player's text, for a message to cite."""
    return f"'{printable(text, 30)}'"


def integer(value: SupportsIndex, what: str, error: type[BattleshipError] = RulesError) -> int:
    """Return any whole number as an `int`, since numpy's overflow in bit masks without a word."""
    try:
        return operator.index(value)
    except TypeError:
        with suppress(TypeError, ValueError, OverflowError):
            if int(value) == value:  # 50.0, but neither 50.5 nor "50"
                return int(value)
    raise error(f"{what} must be an integer, not {_shown(value)}.")


def listed(
    values: Iterable[T], what: str, error: type[BattleshipError] = RulesError
) -> tuple[T, ...]:
    """Return the items of anything iterable, but not the characters of a text."""
    try:
        items = None if isinstance(values, str) and values else iter(values)
    except TypeError:
        items = None
    if items is None:
        raise error(f"{what} must be a list, not {_shown(values)}.")
    return tuple(items)


def flag(value: object, what: str) -> bool:
    """Return a value's truth, but refuse a text such as "no", which Python takes for true."""
    misleading = isinstance(value, str) and value and value.lower() not in _YES
    if not misleading:
        with suppress(ValueError):  # an array of several values has no truth
            return bool(value)
    raise RulesError(f"{what} must be True or False, not {_shown(value)}.")


def _shown(value: object) -> str:
    return printable(repr(value), 40)
