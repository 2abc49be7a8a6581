"""A process's role in a job, which here is always that of a worker, and helpers on plain values."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..._core.dispatch.convert import from_host
from .. import communication
from .._exchange import ReduceOp, reduced
from .._groups import get_rank, get_world_size

NO_SERVERS = "It belongs to parameter-server training; use fleet.init(is_collective=True) and collectives."


class Role:
    WORKER, SERVER, HETER_WORKER, ALL, COORDINATOR = range(1, 6)


class PaddleCloudRoleMaker:
    """Says that the job is described by the launcher's variables."""

    def __init__(self, is_collective: bool = False, **kwargs: Any) -> None:
        self._is_collective, self._kwargs = is_collective, kwargs


class UserDefinedRoleMaker(PaddleCloudRoleMaker):
    def __init__(self, is_collective: bool = False, init_gloo: bool = False, **kwargs: Any) -> None:
        super().__init__(is_collective, **kwargs)


class UtilBase:
    """Collectives on numbers and arrays."""

    def all_reduce(self, input: Any, mode: str = "sum", comm_world: str = "worker") -> np.ndarray:
        if mode not in ("sum", "max", "min"):
            raise ValueError(f"mode must be 'sum', 'max' or 'min', got {mode!r}.")
        return reduced(from_host(np.array(input)), None, getattr(ReduceOp, mode.upper())).numpy()  # type: ignore[no-any-return]

    def all_gather(self, input: Any, comm_world: str = "worker") -> list[Any]:
        everyone: list[Any] = []
        communication.all_gather_object(everyone, input)
        return everyone

    def barrier(self, comm_world: str = "worker") -> None:
        communication.barrier()

    def get_file_shard(self, files: list[str]) -> list[str]:
        """This worker's run of `files`. The first workers get one more if they do not divide."""
        if not isinstance(files, list):
            raise TypeError(f"files must be a list, got {type(files).__name__}.")
        (size, extra), rank = divmod(len(files), get_world_size()), get_rank()
        first = rank * size + min(rank, extra)
        return files[first : first + size + (rank < extra)]

    def print_on_rank(self, message: str, rank_id: int) -> None:
        if get_rank() == rank_id:
            print(message)
