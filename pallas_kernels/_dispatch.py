"""Primitives that choose among a kernel, its twin and XLA's own form when they are lowered."""

import contextlib
import functools
import importlib
import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
from jax.extend.core import Primitive
from jax.interpreters import batching, mlir

from pallas_kernels import _switch

TWINS: dict[Primitive, Callable[..., Any]] = {}

_TWINS_PLATFORM = "cpu"
_OLDEST_GPU = 8.0  # XLA refuses to compile Triton for anything older.
# Kernels index with int32, and their last block reaches a little beyond the array.
MOST_ELEMENTS = 2**31 - 2**20
_KERNEL_DTYPES = frozenset({"float32", "bfloat16", "float16", "complex64", "int8", "int32"})


class Choice(NamedTuple):
    """How one primitive was lowered: `reason` says why not to the kernel, and is empty if it was."""

    primitive: str
    used_kernel: bool
    reason: str


_last_choices: dict[str, Choice] = {}


def last_choices() -> dict[str, Choice]:
    """The latest choice made for each primitive. Choices are made when compiling, not on every call."""
    return dict(_last_choices)


def explain(function: Callable[..., Any], *args: Any, platform: str | None = None) -> dict[str, Choice]:
    """Lower `function(*args)` without running it, and return the choice made for each primitive in it.

    `platform="cuda"` works on a machine with no GPU, and answers for an H100.
    """
    earlier = last_choices()
    _last_choices.clear()
    absent_gpu = platform == "cuda" and not _gpus()
    try:
        with abstract_h100() if absent_gpu else contextlib.nullcontext():
            # A new function object misses JAX's cache of lowerings.
            traced = jax.jit(lambda *values: function(*values)).trace(*args)
            traced.lower(lowering_platforms=(platform,) if platform else None)
        return last_choices()
    finally:
        _last_choices.clear()
        _last_choices.update(earlier)


def abstract_h100() -> contextlib.AbstractContextManager[Any]:
    """A context in which Triton can be lowered with no GPU present."""
    device = jax.sharding.AbstractDevice("NVIDIA H100", None, "cuda")
    return jax.sharding.use_abstract_mesh(jax.sharding.AbstractMesh((), (), abstract_device=device))


def define(
    name: str,
    *,
    twin: Callable[..., Any],
    kernel: str,
    result: Callable[..., Any],
    fallback: Callable[..., Any] | None = None,
    declines: Callable[..., str] | None = None,
    multiple_results: bool = False,
) -> Primitive:
    """A primitive whose operands and results all lead with the batch axis.

    `kernel` is "module.function" in `_gpu`, imported when first needed. `result` and `declines` take abstract
    operands and the parameters; they return the abstract results, and a reason against the kernel or "".
    An accelerator that cannot use the kernel gets the `fallback`, which is the twin unless given.
    """
    primitive = Primitive(name)
    primitive.multiple_results = multiple_results
    primitive.def_abstract_eval(result)

    @functools.lru_cache(maxsize=256)
    def compiled(**params: Any) -> Callable[..., Any]:
        return jax.jit(functools.partial(primitive.bind, **params))

    def run(*operands: Any, **params: Any) -> Any:
        with jax.disable_jit(False):
            return compiled(**params)(*operands)

    def lower(ctx: Any, *operands: Any, platform: str | None, **params: Any) -> Any:
        reason = _obstacle(ctx, platform == "cuda") or (declines(*ctx.avals_in, **params) if declines else "")
        _last_choices[name] = Choice(name, not reason, reason)
        if not reason:
            function = _import_kernel(kernel)
        elif platform == _TWINS_PLATFORM or ctx.module_context.lowering_parameters.for_export:
            function = twin  # only this takes symbolic sizes
        else:
            function = fallback or twin
        return mlir.lower_fun(function, multiple_results=multiple_results)(local_context(ctx), *operands, **params)

    def inlined_twin(*operands: Any, **params: Any) -> Any:
        _last_choices[name] = Choice(name, False, "the caller inlined the twin")
        return twin(*operands, **params)

    primitive.def_impl(run)
    for platform in (None, "cpu", "cuda"):
        mlir.register_lowering(primitive, functools.partial(lower, platform=platform), platform=platform)
    batching.primitive_batchers[primitive] = functools.partial(fold_into_batch, primitive)
    TWINS[primitive] = inlined_twin
    return primitive


def fold_into_batch(
    primitive: Primitive, operands: Sequence[Any], axes: Sequence[int | None], **params: Any
) -> tuple[Any, Any]:
    """The `vmap` rule. Pallas's own would use a second grid axis, which CUDA caps at 65535."""
    stacked = mapped_axis_first(operands, axes)
    mapped, batch = stacked[0].shape[:2]
    results = primitive.bind(*(x.reshape(mapped * batch, *x.shape[2:]) for x in stacked), **params)
    results = jax.tree.map(lambda y: y.reshape(mapped, batch, *y.shape[1:]), results)
    return results, jax.tree.map(lambda _: 0, results)


def mapped_axis_first(operands: Sequence[Any], axes: Sequence[int | None]) -> list[jax.Array]:
    size = next(x.shape[axis] for x, axis in zip(operands, axes) if axis is not None)
    return [
        jnp.broadcast_to(x, (size, *x.shape)) if axis is None else jnp.moveaxis(x, axis, 0)
        for x, axis in zip(operands, axes)
    ]


def _obstacle(ctx: Any, on_cuda: bool) -> str:
    """Why no kernel can serve this lowering, or ""."""
    switches = _switch.current()
    if not switches.enabled:
        return "the kernels are switched off"
    if not (on_cuda or switches.interpret):
        return "the platform is not CUDA"
    # Neither attribute of the module context is public; tests pin both.
    if ctx.module_context.lowering_parameters.for_export:
        return "Triton calls cannot be exported"
    if automatic_devices(ctx) > 1:
        return "XLA would gather a sharded operand on every device"
    for array in (*ctx.avals_in, *ctx.avals_out):
        if array.dtype.name not in _KERNEL_DTYPES:
            return f"there is no kernel for {array.dtype.name}"
        elements = math.prod(array.shape) * (2 if array.dtype.kind == "c" else 1)
        if elements == 0:
            return "an array is empty"
        if elements > MOST_ELEMENTS:
            return "an array is too large for 32-bit indices"
    if not switches.interpret and any(float(gpu.compute_capability) < _OLDEST_GPU for gpu in _gpus()):
        return f"the GPU's compute capability is below {_OLDEST_GPU}"
    if not _has_triton():
        return "this JAX has no Pallas Triton back end, which 0.12.2 removed"
    return ""


def local_context(ctx: Any) -> Any:
    """Under `shard_map` a lowering is one device's work, and need not know what varies between devices."""
    return ctx.replace(avals_in=[x.update(manual_axis_type=jax.sharding.ManualAxisType()) for x in ctx.avals_in])


def automatic_devices(ctx: Any) -> int:
    """How many devices XLA may split an operation over: those of the mesh axes that no `shard_map` covers."""
    axis_context = ctx.module_context.axis_context
    if hasattr(axis_context, "manual_axes"):
        return math.prod(n for name, n in axis_context.mesh.shape.items() if name not in axis_context.manual_axes)
    return getattr(axis_context, "num_devices", 1)


def _gpus() -> list[Any]:
    try:
        return jax.local_devices(backend="cuda")
    except RuntimeError:
        return []


def _has_triton() -> bool:
    try:
        importlib.import_module("pallas_kernels._gpu.triton")
    except ImportError:
        return False
    return True


def _import_kernel(path: str) -> Callable[..., Any]:
    module, function = path.split(".")
    return getattr(importlib.import_module(f"pallas_kernels._gpu.{module}"), function)
