"""The one place that imports numpy, so that BLAS is told to keep to one thread as it loads."""

from collections.abc import Sequence
from typing import TypeAlias

from .environment import ONE_THREAD, defaults

with defaults(ONE_THREAD):
    import numpy as np
    from numpy.typing import NDArray

__all__ = ["Boxes", "Flags", "Floats", "Ints", "Rng", "np", "unpack"]

Boxes = NDArray[np.uint32]
Flags = NDArray[np.bool_]
Floats = NDArray[np.floating]
Ints = NDArray[np.integer]
Rng: TypeAlias = "np.random.Generator"  # quoted, so that numpy.random loads only when it is used


def unpack(masks: Sequence[int], size: int) -> Flags:
    """Turn each bit mask into a row of `size` booleans."""
    octets = (size + 7) // 8
    packed = np.frombuffer(b"".join([mask.to_bytes(octets, "little") for mask in masks]), np.uint8)
    table = packed.reshape(len(masks), octets)
    return np.unpackbits(table, axis=1, count=size, bitorder="little").view(bool)
