"""Initializers that draw no random numbers."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from ..._core.access import array_of, dtype_of
from ..._core.dispatch import mutation
from ..._core.dispatch.convert import to_value
from ..._core.ir.value import Shape
from ..._core.tensor import Tensor, wrap
from ._base import Initializer


class ConstantInitializer(Initializer):
    def __init__(self, value: float = 0.0, force_cpu: bool = False) -> None:
        if value is None:
            raise ValueError("Constant: value must not be None.")
        self._value = value

    def _values(self, shape: Shape, dtype: np.dtype) -> np.ndarray:
        return np.broadcast_to(np.asarray(self._value).reshape(()), shape)


class Constant(ConstantInitializer):
    """Every element is `value`.

    Pass it as a layer's `weight_attr` or `bias_attr`, or call it on a parameter to overwrite that.

    Example:
        >>> paddle.nn.Linear(1, 2, weight_attr=paddle.nn.initializer.Constant(3.0)).weight.tolist()
        [[3.0, 3.0]]
    """

    def __init__(self, value: float = 0.0) -> None:
        super().__init__(value)


class NumpyArrayInitializer(Initializer):
    def __init__(self, value: np.ndarray) -> None:
        if not isinstance(value, np.ndarray):
            raise AssertionError(f"NumpyArrayInitializer takes a numpy.ndarray, got {type(value).__name__}.")
        self._value = value

    def forward(self, param: Tensor, block: Any = None) -> None:
        mutation.overwrite(param, wrap(to_value(self._value, dtype_of(param))))


class Assign(NumpyArrayInitializer):
    """A copy of `value` in the parameter's dtype. The parameter takes the shape of `value`.

    Args:
        value: A NumPy array, a nested list or a Tensor.

    Example:
        >>> paddle.nn.Linear(1, 2, weight_attr=paddle.nn.initializer.Assign([[1, 2]])).weight.tolist()
        [[1.0, 2.0]]
    """

    def __init__(self, value: Any, name: str | None = None) -> None:
        if not isinstance(value, np.ndarray | list | tuple | Tensor):
            raise TypeError(f"Assign takes an ndarray, list, tuple or Tensor, got {type(value).__name__}.")
        super().__init__(array_of(value) if isinstance(value, Tensor) else np.asarray(value))


class Dirac(Initializer):
    """A convolution kernel that passes channels through unchanged, within each of `groups`."""

    def __init__(self, groups: int = 1, name: str | None = None) -> None:
        if not isinstance(groups, int) or groups < 1:
            raise AssertionError(f"Dirac: groups must be a positive int, got {groups!r}.")
        self._groups = groups

    def _values(self, shape: Shape, dtype: np.dtype) -> np.ndarray:
        if len(shape) not in (3, 4, 5) or shape[0] % self._groups:
            raise AssertionError(
                f"Dirac needs 3 to 5 axes, the first divisible by {self._groups}; got shape {list(shape)}."
            )
        kernel = np.zeros(shape, np.float32)
        identity = np.tile(np.eye(shape[0] // self._groups, shape[1]), (self._groups, 1))
        centre: Any = (..., *(size // 2 for size in shape[2:]))
        kernel[centre] = identity
        return kernel


class Bilinear(Initializer):
    """The kernel with which a transposed convolution interpolates bilinearly."""

    def _values(self, shape: Shape, dtype: np.dtype) -> np.ndarray:
        if len(shape) != 4 or shape[2] != shape[3]:
            raise ValueError(f"Bilinear needs four axes and a square kernel, got shape {list(shape)}.")
        size = shape[3]
        factor = math.ceil(size / 2)
        centre = (2 * factor - 1 - factor % 2) / (2 * factor)
        tent = 1 - np.abs(np.arange(size) / factor - centre)
        return np.broadcast_to(np.outer(tent, tent), shape)
