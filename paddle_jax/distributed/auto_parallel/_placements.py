"""Placements say, for each dimension of a mesh, what its ranks hold of a tensor."""

from __future__ import annotations

import enum
import functools
import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from jax.sharding import Mesh, NamedSharding

from ..._core.base import packing
from ._mesh import ProcessMesh, device_mesh

ReduceType = enum.Enum("ReduceType", "kRedSum kRedMax kRedMin kRedProd kRedAvg kRedAny kRedAll", start=0)
_METHODS = dict(zip(ReduceType, ("sum", "max", "min", "prod", "mean", "any", "all")))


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
    """How the tensor's axes are split. It may be uneven, and says nothing of partial placements."""
    return _sharding(device_mesh(mesh), tuple(placements), tuple(shape))


@functools.lru_cache(maxsize=1024)
def _sharding(mesh: Mesh, placements: tuple[Placement, ...], shape: tuple[int, ...]) -> NamedSharding:
    named = list(zip(mesh.axis_names, placements))
    axes = [[name for name, each in named if each.is_shard(dim)] for dim in range(len(shape))]
    return packing.sharding_of(mesh, axes, shape)


def reductions_for(mesh: ProcessMesh, placements: Sequence[Placement]) -> packing.Reductions:
    named = zip(mesh.dim_names, placements)
    return tuple((name, _METHODS[each.reduce_type()]) for name, each in named if isinstance(each, Partial))


def stacked(placements: Sequence[Placement]) -> list[Placement]:
    """For the ranks' parts stacked, with a leading axis for each partial dimension of the mesh."""
    count, axes = sum(each.is_partial() for each in placements), itertools.count()
    return [
        Shard(next(axes)) if each.is_partial() else Shard(each.dim + count) if isinstance(each, Shard) else each
        for each in placements
    ]


def placements_of(data: Any) -> list[Placement]:
    """Of a computed array on a mesh."""
    entries = enumerate(data.sharding.spec)
    found: dict[str, Placement] = {name: Shard(dim) for dim, entry in entries for name in packing.axes_of(entry)}
    for name, method in data.reductions if type(data) is packing.Terms else ():
        found[name] = Partial(next(kind for kind in ReduceType if _METHODS[kind] == method))
    return [found.get(name, Replicate()) for name in data.sharding.mesh.axis_names]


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


def part_shape(
    shape: Sequence[int], mesh: ProcessMesh, placements: Sequence[Placement], coordinates: Sequence[int]
) -> list[int]:
    return [each.stop - each.start for each in local_slices(shape, mesh, placements, coordinates)]
