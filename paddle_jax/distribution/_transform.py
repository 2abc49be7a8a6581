"""Transform, and the transforms that are made of others."""

from __future__ import annotations

import enum
from collections.abc import Sequence
from typing import Any

from .. import _higher, ops
from .._core.tensor import Tensor
from . import variable
from ._base import Distribution, sum_last


class Type(enum.Enum):
    """What kind of mapping a transform is."""

    BIJECTION = "bijection"
    INJECTION = "injection"
    SURJECTION = "surjection"
    OTHER = "other"

    @classmethod
    def is_injective(cls, _type: Type) -> bool:
        return _type in (cls.BIJECTION, cls.INJECTION)


def require_type(what: str, given: Any, kind: type) -> Any:
    if not isinstance(given, kind):
        raise TypeError(f"{what} must be a {kind.__name__}, got {type(given).__name__}.")
    return given


def require_transforms(transforms: Any) -> Sequence[Transform]:
    for each in require_type("`transforms`", transforms, Sequence):
        require_type("Each of `transforms`", each, Transform)
    return transforms


def _events(x: Any, space: variable.Variable) -> Tensor:
    if require_type("The input of a transform", x, Tensor).ndim < space.event_rank:
        raise ValueError(f"This transform needs {space.event_rank} or more axes, got shape {list(x.shape)}.")
    return x


class Transform:
    """A differentiable mapping of random variables.

    A subclass defines `_forward`, `_inverse`, and `_forward_log_det_jacobian` or `_inverse_log_det_jacobian`.
    """

    _type = Type.INJECTION

    def __init__(self) -> None:
        super().__init__()

    def _is_injective(self) -> bool:
        return Type.is_injective(self._type)

    @property
    def _domain(self) -> variable.Variable:
        return variable.real

    @property
    def _codomain(self) -> variable.Variable:
        return variable.real

    def __call__(self, input: Any) -> Any:
        """Map a tensor or a distribution. Given a transform, the chain that applies this one first."""
        if isinstance(input, Distribution):
            return _higher.TransformedDistribution(input, [self])
        return ChainTransform([self, input]) if isinstance(input, Transform) else self.forward(input)

    def forward(self, x: Tensor) -> Tensor:
        return self._forward(_events(x, self._domain))

    def inverse(self, y: Tensor) -> Any:
        return self._inverse(_events(y, self._codomain))

    def forward_log_det_jacobian(self, x: Tensor) -> Tensor:
        """`log(abs(det(dy / dx)))` for each event."""
        _events(x, self._domain)
        if not self._is_injective():
            raise NotImplementedError(f"{type(self).__name__} is not injective, so it has no log determinant.")
        if own := getattr(self, "_forward_log_det_jacobian", None):
            return own(x)
        return -self._log_det("_inverse_log_det_jacobian")(self.forward(x))

    def inverse_log_det_jacobian(self, y: Tensor) -> Any:
        """`log(abs(det(dx / dy)))` for each event."""
        _events(y, self._codomain)
        if own := getattr(self, "_inverse_log_det_jacobian", None):
            return own(y)
        return -self._log_det("_forward_log_det_jacobian")(self._inverse(y))

    def _log_det(self, name: str) -> Any:
        if not hasattr(self, name):
            raise NotImplementedError(f"{type(self).__name__} defines no log determinant in either direction.")
        return getattr(self, name)

    def _summed_log_det(self, x: Tensor, event_rank: int) -> Tensor:
        """The forward log determinant for events that span the last `event_rank` axes of `x`."""
        log_det, extra = self.forward_log_det_jacobian(x), event_rank - self._domain.event_rank
        if extra <= 0:
            return log_det
        # A log determinant that does not depend on `x` may lack its axes, and counts once for each element.
        return sum_last(log_det + ops.zeros(x.shape[: x.ndim - self._domain.event_rank], log_det.dtype), extra)

    def forward_shape(self, shape: Sequence[int]) -> Sequence[int]:
        return self._forward_shape(require_type("`shape`", shape, Sequence))

    def inverse_shape(self, shape: Sequence[int]) -> Sequence[int]:
        return self._inverse_shape(require_type("`shape`", shape, Sequence))

    def _forward(self, x: Tensor) -> Tensor:
        raise NotImplementedError(f"{type(self).__name__} does not define `_forward`.")

    def _inverse(self, y: Tensor) -> Any:
        raise NotImplementedError(f"{type(self).__name__} does not define `_inverse`.")

    def _forward_shape(self, shape: Sequence[int]) -> Sequence[int]:
        return shape

    def _inverse_shape(self, shape: Sequence[int]) -> Sequence[int]:
        return shape


def _rank_change(transform: Transform) -> int:
    return transform._codomain.event_rank - transform._domain.event_rank


class ChainTransform(Transform):
    """Applies `transforms` from first to last."""

    def __init__(self, transforms: Sequence[Transform]) -> None:
        self.transforms = require_transforms(transforms)

    def _is_injective(self) -> bool:
        return all(each._is_injective() for each in self.transforms)

    def _input_rank(self) -> int:
        """The fewest axes in an event that leave each transform as many as it needs."""
        needed = gained = 0
        for each in self.transforms:
            needed, gained = max(needed, each._domain.event_rank - gained), gained + _rank_change(each)
        return needed

    @property
    def _domain(self) -> variable.Variable:
        first = self.transforms[0]._domain if self.transforms else variable.real
        return variable.Independent(first, self._input_rank() - first.event_rank)

    @property
    def _codomain(self) -> variable.Variable:
        last = self.transforms[-1]._codomain if self.transforms else variable.real
        rank = self._input_rank() + sum(map(_rank_change, self.transforms))
        return variable.Independent(last, rank - last.event_rank)

    def _forward(self, x: Tensor) -> Tensor:
        for each in self.transforms:
            x = each.forward(x)
        return x

    def _inverse(self, y: Tensor) -> Tensor:
        for each in reversed(self.transforms):
            y = each.inverse(y)
        return y

    def _forward_log_det_jacobian(self, x: Tensor) -> Tensor:
        total, rank = ops.zeros([], x.dtype), self._input_rank()
        for each in self.transforms:
            total = total + each._summed_log_det(x, rank)
            x, rank = each.forward(x), rank + _rank_change(each)
        return total

    def _forward_shape(self, shape: Sequence[int]) -> Sequence[int]:
        for each in self.transforms:
            shape = each.forward_shape(shape)
        return shape

    def _inverse_shape(self, shape: Sequence[int]) -> Sequence[int]:
        for each in reversed(self.transforms):
            shape = each.inverse_shape(shape)
        return shape


class IndependentTransform(ChainTransform):
    """`base`, with `reinterpreted_batch_rank` more axes in each event: the log determinant sums over them."""

    def __init__(self, base: Transform, reinterpreted_batch_rank: int) -> None:
        super().__init__([require_type("`base`", base, Transform)])
        if reinterpreted_batch_rank <= 0:
            raise ValueError(f"`reinterpreted_batch_rank` must be positive, got {reinterpreted_batch_rank}.")
        self._base, self._reinterpreted_batch_rank = base, reinterpreted_batch_rank

    def _input_rank(self) -> int:
        return self._base._domain.event_rank + self._reinterpreted_batch_rank


class StackTransform(Transform):
    """Applies each of `transforms` to its own slice along `axis`."""

    def __init__(self, transforms: Sequence[Transform], axis: int = 0) -> None:
        if not require_transforms(transforms):
            raise TypeError("StackTransform needs at least one transform.")
        self._transforms, self._axis = transforms, require_type("`axis`", axis, int)

    @property
    def transforms(self) -> Sequence[Transform]:
        return self._transforms

    @property
    def axis(self) -> int:
        return self._axis

    def _is_injective(self) -> bool:
        return all(each._is_injective() for each in self._transforms)

    @property
    def _domain(self) -> variable.Variable:
        return variable.Stack([each._domain for each in self._transforms], self._axis)

    @property
    def _codomain(self) -> variable.Variable:
        return variable.Stack([each._codomain for each in self._transforms], self._axis)

    def _summed_log_det(self, x: Tensor, event_rank: int) -> Tensor:
        """The public log determinant keeps the stacked axis, even where that is part of the event."""
        inner_rank = max(each._domain.event_rank for each in self._transforms)
        return sum_last(self.forward_log_det_jacobian(x), event_rank - inner_rank)

    def _sliced(self, method: str, x: Tensor) -> Tensor:
        count = len(self._transforms)
        if not -x.ndim <= self._axis < x.ndim or x.shape[self._axis] != count:
            raise ValueError(f"StackTransform needs {count} slices on axis {self._axis}, got {list(x.shape)}.")
        parts = [getattr(each, method)(part) for each, part in zip(self._transforms, x.unstack(self._axis))]
        return ops.stack(ops.broadcast_tensors(parts), self._axis)

    def _forward(self, x: Tensor) -> Tensor:
        return self._sliced("forward", x)

    def _inverse(self, y: Tensor) -> Tensor:
        return self._sliced("inverse", y)

    def _forward_log_det_jacobian(self, x: Tensor) -> Tensor:
        return self._sliced("forward_log_det_jacobian", x)
