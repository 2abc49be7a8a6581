"""Collectives on arrays: each is a small XLA program over one device of each rank that takes part.

Arrays are NumPy's or JAX's. `ranks` are global, and `root` is a position among them.
"""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any, TypeAlias

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax
from jax.sharding import Mesh, NamedSharding, PartitionSpec

from .._core import place
from . import _job, _links

Ranks: TypeAlias = tuple[int, ...]

_AXIS = "rank"
# How long after XLA's error the end of a rank may still be heard of.
_NEWS_SECONDS = 2.0
_connected: set[Ranks] = set()


def _combine(stacked: Any, kind: str) -> Any:
    if kind == "avg":
        return _divide(_combine(stacked, "sum"), len(stacked))
    if stacked.dtype == bool:
        return stacked.any(0) if kind in ("sum", "max") else stacked.all(0)
    return getattr(jnp, kind)(stacked, 0).astype(stacked.dtype)


def _divide(total: Any, count: int) -> Any:
    return total if total.dtype == bool else lax.div(total, jnp.full_like(total, count))


def _all_reduce(x: Any, kind: str) -> Any:
    if kind in ("sum", "avg") and x.dtype != bool and x.dtype.name[:6] != "float8":
        if kind == "avg" and x.dtype == jnp.float16:  # the sum may overflow where the mean does not
            return _all_reduce(x.astype(jnp.float32), kind).astype(x.dtype)
        total = lax.psum(x, _AXIS)
        return total if kind == "sum" else _divide(total, lax.axis_size(_AXIS))
    # XLA has no product over devices, and gloo's maximum keeps or drops a NaN by which rank holds it.
    return _combine(lax.all_gather(x, _AXIS), kind)


def _all_gather(x: Any) -> Any:
    return lax.all_gather(x, _AXIS)


def _broadcast(x: Any, root: int) -> Any:
    """A sum of bits with zeros, which keeps negative zeros, denormals and NaNs as they are."""
    if jnp.iscomplexobj(x):
        return lax.complex(*_broadcast(jnp.stack([x.real, x.imag]), root))
    unsigned = np.dtype(f"uint{8 * x.dtype.itemsize}")
    bits = x.astype(unsigned) if x.dtype == bool else lax.bitcast_convert_type(x, unsigned)
    bits = lax.psum(jnp.where(lax.axis_index(_AXIS) == root, bits, unsigned.type(0)), _AXIS)
    return bits.astype(bool) if x.dtype == bool else lax.bitcast_convert_type(bits, x.dtype)


def _all_to_all(x: Any) -> Any:
    return lax.all_to_all(x, _AXIS, 0, 0, tiled=True)


def _reduce_scatter(x: Any, kind: str) -> Any:
    return _combine(_all_to_all(x.reshape(lax.axis_size(_AXIS), -1)), kind)[None]


def _pass_on(x: Any, root: int) -> Any:
    return lax.ppermute(x, _AXIS, [(root, 1 - root)])


@functools.lru_cache(maxsize=256)
def _program(
    body: Callable[..., Any], options: tuple[Any, ...], ranks: Ranks, platform: str
) -> tuple[Any, NamedSharding, Any]:
    devices = _job.rank_devices()
    mesh, rows = Mesh(np.array([devices[each] for each in ranks]), (_AXIS,)), PartitionSpec(_AXIS)
    mapped = jax.shard_map(lambda x: body(x, *options), mesh=mesh, in_specs=rows, out_specs=rows, check_vma=False)
    return jax.jit(mapped), NamedSharding(mesh, rows), devices[_job.rank()]


def _execute(body: Callable[..., Any], x: Any, ranks: Ranks, *options: Any) -> Any:
    program, sharding, device = _program(body, options, ranks, place.platform())
    with jax.enable_x64(True):
        shape = (len(ranks) * x.shape[0], *x.shape[1:])
        whole = jax.make_array_from_single_device_arrays(shape, sharding, [jax.device_put(x, device)])
        try:
            result = program(whole).addressable_data(0)
            return np.asarray(result) if place.traits().on_host else result
        except Exception as error:
            if not _job.is_from_the_network(error):
                raise
            problem = f"Rank {_job.rank()} could not communicate with the ranks {list(ranks)}"
            if endings := _links.endings(_NEWS_SECONDS):
                raise _links.LostRankError(f"{problem}: {endings}.") from error
            raise _links.CollectiveError(f"{problem}: {error}") from None


def _connect(ranks: Ranks) -> None:
    if place.traits().on_host:
        with _job.without_greeting():
            _execute(_all_gather, np.zeros(1, np.uint8), ranks)
    _connected.add(ranks)


def meet(ranks: Ranks, what: str, value: Any = None) -> list[Any]:
    """Wait until all of `ranks` have come to do `what`, and return the `value` of each: numbers, or lists."""
    if len(ranks) == 1:
        return [value]
    if not _job.has_joined():
        _job.join()
    return _links.meet(ranks, what, value)


def pair_with(peer: int) -> Ranks:
    return min(peer, _job.rank()), max(peer, _job.rank())


def _run(body: Callable[..., Any], x: Any, ranks: Ranks, shape: tuple[int, ...], *options: Any) -> Any:
    """`body` of `x` on each of `ranks`, as an array of `shape`."""
    if isinstance(x, jax.Array) and len(x.sharding.device_set) > 1:
        if not x.is_fully_replicated:
            raise ValueError("A collective takes each rank's own tensor; `reshard` a dist tensor instead.")
        x = x.addressable_data(0)
    # As in Paddle, only the number of elements must agree.
    call = body.__name__[1:] + "".join(f"({each})" for each in options)
    shapes = meet(ranks, f"{call} of {x.size} {x.dtype.name}", [*map(int, x.shape)])
    if x.size == 0:
        return np.zeros(shape, x.dtype)
    if len(ranks) == 1:
        result = x
    else:
        if ranks not in _connected:
            _connect(ranks)
        is_alike = x.ndim and shapes.count(shapes[0]) == len(shapes)
        result = _execute(body, x if is_alike else np.asarray(x).reshape(-1), ranks, *options)
    if result.shape == shape:
        return result
    with jax.enable_x64(True):
        return result.reshape(shape)


def all_reduce(x: Any, ranks: Ranks, kind: str = "sum") -> Any:
    """`kind` is "sum", "max", "min", "prod" or "avg"."""
    return _run(_all_reduce, x, ranks, x.shape, kind)


def all_gather(x: Any, ranks: Ranks) -> Any:
    """Every rank's array, stacked."""
    return _run(_all_gather, x, ranks, (len(ranks), *x.shape))


def broadcast(x: Any, ranks: Ranks, root: int) -> Any:
    return _run(_broadcast, x, ranks, x.shape, root)


def all_to_all(x: Any, ranks: Ranks) -> Any:
    """`x[i]` goes to the rank at position i, and row i of the result comes from it."""
    return _run(_all_to_all, x, ranks, x.shape)


def reduce_scatter(x: Any, ranks: Ranks, kind: str = "sum") -> Any:
    """The rank at position i gets the reduction of everyone's `x[i]`."""
    return _run(_reduce_scatter, x, ranks, x.shape[1:], kind)


def pass_on(x: Any, pair: Ranks, root: int) -> Any:
    """The array of `root`, on the other rank of `pair`."""
    return _run(_pass_on, x, pair, x.shape, root)


def barrier(ranks: Ranks) -> None:
    meet(ranks, "barrier")
