"""The host that this process runs on."""

import ctypes
import functools
import os
import platform

# How many CPU ranks of a job share this host.
ranks = 1


def cores() -> int:
    """How many this process may use."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    # Not a share of those allowed: the starter may have given each rank cores of its own.
    return allowed if ranks == 1 else min(allowed, max(1, (os.cpu_count() or 1) // ranks))


@functools.cache
def features() -> frozenset[str]:
    """The processor's extensions, where Linux lists them; else its name."""
    if not os.access("/proc/cpuinfo", os.R_OK):
        return frozenset([platform.processor()])
    with open("/proc/cpuinfo") as lines:
        return frozenset(next((line for line in lines if line.startswith(("flags", "Features"))), "").split())


def vector_floats() -> int:
    """The float32 numbers in one of XLA's vectors. It prefers 256 bits even where there are 512."""
    return 8 if "avx" in features() else 4


@functools.cache
def glibc() -> ctypes.CDLL | None:
    if platform.libc_ver()[0] != "glibc":
        return None
    library = ctypes.CDLL(None)
    library.malloc.restype = library.sbrk.restype = ctypes.c_void_p
    for function in (library.malloc, library.free, library.sbrk, library.malloc_trim):
        function.argtypes = [ctypes.c_void_p]
    return library
