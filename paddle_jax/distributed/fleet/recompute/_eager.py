"""Recomputation in eager code: one node stands for the block's graph, and builds it again during backward."""

from __future__ import annotations

import contextlib
import random
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from ...._core.access import dtype_of, set_history, set_stopped, shape_of, take_history, value_of, view_of
from ...._core.autograd.backward import backpropagate
from ...._core.dispatch import mutation
from ...._core.dispatch.apply import edge_of
from ...._core.dispatch.op import Array, op
from ...._core.dtypes import INEXACT
from ...._core.ir.value import ArrayType
from ...._core.passes.tie import after
from ...._core.random import default_generator
from ...._core.runtime.grad_mode import grad_mode
from ...._core.runtime.tape import state
from ...._core.tensor import Edge, GradNode, Tensor, clock, snapshot, wrap
from ...._nests import mapped, tensor_leaves
from ....amp import _casting
from ....nn import Parameter
from .._random import get_rng_state_tracker


@op(differentiable=False)
def _recompute_input(x: Array, gradients: Sequence[Array]) -> Array:
    return after(x, gradients)


def _random_states() -> tuple[Any, ...]:
    tracked = get_rng_state_tracker().get_states_tracker()
    return default_generator.get_state(), tracked, np.random.get_state(), random.getstate()


def _set_random_states(generator: Any, tracked: Any, numpy_state: Any, python_state: Any) -> None:
    default_generator.set_state(generator[0] if isinstance(generator, list) else generator)
    get_rng_state_tracker().set_states_tracker(tracked)
    if numpy_state is not None:
        np.random.set_state(numpy_state)
    if python_state is not None:
        random.setstate(python_state)


@contextlib.contextmanager
def switch_rng_state_tracker(
    rng_state: Any,
    tracker: Any,
    numpy_state: Any = None,
    random_state: Any = None,
    custom_state: Any = None,
    custom_get_state_func: Any = None,
    custom_set_state_func: Any = None,
) -> Iterator[None]:
    """Draw from the given states inside a `with` block, and carry on from the present ones after it."""
    with contextlib.ExitStack() as restoring:
        restoring.callback(_set_random_states, *_random_states())
        _set_random_states(rng_state, tracker, numpy_state, random_state)
        if custom_state is not None:
            restoring.callback(custom_set_state_func, custom_get_state_func())
            custom_set_state_func(custom_state)
        yield


def _with_activations(change: Callable[[Tensor], Tensor], nested: Any) -> Any:
    """`nested` with each tensor but the parameters changed, once however often it occurs."""
    changed = {id(each): each for each in tensor_leaves(nested) if not isinstance(each, Parameter)}
    changed = {key: change(each) for key, each in changed.items()}
    return mapped(lambda each: changed.get(id(each), each), nested)


def check_recompute_necessary(inputs: Any) -> None:
    """Warn if no input needs a gradient."""
    if all(each.stop_gradient for each in tensor_leaves(inputs)):
        warnings.warn(
            "No input of this recompute block needs a gradient, so its parameters get none either. "
            "Pass use_reentrant=False if they should.",
            stacklevel=2,
        )


def _exits(since: int, edges: Iterable[Edge | None]) -> list[Edge]:
    """The edges that lead out of the nodes behind `edges` that were made after the time `since`."""
    seen: set[GradNode] = set()
    found: dict[Edge, None] = {}
    stack = list(edges)
    while stack:
        if (edge := stack.pop()) is None:
            continue
        if edge[0].time <= since:
            found[edge] = None
        elif edge[0] not in seen:
            seen.add(edge[0])
            stack += edge[0].parents
    return list(found)


class _Relay(GradNode):
    """Hands the block's gradients to the outer pass. Only the second run shows where they all go."""

    def __init__(self, parents: list[Edge], time: int) -> None:
        self.parents, self.time = parents, time
        self.held: list[Tensor | None] = []

    def pull(self, gradients: dict[int, Tensor], wanted: tuple[int, ...]) -> Sequence[Tensor | None]:
        held, self.held = self.held, []
        return [held[position] for position in wanted]


class _Call:
    """A call, with the arguments and the ambient state that it needs to be made again."""

    def __init__(self, function: Callable[..., Any], args: Any, kwargs: Any, preserve_rng: bool) -> None:
        self._function, self._arguments = function, _with_activations(snapshot, (args, kwargs))
        self._random_states = _random_states() if preserve_rng else None
        self._precision, self.time = _casting._current.policy, next(clock)

    def again(self, gradients: list[Tensor]) -> Any:
        def late(tensor: Tensor) -> Tensor:
            twin = _recompute_input(tensor, gradients)
            take_history(twin, tensor)
            return twin  # type: ignore[no-any-return]

        args, kwargs = _with_activations(late, self._arguments)
        with grad_mode(True), contextlib.ExitStack() as restoring:
            if self._random_states is not None:
                restoring.enter_context(switch_rng_state_tracker(*self._random_states))
            restoring.callback(_casting._install, _casting._current.policy)
            _casting._install(self._precision)
            return self._function(*args, **kwargs)


class _Block(GradNode):
    def __init__(self, call: _Call, outputs: list[Tensor], exits: list[Edge]) -> None:
        self._call: _Call | None = call
        self._relay = _Relay(exits, call.time)
        self.parents, self.time = [(self._relay, 0)], next(clock)
        self.outputs = [ArrayType(shape_of(each), dtype_of(each)) for each in outputs]

    def name(self) -> str:
        return "recompute"

    def pull(self, gradients: dict[int, Tensor], wanted: tuple[int, ...]) -> Sequence[Tensor | None]:
        if self._call is None:
            raise SystemError("(Fatal) Backward has already passed through recompute; use retain_graph=True.")
        start = next(clock)
        outputs = tensor_leaves(self._call.again(list(gradients.values())))
        if [ArrayType(shape_of(each), dtype_of(each)) for each in outputs] != self.outputs:
            raise RuntimeError("recompute: the function returned tensors of other shapes when it ran again.")
        seeds = [(edge, gradient) for index, gradient in gradients.items() if (edge := edge_of(outputs[index]))]
        del outputs
        found = backpropagate(seeds, state.grad_enabled, state.grad_enabled, since=start)
        self._relay.parents, self._relay.held = list(found), list(found.values())
        return [next(iter(gradients.values()))]  # any tensor will bring the outer pass to the relay

    def release(self) -> None:
        self._call = None


def run(function: Callable[..., Any], args: Any, kwargs: Any, preserve_rng: bool) -> Any:
    """Call `function` as usual, then put one node in place of the graph that it made."""
    call = _Call(function, args, kwargs, preserve_rng)
    result = function(*args, **kwargs)
    outputs = tensor_leaves(result)
    values = [value_of(each) for each in outputs]
    made = {index: edge for index, edge in enumerate(map(edge_of, outputs)) if edge and edge[0].time > call.time}
    node = _Block(call, outputs, _exits(call.time, made.values()))
    for index in made:
        if view_of(outputs[index]) is not None:  # its base would keep the graph alive
            mutation.rebind(outputs[index], values[index])
        set_history(outputs[index], (node, index))
    return result


def run_reentrant(function: Callable[..., Any], args: Any, kwargs: Any, preserve_rng: bool) -> Any:
    """Call `function` under `no_grad`, and give all its floating-point results a history."""
    call = _Call(function, args, kwargs, preserve_rng)
    exits = [edge for each in tensor_leaves((args, kwargs)) if (edge := value_of(each) and edge_of(each))]
    with grad_mode(False):
        result = function(*args, **kwargs)
    if not exits:
        check_recompute_necessary((args, kwargs))
        return result
    result = mapped(lambda each: wrap(value_of(each)) if isinstance(each, Tensor) else each, result)
    outputs = tensor_leaves(result)
    node = _Block(call, outputs, exits)
    for index, output in enumerate(outputs):
        if dtype_of(output) in INEXACT:
            set_history(output, (node, index))
            set_stopped(output, False)
    return result
