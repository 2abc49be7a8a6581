"""Export to StableHLO: a Program is replayed on a tape that hands each kernel to JAX's tracer."""

from __future__ import annotations

import contextlib
import functools
import importlib.util
import operator
import threading
from collections.abc import Callable, Sequence
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from .. import ops
from .._core import dtypes
from .._core.access import array_of, unwatched_value, value_of
from .._core.backends.xla import compiler
from .._core.base.recorder import current
from .._core.dispatch import staging
from .._core.dispatch.convert import from_host, is_free
from .._core.dispatch.op import Array
from .._core.dispatch.op import op as engine_op
from .._core.ir.kernel import Kernel
from .._core.ir.value import Value
from .._core.runtime.grad_mode import grad_mode
from .._core.runtime.recording import Recording
from .._core.runtime.tape import Tape, state
from .._core.tensor import Tensor, wrap
from .._core.tracing.capture import Abandoned, Capture
from . import _files
from ._export import GUESSED, export
from ._inference import data_in
from ._program import Operation, Program, leaves, transformed
from ._replay import Nested, replay
from ._sizes import ARITHMETIC, COMPARISONS
from ._translated import TranslatedLayer


def staged(target: Any, input_spec: Any, output_spec: Sequence[int] | None = None) -> Program:
    """The inference Program of a Layer or function, bound to its weights. A loaded model has its own specs."""
    if not callable(target):
        raise TypeError(f"Expected a Layer or a function, got {type(target).__name__}.")
    if isinstance(target, TranslatedLayer) and input_spec is None:
        program = target.program().clone()
        tables = target._parameters | target._buffers
        program._bound = {name: tables[key] for name, key in target._keys.items()}
        program.fetches = program.fetches if output_spec is None else [program.fetches[i] for i in output_spec]
        return program
    return export(target, input_spec, output_spec)


class _Traced(Value):
    """A value that is pending for ever."""

    __slots__ = ("tracer",)
    tracer: Any


def _pending(tracer: Any) -> Value:
    value = _Traced.__new__(_Traced)
    value.data, value.shape, value.dtype, value.tracer = None, tracer.shape, tracer.dtype, tracer
    value.producer, value.slot = state.tape, 0
    return value


class _TracingTape(Tape):
    def __init__(self) -> None:
        self.recording, self.lock = Recording(), threading.RLock()

    def record(self, kernel: Kernel, inputs: Sequence[Value], training: bool = False) -> list[Value]:
        arrays = [each.tracer if isinstance(each, _Traced) else each.numpy() for each in inputs]
        results = compiler.evaluate(kernel.routine, arrays, is_whole_program=False)
        outputs = [_pending(jnp.asarray(each)) for each in results]
        if current.top.capture is not None:
            current.top.capture.note(kernel, inputs, outputs)
        return outputs

    def discard(self, value: Value) -> None:
        """JAX drops what nothing uses."""

    def flush(self) -> None:
        raise NotImplementedError(
            "StableHLO cannot hold an op whose shape or arguments depend on the values of a tensor; "
            "use paddle.onnx.export or paddle.jit.save."
        )


def _array(value: Any) -> Any:
    if not isinstance(value, Tensor):
        return jnp.asarray(value)
    held = value_of(value)
    return held.tracer if isinstance(held, _Traced) else held.numpy()


@engine_op
def _size(size: Any) -> Array:
    return jnp.array(size, dtypes.INT64)


def _statement(op: Operation, function: Callable[..., Any], /, *args: Any) -> Any:
    """A branch or loop as the one kernel that a capture makes of it."""
    written = {each._memory for each in op.changes()}
    unchanged = {each.name for each in op.reads() if each._memory not in written}

    class Block(Nested):
        """A capture hides the values of tensors from outside, but an op may need a constant one as a size."""

        def __call__(self, *inputs: Any) -> list[Any]:
            tensors = {name: each for name in unchanged if isinstance(each := self.environment.get(name), Tensor)}
            values = {name: unwatched_value(each) for name, each in tensors.items()}
            constants = {name: wrap(each) for name, each in values.items() if each.data is not None}
            return Nested(self.body, self.environment | constants)(*inputs)

    try:
        with contextlib.nullcontext() if current.top.capture else Capture(speculative=True):
            return function(*(Block(*each) if isinstance(each, Nested) else each for each in args))
    except Abandoned as stop:
        raise NotImplementedError(
            f"StableHLO cannot hold {stop.args[0].why}; use paddle.onnx.export or paddle.jit.save."
        ) from stop


def _between_numbers(name: str, a: Any, b: Any) -> Any:
    """A size while it is whole, else a tensor. JAX would answer `==` with False for sizes that may be equal."""
    extremes: Any = {"max": (jax.core.max_dim, ops.maximum), "min": (jax.core.min_dim, ops.minimum)}
    of_sizes, of_tensors = extremes.get(name) or [getattr(operator, name)] * 2
    if all(type(each) is int or is_free(each) for each in (a, b)):
        with contextlib.suppress(jax.errors.InconclusiveDimensionOperation):
            if name in ("eq", "ne"):
                return (a >= b and a <= b) == (name == "eq")
            if name != "truediv" and (name != "pow" or (type(b) is int and b >= 0)):
                return of_sizes(a, b)
    pair = [n if isinstance(n, Tensor) else _size(n) if is_free(n) else from_host(np.array(n)) for n in (a, b)]
    is_real = name == "truediv" or any(each.is_floating_point() for each in pair)
    return of_tensors(*(each.astype("float64" if is_real else "int64") for each in pair))


def _require(condition: Tensor, expected: bool, error: str, message: str) -> None:
    if isinstance(value_of(condition), _Traced) or bool(condition) != expected:
        raise NotImplementedError(
            f"StableHLO cannot check a comparison of free sizes{message.removeprefix(GUESSED)} "
            "Test it in an `if`, or fix the size in `input_spec`."
        )


_OWN_FORMS: dict[str, Callable[..., Any]] = {"require": _require}
for _name in (*ARITHMETIC, *COMPARISONS, "max", "min"):
    _OWN_FORMS[f"number.{_name}"] = functools.partial(_between_numbers, _name)


def _plain(leaf: Any) -> Any:
    """A view's order in memory cannot be worked out for a symbolic size, and only matters to a write."""
    return wrap(value_of(leaf)) if isinstance(leaf, Tensor) else leaf


def _call(op: Operation, function: Callable[..., Any], keeps_views: bool, /, *args: Any, **kwargs: Any) -> Any:
    def refuse_randomness() -> Any:
        raise NotImplementedError(f"StableHLO export cannot hold `{op.type}`, which draws random numbers.")

    if any(map(is_free, leaves([args, kwargs]))):
        data = {id(each) for each in data_in(function, args, kwargs) if is_free(each)}
        args, kwargs = transformed(lambda leaf: _size(leaf) if id(leaf) in data else leaf, (args, kwargs))
    try:
        with staging.suspended(refuse_randomness):
            result = function(*args, **kwargs)
            return result if keeps_views else transformed(_plain, result)
    except (TypeError, ValueError, jax.errors.InconclusiveDimensionOperation) as error:
        sizes = [
            n for each in leaves([args, kwargs]) for n in (each.shape if isinstance(each, Tensor) else [each])
        ]
        if not any(map(is_free, sizes)):
            raise
        raise NotImplementedError(
            f"StableHLO export cannot trace this `{op.type}` for any size. Fix the size in `input_spec`, or "
            "use paddle.onnx.export."
        ) from error


def _is_guess(op: Operation) -> bool:
    return op.type == "require" and op.args[-1].startswith(GUESSED)


def _traceable(program: Program) -> Program:
    """A copy that takes JAX's sizes. StableHLO cannot raise, so the model's own checks are left out."""
    twin = program.clone()
    writes = any(op.writes for block in twin.blocks for op in block.ops)
    for block in twin.blocks:
        block.ops[:] = [op for op in block.ops if op.type not in ("require", "paddle.assert") or _is_guess(op)]
        for op in block.ops:
            if op.type in _OWN_FORMS:
                op.function = _OWN_FORMS[op.type]
            elif op.type in ("cond", "while"):
                op.function = functools.partial(_statement, op, op.function)
            else:
                op.function = functools.partial(_call, op, op.function, writes)
    return twin


def export_stablehlo(layer: Any, path: str | None = None, input_spec: Sequence[Any] | None = None) -> Any:
    """A Layer in `eval()` mode, or a function, as a `jax.export.Exported` that holds its weights.

    With a `path`, it is also serialized to `<path>.stablehlo`. Inputs whose first size is None share one batch
    size. The function takes the input tensors in order, and returns a tuple.
    """
    if path is not None and importlib.util.find_spec("flatbuffers") is None:
        raise ImportError("Writing StableHLO needs the flatbuffers package: pip install flatbuffers")
    program = _traceable(staged(layer, input_spec))
    if any(each.persistable for block in program.blocks for op in block.ops for each in op.writes):
        raise NotImplementedError("The model updates its buffers or parameters, but StableHLO keeps no state.")
    program._bound = {name: wrap(Value(array_of(each))) for name, each in program._bound.items()}
    has_guesses = any(map(_is_guess, program.global_block().ops))

    def model(*arrays: Any) -> tuple[Any, ...]:
        own, state.tape = state.tape, _TracingTape()
        try:
            feeds = {feed.name: wrap(_pending(each)) for feed, each in zip(program.feeds, arrays)}
            return tuple(map(_array, replay(program, feeds, {}, effects=has_guesses)))
        finally:
            state.tape = own

    def traced(are_apart: bool) -> Any:
        """The inputs' other free sizes are `apart`, or else shared by axis."""
        scope = jax.export.SymbolicScope()

        def size(position: int, axis: int) -> Any:
            name = f"size_{position * are_apart}_{axis}" if axis else "batch"
            return jax.export.symbolic_shape(name, scope=scope)[0]

        types = [
            jax.ShapeDtypeStruct(
                [size(at, axis) if n < 0 else n for axis, n in enumerate(each._sizes)], each._kind
            )
            for at, each in enumerate(program.feeds)
        ]
        with jax.enable_x64(True), grad_mode(False):
            return jax.export.export(jax.jit(model))(*types)

    try:
        exported = traced(True)
    except NotImplementedError:
        if sum(-1 in each._sizes[1:] for each in program.feeds) < 2:
            raise
        exported = traced(False)
    if path is not None:
        _files.write_bytes(_files.checked_prefix(path) + ".stablehlo", bytes(exported.serialize()))
    return exported
