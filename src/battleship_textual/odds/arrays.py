"""The one place that imports numpy, so that BLAS is told to keep to one thread first.

The matrices are small: more threads only fight the interface and each other for the cores.
"""

import os

for _library in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
    os.environ[_library] = "1"

import numpy as np  # noqa: E402
from numpy.typing import NDArray  # noqa: E402

__all__ = ["Boxes", "Flags", "Floats", "Ints", "np"]

Boxes = NDArray[np.uint32]
Flags = NDArray[np.bool_]
Floats = NDArray[np.floating]
Ints = NDArray[np.integer]
