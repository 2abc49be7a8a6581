"""Keeps glibc from handing each step's temporaries back to the kernel, only to fault them in again."""

import contextlib
import ctypes
import functools
import mmap

from . import machine, settings

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
_SMALLEST_PLUG, _LARGEST_PLUG = 1 << 10, 1 << 29
_MOST_PLUGS = 50_000
# What glibc looks for on top of a block's size, to align it to 64 bytes.
_ALIGNMENT_SLACK = 96
_last_blocks: dict[int, int] = {}
_plugs: list[int] = []


def _glibc() -> ctypes.CDLL | None:
    return machine.glibc() if settings.tune_allocator else None


def make_room(size: int) -> None:
    """Call before XLA takes a large block.

    Once something small has settled in or beside the block that the last step freed, the next lies elsewhere.
    The pages of the old one are then handed back first, or the peak would hold both.
    """
    if (glibc := _glibc()) is not None:
        block = glibc.malloc(size + _ALIGNMENT_SLACK) or 0
        glibc.free(block)
        if abs(block - _last_blocks.get(size, block)) > size // 4:
            glibc.malloc_trim(size)
        _last_blocks[size] = block


def release() -> None:
    """Hand back what is free now: the compiler and the interpreter leave much that a step cannot reuse."""
    if (glibc := _glibc()) is not None:
        glibc.malloc_trim(0)


def settle(scratch: int) -> None:
    """Give the steps to come one fresh stretch of heap.

    A compile leaves thousands of holes. A step's buffers would wander through them, and always miss the cache.
    So the holes are taken, and never written to, until `unsettle`. One new hole is left for small things,
    or they would land in the `scratch` bytes that XLA frees after each step, and push that block elsewhere.
    """
    if (glibc := _glibc()) is None:
        return
    unsettle()
    release()
    end, size = glibc.sbrk(0), _LARGEST_PLUG
    while size >= _SMALLEST_PLUG and len(_plugs) < _MOST_PLUGS:
        block = glibc.malloc(size)
        if block is not None and block + size < end - 2 * mmap.PAGESIZE:
            _plugs.append(block)
        else:
            glibc.free(block)
            size = size * 3 // 4
    hole = glibc.malloc(scratch // 3)
    _plugs.append(glibc.malloc(1 << 14))
    glibc.free(hole)


def unsettle() -> None:
    """Let the next compile have the holes that the last one left."""
    with contextlib.suppress(IndexError):  # not a test of the list, which another thread may empty
        while (glibc := _glibc()) is not None:
            glibc.free(_plugs.pop())


@functools.cache
def tune() -> None:
    if (glibc := _glibc()) is None:
        return
    mallopt = glibc.mallopt
    mallopt(_M_MMAP_THRESHOLD, 1 << 30)
    mallopt(_M_TRIM_THRESHOLD, 1 << 30)
    # The arenas of other threads serve nothing above 64 MB, and XLA allocates from its own threads.
    mallopt(_M_ARENA_MAX, 1)
