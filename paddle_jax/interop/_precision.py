"""A call that keeps its own x64 mode under any transformation.

`jax.enable_x64` is only a scope, and derivative and lowering rules run after it has ended. This primitive enters
the scope again in each of its rules, and in 32-bit mode nothing wider crosses its edge. Its lowering comes after
every transformation, so that is also where Paddle's ops are guarded against XLA's rewriting.
"""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax
from jax.extend.core import Primitive, jaxpr_as_fun
from jax.extend.mlir import ir
from jax.extend.mlir.dialects import stablehlo
from jax.interpreters import ad, batching, mlir

import pallas_kernels

from .._core.backends.xla import compiler
from .._core.ir.routine import PULLBACK, from_jaxpr, rewritable
from ._closures import refusing_outside_tensors

Flat: TypeAlias = Callable[..., Sequence[Any]]

NARROWER = {
    np.dtype(wide): np.dtype(narrow)
    for wide, narrow in {
        "int64": "int32",
        "uint64": "uint32",
        "float64": "float32",
        "complex128": "complex64",
    }.items()
}


def narrowed(array: Any) -> Any:
    return array.astype(NARROWER[array.dtype]) if array.dtype in NARROWER else array


def _is_inexact(dtype: Any) -> bool:
    return bool(jnp.issubdtype(dtype, jnp.inexact))


def to_words(array: Any) -> Any:
    """The bits of 64-bit elements, along a new last axis. A cast between widths takes no symbolic size."""
    bits = lax.bitcast_convert_type(array, np.uint64)
    return jnp.stack([bits, bits >> np.uint64(32)], -1).astype(np.uint32)


def from_words(words: Any, dtype: Any) -> Any:
    low, high = (lax.index_in_dim(words, i, -1, keepdims=False).astype(np.uint64) for i in (0, 1))
    return lax.bitcast_convert_type(low | high << np.uint64(32), dtype)


def _packed(array: Any) -> Any:
    """`array` in 32-bit elements. Integers keep every bit, along a new last axis."""
    if array.dtype in NARROWER and not _is_inexact(array.dtype):
        return to_words(array)
    return narrowed(array)


def _unpacked(array: Any, like: Any) -> Any:
    if array.dtype == like.dtype:
        return array
    if like.dtype in NARROWER and not _is_inexact(like.dtype):
        return from_words(array, like.dtype)
    return array.astype(like.dtype) if like.dtype in NARROWER else array


class _Body:
    def __init__(self, jaxpr: Any, x64: bool) -> None:
        self.jaxpr, self.x64, self.function = jaxpr, x64, jaxpr_as_fun(jaxpr)

    def lowered(self, *arrays: Any) -> Sequence[Any]:
        """Only Paddle's ops ask for x64. The rest is the user's own JAX code, which stays as it is."""
        if not self.x64 or pallas_kernels.cache_token().interpret:  # guarding would put twins for the kernels
            return self.function(*arrays)  # type: ignore[no-any-return]
        return compiler.evaluate(from_jaxpr(self.jaxpr), arrays, is_whole_program=False)

    @functools.cached_property
    def compiled(self) -> Flat:
        return jax.jit(self.lowered)

    def __repr__(self) -> str:
        return f"x64={self.x64} {self.jaxpr}"


_in_mode = Primitive("in_x64_mode")
_in_mode.multiple_results = True


def call_in_mode(x64: bool, function: Flat, arrays: Sequence[Any], is_closed: bool = True) -> Sequence[Any]:
    """`function(*arrays)` with x64 on or off. It is traced on each call, so use it under `jax.jit`.

    If it `is_closed`, it may read no Tensor from around it.
    """
    types = list(map(jax.typeof, arrays))
    with jax.enable_x64(x64), refusing_outside_tensors() if is_closed else contextlib.nullcontext():
        jaxpr = jax.make_jaxpr(lambda *arguments: list(function(*arguments)))(*types)
    return _in_mode.bind(*arrays, body=_Body(jaxpr, x64))  # type: ignore[no-any-return]


def _run(*arrays: Any, body: _Body) -> Sequence[Any]:
    with jax.enable_x64(body.x64):
        return body.compiled(*arrays)


def _lower(context: Any, *operands: Any, body: _Body) -> Any:
    if context.dim_var_values:  # symbolic sizes have the mode's integer type
        kind = ir.RankedTensorType.get([], ir.IntegerType.get_signless(64 if body.x64 else 32))
        sizes = [each if each.type == kind else stablehlo.convert(kind, each) for each in context.dim_var_values]
        context = context.replace(dim_var_values=sizes)
    with jax.enable_x64(body.x64):
        return mlir.lower_fun(body.lowered, multiple_results=True)(context, *operands)


def _placed(base: Sequence[Any], positions: Sequence[int], items: Sequence[Any]) -> list[Any]:
    changed = dict(zip(positions, items))
    return [changed.get(position, each) for position, each in enumerate(base)]


def _jvp(primals: Sequence[Any], tangents: Sequence[Any], *, body: _Body) -> tuple[Sequence[Any], Sequence[Any]]:
    """Two calls, so that reverse mode can run the first and transpose the second."""
    moving = [i for i, each in enumerate(tangents) if type(each) is not ad.Zero]
    types = body.jaxpr.out_avals
    smooth = [i for i, each in enumerate(types) if _is_inexact(each.dtype)]
    structure, saved_types, is_wide = None, [], jax.enable_x64.value

    def forward(*arrays: Any) -> Sequence[Any]:
        nonlocal structure, saved_types

        def differentiated(*chosen: Any) -> tuple[list[Any], Sequence[Any]]:
            results = body.function(*_placed(arrays, moving, chosen))
            return [results[i] for i in smooth], results

        _, derivative, results = jax.linearize(differentiated, *(arrays[i] for i in moving), has_aux=True)
        saved, structure = jax.tree.flatten(derivative)
        saved_types = list(map(jax.typeof, saved))
        return [*results, *(each if is_wide else _packed(each) for each in map(jnp.asarray, saved))]

    def linear(*arrays: Any) -> Any:
        derivative = jax.tree.unflatten(structure, list(map(_unpacked, arrays, saved_types)))
        return derivative(*arrays[len(saved_types) :])

    results = call_in_mode(body.x64, forward, primals)
    changes = call_in_mode(body.x64, linear, [*results[len(types) :], *(tangents[i] for i in moving)])
    return results[: len(types)], _placed([ad.Zero(each.to_tangent_aval()) for each in types], smooth, changes)


def _transpose(cotangents: Sequence[Any], *operands: Any, body: _Body) -> Sequence[Any]:
    wanted = [i for i, each in enumerate(operands) if ad.is_undefined_primal(each)]
    known = [i for i in range(len(operands)) if i not in wanted]
    given = [i for i, each in enumerate(cotangents) if type(each) is not ad.Zero]

    def transposed(*arrays: Any) -> Any:
        def linear(*chosen: Any) -> list[Any]:
            results = body.function(*_placed(operands, known + wanted, arrays[: len(known)] + chosen))
            return [results[i] for i in given]

        with rewritable(PULLBACK):
            return jax.linear_transpose(linear, *(operands[i].aval for i in wanted))(list(arrays[len(known) :]))

    arrays = [*(operands[i] for i in known), *(cotangents[i] for i in given)]
    return _placed([None] * len(operands), wanted, call_in_mode(body.x64, transposed, arrays))


def _batch(arrays: Sequence[Any], axes: Sequence[int | None], *, body: _Body) -> tuple[Sequence[Any], list[Any]]:
    """What does not vary, such as the weights that backward needs, must not be repeated along the batch."""
    varies: list[bool] = []

    def sorted_results(*members: Any) -> tuple[list[Any], list[Any]]:
        results = body.function(*members)
        varies.extend(getattr(each, "batch_dim", None) is not None for each in results)
        return tuple([each for each, flag in zip(results, varies) if flag is side] for side in (False, True))  # type: ignore[return-value]

    def batched(*wholes: Any) -> list[Any]:
        groups = list(map(iter, jax.vmap(sorted_results, tuple(axes), (None, 0))(*wholes)))
        return [next(groups[flag]) for flag in varies]

    return call_in_mode(body.x64, batched, arrays), [0 if flag else None for flag in varies]


_in_mode.def_impl(_run)
_in_mode.def_effectful_abstract_eval(lambda *types, body: (body.jaxpr.out_avals, body.jaxpr.effects))
mlir.register_lowering(_in_mode, _lower)
ad.primitive_jvps[_in_mode] = _jvp
ad.primitive_transposes[_in_mode] = _transpose
batching.primitive_batchers[_in_mode] = _batch
