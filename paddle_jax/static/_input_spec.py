"""InputSpec: the shape, dtype and name of an input."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from .._core import dtypes
from .._core.dtypes import DTypeLike
from .._core.tensor import Tensor


def _sizes(shape: Any) -> tuple[int, ...]:
    if not isinstance(shape, list | tuple):
        raise TypeError(f"InputSpec: shape must be a list or tuple, got {type(shape).__name__}.")
    for size in shape:
        if not isinstance(size, int | np.integer | None):
            raise ValueError(f"InputSpec: each size must be an int or None, got {size!r}.")
    return tuple(-1 if size is None or int(size) < 0 else int(size) for size in shape)


class InputSpec:
    """Describes an input. A size of None or -1 may be anything.

    Args:
        shape: A list of sizes. None is stored as -1.
        dtype: A dtype or its name.
        name: What the input is called in a saved model.
        stop_gradient: Whether no gradient flows to it.

    Example:
        >>> paddle.static.InputSpec([None, 3], "float32", "image").shape
        (-1, 3)
    """

    def __init__(
        self,
        shape: Sequence[int | None],
        dtype: DTypeLike = "float32",
        name: str | None = None,
        stop_gradient: bool = False,
    ) -> None:
        self.shape, self.name, self.stop_gradient = _sizes(shape), name, stop_gradient
        self.dtype: Any = None if dtype is None else dtypes.PUBLIC[dtypes.as_numpy(dtype)]

    @classmethod
    def from_tensor(cls, tensor: Tensor, name: str | None = None) -> InputSpec:
        if not isinstance(tensor, Tensor):
            raise ValueError(f"InputSpec.from_tensor takes a Tensor, got {type(tensor).__name__}.")
        return cls(tensor.shape, tensor.dtype, name or tensor.name)

    @classmethod
    def from_numpy(cls, ndarray: np.ndarray, name: str | None = None) -> InputSpec:
        return cls(ndarray.shape, ndarray.dtype, name)

    def batch(self, batch_size: int | Sequence[int]) -> InputSpec:
        """Put an axis of `batch_size` in front, in place."""
        sizes = list(batch_size) if isinstance(batch_size, list | tuple) else [batch_size]
        if len(sizes) != 1:
            raise ValueError(f"InputSpec.batch takes one size, got {batch_size}.")
        if not isinstance(sizes[0], int):
            raise TypeError(f"InputSpec.batch takes an int, got {type(sizes[0]).__name__}.")
        self.shape = (sizes[0], *self.shape)
        return self

    def unbatch(self) -> InputSpec:
        """Remove the first axis, in place."""
        if not self.shape:
            raise ValueError("InputSpec.unbatch needs an axis to remove.")
        self.shape = self.shape[1:]
        return self

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash((self.shape, self.dtype, self.stop_gradient))

    def __repr__(self) -> str:
        details = f"shape={self.shape}, dtype={self.dtype}, name={self.name}, stop_gradient={self.stop_gradient}"
        return f"{type(self).__name__}({details})"
