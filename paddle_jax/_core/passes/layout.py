"""Keeps images channels-last between ops that each take and return channels-first.

A convolution is fastest on channels-last data, so it transposes on the way in and out. XLA does
not move those transposes across the ops in between. `LayoutTracker` does: it defers the transpose
back to channels-first and applies what follows to the untransposed array, until the next
convolution's transpose cancels it. The same goes for batch-last images. Only the order in which a reduction
adds can change.

On an accelerator XLA itself convolves 16-bit images channels-last, but cannot turn a pooling kernel to match.
So there such a convolution's result is deferred too, and the pooling after it is told the order.
"""

import dataclasses
import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from jax import Array, lax
from jax.extend.core import Primitive

from .. import place

Order = tuple[int, ...]
Params = dict[str, Any]


@dataclasses.dataclass(frozen=True, slots=True, eq=False)
class Transposed:
    """`lax.transpose(stored, order)`, not yet computed: axis `a` is stored as axis `order[a]`."""

    stored: Array
    order: Order

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(self.stored.shape[axis] for axis in self.order)

    @property
    def dtype(self) -> np.dtype:
        return self.stored.dtype


ELEMENTWISE = frozenset(
    """abs add add_any and atan2 ceil clamp convert_element_type copy cos div eq erf erfc exp exp2 expm1 floor
    ge gt integer_pow is_finite le log log1p logistic lt max min mul ne neg not or pow reduce_precision rem
    round rsqrt select_n sign sin sqrt square stop_gradient sub tanh xor""".split()  # noqa: SIM905
)
MOVES = frozenset(
    """broadcast_in_dim reshape squeeze transpose rev slice dynamic_slice dynamic_update_slice gather concatenate
    stack unstack split tile pad fence name sharding_constraint optimization_barrier""".split()  # noqa: SIM905
)
_TRANSCENDENTAL = frozenset(
    ["atan2", "cos", "erf", "erfc", "exp", "expm1", "log", "log1p", "logistic", "pow", "sin", "tanh"]
)
_REDUCTIONS = frozenset(
    ["reduce_sum", "reduce_max", "reduce_min", "reduce_prod", "reduce_and", "reduce_or", "argmax", "argmin"]
)
_POOLS = frozenset(["max_pool", "max_pool_take", "max_pool_put", "avg_pool", "avg_pool_spread"])
_WINDOW = ("window_dimensions", "window_strides", "padding", "base_dilation", "window_dilation")
# Primitives that keep the rank: their parameters with one entry per axis, and those that name axes.
_ONE_PER_AXIS = {
    "pad": ("padding_config",),
    "slice": ("start_indices", "limit_indices", "strides"),
    "reduce_window_sum": _WINDOW,
    "reduce_window_max": _WINDOW,
}
_NAMING_AXES = {"concatenate": "dimension", "split": "axis", "rev": "dimensions"}


def is_cheap(primitive: Primitive) -> bool:
    """Whether it costs less to compute its result again, fused into its uses, than to store it."""
    rearranges = primitive.name in ("broadcast_in_dim", "reshape", "squeeze", "transpose", "slice", "iota")
    return rearranges or (primitive.name in ELEMENTWISE and primitive.name not in _TRANSCENDENTAL)


def _inverse(order: Sequence[int]) -> Order:
    return tuple(sorted(range(len(order)), key=order.__getitem__))


def _defer(stored: Array, order: Order) -> Array | Transposed:
    return stored if order == tuple(range(len(order))) else Transposed(stored, order)


def _ranks(keys: Sequence[Any]) -> Order:
    """The order that stores axes sorted by their `keys`."""
    return _inverse(_inverse(keys))


def _stored_as(value: Any, order: Order) -> Any:
    """`value` with its axes stored in `order`. Scalars pass through."""
    inverse = _inverse(order)
    if isinstance(value, Transposed):
        return lax.transpose(value.stored, tuple(value.order[axis] for axis in inverse))
    return lax.transpose(value, inverse) if np.ndim(value) else value


def _with_new_axes(keys: list[Any]) -> Order:
    """The order that stores each axis whose key is None next to its neighbour."""
    known = [(axis, key) for axis, key in enumerate(keys) if key is not None]

    def position(axis: int) -> tuple[Any, int]:
        return next((key for other, key in known if other >= axis), known[-1][1]), axis

    return _ranks([position(axis) for axis in range(len(keys))])


def _reshape(value: Transposed, shape: Sequence[int]) -> Array | Transposed | None:
    """Reshape the stored array instead, or None if that would merge axes that are stored apart."""
    sizes = value.shape
    if math.prod(sizes) <= 1:
        return None
    long = [axis for axis, size in enumerate(sizes) if size > 1]
    pending = iter(zip(_ranks([value.order[axis] for axis in long]), (sizes[axis] for axis in long)))
    keys: list[Any] = []
    spare, position = 1, 0  # how much of the stored axes up to `position` no new axis has taken yet
    for size in shape:
        while spare % size:
            following, length = next(pending)
            if spare > 1 and following != position + 1:
                return None
            spare, position = spare * length, following
        spare //= size
        keys.append(position if size > 1 else None)
    order = _with_new_axes(keys)
    return _defer(lax.reshape(value.stored, tuple(shape[axis] for axis in _inverse(order))), order)


def _broadcast(value: Transposed, shape: Sequence[int], sources: Sequence[int]) -> Array | Transposed:
    kept = dict(zip(sources, value.order))
    order = _with_new_axes([kept.get(axis) for axis in range(len(shape))])
    stored_shape = tuple(shape[axis] for axis in _inverse(order))
    return _defer(lax.broadcast_in_dim(value.stored, stored_shape, sorted(order[a] for a in sources)), order)


def _channels_last(rank: int) -> Order:
    return (0, rank - 1, *range(1, rank - 1))


def _rewrite(name: str, params: Params, order: Order) -> tuple[Params, Order] | None:
    """A primitive's parameters for operands stored in `order`, and the order of its results."""
    if name in ELEMENTWISE or name == "fence":
        return params, order
    if name in _POOLS and order == _channels_last(len(order)) and not params["windows"].channels_last:
        return params | {"windows": dataclasses.replace(params["windows"], channels_last=True)}, order
    if name in _ONE_PER_AXIS:
        given = [key for key in _ONE_PER_AXIS[name] if params[key] is not None]
        return params | {key: tuple(params[key][axis] for axis in _inverse(order)) for key in given}, order
    if name in _NAMING_AXES:
        key = _NAMING_AXES[name]
        axes = params[key]
        return params | {key: tuple(order[axis] for axis in axes) if np.ndim(axes) else order[axes]}, order
    if name in _REDUCTIONS:
        left = _ranks([stored for axis, stored in enumerate(order) if axis not in params["axes"]])
        return params | {"axes": tuple(sorted(order[axis] for axis in params["axes"]))}, left
    if name == "unstack":
        axis = params["axis"]
        return params | {"axis": order[axis]}, _ranks(order[:axis] + order[axis + 1 :])
    if name == "stack":
        axis = params["axis"]
        stacked = _with_new_axes([*order[:axis], None, *order[axis:]])
        return params | {"axis": stacked[axis]}, stacked
    return None


def bind(primitive: Primitive, operands: Sequence[Any], params: Params) -> list[Any]:
    results = primitive.bind(*operands, **primitive.get_bind_params(params))
    return list(results) if primitive.multiple_results else [results]


def force(value: Any) -> Any:
    """The array that `value` stands for."""
    return lax.transpose(value.stored, value.order) if isinstance(value, Transposed) else value


class LayoutTracker:
    """Stands in for `primitive.bind` in an evaluator of flat equations that runs under `jax.jit`.

    Results may be `Transposed`. Pass them back to `bind` as they are, and through `force` before
    anything else sees them.
    """

    def __init__(self, apply: Callable[[Primitive, Sequence[Any], Params], list[Any]] = bind) -> None:
        self._apply = apply

    def bind(self, primitive: Primitive, operands: Sequence[Any], params: Params) -> list[Any]:
        """The results of one equation."""
        is_convolution = primitive.name == "conv_general_dilated"
        if is_convolution and operands[0].dtype.itemsize == 2 and not place.traits().tuned_forms:
            return [self._convolved(primitive, operands, params)]
        if any(isinstance(operand, Transposed) for operand in operands):
            if (results := self._sink(primitive, operands, params)) is not None:
                return results
            operands = [force(operand) for operand in operands]
        elif primitive.name == "transpose":
            # Deferring other transposes, such as those of weight gradients, would only multiply them.
            order = tuple(map(int, params["permutation"]))
            last, *between = len(order) - 1, *range(1, len(order) - 1)
            if between and order in ((0, last, *between), (last, *between, 0)):
                return [Transposed(operands[0], order)]
        return self._apply(primitive, operands, params)

    def _convolved(self, primitive: Primitive, operands: Sequence[Any], params: Params) -> Array | Transposed:
        """It reads its operands as they are stored. A result that is no weight's gradient comes channels-last."""
        numbers = params["dimension_numbers"]
        plain = tuple(range(len(numbers.out_spec)))
        is_image = tuple(numbers.out_spec) == plain and params.get("out_sharding") is None
        orders = [getattr(x, "order", plain) for x in operands]
        orders.append(_channels_last(len(plain)) if is_image else plain)
        specs = (tuple(order[axis] for axis in spec) for order, spec in zip(orders, numbers))
        stored = [getattr(x, "stored", x) for x in operands]
        (result,) = self._apply(primitive, stored, params | {"dimension_numbers": type(numbers)(*specs)})
        return _defer(result, orders[-1])

    def _sink(self, primitive: Primitive, operands: Sequence[Any], params: Params) -> list[Any] | None:
        if params.get("sharding") is not None or params.get("out_sharding") is not None:
            return None
        name = primitive.name
        leader = max((x for x in operands if isinstance(x, Transposed)), key=lambda x: x.stored.size)
        if name == "transpose":
            return [_defer(leader.stored, tuple(leader.order[axis] for axis in params["permutation"]))]
        if name == "broadcast_in_dim":
            return [_broadcast(leader, params["shape"], params["broadcast_dimensions"])]
        if name == "squeeze" or (name == "reshape" and params["dimensions"] is None):
            squeezed = [n for axis, n in enumerate(leader.shape) if axis not in (params["dimensions"] or ())]
            result = _reshape(leader, params.get("new_sizes", squeezed))
            return None if result is None else [result]
        rewritten = _rewrite(name, params, leader.order)
        if rewritten is None or any(math.prod(np.shape(x)) > leader.stored.size for x in operands):
            return None
        results = self._apply(primitive, [_stored_as(x, leader.order) for x in operands], rewritten[0])
        return [_defer(result, rewritten[1]) for result in results]
