"""Arrays that lie on a mesh of devices, which may belong to several processes."""

from __future__ import annotations

import functools
import zlib
from collections.abc import Callable, Sequence
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax.sharding import Mesh, NamedSharding, PartitionSpec

from . import packing, peers

# Set once any tensor lies on a mesh. Until then, meshes cost each op one test of this.
in_use = False


def note_use() -> None:
    global in_use
    in_use = True


def mesh_of(data: Any) -> Mesh | None:
    """The mesh of a computed array, or None if it is on the host or on one device."""
    sharding = getattr(data, "sharding", None)
    return sharding.mesh if type(sharding) is NamedSharding else None  # type: ignore[return-value]


def form_of(data: Any) -> packing.Form | PartitionSpec | None:
    """How a program's argument lies on its mesh, or None if it is dense."""
    return None if mesh_of(data) is None else packing.form_of(data)


def replicated(mesh: Mesh) -> NamedSharding:
    return NamedSharding(mesh, PartitionSpec())


@functools.lru_cache(maxsize=256)
def _mover(sharding: NamedSharding) -> Callable[[Any], Any]:
    return jax.jit(lambda x: packing.result(packing.unpacked(x), sharding, {}), out_shardings=sharding)


def meet(mesh: Mesh, what: str, value: Any = None) -> list[Any]:
    """The `value` of each rank, in order. XLA would wait for good on a rank that does something else."""
    ranks = peers.ranks_of(mesh)
    if jax.process_index() not in ranks:
        return [value]
    peers.job.settle()
    return peers.job.meet(ranks, what, value)


def _meet(mesh: Mesh, what: str, data: Any, value: Any = None) -> list[Any]:
    return meet(mesh, f"{what} of a {data.dtype.name}{list(data.shape)} dist tensor", value)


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
    return np.asarray(jax.tree.map(lambda each: each.addressable_data(0), data))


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
    stored = packing.padded_shape(shape, sharding)
    if stored == shape:
        return jax.make_array_from_callback(shape, sharding, cut, dtype=dtype)
    part = sharding.shard_shape(stored)
    inner = _from_host(lambda index: packing.stored(packing.padded(cut(index), part)), stored, dtype, sharding)
    return packing.Padded(inner, shape)


def put(data: Any, sharding: NamedSharding) -> Any:
    """`data` laid out as `sharding` says. Each rank takes its part of its own copy of a dense array."""
    note_use()
    if packing.fits(data, sharding):
        return data
    source = mesh_of(data)
    with jax.enable_x64(True):
        is_local = sharding.is_fully_addressable and (source is None or data.is_fully_addressable)
        is_plain = not isinstance(data, packing.Packed)
        if is_local and is_plain and packing.padded_shape(data.shape, sharding) == data.shape:
            return jax.device_put(data, sharding)
        if source == sharding.mesh:
            if not is_local:
                _meet(sharding.mesh, f"reshard to {sharding.spec}", data)
            return _mover(sharding)(data)
        whole = np.asarray(data) if is_local or source is None else _across_processes(data, sharding.mesh)  # type: ignore[arg-type]
        return _from_host(lambda index: whole[index], data.shape, data.dtype, sharding)


def from_parts(part: Any, shape: Sequence[int], sharding: NamedSharding) -> Any:
    """The array of which this process's device holds `part`."""
    note_use()
    stored = packing.padded_shape(shape, sharding)
    with jax.enable_x64(True):
        owns = [
            jax.device_put(packing.stored(packing.padded(part, sharding.shard_shape(stored))), to, may_alias=False)
            for to in sharding.addressable_devices
        ]
        whole = jax.make_array_from_single_device_arrays(stored, sharding, owns, dtype=part.dtype)
    return whole if stored == tuple(shape) else packing.Padded(whole, tuple(shape))


def plain(data: Any) -> Any:
    """`data` as an array that JAX and Orbax take. If it is packed, all its ranks must ask."""
    if not isinstance(data, packing.Packed):
        return data
    sharding = packing.evened(data.sharding, data.shape)
    if not data.is_fully_addressable:
        _meet(data.sharding.mesh, "a read", data)
    with jax.enable_x64(True):
        return _mover(sharding)(data)


def checksum(array: np.ndarray) -> int:
    return zlib.crc32(np.ascontiguousarray(array).reshape(-1).view(np.uint8).data)


@functools.lru_cache(maxsize=256)
def _shared_part(shape: tuple[int, ...], sharding: Any) -> tuple[Any, int]:
    """This rank's index into an array, or None if no two ranks hold the same part; and the number of parts."""
    indices = sharding.devices_indices_map(packing.padded_shape(shape, sharding))
    parts = {device.process_index: index for device, index in indices.items()}
    distinct = len(set(map(repr, parts.values())))
    return None if distinct == len(parts) else parts.get(jax.process_index()), distinct


def agreed(array: np.ndarray, sharding: Any) -> np.ndarray:
    """This rank's `array`; or the first rank's, if two ranks that are to hold the same part differ in it."""
    own, distinct = _shared_part(array.shape, sharding)
    if own is None:
        return array
    found = _meet(sharding.mesh, "shard_tensor", array, f"{own} {checksum(array[own])}")
    return array if len(set(found)) == distinct else peers.job.first_of(peers.ranks_of(sharding.mesh), array)


def moved(data: Any, mesh: Mesh) -> Any:
    """An array of another mesh on `mesh`, split along the axes that the two share."""
    axes = [[axis for axis in packing.axes_of(entry) if axis in mesh.shape] for entry in data.sharding.spec]
    return put(data, packing.sharding_of(mesh, axes, data.shape))


def copied(data: Any) -> Any:
    """An array with memory of its own, where the original lies."""
    with jax.enable_x64(True):
        return jax.device_put(data, may_alias=False) if data.is_fully_addressable else jax.tree.map(jnp.copy, data)
