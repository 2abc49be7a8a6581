"""The table from the ops of the op set to the rules that write them in ONNX.

A rule takes the Graph, the op's operands in the order of its schema, and those attributes that it names. An
operand that is a list of integers comes as ints and 0-D Terms, and one that is a number as a number or a 0-D Term.
An attribute that the rule does not name must have its default, so none is ever ignored.
"""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from .._graph.opset.schema import schemas
from ._graph import Graph, Term, Unsupported

Rule = Callable[..., Any]

RULES: dict[str, Rule] = {}
# These change no result of inference. A result is cast to the dtype that its variable declares.
_IDLE = frozenset({"place", "dtype", "infer_flags", "momentum", "stable", "input_size", "hidden_size"})


def rule(names: str, table: dict[str, Rule] = RULES, **preset: Any) -> Callable[[Rule], Rule]:
    """Register a rule under op names that spaces separate."""

    def register(function: Rule) -> Rule:
        table.update(dict.fromkeys(names.split(), functools.partial(function, **preset)))
        return function

    return register


_parameters = functools.cache(lambda function: inspect.signature(function).parameters)


def _operand(g: Graph, role: str, given: Any) -> Any:
    if role.endswith("[]"):
        return None if given is None else g.ints(given)
    if role.endswith("()") and isinstance(given, Term):
        return given.data.item() if given.data is not None else given.reshape([]) if given.ndim else given
    return given


def apply(found: Rule, g: Graph, kind: str, operands: Sequence[Any], attributes: Mapping[str, Any]) -> Any:
    schema, taken = schemas()[kind], _parameters(found)
    takes_all, named = any(each.kind is each.VAR_KEYWORD for each in taken.values()), {}
    for name, value in attributes.items():
        if name in taken or (takes_all and name not in _IDLE):
            named[name] = value
        elif name not in _IDLE and [value] != schema.attributes[name][1:]:
            raise Unsupported(f"with {name}={value!r}")
    return found(g, *map(functools.partial(_operand, g), schema.operands, operands), **named)
