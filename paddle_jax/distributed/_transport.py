"""Collectives on arrays: each is a small XLA program over one device of each rank that takes part.

Arrays are NumPy's or JAX's. `ranks` are global, and `root` is a position among them.
"""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax
from jax.sharding import Mesh, NamedSharding, PartitionSpec

from .._core import place
from .._core.base import peers
from .._core.base.peers import Collective, Ranks
from .._core.runtime.tape import state
from . import _job, _links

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
        total = lax.psum(x, peers.AXIS)
        return total if kind == "sum" else _divide(total, lax.axis_size(peers.AXIS))
    # XLA has no product over devices, and gloo's maximum keeps or drops a NaN by which rank holds it.
    return _combine(lax.all_gather(x, peers.AXIS), kind)


def _all_gather(x: Any) -> Any:
    return lax.all_gather(x, peers.AXIS)


def _broadcast(x: Any, root: int) -> Any:
    """A sum of bits with zeros, which keeps negative zeros, denormals and NaNs as they are."""
    if jnp.iscomplexobj(x):
        return lax.complex(*_broadcast(jnp.stack([x.real, x.imag]), root))
    unsigned = np.dtype(f"uint{8 * x.dtype.itemsize}")
    bits = x.astype(unsigned) if x.dtype == bool else lax.bitcast_convert_type(x, unsigned)
    bits = lax.psum(jnp.where(lax.axis_index(peers.AXIS) == root, bits, unsigned.type(0)), peers.AXIS)
    return bits.astype(bool) if x.dtype == bool else lax.bitcast_convert_type(bits, x.dtype)


def _all_to_all(x: Any) -> Any:
    return lax.all_to_all(x, peers.AXIS, 0, 0, tiled=True)


def _reduce_scatter(x: Any, kind: str) -> Any:
    return _combine(_all_to_all(x.reshape(lax.axis_size(peers.AXIS), -1)), kind)[None]


def _pass_on(x: Any, root: int) -> Any:
    return lax.ppermute(x, peers.AXIS, [(root, 1 - root)])


@functools.lru_cache(maxsize=256)
def _mesh(ranks: Ranks, platform: str) -> Mesh:
    devices = _job.rank_devices()
    return Mesh(np.array([devices[each] for each in ranks]), (peers.AXIS,))


@functools.lru_cache(maxsize=256)
def _program(
    body: Callable[..., Any], options: tuple[Any, ...], ranks: Ranks, platform: str
) -> tuple[Any, NamedSharding, Any]:
    mesh, rows = _mesh(ranks, platform), PartitionSpec(peers.AXIS)
    mapped = jax.shard_map(lambda x: body(x, *options), mesh=mesh, in_specs=rows, out_specs=rows, check_vma=False)
    return jax.jit(mapped), NamedSharding(mesh, rows), mesh.devices[ranks.index(_job.rank())]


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
    if ranks not in _connected and place.traits().on_host:
        with _job.without_greeting():
            _execute(_all_gather, np.zeros(1, np.uint8), ranks)
    _connected.add(ranks)


class _Job:
    """What the engine asks for while it flushes; see `peers.Job`."""

    offer = staticmethod(_links.offer)

    def meet(self, ranks: Ranks, what: str, value: Any = None) -> list[Any]:
        if len(ranks) == 1:
            return [value]
        if not _job.has_joined():
            _job.join()
        return _links.meet(ranks, what, value)

    def run(self, collective: Collective, x: Any) -> Any:
        body, ranks, options, shape = collective
        # As in Paddle, only the number of elements must agree.
        call = body.__name__[1:] + "".join(f"({each})" for each in options)
        shapes = self.meet(ranks, f"{call} of {x.size} {x.dtype.name}", [*map(int, x.shape)])
        if x.size == 0:
            return np.zeros(shape, x.dtype)
        result = x
        if len(ranks) > 1:
            _connect(ranks)
            is_alike = x.ndim and shapes.count(shapes[0]) == len(shapes)
            result = _execute(body, x if is_alike else np.asarray(x).reshape(-1), ranks, *options)
        if result.shape == shape:
            return result
        with jax.enable_x64(True):
            return result.reshape(shape)

    def first_of(self, ranks: Ranks, x: np.ndarray) -> np.ndarray:
        return np.asarray(self.run(planned("broadcast", x.shape, ranks, 0), x))

    def mesh(self, ranks: Ranks) -> Mesh:
        _connect(ranks)
        return _mesh(ranks, place.platform())

    def settle(self) -> None:
        state.tape.settle()


peers.job = _Job()
_BODIES: dict[str, Callable[..., Any]] = {
    each.__name__[1:]: each
    for each in (_all_gather, _all_reduce, _all_to_all, _broadcast, _pass_on, _reduce_scatter)
}


def planned(name: str, shape: tuple[int, ...], ranks: Ranks, *options: Any) -> Collective:
    """One of these, for an input of `shape`:

    all_reduce(kind)      `kind` is "sum", "max", "min", "prod" or "avg"
    all_gather            every rank's array, stacked
    broadcast(root)
    all_to_all            `x[i]` goes to the rank at position i, and row i of the result comes from it
    reduce_scatter(kind)  the rank at position i gets the reduction of everyone's `x[i]`
    pass_on(root)         the array of `root`, on the other rank of two
    """
    shape = (len(ranks), *shape) if name == "all_gather" else shape[1:] if name == "reduce_scatter" else shape
    return Collective(_BODIES[name], ranks, options, shape)


def run(name: str, x: Any, ranks: Ranks, *options: Any) -> Any:
    """Carry out a collective now, after those that are pending."""
    state.tape.settle()
    return peers.job.run(planned(name, x.shape, ranks, *options), x)


def meet(ranks: Ranks, what: str, value: Any = None) -> list[Any]:
    """Wait until all of `ranks` have come to do `what`, and return the `value` of each: numbers, or lists."""
    state.tape.settle()
    return peers.job.meet(ranks, what, value)


def pair_with(peer: int) -> Ranks:
    return min(peer, _job.rank()), max(peer, _job.rank())


def barrier(ranks: Ranks) -> None:
    meet(ranks, "barrier")
