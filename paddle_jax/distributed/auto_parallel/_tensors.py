"""Making dist tensors, laying them out anew, and reading what one rank holds."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import jax
import numpy as np

from ... import ops
from ..._core import place
from ..._core.access import (
    array_of,
    set_storage,
    set_view,
    storage_of,
    take_history,
    unwatched_value,
    value_of,
    view_of,
)
from ..._core.base import meshes, packing
from ..._core.base.recorder import current
from ..._core.dispatch import staging
from ..._core.dispatch.pinning import PinnedStorage, laid_out
from ..._core.dtypes import DTypeLike
from ..._core.ir.value import Value
from ..._core.runtime.tape import state
from ..._core.tensor import Tensor, snapshot, wrap
from ...autograd import PyLayer
from ...nn import Parameter
from .. import get_rank
from ._mesh import ProcessMesh, device_mesh, process_mesh
from ._placements import (
    Partial,
    Placement,
    ReduceType,
    Replicate,
    completed,
    local_slices,
    part_shape,
    placements_of,
    reductions_for,
    sharding_for,
    stacked,
)

# What the other ranks hold of a partial tensor when the first holds all of it.
_NEUTRAL = {ReduceType.kRedSum: 0, ReduceType.kRedProd: 1}
# Every rank holds all the terms of a tensor up to this size, so that one alone may read a loss.
_SHARED_TERMS_BYTES = 1024


def pinned_storage(tensor: Tensor) -> PinnedStorage | None:
    storage = storage_of(tensor)
    return storage if isinstance(storage, PinnedStorage) and view_of(tensor) is None else None


def mesh_of(tensor: Tensor) -> ProcessMesh | None:
    storage = storage_of(tensor)
    mesh = (
        storage.sharding.mesh
        if isinstance(storage, PinnedStorage)
        else state.tape.mesh_of(unwatched_value(tensor))
    )
    return None if mesh is None else process_mesh(mesh)


def placements(tensor: Tensor) -> list[Placement] | None:
    """What was asked for; or, for the result of an op, what XLA chose, which takes computing it."""
    if (storage := pinned_storage(tensor)) is not None:
        return list(storage.placements)
    data = value_of(tensor).get()
    return None if meshes.mesh_of(data) is None else placements_of(data)


def _own_coordinates(mesh: ProcessMesh) -> tuple[int, ...] | None:
    """A single process holds every part, and shows that of the mesh's first rank."""
    return mesh._coordinates(get_rank()) if jax.process_count() > 1 else (0,) * mesh.ndim


def _require_dist(tensor: Tensor, name: str) -> tuple[ProcessMesh, list[Placement]]:
    mesh = mesh_of(tensor) if isinstance(tensor, Tensor) else None
    if mesh is None:
        raise ValueError(f"{name} needs a dist tensor; make one with shard_tensor.")
    return mesh, placements(tensor) or []


def local_shape(tensor: Tensor) -> list[int]:
    mesh, where = _require_dist(tensor, "_local_shape")
    return part_shape(tensor.shape, mesh, where, _own_coordinates(mesh) or (0,) * mesh.ndim)


def local_part(data: Any, mesh: ProcessMesh, where: Sequence[Placement], coordinates: Sequence[int]) -> Any:
    """What the rank at `coordinates`, whose device is this process's, holds of an array."""
    if type(data) is packing.Terms:
        term = local_part(data.inner, mesh, stacked(where), coordinates)
        with jax.enable_x64(True):
            return term.reshape(part_shape(data.shape, mesh, where, coordinates))
    device = data.sharding.mesh.devices[tuple(coordinates)]
    shard = next(each for each in packing.stored(data).addressable_shards if each.device == device)
    wanted, part = local_slices(data.shape, mesh, where, coordinates), shard.data
    if part.shape != tuple(each.stop - each.start for each in wanted):
        starts = [min(each.start or 0, own.start) for each, own in zip(shard.index, wanted)]
        part = np.asarray(part)[tuple(slice(s.start - start, s.stop - start) for s, start in zip(wanted, starts))]
    for each, position in zip(where, coordinates):
        if isinstance(each, Partial) and position and each.reduce_type() in _NEUTRAL:
            return np.full(part.shape, _NEUTRAL[each.reduce_type()], part.dtype)
    with jax.enable_x64(True):  # a copy, since the dist tensor's memory may be reused
        return (
            np.array(part)
            if place.traits().on_host
            else jax.device_put(part, place.current_device(), may_alias=False)
        )


def local_value(tensor: Tensor) -> Tensor:
    """A dense copy of this rank's part; empty on a rank outside the mesh."""
    mesh, where = _require_dist(tensor, "_local_value")
    coordinates, value = _own_coordinates(mesh), value_of(tensor)
    if coordinates is None:
        return wrap(Value(np.zeros(0, value.dtype)))
    data, sharding = value.get(), sharding_for(mesh, where, value.shape)
    may_differ = pinned_storage(tensor) is not None or type(data) is packing.Padded
    if may_differ and type(data) is not packing.Terms:
        data = meshes.put(data, sharding)
    return wrap(Value(local_part(data, mesh, where, coordinates)))


def from_terms(total: Tensor, stack: Value, mesh: ProcessMesh, where: Sequence[Placement]) -> Tensor:
    """A partial tensor that holds only the `stack` of its terms. Their reduction `total` lends its history."""
    layout = stacked(where)
    if total.size * stack.dtype.itemsize <= _SHARED_TERMS_BYTES:
        layout = [Replicate() if each.is_partial() else own for each, own in zip(where, layout)]
    terms = meshes.put(stack.get(), sharding_for(mesh, layout, stack.shape))
    result = wrap(Value(packing.Terms(terms, reductions_for(mesh, where))))
    take_history(result, total)
    return pin(result, mesh, where)


def pin(tensor: Tensor, mesh: ProcessMesh, where: Sequence[Placement]) -> Tensor:
    """Turn `tensor` itself into a dist tensor, so that the layers and optimizers that hold it follow."""
    device_mesh(mesh)
    if staging.stager() is not None:
        raise NotImplementedError("A Program cannot hold dist tensors. Use eager code or distributed.to_static.")
    where = completed(where, mesh, tensor.ndim)
    sharding = sharding_for(mesh, where, tensor.shape)
    storage = PinnedStorage(value_of(tensor), sharding, where, reductions_for(mesh, where))
    storage.born_at = storage_of(tensor).born_at
    set_storage(tensor, storage)
    set_view(tensor, None)
    return tensor


def reshard(dist_tensor: Tensor, mesh: ProcessMesh, placements: Sequence[Placement]) -> Tensor:
    """The same global value on `mesh` with other placements. Gradients flow back through it."""
    if not isinstance(dist_tensor, Tensor):
        raise ValueError(f"reshard takes a Tensor, got {type(dist_tensor).__name__}.")
    if staging.stager() is not None:
        return pin(dist_tensor, mesh, placements)
    device_mesh(mesh)
    where, data = completed(placements, mesh, dist_tensor.ndim), unwatched_value(dist_tensor).data
    sharding = sharding_for(mesh, where, dist_tensor.shape)
    has_terms = type(data) is packing.Terms and data.sharding.mesh == sharding.mesh
    if has_terms and data.reductions == reductions_for(mesh, where) and current.top.capture is None:
        return from_terms(dist_tensor, Value(data.inner), mesh, where)
    return pin(laid_out(dist_tensor, sharding), mesh, where)


def on_mesh(tensor: Tensor, mesh: ProcessMesh) -> Tensor:
    """A dist tensor on another mesh, split as before along the dimensions that the two share."""
    old, where = _require_dist(tensor, "A move between meshes")
    by_name = dict(zip(old.dim_names, where))
    return reshard(tensor, mesh, [by_name.get(name, Replicate()) for name in mesh.dim_names])


def shard_tensor(
    data: Any,
    mesh: ProcessMesh,
    placements: Sequence[Placement],
    dtype: DTypeLike | None = None,
    place: Any = None,
    stop_gradient: bool | None = None,
) -> Tensor:
    """A dist tensor whose global value is `data`, which must be the same on every rank.

    A parameter gives a new parameter; any other tensor that needs a gradient passes one back.
    """
    tensor = data if isinstance(data, Tensor) else ops.to_tensor(data, dtype)
    if isinstance(tensor, Parameter):
        result: Tensor = object.__new__(type(tensor))
        vars(result).update(vars(tensor), _edge=None, _grad=None)
        if dtype is not None:
            set_storage(result, storage_of(tensor.detach().astype(dtype)))
        pin(result, mesh, placements)
    else:
        result = reshard(tensor if dtype is None else tensor.astype(dtype), mesh, placements)
        if tensor.is_leaf and not result.is_leaf:
            result.retain_grads()
    if stop_gradient is not None:
        result.stop_gradient = stop_gradient
    return result


def dtensor_from_fn(
    fn: Callable[..., Tensor], mesh: ProcessMesh, placements: Sequence[Placement], *args: Any, **kwargs: Any
) -> Tensor:
    """`shard_tensor` of what `fn(*args, **kwargs)` makes."""
    return shard_tensor(fn(*args, **kwargs), mesh, placements)


class _Gather(PyLayer):
    @staticmethod
    def forward(ctx: Any, tensor: Tensor) -> Tensor:
        ctx.layout = _require_dist(tensor, "unshard_dtensor")
        return wrap(Value(np.array(array_of(tensor))))

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> Tensor:
        return reshard(gradient, *ctx.layout)


def unshard_dtensor(dist_tensor: Tensor) -> Tensor:
    """A dense tensor with the whole value."""
    _require_dist(dist_tensor, "unshard_dtensor")
    if isinstance(dist_tensor, Parameter):
        whole = _Gather.apply(dist_tensor.detach())
        return Parameter(whole, trainable=dist_tensor.trainable, name=dist_tensor.name)
    return _Gather.apply(snapshot(dist_tensor))  # type: ignore[no-any-return]
