"""Half and bfloat16 precision: convolutions and matrix products are rewritten to take and give 16 bits."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import Any

import numpy as np

from .._core import dtypes
from .._core.access import array_of
from .._core.ir.value import Value, quietly
from .._core.tensor import Tensor, wrap
from ..static._program import Block, Operation, Program, transformed
from ..static._variable import Variable
from ._enums import PrecisionType
from ._folding import kind_of, without_dead_ops

DTYPES = {PrecisionType.Half: dtypes.FLOAT16, PrecisionType.Bfloat16: dtypes.BFLOAT16}
_PRODUCTS = {"matmul", "rmatmul", "linear", "mm", "bmm", "mv", "addmm", "einsum", "split_heads", "multi_head"}
_PRODUCTS |= {f"conv{rank}d{kind}" for rank in (1, 2, 3) for kind in ("", "_transpose")}
# Ops that Paddle's lists name differently.
_PADDLE_NAMES = {
    "matmul_v2": {"matmul", "linear"},
    "matmul": {"matmul", "linear"},
    "fc": {"linear"},
    "depthwise_conv2d": {"conv2d"},
    "elementwise_add": {"add"},
    "elementwise_mul": {"multiply", "mul"},
}


def _kinds(names: Collection[str]) -> set[str]:
    bare = [name.removeprefix("pd_op.") for name in names]
    return {kind for name in bare for kind in _PADDLE_NAMES.get(name, [name])}


def chosen_kinds(more: Collection[str], fewer: Collection[str], only: Collection[str] = ()) -> set[str]:
    """The ops to lower, from lists of Paddle's names for them."""
    kinds = _PRODUCTS | _kinds(more)
    return (kinds & _kinds(only) if only else kinds) - _kinds(fewer)


def kinds_named(program: Program, names: set[str]) -> set[str]:
    """`names`, which are those of ops or of variables, with the kinds of the ops that make those variables."""
    ops = (op for block in program.blocks for op in block.ops)
    return names | {kind_of(op) for op in ops if not names.isdisjoint(op.output_arg_names)}


def _cast(block: Block, source: Variable, target: Variable) -> None:
    block.append("cast", [source, target._kind.name], outputs=[target], grad_enabled=False)


def _like(block: Block, variable: Variable, dtype: np.dtype, **flags: Any) -> Variable:
    return block.create_var(None, variable._sizes, dtype, **flags)


def lower(
    program: Program, weights: Mapping[str, Tensor], dtype: np.dtype, kinds: Collection[str]
) -> dict[str, Tensor]:
    """Rewrite the ops of these kinds to compute in `dtype`, and return the new weights."""
    weights, stored = dict(weights), dict[str, Variable]()
    changed = {each._memory for op in program.global_block().ops for each in (*op.changes(), *op.results())}

    def rewrite(block: Block, op: Operation) -> None:
        def narrow(leaf: Any) -> Any:
            if not isinstance(leaf, Variable) or leaf._kind != dtypes.FLOAT32 or leaf._is_number:
                return leaf
            if leaf.name not in weights or leaf.name in changed:
                _cast(block, leaf, result := _like(block, leaf, dtype))
                return result
            if leaf.name not in stored:
                variable = stored[leaf.name] = _like(block, leaf, dtype, persistable=True)
                weights[variable.name] = wrap(Value(quietly(array_of(weights[leaf.name]).astype, dtype)))
            return stored[leaf.name]

        op.args, op.kwargs = transformed(narrow, (op.args, op.kwargs))
        wide = op.outputs
        op.outputs = [_like(block, v, dtype) if v is not None and v._kind == dtypes.FLOAT32 else v for v in wide]
        block.ops.append(op)
        for source, target in zip(op.outputs, wide):
            if source is not None and target is not None and source is not target:
                _cast(block, source, target)

    for block in program.blocks:
        ops, block.ops = block.ops, []
        for op in ops:
            if kind_of(op) in kinds and not op.writes and not op.blocks():
                rewrite(block, op)
            else:
                block.ops.append(op)
    return without_dead_ops(program, weights)


def lower_inputs_and_outputs(program: Program, dtype: np.dtype) -> None:
    """Make the float32 feeds and fetches `dtype`, under the same names."""
    block = program.global_block()

    def stand_in(variable: Variable, **flags: Any) -> Variable:
        name, spare = variable.name, _like(block, variable, variable._kind).name
        del program._variables[spare]
        program._rename(variable, spare)
        return block.create_var(name, variable._sizes, dtype, **flags)

    ops, block.ops = block.ops, []
    for position, feed in enumerate(program.feeds):
        if feed._kind == dtypes.FLOAT32:
            program.feeds[position], feed.is_data = stand_in(feed, is_data=True), False
            _cast(block, program.feeds[position], feed)
    block.ops += ops
    for position, fetch in enumerate(program.fetches):
        if fetch._kind == dtypes.FLOAT32:
            program.fetches[position] = _like(block, fetch, dtype) if fetch.persistable else stand_in(fetch)
            _cast(block, fetch, program.fetches[position])
