"""The continuous Bernoulli distribution: an exponential density cut to [0, 1]."""

from __future__ import annotations

from collections.abc import Sequence
from numbers import Real
from typing import Any

from .. import ops
from .._core.tensor import Tensor
from ._base import Distribution, off_the_ends, parameters, same_batch, same_kind


class ContinuousBernoulli(Distribution):
    """A density in proportion to `probs ** x * (1 - probs) ** (1 - x)` on [0, 1].

    The closed forms are 0 / 0 at `probs = 0.5`, so series stand in for them where `probs` is between `lims`.
    """

    probs: Any

    def __init__(self, probs: Any, lims: tuple[float, float] = (0.499, 0.501)) -> None:
        probs = parameters(probs)[0].reshape([1]) if isinstance(probs, Real) else parameters(probs)[0]
        self.probs, self.dtype, self.lims = off_the_ends(probs), probs.dtype, ops.to_tensor(lims, probs.dtype)
        self._is_flat = (self.probs > self.lims[0]) & (self.probs <= self.lims[1])
        # The density goes as `exp(slope * x)`. Even outside `lims` the closed forms cancel, hence float64.
        self._slope = self._probs_to_logits(self.probs.astype("float64"), is_binary=True)
        self._steep = self._slope.masked_fill(self._is_flat, 1.0)
        super().__init__(probs.shape)

    def _either(self, series: Tensor, closed_form: Tensor) -> Tensor:
        return ops.where(self._is_flat.expand_as(series), series, closed_form)

    def _log_normalizer(self) -> Tensor:
        t = self._slope
        return self._either(t / 2 + t**2 / 24 - t**4 / 2880, (self._steep.expm1() / self._steep).log())

    def _mean(self) -> Tensor:
        t = self._slope
        return self._either(0.5 + t / 12 - t**3 / 720, -1 / (-self._steep).expm1() - 1 / self._steep)

    def _log_density(self, value: Tensor) -> Tensor:
        return self._slope * self._like(self._slope, value) - self._log_normalizer()

    @property
    def mean(self) -> Tensor:
        return self._mean().astype(self.dtype)

    @property
    def variance(self) -> Tensor:
        t, closed_form = self._slope, 1 / self._steep**2 - 0.25 / (self._steep / 2).sinh() ** 2
        return self._either(1 / 12 - t**2 / 240 + t**4 / 6048, closed_form).astype(self.dtype)

    def rsample(self, shape: Sequence[int] = []) -> Tensor:
        return self.icdf(ops.rand(self._extend_shape(shape), self.dtype))

    def log_prob(self, value: Tensor) -> Tensor:
        return self._log_density(value).astype(self.dtype)

    def cdf(self, value: Tensor) -> Tensor:
        x = self._like(self._slope, value).clip(0, 1)
        closed_form = (self._steep * x).expm1() / self._steep.expm1()
        return self._either(x - self._slope * x * (1 - x) / 2, closed_form).astype(self.dtype)

    def icdf(self, value: Tensor) -> Tensor:
        u = self._like(self._slope, value)
        closed_form = (u * self._steep.expm1()).log1p() / self._steep
        return self._either(u + self._slope * u * (1 - u) / 2, closed_form).astype(self.dtype)

    def entropy(self) -> Tensor:
        return -self.log_prob(self._mean())

    def kl_divergence(self, other: ContinuousBernoulli) -> Tensor:
        same_kind(self, other, ContinuousBernoulli)
        same_batch(self, other)
        mean = self._mean()
        return (self._log_density(mean) - other._log_density(mean)).astype(self.dtype)
