"""Rectangles packed into 32 bits, so that one subtraction compares all four sides.

From the lowest, the bytes are top, left, 127 - bottom and 127 - right. Where ships may not touch,
a ship's box is one cell larger to the right and down: ships then touch just if boxes overlap.
"""

from .arrays import Boxes, Flags, Ints, np

NOWHERE = np.uint32(0x7F7F7F7F)
"""The box of a ship not yet placed. It overlaps nothing and holds nothing."""

_GUARDS = np.uint32(0x80808080)


def box(row: Ints, col: Ints, height: Ints | int = 1, width: Ints | int = 1) -> Boxes:
    return (row | col << 8 | 128 - row - height << 16 | 128 - col - width << 24).astype(np.uint32)


def sides(boxes: Boxes) -> tuple[Ints, Ints, Ints, Ints]:
    """Top and left, and the row and column just past the box."""
    wide = boxes.astype(np.int64)
    return wide & 255, wide >> 8 & 255, 128 - (wide >> 16 & 255), 128 - (wide >> 24)


def holds(outer: Boxes, inner: Boxes) -> Flags:
    """A byte's guard bit survives the subtraction just if that side is within bounds."""
    spare = (inner | _GUARDS) - outer
    spare &= _GUARDS
    return np.equal(spare, _GUARDS)


def overlap(placed: Boxes, others: Boxes) -> Flags:
    """Each box must start before the other ends: `holds`, with one box turned inside out."""
    return holds(placed, NOWHERE - (others >> 16 | others << 16))


def clear(layouts: Boxes, places: Boxes) -> Flags:
    """For each layout (a column of boxes) and each place: whether no ship is in the way."""
    blocked = np.zeros((layouts.shape[1], len(places)), bool)
    for ships in layouts:
        blocked |= overlap(ships[:, None], places)
    return ~blocked
