"""The one place that imports numpy, so that BLAS is told to keep to one thread as it loads."""

from .environment import ONE_THREAD, defaults

with defaults(ONE_THREAD):
    import numpy as np
    from numpy.typing import NDArray

__all__ = ["Boxes", "Flags", "Floats", "Ints", "np"]

Boxes = NDArray[np.uint32]
Flags = NDArray[np.bool_]
Floats = NDArray[np.floating]
Ints = NDArray[np.integer]
