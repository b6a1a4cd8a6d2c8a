"""A ship's place as a *box*: a rectangle packed into 32 bits, so that numpy compares many at once.

From the lowest, the four bytes are top, left, 127 - bottom and 127 - right. One subtraction then
compares all four sides. Where ships may not touch, each box is one cell larger to the right and
down, so that two ships touch exactly when their boxes overlap.
"""

from functools import lru_cache

from .arrays import Boxes, Flags, np

NOWHERE = np.uint32(0x7F7F7F7F)  # for a ship not yet placed: it overlaps and holds nothing
_TOP_BITS = np.uint32(0x80808080)


@lru_cache(maxsize=8)
def cell_boxes(rows: int, width: int) -> Boxes:
    row, col = np.divmod(np.arange(rows * width, dtype=np.uint32), width)
    return np.asarray(row | col << 8 | 127 - row << 16 | 127 - col << 24)


def stretch(down: int, right: int) -> int:
    """Return what to subtract from a box to make it this much taller and wider."""
    return down << 16 | right << 24


def holds(outer: Boxes, inner: Boxes) -> Flags:
    """Whether each outer box contains its inner box.

    The top bit of each byte is set first, and survives the subtraction only if that side is inside.
    """
    spare = (inner | _TOP_BITS) - outer
    spare &= _TOP_BITS
    return np.equal(spare, _TOP_BITS)


def overlap(placed: Boxes, others: Boxes) -> Flags:
    """Whether each pair of boxes shares a cell.

    Each must start before the other ends. That is `holds`, with one box's start and end swapped.
    """
    return holds(placed, NOWHERE - (others >> 16 | others << 16))


def clear(layouts: Boxes, places: Boxes) -> Flags:
    """For each layout (a column of boxes) and each place, whether no ship is in the way."""
    return np.asarray(~overlap(layouts[:, :, None], places).any(0))
