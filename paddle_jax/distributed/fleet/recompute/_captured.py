"""Recomputation under `to_static`: the block becomes one op, whose derivative runs the block again."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import jax

from ...._core.passes.tie import after
from ...._core.tensor import Tensor
from ...._core.tracing.capture import Capture, Untraceable
from ...._core.tracing.region import Region, apply_function, write_back
from ...._nests import leaves, mapped
from ....nn import Parameter


def _recomputing(region: Region, are_weights: Sequence[bool]) -> Callable[..., Any]:
    @jax.custom_vjp
    def function(*arrays: Any) -> Any:
        return region(*arrays)

    def backward(arrays: Sequence[Any], gradients: Any) -> Any:
        late = [each if is_weight else after(each, gradients) for each, is_weight in zip(arrays, are_weights)]
        return jax.vjp(region, *late)[1](gradients)

    function.defvjp(lambda *arrays: (function(*arrays), arrays), backward)
    return function


def run(call: Callable[[], Any]) -> Any:
    with Capture() as block:
        result = call()
        if block.interruption:
            return result
        made = {
            id(each): each for each in leaves(result) if isinstance(each, Tensor) and not block.is_outside(each)
        }
        written = [each.tensor for each in block.written()]
        try:
            region = Region(block, [*made.values(), *written])
        except Untraceable as error:
            block.fail(error)
            return result
    block.rewind()
    inputs = block.outside_tensors()
    function = _recomputing(region, [isinstance(each, Parameter) for each in inputs])
    outputs = apply_function("recompute", function, inputs, region.reach, region.checks)
    replacements = dict(zip(made, write_back(outputs, written)))
    return mapped(lambda each: replacements.get(id(each), each), result)
