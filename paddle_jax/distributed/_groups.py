"""Groups of ranks, and the job as a script sees it."""

from __future__ import annotations

import datetime
import itertools
import os
from collections.abc import Sequence
from typing import Any

from .._core import place
from . import _job, _links, _mailbox, _transport

__all__ = [
    "Group",
    "ParallelEnv",
    "ParallelMode",
    "destroy_process_group",
    "get_backend",
    "get_group",
    "get_rank",
    "get_world_size",
    "gloo_barrier",
    "gloo_init_parallel_env",
    "gloo_release",
    "init_parallel_env",
    "is_available",
    "is_initialized",
    "new_group",
    "restart_process_group",
    "shutdown_process_group",
]

_HALF_AN_HOUR = datetime.timedelta(seconds=1800)


class Group:
    """Some of the job's ranks. `rank` is this process's position among them, or -1."""

    process_group = None

    def __init__(
        self, rank_in_group: int, id: int, ranks: Sequence[int], pg: Any = None, name: str | None = None
    ) -> None:
        self.rank, self.id, self.ranks, self.name = rank_in_group, id, list(ranks), name

    @property
    def nranks(self) -> int:
        return len(self.ranks)

    @property
    def world_size(self) -> int:
        return self.nranks if self.is_member() else -1

    @property
    def backend(self) -> str:
        return {"cpu": "GLOO", "gpu": "NCCL"}.get(place.platform(), "XLA")

    def is_member(self) -> bool:
        return self.rank >= 0

    def get_group_rank(self, rank: int) -> int:
        """The position of the global `rank`; -1 if this process is no member."""
        return self.ranks.index(rank) if self.is_member() else -1

    def get_global_rank(self, rank: int) -> int:
        """The global rank at the position `rank`; -1 if this process is no member."""
        return self.ranks[rank] if self.is_member() else -1

    def __repr__(self) -> str:
        members = ", ".join(map(str, self.ranks))
        return f"rank: {self.rank}, nranks: {self.nranks}, id: {self.id}, ranks: {members}; name: {self.name}"


_groups: dict[int, Group] = {}
_ids = itertools.count(1)


def _everyone() -> Group:
    return _groups.get(0) or Group(_job.rank(), 0, range(_job.world_size()), name="_default_pg")


def resolve(group: Group | None) -> Group:
    """`group`, or for None the whole job."""
    if group is not None and not isinstance(group, Group):
        raise TypeError(f"`group` must be a Group from `new_group`, or None; got {type(group).__name__}")
    return _everyone() if group is None else group


def position_of(rank: int, group: Group) -> int:
    if rank not in group.ranks:
        raise ValueError(f"Rank {rank} is not in the group, whose global ranks are {group.ranks}")
    return group.ranks.index(rank)


def init_parallel_env(nccl_config: Any = None) -> Group | None:
    """Join the job, and return the group of all its ranks. A process that runs alone gets None.

    Call it on every rank before any collective. `python -m paddle.distributed.launch` starts the ranks.

    Args:
        nccl_config: Changes nothing.

    Example:
        >>> paddle.distributed.init_parallel_env() is None
        True
    """
    if _job.world_size() == 1:
        return None
    _job.join()
    return _groups.setdefault(0, _everyone())


def is_available() -> bool:
    return True


def is_initialized() -> bool:
    """Whether `init_parallel_env` has been called in a job of several ranks.

    Example:
        >>> paddle.distributed.is_initialized()  # in a process that runs alone
        False
    """
    return 0 in _groups


def get_rank(group: Group | None = None) -> int:
    """This process's position in `group`, or its global rank.

    Ranks count from 0, which is also what a process that runs alone gets.

    Example:
        >>> paddle.distributed.get_rank()
        0
    """
    return _job.rank() if group is None else group.rank


def get_world_size(group: Group | None = None) -> int:
    """The number of ranks in `group`, or in the job. A process that runs alone gets 1.

    Example:
        >>> paddle.distributed.get_world_size()
        1
    """
    return _job.world_size() if group is None else group.world_size


def new_group(
    ranks: Sequence[int] | None = None,
    backend: str | None = None,
    timeout: datetime.timedelta = _HALF_AN_HOUR,
    nccl_comm_init_option: int = 0,
    nccl_config: Any = None,
) -> Group:
    """A group of the global `ranks`, in rising order. Every rank must create the same groups in turn."""
    members = sorted(map(int, range(_job.world_size()) if ranks is None else ranks))
    if not members or len(set(members)) != len(members) or members[0] < 0 or members[-1] >= _job.world_size():
        raise ValueError(f"A group needs distinct ranks from 0 to {_job.world_size() - 1}, got {members}")
    if backend is not None and backend.lower() not in ("auto", "gloo", "nccl"):
        raise ValueError(f"The backend {backend!r} is not supported: XLA uses gloo on CPUs and NCCL on GPUs")
    if timeout is not None and timeout is not _HALF_AN_HOUR:
        _links.time_limits[tuple(members)] = timeout.total_seconds()
    own, number = _job.rank(), next(_ids)
    _groups[number] = Group(
        members.index(own) if own in members else -1, number, members, name=f"_default_pg{number}"
    )
    return _groups[number]


def get_group(id: int = 0) -> Group | None:
    """The group with this id, or None; 0 is the whole job."""
    return _everyone() if id == 0 else _groups.get(id)


def get_backend(group: Group | None = None) -> str:
    return resolve(group).backend


def destroy_process_group(group: Group | None = None) -> None:
    """Forget `group`, or all of them. The process stays in the job, and may initialise again."""
    _mailbox.finish()
    if group is None or group.id == 0:
        _groups.clear()
    elif _groups.pop(group.id, None) is None:
        raise AssertionError(f"There is no group with the id {group.id}")


def shutdown_process_group(group: Group | None = None) -> None:
    """Finish the transfers under way. XLA keeps its connections until the process ends."""
    _mailbox.finish()


def restart_process_group(group: Group | None = None) -> None:
    """Make sure that the job is joined; a group needs nothing more after `shutdown_process_group`."""
    _job.join()


def gloo_init_parallel_env(rank_id: int, rank_num: int, server_endpoint: str) -> None:
    """Join a job whose processes were started by hand. Call it before computing anything."""
    if not 0 <= rank_id < rank_num:
        raise ValueError(f"`rank_id` must be from 0 to {rank_num - 1}, got {rank_id}")
    if not _job.has_joined():
        os.environ.update(
            PADDLE_TRAINER_ID=str(rank_id), PADDLE_TRAINERS_NUM=str(rank_num), PADDLE_MASTER=server_endpoint
        )
    elif (rank_id, rank_num) != (_job.rank(), _job.world_size()):
        raise RuntimeError(f"This process is already rank {_job.rank()} of {_job.world_size()}")
    _job.join()


def gloo_barrier() -> None:
    _mailbox.finish()
    _transport.barrier(tuple(range(_job.world_size())))


def gloo_release() -> None:
    shutdown_process_group()


class ParallelMode:
    DATA_PARALLEL, TENSOR_PARALLEL, PIPELINE_PARALLEL, SHARDING_PARALLEL, SEGMENT_PARALLEL = range(5)


class ParallelEnv:
    """The launcher's variables. As in Paddle, `local_rank` is another name for the global `rank`.

    It has `rank`, `world_size`, `device_id`, `current_endpoint` and `trainer_endpoints`.

    Example:
        >>> env = paddle.distributed.ParallelEnv()
        >>> env.rank, env.world_size
        (0, 1)
    """

    def __init__(self) -> None:
        self.rank = self.local_rank = _job.rank()
        self.world_size = self.nranks = _job.world_size()
        self.device_id = self.dev_id = _job.selected_gpu() or 0
        self.device_type = os.environ.get("PADDLE_XCCL_BACKEND", "")
        self.current_endpoint = os.environ.get("PADDLE_CURRENT_ENDPOINT", "")
        self.trainer_endpoints = _job.endpoints() or [""]
        self.nrings = 1
        self.pg_timeout = int(_HALF_AN_HOUR.total_seconds() * 1000)
