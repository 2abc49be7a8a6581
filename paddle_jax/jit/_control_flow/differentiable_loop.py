"""`lax.while_loop` with a reverse-mode derivative of any order.

The number of trips is not known when compiling, so no states can be stored. The backward pass recomputes each
one from the start instead, which takes time quadratic in the trips and constant memory.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

import jax
import jax.numpy as jnp
from jax import lax

Arrays: TypeAlias = list[Any]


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

    def state_after(trips: Any, fixed: Arrays, start: Arrays) -> Arrays:
        def step(fixed: Arrays, state: Arrays) -> Arrays:
            return [state[0] - 1, *body(fixed, state[1:])]

        return while_loop(lambda fixed, state: state[0] > 0, step, fixed, [trips, *start])[1:]

    @jax.custom_vjp
    def loop(fixed: Arrays, start: Arrays) -> tuple[Any, Arrays]:
        return run(fixed, start)

    def forward(fixed: Arrays, start: Arrays) -> tuple[Any, Any]:
        trips, end = loop(fixed, start)
        return (trips, end), (trips, fixed, start)

    def backward(saved: Any, gradients: Any) -> tuple[Arrays, Arrays]:
        trips, fixed, start = saved
        count, moving = len(fixed), len(_floats(start))

        def step_back(inputs: Arrays, carry: Arrays) -> Arrays:
            fixed, trip = inputs[:count], carry[0] - 1
            state = state_after(trip, fixed, inputs[count:])
            _, pull = jax.vjp(
                lambda f, s: _floats(body(_with_floats(fixed, f), _with_floats(state, s))),
                _floats(fixed),
                _floats(state),
            )
            to_fixed, to_state = pull(carry[1 : 1 + moving])
            return [trip, *to_state, *map(jnp.add, carry[1 + moving :], to_fixed)]

        seeds = [given for given, each in zip(gradients[1], start) if _floats([each])]
        carry = [trips, *seeds, *map(jnp.zeros_like, _floats(fixed))]
        carry = while_loop(lambda inputs, carry: carry[0] > 0, step_back, [*fixed, *start], carry)
        return (
            _with_floats(fixed, carry[1 + moving :], lambda each: None),
            _with_floats(start, carry[1 : 1 + moving], lambda each: None),
        )

    loop.defvjp(forward, backward)
    return loop(fixed, start)[1]
