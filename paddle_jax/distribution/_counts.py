"""Distributions of counts."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from numbers import Integral, Real
from typing import Any

from .. import autograd, ops
from .._core.tensor import Tensor
from ..nn import functional as F
from . import _draws
from ._base import (
    Distribution,
    ExponentialFamily,
    broadcast,
    dtype_name,
    off_the_ends,
    open_uniform,
    parameters,
    same_batch,
    same_kind,
    times_log,
)

# An expectation sums over this many counts on each side of the mean, at least 12 standard deviations.
_REACH = 48
_STEPS_PER_DEVIATION = 4


def _expectation(
    mean: Tensor, variance: Tensor, log_mass: Callable[[Tensor], Tensor], function: Callable[[Tensor], Tensor]
) -> Tensor:
    """The mean of `function` of a count, from a sum whose length does not depend on the parameters.

    A wide distribution is smooth, so that every n-th count gives the same sum as all do, to rounding.
    """
    step = (variance.detach().sqrt() / _STEPS_PER_DEVIATION).ceil().clip(min=1)
    offsets = ops.arange(-_REACH, _REACH + 1, dtype=mean.dtype).reshape([-1] + [1] * mean.ndim)
    centre = mean.detach().floor()
    counts = centre + step * offsets
    with autograd.no_grad():
        is_possible = (counts >= 0) & (log_mass(counts.clip(min=0)) > -math.inf)
    counts = ops.where(is_possible, counts, centre.expand_as(counts))
    return step * (log_mass(counts).exp() * function(counts)).masked_fill(~is_possible, 0.0).sum(0)


def _log_binomial_mass(trials: Tensor, probs: Tensor, k: Tensor) -> Tensor:
    ways = (trials + 1).lgamma() - (k + 1).lgamma() - (trials - k + 1).lgamma()
    return ways + k * probs.log() + (trials - k) * (-probs).log1p()


def binomial_expectation(trials: Tensor, probs: Tensor, function: Callable[[Tensor], Tensor]) -> Tensor:
    """The mean of `function` of a binomial count. The parameters are float64 and `probs` is inside (0, 1)."""
    mean = trials * probs
    return _expectation(mean, mean * (1 - probs), lambda k: _log_binomial_mass(trials, probs, k), function)


class Bernoulli(ExponentialFamily):
    """1 with probability `probs`, else 0."""

    probs: Any

    def __init__(self, probs: Any, name: str | None = None) -> None:
        self.name, self.probs = name or "Bernoulli", off_the_ends(self._to_tensor(probs)[0])
        self.logits, self.dtype = self._probs_to_logits(self.probs, is_binary=True), dtype_name(self.probs)
        super().__init__(self.probs.shape)

    @property
    def mean(self) -> Tensor:
        return self.probs

    @property
    def variance(self) -> Tensor:
        return self.probs * (1 - self.probs)

    def sample(self, shape: Sequence[int] = []) -> Tensor:
        return (ops.rand(self._extend_shape(shape), self.dtype) < self.probs).astype(self.dtype)

    def rsample(self, shape: Sequence[int] = [], temperature: float = 1.0) -> Tensor:
        """The logits of a relaxed sample: their sigmoid tends to 0 or 1 as `temperature` falls."""
        noise = self._probs_to_logits(open_uniform(self._extend_shape(shape), self.dtype), is_binary=True)
        return (self.logits + noise) / temperature

    def log_prob(self, value: Tensor) -> Tensor:
        value = self._like(self.probs, value)
        return value * F.log_sigmoid(self.logits) + (1 - value) * F.log_sigmoid(-self.logits)

    def cdf(self, value: Tensor) -> Tensor:
        failure, value = broadcast(1 - self.probs, self._like(self.probs, value))
        return failure.masked_fill(value < 0, 0.0).masked_fill(value >= 1, 1.0)

    def entropy(self) -> Tensor:
        return -self.log_prob(self.probs)

    def kl_divergence(self, other: Bernoulli) -> Tensor:
        same_kind(self, other, Bernoulli)
        return self.log_prob(self.probs) - other.log_prob(self.probs)


class Binomial(Distribution):
    """The number of successes in `total_count` trials of probability `probs`."""

    probs: Any

    def __init__(self, total_count: Any, probs: Any) -> None:
        (probs,) = parameters(probs)
        self.total_count, self.probs = broadcast(self._like(probs, total_count), probs)
        self.dtype = probs.dtype
        super().__init__(self.probs.shape)

    @property
    def mean(self) -> Tensor:
        return self.total_count * self.probs

    @property
    def variance(self) -> Tensor:
        return self.mean * (1 - self.probs)

    def sample(self, shape: Sequence[int] = []) -> Tensor:
        sizes = self._extend_shape(shape)
        return _draws.binomial(self.total_count.expand(sizes), self.probs.expand(sizes))

    def _wide(self) -> tuple[Tensor, Tensor]:
        """The parameters in float64, since logarithms of large factorials nearly cancel."""
        return self.total_count.astype("float64"), off_the_ends(self.probs).astype("float64")

    def log_prob(self, value: Tensor) -> Tensor:
        trials, probs = self._wide()
        return _log_binomial_mass(trials, probs, self._like(probs, value)).astype(self.dtype)

    def entropy(self) -> Tensor:
        own = self._wide()
        return binomial_expectation(*own, lambda k: -_log_binomial_mass(*own, k)).astype(self.dtype)

    def kl_divergence(self, other: Binomial) -> Tensor:
        """Infinite where this has more trials than `other`."""
        same_kind(self, other, Binomial)
        n, p, m, q = broadcast(*self._wide(), *other._wide())
        finite = binomial_expectation(n, p, lambda k: _log_binomial_mass(n, p, k) - _log_binomial_mass(m, q, k))
        return finite.masked_fill(n > m, math.inf).astype(self.dtype)


class Geometric(Distribution):
    """The number of failures before the first success, in trials of probability `probs`."""

    probs: Any

    def __init__(self, probs: Any) -> None:
        (self.probs,) = parameters(probs, dtype="float32")
        super().__init__(self.probs.shape)

    @property
    def mean(self) -> Tensor:
        return (1 - self.probs) / self.probs

    @property
    def variance(self) -> Tensor:
        return self.mean / self.probs

    @property
    def stddev(self) -> Tensor:
        return self.variance.sqrt()

    def rsample(self, shape: Sequence[int] = []) -> Tensor:
        """Whole numbers, so their gradient is 0."""
        return (open_uniform(self._extend_shape(shape), self.probs.dtype).log() / (-self.probs).log1p()).floor()

    def _count(self, k: Any) -> Tensor:
        if not isinstance(k, Integral | Tensor):
            raise TypeError(f"Geometric: `k` must be an int or a Tensor, got {type(k).__name__}.")
        return self._like(self.probs, k)

    def log_pmf(self, k: Any) -> Tensor:
        return times_log(self._count(k), 1 - self.probs) + self.probs.log()

    def pmf(self, k: Any) -> Tensor:
        return self.log_pmf(k).exp()

    def log_prob(self, value: Tensor) -> Tensor:
        return self.log_pmf(value)

    def cdf(self, k: Any) -> Tensor:
        return -((self._count(k) + 1) * (-self.probs).log1p()).expm1()

    def entropy(self) -> Tensor:
        return -self.log_pmf(self.mean)

    def kl_divergence(self, other: Geometric) -> Tensor:
        same_kind(self, other, Geometric)
        return self.log_pmf(self.mean) - other.log_pmf(self.mean)


def _log_poisson_mass(rate: Tensor, k: Tensor) -> Tensor:
    return times_log(k, rate) - rate - (k + 1).lgamma()


class Poisson(Distribution):
    """Counts with the mass `rate ** k * exp(-rate) / k!`. As in Paddle, a number gives a batch of one."""

    def __init__(self, rate: Any) -> None:
        self.rate = parameters(rate)[0].reshape([1]) if isinstance(rate, Real) else parameters(rate)[0]
        self.dtype = dtype_name(self.rate)
        super().__init__(self.rate.shape)

    @property
    def mean(self) -> Tensor:
        return self.rate

    @property
    def variance(self) -> Tensor:
        return self.rate

    def sample(self, shape: Sequence[int] = []) -> Tensor:
        return _draws.poisson(self.rate.expand(self._extend_shape(shape)))

    def log_prob(self, value: Tensor) -> Tensor:
        return _log_poisson_mass(self.rate, self._like(self.rate, value))

    def entropy(self) -> Tensor:
        rate = self.rate.astype("float64")
        mean = _expectation(
            rate, rate, lambda k: _log_poisson_mass(rate, k), lambda k: -_log_poisson_mass(rate, k)
        )
        return mean.astype(self.dtype)

    def kl_divergence(self, other: Poisson) -> Tensor:
        same_kind(self, other, Poisson)
        same_batch(self, other)
        return times_log(self.rate, self.rate) - times_log(self.rate, other.rate) + other.rate - self.rate
