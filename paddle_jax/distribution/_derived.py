"""Distributions that are made from others."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from .. import ops
from .._core.tensor import Tensor
from ._base import Distribution, same_kind, sum_last
from ._location import LocationScale, Normal, Uniform
from ._transform import ChainTransform, Transform, require_transforms, require_type
from .transform import ExpTransform


class Independent(Distribution):
    """`base`, with its last `reinterpreted_batch_rank` batch axes counted as part of the event."""

    def __init__(self, base: Distribution, reinterpreted_batch_rank: int) -> None:
        batch = require_type("`base`", base, Distribution).batch_shape
        if not 0 < reinterpreted_batch_rank <= len(batch):
            raise ValueError(
                f"`reinterpreted_batch_rank` must be in [1, {len(batch)}], got {reinterpreted_batch_rank}."
            )
        self._base, self._reinterpreted_batch_rank = base, reinterpreted_batch_rank
        super().__init__(batch[:-reinterpreted_batch_rank], batch[-reinterpreted_batch_rank:] + base.event_shape)

    @property
    def mean(self) -> Tensor:
        return self._base.mean

    @property
    def variance(self) -> Tensor:
        return self._base.variance

    def sample(self, shape: Sequence[int] = []) -> Tensor:
        return self._base.sample(shape)

    def rsample(self, shape: Sequence[int] = []) -> Tensor:
        return self._base.rsample(shape)

    def log_prob(self, value: Tensor) -> Tensor:
        return sum_last(self._base.log_prob(value), self._reinterpreted_batch_rank)

    def entropy(self) -> Tensor:
        return sum_last(self._base.entropy(), self._reinterpreted_batch_rank)


class TransformedDistribution(Distribution):
    """The distribution of values of `base` after `transforms`, applied from first to last."""

    def __init__(self, base: Distribution, transforms: Sequence[Transform]) -> None:
        self._base, self._transforms = require_type("`base`", base, Distribution), require_transforms(transforms)
        chain, shape = ChainTransform(transforms), base.batch_shape + base.event_shape
        needed = chain._domain.event_rank
        if len(shape) < needed:
            raise ValueError(f"The transforms need {needed} or more axes, but `base` has the shape {shape}.")
        batch_rank = len(shape) - max(needed, len(base.event_shape))
        event_rank = len(shape) - batch_rank - needed + chain._codomain.event_rank
        result = chain.forward_shape(shape)
        Distribution.__init__(self, result[: len(result) - event_rank], result[len(result) - event_rank :])

    def sample(self, shape: Sequence[int] = []) -> Tensor:
        return ChainTransform(self._transforms).forward(self._base.sample(shape))

    def rsample(self, shape: Sequence[int] = []) -> Tensor:
        return ChainTransform(self._transforms).forward(self._base.rsample(shape))

    def log_prob(self, value: Tensor) -> Tensor:
        rank, log_dets = len(self.event_shape), []
        for each in reversed(self._transforms):
            value, rank = each.inverse(value), rank - each._codomain.event_rank + each._domain.event_rank
            log_dets.append(each._summed_log_det(value, rank))
        result = sum_last(self._base.log_prob(value), rank - len(self._base.event_shape))
        for log_det in log_dets:
            result = result - log_det
        return result


class LogNormal(TransformedDistribution):
    """`exp` of `Normal(loc, scale)`."""

    def __init__(self, loc: Any, scale: Any) -> None:
        base = Normal(loc, scale)
        self.loc, self.scale = base.loc, base.scale
        super().__init__(base, [ExpTransform()])

    @property
    def mean(self) -> Tensor:
        return (self.loc + self.scale.square() / 2).exp()

    @property
    def variance(self) -> Tensor:
        return self.mean.square() * self.scale.square().expm1()

    def probs(self, value: Tensor) -> Tensor:
        return self.prob(value)

    def entropy(self) -> Tensor:
        return self.loc + self._base.entropy()

    def kl_divergence(self, other: LogNormal) -> Tensor:
        same_kind(self, other, LogNormal)
        return self._base.kl_divergence(other._base)


class Gumbel(LocationScale, TransformedDistribution):
    """The law of maxima, with the distribution function `exp(-exp(-(x - loc) / scale))`."""

    def __init__(self, loc: Any, scale: Any) -> None:
        LocationScale.__init__(self, loc, scale)
        self.transforms = ()

    @property
    def base_dist(self) -> Uniform:
        """The distribution of `cdf` of a sample."""
        return Uniform(ops.zeros_like(self.loc), ops.ones_like(self.loc))

    @property
    def mean(self) -> Tensor:
        return self.loc + np.euler_gamma * self.scale

    @property
    def stddev(self) -> Tensor:
        return math.pi / math.sqrt(6) * self.scale

    @property
    def variance(self) -> Tensor:
        return self.stddev.square()

    sample = Distribution.sample

    def rsample(self, shape: Sequence[int] = []) -> Tensor:
        return self.loc - self.scale * (-self._fractions(shape).log()).log()

    def log_prob(self, value: Tensor) -> Tensor:
        z = self._standardized(value)
        return -z - (-z).exp() - self.scale.log()

    def cdf(self, value: Tensor) -> Tensor:
        return (-((self.loc - value) / self.scale).exp()).exp()

    def entropy(self) -> Tensor:
        return self.scale.log() + (1 + np.euler_gamma)
