"""Placements say, for each dimension of a mesh, what its ranks hold of a tensor."""

from __future__ import annotations

import enum
import math
from collections.abc import Sequence
from dataclasses import dataclass

from jax.sharding import NamedSharding, PartitionSpec

from ..._core.base.meshes import axes_of
from ._mesh import ProcessMesh, device_mesh

ReduceType = enum.Enum("ReduceType", "kRedSum kRedMax kRedMin kRedProd kRedAvg kRedAny kRedAll", start=0)


class Placement:
    """The base of `Shard`, `Replicate` and `Partial`."""

    def is_shard(self, dim: int | None = None) -> bool:
        return isinstance(self, Shard) and dim in (None, self.dim)

    def is_replicated(self) -> bool:
        return isinstance(self, Replicate)

    def is_partial(self) -> bool:
        return isinstance(self, Partial)


@dataclass(frozen=True)
class Shard(Placement):
    """Each rank holds a slice along the tensor's axis `dim`."""

    dim: int

    def get_dim(self) -> int:
        return self.dim


@dataclass(frozen=True)
class Replicate(Placement):
    """Each rank holds the whole."""


class Partial(Placement):
    """The tensor is the reduction, by default the sum, of what the ranks hold."""

    def __init__(self, reduce_type: ReduceType = ReduceType.kRedSum) -> None:
        self._reduce_type = reduce_type

    def reduce_type(self) -> ReduceType:
        return self._reduce_type

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Partial) and self._reduce_type is other._reduce_type

    def __hash__(self) -> int:
        return hash(self._reduce_type)

    def __repr__(self) -> str:
        return f"Partial(reduce_type={self._reduce_type.name.removeprefix('kRed').upper()})"


class DistAttr:
    """The older way to say how a tensor lies: for each of its axes, the name of a mesh dimension or None."""

    def __init__(self, mesh: ProcessMesh, sharding_specs: list[str | None]) -> None:
        if not isinstance(mesh, ProcessMesh) or not isinstance(sharding_specs, list):
            raise ValueError("DistAttr takes a ProcessMesh and a list of its dimensions' names or None.")
        self.process_mesh, self.sharding_specs = mesh, sharding_specs
        self.dims_mapping = [-1 if name is None else mesh._axis(name) for name in sharding_specs]


def completed(placements: Sequence[Placement], mesh: ProcessMesh, ndim: int) -> tuple[Placement, ...]:
    """One checked placement for each dimension of the mesh, with axes counted from the front."""
    if not isinstance(placements, list | tuple) or not all(isinstance(each, Placement) for each in placements):
        raise TypeError(f"`placements` must be a list of Shard, Replicate and Partial, got {placements!r}.")
    if not all(each.is_replicated() for each in placements[mesh.ndim :]):
        raise ValueError(f"A mesh of shape {mesh.shape} takes at most {mesh.ndim} placements, got {placements}.")
    for each in placements:
        if isinstance(each, Shard) and not -ndim <= each.dim < ndim:
            raise ValueError(f"(InvalidArgument) {each} names no axis of a tensor with {ndim}.")
    given = [Shard(each.dim % ndim) if isinstance(each, Shard) else each for each in placements[: mesh.ndim]]
    return (*given, *[Replicate()] * (mesh.ndim - len(given)))


def sharding_for(mesh: ProcessMesh, placements: Sequence[Placement], shape: Sequence[int]) -> NamedSharding:
    """JAX has neither uneven nor partial arrays: such a tensor is held whole along that dimension."""
    axes: list[list[str]] = [[] for _ in shape]
    for name, size, each in zip(mesh.dim_names, mesh.shape, placements):
        if isinstance(each, Shard):
            parts = size * math.prod(map(mesh.get_dim_size, axes[each.dim]))
            if shape[each.dim] and shape[each.dim] % parts == 0:
                axes[each.dim].append(name)
    while axes and not axes[-1]:
        axes.pop()
    return NamedSharding(device_mesh(mesh), PartitionSpec(*(tuple(each) or None for each in axes)))


def placements_of(sharding: NamedSharding) -> tuple[Placement, ...]:
    dims = {name: dim for dim, entry in enumerate(sharding.spec) for name in axes_of(entry)}
    return tuple(Shard(dims[name]) if name in dims else Replicate() for name in sharding.mesh.axis_names)


def local_slices(
    shape: Sequence[int], mesh: ProcessMesh, placements: Sequence[Placement], coordinates: Sequence[int]
) -> tuple[slice, ...]:
    """The part of a tensor at one position of the mesh. Of uneven parts the last are shorter, as in Paddle."""
    parts = [range(size) for size in shape]
    for each, count, position in zip(placements, mesh.shape, coordinates):
        if isinstance(each, Shard):
            length = -(-len(parts[each.dim]) // count)
            parts[each.dim] = parts[each.dim][position * length : (position + 1) * length]
    return tuple(slice(part.start, max(part.start, part.stop)) for part in parts)
