"""Index arithmetic that the pooling kernels share."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import jax.numpy as jnp
import numpy as np

from pallas_kernels._geometry import Axis, Windows
from pallas_kernels._gpu.triton import divide


class Layout(NamedTuple):
    """Either data format seen as `[outer, *space, inner]`, where `inner` is 1 with channels first."""

    outer: int
    axes: tuple[Axis, ...]
    inner: int

    @classmethod
    def of(cls, shape: Sequence[int], windows: Windows) -> "Layout":
        axes = windows.axes
        if windows.is_global:  # One long axis has the same taps and positions, and wastes fewer lanes.
            axes = (Axis.spread(windows.taps, 1),)
        return cls(math.prod(shape[: windows.dims.start]), axes, math.prod(shape[windows.dims.stop :]))

    @property
    def inputs(self) -> tuple[int, ...]:
        return (self.outer, *(axis.size for axis in self.axes), self.inner)

    @property
    def outputs(self) -> tuple[int, ...]:
        return (self.outer, *(axis.count for axis in self.axes), self.inner)

    def vector_length(self, dtype: np.dtype) -> int:
        """How many lanes a thread should take: up to 16 bytes of channels, or with channels first 4 bytes.

        More outputs of one row would spread each load of a warp over several cache lines.
        """
        return max(math.gcd(self.inner, 16 // dtype.itemsize), 4 // dtype.itemsize)

    @property
    def window(self) -> tuple[int, ...]:
        return tuple(axis.taps for axis in self.axes)


def bounds(axis: Axis, window: Any) -> tuple[Any, Any]:
    """`axis.start(window)` and `axis.stop(window)`, for windows that are not negative."""
    if not axis.adaptive:
        return axis.start(window), axis.stop(window)
    return divide(window * axis.size, axis.count), divide((window + 1) * axis.size + axis.count - 1, axis.count)


def divisor(axis: Axis, window: Any, exclusive: bool) -> Any:
    """`axis.divisors(exclusive)[window]`, as a Python integer if all windows have the same."""
    divisors = axis.divisors(exclusive)
    if divisors.min() == divisors.max():
        return int(divisors[0])
    start, stop = bounds(axis, window)
    if axis.adaptive:
        return stop - start
    if exclusive:
        return jnp.minimum(stop, axis.size) - jnp.maximum(start, 0)
    return jnp.minimum(stop, axis.size + axis.after) - start
