"""Names for kernels and graphs that hold from one process to the next, without tracing anything.

Only this package's own code can be named, since the names include the state of its files. A graph with a user's
function in it has none, and is cached by its lowered program instead.
"""

from __future__ import annotations

import enum
import functools
import hashlib
import marshal
import os
import sys
import types
from typing import Any

import jax
import numpy as np

import pallas_kernels

from ...base import flags
from ...base.callers import PACKAGE
from ...ir.kernel import Kernel, Pullback
from ...ir.plan import Graph

_ATOMS = (
    bool,
    int,
    float,
    complex,
    str,
    bytes,
    type(None),
    type(...),
    slice,
    range,
    np.dtype,
    np.generic,
    enum.Enum,
)
_LIBRARIES = ("jax", "numpy", "builtins", "_operator", "math", "pallas_kernels", "paddle_jax")
_DEEPEST = 12
# Those that change what a trace gives.
_JAX_SETTINGS = (
    "jax_default_matmul_precision", "jax_default_prng_impl", "jax_threefry_partitionable",
    "jax_random_seed_offset", "jax_softmax_custom_jvp", "jax_high_dynamic_range_gumbel", "jax_disable_jit",
)  # fmt: skip


class _Nameless(Exception):
    pass


@functools.cache
def _sources() -> bytes:
    states = [
        (entry.name, entry.stat().st_size, entry.stat().st_mtime_ns)
        for top in (PACKAGE, os.path.dirname(pallas_kernels.__file__))
        for folder, _, _ in os.walk(top)
        if "__pycache__" not in folder
        for entry in os.scandir(folder)
        if entry.name.endswith(".py")
    ]
    return hashlib.sha256(repr((PACKAGE, np.__version__, sorted(states))).encode()).digest()


def _spelled(thing: Any, depth: int = 0) -> Any:
    if isinstance(thing, _ATOMS):
        return repr(thing)
    if depth > _DEEPEST:
        raise _Nameless
    inner = functools.partial(_spelled, depth=depth + 1)
    if isinstance(thing, tuple | list):
        return [type(thing).__name__, *map(inner, thing)]
    if isinstance(thing, frozenset):
        return sorted(map(repr, map(inner, thing)))
    if isinstance(thing, Kernel):
        return _of_kernel(thing)
    if isinstance(thing, np.ndarray):
        return thing.dtype.name, thing.shape, hashlib.sha256(thing.tobytes()).digest()
    if isinstance(thing, functools.partial):
        return inner((thing.func, thing.args, sorted(thing.keywords.items())))
    if isinstance(thing, types.FunctionType) and thing.__code__.co_filename.startswith(PACKAGE):
        code, cells = thing.__code__, [cell.cell_contents for cell in thing.__closure__ or ()]
        place = code.co_filename, code.co_firstlineno, code.co_name, list(code.co_positions())[:8]
        return place, inner((cells, thing.__defaults__))
    if type(thing).__name__ == "Op":
        return _of_op(thing)
    module, name = getattr(thing, "__module__", None) or "", getattr(thing, "__name__", "")
    library = module.partition(".")[0]
    if library in _LIBRARIES and (
        isinstance(thing, type) or getattr(sys.modules.get(module), name, None) is thing
    ):
        return module, name
    raise _Nameless


@functools.lru_cache(maxsize=1024)
def _of_op(op: Any) -> bytes:
    return hashlib.sha256(repr(_spelled(op.function, 1)).encode()).digest()


def _of_kernel(kernel: Kernel) -> bytes:
    if kernel.fingerprint is None:
        kernel.fingerprint = b""
        if isinstance(kernel, Pullback) or kernel.key is not None:
            kernel.fingerprint = hashlib.sha256(repr(_spelled(kernel.key)).encode()).digest()
    if not kernel.fingerprint:
        raise _Nameless
    return kernel.fingerprint


def of_kernels(graph: Graph) -> str | None:
    """A name for the work alone, without the state of this host's files."""
    try:
        nodes = [(node[0].fingerprint or _of_kernel(node[0]), node[1:]) for node in graph.nodes]
    except (_Nameless, ValueError):  # the latter from an empty closure cell
        return None
    of_jax = list(map(jax.config.values.get, _JAX_SETTINGS))
    settings = repr((pallas_kernels.cache_token(), of_jax, flags.token()))
    # Version 2 writes no back-references, which depend on the identity of objects.
    return hashlib.sha256(marshal.dumps((settings, nodes, graph.outputs), 2)).hexdigest()


def of_graph(graph: Graph) -> str | None:
    name = of_kernels(graph) if graph.layout is None else None
    return name and hashlib.sha256(repr((_sources(), name, graph.scalars, graph.subnormals)).encode()).hexdigest()
