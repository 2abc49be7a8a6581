"""Initializers that draw from the stream which `paddle.seed` sets."""

from __future__ import annotations

import math

import numpy as np

from ..._core import dtypes, random
from ..._core.dispatch.convert import aligned
from ..._core.ir.value import Lazy, Shape, Value, quietly
from ._base import Initializer, calculate_gain, fans

_ELEMENTS_AT_A_TIME = 1 << 16


def _precision(dtype: np.dtype) -> np.dtype:
    return dtypes.FLOAT64 if dtype == dtypes.FLOAT64 else dtypes.FLOAT32


class _Drawn(Lazy):
    """Numbers whose key is taken at once. Most are never drawn, since a checkpoint is loaded over them."""

    __slots__ = ("_key", "_law", "_scale", "_shift")

    def __init__(self, law: str, shape: Shape, dtype: np.dtype, scale: float, shift: float, seed: int) -> None:
        super().__init__(shape, _precision(dtype))
        self._key, self._law, self._scale, self._shift = random.next_key(seed), law, float(scale), float(shift)
        if math.prod(shape) < _ELEMENTS_AT_A_TIME:
            self.get()

    def get(self) -> np.ndarray:
        """Piece by piece, so that a large table goes through memory once."""
        if self.data is None:
            values, draw = aligned(self.shape, self.dtype), getattr(np.random.default_rng(self._key), self._law)
            for first in range(0, values.size, _ELEMENTS_AT_A_TIME):
                piece = values.reshape(-1)[first : first + _ELEMENTS_AT_A_TIME]
                draw(dtype=piece.dtype, out=piece)
                quietly(np.add, quietly(np.multiply, piece, self._scale, piece), self._shift, piece)
            self.data = values
        return self.data  # type: ignore[no-any-return]


def _uniform(shape: Shape, dtype: np.dtype, low: float, high: float, seed: int) -> _Drawn:
    return _Drawn("random", shape, dtype, high - low, low, seed)


def _normal(shape: Shape, dtype: np.dtype, mean: float, std: float, seed: int) -> _Drawn:
    return _Drawn("standard_normal", shape, dtype, std, mean, seed)


def _centred(shape: Shape, dtype: np.dtype, gain: float, fan: float, uniform: bool, seed: int) -> _Drawn:
    """Mean 0 and variance `gain**2 / fan`."""
    std = gain / math.sqrt(fan) if fan else 0.0
    limit = math.sqrt(3) * std
    return _uniform(shape, dtype, -limit, limit, seed) if uniform else _normal(shape, dtype, 0, std, seed)


class UniformInitializer(Initializer):
    def __init__(
        self,
        low: float = -1.0,
        high: float = 1.0,
        seed: int = 0,
        diag_num: int = 0,
        diag_step: int = 0,
        diag_val: float = 1.0,
    ) -> None:
        if high < low:
            raise AssertionError(f"Uniform: high must be at least low, got low={low} and high={high}.")
        self._low, self._high, self._seed = low, high, seed
        self._diagonal, self._diag_val = np.arange(diag_num) * (diag_step + 1), diag_val

    def _values(self, shape: Shape, dtype: np.dtype) -> np.ndarray | Value:
        values = _uniform(shape, dtype, self._low, self._high, self._seed)
        if self._diagonal.size:
            values.get().flat[self._diagonal] = self._diag_val
        return values


class Uniform(UniformInitializer):
    """Uniform between `low` and `high`.

    Example:
        >>> weight = paddle.nn.Linear(4, 4, weight_attr=paddle.nn.initializer.Uniform(-0.1, 0.1)).weight
        >>> bool(weight.abs().max() <= 0.1)
        True
    """

    def __init__(self, low: float = -1.0, high: float = 1.0, name: str | None = None) -> None:
        super().__init__(low, high)


class NormalInitializer(Initializer):
    def __init__(self, loc: float = 0.0, scale: float = 1.0, seed: int = 0) -> None:
        self._mean, self._std_dev, self._seed = loc, scale, seed

    def _values(self, shape: Shape, dtype: np.dtype) -> np.ndarray | Value:
        if dtype not in dtypes.COMPLEXES:
            return _normal(shape, dtype, self._mean, self._std_dev, self._seed)
        real, imaginary = _normal((2, *shape), dtypes.FLOAT64, 0, self._std_dev / math.sqrt(2), self._seed).get()
        return real + 1j * imaginary + self._mean


class Normal(NormalInitializer):
    """Normal with the given mean and standard deviation.

    Args:
        mean, std: `std` is the standard deviation, not the variance.

    Example:
        >>> weight = paddle.nn.Linear(4, 4, weight_attr=paddle.nn.initializer.Normal(5.0, 0.02)).weight
        >>> round(weight.mean().item())
        5
    """

    def __init__(self, mean: float = 0.0, std: float = 1.0, name: str | None = None) -> None:
        super().__init__(mean, std)


class TruncatedNormalInitializer(Initializer):
    def __init__(
        self, loc: float = 0.0, scale: float = 1.0, seed: int = 0, a: float = -2.0, b: float = 2.0
    ) -> None:
        self._mean, self._std_dev, self._seed, self._a, self._b = loc, scale, seed, a, b

    def _values(self, shape: Shape, dtype: np.dtype) -> np.ndarray | Value:
        from scipy import special

        if not self._std_dev:
            return np.full(shape, np.clip(self._mean, self._a, self._b))
        low, high = ((bound - self._mean) / self._std_dev for bound in (self._a, self._b))
        side = -1 if low > 0 else 1  # the distribution function is only accurate in the lower tail
        quantiles = _uniform(
            shape, dtypes.FLOAT64, special.ndtr(side * low), special.ndtr(side * high), self._seed
        )
        return np.clip(side * special.ndtri(quantiles.get()) * self._std_dev + self._mean, self._a, self._b)


class TruncatedNormal(TruncatedNormalInitializer):
    """Normal, restricted to values between `a` and `b`. These are not in units of `std`.

    Args:
        mean, std: Those of the normal before it is cut. With a small `std`, the default bounds cut nothing.

    Example:
        >>> initializer = paddle.nn.initializer.TruncatedNormal(a=-0.5, b=0.5)
        >>> bool(paddle.nn.Linear(4, 4, weight_attr=initializer).weight.abs().max() <= 0.5)
        True
    """

    def __init__(
        self, mean: float = 0.0, std: float = 1.0, a: float = -2.0, b: float = 2.0, name: str | None = None
    ) -> None:
        super().__init__(mean, std, 0, a, b)


class XavierInitializer(Initializer):
    def __init__(
        self,
        uniform: bool = True,
        fan_in: float | None = None,
        fan_out: float | None = None,
        seed: int = 0,
        gain: float = 1.0,
    ) -> None:
        self._uniform, self._fan_in, self._fan_out, self._seed, self._gain = uniform, fan_in, fan_out, seed, gain

    def _values(self, shape: Shape, dtype: np.dtype) -> np.ndarray | Value:
        both = [own if given is None else given for own, given in zip(fans(shape), (self._fan_in, self._fan_out))]
        return _centred(shape, dtype, self._gain, sum(both) / 2 if all(both) else 0, self._uniform, self._seed)


class XavierUniform(XavierInitializer):
    """Uniform within `gain * sqrt(6 / (fan_in + fan_out))`.

    Args:
        fan_in, fan_out: By default the input and output features of the parameter, times a kernel's size.

    Example:
        >>> weight = paddle.nn.Linear(3, 3, weight_attr=paddle.nn.initializer.XavierUniform()).weight
        >>> bool(weight.abs().max() <= 1)
        True
    """

    def __init__(
        self, fan_in: float | None = None, fan_out: float | None = None, gain: float = 1.0, name: str | None = None
    ) -> None:
        super().__init__(True, fan_in, fan_out, 0, gain)


class XavierNormal(XavierInitializer):
    """Normal with standard deviation `gain * sqrt(2 / (fan_in + fan_out))`.

    Args:
        fan_in, fan_out: By default the input and output features of the parameter, times a kernel's size.

    Example:
        >>> weight = paddle.nn.Linear(100, 100, weight_attr=paddle.nn.initializer.XavierNormal()).weight
        >>> round(weight.std().item(), 1)
        0.1
    """

    def __init__(
        self, fan_in: float | None = None, fan_out: float | None = None, gain: float = 1.0, name: str | None = None
    ) -> None:
        super().__init__(False, fan_in, fan_out, 0, gain)


class MSRAInitializer(Initializer):
    def __init__(
        self,
        uniform: bool = True,
        fan_in: float | None = None,
        seed: int = 0,
        negative_slope: float = 0,
        nonlinearity: str = "relu",
        mode: str = "fan_in",
    ) -> None:
        if mode not in ("fan_in", "fan_out") or (mode == "fan_out" and fan_in is not None):
            raise ValueError(f'mode must be "fan_in", or "fan_out" without a fan_in; got {mode!r} and {fan_in}.')
        self._uniform, self._fan_in, self._seed, self._mode = uniform, fan_in, seed, mode
        self._negative_slope, self._nonlinearity = negative_slope, nonlinearity

    def _values(self, shape: Shape, dtype: np.dtype) -> np.ndarray | Value:
        fan = fans(shape)[self._mode == "fan_out"] if self._fan_in is None else self._fan_in
        gain = calculate_gain(self._nonlinearity, self._negative_slope)
        return _centred(shape, dtype, gain, fan, self._uniform, self._seed)


class KaimingUniform(MSRAInitializer):
    """Uniform within `gain * sqrt(3 / fan)`, with the gain of `nonlinearity`.

    Args:
        fan_in: Overrides the fan, which by default comes from the parameter's shape.
        negative_slope: That of "leaky_relu".
        nonlinearity: The activation that follows; "relu" has a gain of `sqrt(2)`.
        mode: "fan_in" or "fan_out": which fan to use.

    Example:
        >>> weight = paddle.nn.Linear(6, 4, weight_attr=paddle.nn.initializer.KaimingUniform()).weight
        >>> bool(weight.abs().max() <= 1)
        True
    """

    def __init__(
        self,
        fan_in: float | None = None,
        negative_slope: float = 0.0,
        nonlinearity: str = "relu",
        mode: str = "fan_in",
    ) -> None:
        super().__init__(True, fan_in, 0, negative_slope, nonlinearity, mode)


class KaimingNormal(MSRAInitializer):
    """Normal with standard deviation `gain / sqrt(fan)`, with the gain of `nonlinearity`.

    Args:
        fan_in: Overrides the fan, which by default comes from the parameter's shape.
        negative_slope: That of "leaky_relu".
        nonlinearity: The activation that follows; "relu" has a gain of `sqrt(2)`.
        mode: "fan_in" or "fan_out": which fan to use.

    Example:
        >>> weight = paddle.nn.Linear(200, 50, weight_attr=paddle.nn.initializer.KaimingNormal()).weight
        >>> round(weight.std().item(), 1)
        0.1
    """

    def __init__(
        self,
        fan_in: float | None = None,
        negative_slope: float = 0.0,
        nonlinearity: str = "relu",
        mode: str = "fan_in",
    ) -> None:
        super().__init__(False, fan_in, 0, negative_slope, nonlinearity, mode)


class Orthogonal(Initializer):
    """`gain` times a random matrix with orthonormal rows or columns; axes after the first count as one."""

    def __init__(self, gain: float = 1.0, name: str | None = None) -> None:
        self._gain = gain

    def _values(self, shape: Shape, dtype: np.dtype) -> np.ndarray | Value:
        if len(shape) < 2:
            raise AssertionError(f"Orthogonal needs at least two axes, got shape {list(shape)}.")
        rows, columns = shape[0], math.prod(shape[1:])
        q, r = np.linalg.qr(_normal((max(rows, columns), min(rows, columns)), dtype, 0, 1, 0).get())
        q = q * np.sign(np.diagonal(r))  # without this, QR's sign convention would bias the draw
        return self._gain * (q.T if rows < columns else q).reshape(shape)
