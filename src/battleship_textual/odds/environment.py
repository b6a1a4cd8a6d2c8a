"""The environment variables that numpy is loaded with. Importing this does not load numpy."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

# The matrices are small: more threads only fight the interface and each other for the cores.
ONE_THREAD = dict.fromkeys(
    ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS", "OMP_NUM_THREADS"), "1"
)


@contextmanager
def defaults(variables: Mapping[str, str]) -> Iterator[None]:
    """Set those environment variables that the caller has not, and unset them afterwards."""
    added = {name: value for name, value in variables.items() if name not in os.environ}
    os.environ.update(added)
    try:
        yield
    finally:
        for name in added:
            os.environ.pop(name, None)
