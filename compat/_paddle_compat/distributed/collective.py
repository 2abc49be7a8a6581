"""Private helpers around groups and collectives."""

import contextlib
from collections.abc import Iterator
from typing import Any

from paddle_jax.distributed._groups import Group, is_initialized, resolve
from paddle_jax.distributed.fleet.utils.hybrid_parallel_util import sync_params_buffers

__all__ = ["sync_params_buffers"]

_is_parallel_ctx_initialized = is_initialized


def _get_global_group() -> Group:
    return resolve(None)


_get_default_group = _get_global_group


def _get_reduce_op(reduce_op: int, func_name: str | None = None) -> int:
    return reduce_op


@contextlib.contextmanager
def _coalescing_manager(group: Any, tasks: Any = None) -> Iterator[None]:
    """Posted transfers are always carried out together."""
    yield
