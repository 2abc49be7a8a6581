"""Sparse tensors: dense tensors of coordinates and of values, under the shape that they stand for.

Gradients belong to the values. Functions that find a new pattern read the coordinates, and work on NumPy.
"""

from __future__ import annotations

import copy
import math
from collections.abc import Sequence
from typing import Any, Self

import numpy as np

from .. import geometric, ops
from .._core import dtypes
from .._core.access import array_of
from .._core.dispatch.convert import from_host
from .._core.ir.value import Value
from .._core.tensor import Storage, Tensor
from .._core.tracing.capture import Untraceable
from .._printing import _elements


class _NotDense(NotImplementedError, Untraceable):
    """`to_static` takes it as the reason to run eagerly a function that returns a sparse tensor."""


def distinct(coordinates: np.ndarray, sizes: Sequence[int]) -> tuple[np.ndarray, np.ndarray]:
    """The different columns of `coordinates` in row-major order, and where each column is among them."""
    if 0 < math.prod(sizes) < 1 << 63 and len(sizes):
        _, first, inverse = np.unique(np.ravel_multi_index(tuple(coordinates), sizes), True, True)
        return coordinates[:, first], inverse
    found, inverse = np.unique(coordinates, axis=1, return_inverse=True)
    return found, inverse.ravel()


def take(values: Tensor, positions: np.ndarray | Tensor) -> Tensor:
    """The rows of `values` at `positions`."""
    return ops.gather(values, positions if isinstance(positions, Tensor) else from_host(positions))


def pooled(values: Tensor, groups: np.ndarray | Tensor, count: int, how: str = "sum") -> Tensor:
    """`count` rows, each the reduction of the rows of `values` in its group."""
    if not count:
        return values[:0].clone()
    if values.dtype == dtypes.bool_:
        return pooled(values.astype("int32"), groups, count, how) != 0
    groups = groups if isinstance(groups, Tensor) else from_host(groups)
    return geometric.send_u_recv(values, ops.arange(values.shape[0]), groups, how, count)


def flat_positions(indices: Tensor, sizes: Sequence[int]) -> Tensor:
    """The row-major position of each column of `indices`."""
    strides = [[math.prod(sizes[axis + 1 :])] for axis in range(len(sizes))]
    return (indices.astype("int64") * ops.to_tensor(strides, "int64")).sum(0)


class SparseTensor(Tensor):
    """What COO and CSR tensors share. `indices` has a column for each row of `values`."""

    def __init__(self, indices: Tensor, values: Tensor, shape: Sequence[int], is_coalesced: bool = False) -> None:
        self._indices, self._values, self._is_coalesced = indices, values, is_coalesced
        kind = Value.__new__(Value)  # only gives `shape` and `dtype`
        kind.data, kind.shape, kind.dtype = None, tuple(map(int, shape)), dtypes.as_numpy(values.dtype)
        self._storage = Storage()
        self._storage.value = kind
        # What was worked out from the coordinates alone, shared by tensors that have the same ones.
        self._derived: dict[Any, Any] = {}

    @property
    def _value(self) -> Value:
        raise _NotDense("a sparse tensor where a dense one is needed; use paddle.sparse, to_dense() or values()")

    def _unwatched_value(self) -> Value:
        return self._value

    def _with_values(self, values: Tensor) -> Self:
        """The same pattern with other values, whose rows may have another shape."""
        twin = type(self)(self._indices, values, [*self._sparse_shape, *values.shape[1:]], self._is_coalesced)
        twin._derived = self._derived
        return twin

    def _with_pattern(
        self, coordinates: np.ndarray, values: Tensor, shape: Sequence[int], is_coalesced: bool = False
    ) -> SparseTensor:
        """A tensor in this one's format and index dtype."""
        indices = from_host(coordinates.astype(dtypes.as_numpy(self._indices.dtype)))
        return self._in_format(CooTensor(indices, values, shape, is_coalesced))

    def _in_format(self, coo: CooTensor) -> SparseTensor:
        return coo.to_sparse_csr() if self.is_sparse_csr() else coo

    @property
    def _sparse_shape(self) -> list[int]:
        return list(self.shape[: self._indices.shape[0]])

    def _coordinates(self) -> np.ndarray:
        return array_of(self._indices).astype(np.int64, copy=False)

    def __len__(self) -> int:
        return self.shape[0]

    def is_sparse(self) -> bool:
        return True

    def is_dense(self) -> bool:
        return False

    def nnz(self) -> int:
        """How many entries are stored."""
        return self._values.shape[0]

    def dense_dim(self) -> int:
        return self._values.ndim - 1

    def values(self) -> Tensor:
        return self._values

    def to_dense(self) -> Tensor:
        """Entries at the same position add up."""
        sizes = self._sparse_shape
        return pooled(self._values, flat_positions(self._indices, sizes), math.prod(sizes)).reshape(self.shape)

    @property
    def stop_gradient(self) -> bool:
        return self._values.stop_gradient

    @stop_gradient.setter
    def stop_gradient(self, stop: bool) -> None:
        self._values.stop_gradient = stop

    @property
    def is_leaf(self) -> bool:
        return self._values.is_leaf

    @property
    def grad(self) -> Self | None:
        """The gradient of the stored entries, in this tensor's pattern."""
        gradient = self._values.grad
        return None if gradient is None else self._with_values(gradient)

    def _stored(self, other: Tensor) -> Tensor:
        """The values of a dense or sparse tensor of this shape, at this one's positions."""
        if other.shape != self.shape:
            raise ValueError(f"(InvalidArgument) Expected the shape {self.shape[:]}, got {other.shape[:]}.")
        if not isinstance(other, SparseTensor):
            rows = other.reshape([math.prod(self._sparse_shape), *self._values.shape[1:]])
            return take(rows, flat_positions(self._indices, self._sparse_shape))
        if other._indices is self._indices:
            return other._values
        union, where = distinct(np.hstack([self._coordinates(), other._coordinates()]), self._sparse_shape)
        return take(pooled(other._values, where[self.nnz() :], union.shape[1]), where[: self.nnz()])

    def backward(self, grad_tensor: Tensor | None = None, retain_graph: bool = False) -> None:
        self._values.backward(None if grad_tensor is None else self._stored(grad_tensor), retain_graph)

    def retain_grads(self) -> None:
        self._values.retain_grads()

    def register_hook(self, hook: Any) -> Any:
        def on_values(gradient: Tensor) -> Tensor | None:
            changed = hook(self._with_values(gradient))
            return None if changed is None else self._stored(changed)

        return self._values.register_hook(on_values)

    def clear_gradient(self, set_to_zero: bool = True) -> None:
        self._values.clear_gradient(set_to_zero)

    clear_grad = clear_gradient

    def detach(self) -> Self:
        return self._with_values(self._values.detach())

    def clone(self) -> Self:
        return self._with_values(self._values.clone())

    def astype(self, dtype: Any) -> Self:
        return self._with_values(self._values.cast(dtype))

    def to(self, *args: Any, **kwargs: Any) -> Self:
        return self._with_values(self._values.to(*args, **kwargs))

    def cpu(self) -> Self:
        return self._with_values(self._values.cpu())

    def cuda(self, *args: Any, **kwargs: Any) -> Self:
        return self._with_values(self._values.cuda(*args, **kwargs))

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self._with_values(copy.deepcopy(self._values, memo))

    def __reduce_ex__(self, protocol: Any) -> tuple[Any, ...]:
        return type(self), (self._indices, self._values, list(self.shape), self._is_coalesced)

    def __repr__(self) -> str:
        facts = f"shape={list(self.shape)}, dtype={self.dtype}, place={self.place}"
        lines = [f"Tensor({facts}, stop_gradient={self.stop_gradient}"]
        for name in ("crows", "cols", "values") if self.is_sparse_csr() else ("indices", "values"):
            label = f"       {name}="
            lines.append(label + _elements(array_of(getattr(self, name)()), len(label)))
        return ", \n".join(lines) + ")"


class CooTensor(SparseTensor):
    """Entries in any order, maybe several at one position. The last axes may be dense."""

    def is_sparse_coo(self) -> bool:
        return True

    def sparse_dim(self) -> int:
        return self._indices.shape[0]

    def indices(self) -> Tensor:
        return self._indices.detach()

    def is_coalesced(self) -> bool:
        """Whether the entries are known to be in row-major order, one for each position."""
        return self._is_coalesced

    def coalesce(self, name: str | None = None) -> CooTensor:
        """The entries in row-major order, those at the same position added up."""
        if self._is_coalesced:
            return self.clone()
        found, where = distinct(self._coordinates(), self._sparse_shape)
        return self._with_pattern(
            found, pooled(self._values, where, found.shape[1]), self.shape, True
        ).to_sparse_coo()

    def to_sparse_coo(self, sparse_dim: int | None = None) -> CooTensor:
        return self

    def to_sparse_csr(self) -> CsrTensor:
        if self.ndim not in (2, 3) or self.dense_dim():
            raise ValueError(
                f"(InvalidArgument) A CSR tensor has 2 or 3 axes, all sparse; got the shape {list(self.shape)} "
                f"with {self.dense_dim()} dense."
            )
        ordered = self.coalesce()
        return CsrTensor(ordered._indices, ordered._values, self.shape, True)


class CsrTensor(SparseTensor):
    """A matrix, or a batch of them, whose entries are stored row after row."""

    def is_sparse_csr(self) -> bool:
        return True

    def sparse_dim(self) -> int:
        return 2

    def crows(self) -> Tensor:
        """Where each row starts among the entries, then where the last ends. Each matrix starts again from 0."""
        if "crows" not in self._derived:
            *batch, rows, _ = self.shape
            owners = np.ravel_multi_index(tuple(self._coordinates()[:-1]), self.shape[:-1]) if self.nnz() else []
            counts = np.bincount(np.asarray(owners, np.int64), minlength=math.prod(batch) * rows)
            ends = counts.reshape(math.prod(batch), rows).cumsum(1)
            self._derived["crows"] = np.pad(ends, ((0, 0), (1, 0))).ravel()
        return from_host(self._derived["crows"].astype(dtypes.as_numpy(self._indices.dtype)))

    def cols(self) -> Tensor:
        return self._indices[-1].clone()

    def to_sparse_coo(self, sparse_dim: int | None = None) -> CooTensor:
        return CooTensor(self._indices, self._values.clone(), self.shape, self._is_coalesced)

    def to_sparse_csr(self) -> CsrTensor:
        return self


def sparse(name: str, x: Any) -> SparseTensor:
    """`x`, which the function `name` needs to be sparse."""
    if not isinstance(x, SparseTensor):
        raise NotImplementedError(
            f"(Unimplemented) paddle.sparse's {name} takes a sparse tensor; use to_sparse_coo or to_sparse_csr."
        )
    return x
