# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from . import stream as stream
from paddle_jax.distributed.communication._transfers import P2POp as P2POp
from paddle_jax.distributed._exchange import ReduceOp as ReduceOp
from paddle_jax.distributed.communication._collectives import all_gather as all_gather
from paddle_jax.distributed.communication._objects import all_gather_object as all_gather_object
from paddle_jax.distributed.communication._collectives import all_reduce as all_reduce
from paddle_jax.distributed.communication._collectives import alltoall as alltoall
from paddle_jax.distributed.communication._collectives import alltoall_single as alltoall_single
from paddle_jax.distributed.communication._collectives import barrier as barrier
from paddle_jax.distributed.communication._transfers import batch_isend_irecv as batch_isend_irecv
from paddle_jax.distributed.communication._collectives import broadcast as broadcast
from paddle_jax.distributed.communication._objects import broadcast_object_list as broadcast_object_list
from paddle_jax.distributed.communication._collectives import gather as gather
from paddle_jax.distributed.communication._transfers import irecv as irecv
from paddle_jax.distributed.communication._transfers import isend as isend
from paddle_jax.distributed.communication._transfers import recv as recv
from paddle_jax.distributed.communication._objects import recv_object_list as recv_object_list
from paddle_jax.distributed.communication._collectives import reduce as reduce
from paddle_jax.distributed.communication._collectives import reduce_scatter as reduce_scatter
from paddle_jax.distributed.communication._collectives import scatter as scatter
from paddle_jax.distributed.communication._objects import scatter_object_list as scatter_object_list
from paddle_jax.distributed.communication._transfers import send as send
from paddle_jax.distributed.communication._objects import send_object_list as send_object_list
from paddle_jax.distributed.communication._collectives import wait as wait
def __getattr__(name: str) -> Any: ...
