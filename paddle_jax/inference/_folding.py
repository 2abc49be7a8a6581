"""Folds batch norm, and scales and shifts by channel, into the weights of the convolution before them."""

from __future__ import annotations

import collections
import contextlib
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from .._core import dtypes
from .._core.access import array_of, dtype_of, value_of
from .._core.ir.value import Value
from .._core.place import CPUPlace
from .._core.tensor import Tensor, wrap
from ..static._program import Block, Operation, Program, leaves, transformed, variables_in
from ..static._replay import needed
from ..static._variable import Variable
from ._stepping import arguments_of, computing

_CONVOLUTIONS = {f"conv{rank}d{kind}" for rank in (1, 2, 3) for kind in ("", "_transpose")}
# Ops that are `a * x + b` in any one argument, and those that are so in their first.
_AFFINE = {"add", "radd", "subtract", "sub", "rsub", "multiply", "mul", "rmul"}
_AFFINE_IN_FIRST = {"batch_norm", "scale", "divide", "truediv", "assign", "clone"}
# Ops through which a constant is followed.
_CHEAP = {"reshape", "unsqueeze", "squeeze", "flatten", "transpose", "cast", "astype", "full", "to_tensor"}


def kind_of(op: Operation) -> str:
    """An op's name without its namespace: "add" for both `paddle.add` and `Tensor.__add__`."""
    return op.type.rpartition(".")[2].removeprefix("__").removesuffix("__")


def without_dead_ops(program: Program, weights: Mapping[str, Tensor]) -> dict[str, Tensor]:
    """Drop the ops that the outputs do not need, and return the weights that are still read."""
    block = program.global_block()
    block.ops = needed(block.ops, program.fetches, effects=True)
    program._changed()
    read = variables_in([[op.reads() for op in block.ops], program.fetches])
    return {each.name: weights[each.name] for each in read if each.name in weights}


class _Unknown(Exception):
    """A value that depends on the inputs."""


class _Folder:
    def __init__(self, program: Program, weights: dict[str, Tensor]) -> None:
        self._block, self._weights = program.global_block(), weights
        ops = self._block.ops
        assigned = collections.Counter(each.name for op in ops for each in op.results())
        assigned.update(weights.keys())
        written = {each._memory for op in ops for each in op.changes()}
        # The variables that hold one value throughout a run.
        self._steady = {v.name for v in program.list_vars() if assigned[v.name] == 1 and v._memory not in written}
        self._producers = {each.name: op for op in ops for each in op.results()}
        self._readers: dict[str, list[Operation | None]] = collections.defaultdict(list)
        for op in ops:
            for each in op.reads():
                self._readers[each.name].append(op)
        for each in program.fetches:
            self._readers[each.name].append(None)

    def _constant(self, leaf: Any) -> Any:
        if isinstance(leaf, Block) or (isinstance(leaf, Variable) and leaf.name not in self._steady):
            raise _Unknown
        if not isinstance(leaf, Variable):
            return leaf
        if leaf.name in self._weights:
            return wrap(value_of(self._weights[leaf.name]))
        op = self._producers[leaf.name]
        if kind_of(op) not in _CHEAP | _AFFINE or len(op.outputs) != 1:
            raise _Unknown
        return _apply(op, self._constant)

    def _affine(self, op: Operation, x: Variable, shape: list[int]) -> tuple[np.ndarray, np.ndarray]:
        """The gain and shift for each channel that `op` applies to `x`, read off what it does to 0 and to 1."""
        is_first = (op.args[0] if op.args else op.kwargs.get("x")) is x
        uses = sum(each is x for each in leaves([op.args, op.kwargs]))
        options = arguments_of(op)
        if (
            not (kind_of(op) in _AFFINE or (kind_of(op) in _AFFINE_IN_FIRST and is_first))
            or uses != 1
            or len(op.outputs) != 1
            or not all(each.name in self._steady and each._kind == x._kind for each in op.results())
            or options.get("act") is not None
            or (
                options.get("training")
                if options.get("use_global_stats") is None
                else not options["use_global_stats"]
            )
        ):
            raise _Unknown

        def operand(leaf: Any, level: float) -> Any:
            found = _tensor(np.full(shape, level)) if leaf is x else self._constant(leaf)
            is_float = isinstance(found, Tensor) and dtype_of(found) in dtypes.FLOATS
            return _tensor(array_of(found).astype(np.float64)) if is_float else found

        low, high = (array_of(_apply(op, lambda leaf: operand(leaf, level))) for level in (0.0, 1.0))  # noqa: B023
        if list(low.shape) != shape or not np.isfinite([low, high]).all():
            raise _Unknown
        return (high - low).ravel(), low.ravel()

    def _add_weight(self, array: np.ndarray) -> Variable:
        variable = self._block.create_var(None, array.shape, array.dtype, persistable=True)
        self._weights[variable.name] = _tensor(array)
        return variable

    def fold(self, op: Operation) -> None:
        """Make the convolution `op` give the result of the last op that can be folded into it."""
        options, (y,) = arguments_of(op), op.results()
        weight, bias = (self._constant(options[name]) for name in ("weight", "bias"))
        weight, groups = array_of(weight), options["groups"]
        is_transposed = kind_of(op).endswith("transpose")
        channels = weight.shape[1] * groups if is_transposed else len(weight)
        shape = [1] * weight.ndim
        shape[-1 if options["data_format"].endswith("C") else 1] = channels
        gain, shift = np.ones(channels), np.zeros(channels) + (0 if bias is None else array_of(bias).ravel())
        absorbed = []
        while y.name in self._steady and len(readers := self._readers[y.name]) == 1 and readers[0] is not None:
            try:
                factor, offset = self._affine(readers[0], y, shape)
            except (_Unknown, ValueError, TypeError):
                break
            gain, shift, (y,) = gain * factor, shift * factor + offset, readers[0].results()
            absorbed.append(readers[0])
        # A transposed convolution's weight is [in, out / groups, ...].
        gains = np.repeat(gain.reshape(groups, -1), len(weight) // groups, 0) if is_transposed else gain[:, None]
        scaled = weight * gains.reshape(*gains.shape, *[1] * (weight.ndim - 2)).astype(weight.dtype)
        options["weight"] = self._add_weight(scaled)
        options["bias"] = self._add_weight(shift.astype(weight.dtype)) if shift.any() else None
        op.args, op.kwargs, op.outputs = [], options, [y]
        self._block.ops = [each for each in self._block.ops if each not in absorbed]


def _tensor(array: np.ndarray) -> Tensor:
    return wrap(Value(array))


def _apply(op: Operation, operand: Callable[[Any], Any]) -> Any:
    args, kwargs = transformed(operand, (op.args, op.kwargs))
    return op.function(*args, **kwargs)


def fold(program: Program, weights: Mapping[str, Tensor]) -> dict[str, Tensor]:
    """Rewrite `program`, and return its new weights. What cannot be folded, or is wrong, is left as it is."""
    weights = dict(weights)
    folder = _Folder(program, weights)
    with computing(on_host=True, where=CPUPlace()):
        for op in list(program.global_block().ops):
            if kind_of(op) in _CONVOLUTIONS and op.type.startswith("nn.functional."):
                with contextlib.suppress(_Unknown, LookupError, ValueError, TypeError, AttributeError):
                    folder.fold(op)
    return without_dead_ops(program, weights)
