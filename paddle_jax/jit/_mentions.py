"""The names that a function's bytecode uses, with those of the functions inside it."""

import dis
import functools
import itertools
import re
from collections.abc import Iterator
from types import CodeType
from typing import NamedTuple

from ._rewriting import CLASS_TESTS

# The builtins and attributes through which code reaches attributes without naming them.
REFLECTING = frozenset({"getattr", "hasattr", "setattr", "delattr", "vars", "dir"})
_REFLECTING_ATTRIBUTES = frozenset({"__dict__", "__getattribute__", "__getattr__"})
_VARIABLES = ("LOAD_FAST", "LOAD_FAST_BORROW", "LOAD_DEREF", "LOAD_GLOBAL")
_CONSTANTS = ("LOAD_CONST", "LOAD_SMALL_INT")
_OPERANDS = (*_VARIABLES, "LOAD_ATTR", "BUILD_TUPLE")
_CALLS = ("PRECALL", "CALL", "LOAD_SUPER_ATTR")
ANY_CLASS = ""


class Mentions(NamedTuple):
    variables: frozenset[str]
    attributes: frozenset[str]
    # The variables that it neither calls nor hands on: it takes their attributes, or asks `isinstance`.
    inert: frozenset[str]
    sets_attributes: bool
    # Each module, and the number of dots before it.
    imports: frozenset[tuple[str, int]]
    # Each way of making up a name, and the class of the objects that it is used on.
    reflections: frozenset[tuple[str, str]]


def fields(template: str) -> list[str]:
    """The attributes that `template.format` takes."""
    return [name for path in re.findall(r"{\w*\.([\w.]+)", template) for name in path.split(".")]


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes(constant)


def _literal_name(arguments: list[dis.Instruction]) -> str | None:
    """The name in what follows the `getattr` of `getattr(a.b, "name", None)`; None for any other form."""
    rest = list(itertools.dropwhile(lambda step: step.opname == "LOAD_ATTR", arguments[1:]))
    constants = list(itertools.takewhile(lambda step: step.opname in _CONSTANTS, rest))
    is_whole = any(step.opname in _CALLS for step in rest[len(constants) : len(constants) + 1])
    is_plain = arguments[0].opname in _VARIABLES
    return str(constants[0].argval) if is_plain and constants and is_whole else None


def _inert(steps: list[dis.Instruction]) -> frozenset[str]:
    loads = {position for position, step in enumerate(steps) if step.opname == "LOAD_GLOBAL"}
    kept = {position for position in loads if steps[position + 1].opname in ("LOAD_ATTR", "LOAD_METHOD")}
    for start in (position + 1 for position in loads if steps[position].argval in CLASS_TESTS):
        end = start
        while steps[end].opname in _OPERANDS and "NULL" not in steps[end].argrepr:
            end += 1
        kept.update(range(start, end) if steps[end].opname in _CALLS else ())
    return frozenset(steps[each].argval for each in loads) - {steps[each].argval for each in loads - kept}


def _is_self(step: dis.Instruction, end: int) -> bool:
    """One instruction may load two variables, of which `end` picks one."""
    name = step.argval[end] if isinstance(step.argval, tuple) and step.argval else step.argval
    return step.opname.startswith(("LOAD_FAST", "LOAD_DEREF")) and name in ("self", "cls")


@functools.lru_cache(maxsize=1024)
def mentions(code: CodeType) -> Mentions:
    variables, attributes = set[str](), set[str]()
    imports, reflections = set[tuple[str, int]](), set[tuple[str, str]]()
    owner = code.co_qualname.rpartition(".")[0]
    owner = ANY_CLASS if owner.endswith("<locals>") else owner
    # A special method deals with its own kind, whatever it calls them.
    other = owner if code.co_name.startswith("__") and code.co_name != "__init__" else ANY_CLASS
    steps = [step for each in _codes(code) for step in dis.get_instructions(each) if step.opname != "EXTENDED_ARG"]
    for position, step in enumerate(steps):
        if step.opname == "LOAD_GLOBAL" and step.argval in REFLECTING:
            following = steps[position + 1 : position + 12]
            if (name := _literal_name(following)) is not None:
                attributes.add(name)
            else:
                is_own = _is_self(following[0], 0) and following[1].opname != "LOAD_ATTR"
                reflections.add((step.argval, owner if is_own else other))
        if step.opname == "IMPORT_NAME":
            imports.add((step.argval, steps[position - 2].argval))
        elif step.opname == "LOAD_CONST" and isinstance(step.argval, str):
            attributes.update(fields(step.argval))
        elif step.opname == "MATCH_CLASS":
            attributes.update(steps[position - 1].argval)
            reflections.update([("match", ANY_CLASS)] if step.arg else ())
        elif step.opcode in dis.hasname:
            (variables if step.opname.endswith(("_GLOBAL", "_NAME", "_GLOBALS")) else attributes).add(step.argval)
            if step.argval in _REFLECTING_ATTRIBUTES:
                reflections.add((step.argval, owner if _is_self(steps[position - 1], -1) else other))
    stores = {step.argval for step in steps if step.opname in ("STORE_ATTR", "DELETE_ATTR")} - {"stop_gradient"}
    sets = bool(stores or variables & {"setattr", "delattr"})
    return Mentions(
        frozenset(variables),
        frozenset(attributes),
        _inert(steps),
        sets,
        frozenset(imports),
        frozenset(reflections),
    )
