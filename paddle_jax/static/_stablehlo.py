"""Export to StableHLO: a Program is replayed on a tape that hands each kernel to JAX's tracer."""

from __future__ import annotations

import functools
import importlib.util
import threading
from collections.abc import Callable, Sequence
from typing import Any

import jax
import jax.numpy as jnp
from jax import lax

from .._core.backends.xla import compiler
from .._core.dispatch import staging
from .._core.ir.kernel import Kernel
from .._core.ir.value import Value
from .._core.runtime.grad_mode import grad_mode
from .._core.runtime.recording import Recording
from .._core.runtime.tape import Tape, state
from .._core.tensor import Tensor, wrap
from . import _files
from ._export import export
from ._program import Operation, Program, leaves, transformed
from ._replay import replay
from ._stager import Stager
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
        return [_pending(jnp.asarray(each)) for each in results]

    def flush(self) -> None:
        raise NotImplementedError(
            "StableHLO cannot hold an op whose shape or arguments depend on the values of a tensor; "
            "use paddle.onnx.export or paddle.jit.save."
        )


def _array(value: Any) -> Any:
    if not isinstance(value, Tensor):
        return jnp.asarray(value)
    return value._value.tracer if isinstance(value._value, _Traced) else value._value.numpy()


def _tensors(arrays: Sequence[Any]) -> list[Tensor]:
    return [wrap(_pending(jnp.asarray(each))) for each in arrays]


def _truth(condition: Any) -> Any:
    return jnp.asarray(_array(condition), bool).reshape(())


def _filled(values: Sequence[Any], types: Sequence[Any]) -> list[Any]:
    """A variable that one path leaves unassigned gets zeros there."""
    return [jnp.zeros(kind.shape, kind.dtype) if each is None else each for each, kind in zip(values, types)]


def _arrays(values: Sequence[Any]) -> list[Any]:
    return [None if each is None else _array(each) for each in values]


def _cond(predicate: Any, if_true: Callable[[], Any], if_false: Callable[[], Any]) -> list[Tensor]:
    branches = [lambda: _arrays(if_true()), lambda: _arrays(if_false())]
    types = [b if a is None else a for a, b in zip(*map(jax.eval_shape, branches))]
    return _tensors(lax.cond(_truth(predicate), *(lambda run=run: _filled(run(), types) for run in branches)))


def _while(going: Any, body: Callable[..., Any], carried: Sequence[Any]) -> list[Tensor]:
    def trip(arrays: Sequence[Any]) -> list[Any]:
        again, *results = body(*(None if each is None else _tensors([each])[0] for each in arrays[1:]))
        return [_truth(again), *_arrays(results)]

    first = [_truth(going), *_arrays(carried)]
    return _tensors(
        lax.while_loop(lambda arrays: arrays[0], trip, _filled(first, jax.eval_shape(trip, first)))[1:]
    )


_CONTROL_FLOW: dict[str, Callable[..., Any]] = {"cond": _cond, "while": _while}


def _plain(leaf: Any) -> Any:
    """A view's order in memory cannot be worked out for a symbolic size, and only matters to a write."""
    return wrap(leaf._value) if isinstance(leaf, Tensor) else leaf


def _call(op: Operation, function: Callable[..., Any], keeps_views: bool, /, *args: Any, **kwargs: Any) -> Any:
    def refuse_randomness() -> Any:
        raise NotImplementedError(f"StableHLO export cannot hold `{op.type}`, which draws random numbers.")

    if op.type == "to_tensor" or (op.type.startswith("Tensor.__") and not op.type.endswith("item__")):
        args = tuple(_tensors([each])[0] if jax.export.is_symbolic_dim(each) else each for each in args)
    try:
        with staging.suspended(refuse_randomness):
            result = function(*args, **kwargs)
            return result if keeps_views else transformed(_plain, result)
    except (TypeError, ValueError, jax.errors.InconclusiveDimensionOperation) as error:
        sizes = [
            n for each in leaves([args, kwargs]) for n in (each.shape if isinstance(each, Tensor) else [each])
        ]
        if not any(map(jax.export.is_symbolic_dim, sizes)):
            raise
        raise NotImplementedError(
            f"StableHLO export cannot trace this `{op.type}` for any batch size. Fix the size in `input_spec`, or "
            "use paddle.onnx.export."
        ) from error


def _traceable(program: Program) -> Program:
    """A copy whose control flow is JAX's. StableHLO cannot raise, so the model's own checks are left out."""
    twin = program.clone()
    writes = any(op.writes for block in twin.blocks for op in block.ops)
    for block in twin.blocks:
        block.ops[:] = [op for op in block.ops if op.type not in ("require", "paddle.assert")]
        for op in block.ops:
            op.function = _CONTROL_FLOW.get(op.type) or functools.partial(_call, op, op.function, writes)
            outer = {each._memory for inner in op.blocks() for each in inner.free_variables()}
            if any(each._memory in outer for each in op.changes()):
                raise NotImplementedError("StableHLO export cannot hold an in-place write in a branch or loop.")
    return twin


def export_stablehlo(layer: Any, path: str | None = None, input_spec: Sequence[Any] | None = None) -> Any:
    """A Layer in `eval()` mode, or a function, as a `jax.export.Exported` that holds its weights.

    With a `path`, it is also serialized to `<path>.stablehlo`. The first size of an input may be None; all such
    inputs then share one batch size. The function takes the input tensors in order, and returns a tuple.
    """
    if path is not None and importlib.util.find_spec("flatbuffers") is None:
        raise ImportError("Writing StableHLO needs the flatbuffers package: pip install 'paddle-jax[stablehlo]'")
    program = _traceable(staged(layer, input_spec))
    if free := [each.name for each in program.feeds if -1 in each._sizes[1:]]:
        raise NotImplementedError(
            f"In StableHLO export only the first size may be None, but `{free[0]}` has others. "
            "Fix them, or use paddle.onnx.export."
        )
    if any(each.persistable for block in program.blocks for op in block.ops for each in op.writes):
        raise NotImplementedError("The model updates its buffers or parameters, but StableHLO keeps no state.")
    program._bound = {name: wrap(Value(each._value.numpy())) for name, each in program._bound.items()}
    (batch,) = jax.export.symbolic_shape("batch")

    def model(*arrays: Any) -> tuple[Any, ...]:
        own, state.tape = state.tape, _TracingTape()
        try:
            feeds = dict(zip((each.name for each in program.feeds), _tensors(arrays)))
            return tuple(map(_array, replay(program, feeds, {}, effects=False)))
        finally:
            state.tape = own

    types = [jax.ShapeDtypeStruct([batch if n < 0 else n for n in v._sizes], v._kind) for v in program.feeds]
    # The stager is never called, but random draws can only be intercepted while there is one.
    with jax.enable_x64(True), grad_mode(False), staging.using(Stager()):
        exported = jax.export.export(jax.jit(model))(*types)
    if path is not None:
        _files.write_bytes(_files.checked_prefix(path) + ".stablehlo", bytes(exported.serialize()))
    return exported
