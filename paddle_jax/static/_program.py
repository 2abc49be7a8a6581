"""A Program is a list of named calls to the eager API. `_replay.replay` runs one.

To build one from data, with no inference and no static mode:

    program = Program()
    block = program.global_block()
    x = block.create_var("x", [-1, 3], "float32", is_data=True)
    w = block.create_var("w", [3, 2], "float32", parameter=True, stop_gradient=False)  # or persistable=True
    y = block.create_var("y", [-1, 2], "float32")
    block.append("matmul", [x, w], {"transpose_y": False}, outputs=[y])
    program.feeds, program.fetches = [x], [y]

- Names are unique in a Program; a variable may be the output of several ops, and then holds the latest result.
  Only the shapes and dtypes of feeds and persistables are checked; give the others as well as they are known.
- An op is named by its public path ("add", "nn.functional.relu", "Tensor.__getitem__"); see `_catalog`. Add one
  with `@_catalog.register("paddle.pool2d")` on a function of eager tensors, in a module that `_format` imports.
- Arguments are Variables, Blocks, numbers, strings, None, dtypes, arrays, slices, Ellipsis, and lists, tuples and
  dicts of those. `outputs` get the leaves of the result in order; None skips one. A result may be a Python number.
- An op that changes an argument in place lists it in `writes`, or it may be pruned.
- `program.new_block(parent)` makes a nested block, which may use outer variables. Set its `inputs` and `results`.
  An op receives it as a function from the inputs to the list of results. `_nested` has the ops
  "cond" `(predicate, true_block, false_block)`, and "while" `(first_test, block, carried_list)`, whose block
  takes the carried values and gives `[next_test, *carried]`.
- Alternatively, inside `with _stager.building(program):` plain API calls on Variables add their ops, with
  inferred results.
"""

from __future__ import annotations

import dataclasses
import functools
import inspect
import math
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar

import numpy as np

from .._core import dtypes
from .._core.access import value_of
from .._core.base import names
from .._core.dispatch import mutation, staging
from .._core.dispatch.convert import to_value
from .._core.dtypes import DTypeLike
from .._core.tensor import Tensor, wrap
from . import _catalog
from ._scope import Scope, global_scope
from ._variable import StaticParameter, Variable

_SHOWN_ELEMENTS = 8


@dataclasses.dataclass
class Items:
    """What a loop has appended to a list. Put in a list, it gives way to its tensors."""

    tensors: list[Tensor]


def transformed(function: Callable[[Any], Any], nested: Any) -> Any:
    """A copy of an argument or result, with `function` applied to its leaves."""
    if isinstance(nested, list | tuple):
        items = [transformed(function, each) for each in nested]
        if isinstance(nested, list):
            if Items in map(type, items):
                return [each for item in items for each in (item.tensors if type(item) is Items else [item])]
            return items
        return type(nested)(*items) if hasattr(nested, "_fields") else tuple(items)
    if isinstance(nested, dict):
        return {key: transformed(function, each) for key, each in nested.items()}
    if isinstance(nested, slice):
        return slice(*transformed(function, [nested.start, nested.stop, nested.step]))
    return function(nested)


def leaves(nested: Any) -> list[Any]:
    found: list[Any] = []
    transformed(found.append, nested)
    return found


def variables_in(nested: Any) -> list[Variable]:
    return list({id(each): each for each in leaves(nested) if isinstance(each, Variable)}.values())


class _Text(str):
    __repr__ = str.__str__


def _shown(leaf: Any) -> Any:
    if isinstance(leaf, Variable):
        return _Text(leaf.name)
    if isinstance(leaf, Block):
        return _Text(f"block_{leaf.idx}")
    if isinstance(leaf, dtypes.dtype):
        return _Text(dtypes.as_numpy(leaf).name)
    if isinstance(leaf, np.ndarray):
        return leaf.tolist() if leaf.size <= _SHOWN_ELEMENTS else _Text(f"<{leaf.dtype.name}{list(leaf.shape)}>")
    return _Text(type(leaf).__name__) if type(leaf).__repr__ is object.__repr__ else leaf


@dataclasses.dataclass(eq=False, repr=False)
class Operation:
    """One call. `role` is "forward", "backward" or "optimize"."""

    type: str
    function: Callable[..., Any]
    args: Sequence[Any]
    kwargs: dict[str, Any]
    outputs: Sequence[Variable | None]
    writes: Sequence[Variable] = ()
    grad_enabled: bool = True
    role: str = "forward"
    # The user's line, for errors. It is not saved.
    where: str = ""
    # Neighbours with the same number above 0 run again during backward; see `_recompute`. It is not saved.
    segment: int = 0

    def name(self) -> str:
        return self.type

    def results(self) -> list[Variable]:
        return [each for each in self.outputs if each is not None]

    def blocks(self) -> list[Block]:
        return [each for each in leaves([self.args, self.kwargs]) if isinstance(each, Block)]

    def reads(self) -> list[Variable]:
        """The variables that it needs from its own block or further out."""
        return variables_in([self.args, self.kwargs, [block.free_variables() for block in self.blocks()]])

    def changes(self) -> list[Variable]:
        """The variables that it, or a block of it, writes in place or assigns."""
        inner = [(op.changes(), op.outputs) for block in self.blocks() for op in block.ops]
        return variables_in([self.writes, inner])

    def mapped(self, function: Callable[[Any], Any]) -> Operation:
        """A copy with `function` applied to its variables, blocks and other arguments."""
        parts = ("args", "kwargs", "outputs", "writes")
        return dataclasses.replace(self, **{part: transformed(function, getattr(self, part)) for part in parts})

    def has_effect(self) -> bool:
        return self.type in _catalog.EFFECTS or any(op.has_effect() for each in self.blocks() for op in each.ops)

    @property
    def input_arg_names(self) -> list[str]:
        return [each.name for each in self.reads()]

    @property
    def output_arg_names(self) -> list[str]:
        return [each.name for each in self.results()]

    def __repr__(self) -> str:
        args, kwargs = transformed(_shown, (self.args, self.kwargs))
        call = ", ".join([*map(repr, args), *(f"{key}={each!r}" for key, each in kwargs.items())])
        results = ", ".join(f"{each.name}: {each._type()}" for each in self.results())
        lines = [f"{results}{' = ' if results else ''}{self.type}({call})"]
        return "\n  ".join(lines + [line for block in self.blocks() for line in repr(block).splitlines()])


class Block:
    """A list of ops: the body of a Program, of a branch or of a loop."""

    def __init__(self, program: Program, idx: int, parent: Block | None) -> None:
        self.program, self.idx, self.parent = program, idx, parent
        self.ops: list[Operation] = []
        self.inputs: list[Variable] = []
        # Variables, or plain values.
        self.results: list[Any] = []

    @property
    def vars(self) -> dict[str, Variable]:
        return {name: each for name, each in self.program._variables.items() if each.block is self}

    def create_var(
        self,
        name: str | None = None,
        shape: Sequence[int | None] = (),
        dtype: DTypeLike = "float32",
        parameter: bool = False,
        **flags: Any,
    ) -> Variable:
        """A new variable. The flags are `is_data`, `persistable` and `stop_gradient`."""
        known = self.program._variables
        while name is None or (name in known and name.startswith("tmp_")):
            name = names.generate("tmp")
        block = self.program.global_block() if parameter or flags.get("persistable") else self
        known[name] = (StaticParameter if parameter else Variable)(block, name, shape, dtype, **flags)
        self.program._changed()
        return known[name]

    def append(
        self,
        op: str | Callable[..., Any],
        args: Sequence[Any] = (),
        kwargs: Mapping[str, Any] | None = None,
        outputs: Sequence[Variable | None] = (),
        **details: Any,
    ) -> Operation:
        """Add a call, by the op's name or function. `details` are further fields of Operation."""
        function = _catalog.find(op) if isinstance(op, str) else op
        if function is None:
            raise NotImplementedError(f"There is no op named {op!r}.")
        name = op if isinstance(op, str) else _catalog.name_of(op)
        return self._add(Operation(name, function, list(args), dict(kwargs or {}), list(outputs), **details))

    def _add(self, operation: Operation) -> Operation:
        for each in operation.results():
            each.op = each.op or operation
        self.ops.append(operation)
        self.program._changed()
        return operation

    def free_variables(self) -> list[Variable]:
        """The variables that it reads before it has assigned them."""
        defined, free = {each.name for each in self.inputs}, []
        for op in self.ops:
            free += [each for each in op.reads() if each.name not in defined]
            defined.update(each.name for each in op.results())
        return variables_in(free + [each for each in variables_in(self.results) if each.name not in defined])

    def has_var(self, name: str) -> bool:
        return name in self.program._variables

    def var(self, name: str) -> Variable:
        if not self.has_var(name):
            raise ValueError(f"The Program has no variable named {name!r}.")
        return self.program._variables[name]

    def all_parameters(self) -> list[Variable]:
        return self.program.all_parameters()

    def __repr__(self) -> str:
        inputs = ", ".join(f"{each.name}: {each._type()}" for each in self.inputs)
        declared = [repr(each) for each in self.vars.values() if each.is_data or each.persistable]
        results = self.results if self.parent else self.program.fetches
        lines = [*declared, *(line for op in self.ops for line in repr(op).splitlines())]
        lines += [f"return {transformed(_shown, list(results))}"] if results else []
        return "\n  ".join([f"block_{self.idx}({inputs}):", *lines])


def set_training(op: Operation, training: bool) -> None:
    """Make dropout, batch norm and the like behave as in `train()` or `eval()`."""
    changes: dict[str, Any] = {"training": training}
    if not training:
        changes |= (
            {"seed": None, "probability": None} if op.type == "layers.multi_head" else {"use_global_stats": None}
        )
    for position, name in enumerate(_parameter_names(op.function)):
        if name in changes and position < len(op.args):
            op.args = [*op.args[:position], changes[name], *op.args[position + 1 :]]
        elif name in changes:
            op.kwargs[name] = changes[name]


@functools.cache
def _parameter_names(function: Callable[..., Any]) -> list[str]:
    return [] if inspect.isbuiltin(function) else list(inspect.signature(function).parameters)


def needed(
    ops: Sequence[Operation], results: Iterable[Variable], effects: bool, given: Iterable[str] = ()
) -> list[Operation]:
    """The ops that `results` depend on, once `given` are known; with `effects`, also those that leave a trace."""
    cut = set(given)
    wanted = {each.name: each._memory for each in results}
    memories, kept = set(wanted.values()), []
    for op in reversed(ops):
        changed, outputs = op.changes(), [each for each in op.results() if each.name not in cut]
        lasts = any(each.persistable or (each._root is not None and each._root.persistable) for each in changed)
        if (
            any(each.name in wanted for each in outputs)
            or any(each._memory in memories for each in changed)
            or (effects and (lasts or op.has_effect() or any(each.persistable for each in outputs)))
        ):
            kept.append(op)
            for each in op.reads():
                wanted[each.name] = each._memory
                memories.add(each._memory)
    return kept[::-1]


class Program:
    """A graph of ops, built in static mode and run by an Executor. Its values live in a scope."""

    def __init__(self) -> None:
        self.blocks = [Block(self, 0, None)]
        self.random_seed = 0
        # Of an inference program: its inputs and outputs, in order, and how a function nests them.
        self.feeds: list[Variable] = []
        self.fetches: list[Variable] = []
        self.signature: dict[str, Any] = {}
        self._variables: dict[str, Variable] = {}
        # Eager tensors that were used while it was built. They are the values of persistables, before any scope.
        self._bound: dict[str, Tensor] = {}
        self._plans: dict[Any, Any] = {}
        self._has_run = False

    def _changed(self) -> None:
        self._plans = {}

    def _rename(self, variable: Variable, name: str) -> None:
        if self._variables.setdefault(name, variable) is not variable:
            raise ValueError(f"The Program already has a variable named {name!r}.")
        if name != variable._name:
            del self._variables[variable._name]
        variable._name = name
        self._changed()

    def global_block(self) -> Block:
        return self.blocks[0]

    def current_block(self) -> Block:
        stager = staging.stager()
        return stager.block if stager is not None and stager.block.program is self else self.blocks[0]

    def block(self, index: int) -> Block:
        return self.blocks[index]

    def new_block(self, parent: Block) -> Block:
        self.blocks.append(Block(self, len(self.blocks), parent))
        return self.blocks[-1]

    @property
    def num_blocks(self) -> int:
        return len(self.blocks)

    def num_ops(self) -> int:
        return len(self.blocks[0].ops)

    def list_vars(self) -> list[Variable]:
        return list(self._variables.values())

    def all_parameters(self) -> list[Variable]:
        return [each for each in self._variables.values() if each.is_parameter]

    def persistables(self) -> list[Variable]:
        return [each for each in self._variables.values() if each.persistable]

    def clone(self, for_test: bool = False) -> Program:
        """A copy that shares persistables by name. One `for_test` does not train, and runs as in `eval()`."""
        ops, lost = [], set[str]()
        for op in self.blocks[0].ops:
            if for_test and (op.role != "forward" or (lost and any(each.name in lost for each in op.reads()))):
                lost.update(each.name for each in op.results())
            else:
                ops.append(op)
        kept = [each for each in self.list_vars() if not for_test or each.is_data or each.is_parameter]
        twin = self._copy(ops, [*kept, *self.feeds, *self.fetches], for_test)
        twin.feeds, twin.fetches = ([twin._variables[v.name] for v in each] for each in (self.feeds, self.fetches))
        twin.signature = self.signature
        return twin

    def _prune(self, targets: Any) -> Program:
        """A copy with only what the variables `targets` need. Export tools learn from it which inputs count."""
        wanted = [self.global_block().var(each.name) for each in variables_in(targets)]
        return self._copy(needed(self.global_block().ops, wanted, False, set()), wanted, for_test=False)

    def _copy(self, ops: Iterable[Operation], kept: Iterable[Variable], for_test: bool) -> Program:
        """A Program of copies of `ops`, with the variables that they use and those in `kept`."""
        twin = Program()
        blocks = {self.blocks[0]: twin.blocks[0]}

        def copied(leaf: Any) -> Any:
            if isinstance(leaf, Variable):
                if leaf.name not in twin._variables:
                    variable = twin._variables[leaf.name] = leaf._twin(blocks.get(leaf.block, twin.blocks[0]))
                    variable._root = copied(leaf._root)
                return twin._variables[leaf.name]
            if isinstance(leaf, Block):
                block = blocks[leaf] = twin.new_block(blocks.get(leaf.parent, twin.blocks[0]))  # type: ignore[arg-type]
                block.inputs = transformed(copied, leaf.inputs)
                fill(block, leaf.ops)
                block.results = transformed(copied, leaf.results)
                return block
            return leaf

        def fill(block: Block, ops: Iterable[Operation]) -> None:
            for op in ops:
                added = block._add(op.mapped(copied))
                if for_test:
                    set_training(added, False)

        transformed(copied, list(kept))
        fill(twin.blocks[0], ops)
        twin._bound = {name: each for name, each in self._bound.items() if name in twin._variables}
        twin.random_seed = self.random_seed
        return twin

    def _lookup(self, name: str, scope: Scope) -> Tensor | None:
        return self._bound[name] if name in self._bound else scope.get(name)

    def state_dict(self, mode: str = "all", scope: Scope | None = None) -> dict[str, Tensor]:
        """The live values of the parameters ("param"), of the other persistables ("opt"), or of "all"."""
        if mode not in ("param", "opt", "all"):
            raise ValueError(f'state_dict: mode must be "param", "opt" or "all", got {mode!r}.')
        chosen = [each for each in self.persistables() if mode == "all" or each.is_parameter == (mode == "param")]
        return {each.name: each.get_value(scope) for each in chosen}

    def set_state_dict(self, state_dict: Mapping[str, Any], scope: Scope | None = None) -> None:
        """Set persistables by name. A name that the Program lacks is skipped, with a warning."""
        if not isinstance(state_dict, Mapping):
            raise TypeError(f"set_state_dict takes a dict, got {type(state_dict).__name__}.")
        table = state_dict.get("StructuredToParameterName@@", {})
        state = {table.get(key, key): each for key, each in state_dict.items() if each is not table}
        own = {each.name for each in self.persistables()}
        if unknown := [name for name in state if name not in own]:
            warnings.warn(
                f"Skip loading for {', '.join(unknown)}: the Program has no such variable.", stacklevel=2
            )
        self._assign({name: each for name, each in state.items() if name in own}, scope or global_scope())

    def _assign(self, state: Mapping[str, Any], scope: Scope) -> None:
        """Set persistables. If one value does not fit, none is set."""
        tensors = {name: fitted(self._variables[name], each) for name, each in state.items()}
        for name, tensor in tensors.items():
            if name in self._bound:
                mutation.overwrite(self._bound[name], tensor)
            else:
                scope[name] = tensor

    # `_format`, which builds Programs, sets it.
    _dumps: ClassVar[Callable[[Program], bytes]]

    def _serialized(self, format: str) -> bytes:
        """What `paddle.save` writes: the graph alone."""
        if format != "paddle_jax":
            raise NotImplementedError("A Program cannot be saved in Paddle's format; use paddle.onnx.export.")
        return Program._dumps(self)

    def to_string(self, throw_on_error: bool = False, with_details: bool = False) -> str:
        return repr(self)

    def __repr__(self) -> str:
        return repr(self.blocks[0])

    def __deepcopy__(self, memo: dict[int, Any]) -> Program:
        return self.clone()


def fits(sizes: Sequence[int], shape: Sequence[int]) -> bool:
    return len(sizes) == len(shape) and all(size in (-1, real) for size, real in zip(sizes, shape))


def fitted(variable: Variable, given: Any) -> Tensor:
    """A saved or given value of a persistable, as a tensor of its type."""
    value = value_of(given) if isinstance(given, Tensor) else to_value(np.asarray(given))
    if value.shape != variable._sizes and math.prod(value.shape) == 1 and set(variable._sizes) <= {1}:
        value = to_value(value.numpy().reshape(variable._sizes))  # Paddle 2 has no 0-D learning rate
    if not fits(variable._sizes, value.shape) or value.dtype != variable._kind:
        raise ValueError(
            f"`{variable.name}` is {variable._type()}, but its new value is {value.dtype.name}{list(value.shape)}."
        )
    return wrap(value)
