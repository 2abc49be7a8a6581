"""Keeps glibc from handing each step's temporaries back to the kernel, only to fault them in again."""

import ctypes
import functools
import platform

from . import settings

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8


@functools.cache
def _glibc() -> ctypes.CDLL | None:
    return ctypes.CDLL(None) if settings.tune_allocator and platform.libc_ver()[0] == "glibc" else None


def release() -> None:
    """Hand back what is free now: the compiler and the interpreter leave much that a step cannot reuse."""
    if (glibc := _glibc()) is not None:
        glibc.malloc_trim(0)


@functools.cache
def tune() -> None:
    if (glibc := _glibc()) is None:
        return
    mallopt = glibc.mallopt
    mallopt(_M_MMAP_THRESHOLD, 1 << 30)
    mallopt(_M_TRIM_THRESHOLD, 1 << 30)
    # The arenas of other threads serve nothing above 64 MB, and XLA allocates from its own threads.
    mallopt(_M_ARENA_MAX, 1)
