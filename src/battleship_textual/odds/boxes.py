"""Rectangles packed into 32 bits, so that one subtraction compares all four sides.

From the lowest, the bytes are top, left, 127 - bottom and 127 - right. Where ships may not touch,
a ship's box is one cell larger to the right and down: ships then touch just if boxes overlap.
"""

from functools import lru_cache

from .arrays import Boxes, Flags, np

NOWHERE = np.uint32(0x7F7F7F7F)
"""The box of a ship not yet placed. It overlaps nothing and holds nothing."""

_GUARDS = np.uint32(0x80808080)


@lru_cache(maxsize=8)
def cell_boxes(rows: int, width: int) -> Boxes:
    """Return the box of each single cell, row after row."""
    row, col = np.divmod(np.arange(rows * width, dtype=np.uint32), width)
    return np.asarray(row | col << 8 | 127 - row << 16 | 127 - col << 24)


def stretch(down: int, right: int) -> int:
    """Return what to subtract from a box to make it this much taller and wider."""
    return down << 16 | right << 24


def holds(outer: Boxes, inner: Boxes) -> Flags:
    """Say whether each outer box contains its inner box.

    A byte's guard bit survives the subtraction only if that side is within bounds.
    """
    spare = (inner | _GUARDS) - outer
    spare &= _GUARDS
    return np.equal(spare, _GUARDS)


def overlap(placed: Boxes, others: Boxes) -> Flags:
    """Say whether each pair of boxes shares a cell.

    Each must start before the other ends, which is `holds` with one box turned inside out.
    """
    return holds(placed, NOWHERE - (others >> 16 | others << 16))


def clear(layouts: Boxes, places: Boxes) -> Flags:
    """Say for each layout (a column of boxes) and each place whether no ship is in the way."""
    return np.asarray(~overlap(layouts[:, :, None], places).any(0))
