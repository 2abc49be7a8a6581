"""Trades time for memory: a block keeps only its inputs, and runs again during backward."""

from __future__ import annotations

import functools
from collections.abc import Callable, Mapping
from typing import Any

from ...._core.base.recorder import current
from ...._core.dispatch import staging
from ...._core.runtime.tape import state
from ....jit import _runtime
from ....nn import Sequential
from ....static._recompute import mark
from .._parts import check_offload
from . import _captured, _eager
from ._eager import check_recompute_necessary, switch_rng_state_tracker

__all__ = [
    "check_recompute_necessary",
    "recompute",
    "recompute_hybrid",
    "recompute_sequential",
    "switch_rng_state_tracker",
]


def recompute(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    """`function(*args, **kwargs)`, without keeping its intermediate results for backward.

    Takes `preserve_rng_state=True` and `use_reentrant=True` out of `kwargs`. As in Paddle, the reentrant form runs
    `function` first under `no_grad`, so its results need a gradient only if one of the arguments does.

    Args:
        function: A Layer or function. It runs again in backward, by default with the same random numbers.

    Example:
        >>> x = paddle.to_tensor([3.0], stop_gradient=False)
        >>> paddle.distributed.fleet.utils.recompute(paddle.square, x).backward()
        >>> x.grad.tolist()
        [6.0]
    """
    preserve_rng, reentrant = kwargs.pop("preserve_rng_state", True), kwargs.pop("use_reentrant", True)
    check_offload("offload_indices", kwargs.pop("offload_indices", None))
    if not callable(function):
        raise TypeError(f"recompute takes a function or a Layer, got {type(function).__name__}.")
    if (stager := staging.stager()) is not None:
        first = len(stager.block.ops)
        result = stager.converted(function)(*args, **kwargs)
        mark(stager.block.ops[first:])
        return result
    if current.top.capture is not None:
        call = functools.partial(_runtime.convert(function), *args, **kwargs)
        return _captured.run(call) if state.grad_enabled else call()
    if not state.grad_enabled:
        return function(*args, **kwargs)
    return (_eager.run_reentrant if reentrant else _eager.run)(function, args, kwargs, preserve_rng)


def _chained(functions: list[Any], *inputs: Any) -> Any:
    result = functions[0](*inputs)
    for function in functions[1:]:
        result = function(result)
    return result


def recompute_sequential(ctx: Mapping[str, Any], functions: Any, *args: Any, **kwargs: Any) -> Any:
    """Run `functions` in turn, in `ctx["segments"]` parts. All parts but the last are recomputed."""
    functions = list(functions.children() if isinstance(functions, Sequential) else functions)
    segments = ctx.get("segments", 1)
    if not isinstance(segments, int) or not 1 <= segments <= len(functions):
        raise ValueError(f"recompute_sequential: segments must be from 1 to {len(functions)}, got {segments!r}.")
    kwargs.setdefault("preserve_rng_state", ctx.get("preserve_rng_state", True))
    size = len(functions) // segments
    last = size * (segments - 1)
    for first in range(0, last, size):
        args = (recompute(functools.partial(_chained, functions[first : first + size]), *args, **kwargs),)
    return _chained(functions[last:], *args)


def recompute_hybrid(ctx: Mapping[str, Any], function: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    """`recompute` under model parallelism. Inputs stay whole, whatever `ctx` asks."""
    check_offload("offload", ctx.get("offload"))
    if ctx.get("mp_group") is None:
        raise AssertionError("recompute_hybrid: ctx needs an 'mp_group'.")
    return recompute(function, *args, **{"use_reentrant": False, **kwargs})
