"""A board of real buttons that stays quick at 100x100. See docs/architecture.md."""

from .board import Board

__all__ = ["Board"]
