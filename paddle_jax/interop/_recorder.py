"""Paddle's code under JAX's transformations.

A tracer becomes a `Traced` value, and whatever is computed from one is bound in JAX as it is called. This recorder
is there meanwhile, to stop gradients where Paddle would and to refuse what a transformation would get wrong. It is
a capture, so that branches and loops on tensors are recorded as under `to_static`.
"""

from __future__ import annotations

import contextlib
import dataclasses
import sys
import threading
import traceback
import weakref
from collections.abc import Callable, Sequence
from typing import Any

import jax
import numpy as np
from jax import lax
from jax.extend.core import set_current_trace

from .._core import dtypes
from .._core.access import history_of, set_history, set_stopped, storage_of, unwatched_value, value_of
from .._core.base import callers
from .._core.base.recorder import Stack, active, current
from .._core.dispatch.apply import KernelNode, edge_of
from .._core.dispatch.convert import is_free
from .._core.ir.kernel import Kernel
from .._core.ir.value import ArrayType, Value
from .._core.runtime import jax_trace
from .._core.runtime.jax_trace import current_trace, here
from .._core.runtime.tape import Tape, state
from .._core.runtime.traced import Traced
from .._core.tensor import Edge, FromJax, GradNode, Leaf, Storage, Tensor, clock, wrap
from .._core.tracing.capture import Capture, Interruption
from .._nests import leaves, tensor_leaves
from ..jit import _runtime
from . import _binding, _frozen
from ._binding import has_tracer, parts_of, traced, value_from
from ._draws import keys
from ._parts import Parts, as_one, on_host

_STATE = (
    "A function under a JAX transformation cannot {}: the change would be lost, or would leave a tracer behind. "
    "For batch norm, call eval() first. To train, use paddle_jax.interop.split, whose function returns the new "
    "state. Otherwise return the new value, or write to a clone()."
)
_DRAWS = (
    "A function under jax.jit, vmap or scan cannot draw from Paddle's generator: every call and every example "
    "would get the same numbers. For dropout, call eval() first; or pass the function a JAX key, and draw inside "
    "`with paddle_jax.interop.random_from(key):`."
)
_LEAKED = (
    "This Tensor was computed inside a JAX transformation that has ended, so it holds no values. Return it from "
    "the transformed function instead of keeping it in a variable or attribute."
)


@dataclasses.dataclass(eq=False)
class Level:
    """One transformation."""

    trace: weakref.ref[Any]
    started_at: int
    # Whether ops are noted for later, as under `jit`. If not, the Python runs on each call.
    is_staged: bool
    # A `no_grad` around a transformation does not reach into it.
    had_grad_enabled: bool
    is_mapped: bool = False
    has_drawn: bool = False
    # Set by `split`, whose whole trace is within one `call_in_mode`, and which has a Layer's state as arguments.
    is_split: bool = False


class _Binder:
    def flush(self) -> None:
        raise TypeError(_LEAKED)

    def record(self, kernel: Kernel, inputs: Sequence[Value]) -> list[Value]:
        recorder, top = here.recorder and catch_up(), current.top
        if recorder is None:
            raise TypeError(_LEAKED)
        results: Sequence[Parts] = [()] * len(kernel.outputs)
        if top.has_values:
            x64 = recorder.level.is_split or bool(jax.enable_x64.value)
            apply = _binding.inlined if recorder.level.is_split else _binding.bound
            results = apply(kernel, [parts_of(each, x64) for each in inputs], x64)
        outputs = [value_from(parts, kind, self) for parts, kind in zip(results, kernel.outputs)]
        top.note(kernel, inputs, outputs)
        return outputs

    def read(self, value: Traced) -> Any:
        if (recorder := catch_up()) is None:
            raise TypeError(_LEAKED)
        current.top.interrupt()
        if (parts := _binding.stopped(value)) and not has_tracer(parts):
            return on_host(parts, value)
        if callers.boundary()[1].f_globals is vars(_runtime):
            raise TypeError(
                f"Under jit, vmap or scan this condition has no value yet, and the statement cannot be recorded "
                f"because of {recorder.refusal}. Let all paths give the same shapes and dtypes and do nothing "
                "else, or use paddle.where."
            )
        raise TypeError(
            f"`{callers.entry_point()}` needs the values of a Tensor that JAX is tracing, and under jit, vmap or "
            "scan there are none yet. Return the Tensor and read it outside, or print it with jax.debug.print. "
            "Keep shapes fixed: use paddle.where, not a mask or nonzero. For an `if` or `while` on a Tensor, "
            "decorate the function with paddle.jit.to_static."
        )


binder = _Binder()


class JaxRecorder(Capture):
    def __init__(self) -> None:
        current.top.interrupt("a JAX transformation")
        super().__init__()
        # What is left below refuses the tensors that a `jax_op` closes over.
        self._below, self.parent = self.parent, None
        self.entered_from, self.enter_layer = 0, self._enter_layer
        self.levels: list[Level] = []
        self.refusal = "its form"
        self._latest: Sequence[Value] = ()
        self._entry = self._stack.push("capture", self)
        _thread.stacks.add(self._stack)

    @property
    def level(self) -> Level:
        return self.levels[-1]

    def follow(self, trace: object | None) -> None:
        """Leave the levels within `trace`, or enter it. One that has ended may stay below its successor."""
        if trace is not None and all(each.trace() is not trace for each in self.levels):
            self.levels = [each for each in self.levels if each.trace() is not None or not each.had_grad_enabled]
            if not self.levels:
                self.guards, self.keys = [], []
            is_staged = has_tracer([lax.stop_gradient(np.float32(0))])
            self.levels.append(Level(weakref.ref(trace), next(clock), is_staged, state.grad_enabled))
            state.grad_enabled = True
        while self.levels and (trace is None or self.level.trace() is not trace):
            if not self.levels.pop().had_grad_enabled:
                state.grad_enabled = False
        if trace is None:
            here.recorder = None
            self._stack.pop(self._entry)

    def _chain(self) -> list[Capture]:
        """A capture within this one may be given up, but this one may not."""
        return []

    # Calls

    def forward_of(self, layer: Any) -> Callable[..., Any]:
        return layer.forward if catch_up() is None else self._enter_layer(layer)  # type: ignore[no-any-return]

    def _enter_layer(self, layer: Any) -> Callable[..., Any]:
        if self.level.is_staged and not self.level.is_split:
            _frozen.freeze_layer(layer)
        return _runtime.convert(layer.forward)  # type: ignore[no-any-return]

    def is_open(self, condition: object) -> bool:
        return super().is_open(condition) and type(unwatched_value(condition)) is Traced  # type: ignore[arg-type]

    def inputs_for(self, args: list[Any], values: list[Value]) -> list[Value]:
        """Under `jax.export`, an op that is given a symbolic size cannot run now, even on constants."""
        if any(type(each) is Traced for each in values) or not any(map(is_free, leaves(args))):
            return values
        first = values[0] if values else Value(np.zeros((), bool))
        return [traced(parts_of(first, bool(jax.enable_x64.value)), first, binder), *values[1:]]

    def random_key(self, draw: Callable[[], int]) -> Any:
        stream = keys.stream
        if catch_up() is not None and (stream is None or not stream.is_traced):
            if self.level.is_staged or self.level.is_mapped:
                raise ValueError(_DRAWS)
            self.level.has_drawn = True
        if stream is None:
            return draw()
        with self._stack.using("capture", self):
            key = stream.random_key(draw)
        storage_of(key).born_at = self.started_at  # outside every branch and loop
        self.keys.append(key)
        return key

    def run_time(self, run: Callable[[], Sequence[np.ndarray]]) -> list[Tensor]:
        if catch_up() is not None and self.level.is_staged:
            raise TypeError(_STATE.format("step an optimizer or a scheduler"))
        return [wrap(Value(each)) for each in run()]

    def interrupt(self, why: str | None = None) -> None:
        """Values that are not traced may be read. A branch that cannot be recorded will read its condition."""
        self.refusal = why or self.refusal

    def _stop(self, interruption: Interruption) -> None:
        self.refusal = interruption.why

    # Gradients

    def adopt(self, tensor: Tensor) -> None:
        if catch_up() is None:
            return
        storage_of(tensor).born_at = next(clock)
        value = storage_of(tensor).value
        if type(value) is Traced and value.is_new:
            value.is_new = False
            if value.dtype in dtypes.INEXACT and state.grad_enabled:
                set_history(tensor, (FromJax(tensor), 0))
                set_stopped(tensor, False)

    def note(self, kernel: Kernel, inputs: Sequence[Value], outputs: Sequence[Value]) -> None:
        self._latest = outputs

    def note_history(self, node: KernelNode) -> None:
        node.traced = [each if type(each) is Traced else None for each in self._latest]

    def note_backward(self, node: GradNode, ends_here: bool) -> None:
        pass

    def note_hook(self, tensor: Tensor) -> None:
        pass

    def note_gradient(self, owner: Tensor, replaced: bool = False, accumulated: bool = False) -> None:
        if accumulated and catch_up() is not None and not self._owns(storage_of(owner)):
            raise TypeError(
                "backward() under a JAX transformation would leave a tracer in the `grad` of a tensor from "
                "outside. Use paddle.grad, or jax.grad with paddle_jax.interop.split."
            )

    def read(self, tensor: Tensor) -> Value:
        """Its value, whose derivative in JAX goes where its gradient would go in Paddle."""
        value = unwatched_value(tensor)
        if catch_up() is None:
            return value
        self._watch(tensor)
        edge = edge_of(tensor) if state.grad_enabled and history_of(tensor) is not None else None
        origins, obstacle = ([], "") if edge is None else self._origins(edge)
        if not origins:
            if type(value) is not Traced or value.dtype not in dtypes.INEXACT:
                return value
            return value_from(_binding.stopped(value), value, binder)
        if obstacle:
            return value_from(_binding.underivable(value, origins, obstacle), value, binder)
        return value if origins[0] is value else value_from(_binding.grafted(value, origins[0]), value, binder)

    def _origins(self, edge: Edge) -> tuple[list[Traced], str]:
        """The traced values that a gradient at `edge` goes to, and what on the way JAX cannot differentiate."""
        node, index = edge
        if node.traced is not None:
            origin = node.traced[index]
            is_hooked = node.hooks and node.hooks.get(index)
            return [origin] if type(origin) is Traced else [], "a gradient hook" if is_hooked else ""
        parents = node.parents if node.time > self.started_at else ()
        return [each for edge in parents if edge for each in self._origins(edge)[0]], f"`{node.name()}`"

    # State

    def _watch(self, tensor: Tensor) -> None:
        storage, level = storage_of(tensor), self.level
        if self._below is not None and storage.born_at < self.started_at:
            self._below.read(tensor)
        freezes = level.is_staged and type(storage.value) is not Traced
        if freezes and not storage.born_at and not _frozen.is_frozen(storage):
            for source in _leaves_behind(history_of(tensor)):  # it may have been computed before we knew
                _frozen.watch(storage_of(source), True)
        if freezes or storage.born_at < level.started_at:
            _frozen.watch(storage, freezes)

    def _owns(self, storage: Storage) -> bool:
        """Whether the function that is being transformed made it."""
        if not storage.born_at and _is_held_by_a_variable(storage):  # made before its first tracer reached us
            storage.born_at = next(clock)
        return storage.born_at > self.level.started_at

    def is_lasting(self, storage: Storage, value: Value) -> bool:
        """Whether a write is to a tensor from outside. It raises unless it can be made as eager code would."""
        if self._owns(storage):
            return False
        if self.level.is_staged or type(value) is Traced:
            shape = list(storage.value.shape)
            raise TypeError(_STATE.format(f"write to a tensor from outside it, such as this one of shape {shape}"))
        return True

    def check_replacement(self, owner: str, old: Tensor, new: object) -> None:
        """A tensor that the function has read and now replaces in a Layer is state."""
        storage = storage_of(old)
        is_state = getattr(storage, "read_at", 0) > self.level.started_at and not self._owns(storage)
        if is_state and (self.level.is_staged or (isinstance(new, Tensor) and is_traced(new))):
            raise TypeError(_STATE.format(f"assign to {owner}"))


def is_traced(tensor: Tensor) -> bool:
    return type(storage_of(tensor).value) is Traced


def _leaves_behind(edge: Edge | None) -> list[Tensor]:
    waiting, seen, found = [edge], set(), []
    while waiting:
        if (edge := waiting.pop()) is not None and (node := edge[0]) not in seen:
            seen.add(node)
            waiting += node.parents
            found += [each() for each in (node.keepers or {}).values() if type(node) is Leaf]
    return [each for each in found if each is not None]


def _is_held_by_a_variable(storage: Storage) -> bool:
    """By a variable that one of the user's functions within the innermost transformation has assigned."""
    frame: Any = sys._getframe()
    while frame is not None and not frame.f_code.co_filename.startswith(callers.JAX_FOLDER):
        code = frame.f_code
        given = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
        names = {*code.co_varnames, *code.co_cellvars}.difference(given) if callers.is_users(frame) else ()
        held = tensor_leaves([frame.f_locals.get(name) for name in names])
        if any(storage_of(each) is storage and not each.persistable for each in held):
            return True
        frame = frame.f_back
    return False


def _is_within_jax() -> bool:
    frames = traceback.walk_stack(sys._getframe())
    return any(frame.f_code.co_filename.startswith(callers.JAX_FOLDER) for frame, _ in frames)


class _Thread(threading.local):
    """A thread that ends before it has caught up must not leave every other thread's ops asking."""

    def __init__(self) -> None:
        self.stacks: weakref.WeakSet[Stack] = weakref.WeakSet()
        self.alive = threading.Event()
        weakref.finalize(self.alive, lambda stacks: [active.pop(each, None) for each in stacks], self.stacks)


_thread = _Thread()


def catch_up() -> JaxRecorder | None:
    """This thread's recorder, at the level of the transformation that is under way; None if there is none."""
    recorder, trace = here.recorder, current_trace()
    if recorder is None:
        if trace is None or current.top.stager is not None or type(state.tape) is not Tape:  # an export's own
            return None
        recorder = here.recorder = JaxRecorder()
        jax_trace.has_met = True
    if trace is None and _is_within_jax():  # it steps out of a trace now and then, as for a callback
        return None
    if trace is None or not recorder.levels or recorder.level.trace() is not trace:
        recorder.follow(trace)
    return here.recorder


def value_for(tracer: Any, dtype: np.dtype | None = None) -> Value:
    """The value for a tensor that is about to be made of a tracer."""
    if (recorder := catch_up()) is None:
        raise TypeError(_LEAKED.replace("Tensor", "array"))
    dtype = tracer.dtype if dtype is None else dtype
    if tracer.dtype != dtype:
        tracer = tracer.astype(jax.dtypes.canonicalize_dtype(dtype))
    value, level = value_from((tracer,), ArrayType(tracer.shape, dtype), binder), recorder.level
    if type(value) is Traced:
        value.is_new = True
        level.is_mapped = level.is_mapped or (not level.is_staged and has_tracer(_binding.stopped(value)))
        if level.is_mapped and level.has_drawn:
            raise ValueError(_DRAWS)
    return value


def tracer_of(tensor: Tensor) -> Any:
    """A traced tensor for the user's JAX code. `jvp` asks only once it has left its trace, so we go back in."""
    made_in: Any = storage_of(tensor).value.trace  # type: ignore[attr-defined]
    traces = [each.trace() for each in here.recorder.levels] if here.recorder else []
    is_nested = made_in in traces and current_trace() in traces[traces.index(made_in) :]
    if here.recorder is None:
        raise TypeError(_LEAKED)
    with contextlib.nullcontext() if is_nested else set_current_trace(made_in):
        catch_up()
        value = value_of(tensor)
        return (
            as_one(parts_of(value, bool(jax.enable_x64.value)), value) if current.top.has_values else value.get()
        )


def before_assignment(layer: Any, name: str, new: object) -> None:
    """An attribute of a Layer is about to be set."""
    own = vars(layer)
    tables = [own, *(own.get(each, {}) for each in ("_parameters", "_sub_layers", "_buffers"))]
    old = next((each[name] for each in tables if name in each), None)
    if old is new:
        return
    recorder = catch_up() if here.recorder is not None else None
    if recorder is not None and isinstance(old, Tensor):
        recorder.check_replacement(f"{type(layer).__name__}.{name}", old, new)
    if recorder is not None and recorder.level.is_staged:
        return
    if isinstance(old, Tensor):
        is_stale = _frozen.is_frozen(storage_of(old))
    elif isinstance(old, int | float | str):
        is_stale = _frozen.is_frozen(layer) and not (type(old) is type(new) and old == new)
    else:
        is_stale = _frozen.is_frozen(old)
    if is_stale:
        _frozen.thaw()
