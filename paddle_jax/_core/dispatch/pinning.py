"""Storage whose values always lie on one mesh in one way, whatever is written to it."""

from __future__ import annotations

import functools
from typing import Any

import numpy as np
from jax import lax
from jax.sharding import Mesh, NamedSharding

from ..base import meshes, packing
from ..ir.value import Value
from ..runtime.tape import Tape, state
from ..tensor import Storage, Tensor, wrap
from .op import Array, op


@functools.cache
def _anchor(mesh: Mesh) -> Value:
    return Value(meshes.put(np.zeros((), bool), meshes.replicated(mesh)))


@op(saves="nothing")
def _reshard(anchor: Array, x: Array, sharding: NamedSharding) -> Array:
    """An op runs on the mesh of its first dist input, which is what `anchor` is for."""
    return lax.with_sharding_constraint(x, sharding)


def laid_out(tensor: Tensor, sharding: NamedSharding) -> Tensor:
    """A tensor with the value and history of `tensor`, laid out as `sharding` says."""
    value, tape = tensor._value.settled(), state.tape
    if tape.recorder.capture is None and (tensor._stop or not state.grad_enabled):
        if not sharding.mesh.is_multi_process:
            if value.data is not None:
                return wrap(Value(meshes.put(value.get(), sharding)))
        # Ranks must choose alike, though what one has computed may still be pending on another.
        elif (home := tape.mesh_of(value)) is None:
            return wrap(Value(meshes.put(meshes.agreed(value.numpy(), sharding), sharding)))
        elif home != sharding.mesh:
            return wrap(Value(meshes.put(value.get(), sharding)))
    result: Tensor = _reshard(wrap(_anchor(sharding.mesh)), tensor, sharding)
    tape.pin(result._value, sharding)
    return result


class PinnedStorage(Storage):
    """`placements` is what the user asked for. Its partial ones are the `reductions`, which `sharding` leaves out.

    A partial tensor keeps the ranks' terms if it was made from them. Otherwise each rank holds their reduction.
    """

    def __init__(
        self, value: Value, sharding: NamedSharding, placements: tuple[Any, ...], reductions: packing.Reductions
    ) -> None:
        meshes.note_use()  # under LazyGuard, nothing has been put on the mesh yet
        self.sharding, self.placements, self.reductions = sharding, placements, reductions
        self.value = self._placed(value)

    def _placed(self, value: Value) -> Value:
        if value.settled().data is None:
            if not isinstance(value.producer, Tape) or state.tape.pin(value, self.sharding):
                return value
        elif packing.fits(value.data, self.sharding, self.reductions):
            return value
        return laid_out(wrap(value), self.sharding)._value

    def replace(self, value: Value) -> None:
        super().replace(self._placed(value))

    def successor(self, fresh: Storage) -> Storage:
        if fresh.value.shape != self.value.shape:
            return fresh
        pinned = PinnedStorage(fresh.value, self.sharding, self.placements, self.reductions)
        pinned.born_at = fresh.born_at
        return pinned
