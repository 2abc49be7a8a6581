"""Where pooling windows and stft frames lie. These values are the parameters of the primitives."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np


def _longest_share(size: int, count: int) -> int:
    """The length of the longest range `[floor(i * size / count), ceil((i + 1) * size / count))`."""
    # Sizes may be symbolic, on which Euclid's algorithm never ends. Any common divisor gives an upper bound.
    divisors = range(count, 0, -1) if isinstance(count, int | np.integer) else [1]
    shared = next(each for each in divisors if each == 1 or (count % each == 0 and size % each == 0))
    return -(-(size + count - shared) // count)


@dataclass(frozen=True)
class Axis:
    """The `count` windows along a spatial axis of `size` elements, each at most `taps` long.

    They slide by `stride` from `-before`; if `adaptive`, they share the axis out evenly instead.
    """

    size: int
    count: int
    taps: int
    stride: int = 1
    before: int = 0
    after: int = 0
    adaptive: bool = False

    @classmethod
    def sliding(cls, size: int, taps: int, stride: int, before: int, after: int, ceil_mode: bool) -> "Axis":
        room = size + before + after - taps + (stride - 1 if ceil_mode else 0)
        return cls(size, room // stride + 1, taps, stride, before, after)

    @classmethod
    def spread(cls, size: int, count: int) -> "Axis":
        if size % count == 0:
            return cls(size, count, size // count, size // count)
        return cls(size, count, _longest_share(size, count), adaptive=True)

    def start(self, window: Any) -> Any:
        """The position of a window's first tap, which is negative in the leading padding."""
        return window * self.size // self.count if self.adaptive else window * self.stride - self.before

    def stop(self, window: Any) -> Any:
        if self.adaptive:
            return ((window + 1) * self.size + self.count - 1) // self.count
        return self.start(window) + self.taps

    def last_window(self, position: np.ndarray) -> np.ndarray:
        """The last window that starts at or before each position."""
        if self.adaptive:
            return ((position + 1) * self.count - 1) // self.size
        return np.minimum((position + self.before) // self.stride, self.count - 1)

    @property
    def overlap(self) -> int:
        """The most windows that can share one element."""
        if self.adaptive:
            return _longest_share(self.count, self.size)
        return min(-(-self.taps // self.stride), self.count)

    @property
    def overhang(self) -> int:
        """How far the last window reaches past the end; negative if it leaves elements unread."""
        return self.stop(self.count - 1) - self.size

    @property
    def is_tiled(self) -> bool:
        """Whether the windows are back to back, so that a reshape separates them."""
        return not self.adaptive and (self.taps == self.stride or self.count == 1)

    def divisors(self, exclusive: bool) -> np.ndarray:
        """What each window's sum is divided by. A window that misses the input gets zero or less."""
        windows = np.arange(self.count)
        low, high = (0, self.size) if exclusive else (-self.before, self.size + self.after)
        return np.minimum(self.stop(windows), high) - np.maximum(self.start(windows), low)


@dataclass(frozen=True)
class Windows:
    """The pooling windows over all spatial axes. Taps are numbered in row-major order within a window."""

    axes: tuple[Axis, ...]
    channels_last: bool

    @property
    def dims(self) -> range:
        """The array dimension of each spatial axis."""
        first = 1 if self.channels_last else 2
        return range(first, first + len(self.axes))

    def numbered(self) -> list[tuple[int, Axis]]:
        return list(zip(self.dims, self.axes))

    @property
    def is_global(self) -> bool:
        """Whether there is one window, and it is exactly the input."""
        return all(a.count == 1 and a.taps == a.size and a.before == 0 for a in self.axes)

    @property
    def taps(self) -> int:
        return math.prod(axis.taps for axis in self.axes)

    @property
    def tap_dtype(self) -> np.dtype:
        return np.dtype(np.int8 if self.taps <= 127 else np.int32)

    def pooled_shape(self, shape: Sequence[int]) -> tuple[int, ...]:
        return self._with_space(shape, [axis.count for axis in self.axes])

    def input_shape(self, shape: Sequence[int]) -> tuple[int, ...]:
        return self._with_space(shape, [axis.size for axis in self.axes])

    def _with_space(self, shape: Sequence[int], space: Sequence[int]) -> tuple[int, ...]:
        return (*shape[: self.dims.start], *space, *shape[self.dims.stop :])


@dataclass(frozen=True)
class Frames:
    """Frames of `n_fft` samples, `hop` apart, over a signal with `pad` samples added at each end."""

    length: int
    n_fft: int
    hop: int
    pad: int
    reflect: bool
    onesided: bool

    @property
    def count(self) -> int:
        return (self.length + 2 * self.pad - self.n_fft) // self.hop + 1

    @property
    def bins(self) -> int:
        return self.n_fft // 2 + 1 if self.onesided else self.n_fft
