"""Kernels applied to values that JAX is tracing, with the derivative that Paddle's `backward()` would give."""

from __future__ import annotations

import contextlib
import functools
import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import jax
from jax import lax

from .._core import dtypes, place
from .._core.base.cache import Cache
from .._core.ir.kernel import Kernel, precision_under
from .._core.ir.value import ArrayType, Value
from .._core.runtime import exchange
from .._core.runtime.jax_trace import current_trace, here
from .._core.runtime.traced import Binder, Traced
from .._core.tracing.region import graft, typed
from ._parts import Parts, from_parts, on_host, to_parts
from ._precision import NARROWER, call_in_mode

_jitted: Cache[tuple[Kernel, bool], Callable[..., list[Parts]]] = Cache(2048)


def has_tracer(parts: Parts) -> bool:
    return any(isinstance(each, jax.core.Tracer) for each in parts)


def traced(parts: Parts, kind: ArrayType | Value, binder: Binder) -> Traced:
    value = Traced.__new__(Traced)
    value.data, value.shape, value.dtype, value.slot = None, tuple(kind.shape), kind.dtype, 0
    value.producer, value.parts, value.is_new, value.trace = binder, parts, False, current_trace()
    if place.several:
        value.home = place.current_place()
    return value


def value_from(parts: Parts, kind: ArrayType | Value, binder: Binder) -> Value:
    """An ordinary value, if JAX has computed it."""
    if not parts or has_tracer(parts):
        return traced(parts, kind, binder)
    value = exchange.borrow(parts[0]) if parts[0].dtype == kind.dtype else Value(on_host(parts, kind))
    value.slot = 0  # which a check asks of what an op gives
    return value


def parts_of(value: Value, x64: bool) -> Parts:
    if type(value) is Traced:
        return value.parts if len(value.parts) > 1 else to_parts(value.parts[0], x64)
    is_lent = value.shape and (x64 or value.dtype not in NARROWER)
    return (exchange.lend(value),) if is_lent else to_parts(value.numpy(), x64)


@contextlib.contextmanager
def _binding() -> Iterator[None]:
    before, here.is_binding = here.is_binding, True
    try:
        with jax.enable_x64(True), precision_under("FLAGS_cublas_allow_tf32"):
            yield
    finally:
        here.is_binding = before


def inlined(kernel: Kernel, inputs: Sequence[Parts], x64: bool = True) -> list[Parts]:
    """Only within `call_in_mode`, which sees to it that x64 holds for derivatives too."""
    with _binding():
        arrays = [typed(from_parts([*map(jax.numpy.asarray, p)], k), k) for p, k in zip(inputs, kernel.inputs)]
        return [to_parts(each, x64) for each in map(typed, kernel.function(*arrays), kernel.outputs)]


def call_on_parts(
    function: Callable[[list[Parts]], list[Parts]], inputs: Sequence[Parts], is_closed: bool = True
) -> list[Parts]:
    """`call_in_mode`, with x64 on."""
    counts: list[int] = []

    def grouped(arrays: Sequence[Any], sizes: Any) -> list[Parts]:
        rest = iter(arrays)
        return [tuple(itertools.islice(rest, size)) for size in sizes]

    def flat(*arrays: Any) -> list[Any]:
        results = function(grouped(arrays, map(len, inputs)))
        counts.extend(map(len, results))
        return [*itertools.chain(*results)]

    return grouped(call_in_mode(True, flat, [*itertools.chain(*inputs)], is_closed), counts)


def bound(kernel: Kernel, inputs: Sequence[Parts], x64: bool) -> list[Parts]:
    """`jit` keeps the trace and those of its derivatives, so a second `jax.grad` compiles nothing."""

    def make() -> Callable[..., list[Parts]]:
        def function(inputs: Sequence[Parts]) -> list[Parts]:
            return call_on_parts(functools.partial(inlined, kernel, x64=x64), inputs)

        function.__name__ = kernel.name
        return jax.jit(function)

    try:
        return (_jitted.recent((kernel, x64)) or _jitted.add((kernel, x64), make))(inputs)
    except TypeError as error:
        if "forward-mode" not in str(error):
            raise
    raise TypeError(f"`{kernel.name}` has no forward mode; use jax.grad or jax.jacrev.")


def stopped(value: Traced) -> Parts:
    if value.dtype not in dtypes.INEXACT or not value.parts:
        return value.parts
    with jax.enable_x64(jax.enable_x64.value or value.parts[0].dtype in NARROWER):
        return (lax.stop_gradient(value.parts[0]), *value.parts[1:])


def grafted(value: Value, origin: Traced) -> Parts:
    """`value`, with the derivative of `origin`."""
    x64 = origin.parts[0].dtype in NARROWER
    first, *rest = parts_of(value, x64)
    with jax.enable_x64(x64 or jax.enable_x64.value):
        return (graft(first, origin.parts[0].astype(first.dtype).reshape(first.shape)), *rest)


def underivable(value: Value, origins: Sequence[Traced], why: str) -> Parts:
    """`value`, which raises if JAX asks for its derivative by one of the `origins`."""

    @jax.custom_jvp
    def function(array: Any, *sources: Any) -> Any:
        return array

    @function.defjvp
    def refuse(primals: Any, tangents: Any) -> Any:
        raise NotImplementedError(
            f"JAX cannot differentiate through {why}, whose backward is Python. Write it with jax.custom_vjp "
            "under paddle_jax.interop.jax_op, or use Paddle's own backward()."
        )

    x64 = jax.enable_x64.value
    first, *rest = parts_of(value, x64)
    return (function(first, *(parts_of(each, x64)[0] for each in origins)), *rest)
