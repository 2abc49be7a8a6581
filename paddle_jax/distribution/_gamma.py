"""The gamma distribution, its special cases, and those of gamma values divided by their sum."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .. import ops
from .._core.access import shape_of
from .._core.tensor import Tensor
from ..nn import functional as F
from . import _draws
from ._base import (
    ExponentialFamily,
    broadcast,
    checked,
    dtype_name,
    open_uniform,
    parameters,
    same_kind,
    times_log,
)


def _above_zero(x: Tensor) -> Tensor:
    """A draw that underflowed becomes the smallest normal float, so that its log density is finite."""
    return x.clip(min=ops.finfo(x.dtype).tiny)


class Exponential(ExponentialFamily):
    """The density `rate * exp(-rate * x)`."""

    def __init__(self, rate: Any) -> None:
        (self.rate,) = self._to_tensor(rate)
        self.dtype = dtype_name(self.rate)
        super().__init__(self.rate.shape)

    @property
    def mean(self) -> Tensor:
        return 1 / self.rate

    @property
    def variance(self) -> Tensor:
        return 1 / self.rate.square()

    def rsample(self, shape: Sequence[int] = []) -> Tensor:
        return self.icdf(open_uniform(self._extend_shape(shape), self.dtype))

    def log_prob(self, value: Tensor) -> Tensor:
        return self.rate.log() - self.rate * value

    def cdf(self, value: Tensor) -> Tensor:
        return -(-self.rate * value).expm1()

    def icdf(self, value: Tensor) -> Tensor:
        return -ops.log1p(-value) / self.rate

    def entropy(self) -> Tensor:
        return 1 - self.rate.log()

    def kl_divergence(self, other: Exponential) -> Tensor:
        same_kind(self, other, Exponential)
        return other.rate / self.rate - (other.rate / self.rate).log() - 1

    @property
    def _natural_parameters(self) -> Sequence[Tensor]:
        return (-self.rate,)

    def _log_normalizer(self, *natural: Tensor) -> Tensor:
        return -(-natural[0]).log()


class Gamma(ExponentialFamily):
    """A density in proportion to `x ** (concentration - 1) * exp(-rate * x)`."""

    def __init__(self, concentration: Any, rate: Any) -> None:
        self.concentration, self.rate = self._to_tensor(concentration, rate)
        self.dtype = dtype_name(self.concentration)
        super().__init__(broadcast(self.concentration, self.rate)[0].shape)

    @property
    def mean(self) -> Tensor:
        return self.concentration / self.rate

    @property
    def variance(self) -> Tensor:
        return self.mean / self.rate

    def rsample(self, shape: Sequence[int] = []) -> Tensor:
        return _above_zero(
            _draws.log_gamma(self.concentration.expand(self._extend_shape(shape))).exp() / self.rate
        )

    def log_prob(self, value: Tensor) -> Tensor:
        scaled = self.rate * value
        return times_log(self.concentration - 1, scaled) - scaled + self.rate.log() - self.concentration.lgamma()

    def entropy(self) -> Tensor:
        a = self.concentration
        return a + a.lgamma() - (a - 1) * a.digamma() - self.rate.log()

    def kl_divergence(self, other: Gamma) -> Tensor:
        same_kind(self, other, Gamma)
        a, b, ratio = self.concentration, other.concentration, other.rate / self.rate
        return (a - b) * a.digamma() - a.lgamma() + b.lgamma() - b * ratio.log() + a * (ratio - 1)

    @property
    def _natural_parameters(self) -> Sequence[Tensor]:
        return broadcast(self.concentration - 1, -self.rate)

    def _log_normalizer(self, *natural: Tensor) -> Tensor:
        a, rate = natural[0] + 1, -natural[1]
        return a.lgamma() - a * rate.log()


class Chi2(Gamma):
    """The sum of the squares of `df` standard normal values: `Gamma(df / 2, 1 / 2)`."""

    def __init__(self, df: Any) -> None:
        (df,) = self._to_tensor(df)
        self.df = checked(df, df > 0, "Chi2: `df` must be positive.")
        super().__init__(self.df / 2, ops.full_like(df, 0.5))


def _log_beta(concentration: Tensor) -> Tensor:
    return concentration.lgamma().sum(-1) - concentration.sum(-1).lgamma()


class Dirichlet(ExponentialFamily):
    """Probability vectors on the last axis, with a density that goes as `prod(x ** (concentration - 1))`."""

    def __init__(self, concentration: Tensor) -> None:
        if not concentration.ndim or 0 in shape_of(concentration):
            raise ValueError(f"Dirichlet: `concentration` needs an axis and elements, got {concentration.shape}.")
        self.concentration = concentration
        super().__init__(concentration.shape[:-1], concentration.shape[-1:])

    def _total(self) -> Tensor:
        return self.concentration.sum(-1, keepdim=True)

    def _mean_log(self) -> Tensor:
        return self.concentration.digamma() - self._total().digamma()

    @property
    def mean(self) -> Tensor:
        return self.concentration / self._total()

    @property
    def variance(self) -> Tensor:
        total = self._total()
        return self.mean * (total - self.concentration) / (total * (total + 1))

    def rsample(self, shape: Sequence[int] = []) -> Tensor:
        return _above_zero(F.softmax(_draws.log_gamma(self.concentration.expand(self._extend_shape(shape))), -1))

    def log_prob(self, value: Tensor) -> Tensor:
        powers = times_log(self.concentration - 1, self._like(self.concentration, value))
        return powers.sum(-1) - _log_beta(self.concentration)

    def entropy(self) -> Tensor:
        return _log_beta(self.concentration) - ((self.concentration - 1) * self._mean_log()).sum(-1)

    def kl_divergence(self, other: Dirichlet) -> Tensor:
        same_kind(self, other, Dirichlet)
        a, b = self.concentration, other.concentration
        return _log_beta(b) - _log_beta(a) + ((a - b) * self._mean_log()).sum(-1)

    @property
    def _natural_parameters(self) -> Sequence[Tensor]:
        return (self.concentration,)

    def _log_normalizer(self, *natural: Tensor) -> Tensor:
        return _log_beta(natural[0])


class Beta(ExponentialFamily):
    """A density in proportion to `x ** (alpha - 1) * (1 - x) ** (beta - 1)` on (0, 1).

    As in Paddle, `sample` drops a last axis of size 1. `rsample` keeps it.
    """

    def __init__(self, alpha: Any, beta: Any) -> None:
        self.alpha, self.beta = parameters(alpha, beta)
        self._dirichlet = Dirichlet(ops.stack([self.alpha, self.beta], -1))
        super().__init__(self.alpha.shape)

    @property
    def mean(self) -> Tensor:
        return self._dirichlet.mean[..., 0]

    @property
    def variance(self) -> Tensor:
        return self._dirichlet.variance[..., 0]

    def sample(self, shape: Sequence[int] = []) -> Tensor:
        drawn = super().sample(shape)
        return drawn.squeeze(-1) if drawn.ndim and shape_of(drawn)[-1] == 1 else drawn

    def rsample(self, shape: Sequence[int] = []) -> Tensor:
        return self._dirichlet.rsample(shape)[..., 0].clip(max=1 - ops.finfo(self.alpha.dtype).eps / 2)

    def log_prob(self, value: Tensor) -> Tensor:
        value = self._like(self.alpha, value)
        return self._dirichlet.log_prob(ops.stack([value, 1 - value], -1))

    def entropy(self) -> Tensor:
        return self._dirichlet.entropy()

    def kl_divergence(self, other: Beta) -> Tensor:
        same_kind(self, other, Beta)
        return self._dirichlet.kl_divergence(other._dirichlet)

    @property
    def _natural_parameters(self) -> Sequence[Tensor]:
        return self.alpha, self.beta

    def _log_normalizer(self, *natural: Tensor) -> Tensor:
        return _log_beta(ops.stack(natural, -1))
