"""Python's `multiprocessing`. Tensors cross between processes by value, through pickle, not in shared memory."""

import multiprocessing
from multiprocessing import *  # noqa: F403

__all__ = list(multiprocessing.__all__)
