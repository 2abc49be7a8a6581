"""Kernels: an op's function traced for one set of attributes and input types, and its derivatives."""

from __future__ import annotations

import functools
import math
import traceback
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp

from .. import place
from ..base import flags
from ..base.cache import Cache
from ..base.callers import JAX_FOLDER
from ..dtypes import COMPLEXES
from .blank import Blank, BlankHalves, Numbers
from .cost import Cost
from .routine import PULLBACK, Routine, from_jaxpr, rewritable
from .value import ArrayType

# An op loads its tape with the bytes of its results, plus this. On an accelerator, a step is whole at any batch.
_OP_LOAD = 512 << 10


def precision_under(flag: str) -> Any:
    """A context in which float32 products are exact, unless this is a GPU and Paddle's `flag` allows TF32."""
    if not place.traits().approximates:
        return jax.default_matmul_precision(None)
    return jax.default_matmul_precision("default" if place.traits().has_tf32 and flags.get(flag) else "highest")


def _trace(function: Callable[..., Any], types: Sequence[ArrayType]) -> tuple[Routine, Any]:
    arguments = [jax.ShapeDtypeStruct(shape, dtype, weak_type=weak) for shape, dtype, weak in types]
    with jax.enable_x64(True), precision_under("FLAGS_cublas_allow_tf32"):
        jaxpr, results = jax.make_jaxpr(function, return_shape=True)(*arguments)
    return from_jaxpr(jaxpr), results


class Recipe(NamedTuple):
    """How to trace a kernel again, for other input types and with other sizes for the ints in its attributes."""

    # All else that decides it.
    family: Hashable
    numbers: Numbers
    retraced: Callable[[Sequence[ArrayType], Iterator[Any]], Kernel]


class Kernel:
    """A pure function from arrays of fixed types to arrays of fixed types. Compared by identity."""

    # What fills in `host_routine`, if that came from a template.
    numbers: Numbers = ()
    # For programs that serve many sizes; see `outline.py`.
    recipe: Recipe | None = None
    signature: Hashable = None
    look_up: Callable[[], Kernel | None] | None = None

    def __init__(self, name: str, function: Callable[..., Sequence[Any]], inputs: Sequence[ArrayType]) -> None:
        self.name, self.function, self.inputs = name, function, inputs
        self.outputs: Sequence[ArrayType] = ()
        self.output_bytes, self.load = 0, _OP_LOAD
        # How to nest the outputs; None for a lone array.
        self.tree: Any = None
        # All that decides what it computes, if that is known, and a digest of it; see `fingerprint.py`.
        self.key: Any = None
        self.fingerprint: bytes | None = None
        self._pullbacks: dict[Hashable, Pullback] = {}
        # What a back end has made of each blank, with these numbers.
        self.programs: dict[Blank, Any] = {}

    def set_outputs(self, outputs: Sequence[Any]) -> None:
        self.outputs = [ArrayType(tuple(each.shape), each.dtype) for each in outputs]
        self.output_bytes = sum(math.prod(shape) * dtype.itemsize for shape, dtype, _ in self.outputs)
        self.load = _OP_LOAD + (
            self.output_bytes if place.traits().on_host and type(self.output_bytes) is int else 0
        )

    @functools.cached_property
    def routine(self) -> Routine:
        return _trace(self.function, self.inputs)[0]

    @functools.cached_property
    def host_routine(self) -> Blank:
        """The routine for NumPy. Unlike `routine`, it takes no trace for a kernel that was looked up."""
        return Blank(self.routine)

    @functools.cached_property
    def cost(self) -> Cost:
        return self.host_routine.cost(self.numbers)

    def pullback(self, wanted: tuple[int, ...], given: tuple[int, ...]) -> Pullback:
        """The kernel from (inputs, gradients of the `given` outputs) to the gradients of the `wanted` inputs."""
        found = self._pullbacks.get((wanted, given))
        if found is None:
            found = self._pullbacks[wanted, given] = self._new_pullback(wanted, given)
        return found

    def _new_pullback(self, wanted: tuple[int, ...], given: tuple[int, ...]) -> Pullback:
        return Pullback(self, wanted, given)

    def looked_up(self) -> Kernel | None:
        """The same from a template that was made since, whose pullbacks need no trace for these sizes."""
        return self.look_up and self.look_up()


class Halves(NamedTuple):
    forward: Routine  # inputs -> outputs, then residuals
    backward: Routine  # residuals, then output gradients -> input gradients
    reads_inputs: frozenset[int]
    reads_outputs: frozenset[int]


def _conjugate(array: Any) -> Any:
    """Paddle's complex gradients are the conjugates of JAX's."""
    return jnp.conj(array) if array.dtype in COMPLEXES else array


def _both(primal: Kernel, wanted: tuple[int, ...], given: tuple[int, ...], *arrays: Any) -> tuple[Any, Any]:
    """The outputs of `primal`, and the gradients of its inputs."""
    count = len(primal.inputs)

    def differentiated(*chosen: Any) -> tuple[list[Any], Sequence[Any]]:
        arguments = list(arrays[:count])
        for position, array in zip(wanted, chosen):
            arguments[position] = array
        outputs = primal.function(*arguments)
        return [outputs[i] for i in given], outputs

    _, pull, outputs = jax.vjp(differentiated, *(arrays[i] for i in wanted), has_aux=True)
    with rewritable(PULLBACK):
        return outputs, [_conjugate(each) for each in pull([_conjugate(each) for each in arrays[count:]])]


def _gradients(*arguments: Any) -> Any:
    return _both(*arguments)[1]


class Pullback(Kernel):
    """A vector-Jacobian product. Its types are known without tracing, so recording it is cheap."""

    def __init__(self, primal: Kernel, wanted: tuple[int, ...], given: tuple[int, ...]) -> None:
        inputs = [*primal.inputs, *(primal.outputs[i] for i in given)]
        super().__init__(f"{primal.name}_grad", functools.partial(_gradients, primal, wanted, given), inputs)
        self.primal, self.key = primal, (primal, wanted, given)
        self.set_outputs([primal.inputs[i] for i in wanted])

    @functools.cached_property
    def host_halves(self) -> BlankHalves:
        """As `host_routine` is to `routine`."""
        return self._host_halves()

    def looked_up(self) -> Pullback | None:
        primal = self.primal.looked_up()
        return None if primal is None else primal.pullback(*self.key[1:])

    def _host_halves(self) -> BlankHalves:
        if twin := self.looked_up():
            self.numbers = twin.numbers
            return twin.host_halves
        return BlankHalves(self.halves, len(self.primal.outputs))

    @functools.cached_property
    def cost(self) -> Cost:
        return self.host_halves.backward.cost(self.numbers)

    @functools.cached_property
    def halves(self) -> Halves:
        """Forward and backward from one trace, so that a graph holding both computes nothing twice."""
        return halves_of(_trace(functools.partial(_both, *self.key), self.inputs)[0], self.primal)


def halves_of(whole: Routine, primal: Kernel) -> Halves:
    """`whole` takes the inputs, then gradients of outputs, and gives the outputs, then gradients of inputs."""
    inputs, cotangents = whole.inputs[: len(primal.inputs)], whole.inputs[len(primal.inputs) :]
    outputs, gradients = whole.outputs[: len(primal.outputs)], whole.outputs[len(primal.outputs) :]
    late, read = set(cotangents), set(gradients)
    for step in whole.needed(gradients)[0]:
        if not late.isdisjoint(step.inputs):
            late.update(step.outputs)
            read.update(step.inputs)
    residuals = sorted(read - late - whole.constants.keys())
    sources = whole.needed(residuals, given=outputs)[1]
    return Halves(
        whole.cut(inputs, [*outputs, *residuals]),
        whole.cut([*residuals, *cotangents], gradients),
        frozenset(i for i, variable in enumerate(inputs) if variable in sources),
        frozenset(i for i, variable in enumerate(outputs) if variable in sources),
    )


def is_from_jax(error: Exception) -> bool:
    *_, (innermost, _) = traceback.walk_tb(error.__traceback__)
    return innermost.f_code.co_filename.startswith(JAX_FOLDER)


def _explained(name: str, types: Sequence[ArrayType], error: Exception) -> Exception:
    """JAX reports bad shapes and axes as several types; Paddle's is ValueError. An op's own errors pass."""
    if not is_from_jax(error):
        return error
    shown = ", ".join(f"{dtype.name}{list(shape)}" for shape, dtype, weak in types if not weak)
    if "incompatible shapes for broadcasting" in str(error).lower():  # JAX's shapes may not be the user's
        rule = "the shapes do not broadcast. From the last axis back, sizes must be equal or 1."
        return ValueError(f"(InvalidArgument) {name}({shown}): {rule}")
    return ValueError(f"(InvalidArgument) {name}({shown}): {error}")


def build(name: str, function: Callable[..., Any], types: Sequence[ArrayType]) -> Kernel:
    """Trace `function`, which may return any nesting of arrays. Bad shapes and dtypes raise here."""
    errors: list[Exception] = []

    def checked(*arrays: Any) -> Any:
        try:
            return function(*arrays)
        except (TypeError, ValueError, IndexError, ZeroDivisionError) as error:
            errors.append(_explained(name, types, error))
            return ()

    routine, results = _trace(checked, types)
    if errors:
        raise errors.pop().with_traceback(None)  # or a cycle through this frame would hold the callers' tensors
    kernel = Kernel(name, lambda *arrays: jax.tree.leaves(function(*arrays)), types)
    leaves, tree = jax.tree.flatten(results)
    kernel.routine = routine
    kernel.tree = None if isinstance(results, jax.ShapeDtypeStruct) else tree
    kernel.set_outputs(leaves)
    return kernel


cache: Cache[Hashable, Kernel] = Cache(16384)
# How many have been made, or taken up again after a while.
made = 0


def keyed(key: Hashable, make: Callable[[], Kernel]) -> Kernel:
    """The kernel that `key` decides, which is `make()` the first time."""
    global made
    found = cache.add(key, make)
    made += 1
    found.key = key
    return found
