"""Whether a program has room to run."""

from typing import Any

import numpy as np

# For what libraries allocate beside XLA's own buffers.
_MARGIN, _SPARE_BYTES = 1.25, 16 << 20
_ALWAYS_FITS = 1 << 20


def surely_fits(size: int, device: Any) -> bool:
    """Whether `size` more bytes can be had on `device`."""
    if size < _ALWAYS_FITS:
        return True
    wanted = int(size * _MARGIN) + _SPARE_BYTES
    if device.platform != "cpu":
        stats = device.memory_stats()
        return not stats or stats["bytes_in_use"] + wanted <= stats["bytes_limit"]
    try:
        np.empty(wanted, np.uint8)  # never touched, so it costs addresses alone
    except MemoryError:
        return False
    return True


def ran_out(error: Exception) -> bool:
    return isinstance(error, MemoryError) or "RESOURCE_EXHAUSTED" in str(error) or "Out of memory" in str(error)
