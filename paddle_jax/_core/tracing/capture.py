"""Watches Python code record its ops, so that they can be repeated later without that code.

The code runs for real, on the ordinary tape. Each tensor from outside is read as a pending placeholder, so
whatever depends on one is recorded and nothing else needs to know that it is watched. If the code needs a value,
the capture ends and the code carries on eagerly: nothing is run twice.
"""

from __future__ import annotations

import contextlib
import sys
import traceback
import weakref
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

import numpy as np

from ..base.callers import entry_point, user_line
from ..base.recorder import Recorder, Stack, active, current
from ..dispatch import borrowing, interception, patches
from ..dispatch.apply import KernelNode, edge_of
from ..ir.kernel import Kernel
from ..ir.templates import cached
from ..ir.value import ArrayType, Value, Zeros
from ..runtime.jax_trace import here
from ..runtime.recording import Guard
from ..runtime.tape import Tape, state
from ..tensor import Edge, GradNode, Leaf, Storage, Tensor, clock, wrap

Result = TypeVar("Result")
PYTHON_BACKWARD = "a PyLayer or a gradient hook, whose backward is Python"


class Abandoned(BaseException):
    """Ends a run that was only made to be watched, once it can no longer be."""


class Untraceable(Exception):
    """What was captured cannot be repeated without its Python."""


class Mismatch(Untraceable):
    """Two paths leave values that no tensor can choose between. Paddle refuses this too."""


class Interruption(NamedTuple):
    why: str
    where: str
    # For the read of a value: the file and name of each function that led to it.
    callers: frozenset[tuple[str, str]] = frozenset()

    @property
    def is_ordinary(self) -> bool:
        """Whether good programs do this all the time."""
        return bool(self.callers) or self.why == PYTHON_BACKWARD


@dataclass
class Entry:
    kernel: Kernel
    inputs: Sequence[Value]
    outputs: Sequence[Value]
    node: KernelNode | None = None


class TensorState(NamedTuple):
    storage: Storage
    contents: dict[str, Any]
    edge: Edge | None
    stop: bool

    @staticmethod
    def of(tensor: Tensor) -> TensorState:
        return TensorState(tensor._storage, vars(tensor._storage).copy(), tensor._edge, tensor._stop)

    def restore(self, tensor: Tensor) -> None:
        vars(self.storage).clear()
        vars(self.storage).update(self.contents)
        tensor._storage, tensor._edge, tensor._stop = self.storage, self.edge, self.stop


@dataclass
class Input:
    """A tensor from outside, as it was when first read."""

    tensor: Tensor
    placeholder: Value
    before: TensorState

    @property
    def written(self) -> bool:
        return self.tensor._storage is not self.before.storage or (
            self.tensor._storage.changed_at != self.before.contents.get("changed_at", 0)
        )


@dataclass
class GradientUse:
    """The first use of `.grad` of a tensor from outside."""

    owner: Tensor
    gradient: Tensor | None
    value: Value | None
    # Whether what it held made no difference.
    replaced: bool
    accumulated: bool = False


class Effect(NamedTuple):
    """Python that runs again on each repeat. It returns arrays, for which `placeholders` stand."""

    run: Callable[[], Sequence[np.ndarray]]
    placeholders: Sequence[Value]


def _identity(x: Any) -> Any:
    return x


class Capture(Recorder):
    """Use as a context manager, inside another or not. A `speculative` run must have no lasting result."""

    def __init__(self, speculative: bool = False, keeps_constants: bool = True) -> None:
        self._tape, self._stack = state.tape, current.top
        self.parent: Capture | None = self._stack.capture
        self.speculative: bool = speculative or bool(self.parent and self.parent.speculative)
        self._keeps_constants = keeps_constants
        if self.parent is None:
            borrowing.look_at_all()
            patches.settle()
        self.started_at = next(clock)
        self.interruption: Interruption | None = None
        self.entries: list[Entry] = []
        self.inputs: dict[int, Input] = {}
        self.guards: list[Guard] = []
        self.effects: list[Effect] = []
        self.gradients: dict[int, GradientUse] = {}
        self.conditions: list[Callable[[], bool]] = []
        self.changed_python = False
        self.keys: list[Tensor] = []
        self.born: dict[int, weakref.ref[Tensor]] = {}
        # Set by `to_static` on the outermost capture: sees each Layer that is called, and returns its forward.
        self.enter_layer: Callable[[Any], Callable[..., Any]] = lambda layer: layer.forward
        self.refuses: Callable[[str], None] = lambda entry_point: None

    def __enter__(self) -> Capture:
        self.entered_from = id(sys._getframe(1))
        self._entry = self._stack.push("capture", self)
        return self

    def __exit__(self, *exception: object) -> None:
        self._stack.pop(self._entry)
        self._entry.recorder = None
        if self.speculative:  # nothing may compute these: a loop on a path not taken need not end
            for value in (value for entry in self.entries for value in entry.outputs):
                self._tape.discard(value)

    @property
    def root(self) -> Capture:
        """Not stored: in a cycle, a capture would keep its pending values wanted until the collector came."""
        return self if self.parent is None else self.parent.root

    @property
    def capture(self) -> Capture:  # type: ignore[override]
        return self

    @property
    def has_values(self) -> bool:  # type: ignore[override]
        return not self.speculative

    def forward_of(self, layer: Any) -> Callable[..., Any]:
        return self.root.enter_layer(layer)

    def is_open(self, condition: object) -> bool:
        return isinstance(condition, Tensor) and condition.size == 1 and condition._value.data is None

    def adopt(self, tensor: Tensor) -> None:
        tensor._storage.born_at = next(clock)
        self._own(tensor)

    def _chain(self) -> list[Capture]:
        return [self, *(self.parent._chain() if self.parent else ())]

    def _own(self, tensor: Tensor) -> None:
        for capture in self._chain():
            capture.born[id(tensor)] = weakref.ref(tensor)

    def is_outside(self, tensor: Tensor) -> bool:
        reference = self.born.get(id(tensor))
        if reference is not None and reference() is tensor:
            return False
        if id(tensor) not in self.inputs and tensor._storage.born_at > self.started_at:
            self._own(tensor)
            return False
        return True

    def read(self, tensor: Tensor) -> Value:
        known = self.inputs.get(id(tensor))
        if known is not None:
            return tensor._unwatched_value() if known.written else known.placeholder
        if not self.is_outside(tensor):
            return tensor._unwatched_value()
        if tensor._storage.changed_at > self.started_at:
            self.interrupt("an in-place write to memory that two tensors from outside share")
            return tensor._unwatched_value()
        with self._stack.using("capture", self.parent):
            value = tensor._value
        if self.root.interruption:
            return value
        is_constant = self.parent is not None and self._keeps_constants and value.settled().data is not None
        placeholder = value if is_constant else self._placeholder(value)
        self.inputs[id(tensor)] = Input(tensor, placeholder, TensorState.of(tensor))
        return placeholder

    def _placeholder(self, value: Value) -> Value:
        found = cached("input", _identity, (ArrayType(value.shape, value.dtype),))
        (placeholder,) = self._tape.record(found, [value])
        if self._stack.capture is not None:  # a change of mesh ends the capture
            self._stack.capture.entries.pop()
        return placeholder

    def note(self, kernel: Kernel, inputs: Sequence[Value], outputs: Sequence[Value]) -> None:
        self.entries.append(Entry(kernel, inputs, outputs))

    def note_history(self, node: KernelNode) -> None:
        self.entries[-1].node = node

    def note_backward(self, node: GradNode, ends_here: bool) -> None:
        if not ends_here and node.time < self.started_at:
            self.interrupt("a backward pass through ops from before the call")
        elif node.hooks and node.time < self.started_at and (type(node) is not Leaf or self.parent):
            self.interrupt(PYTHON_BACKWARD)

    def note_hook(self, tensor: Tensor) -> None:
        if self.is_outside(tensor):
            self.interrupt(PYTHON_BACKWARD)

    def note_gradient(self, owner: Tensor, replaced: bool = False, accumulated: bool = False) -> None:
        if id(owner) in self.gradients:
            self.gradients[id(owner)].accumulated |= accumulated
        if id(owner) in self.gradients or not self.is_outside(owner):
            return
        if self.parent is not None:
            self.interrupt("a use of `.grad` under a condition on a tensor")
            return
        gradient = owner._grad
        value = None if gradient is None else gradient._unwatched_value()
        self.gradients[id(owner)] = GradientUse(owner, gradient, value, replaced)
        if gradient is not None and (replaced or type(value) is Zeros):
            self._own(gradient)

    def run_time(self, run: Callable[[], Sequence[np.ndarray]]) -> list[Tensor]:
        """Call `run` now and on each repeat. Its arrays come back as tensors."""
        arrays = unwatched(run)
        with self._stack.using("capture", self.root):
            placeholders = [self.root._placeholder(Value(each)) for each in arrays]
            self.root.effects.append(Effect(run, placeholders))
            tensors = [wrap(each) for each in placeholders]
        for tensor in tensors:
            tensor._storage.born_at = self.root.started_at  # outside every inner capture
        return tensors

    def repeat(self, change: Callable[[], object]) -> None:
        self.run_time(lambda: (change(), [])[1])

    def random_key(self, draw: Callable[[], int]) -> Tensor:
        if self.parent is not None:
            return self.root.random_key(draw)
        (key,) = self.run_time(lambda: [np.array(draw())])
        self.keys.append(key)
        return key

    def interrupt(self, why: str | None = None) -> None:
        """Stop watching, here and in every enclosing capture; or, if speculative, raise `Abandoned`."""
        if why is not None:
            return self._stop(Interruption(why, user_line()))
        self.root.refuses(entry_point())
        codes = [frame.f_code for frame, _ in traceback.walk_stack(sys._getframe())]
        callers = frozenset((each.co_filename, each.co_qualname) for each in codes)
        self._stop(Interruption(f"`{entry_point()}`, which needs the value of a tensor", user_line(), callers))

    def fail(self, error: BaseException, where: str | None = None) -> None:
        """`interrupt`, because an inner capture or the making of a region raised."""
        if isinstance(error, Mismatch):
            self.root.refuses(f"mismatch: {error}")
        why = str(error) if isinstance(error, Untraceable) else f"a branch or loop that may raise {error!r}"
        self._stop(error.args[0] if isinstance(error, Abandoned) else Interruption(why, where or user_line()))

    def _stop(self, interruption: Interruption) -> None:
        if self.speculative and self._tape is state.tape:
            raise Abandoned(interruption)
        for capture in self._chain():
            capture.interruption = interruption
            capture.entries, capture.guards = [], []  # or the next flush would keep every intermediate value
        self._stack.retire(self._chain())

    def outside_tensors(self) -> list[Tensor]:
        return [each.tensor for each in self.inputs.values()]

    def written(self) -> list[Input]:
        return [each for each in self.inputs.values() if each.written]

    def rewind(self) -> Callable[[], None]:
        """Undo the writes to tensors from outside, and return a function that makes them again."""
        changes = [(each, TensorState.of(each.tensor)) for each in self.written()]
        for each, _ in changes:
            each.before.restore(each.tensor)

        def redo() -> None:
            for each, after in changes:
                after.restore(each.tensor)

        return redo

    def input_edge(self, each: Input) -> Edge | None:
        """Where an input's gradient goes. A leaf may have been given its edge after it was first read."""
        if each.before.edge is not None and not each.before.stop:
            return each.before.edge
        return edge_of(each.tensor) if not each.written or each.tensor.is_leaf else None


def run_time(compute: Callable[[], Sequence[np.ndarray]]) -> list[Tensor]:
    """Tensors of what Python keeps, such as a learning rate. A capture runs `compute` on each repeat too."""
    capture = current.top.capture
    if capture is not None and capture.parent is not None:
        capture.interrupt("an optimizer or scheduler step under a condition on a tensor")
    capture = current.top.capture
    return [wrap(Value(each)) for each in compute()] if capture is None else capture.run_time(compute)


def effect(change: Callable[[], object]) -> None:
    """Make a change to Python state, again on each repeat if there is a capture."""
    run_time(lambda: (change(), [])[1])
    if current.top.capture is not None:
        current.top.capture.changed_python = True


def assume(condition: Callable[[], bool], unless_changed: bool = False) -> None:
    """Repeat the current capture, if there is one, only where `condition` holds as the call begins.

    With `unless_changed`, never repeat it if an `effect` came first, which the condition could not foresee.
    """
    capture = current.top.capture
    if capture is not None:
        capture.root.conditions.append(
            (lambda: False) if unless_changed and capture.root.changed_python else condition
        )


def not_repeatable(why: str) -> None:
    """End the current capture, if there is one: what the caller does next must happen anew on each call."""
    current.top.interrupt(why)


def unwatched(create: Callable[[], Result]) -> Result:
    """Create lasting state, such as an optimizer's slots, as if it had been there before any capture."""
    with current.top.using("capture", None):
        return create()


@contextlib.contextmanager
def isolated() -> Iterator[None]:
    """A tape and a stack of its own inside a `with` block. Of the recorders, only mixed precision goes on."""
    outer = state.tape, current.top, here.recorder, state.grad_enabled
    stack = Stack()
    try:
        current.top, here.recorder = stack, None
        state.tape = Tape()
        with interception.using_policy(outer[1].policy):
            yield
    finally:
        state.tape, current.top, here.recorder, state.grad_enabled = outer
        active.pop(stack, None)  # the recorder for JAX is never left in time
