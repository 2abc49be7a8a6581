"""A Program as versioned JSON. Reading finds ops and classes in fixed tables, so it runs no code from the file."""

from __future__ import annotations

import base64
import json
import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from .._core import dtypes
from .._core.access import is_stopped, set_stopped
from .._core.base import names
from .._core.place import Place
from ..nn import initializer as initializers
from . import _catalog, _retired  # noqa: F401 - it registers its ops
from ._optimize import Recipe
from ._program import Block, Operation, Program
from ._variable import Variable

FORMAT, VERSION = "paddle_jax.program", 1
MAX_BYTES = 1 << 30
# Of blocks and arguments together.
MAX_DEPTH = 64

_FLAGS = {
    "is_data": "data",
    "persistable": "persistable",
    "is_parameter": "parameter",
    "_is_number": "number",
    "_is_marked": "marked",
    "_is_items": "items",
}
_INITIALIZERS = {
    name: kind
    for name, kind in vars(initializers).items()
    if isinstance(kind, type) and issubclass(kind, initializers.Initializer)
}
_ROLES = ("forward", "backward", "optimize")


class ProgramError(ValueError):
    """A graph that cannot be saved or loaded."""


def recognises(data: bytes) -> bool:
    return data[:1] == b"{" and FORMAT.encode() in data[:128]


class _Writer:
    def __init__(self, strict: bool) -> None:
        self.variables: dict[str, Variable] = {}
        self.strict = strict

    def name(self, variable: Variable | None) -> str | None:
        if variable is None:
            return None
        self.name(variable._root)
        return self.variables.setdefault(variable.name, variable).name

    def unsaved(self, what: str) -> dict[str, str]:
        if self.strict:
            raise ProgramError(f"This Program cannot be saved: it holds {what}.")
        return {"unsaved": what}

    def value(self, value: Any) -> Any:
        if isinstance(value, np.generic):
            return {"scalar": self.value(np.asarray(value))}
        if isinstance(value, float) and not math.isfinite(value):
            return {"float": repr(value)}
        if isinstance(value, dtypes.dtype | np.dtype | type) and dtypes.is_dtype(value):
            return {"dtype": dtypes.as_numpy(value).name}
        if value is None or isinstance(value, bool | int | float | str):
            return value
        if isinstance(value, list):
            return [self.value(each) for each in value]
        if isinstance(value, tuple):
            return {"tuple": self.value(list(value))}
        if isinstance(value, slice | range):
            return {type(value).__name__: self.value([value.start, value.stop, value.step])}
        if isinstance(value, dict):
            return {"dict": [self.value(list(pair)) for pair in value.items()]}
        if isinstance(value, complex):
            return {"complex": self.value([value.real, value.imag])}
        return self._object(value)

    def _object(self, value: Any) -> Any:
        if isinstance(value, Variable):
            return {"var": self.name(value)}
        if isinstance(value, Block):
            return {"block": self.block(value)}
        if value is Ellipsis:
            return {"ellipsis": None}
        if isinstance(value, Place):
            return value._label
        if isinstance(value, np.ndarray) and value.dtype in dtypes.PUBLIC:
            return {"array": [value.dtype.name, list(value.shape), base64.b64encode(value.tobytes()).decode()]}
        if _INITIALIZERS.get(type(value).__name__) is type(value):
            return {"initializer": [type(value).__name__, self.value(vars(value))]}
        if isinstance(value, Recipe):
            try:
                return {"optimizer": self.value(value.description())}
            except TypeError as error:
                return self.unsaved(str(error))
        return self.unsaved(f"a Python {type(value).__name__}")

    def op(self, op: Operation) -> dict[str, Any]:
        if _catalog.find(op.type) is None:
            self.unsaved(f"the private op `{op.type}`")
        entry = {"op": op.type, "args": self.value(list(op.args)), "outputs": [self.name(v) for v in op.outputs]}
        optional = {
            "kwargs": {key: self.value(each) for key, each in op.kwargs.items()},
            "writes": [self.name(each) for each in op.writes],
            "no_grad": not op.grad_enabled,
            "role": op.role != "forward" and op.role,
        }
        return entry | {key: each for key, each in optional.items() if each}

    def block(self, block: Block) -> dict[str, Any]:
        inputs, ops = [self.name(each) for each in block.inputs], [self.op(op) for op in block.ops]
        return {"inputs": inputs, "ops": ops, "results": self.value(list(block.results))}


def _declaration(variable: Variable) -> dict[str, Any]:
    flags = [flag for attribute, flag in _FLAGS.items() if getattr(variable, attribute)]
    entry = {"name": variable.name, "dtype": variable._kind.name, "shape": list(variable._sizes)}
    entry |= {"flags": flags + ([] if is_stopped(variable) else ["gradient"])}
    return entry if variable._root is None else entry | {"aliases": variable._root.name}


def dumps(program: Program, strict: bool = True) -> bytes:
    """The graph, without weights. Unless `strict`, what cannot be saved is marked, and refused on loading."""
    writer = _Writer(strict)
    for variable in program.list_vars():
        if variable.is_data or variable.persistable:
            writer.name(variable)
    body = {"block": writer.block(program.global_block()), "signature": program.signature}
    ends = {part: [writer.name(each) for each in getattr(program, part)] for part in ("feeds", "fetches")}
    variables = [_declaration(each) for each in writer.variables.values()]
    document = {"format": FORMAT, "version": VERSION, **ends, "variables": variables, **body}
    return json.dumps(document, allow_nan=False, separators=(",", ":")).encode()


def written_by(op: Operation) -> list[Variable]:
    """The variables that a call reads and also changes in place."""
    changed = {each.name for each in op.changes()}
    return [each for each in op.reads() if each.name in changed]


def dump_call(op: Operation) -> str:
    """One call, for our dialect of PIR. Its operands are `op.reads()`; its results its own, then `written_by`."""
    writer = _Writer(strict=True)
    entry, ends = writer.op(op), {each.name for each in (*op.reads(), *op.results())}
    inner = [_declaration(each) for name, each in writer.variables.items() if name not in ends and op.blocks()]
    parts = {"reads": op.reads(), "written": written_by(op), "numbers": [v for v in op.reads() if v._is_number]}
    entry |= {part: [each.name for each in variables] for part, variables in parts.items()} | {"variables": inner}
    return json.dumps({key: each for key, each in entry.items() if each or key in ("args", "outputs")})


def is_known_call(description: str) -> bool:
    return _catalog.find(json.loads(description)["op"]) is not None


@_catalog.register("number_of")
def _number_of(x: Any) -> Any:
    return x if isinstance(x, int | float) else x.item()


def load_call(description: str, block: Block, inputs: Sequence[Variable], outputs: Sequence[Variable]) -> None:
    """Add the call that `dump_call` described. It writes to copies, since a graph assigns each variable once."""
    entry, reader = json.loads(description), _Reader(block.program)
    reader.renamed = dict(zip(entry.get("reads", ()), inputs, strict=True))
    for name in entry.get("numbers", ()):
        number = block.create_var(names.generate("number@"), (), dtypes.INT64, _is_number=True)
        block.append(_number_of, [reader.renamed[name]], outputs=[number])
        reader.renamed[name] = number
    own = [name for name in entry["outputs"] if name is not None]
    for name, copy in zip(entry.get("written", ()), outputs[len(own) :], strict=True):
        block.append("clone", [reader.renamed[name]], outputs=[copy])
        reader.renamed[name] = copy
    for each in entry.get("variables", ()):
        reader.declare({key: value for key, value in each.items() if key != "aliases"})
    reader.add(block, entry, 0, outputs[: len(own)])
    reader.check()


class _Reader:
    def __init__(self, host: Program | None = None) -> None:
        """What goes into an existing Program, `host`, gets new names there."""
        self.program, self.keeps_names, self.unknown = host or Program(), host is None, set[str]()
        self.renamed: dict[str, Variable] = {}

    def variable(self, name: str) -> Variable:
        if name not in self.renamed:
            raise ProgramError(f"it uses the variable {name!r}, which it does not declare")
        return self.renamed[name]

    def check(self) -> None:
        if self.unknown:
            raise ProgramError(
                f"it uses ops that this paddle_jax does not have: {', '.join(sorted(self.unknown))}"
            )

    def declare(self, entry: dict[str, Any]) -> None:
        flags = {attribute: True for attribute, flag in _FLAGS.items() if flag in entry["flags"]}
        if not isinstance(entry["name"], str) or entry["name"] in self.renamed:
            raise ProgramError(f"it declares {entry['name']!r} twice, or that is no name")
        variable = self.renamed[entry["name"]] = self.program.global_block().create_var(
            entry["name"] if self.keeps_names else names.generate("inner@"),
            entry["shape"],
            entry["dtype"],
            flags.pop("is_parameter", False),
            **flags,
        )
        set_stopped(variable, "gradient" not in entry["flags"])
        variable._root = self.variable(entry["aliases"]) if "aliases" in entry else None

    def value(self, saved: Any, block: Block, depth: int) -> Any:
        if depth > MAX_DEPTH:
            raise ProgramError(f"its blocks and arguments nest more than {MAX_DEPTH} levels deep")
        if isinstance(saved, list):
            return [self.value(each, block, depth + 1) for each in saved]
        if not isinstance(saved, dict):
            return saved
        ((tag, content),) = saved.items()
        if tag == "block":
            return self.fill(self.program.new_block(block), content, depth + 1)
        if tag == "var":
            return self.variable(content)
        if tag == "unsaved":
            raise ProgramError(f"it was saved without {content}; build the Program in Python instead")
        if tag not in _BUILDERS:
            raise ProgramError(f"it has an argument of the unknown kind {tag!r}")
        return _BUILDERS[tag](self.value(content, block, depth + 1))

    def add(self, block: Block, entry: dict[str, Any], depth: int, results: Sequence[Variable] = ()) -> None:
        function, role = _catalog.find(entry["op"]), entry.get("role", "forward")
        args = self.value(list(entry["args"]), block, depth)
        kwargs = {key: self.value(each, block, depth) for key, each in entry.get("kwargs", {}).items()}
        writes = [self.variable(name) for name in entry.get("writes", ())]
        self.renamed.update(zip(filter(None, entry["outputs"]), results))
        outputs = [None if name is None else self.variable(name) for name in entry["outputs"]]
        if role not in _ROLES:
            raise ProgramError(f"it has an op of the unknown role {role!r}")
        if function is None:
            self.unknown.add(entry["op"])
        block._add(Operation(entry["op"], function, args, kwargs, outputs, writes, not entry.get("no_grad"), role))  # type: ignore[arg-type]

    def fill(self, block: Block, saved: dict[str, Any], depth: int) -> Block:
        block.inputs = [self.variable(name) for name in saved["inputs"]]
        for entry in saved["ops"]:
            self.add(block, entry, depth)
        for variable in (*block.inputs, *(each for op in block.ops for each in op.results() if each.op is op)):
            variable.block = variable.block if variable.persistable else block
        block.results = self.value(list(saved["results"]), block, depth)
        return block


def _array(content: list[Any]) -> np.ndarray:
    dtype, shape, data = content
    return np.frombuffer(base64.b64decode(data, validate=True), dtypes.as_numpy(dtype)).reshape(shape).copy()


def _initializer(content: list[Any]) -> Any:
    initializer = object.__new__(_INITIALIZERS[content[0]])
    vars(initializer).update(content[1])
    return initializer


_BUILDERS: dict[str, Any] = {
    "array": _array,
    "complex": lambda parts: complex(*parts),
    "dict": dict,
    "dtype": lambda name: dtypes.PUBLIC[dtypes.as_numpy(name)],
    "ellipsis": lambda _: Ellipsis,
    "float": float,
    "initializer": _initializer,
    "optimizer": Recipe.from_description,
    "range": lambda parts: range(*parts),
    "scalar": lambda array: array[()],
    "slice": lambda parts: slice(*parts),
    "tuple": tuple,
}


def _read(document: dict[str, Any]) -> Program:
    if document["format"] != FORMAT or document["version"] != VERSION:
        raise ProgramError(
            f"it is version {document['version']} of {document['format']}, and this paddle_jax reads version "
            f"{VERSION}; upgrade it"
        )
    reader = _Reader()
    program = reader.program
    for entry in document["variables"]:
        reader.declare(entry)
    reader.fill(program.global_block(), document["block"], 0)
    reader.check()
    program.feeds, program.fetches = (
        [reader.variable(n) for n in document[part]] for part in ("feeds", "fetches")
    )
    program.signature = dict(document["signature"])
    return program


def loads(data: bytes) -> Program:
    """The Program that `dumps` wrote. A ProgramError's message completes "Cannot load the file: ..."."""
    if len(data) > MAX_BYTES:
        raise ProgramError(f"its graph is larger than {MAX_BYTES} bytes")
    try:
        return _read(json.loads(data))
    except ProgramError:
        raise
    except (
        ValueError,
        TypeError,
        LookupError,
        AttributeError,
        ArithmeticError,
        AssertionError,
        RecursionError,
    ) as error:
        raise ProgramError(f"it is damaged ({type(error).__name__}: {error})") from error


Program._dumps = dumps
