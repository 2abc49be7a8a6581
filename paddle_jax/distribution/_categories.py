"""Distributions over categories."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from .. import ops
from .._core.tensor import Tensor
from ..nn import functional as F
from . import _draws
from ._base import Distribution, array_dtype, dtype_name, off_the_ends, same_kind, sample_sizes, times_log
from ._counts import binomial_expectation


def _weighted_sum(log_weights: Tensor, terms: Tensor, keepdim: bool = False) -> Tensor:
    """`sum(exp(log_weights) * terms)` on the last axis, without the categories that are masked by `-inf`."""
    return (log_weights.exp() * terms.masked_fill(log_weights == -math.inf, 0.0)).sum(-1, keepdim=keepdim)


class Categorical(Distribution):
    """A position on the last axis of `logits`.

    As in Paddle, `logits` has two meanings: `sample`, `entropy` and `kl_divergence` use `softmax(logits)`,
    while `probs`, `prob` and `log_prob` use `logits / sum(logits)`.
    """

    def __init__(self, logits: Any, name: str | None = None) -> None:
        (self.logits,) = self._to_tensor(logits, dtype=array_dtype(logits))
        self.name, self.dtype = name or "Categorical", dtype_name(self.logits)
        self._prob = self.logits / self.logits.sum(-1, keepdim=True)
        super().__init__(self.logits.shape[:-1])

    def sample(self, shape: Sequence[int] = []) -> Tensor:
        sizes = sample_sizes(shape)
        weights = F.softmax(self.logits.detach(), -1)
        rows = weights.flatten(0, -2) if weights.ndim > 1 else weights.unsqueeze(0)
        drawn = ops.multinomial(rows, math.prod(sizes), replacement=True)
        return drawn.t().reshape([*sizes, *self.batch_shape])

    def probs(self, value: Tensor) -> Tensor:
        """The probabilities of the positions `value`. A vector of positions is looked up in every row."""
        if self._prob.ndim == 1:
            return self._prob.gather(value.flatten()).reshape(value.shape)
        if value.ndim == 1:
            return self._prob.gather(value, axis=self._prob.ndim - 1)
        return self._prob.take_along_axis(value, -1)

    def log_prob(self, value: Tensor) -> Tensor:
        return self.probs(value).log()

    def entropy(self) -> Tensor:
        own = F.log_softmax(self.logits, -1)
        return -_weighted_sum(own, own)

    def kl_divergence(self, other: Categorical) -> Tensor:
        """As in Paddle, the last axis stays, with size 1."""
        same_kind(self, other, Categorical)
        own = F.log_softmax(self.logits, -1)
        return _weighted_sum(own, own - F.log_softmax(other.logits, -1), keepdim=True)


class Multinomial(Distribution):
    """How often each category comes up in `total_count` draws. `probs` is divided by its sum."""

    probs: Any

    def __init__(self, total_count: int, probs: Tensor) -> None:
        if not isinstance(total_count, int) or total_count < 1:
            raise ValueError(f"Multinomial: `total_count` must be a positive int, got {total_count!r}.")
        if not probs.ndim:
            raise ValueError("Multinomial: `probs` needs an axis of categories.")
        self.total_count, self.probs = total_count, probs / probs.sum(-1, keepdim=True)
        super().__init__(probs.shape[:-1], probs.shape[-1:])

    @property
    def mean(self) -> Tensor:
        return self.total_count * self.probs

    @property
    def variance(self) -> Tensor:
        return self.mean * (1 - self.probs)

    def sample(self, shape: Sequence[int] = []) -> Tensor:
        """Splits the count between two halves of the categories, and so on: the cost is not `total_count`'s."""
        categories, leading = self.event_shape[0], [*sample_sizes(shape), *self.batch_shape]
        padding = (1 << (categories - 1).bit_length()) - categories
        masses = [F.pad(self.probs.detach(), [0, 0] * (self.probs.ndim - 1) + [0, padding])]
        while masses[-1].shape[-1] > 1:
            masses.append(masses[-1][..., ::2] + masses[-1][..., 1::2])
        counts = ops.full([*leading, 1], self.total_count, self.probs.dtype)
        for whole, halves in zip(masses[::-1], masses[-2::-1]):
            share = halves[..., ::2] / whole.masked_fill(whole == 0, 1.0)
            first = _draws.binomial(counts, share.expand_as(counts))
            counts = ops.stack([first, counts - first], -1).flatten(-2)
        return counts[..., :categories]

    def log_prob(self, value: Tensor) -> Tensor:
        value = self._like(self.probs, value)
        return (value.sum(-1) + 1).lgamma() + (times_log(value, self.probs) - (value + 1).lgamma()).sum(-1)

    def entropy(self) -> Tensor:
        probs = off_the_ends(self.probs.astype("float64"))
        trials = ops.full_like(probs, self.total_count)
        terms = binomial_expectation(trials, probs, lambda k: (k + 1).lgamma()) - trials * probs * probs.log()
        return (terms.sum(-1) - math.lgamma(self.total_count + 1)).astype(self.probs.dtype)
