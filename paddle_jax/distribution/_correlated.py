"""The multivariate normal distribution, and the LKJ prior on the Cholesky factor of its correlations."""

from __future__ import annotations

import math
from collections.abc import Sequence
from numbers import Real
from typing import Any

from .. import autograd, linalg, ops
from .._core.tensor import Tensor
from ._base import Distribution, broadcast, checked, dtype_name, parameters, same_kind
from ._gamma import Beta


def _diagonal(matrices: Tensor) -> Tensor:
    return matrices.diagonal(axis1=-2, axis2=-1)


def _inverse_of_lower(factor: Tensor) -> Tensor:
    return linalg.triangular_solve(factor, ops.eye(factor.shape[-1], dtype=factor.dtype), upper=False)


def _times(matrices: Tensor, vectors: Tensor) -> Tensor:
    """Each matrix times its vectors, without a copy of the matrix for each."""
    return ops.einsum("...ij,...j->...i", matrices, vectors)


class MultivariateNormal(Distribution):
    """The Gaussian with mean `loc`, and one of a covariance, its inverse or its lower Cholesky factor."""

    def __init__(
        self,
        loc: Any,
        covariance_matrix: Tensor | None = None,
        precision_matrix: Tensor | None = None,
        scale_tril: Tensor | None = None,
    ) -> None:
        forms = (covariance_matrix, precision_matrix, scale_tril)
        given = [each for each in forms if each is not None]
        if len(given) != 1:
            raise ValueError("MultivariateNormal takes one of covariance_matrix, precision_matrix and scale_tril.")
        if given[0].ndim < 2:
            raise ValueError(f"MultivariateNormal needs a matrix or a batch of them, got {given[0].shape}.")
        loc = ops.atleast_1d(parameters(loc)[0])
        matrix, self.dtype = given[0].astype(loc.dtype), dtype_name(loc)
        self.loc = broadcast(loc, matrix[..., 0])[0].clone()
        expanded = matrix.expand([*self.loc.shape, matrix.shape[-1]])
        self.covariance_matrix, self.precision_matrix, self.scale_tril = (
            None if each is None else expanded for each in forms
        )
        if covariance_matrix is not None:
            matrix = linalg.cholesky(matrix)
        elif precision_matrix is not None:  # factored from the other corner, it is `upper @ upper.T`
            upper = linalg.cholesky(matrix.flip([-2, -1])).flip([-2, -1])
            matrix = _inverse_of_lower(upper.mT)
        self._unbroadcasted_scale_tril = matrix
        super().__init__(self.loc.shape[:-1], self.loc.shape[-1:])

    @property
    def mean(self) -> Tensor:
        return self.loc

    @property
    def variance(self) -> Tensor:
        return self._unbroadcasted_scale_tril.square().sum(-1).expand_as(self.loc)

    def rsample(self, shape: Sequence[int] = []) -> Tensor:
        return self.loc + _times(self._unbroadcasted_scale_tril, ops.randn(self._extend_shape(shape), self.dtype))

    def _log_width(self) -> Tensor:
        """The logarithm of what the density is divided by."""
        return (_diagonal(self._unbroadcasted_scale_tril).log() + 0.5 * math.log(2 * math.pi)).sum(-1)

    def log_prob(self, value: Tensor) -> Tensor:
        whitened = _times(
            _inverse_of_lower(self._unbroadcasted_scale_tril), self._like(self.loc, value) - self.loc
        )
        return -0.5 * whitened.square().sum(-1) - self._log_width()

    def entropy(self) -> Tensor:
        return (self._log_width() + self.event_shape[0] / 2).expand(self.batch_shape)

    def kl_divergence(self, other: MultivariateNormal) -> Tensor:
        same_kind(self, other, MultivariateNormal)
        if self.event_shape != other.event_shape:
            raise ValueError(f"kl_divergence: the events {self.event_shape} and {other.event_shape} differ.")
        relative = _inverse_of_lower(other._unbroadcasted_scale_tril) @ self._unbroadcasted_scale_tril
        return 0.5 * relative.square().sum([-2, -1]) - other.log_prob(self.loc) - self.entropy()


class LKJCholesky(Distribution):
    """Cholesky factors of `dim` by `dim` correlation matrices whose density goes as `det ** (concentration - 1)`.

    Both values of `sample_method`, "onion" and "cvine", draw from this one distribution.
    """

    dim: int
    dtype: str
    concentration: Tensor

    def __init__(self, dim: int = 2, concentration: Any = 1.0, sample_method: str = "onion") -> None:
        if not isinstance(dim, Real) or dim < 2:
            raise ValueError(f"LKJCholesky: `dim` must be 2 or more, got {dim!r}.")
        if not isinstance(dim, int):
            raise TypeError(f"LKJCholesky: `dim` must be an int, got {dim!r}.")
        if sample_method not in ("onion", "cvine"):
            raise ValueError(f"LKJCholesky: `sample_method` must be 'onion' or 'cvine', got {sample_method!r}.")
        (concentration,) = self._to_tensor(concentration)
        self.concentration = checked(concentration, concentration > 0, "`concentration` must be positive.")
        self.dim, self.sample_method, self.dtype = dim, sample_method, dtype_name(concentration)
        super().__init__(concentration.shape, (dim, dim))

    def _rows(self) -> tuple[Tensor, Tensor]:
        """For each row but the first, the beta parameters of its squared length left of the diagonal."""
        half_index = ops.arange(1, self.dim, dtype=self.dtype) / 2
        return half_index, self.concentration.unsqueeze(-1) + (self.dim - 1) / 2 - half_index

    def sample(self, sample_shape: Sequence[int] = []) -> Tensor:
        *leading, _, _ = self._extend_shape(sample_shape)
        with autograd.no_grad():
            squared = Beta(*self._rows()).rsample(sample_shape).unsqueeze(-1)
            directions = ops.randn([*leading, self.dim - 1, self.dim], self.dtype).tril()
            lengths = directions.norm(axis=-1, keepdim=True).clip(min=ops.finfo(self.dtype).tiny)
            identity = ops.eye(self.dim, dtype=self.dtype)
            rows = directions / lengths * squared.sqrt() + identity[1:] * (1 - squared).sqrt()
            return ops.concat([identity[:1].expand([*leading, 1, self.dim]), rows], -2)

    def log_prob(self, value: Tensor) -> Tensor:
        a, b = self._rows()
        log_volume = a * math.log(math.pi) + b.lgamma() - (a + b).lgamma()
        return (2 * (b - 1) * _diagonal(self._like(a, value))[..., 1:].log() - log_volume).sum(-1)
