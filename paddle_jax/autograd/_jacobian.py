"""Jacobians and Hessians, a row at a time as they are indexed."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from .. import ops
from .._core.tensor import Tensor
from ._gradients import grad


class Jacobian:
    """The derivatives of `ys` by `xs`, of shape `[batch?, ys?, xs?]`. Any use but indexing computes all of it."""

    def __init__(self, ys: Tensor, xs: Tensor, is_batched: bool = False) -> None:
        self._batch = batch = int(is_batched)
        for name, each in (("xs", xs), ("ys", ys)):
            if each.ndim not in (batch, batch + 1):
                raise ValueError(
                    f"{name} must have {batch} or {batch + 1} axes here, got shape {list(each.shape)}."
                )
        self._ys, self._xs = ys, xs
        self._rows: dict[int, Tensor] = {}
        self.shape = [*xs.shape[:batch], *ys.shape[batch:], *xs.shape[batch:]]

    def _gradient(self, y: Tensor) -> Tensor:
        found = None if y.stop_gradient else grad(y, self._xs, create_graph=True, allow_unused=True)[0]
        return ops.zeros_like(self._xs) if found is None else found

    def _row(self, row: int) -> Tensor:
        if row not in self._rows:
            self._rows[row] = self._gradient(self._ys[..., row] if self._ys.ndim > self._batch else self._ys)
        return self._rows[row]

    def __getitem__(self, indexes: Any) -> Tensor:
        parts = list(indexes) if isinstance(indexes, tuple) else [indexes]
        if any(each is Ellipsis for each in parts) or len(parts) > len(self.shape):
            raise IndexError(f"A Jacobian of shape {self.shape} takes one int or slice for each axis.")
        parts += [slice(None)] * (len(self.shape) - len(parts))
        if self._ys.ndim == self._batch:
            return self._row(0)[tuple(parts)]
        rows = np.arange(self.shape[self._batch])[parts[self._batch]]
        parts[self._batch] = slice(None) if rows.ndim else 0
        stacked = ops.stack([self._row(row) for row in rows.ravel().tolist() or [0]], self._batch)
        return stacked[(slice(None),) * self._batch + (slice(rows.size),)][tuple(parts)]  # type: ignore[no-any-return]

    def _evaluate_all(self) -> Tensor:
        return self[:] if self.shape else self._row(0)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._evaluate_all(), name)


class Hessian(Jacobian):
    """The Jacobian of a gradient."""


def _on_values(function: Callable[[Any, Any], Any]) -> Callable[[Jacobian, Any], Any]:
    return lambda self, other: function(
        self._evaluate_all(), other._evaluate_all() if isinstance(other, Jacobian) else other
    )


for _name in (
    "add",
    "sub",
    "mul",
    "truediv",
    "pow",
    "mod",
    "floordiv",
    "matmul",
    "eq",
    "ne",
    "lt",
    "le",
    "gt",
    "ge",
):
    setattr(Jacobian, f"__{_name}__", _on_values(getattr(operator, _name)))


def _each(function: Callable[[Tensor], Any], tensors: Tensor | Sequence[Tensor]) -> Any:
    return tuple(map(function, tensors)) if isinstance(tensors, Sequence) else function(tensors)


def _is_batched(batch_axis: int | None) -> bool:
    if batch_axis not in (None, 0):
        raise ValueError(f"batch_axis must be None or 0, got {batch_axis!r}.")
    return batch_axis is not None


def jacobian(ys: Tensor | Sequence[Tensor], xs: Tensor | Sequence[Tensor], batch_axis: int | None = None) -> Any:
    """A `Jacobian` for each of `ys` and, within that, each of `xs`. Each has at most one axis, and the batch."""
    is_batched = _is_batched(batch_axis)
    return _each(lambda y: _each(lambda x: Jacobian(y, x, is_batched), xs), ys)


def hessian(ys: Tensor, xs: Tensor | Sequence[Tensor], batch_axis: int | None = None) -> Any:
    """The second derivatives of one number, or one for each sample, by each pair of `xs`."""
    is_batched = _is_batched(batch_axis)
    if any(size != 1 for size in ys.shape[is_batched:]):
        raise ValueError(f"hessian needs one value{' per sample' * is_batched}, got shape {list(ys.shape)}.")
    total = ys.reshape([-1] * is_batched)

    def rows(first: Tensor) -> Any:
        gradient = Jacobian(total, first, is_batched)._evaluate_all()
        return _each(lambda second: Hessian(gradient, second, is_batched), xs)

    return _each(rows, xs)
