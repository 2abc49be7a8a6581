"""The base classes, and how parameters become tensors."""

from __future__ import annotations

import functools
import operator
from collections.abc import Iterable, Sequence
from numbers import Real
from typing import Any

import numpy as np

from .. import autograd, ops
from .._core import dtypes
from .._core.access import shape_of
from .._core.dispatch import checks
from .._core.tensor import Tensor
from ..nn import functional as F


def dtype_name(x: Tensor) -> str:
    return dtypes.as_numpy(x.dtype).name


def broadcast(*tensors: Tensor) -> Sequence[Tensor]:
    """The tensors in their common shape; themselves if they have it."""
    shapes = set(map(shape_of, tensors))
    is_alike = len(tensors) == 1 or (len(shapes) == 1 and -1 not in shapes.pop())
    return tensors if is_alike else ops.broadcast_tensors(list(tensors))


def parameters(*given: Any, dtype: Any = None) -> Sequence[Tensor]:
    """Numbers and tensors as tensors of one shape. A number takes the dtype of the first tensor, or `dtype`."""
    for each in given:
        if not isinstance(each, Real | Tensor):
            raise TypeError(f"A parameter must be a number or a Tensor, got {type(each).__name__}.")
    dtype = next((each.dtype for each in given if isinstance(each, Tensor)), dtype or dtypes.default_float())
    return broadcast(*(each if isinstance(each, Tensor) else ops.to_tensor(each, dtype) for each in given))


def checked(x: Tensor, condition: Tensor, message: str) -> Tensor:
    """`x`, valid only if `condition` holds throughout. As in Paddle, a Program does not check."""
    return checks.require(x, condition, ValueError(message))


def sample_sizes(shape: Any) -> list[Any]:
    if not isinstance(shape, Iterable) or isinstance(shape, str):
        raise TypeError(f"The shape of a sample must be a list or tuple, got {shape!r}.")
    return list(shape)


def same_kind(distribution: Distribution, other: Any, kind: type) -> None:
    if not isinstance(other, kind):
        raise TypeError(
            f"{type(distribution).__name__}.kl_divergence takes a {kind.__name__}, got {type(other).__name__}."
        )


def same_batch(distribution: Distribution, other: Distribution) -> None:
    shapes = [[size if type(size) is int else -1 for size in each.batch_shape] for each in (distribution, other)]
    if shapes[0] != shapes[1]:
        raise ValueError(f"kl_divergence: the batch shapes {shapes[0]} and {shapes[1]} must be equal.")


def sum_last(x: Tensor, count: int) -> Tensor:
    return x.sum(list(range(-count, 0))) if count > 0 else x


def times_log(factor: Tensor, x: Tensor) -> Tensor:
    """`factor * log(x)`, and 0 where both are 0."""
    factor, x = broadcast(factor, x)
    return factor * ops.where((factor == 0) & (x == 0), ops.ones_like(x), x).log()


def open_uniform(shape: Sequence[int], dtype: Any) -> Tensor:
    """Uniform values that are neither 0 nor 1, so that their logarithms and quantiles are finite."""
    return ops.rand(shape, dtype).clip(min=ops.finfo(dtype).eps / 4)


def off_the_ends(probs: Tensor) -> Tensor:
    """Probabilities moved just inside (0, 1)."""
    eps = ops.finfo(probs.dtype).eps
    return probs.clip(eps, 1 - eps)


class Distribution:
    """A batch of probability distributions. A sample has the shape `shape + batch_shape + event_shape`."""

    def __init__(self, batch_shape: Sequence[int] = (), event_shape: Sequence[int] = ()) -> None:
        self._batch_shape, self._event_shape = tuple(batch_shape), tuple(event_shape)
        super().__init__()

    @property
    def batch_shape(self) -> tuple[int, ...]:
        return self._batch_shape

    @property
    def event_shape(self) -> tuple[int, ...]:
        return self._event_shape

    def _lacks(self, member: str) -> NotImplementedError:
        return NotImplementedError(f"{type(self).__name__} does not define `{member}`.")

    @property
    def mean(self) -> Tensor:
        raise self._lacks("mean")

    @property
    def variance(self) -> Tensor:
        raise self._lacks("variance")

    def sample(self, shape: Sequence[int] = []) -> Tensor:
        """Random values that carry no gradient."""
        with autograd.no_grad():
            return self.rsample(shape)

    def rsample(self, shape: Sequence[int] = []) -> Tensor:
        """Random values that are differentiable in the parameters."""
        raise self._lacks("rsample")

    def entropy(self) -> Tensor:
        raise self._lacks("entropy")

    def kl_divergence(self, other: Any) -> Tensor:
        """The Kullback-Leibler divergence `KL(self || other)`."""
        raise self._lacks("kl_divergence")

    def prob(self, value: Tensor) -> Tensor:
        """The density or mass at `value`."""
        return self.log_prob(value).exp()

    def log_prob(self, value: Tensor) -> Tensor:
        """The logarithm of the density or mass at `value`."""
        raise self._lacks("log_prob")

    def probs(self, value: Tensor) -> Tensor:
        """The older name of `prob`, which only some distributions have."""
        raise self._lacks("probs")

    # Subclasses in published code call the following, so they keep Paddle's names.

    def _extend_shape(self, sample_shape: Sequence[int]) -> tuple[int, ...]:
        return (*sample_sizes(sample_shape), *self._batch_shape, *self._event_shape)

    def _validate_args(self, *args: Any) -> bool:
        """Whether the parameters are tensors. Either all are or none."""
        kinds = {isinstance(each, Tensor) for each in args}
        if len(kinds) > 1:
            raise ValueError(f"{type(self).__name__}: if one parameter is a Tensor, all must be; use to_tensor.")
        return True in kinds

    def _to_tensor(self, *args: Any, dtype: Any = "float32") -> Sequence[Tensor]:
        """Tensors as they are, or numbers, lists and arrays as tensors of one shape."""
        if self._validate_args(*args):
            return args
        for each in args:
            if not isinstance(each, Real | complex | list | tuple | np.ndarray):
                raise TypeError(f"A parameter must be a number, list, array or Tensor, got {type(each).__name__}.")
        return [ops.to_tensor(each, dtype) for each in np.broadcast_arrays(*args)]

    def _check_values_dtype_in_probs(self, param: Tensor, value: Any) -> Tensor:
        """`value` as a tensor in the dtype of `param`."""
        if isinstance(value, Tensor):
            return value if value.dtype == param.dtype else value.astype(param.dtype)
        if not isinstance(value, Real | complex | list | tuple | np.ndarray):
            raise TypeError(f"`value` must be a Tensor, got {type(value).__name__}.")
        return ops.to_tensor(value, param.dtype)

    _like = _check_values_dtype_in_probs

    def _probs_to_logits(self, probs: Tensor, is_binary: bool = False) -> Tensor:
        return probs.log() - (-probs).log1p() if is_binary else probs.log()

    def _logits_to_probs(self, logits: Tensor, is_binary: bool = False) -> Tensor:
        return F.sigmoid(logits) if is_binary else F.softmax(logits, -1)


def array_dtype(*given: Any) -> Any:
    """The dtype of the first float32 or float64 array; float32 without one."""
    kinds = (each.dtype for each in given if isinstance(each, np.ndarray))
    return next((kind for kind in kinds if kind in (dtypes.FLOAT32, dtypes.FLOAT64)), dtypes.FLOAT32)


class ExponentialFamily(Distribution):
    """Densities `exp(<t(x), natural> - log_normalizer(natural) + carrier(x))`.

    A subclass that gives those parts gets its entropy and its KL divergence by differentiation.
    """

    @property
    def _natural_parameters(self) -> Sequence[Tensor]:
        raise self._lacks("_natural_parameters")

    def _log_normalizer(self, *natural: Tensor) -> Tensor:
        raise self._lacks("_log_normalizer")

    @property
    def _mean_carrier_measure(self) -> Any:
        raise self._lacks("_mean_carrier_measure")

    def _tangent_at(self, point: Sequence[Any]) -> Tensor:
        """The tangent plane of the log normalizer at this distribution, evaluated at the natural `point`."""
        natural = self._natural_parameters
        tracked = autograd.is_grad_enabled() and not all(each.stop_gradient for each in natural)
        with autograd.enable_grad():
            own = [each.detach().requires_grad_() if each.stop_gradient else each.clone() for each in natural]
            height = self._log_normalizer(*own)
            slopes = autograd.grad(height.sum(), own, create_graph=tracked)
        if not tracked:
            height = height.detach()
        rises = [
            sum_last((to - at) * slope, slope.ndim - height.ndim) for to, at, slope in zip(point, natural, slopes)
        ]
        return functools.reduce(operator.add, rises, height)

    def entropy(self) -> Tensor:
        carrier = self._mean_carrier_measure
        return self._tangent_at([0.0] * len(self._natural_parameters)) - carrier
