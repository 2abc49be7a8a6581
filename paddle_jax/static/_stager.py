"""The stager turns API calls into the ops of a Program. `_core/dispatch/staging.py` sends them here."""

from __future__ import annotations

import contextlib
import os
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from .._core import dtypes, random
from .._core.access import array_of, is_stopped, set_stopped, storage_of, value_of
from .._core.base import names
from .._core.base.callers import is_users, user_line
from .._core.base.recorder import Recorder, current
from .._core.dispatch import interception, mutation, staging
from .._core.dtypes import DTypeLike
from .._core.ir.value import zeros
from .._core.runtime.grad_mode import grad_mode
from .._core.runtime.tape import state
from .._core.tensor import Tensor, wrap
from ..jit import _runtime
from ..nn._parameter import Parameter
from ..ops import to_tensor
from . import _builtins, _catalog, _precision
from ._arguments import check_call
from ._inference import Finding, infer
from ._program import Block, Operation, Program, fitted, leaves, transformed
from ._replay import replay
from ._scope import global_scope
from ._sizes import FreeSize, UnknownSize, worked_out
from ._variable import Variable

# A larger eager tensor is saved with the weights, rather than in the graph.
_INLINE_ELEMENTS = 256


class _Defaults(threading.local):
    """What is being built. Threads start from the same two Programs."""

    main = Program()
    startup = Program()
    block: Block | None = None


_defaults = _Defaults()


def default_main_program() -> Program:
    """The Program that ops are added to."""
    return _defaults.main


def default_startup_program() -> Program:
    """The Program that gives parameters their first values."""
    return _defaults.startup


@contextlib.contextmanager
def program_guard(main_program: Program, startup_program: Program | None = None) -> Iterator[None]:
    """Make these the default Programs inside a `with` block."""
    if not isinstance(main_program, Program) or not isinstance(startup_program, Program | None):
        raise TypeError(f"program_guard takes Programs, got {type(main_program).__name__}.")
    before = _defaults.main, _defaults.startup, _defaults.block
    _defaults.block = _defaults.block if main_program is _defaults.main else None
    _defaults.main, _defaults.startup = main_program, startup_program or _defaults.startup
    try:
        yield
    finally:
        _defaults.main, _defaults.startup, _defaults.block = before


@contextlib.contextmanager
def building(program: Program, stager: Stager | None = None) -> Iterator[Stager]:
    """Add the API calls inside a `with` block to `program`, whatever the mode."""
    stager = stager or Stager()
    with program_guard(program), staging.using(stager):
        yield stager


def required(what: str) -> Stager:
    """The stager, for a function that only makes sense in static mode."""
    stager = staging.stager()
    if stager is None:
        raise AssertionError(f"{what} is for static mode; call paddle.enable_static() first.")
    return stager  # type: ignore[no-any-return]


@_catalog.register("random_key")
def _random_key() -> Any:
    return random.next_key()


@_catalog.register("initialize")
def _initialize(shape: Sequence[int], dtype: DTypeLike, initializer: Any) -> Tensor:
    tensor = wrap(zeros(tuple(shape), dtypes.as_numpy(dtype)))
    initializer(tensor, None)
    return tensor


def _refit(variable: Variable, finding: Finding) -> None:
    variable._retype(finding.shape, finding.dtype)
    variable._known = None if variable.persistable else finding.known


class Stager(Recorder):
    """Builds the default Program."""

    has_values = False

    def __init__(self) -> None:
        self.role = "forward"
        self._lifted: dict[tuple[int, Program], tuple[Tensor, Variable]] = {}

    @property
    def stager(self) -> Stager:  # type: ignore[override]
        return self

    @property
    def block(self) -> Block:
        return _defaults.block or _defaults.main.global_block()

    @contextlib.contextmanager
    def nested(self, block: Block | None = None) -> Iterator[Block]:
        """Build a new block, or more of an existing one, inside a `with` block."""
        before, block = _defaults.block, block or _defaults.main.new_block(self.block)
        _defaults.block = block
        try:
            yield block
        finally:
            _defaults.block = before

    @contextlib.contextmanager
    def in_role(self, role: str) -> Iterator[None]:
        before, self.role = self.role, role
        try:
            yield
        finally:
            self.role = before

    def program_of(self, variable: Any, startup: Program | None) -> contextlib.AbstractContextManager[None]:
        return program_guard(variable.block.program if isinstance(variable, Variable) else _defaults.main, startup)

    def append(
        self, op: Any, args: Sequence[Any], outputs: Sequence[Variable | None] = (), /, **details: Any
    ) -> Operation:
        """Add an op whose results the caller has made."""
        usual: dict[str, Any] = {"grad_enabled": state.grad_enabled, "role": self.role, "where": user_line()}
        details = usual | details
        return self.block.append(op, transformed(self.lift, list(args)), outputs=outputs, **details)

    def like(self, model: Variable, name: str | None = None, **flags: Any) -> Variable:
        """A new variable of the type of `model`."""
        return self.block.create_var(name, model._sizes, model._kind, **flags)

    def _own(self, variable: Variable) -> Variable:
        program, block = _defaults.main, variable.block
        if block.program is program:
            scope: Block | None = self.block
            while scope is not None and scope is not block:
                scope = scope.parent
            if scope is None:
                raise ValueError(f"`{variable.name}` was made inside a branch or loop; return it to use it here.")
            return variable
        found = program._variables.get(variable.name)
        if found is None and variable.persistable:
            found = program._variables[variable.name] = variable._twin(program.global_block())
        if found is None or not (variable.persistable or storage_of(found) is storage_of(variable)):
            raise ValueError(
                f"`{variable.name}` belongs to another Program; use it under that one's program_guard."
            )
        return found

    def bind(self, tensor: Tensor) -> Variable:
        """The persistable that stands for an eager tensor."""
        program, name, value = _defaults.main, tensor.name, value_of(tensor)
        if (id(tensor), program) not in self._lifted:
            while name in program._variables:
                name += "@"
            is_parameter = isinstance(tensor, Parameter)
            flags = {"parameter": is_parameter, "persistable": True, "stop_gradient": tensor.stop_gradient}
            variable = self.block.create_var(name, value.shape, value.dtype, **flags)
            program._bound[name], self._lifted[id(tensor), program] = tensor, (tensor, variable)
        return self._lifted[id(tensor), program][1]

    def _eager(self, tensor: Tensor) -> Variable:
        key = (id(tensor), _defaults.main)
        if key in self._lifted or tensor.persistable or not tensor.stop_gradient or tensor.size > _INLINE_ELEMENTS:
            return self.bind(tensor)
        before, _defaults.block = _defaults.block, None
        try:
            self._lifted[key] = tensor, self.call(to_tensor, [array_of(tensor), tensor.dtype], {})
        finally:
            _defaults.block = before
        return self._lifted[key][1]

    def _number(self, op: Any, args: Sequence[Any], known: Any = None, dtype: Any = dtypes.INT64) -> Variable:
        elements = None if known is None else np.fromiter([known], object).reshape(())
        number = self.block.create_var(None, (), dtype, _is_number=True, _known=elements)
        self.append(op, args, [number])
        return number

    def lift(self, leaf: Any) -> Any:
        """An argument as the Program keeps it."""
        if isinstance(leaf, Tensor):
            return self._own(leaf) if isinstance(leaf, Variable) else self._eager(leaf)
        if isinstance(leaf, UnknownSize):
            if isinstance(leaf, float):
                return self.call(to_tensor, [leaf.variable, dtypes.PUBLIC[dtypes.default_float()]], {})
            if leaf.axis is None:
                return self._own(leaf.variable)
            return self._number("size_of", [leaf.variable, leaf.present_axis()], leaf.size)
        if isinstance(leaf, Iterator):
            return [self.lift(each) for each in leaf]
        return leaf.copy() if isinstance(leaf, np.ndarray) else leaf

    def call(self, function: Callable[..., Any], args: Sequence[Any], kwargs: dict[str, Any]) -> Any:
        """Add a call of `function`, and return Variables for its results."""
        tensors = [each for each in leaves([args, kwargs]) if isinstance(each, Tensor)]
        staged = (
            Variable if function is mutation.assign or function.__name__ == "set_value" else Variable | Parameter
        )
        if tensors and not self.exports and not any(isinstance(each, staged) for each in tensors):
            with staging.suspended():  # values that were fetched or loaded
                return function(*args, **kwargs)
        if not self.exports and hasattr(function, "aliases") and is_users(sys._getframe(2)):
            check_call(function, args, kwargs)
        args, kwargs = transformed(self.lift, (list(args), kwargs))
        policy, changes = current.top.policy, interception.casts.count
        try:
            outcome = infer(function, args, kwargs, self.block)
        except RuntimeError as error:
            if self.exports or not str(error).startswith("(NotFound)"):
                raise
            raise TypeError(str(error)) from None  # a dtype without a kernel, as Paddle reports it here
        if policy is not None and interception.casts.count != changes:
            function, args, kwargs = _precision.autocast, _precision.arguments(policy, function, args, kwargs), {}
        writes = [variable for variable, _ in outcome.written]
        if not writes and not any(outcome.findings):
            return outcome.result
        is_leaf_written = any(not is_stopped(each) and each.op is None for each in writes)
        for variable, finding in outcome.written:
            _refit(variable, finding)
            variable._is_written = True
            if variable._root is not None:
                variable._root._known, variable._root._is_written = None, True
            if not variable.persistable and not is_leaf_written:
                set_stopped(variable, finding.stop)
        outputs = [None if each is None else self._result(each, writes) for each in outcome.findings]
        grad_enabled = state.grad_enabled and not is_leaf_written
        fresh = [None if any(each is written for written in writes) else each for each in outputs]
        self.append(function, args, fresh, kwargs=kwargs, writes=writes, grad_enabled=grad_enabled)
        remaining = iter(outputs)
        return transformed(lambda leaf: leaf if (output := next(remaining)) is None else output, outcome.result)

    def _result(self, finding: Finding, writes: list[Variable]) -> Variable:
        source = finding.source
        if source is not None and finding.is_source and any(source is each for each in writes):
            return source
        variable = self.block.create_var(None, (), finding.dtype, stop_gradient=finding.stop)
        _refit(variable, finding)
        if source is not None:
            variable._root = source if source._root is None else source._root
        return variable

    def random_key(self, draw: Callable[[], int]) -> Variable:
        return self._number("random_key", [])

    def compute(self, name: str, *operands: Any) -> Any:
        """Python's arithmetic on free sizes: a number if it is proved fixed. A comparison gives a 0-D tensor."""
        plain = [each.item() if isinstance(each, np.generic) else each for each in operands]
        known, dtype = worked_out(name, plain)
        if type(known) in (int, float, bool):
            return known
        exact = [each.variable if type(each) is FreeSize and each.axis is None else each for each in plain]
        number = self._number(f"number.{name}", exact, None if dtype == dtypes.BOOL else known, dtype)
        if dtype != dtypes.BOOL:
            return FreeSize(number)
        condition = to_tensor(number)
        condition._likely = known
        return condition

    def truth(self, variable: Variable) -> bool:
        return bool(value_of(variable).get())

    def require(self, condition: Any, expected: bool, error: str, message: str) -> None:
        """Make a run raise the built-in exception named `error` unless `condition` is as expected."""
        self.append(
            "require", [condition, expected, error, f"{message} (checked at {os.path.basename(user_line())})."]
        )

    def converted(self, function: Callable[..., Any]) -> Any:
        return _runtime.convert(function) if self.exports else function

    def forward_of(self, layer: Any) -> Any:
        return self.converted(layer.forward)

    def is_open(self, condition: Any) -> bool:
        """Whether only a run can tell what `condition` is."""
        return isinstance(condition, Variable) or (self.exports and isinstance(condition, Tensor | UnknownSize))

    def stand_in(self, function: Any) -> Any:
        return _builtins.staged(function)

    def inline(self, program: Program, given: dict[str, Any]) -> list[Variable]:
        """Add the ops of another Program, with these values for its feeds and persistables."""
        twins: dict[Any, Any] = {name: self.lift(each) for name, each in (program._bound | given).items()}

        def copied(leaf: Any) -> Any:
            if isinstance(leaf, Variable):
                if leaf.name not in twins:
                    flags = {key: getattr(leaf, key) for key in ("_is_number", "_is_marked", "_is_items")}
                    twins[leaf.name] = self.like(
                        leaf, stop_gradient=is_stopped(leaf), _root=copied(leaf._root), **flags
                    )
                return twins[leaf.name]
            if isinstance(leaf, Block):
                with self.nested() as block:
                    block.inputs = transformed(copied, leaf.inputs)
                    add(leaf)
                    block.results = transformed(copied, leaf.results)
                return block
            return leaf

        def add(block: Block) -> None:
            for op in block.ops:
                self.block._add(op.mapped(copied))

        add(program.global_block())
        return [copied(each) for each in program.fetches]

    def evaluate(self, variable: Variable, program: Program) -> Tensor:
        """The value of a variable that depends on no feed, computed on the side."""
        values: Any = {} if program is variable._startup else global_scope()
        with grad_mode(False):
            return replay(program, {}, values, [variable], effects=False)[0]  # type: ignore[no-any-return]

    def persistable(self, name: str, shape: Sequence[int], dtype: DTypeLike, **flags: Any) -> Variable:
        """A persistable of the main and the startup program. One that has this name already is used again."""
        found = _defaults.main._variables.get(name)
        if found is None:
            found = self.block.create_var(
                name, shape, dtype, persistable=True, _startup=_defaults.startup, **flags
            )
        elif not found.persistable or (found._sizes, found._kind) != (tuple(shape), dtypes.as_numpy(dtype)):
            raise ValueError(
                f"The Program already has `{found!r}`; a new one of shape {list(shape)} needs another name."
            )
        return found

    def parameter(self, shape: Sequence[int], dtype: DTypeLike, name: str, **options: Any) -> Variable:
        return self.persistable(name, shape, dtype, parameter=True, **options)

    def start(self, variable: Variable, op: Any, *args: Any) -> None:
        """Have the startup program give `variable` the result of an op."""
        startup = variable._startup or _defaults.startup
        with program_guard(startup):
            own, block = self._own(variable), startup.global_block()
            if own.op is not None:
                block.ops[:] = [each for each in block.ops if each is not own.op]
                own.op = None
            block.append(op, transformed(self.lift, list(args)), outputs=[own])

    def start_from(self, variable: Variable, value: Any) -> None:
        self.start(variable, to_tensor, array_of(fitted(variable, value)), variable.dtype)

    def initialize(self, tensor: Tensor, initializer: Any) -> None:
        if isinstance(tensor, Variable) and tensor.persistable:
            self.start(tensor, "initialize", list(tensor._sizes), tensor.dtype, initializer)
        elif isinstance(tensor, Variable):
            tensor.set_value(self.call(_initialize, [tensor.shape, tensor.dtype, initializer], {}))
        else:
            with staging.suspended():
                initializer.forward(tensor, None)

    def retype(self, tensor: Tensor, dtype: np.dtype) -> None:
        """Give a parameter another dtype, to which the startup program casts its first value."""
        if not isinstance(tensor, Variable):
            with staging.suspended():
                mutation.rebind(tensor, value_of(tensor.detach().astype(dtype)))
            return
        block = (tensor._startup or _defaults.startup).global_block()
        own = block.program._variables.get(tensor.name, tensor)
        if own.op is not None and own._kind != dtype:
            first, wide = own.op, block.create_var(None, own._sizes, own._kind)
            first.outputs, wide.op, own.op = [wide], first, None
            block.append("cast", [wide, dtypes.PUBLIC[dtype]], outputs=[own])
            block.ops.insert(block.ops.index(first) + 1, block.ops.pop())
        for each in (own, tensor):
            each._retype(each._sizes, dtype)

    def catch_up(self, twin: Tensor, source: Tensor) -> None:
        """Give a new copy of an eager tensor what the Program has written to that so far."""
        _, variable = self._lifted.get((id(source), _defaults.main), (None, None))
        if variable is not None and variable._is_written:
            self.bind(twin).set_value(variable)

    def copy_of(self, variable: Variable) -> Variable:
        twin = variable._twin(_defaults.main.global_block())
        twin._name = variable.name + names.generate("_deepcopy")
        _defaults.main._variables[twin.name] = twin
        self.start(twin, "clone", variable)
        return twin


def data(name: str, shape: Sequence[int | None], dtype: DTypeLike | None = None, lod_level: int = 0) -> Variable:
    """An input of the Program, to be fed under `name`. A size of None or -1 may differ from run to run."""
    stager = required("static.data")
    if not isinstance(name, str) or not isinstance(shape, list | tuple):
        raise TypeError(f"static.data takes a name and a list of sizes, got {name!r} and {shape!r}.")
    if any(size is not None and int(size) < -1 for size in shape):
        raise ValueError(f"static.data: the sizes of `{name}` must be None, -1, or 0 or more; got {list(shape)}.")
    block = stager.block.program.global_block()
    return block.create_var(name, shape, dtype or dtypes.default_float(), is_data=True, lod_level=lod_level)
