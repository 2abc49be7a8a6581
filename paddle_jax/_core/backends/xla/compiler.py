"""Hands a routine to JAX, for it to be compiled."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Sequence
from typing import Any

import jax
from jax.extend.core import Primitive
from jax.sharding import Mesh, PartitionSpec

import pallas_kernels

from ... import place
from ...ir.routine import PULLBACK, Instruction, Routine, from_jaxpr, twin_jaxpr
from ...passes import subnormals, twins
from ...passes.exact import guarded
from ...passes.layout import LayoutTracker, bind, force

_MANY_ROWS, _MANY_COLUMNS = 256, 128
# The parameters in which control flow keeps its jaxprs.
_BODIES = {"scan": ("jaxpr",), "while": ("cond_jaxpr", "body_jaxpr"), "cond": ("branches",)}


def _guarded_body(body: Any, scope: str) -> Any:
    if isinstance(body, tuple):
        return tuple(_guarded_body(each, scope) for each in body)
    plain = from_jaxpr(body, scope)
    routine = guarded(subnormals.kept(twins.expanded(plain)))
    if routine.size == plain.size and not any(each.instruction.primitive.name in _BODIES for each in plain.steps):
        return body

    def run(*arguments: Any) -> list[Any]:
        return list(map(force, _lazily(routine, arguments, LayoutTracker())))

    return jax.make_jaxpr(run)(*body.in_avals)


def _guarded_params(instruction: Instruction) -> dict[str, Any]:
    params, scope = instruction.params, instruction.scope
    if instruction.primitive.name not in _BODIES or scope not in ("", PULLBACK):
        return params
    return params | {key: _guarded_body(params[key], scope) for key in _BODIES[instruction.primitive.name]}


def _lazily(routine: Routine, arguments: Sequence[Any], layouts: LayoutTracker) -> list[Any]:
    variables: dict[int, Any] = {**routine.constants, **dict(zip(routine.inputs, arguments))}
    for instruction, inputs, outputs in routine.steps:
        operands = [variables[each] for each in inputs]
        if twins.awaits_layout(instruction) and place.traits().tuned_forms:
            params = instruction.params | {"stored": getattr(operands[0], "order", ())}
            twin = from_jaxpr(twin_jaxpr(instruction.primitive, operands, params))
            results = _lazily(guarded(twin), operands, layouts)
        else:
            results = layouts.bind(instruction.primitive, operands, _guarded_params(instruction))
        variables.update(zip(outputs, results))
    return [variables[each] for each in routine.outputs]


def _is_tall(a: Any, b: Any, params: dict[str, Any]) -> bool:
    """Whether a product sums over many rows of both, as a weight's gradient does."""
    rows, batch = (a.ndim - 2,), tuple(range(a.ndim - 2))
    numbers = [tuple(axes) for pair in params["dimension_numbers"] for axes in pair]
    if a.ndim != b.ndim or numbers != [rows, rows, batch, batch] or not isinstance(a.size * b.size, int):
        return False
    return bool(a.shape[-2] >= _MANY_ROWS)


def _bind_on_cpu(primitive: Primitive, operands: Sequence[Any], params: dict[str, Any]) -> list[Any]:
    """XLA reads the left operand of a tall product against the grain, so that should be the narrower one.

    Between wide operands it pays to turn one first, which leaves a plain product. A gradient is wanted turned.
    """
    if primitive.name != "dot_general" or not _is_tall(operands[0], operands[1], params):
        return bind(primitive, operands, params)
    a, b = operands
    if a.ndim == 2 and min(a.shape[1], b.shape[1]) >= _MANY_COLUMNS:
        plain, stored = params | {"dimension_numbers": (((1,), (0,)), ((), ()))}, jax.lax.optimization_barrier
        if a.size + a.shape[1] * b.shape[1] < b.size:  # fewer elements are turned
            return [stored(stored(*bind(primitive, [stored(a.T), b], plain)).T).T]
        return [stored(*bind(primitive, [stored(b.T), a], plain)).T]
    if a.shape[-1] >= 2 * b.shape[-1]:
        return [pallas_kernels.fence(*bind(primitive, [b, a], params)).mT]
    return bind(primitive, operands, params)


def _bind_on(
    mesh: Mesh,
    apply: Callable[..., list[Any]],
    primitive: Primitive,
    operands: Sequence[Any],
    params: dict[str, Any],
) -> list[Any]:
    """XLA cannot split a Pallas kernel, so each device is given its share of the batch."""
    if primitive not in pallas_kernels.TWINS:
        return apply(primitive, operands, params)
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


def evaluate_lazily(
    routine: Routine, arguments: Sequence[Any], mesh: Mesh | None = None, is_whole_program: bool = True
) -> list[Any]:
    """`evaluate`, for a routine that `subnormals.kept` has seen. Arguments and results may be `Transposed`."""
    apply: Any = _bind_on_cpu if place.traits().tuned_forms else bind
    layouts = LayoutTracker(apply if mesh is None else functools.partial(_bind_on, mesh, apply))
    return _lazily(guarded(routine, is_whole_program), arguments, layouts)


def evaluate(
    routine: Routine, arguments: Sequence[Any], mesh: Mesh | None = None, is_whole_program: bool = True
) -> list[Any]:
    """Apply a routine's primitives through JAX. Unless it `is_whole_program`, XLA also sees what comes before."""
    routine = subnormals.kept(twins.expanded(routine))
    return list(map(force, evaluate_lazily(routine, arguments, mesh, is_whole_program)))
