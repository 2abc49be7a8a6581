"""Paddle's choice among attention kernels. XLA picks its own, so the choice is only remembered."""

import contextlib
import enum
from collections.abc import Iterator
from typing import Any

__all__ = ["SDPBackend", "sdpa_kernel"]


class SDPBackend(enum.IntEnum):
    ERROR = -1
    MATH = 0
    FLASH_ATTENTION = 1
    EFFICIENT_ATTENTION = 2


_chosen = [[SDPBackend.MATH, SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION]]


def _cur_sdpa_kernel_backends(with_priority: bool = False) -> list[SDPBackend]:
    return list(_chosen[-1]) if with_priority else sorted(_chosen[-1])


@contextlib.contextmanager
def sdpa_kernel(backends: list[SDPBackend] | SDPBackend, set_priority: bool = False) -> Iterator[dict[str, Any]]:
    """Allow only these kernels inside a `with` block. No result depends on it."""
    if not isinstance(backends, list | SDPBackend):
        raise AssertionError(f"sdpa_kernel takes an SDPBackend or a list of them, got {backends!r}.")
    listed = backends if isinstance(backends, list) else [backends]
    if not all(isinstance(each, SDPBackend) for each in listed):
        raise TypeError(f"sdpa_kernel: every backend must be an SDPBackend, got {backends!r}.")
    if not listed:
        raise ValueError("sdpa_kernel needs at least one backend.")
    _chosen.append(list(dict.fromkeys(listed)))
    try:
        yield {}
    finally:
        _chosen.pop()
