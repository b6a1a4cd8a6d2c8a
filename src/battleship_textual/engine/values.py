"""Checking what a program passes to the library, where no parser has been at it first."""

import operator
from collections.abc import Iterable
from typing import SupportsIndex, TypeVar

from .errors import BattleshipError, RulesError, printable

T = TypeVar("T")


def integer(value: SupportsIndex, what: str, error: type[BattleshipError] = RulesError) -> int:
    """Return any integer as an `int`, since numpy's own overflow in bit masks without a word."""
    try:
        return operator.index(value)
    except TypeError:
        raise error(f"{what} must be an integer, not {_shown(value)}.") from None


def listed(
    values: Iterable[T], what: str, error: type[BattleshipError] = RulesError
) -> tuple[T, ...]:
    """Return the items of anything iterable but text."""
    try:
        items = None if isinstance(values, str) else iter(values)
    except TypeError:
        items = None
    if items is None:
        raise error(f"{what} must be a list, not {_shown(values)}.")
    return tuple(items)


def flag(value: object, what: str) -> bool:
    """Return anything that equals True or False as a `bool`."""
    if isinstance(value, Iterable) or value not in (True, False):
        raise RulesError(f"{what} must be True or False, not {_shown(value)}.")
    return bool(value)


def _shown(value: object) -> str:
    return printable(repr(value), 40)
