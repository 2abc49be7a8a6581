"""Descriptions of what a transform takes and gives."""

from collections.abc import Sequence

from .. import ops
from .._core.tensor import Tensor
from . import constraint as constraints

__all__ = ["Independent", "Positive", "Real", "Stack", "Variable", "positive", "real"]


class Variable:
    """A random variable whose events span the last `event_rank` axes."""

    def __init__(
        self, is_discrete: bool = False, event_rank: int = 0, constraint: constraints.Constraint | None = None
    ) -> None:
        self._is_discrete, self._event_rank, self._constraint = is_discrete, event_rank, constraint

    @property
    def is_discrete(self) -> bool:
        return self._is_discrete

    @property
    def event_rank(self) -> int:
        return self._event_rank

    def constraint(self, value: Tensor) -> Tensor:
        """Whether each event in `value` is possible."""
        if self._constraint is None:
            raise AssertionError("This Variable was given no constraint.")
        return self._constraint.check(value)


class Real(Variable):
    def __init__(self, event_rank: int = 0) -> None:
        super().__init__(False, event_rank, constraints.real)


class Positive(Variable):
    def __init__(self, event_rank: int = 0) -> None:
        super().__init__(False, event_rank, constraints.positive)


class Independent(Variable):
    """`base`, with `reinterpreted_batch_rank` more axes in each event."""

    def __init__(self, base: Variable, reinterpreted_batch_rank: int) -> None:
        super().__init__(base.is_discrete, base.event_rank + reinterpreted_batch_rank)
        self._base, self._reinterpreted_batch_rank = base, reinterpreted_batch_rank

    def constraint(self, value: Tensor) -> Tensor:
        holds, rank = self._base.constraint(value), self._reinterpreted_batch_rank
        if holds.ndim < rank:
            raise ValueError(f"An event has {self.event_rank} axes, but the value has shape {list(value.shape)}.")
        return holds.all(list(range(-rank, 0))) if rank else holds


class Stack(Variable):
    """One variable for each slice along `axis`."""

    def __init__(self, vars: Sequence[Variable], axis: int = 0) -> None:
        rank = max(each.event_rank for each in vars)
        super().__init__(any(each.is_discrete for each in vars), rank + (axis + rank < 0))
        self._vars, self._axis = vars, axis

    def constraint(self, value: Tensor) -> Tensor:
        slices = zip(self._vars, value.unstack(self._axis), strict=True)
        return ops.stack([each.constraint(part) for each, part in slices], self._axis)


real, positive = Real(), Positive()
