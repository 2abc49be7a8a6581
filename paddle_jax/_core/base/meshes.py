"""Arrays that lie on a mesh of devices, which may belong to several processes."""

from __future__ import annotations

import functools
import math
import zlib
from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax.sharding import Mesh, NamedSharding, PartitionSpec

from . import peers

# Set once any tensor lies on a mesh. Until then, meshes cost each op one test of this.
in_use = False


def mesh_of(data: Any) -> Mesh | None:
    """The mesh of a computed array, or None if it is on the host or on one device."""
    sharding = getattr(data, "sharding", None)
    return sharding.mesh if type(sharding) is NamedSharding else None  # type: ignore[return-value]


def axes_of(entry: Any) -> tuple[str, ...]:
    """The mesh axes in one entry of a PartitionSpec."""
    return () if entry is None else (entry,) if isinstance(entry, str) else tuple(entry)


def replicated(mesh: Mesh) -> NamedSharding:
    return NamedSharding(mesh, PartitionSpec())


@functools.lru_cache(maxsize=256)
def _mover(sharding: NamedSharding) -> Callable[[Any], Any]:
    return jax.jit(lambda x: x, out_shardings=sharding)


def _meet(mesh: Mesh, what: str, data: Any, value: Any = None) -> list[Any]:
    """Before XLA communicates, which would wait for good on a rank that does something else."""
    ranks = peers.ranks_of(mesh)
    if jax.process_index() not in ranks:
        return [value]
    peers.job.settle()
    return peers.job.meet(ranks, f"{what} of a {data.dtype.name}{list(data.shape)} dist tensor", value)


def is_held_here(data: Any) -> bool:
    """False on a rank outside the array's mesh."""
    return type(data) is np.ndarray or bool(data.sharding.addressable_devices)


def to_host(data: Any) -> np.ndarray:
    """The whole array. If it is split among processes, all of them must ask."""
    if type(data) is np.ndarray or data.is_fully_addressable:
        return np.asarray(data)
    if not is_held_here(data):
        raise RuntimeError(
            f"Rank {jax.process_index()} is outside this tensor's mesh, so it holds none of it. Read it on a rank "
            "of `tensor.process_mesh`, or have all ranks `reshard` it to a mesh with this one."
        )
    if not data.is_fully_replicated:
        _meet(data.sharding.mesh, "a read", data)
        with jax.enable_x64(True):
            data = _mover(replicated(data.sharding.mesh))(data)
    return np.asarray(data.addressable_data(0))


@functools.lru_cache(maxsize=256)
def _picker(mesh: Mesh, row: int) -> Callable[[Any], Any]:
    return jax.jit(lambda rows: rows[row], out_shardings=replicated(mesh))


def _across_processes(data: Any, target: Mesh) -> Any:
    """The whole of `data` on each rank of its own mesh and of `target`; None on the others."""
    source = data.sharding.mesh
    whole = to_host(data) if is_held_here(data) else None
    if set(target.devices.flat) <= set(source.devices.flat):
        return whole
    devices = sorted({*source.devices.flat, *target.devices.flat}, key=lambda device: device.id)
    both = Mesh(np.array(devices), ("ranks",))
    row = (np.zeros(data.shape, data.dtype) if whole is None else whole)[None]
    rows = _from_host(lambda _: row, (len(devices), *data.shape), data.dtype, NamedSharding(both, _ROWS))
    _meet(both, "a move to another mesh", data)
    shared = _picker(both, devices.index(source.devices.flat[0]))(rows)
    return to_host(shared) if is_held_here(shared) else None


_ROWS = PartitionSpec("ranks")


def _from_host(cut: Callable[[Any], Any], shape: tuple[int, ...], dtype: Any, sharding: NamedSharding) -> Any:
    return jax.make_array_from_callback(shape, sharding, cut, dtype=dtype)


def put(data: Any, sharding: NamedSharding) -> Any:
    """`data` laid out as `sharding` says. Each rank takes its part of its own copy of a dense array."""
    global in_use
    in_use = True
    if getattr(data, "sharding", None) == sharding:
        return data
    source = mesh_of(data)
    with jax.enable_x64(True):
        if sharding.is_fully_addressable and (source is None or data.is_fully_addressable):
            return jax.device_put(data, sharding)
        if source == sharding.mesh:
            _meet(sharding.mesh, f"reshard to {sharding.spec}", data)
            return _mover(sharding)(data)
        whole = np.asarray(data) if source is None else _across_processes(data, sharding.mesh)  # type: ignore[arg-type]
        return _from_host(lambda index: whole[index], data.shape, data.dtype, sharding)


def checksum(array: np.ndarray) -> int:
    return zlib.crc32(np.ascontiguousarray(array).reshape(-1).view(np.uint8).data)


def agreed(array: np.ndarray, sharding: Any) -> np.ndarray:
    """This rank's `array`; or the first rank's, if two ranks that are to hold the same part differ in it."""
    parts = {device.process_index: index for device, index in sharding.devices_indices_map(array.shape).items()}
    distinct, own = len(set(map(repr, parts.values()))), parts.get(jax.process_index())
    if own is None or distinct == len(parts):
        return array
    found = _meet(sharding.mesh, "shard_tensor", array, f"{own} {checksum(array[own])}")
    return array if len(set(found)) == distinct else peers.job.first_of(tuple(sorted(parts)), array)


def moved(data: Any, mesh: Mesh) -> Any:
    """An array of another mesh on `mesh`, split along the axes that the two share, where they divide it."""

    def kept(entry: Any, size: int) -> Any:
        axes = axes_of(entry)
        fits = all(axis in mesh.shape for axis in axes) and size % math.prod(mesh.shape[a] for a in axes) == 0
        return entry if fits else None

    return put(data, NamedSharding(mesh, PartitionSpec(*map(kept, data.sharding.spec, data.shape))))


def copied(data: Any) -> Any:
    """An array with memory of its own, where the original lies."""
    with jax.enable_x64(True):
        return jax.device_put(data, may_alias=False) if data.is_fully_addressable else jnp.copy(data)
