"""Sequence parallelism: between the parallel layers, each model-parallel rank holds a run of axis 0."""

from __future__ import annotations

import functools
from typing import Any

from ...._core.tensor import Tensor
from ....nn import Layer
from ..._exchange import reduced
from .._parts import joined, own_part
from .._tensor_layers import ColumnLinear, RowLinear
from .._tensor_ops import paired
from ..base import topology

__all__ = [
    "AllGatherOp",
    "ColumnSequenceParallelLinear",
    "GatherOp",
    "ReduceScatterOp",
    "RowSequenceParallelLinear",
    "ScatterOp",
    "all_gather",
    "is_sequence_parallel_parameter",
    "mark_as_sequence_parallel_parameter",
    "reduce_scatter",
    "register_sequence_parallel_allreduce_hooks",
    "scatter",
]


def _group(group: Any) -> Any:
    return topology.current().get_model_parallel_group() if group is None else group


def scatter(input: Tensor, group: Any = None, axis: int = 0) -> Tensor:
    return own_part(input, _group(group), axis)


def all_gather(input: Tensor, group: Any = None, axis: int = 0) -> Tensor:
    return joined(input, _group(group), axis)


def reduce_scatter(input: Tensor, group: Any = None, axis: int = 0) -> Tensor:
    return scatter(reduced(input, _group(group)), group, axis)


class _SequenceOp:
    _pair: tuple[Any, Any]

    @classmethod
    def apply(cls, input: Tensor, axis: int = 0, group: Any = None) -> Tensor:
        there, back = (functools.partial(each, group=group, axis=axis) for each in cls._pair)
        return paired(input, _group(group), there, back)


class ScatterOp(_SequenceOp):
    """This rank's part; the gradients are gathered."""

    _pair = (scatter, all_gather)


class GatherOp(_SequenceOp):
    """The whole, for work that every rank repeats; each keeps its part of the gradient."""

    _pair = (all_gather, scatter)


class AllGatherOp(_SequenceOp):
    """The whole, for work that the ranks divide; the gradients are summed and scattered."""

    _pair = (all_gather, reduce_scatter)


class ReduceScatterOp(_SequenceOp):
    """This rank's part of the sum; the gradients are gathered."""

    _pair = (reduce_scatter, all_gather)


def mark_as_sequence_parallel_parameter(parameter: Tensor) -> None:
    """Say that each rank applies `parameter` to only its part of the sequence."""
    parameter.sequence_parallel = True


def is_sequence_parallel_parameter(parameter: Tensor) -> bool:
    return getattr(parameter, "sequence_parallel", False)


def register_sequence_parallel_allreduce_hooks(
    model: Layer, accumulation_steps: int, fuse_sequence_parallel_allreduce: bool
) -> None:
    """Sum the gradients of the marked parameters over the model-parallel group, in every backward pass."""
    group = _group(None)
    for each in model.parameters() if accumulation_steps > 0 and group.nranks > 1 else ():
        if is_sequence_parallel_parameter(each) and not each.stop_gradient:
            each.register_hook(functools.partial(reduced, group=group))


class ColumnSequenceParallelLinear(ColumnLinear):
    """From a part of the sequence with all features, to the whole sequence with a part of the features."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.gather_output:
            raise AssertionError("ColumnSequenceParallelLinear needs gather_output=False.")

    def forward(self, x: Tensor) -> Any:
        whole = AllGatherOp.apply(x, group=self.model_parallel_group) if self.is_mp else x
        return self.linear(whole, self.weight, self.bias)


class RowSequenceParallelLinear(RowLinear):
    """From the whole sequence with a part of the features, to a part of the sequence with all features."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.input_is_parallel:
            raise AssertionError("RowSequenceParallelLinear needs input_is_parallel=True.")
        if self.is_mp and self.bias is not None:
            mark_as_sequence_parallel_parameter(self.bias)

    def forward(self, x: Tensor) -> Any:
        if not self.is_mp:
            return self.linear(x, self.weight, self.bias)
        return self._biased(ReduceScatterOp.apply(self.linear(x, self.weight), group=self.model_parallel_group))
