"""Distributions on the real line that have a location and a scale."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from .. import autograd, ops
from .._core import dtypes
from .._core.tensor import Tensor
from . import _draws
from ._base import (
    Distribution,
    array_dtype,
    broadcast,
    checked,
    dtype_name,
    open_uniform,
    parameters,
    same_kind,
    sample_sizes,
)

_HALF_LOG_TWO_PI = 0.5 * math.log(2 * math.pi)


def _noise(shape: Sequence[int], dtype: Any, seed: int) -> Tensor:
    """Standard normal values; the same each time for a non-zero `seed`."""
    if not seed:
        return ops.randn(shape, dtype)
    if dtypes.as_numpy(dtype) in dtypes.COMPLEXES:
        real, imaginary = _noise([2, *shape], np.finfo(dtypes.as_numpy(dtype)).dtype, seed) * math.sqrt(0.5)
        return ops.complex(real, imaginary)
    centred = ops.uniform(shape, dtype, -1.0, 1.0, seed) + ops.finfo(dtype).eps / 2
    return centred.erfinv() * math.sqrt(2)


class Normal(Distribution):
    """The Gaussian with mean `loc` and standard deviation `scale`; circularly symmetric if `loc` is complex.

    As in Paddle, `sample` carries a gradient, as `rsample` does.

    Args:
        loc, scale: Numbers, arrays or tensors, which broadcast. `sample(shape)` puts `shape` before their axes.

    Example:
        >>> paddle.distribution.Normal([0.0, 1.0], 1.0).sample([5]).shape
        paddle.Size([5, 2])
    """

    def __init__(self, loc: Any, scale: Any, name: str | None = None) -> None:
        self.name = name or "Normal"
        self._complex_gaussian = loc.is_complex() if isinstance(loc, Tensor) else np.iscomplexobj(loc)
        if self._complex_gaussian:
            self.loc, self.scale = (
                each if isinstance(each, Tensor) else ops.to_tensor(each) for each in (loc, scale)
            )
            if not self.scale.is_floating_point():
                self.scale = self.scale.astype("float32")
        else:
            self.loc, self.scale = self._to_tensor(loc, scale, dtype=array_dtype(loc, scale))
        self.dtype = dtype_name(self.loc)
        super().__init__(broadcast(self.loc.real() if self._complex_gaussian else self.loc, self.scale)[0].shape)

    @property
    def mean(self) -> Tensor:
        return self.loc

    @property
    def variance(self) -> Tensor:
        return self.scale.square()

    def sample(self, shape: Sequence[int] = [], seed: int = 0) -> Tensor:
        return self.loc + self.scale * _noise(self._extend_shape(shape), self.dtype, seed)

    def rsample(self, shape: Sequence[int] = []) -> Tensor:
        return Normal.sample(self, shape)

    def entropy(self) -> Tensor:
        log_scale = self.scale.log().expand(self.batch_shape)
        if self._complex_gaussian:
            return 2 * log_scale + (1 + math.log(math.pi))
        return log_scale + (0.5 + _HALF_LOG_TWO_PI)

    def log_prob(self, value: Tensor) -> Tensor:
        z = (self._like(self.loc, value) - self.loc) / self.scale
        if self._complex_gaussian:
            return -(z.conj() * z) - (2 * self.scale.log() + math.log(math.pi))
        return -0.5 * z.square() - (self.scale.log() + _HALF_LOG_TWO_PI)

    def probs(self, value: Tensor) -> Tensor:
        return self.prob(value)

    def kl_divergence(self, other: Normal) -> Tensor:
        same_kind(self, other, Normal)
        if self._complex_gaussian != other._complex_gaussian:
            raise ValueError("There is no KL divergence between a real and a complex Normal.")
        ratio, z = (self.scale / other.scale).square(), (self.loc - other.loc) / other.scale
        spread = ratio - 1 - ratio.log()
        return z.conj() * z + spread if self._complex_gaussian else 0.5 * (z.square() + spread)


class Uniform(Distribution):
    """Uniform between `low` and `high`. As in Paddle, the density is 0 at both, and `sample` has a gradient."""

    def __init__(self, low: Any, high: Any, name: str | None = None) -> None:
        self.name = name or "Uniform"
        self.low, self.high = self._to_tensor(low, high, dtype=array_dtype(low, high))
        self.dtype = dtype_name(self.low)
        super().__init__(broadcast(self.low, self.high)[0].shape)

    @property
    def mean(self) -> Tensor:
        return (self.low + self.high) / 2

    @property
    def variance(self) -> Tensor:
        return (self.high - self.low).square() / 12

    def sample(self, shape: Sequence[int] = [], seed: int = 0) -> Tensor:
        fraction = ops.uniform(self._extend_shape(shape), self.dtype, 0.0, 1.0, seed)
        return self.low + (self.high - self.low) * fraction

    def rsample(self, shape: Sequence[int] = []) -> Tensor:
        return Uniform.sample(self, shape)

    def _is_inside(self, value: Tensor) -> Tensor:
        value = self._like(self.low, value)
        return ((self.low < value) & (value < self.high)).astype(self.dtype)

    def log_prob(self, value: Tensor) -> Tensor:
        return self._is_inside(value).log() - self.entropy()

    def probs(self, value: Tensor) -> Tensor:
        return self._is_inside(value) / (self.high - self.low)

    def entropy(self) -> Tensor:
        return (self.high - self.low).log()

    def kl_divergence(self, other: Uniform) -> Tensor:
        same_kind(self, other, Uniform)
        is_covered = (other.low <= self.low) & (self.high <= other.high)
        return other.entropy() - self.entropy() - is_covered.astype(self.dtype).log()


class LocationScale(Distribution):
    """Holds a `loc` and a `scale` of one shape."""

    def __init__(self, loc: Any, scale: Any) -> None:
        self.loc, self.scale = parameters(loc, scale)
        Distribution.__init__(self, self.loc.shape)

    def _standardized(self, value: Tensor) -> Tensor:
        return (self._like(self.loc, value) - self.loc) / self.scale

    def _fractions(self, shape: Sequence[int]) -> Tensor:
        return open_uniform(self._extend_shape(shape), self.loc.dtype)


class Cauchy(LocationScale):
    """The density `1 / (pi * scale * (1 + ((x - loc) / scale) ** 2))`. It has no mean or variance."""

    def __init__(self, loc: Any, scale: Any, name: str | None = None) -> None:
        super().__init__(loc, scale)
        self.name, self.dtype = name or "Cauchy", self.loc.dtype

    @property
    def mean(self) -> Tensor:
        raise ValueError("A Cauchy distribution has no mean.")

    @property
    def variance(self) -> Tensor:
        raise ValueError("A Cauchy distribution has no variance.")

    @property
    def stddev(self) -> Tensor:
        raise ValueError("A Cauchy distribution has no standard deviation.")

    def sample(self, shape: Sequence[int] = [], name: str | None = None) -> Tensor:
        with autograd.no_grad():
            return self.rsample(shape)

    def rsample(self, shape: Sequence[int] = [], name: str | None = None) -> Tensor:
        return self.loc + self.scale * (math.pi * (self._fractions(shape) - 0.5)).tan()

    def _standardized(self, value: Tensor) -> Tensor:
        if not isinstance(value, Tensor):
            raise TypeError(f"Cauchy: `value` must be a Tensor, got {type(value).__name__}.")
        return super()._standardized(value)

    def log_prob(self, value: Tensor) -> Tensor:
        return -self._standardized(value).square().log1p() - (math.pi * self.scale).log()

    def cdf(self, value: Tensor) -> Tensor:
        return 0.5 + self._standardized(value).atan() / math.pi

    def entropy(self) -> Tensor:
        return (4 * math.pi * self.scale).log()

    def kl_divergence(self, other: Cauchy) -> Tensor:
        same_kind(self, other, Cauchy)
        distance = (self.scale - other.scale).square() + (self.loc - other.loc).square()
        return (distance / (4 * self.scale * other.scale)).log1p()


class Laplace(LocationScale):
    """The density `exp(-abs(x - loc) / scale) / (2 * scale)`."""

    @property
    def mean(self) -> Tensor:
        return self.loc

    @property
    def variance(self) -> Tensor:
        return 2 * self.scale.square()

    @property
    def stddev(self) -> Tensor:
        return math.sqrt(2) * self.scale

    def rsample(self, shape: Sequence[int] = []) -> Tensor:
        return self.icdf(self._fractions(shape))

    def log_prob(self, value: Tensor) -> Tensor:
        return -self._standardized(value).abs() - (2 * self.scale).log()

    def cdf(self, value: Tensor) -> Tensor:
        z = self._standardized(value)
        tail = 0.5 * ops.where(z < 0, z, -z).exp()
        return ops.where(z < 0, tail, 1 - tail)

    def icdf(self, value: Tensor) -> Tensor:
        value = self._like(self.loc, value)
        depth = (2 * ops.where(value < 0.5, value, 1 - value)).log()
        return self.loc + self.scale * ops.where(value < 0.5, depth, -depth)

    def entropy(self) -> Tensor:
        return 1 + (2 * self.scale).log()

    def kl_divergence(self, other: Laplace) -> Tensor:
        same_kind(self, other, Laplace)
        ratio, gap = self.scale / other.scale, (self.loc - other.loc).abs() / self.scale
        return ratio * (gap + (-gap).exp()) - ratio.log() - 1


class StudentT(LocationScale):
    """Student's t with `df` degrees of freedom. As in Paddle, `sample` carries a gradient."""

    def __init__(self, df: Any, loc: Any, scale: Any, name: str | None = None) -> None:
        given = [
            ops.to_tensor(each) if isinstance(each, list | tuple | np.ndarray) else each
            for each in (df, loc, scale)
        ]
        df, loc, scale = parameters(*given)
        self.name, self.df = name or "StudentT", checked(df, df >= 0, "StudentT: `df` cannot be negative.")
        super().__init__(loc, checked(scale, scale >= 0, "StudentT: `scale` cannot be negative."))

    @property
    def mean(self) -> Tensor:
        return self.loc.masked_fill(self.df <= 1, math.nan)

    @property
    def variance(self) -> Tensor:
        finite = self.scale.square() * self.df / (self.df - 2).masked_fill(self.df <= 2, 1.0)
        return finite.masked_fill(self.df <= 2, math.inf).masked_fill(self.df <= 1, math.nan)

    def sample(self, shape: Sequence[int] = []) -> Tensor:
        return self.rsample(shape)

    def rsample(self, shape: Sequence[int] = []) -> Tensor:
        half = (self.df / 2).expand([*sample_sizes(shape), *self.batch_shape])
        stretch = (0.5 * (half.log() - _draws.log_gamma(half))).exp()
        return self.loc + self.scale * stretch * ops.randn_like(half)

    def _log_width(self) -> Tensor:
        """The logarithm of what the density is divided by."""
        half = self.df / 2
        return self.scale.log() + 0.5 * (math.pi * self.df).log() + half.lgamma() - (half + 0.5).lgamma()

    def log_prob(self, value: Tensor) -> Tensor:
        return -(self.df + 1) / 2 * (self._standardized(value).square() / self.df).log1p() - self._log_width()

    def entropy(self) -> Tensor:
        half = self.df / 2
        return self._log_width() + (half + 0.5) * ((half + 0.5).digamma() - half.digamma())
