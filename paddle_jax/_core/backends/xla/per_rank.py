"""One program in which each rank works on arrays of its own, with collectives between them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import jax
import jax.numpy as jnp
from jax import lax
from jax.sharding import Mesh, PartitionSpec

from pallas_kernels import fence

from ...base import peers
from ...ir.routine import from_jaxpr
from ...passes.layout import bind


def _communicated(x: Any, turn: Any, collective: peers.Collective) -> list[Any]:
    if not x.size:
        return [jnp.zeros(collective.shape, x.dtype), turn]
    # XLA was told that every input is replicated, and may drop a collective of what it takes to be.
    x, first = jnp.atleast_1d(x), (0,) * max(x.ndim, 1)
    is_own = lax.axis_index(peers.AXIS) != turn.reshape(())
    head = jnp.where(is_own, x[first], jnp.zeros((), x.dtype)).reshape((1,) * x.ndim)
    x = lax.dynamic_update_slice(x, fence(head), first)  # fused with the read, it would copy `x`
    return [collective.body(x, *collective.options).reshape(collective.shape), turn]


def mapped(step: Callable[..., list[Any]], kinds: Sequence[Any], mesh: Mesh) -> Callable[..., list[Any]]:
    """`step` on each device of `mesh`. The arrays are called replicated, so that they keep their shapes."""
    # Traced outside the mesh, which would else end up in the traces that the passes keep.
    routine = from_jaxpr(jax.make_jaxpr(step)(*(jax.ShapeDtypeStruct(each.shape, each.dtype) for each in kinds)))

    def on_one_rank(*arguments: Any) -> list[Any]:
        variables: dict[int, Any] = routine.constants | dict(zip(routine.inputs, arguments))
        for instruction, inputs, outputs in routine.steps:
            operands = [variables[each] for each in inputs]
            if instruction.primitive is peers.collective_p:
                results = _communicated(*operands, **instruction.params)
            else:
                results = bind(instruction.primitive, operands, instruction.params)
            variables.update(zip(outputs, results))
        return [jnp.asarray(variables[each]) for each in routine.outputs]

    whole = PartitionSpec()
    return jax.shard_map(on_one_rank, mesh=mesh, in_specs=whole, out_specs=whole, check_vma=False)
