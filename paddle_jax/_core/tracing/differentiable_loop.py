"""`lax.while_loop` with a reverse-mode derivative of any order.

The number of trips is not known when compiling, so not every state can be stored. The backward pass keeps those
whose trip numbers are the binary prefixes of the one that it needs, and recomputes the rest from the nearest:
n trips cost about n log2(n) / 2.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

import jax
import jax.numpy as jnp
from jax import lax

Arrays: TypeAlias = list[Any]
# One more than this many states are kept. Every `2**_BITS` trips, the backward pass starts again from the first.
_BITS = 16


def _slot(trip: Any) -> Any:
    """Where the state after `trip` trips is kept. Later ones overwrite it only once it is no prefix of theirs."""
    return (trip >> jnp.arange(_BITS, dtype=trip.dtype) & 1).sum(dtype=trip.dtype)


def _at(kept: Arrays, trip: Any) -> Arrays:
    return [lax.dynamic_index_in_dim(each, _slot(trip), keepdims=False) for each in kept]


def _keeping(kept: Arrays, state: Arrays, trip: Any) -> Arrays:
    return [lax.dynamic_update_index_in_dim(each, new, _slot(trip), 0) for each, new in zip(kept, state)]


def _floats(arrays: Arrays) -> Arrays:
    return [each for each in arrays if jnp.issubdtype(each.dtype, jnp.inexact)]


def _with_floats(arrays: Arrays, floats: Arrays, other: Callable[[Any], Any] = lambda each: each) -> Arrays:
    rest = iter(floats)
    return [next(rest) if jnp.issubdtype(each.dtype, jnp.inexact) else other(each) for each in arrays]


def while_loop(
    test: Callable[[Arrays, Arrays], Any], body: Callable[[Arrays, Arrays], Arrays], fixed: Arrays, start: Arrays
) -> Arrays:
    """Replace the state by `body(fixed, state)` while `test(fixed, state)`. Neither may close over tracers."""

    def run(fixed: Arrays, start: Arrays) -> tuple[Any, Arrays]:
        return lax.while_loop(
            lambda carry: test(fixed, carry[1]),
            lambda carry: (carry[0] + 1, body(fixed, carry[1])),
            (jnp.zeros((), jnp.int32), start),
        )

    def advanced(fixed: Arrays, first: Any, last: Any, state: Arrays, kept: Arrays) -> tuple[Arrays, Arrays]:
        """The state after `last` trips from that after `first`, and `kept` with those on the way."""
        size = len(state)

        def step(inputs: Arrays, carry: Arrays) -> Arrays:
            trip, following = carry[0] + 1, body(inputs[1:], carry[1 : 1 + size])
            return [trip, *following, *_keeping(carry[1 + size :], following, trip)]

        end = while_loop(lambda inputs, carry: carry[0] < inputs[0], step, [last, *fixed], [first, *state, *kept])
        return end[1 : 1 + size], end[1 + size :]

    @jax.custom_vjp
    def loop(fixed: Arrays, start: Arrays) -> tuple[Any, Arrays]:
        return run(fixed, start)

    def forward(fixed: Arrays, start: Arrays) -> tuple[Any, Any]:
        trips, end = loop(fixed, start)
        return (trips, end), (trips, fixed, start)

    def backward(saved: Any, gradients: Any) -> tuple[Arrays, Arrays]:
        trips, fixed, start = saved
        count, moving, summed = len(fixed), len(_floats(start)), len(_floats(fixed))

        def step_back(inputs: Arrays, carry: Arrays) -> Arrays:
            fixed, start, trips, left = inputs[:count], inputs[count:-1], inputs[-1], carry[0]
            to_state, totals = carry[1 : 1 + moving], carry[1 + moving : 1 + moving + summed]
            kept, is_lost = carry[1 + moving + summed :], (left == trips) | (left % (1 << _BITS) == 0)
            nearest = jnp.where(is_lost, 0, left & (left - 1))
            state = [jnp.where(nearest == 0, first, later) for first, later in zip(start, _at(kept, nearest))]
            state, kept = advanced(fixed, nearest, left - 1, state, kept)
            _, pull = jax.vjp(
                lambda f, s: _floats(body(_with_floats(fixed, f), _with_floats(state, s))),
                _floats(fixed),
                _floats(state),
            )
            to_fixed, to_state = pull(to_state)
            return [left - 1, *to_state, *map(jnp.add, totals, to_fixed), *kept]

        seeds = [given for given, each in zip(gradients[1], start) if _floats([each])]
        kept = [jnp.zeros((_BITS + 1, *each.shape), each.dtype) for each in start]
        carry = [trips, *seeds, *map(jnp.zeros_like, _floats(fixed)), *kept]
        carry = while_loop(lambda inputs, carry: carry[0] > 0, step_back, [*fixed, *start, trips], carry)
        return (
            _with_floats(fixed, carry[1 + moving :], lambda each: None),
            _with_floats(start, carry[1 : 1 + moving], lambda each: None),
        )

    loop.defvjp(forward, backward)
    return loop(fixed, start)[1]
