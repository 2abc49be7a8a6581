"""Ranks as a grid with one axis for each kind of parallelism, and the groups along those axes."""

from __future__ import annotations

import collections
import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from ...._unsupported import unsupported
from ..._groups import ParallelMode, get_rank, get_world_size, new_group

__all__ = ["CommunicateTopology", "HybridCommunicateGroup", "ParallelMode"]

# Set by the latest HybridCommunicateGroup. Libraries read it under this name.
_HYBRID_PARALLEL_GROUP: HybridCommunicateGroup | None = None

EPHybridCommunicateGroup = unsupported(
    "paddle.distributed.fleet.base.topology.EPHybridCommunicateGroup",
    "Make the experts' groups with paddle.distributed.new_group.",
)


def current() -> HybridCommunicateGroup:
    if _HYBRID_PARALLEL_GROUP is None:
        raise AttributeError("There are no hybrid parallel groups yet; call fleet.init(is_collective=True) first.")
    return _HYBRID_PARALLEL_GROUP


class CommunicateTopology:
    """The ranks in row-major order on a grid with named axes."""

    def __init__(
        self,
        hybrid_group_names: Sequence[str] = ("data", "pipe", "sharding", "sep", "context", "model"),
        dims: Sequence[int] = (1, 1, 1, 1, 1, 1),
    ) -> None:
        if len(hybrid_group_names) != len(dims):
            raise ValueError(f"Got {len(dims)} sizes for the axes {list(hybrid_group_names)}.")
        self._parallel_names, self._dims = list(hybrid_group_names), list(dims)
        self.coordinate: Any = collections.namedtuple("Coordinate", self._parallel_names)  # type: ignore[misc]
        self._grid = np.arange(math.prod(dims)).reshape(dims)

    def _axis(self, name: str) -> int:
        if name not in self._parallel_names:
            raise ValueError(f"{name!r} is not one of the axes {self._parallel_names}.")
        return self._parallel_names.index(name)

    def get_hybrid_group_names(self) -> list[str]:
        return self._parallel_names

    def get_dim(self, axis_name: str) -> int:
        return self._dims[self._axis(axis_name)]

    get_dim_size = get_dim

    def world_size(self) -> int:
        return self._grid.size

    def get_rank(self, **args: int) -> int:
        sizes = dict(zip(self._parallel_names, self._dims))
        if args.keys() != sizes.keys() or not all(0 <= args[name] < size for name, size in sizes.items()):
            raise AssertionError(f"{args} is not a point of the grid {sizes}.")
        return int(self._grid[self.coordinate(**args)])

    def get_coord(self, rank: int) -> Any:
        if not 0 <= rank < self._grid.size:
            raise AssertionError(f"There is no rank {rank} among {self._grid.size}.")
        return self.coordinate(*map(int, np.unravel_index(rank, self._dims)))

    def get_axis_list(self, axis_name: str, index: int) -> list[int]:
        """The ranks whose coordinate on an axis is `index`."""
        return self._grid.take(index, self._axis(axis_name)).ravel().tolist()  # type: ignore[no-any-return]

    def get_fused_ranks(self, fused_axis: Sequence[str]) -> list[list[int]]:
        """The sets of ranks that differ only on the given axes."""
        axes = sorted(map(self._axis, fused_axis))
        moved = np.moveaxis(self._grid, axes, range(-len(axes), 0))
        return moved.reshape(-1, math.prod(self._dims[axis] for axis in axes)).tolist()  # type: ignore[no-any-return]

    def get_comm_list(self, axis_name: str) -> list[list[int]]:
        return self.get_fused_ranks([axis_name])

    def get_rank_from_stage(self, global_rank: int, **kwargs: int) -> int:
        """The rank that differs from `global_rank` in the given coordinates."""
        return self.get_rank(**self.get_coord(global_rank)._asdict() | kwargs)


def _accessors(attribute: str) -> tuple[Any, ...]:
    """The methods for the group in `attribute`: this rank's place in it, its size, itself and its first rank."""
    return (
        lambda self: getattr(self, attribute).rank,
        lambda self, with_context_parallel=False: getattr(self, attribute).nranks,
        lambda self: getattr(self, attribute),
        lambda self: getattr(self, attribute).ranks[0],
    )


class HybridCommunicateGroup:
    """This rank's group along each axis of a topology. Every rank of the job must create it."""

    def __init__(self, topology: CommunicateTopology, hybrid_configs: Any = None) -> None:
        global _HYBRID_PARALLEL_GROUP
        self.nranks, self.global_rank, self._topo = get_world_size(), get_rank(), topology
        if topology.world_size() != self.nranks:
            sizes = dict(zip(topology.get_hybrid_group_names(), topology._dims))
            raise AssertionError(
                f"The degrees {sizes} need {topology.world_size()} ranks; there are {self.nranks}."
            )
        self._groups: dict[tuple[tuple[int, ...], ...], Any] = {}
        self._dp_comm_group, self._mp_comm_group = self._along("data"), self._along("model")
        self._pp_comm_group, self._sharding_comm_group = self._along("pipe"), self._along("sharding")
        self._sep_comm_group, self._dp_sep_comm_group = self._along("sep"), self._along("data", "sep")
        self._pp_mp_comm_group = self._along("pipe", "model")
        self._check_comm_group = self._along("pipe", "sharding", "sep", "model")
        self._sharding_check_comm_group = self._along("data", "pipe", "sep", "model")
        self._dp_degree, self._mp_degree = self._dp_comm_group.nranks, self._mp_comm_group.nranks
        self._pp_degree, self._sep_degree = self._pp_comm_group.nranks, self._sep_comm_group.nranks
        self._sharding_degree, self.stage_id = self._sharding_comm_group.nranks, self._pp_comm_group.rank
        self.is_first_stage, self.is_last_stage = self.stage_id == 0, self.stage_id == self._pp_degree - 1
        _HYBRID_PARALLEL_GROUP = self

    def _along(self, *axes: str) -> Any:
        known = [axis for axis in axes if axis in self._topo.get_hybrid_group_names()]
        partition = tuple(map(tuple, self._topo.get_fused_ranks(known)))
        if partition not in self._groups:
            groups = [new_group(list(ranks)) for ranks in partition]
            (self._groups[partition],) = (g for g, ranks in zip(groups, partition) if self.global_rank in ranks)
        return self._groups[partition]

    def get_parallel_mode(self) -> int:
        modes = (
            (self._pp_degree, ParallelMode.PIPELINE_PARALLEL),
            (self._mp_degree, ParallelMode.TENSOR_PARALLEL),
            (self._sep_degree, ParallelMode.SEGMENT_PARALLEL),
            (self._sharding_degree, ParallelMode.SHARDING_PARALLEL),
        )
        return next((mode for degree, mode in modes if degree > 1), ParallelMode.DATA_PARALLEL)

    def topology(self) -> CommunicateTopology:
        return self._topo

    def get_global_rank(self) -> int:
        return self.global_rank

    (
        get_data_parallel_rank,
        get_data_parallel_world_size,
        get_data_parallel_group,
        get_data_parallel_group_src_rank,
    ) = _accessors("_dp_comm_group")
    (
        get_model_parallel_rank,
        get_model_parallel_world_size,
        get_model_parallel_group,
        get_model_parallel_group_src_rank,
    ) = _accessors("_mp_comm_group")
    (
        get_sharding_parallel_rank,
        get_sharding_parallel_world_size,
        get_sharding_parallel_group,
        get_sharding_parallel_group_src_rank,
    ) = _accessors("_sharding_comm_group")
    (
        get_sep_parallel_rank,
        get_sep_parallel_world_size,
        get_sep_parallel_group,
        get_sep_parallel_group_src_rank,
    ) = _accessors("_sep_comm_group")
    get_stage_id, get_pipe_parallel_world_size, get_pipe_parallel_group = _accessors("_pp_comm_group")[:3]
    _get_pipe_parallel_id = get_stage_id

    def get_dp_sep_parallel_group(self) -> Any:
        return self._dp_sep_comm_group

    def get_pp_mp_parallel_group(self) -> Any:
        return self._pp_mp_comm_group

    def get_check_parallel_group(self, sharding: bool = False) -> Any:
        """The ranks with the same data-parallel coordinate, or with `sharding`, the same sharding coordinate."""
        return self._sharding_check_comm_group if sharding else self._check_comm_group

    def get_moe_sharding_parallel_world_size(self) -> int:
        return 0

    def get_rank_from_stage(self, stage_id: int, **kwargs: int) -> int:
        return self._topo.get_rank_from_stage(self.global_rank, pipe=stage_id, **kwargs)

    def create_fuse_group(self, fused_strategy_list: Sequence[str], nccl_config: Any = None) -> tuple[Any, Any]:
        """The ranks, and the group, that differ from this rank only on the given axes."""
        group = self._along(*fused_strategy_list)
        return group.ranks, group
