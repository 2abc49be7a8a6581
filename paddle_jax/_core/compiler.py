"""Hands a routine to JAX, for it to be compiled."""

from __future__ import annotations

import functools
import math
from collections.abc import Sequence
from typing import Any

import jax
from jax.extend.core import Primitive
from jax.sharding import Mesh, PartitionSpec

import pallas_kernels

from . import place
from .layout import LayoutTracker, bind
from .routine import Routine, awaits_layout, from_jaxpr, twin_jaxpr


def _lazily(routine: Routine, arguments: Sequence[Any], layouts: LayoutTracker) -> list[Any]:
    variables: dict[int, Any] = {**routine.constants, **dict(zip(routine.inputs, arguments))}
    for instruction, inputs, outputs in routine.steps:
        operands = [variables[each] for each in inputs]
        if awaits_layout(instruction) and place.platform() == "cpu":
            params = instruction.params | {"stored": getattr(operands[0], "order", ())}
            results = _lazily(from_jaxpr(twin_jaxpr(instruction.primitive, operands, params)), operands, layouts)
        else:
            results = layouts.bind(instruction.primitive, operands, instruction.params)
        variables.update(zip(outputs, results))
    return [variables[each] for each in routine.outputs]


def _bind_on(mesh: Mesh, primitive: Primitive, operands: Sequence[Any], params: dict[str, Any]) -> list[Any]:
    """XLA cannot split a Pallas kernel, so each device is given its share of the batch."""
    if primitive not in pallas_kernels.TWINS:
        return bind(primitive, operands, params)
    axes: list[str] = []
    for axis, size in mesh.shape.items():
        if operands[0].shape[0] % (size * math.prod(mesh.shape[each] for each in axes)) == 0:
            axes.append(axis)
    batch = PartitionSpec(tuple(axes))
    per_shard = jax.shard_map(
        lambda *shards: bind(primitive, shards, params),
        mesh=mesh,
        in_specs=batch,
        out_specs=batch,
        check_vma=False,
    )
    return per_shard(*operands)  # type: ignore[no-any-return]


def evaluate(routine: Routine, arguments: Sequence[Any], mesh: Mesh | None = None) -> list[Any]:
    """Apply a routine's primitives through JAX."""
    layouts = LayoutTracker(bind if mesh is None else functools.partial(_bind_on, mesh))
    return [layouts.force(each) for each in _lazily(routine, arguments, layouts)]
