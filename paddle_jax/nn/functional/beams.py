"""Reads whole sequences back from the steps of a beam search."""

import jax.numpy as jnp
from jax import lax

from ..._core.dispatch import checks
from ..._core.dispatch.op import Array, op
from ..._core.dispatch.registry import api
from ..._core.tensor import Tensor

__all__ = ["gather_tree"]


@op
def _trace_back(ids: Array, parents: Array) -> Array:
    def step(beams: Array, choices: tuple[Array, Array]) -> tuple[Array, Array]:
        return jnp.take_along_axis(choices[1], beams, 1), jnp.take_along_axis(choices[0], beams, 1)

    last = jnp.broadcast_to(jnp.arange(ids.shape[2], dtype=parents.dtype), ids.shape[1:])
    return lax.scan(step, last, (ids, parents), reverse=True)[1]


@api
def gather_tree(ids: Tensor, parents: Tensor) -> Tensor:
    """Each final beam's ids, found by following `parents` back in time. Both are `[time, batch, beam]`."""
    if ids.ndim != 3 or ids.shape != parents.shape:
        shapes = f"{list(ids.shape)} and {list(parents.shape)}"
        raise ValueError(f"(InvalidArgument) gather_tree takes two 3-D tensors of one shape, got {shapes}.")
    return _trace_back(ids, checks.in_bounds(parents, 0, ids.shape[2], "gather_tree: parents", ValueError))
