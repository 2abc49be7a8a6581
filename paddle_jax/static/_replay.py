"""Runs a Program by making its calls on eager tensors. The tape turns a repeated run into one compiled call."""

from __future__ import annotations

import functools
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from .. import _higher
from .._core.access import held_value, is_stopped, set_stopped, value_of
from .._core.dispatch import interception, staging
from .._core.runtime.tape import state
from .._core.tensor import Tensor, wrap
from ..jit._repeater import Thrifty
from . import _catalog, _recompute
from ._program import Block, Operation, Program, fits, leaves, needed, transformed, variables_in
from ._variable import Variable

Environment = dict[str, Any]


class MissingFeedError(ValueError, KeyError):
    """Paddle raises KeyError for this."""

    __str__ = ValueError.__str__


class Persistables(Protocol):
    """A dict of tensors, or a Scope."""

    def get(self, name: str, /) -> Tensor | None: ...
    def __setitem__(self, name: str, tensor: Tensor, /) -> None: ...


class _Step(NamedTuple):
    op: Operation
    function: Callable[..., Any]
    args: list[Any]
    kwargs: dict[str, Any]
    # Where a variable is an argument itself, and where an argument must be put together.
    direct: list[tuple[int, str]]
    nested: list[tuple[int | str, Callable[[Environment], Any]]]
    outputs: list[str | None]
    marked: list[Variable]
    dropped: list[str]


def _differentiates(op: Operation) -> bool:
    return op.type == "gradients" or any(_differentiates(inner) for each in op.blocks() for inner in each.ops)


def _is_pure(op: Operation) -> bool:
    """It runs none of the user's Python, and assigns no variable that another op does too."""
    is_own = _catalog.find(op.type) is not None and op.role != "optimize"
    if not is_own or (op.type in _catalog.EFFECTS and op.type != "require"):
        return False
    assigns_anew = all(each.op is op and not each.persistable for each in op.results())
    return assigns_anew and all(_is_pure(each) for inner in op.blocks() for each in inner.ops)


def _getter(argument: Any) -> Callable[[Environment], Any]:
    if isinstance(argument, Variable):
        name = argument.name
        return lambda environment: environment[name]
    bodies = {each: _Body(each, each.ops, each.results) for each in leaves(argument) if isinstance(each, Block)}

    def get(environment: Environment) -> Any:
        def filled(leaf: Any) -> Any:
            if isinstance(leaf, Variable):
                return environment[leaf._name]
            return Nested.of(bodies[leaf], environment) if isinstance(leaf, Block) else leaf

        return transformed(filled, argument)

    return get


def _step(op: Operation, dropped: list[str]) -> _Step:
    direct, nested = [], list[tuple[Any, Any]]()
    for key, argument in (*enumerate(op.args), *op.kwargs.items()):
        if isinstance(argument, Variable) and isinstance(key, int):
            direct.append((key, argument.name))
        elif any(isinstance(each, Variable | Block) for each in leaves(argument)):
            nested.append((key, _getter(argument)))
    outputs = [None if each is None else each.name for each in op.outputs]
    marked = [each for each in op.results() if each._is_marked and not any(each is w for w in op.writes)]
    return _Step(op, op.function, list(op.args), dict(op.kwargs), direct, nested, outputs, marked, dropped)


def _with_stop(tensor: Tensor, stop: bool) -> Tensor:
    if tensor.stop_gradient == stop:
        return tensor
    twin = wrap(value_of(tensor))
    set_stopped(twin, stop)
    return twin


class _Body:
    """A block, ready to run. Each variable is let go after its last use, so that no flush has to keep it."""

    def __init__(self, block: Block, ops: Sequence[Operation], results: Sequence[Any]) -> None:
        self._block, self.repeater = block, Thrifty("block")
        self.inputs, self.results = [each.name for each in block.inputs], _getter(tuple(results))
        seen = {each.name for each in variables_in(list(results))}
        self.steps: list[_Step] = []
        for op in reversed(ops):
            used = variables_in([op.reads(), op.outputs])
            last = [v.name for v in used if v.name not in seen and (block.parent is None or v.block is block)]
            seen.update(each.name for each in used)
            self.steps.append(_step(op, last))
        self.steps.reverse()

    @functools.cached_property
    def free(self) -> list[str]:
        return [each.name for each in self._block.free_variables()]

    @functools.cached_property
    def is_pure(self) -> bool:
        """Whether it may be run ahead of its condition, and only once."""
        return all(map(_is_pure, self._block.ops))

    def run(self, environment: Environment) -> list[Any]:
        tracking = state.grad_enabled
        try:
            for op, function, args, kwargs, direct, nested, outputs, marked, dropped in self.steps:
                args = args.copy()
                for position, name in direct:
                    args[position] = environment[name]
                for key, get in nested:
                    if type(key) is int:
                        args[key] = get(environment)
                    else:
                        kwargs = {**kwargs, key: get(environment)}  # type: ignore[dict-item]
                if tracking:
                    state.grad_enabled = op.grad_enabled
                result = function(*args, **kwargs)
                if not isinstance(result, list | tuple | dict):
                    if outputs and outputs[0] is not None:
                        environment[outputs[0]] = result
                else:
                    environment.update(pair for pair in zip(outputs, leaves(result)) if pair[0] is not None)  # type: ignore[misc]
                for variable in marked if tracking else ():
                    environment[variable._name] = _with_stop(environment[variable._name], is_stopped(variable))
                for name in dropped:
                    environment.pop(name, None)
                result = None
        except Exception as error:
            error.add_note(
                f"Raised by the Program's op `{op.type}`" + (f", made at {op.where}." if op.where else ".")
            )
            raise
        finally:
            state.grad_enabled = tracking
        return list(self.results(environment))


class Nested(NamedTuple):
    """How an op gets a block: as a function from its inputs to its results."""

    body: _Body
    environment: Environment

    @staticmethod
    def of(body: _Body, environment: Environment) -> Nested:
        """A pure block gets just the variables that it reads, which are then arguments of its capture."""
        return Nested(body, {name: environment[name] for name in body.free} if body.is_pure else environment)

    def __call__(self, *inputs: Any) -> list[Any]:
        environment = self.environment.copy() if self.body.is_pure else self.environment
        environment.update(zip(self.body.inputs, inputs, strict=True))
        return self.body.run(environment)


def _is_repeatable(op: Operation) -> bool:
    is_written = op.changes() or any(each._root is not None and each._root._is_written for each in op.results())
    return bool(op.segment) and not is_written and not _differentiates(op) and _is_pure(op)


def _recomputed(body: _Body, *inputs: Any) -> Any:
    def run(*given: Any) -> list[Any]:
        with interception.using_policy(None):
            return body.run(dict(zip(body.inputs, given)))

    return _higher.recompute(run, *inputs, use_reentrant=False)


def _with_recomputation(
    program: Program, ops: Sequence[Operation], results: Sequence[Variable]
) -> list[Operation]:
    """`ops`, with one in place of each run that backward is to compute again."""
    found, wanted = list[Operation](), {each.name for each in results}
    for is_recomputed, run in reversed(list(_recompute.runs(ops, map(_is_repeatable, ops)))):
        if is_recomputed:
            block = Block(program, 0, None)
            block.ops, block.results = run, [each for op in run for each in op.results() if each.name in wanted]
            block.inputs = block.free_variables()
            call = functools.partial(_recomputed, _Body(block, run, block.results))
            run = [Operation("recompute", call, block.inputs, {}, block.results, where=run[0].where)]
        wanted.update(each.name for op in run for each in op.reads())
        found += run[::-1]
    return found[::-1]


class Plan:
    """What one list of fetches needs from a Program."""

    def __init__(self, program: Program, fetches: Sequence[Variable], effects: bool, tracked: bool) -> None:
        outline = Block(program, 0, None)
        outline.ops, outline.results = needed(program.global_block().ops, fetches, effects), list(fetches)
        inputs = outline.free_variables()
        self.feeds = [each for each in inputs if not each.persistable]
        self.loads = [each for each in inputs if each.persistable]
        self.stores = [each for each in variables_in([op.outputs for op in outline.ops]) if each.persistable]
        if any(op.segment for op in outline.ops) and any(map(_differentiates, outline.ops)):
            outline.ops = _with_recomputation(program, outline.ops, [*fetches, *self.stores])
        self.body = _Body(program.global_block(), outline.ops, [*fetches, *self.stores])
        passes = [step for step in self.body.steps if _differentiates(step.op)]
        self.differentiates = bool(passes)
        if passes and not tracked and passes[-1].op.type == "gradients":
            passes[-1].kwargs["is_last"] = True


def plan_for(program: Program, fetches: Sequence[Variable], effects: bool = True) -> Plan:
    key = (effects, state.grad_enabled, *[each._name for each in fetches])
    plan = program._plans.get(key)
    if plan is None:
        plan = program._plans[key] = Plan(program, fetches, effects, state.grad_enabled)
    return plan  # type: ignore[no-any-return]


def check_feed(variable: Variable, tensor: Tensor, any_size: bool = False, any_dtype: bool = False) -> None:
    value = held_value(tensor)
    sizes = (-1,) * variable.ndim if any_size else variable._sizes
    if (value.dtype != variable._kind and not any_dtype) or not fits(sizes, value.shape):
        raise ValueError(
            f"(InvalidArgument) The input `{variable.name}` must be {variable._type()}, "
            f"got {value.dtype.name}{list(value.shape)}."
        )


def replay(
    program: Program,
    feeds: Mapping[str, Tensor],
    persistables: Persistables,
    fetches: Sequence[Variable] | None = None,
    effects: bool = True,
) -> list[Any]:
    """The values of `fetches`, by default `program.fetches`, as tensors that may still be pending.

    Tensors are used as they are given: gradients flow to them unless under `no_grad`, and in-place ops reach them.
    A run keeps nothing on the Program, so threads may share one. Feeds are not checked; see `check_feed`.
    """
    fetches = program.fetches if fetches is None else fetches
    plan, environment = plan_for(program, fetches, effects), Environment(feeds)
    if missing := [each.name for each in plan.feeds if each._name not in feeds]:
        raise MissingFeedError(
            f"(InvalidArgument) The Program needs a feed for {', '.join(f'`{n}`' for n in missing)}."
        )
    for variable in plan.loads:
        name = variable._name
        if name not in environment:
            found = environment[name] = program._bound[name] if name in program._bound else persistables.get(name)
            if found is None:
                raise RuntimeError(
                    f"(PreconditionNotMet) `{name}` has no value. Run the startup program first, or load it."
                )
    for variable in plan.feeds if plan.differentiates else ():
        if not is_stopped(variable):
            environment[variable._name] = _with_stop(environment[variable._name], False)
    tracking = state.grad_enabled
    state.grad_enabled = tracking or plan.differentiates
    try:
        with staging.suspended(), interception.using_policy(None):  # it has the precision that it was built with
            results = plan.body.run(environment)
    finally:
        state.grad_enabled = tracking
    for variable, tensor in zip(plan.stores, results[len(fetches) :]):
        if variable._name not in program._bound and persistables.get(variable._name) is not tensor:
            persistables[variable._name] = tensor
    if plan.differentiates and not tracking:
        return [wrap(value_of(each)) if isinstance(each, Tensor) else each for each in results[: len(fetches)]]
    return results[: len(fetches)]
