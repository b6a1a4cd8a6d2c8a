"""A board of real buttons that stays quick at 100x100. See docs/architecture.md."""

from .board import SCROLL_KEYS, Board

__all__ = ["SCROLL_KEYS", "Board"]
