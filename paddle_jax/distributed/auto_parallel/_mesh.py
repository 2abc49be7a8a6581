"""ProcessMesh: a grid of ranks, which becomes a `jax.sharding.Mesh` of their devices."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from jax.sharding import Mesh

from .. import _job, get_rank, new_group


def _expect(condition: bool, problem: str) -> None:
    if not condition:
        raise AssertionError(f"ProcessMesh: {problem}")


class ProcessMesh:
    """Ranks arranged in a grid with named dimensions. In a single process, rank `i` is its `i`-th device."""

    def __init__(
        self,
        mesh: Any = None,
        dim_names: list[str] | None = None,
        shape: Sequence[int] | None = None,
        process_ids: Iterable[Any] | None = None,
    ) -> None:
        if mesh is None:
            _expect(shape is not None and process_ids is not None, "give `mesh`, or `shape` and `process_ids`.")
            mesh = np.reshape(list(process_ids), shape)  # type: ignore[arg-type]
        if not isinstance(mesh, list | np.ndarray):
            raise ValueError(f"ProcessMesh: `mesh` must be a list or ndarray of ranks, got {type(mesh).__name__}.")
        if dim_names is not None and not isinstance(dim_names, list):
            raise ValueError(f"ProcessMesh: `dim_names` must be a list, got {type(dim_names).__name__}.")
        self._mesh = np.array(mesh)
        names = [f"d{i}" for i in range(self.ndim)] if dim_names is None else dim_names
        _expect(self._mesh.size > 0 and self._mesh.dtype.kind in "iu", f"ranks must be integers, got {mesh}.")
        _expect(self._mesh.min() >= 0, f"ranks must be 0 or more, got {self.process_ids}.")
        _expect(len(set(self.process_ids)) == self.size, f"a rank appears twice in {self.process_ids}.")
        _expect(len(set(names)) == len(names) == self.ndim, f"{self.ndim} distinct names are needed, got {names}.")
        self._key = (tuple(self.process_ids), self._mesh.shape, tuple(names))

    @property
    def mesh(self) -> np.ndarray:
        return self._mesh.copy()

    @property
    def shape(self) -> list[int]:
        return list(self._mesh.shape)

    @property
    def ndim(self) -> int:
        return self._mesh.ndim

    @property
    def size(self) -> int:
        return self._mesh.size

    @property
    def process_ids(self) -> list[int]:
        return self._mesh.ravel().tolist()  # type: ignore[no-any-return]

    @property
    def dim_names(self) -> list[str]:
        return list(self._key[2])

    def empty(self) -> bool:
        return not self.size

    def contains(self, process_id: int) -> bool:
        return process_id in self._key[0]

    def _axis(self, dim: str | int) -> int:
        if dim in self.dim_names:
            return self.dim_names.index(dim)  # type: ignore[arg-type]
        _expect(isinstance(dim, int) and -self.ndim <= dim < self.ndim, f"{dim!r} is none of {self.dim_names}.")
        return dim % self.ndim  # type: ignore[return-value]

    def _coordinates(self, process_id: int) -> tuple[int, ...] | None:
        found = np.argwhere(self._mesh == process_id)
        return tuple(found[0].tolist()) if len(found) else None

    def get_dim_size(self, dim: str | int | None) -> int:
        return 1 if dim is None else self.shape[self._axis(dim)]

    dim_size = get_dim_size

    def get_rank_by_dim_and_process_id(self, dim: str | int | None, process_id: int) -> int:
        """A rank's position along one dimension, or -1 if it is not in the mesh."""
        coordinates = self._coordinates(process_id)
        return -1 if coordinates is None else 0 if dim is None else coordinates[self._axis(dim)]

    def get_mesh_with_dim(self, dim_name: str, index: Any = None) -> ProcessMesh:
        """The mesh with `dim_name` first, or its slice at `index` of that dimension."""
        axis = self._axis(dim_name)
        names = self.dim_names
        names.insert(0, names.pop(axis))
        turned = ProcessMesh(np.moveaxis(self._mesh, axis, 0), names)
        if index is not None and self.ndim == 1 and not isinstance(index, slice):
            return ProcessMesh([int(self._mesh[index])], names)
        return turned if index is None else turned[index]

    def get_submesh_with_dim(self, dim_name: str) -> ProcessMesh | None:
        """The line along `dim_name` on which this rank lies."""
        axis, coordinates = self._axis(dim_name), self._coordinates(get_rank())
        return None if coordinates is None else self[(*coordinates[:axis], slice(None), *coordinates[axis + 1 :])]

    def get_group(self, dim_name: str | None = None) -> Any:
        """This rank's group along `dim_name`, for collectives. Every rank must ask."""
        if dim_name is None and self.ndim > 1:
            raise ValueError(f"get_group needs one of the names {self.dim_names}.")
        axis = self._axis(dim_name or 0)
        lines = np.moveaxis(self._mesh, axis, -1).reshape(-1, self.shape[axis]).tolist()
        groups = {tuple(line): _group(tuple(line)) for line in lines}
        return next((group for line, group in groups.items() if get_rank() in line), None)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, str):
            return self.get_submesh_with_dim(index)
        parts = index if isinstance(index, tuple) else (index,)
        names = [name for i, name in enumerate(self.dim_names) if i >= len(parts) or isinstance(parts[i], slice)]
        return ProcessMesh(np.atleast_1d(self._mesh[index]), names or None)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ProcessMesh) and self._key[:2] == other._key[:2]

    def __hash__(self) -> int:
        return hash(self._key[:2])

    def __repr__(self) -> str:
        return f"shape {self.shape}, process_ids {self.process_ids}, dim_names {self.dim_names}"


@functools.cache
def _group(ranks: tuple[int, ...]) -> Any:
    return new_group(list(ranks))


@functools.cache
def _device_mesh(ranks: tuple[int, ...], shape: tuple[int, ...], names: tuple[str, ...]) -> Mesh:
    devices, needed = _job.rank_devices(), max(ranks) + 1
    if needed > len(devices):
        raise ValueError(
            f"This mesh needs {needed} devices, but there {'is' if len(devices) == 1 else 'are'} {len(devices)}. "
            f"For virtual CPU devices, set JAX_NUM_CPU_DEVICES={needed} before Python starts. For one process per "
            f"rank, use `python -m paddle.distributed.launch --nproc_per_node={needed}`."
        )
    return Mesh(np.array([devices[rank] for rank in ranks]).reshape(shape), names)


def device_mesh(mesh: ProcessMesh) -> Mesh:
    if not isinstance(mesh, ProcessMesh):
        raise ValueError(f"Expected a ProcessMesh, got {type(mesh).__name__}.")
    return _device_mesh(*mesh._key)


@functools.cache
def process_mesh(mesh: Mesh) -> ProcessMesh:
    ranks = [_job.rank_devices().index(device) for device in mesh.devices.flat]
    return ProcessMesh(np.reshape(ranks, mesh.devices.shape), list(mesh.axis_names))


def split_mesh(global_mesh: ProcessMesh, sub_mesh_dim: int) -> list[ProcessMesh]:
    """The slices of a mesh along one dimension, which each keep with a size of 1."""
    axis = global_mesh._axis(sub_mesh_dim)
    parts = np.split(global_mesh.mesh, global_mesh.shape[axis], axis)
    return [ProcessMesh(part, global_mesh.dim_names) for part in parts]


_global_mesh: ProcessMesh | None = None


def set_mesh(mesh: ProcessMesh) -> None:
    """Choose the mesh that `parallelize` and the sharding stages use by default."""
    global _global_mesh
    _global_mesh = mesh


def get_mesh() -> ProcessMesh | None:
    return _global_mesh


def create_mesh(mesh_dims: Sequence[tuple[str, int]]) -> ProcessMesh:
    """Set the global mesh from (name, size) pairs."""
    shape = [size for _, size in mesh_dims]
    mesh = ProcessMesh(np.arange(np.prod(shape)).reshape(shape), [name for name, _ in mesh_dims])
    set_mesh(mesh)
    return mesh
