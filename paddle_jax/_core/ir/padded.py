"""A result that stays on its device with room to spare, for the next program that is shared among sizes."""

from __future__ import annotations

from typing import Any

import jax
import numpy as np


class Padded:
    """The first `shape` elements of `stored`. The rest of that may hold anything."""

    __slots__ = ("__weakref__", "dtype", "shape", "stored")
    # Until there is one, nothing looks for them.
    in_use = False

    def __init__(self, stored: jax.Array, shape: tuple[int, ...]) -> None:
        self.stored, self.shape, self.dtype = stored, shape, stored.dtype
        Padded.in_use = True

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> np.ndarray:
        return np.array(np.asarray(self.stored)[tuple(map(slice, self.shape))], dtype)
