"""A model for one set of input shapes, as one XLA program in which nothing depends on the weights alone."""

from __future__ import annotations

import hashlib
import math
import weakref
from collections.abc import Callable, Hashable, Sequence
from typing import Any

import jax
import numpy as np

from .._core.access import value_of
from .._core.backends.host import Interpreter
from .._core.backends.xla import disk_cache
from .._core.backends.xla.compiler import evaluate
from .._core.ir.routine import Routine
from .._core.ir.value import ArrayType, Value, quietly
from .._core.runtime import scheduler
from .._core.runtime.recording import Recording
from .._core.runtime.tape import state
from .._core.tensor import Tensor, wrap
from .._core.tracing.capture import Capture
from .._core.tracing.region import Region

# Larger constants are arguments: XLA runs them as fast, compiles sooner, and keeps no copy for each shape.
_LARGEST_LITERAL = 16
# A constant is not stored if it is this many times larger than what it is made from.
_MOST_GROWTH = 4
# XLA fuses these into whatever reads their result.
_FREE = frozenset({"reshape", "squeeze", "slice", "broadcast_in_dim", "stop_gradient", "copy"})


class DeviceArrays:
    """Constants on a device. Equal ones are stored once, for as long as a compiled program uses them."""

    def __init__(self, device: Any) -> None:
        self.device = device
        self._known: weakref.WeakValueDictionary[Hashable, Any] = weakref.WeakValueDictionary()

    def put(self, array: np.ndarray) -> Any:
        array = np.ascontiguousarray(array)
        key = (array.shape, array.dtype, hashlib.sha256(array.view(np.uint8).data).digest())
        found = self._known.get(key)
        if found is None:
            with jax.enable_x64(True):
                found = self._known[key] = jax.device_put(array, self.device)
        return found


def _elements(kinds: Sequence[Any]) -> int:
    return sum(math.prod(each.shape) for each in kinds)


def _with_constants_computed(routine: Routine) -> Routine:
    """`routine`, once the steps that only read constants have been run; but for those that would inflate them."""
    fixed, worthwhile = set(routine.constants), set[int]()
    for instruction, inputs, outputs in routine.steps:
        plain = all(isinstance(each.dtype, np.dtype) for each in instruction.results)
        limit = max(_MOST_GROWTH * _elements(instruction.operands), _LARGEST_LITERAL)
        if plain and fixed.issuperset(inputs) and _elements(instruction.results) <= limit:
            fixed.update(outputs)
            if instruction.primitive.name not in _FREE:
                worthwhile.update(outputs)
    used = routine.needed(routine.outputs, given=worthwhile)[1]
    early = sorted(worthwhile & used)
    results = quietly(Interpreter(routine.cut([], early)), [])
    late = routine.cut([*routine.inputs, *early], routine.outputs)
    late.inputs = routine.inputs
    late.constants.update(zip(early, map(np.asarray, results)))
    return late


class Specialized:
    """A compiled routine. Its last outputs are the evidence for `checks`."""

    def __init__(
        self, routine: Routine, signature: Sequence[ArrayType], checks: list[Any], arrays: DeviceArrays
    ) -> None:
        large = [variable for variable, each in routine.constants.items() if each.size > _LARGEST_LITERAL]
        self._constants = [arrays.put(routine.constants.pop(variable)) for variable in large]
        self._checks, self._device = checks, arrays.device
        routine.inputs = [*routine.inputs, *large]
        sharding = jax.sharding.make_single_device_sharding(arrays.device)
        kinds = [jax.ShapeDtypeStruct(x.shape, x.dtype, sharding=sharding) for x in (*signature, *self._constants)]
        with jax.enable_x64(True), jax.default_device(arrays.device):
            lowered = jax.jit(lambda *arguments: evaluate(routine, arguments), keep_unused=True).lower(*kinds)
        self._compiled, from_disk, _ = disk_cache.load_or_compile(lowered, arrays.device)
        scheduler.stats.compiles += 1
        scheduler.stats.disk_hits += from_disk

    def __call__(self, inputs: Sequence[Value]) -> list[Value]:
        given = [each.get() for each in inputs]
        with jax.enable_x64(True):
            placed = [each if type(each) is np.ndarray else jax.device_put(each, self._device) for each in given]
            results = self._compiled(*placed, *self._constants)
        scheduler.stats.compiled_runs += 1
        count = len(results) - len(self._checks)
        for diagnose, evidence in zip(self._checks, results[count:]):
            if error := diagnose(np.asarray(evidence)):
                raise error
        return [Value(each.block_until_ready()) for each in results[:count]]


def specialize(
    model: Callable[[list[Tensor]], list[Tensor]], signature: Sequence[ArrayType], arrays: DeviceArrays
) -> Specialized:
    """`model` compiled for inputs of these types. It must neither read their values nor draw random numbers."""
    inputs = [wrap(Value(np.broadcast_to(np.zeros((), dtype), shape))) for shape, dtype, _ in signature]
    with state.tape.lock:  # or another thread's `synchronize` would end the capture
        try:
            with Capture(speculative=True) as capture:
                for each in inputs:
                    capture.read(each)
                region = Region(capture, model([wrap(value_of(each)) for each in inputs]))
        finally:
            state.tape.recording = Recording()  # it was empty before, and nothing on it is wanted
    routine = _with_constants_computed(region.kernel("predictor").routine)
    return Specialized(routine, signature, [diagnose for diagnose, _ in region.checks], arrays)
