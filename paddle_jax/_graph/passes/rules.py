"""The tables of rules that put a call, or an op, into the op set whole.

A rule takes the Builder, then arguments under the names of the function's parameters, with Terms for tensors. It
does not apply unless the arguments that it does not take have their defaults, so none is ever ignored. One that
raises Unsupported leaves the work to the next level: from a call to its ops, and from an op to JAX's primitives.
"""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Mapping
from typing import Any

from .builder import Builder, Term, Unsupported

Rule = Callable[..., Any]

# By the name of a call in a Program. These are for functions whose Python reads sizes or values.
CALLS: dict[str, Rule] = {}
# By the name of an `@op` function. Its arguments are sorted out: promoted, and with attributes as plain values.
OPS: dict[str, Rule] = {}
# These change no result.
_IDLE = frozenset({"name", "device", "place", "requires_grad", "pin_memory", "stop_gradient"})


def _into(table: dict[str, Rule], names: str, /, **preset: Any) -> Callable[[Rule], Rule]:
    def register(function: Rule) -> Rule:
        for name in names.replace("F.", "nn.functional.").split():
            table[name] = functools.partial(function, **preset)
        return function

    return register


call_rule, op_rule = functools.partial(_into, CALLS), functools.partial(_into, OPS)
_parameters = functools.cache(lambda function: inspect.signature(function).parameters)


def apply(rule: Rule, g: Builder, arguments: Mapping[str, Any], defaults: Mapping[str, Any]) -> Any:
    """Positional-only parameters get the leading arguments, whatever their names."""
    taken, leading, named = _parameters(rule), list[Any](), {}
    count = sum(each.kind is each.POSITIONAL_ONLY for each in taken.values()) - 1
    takes_all = any(each.kind is each.VAR_KEYWORD for each in taken.values())
    for name, argument in arguments.items():
        if len(leading) < count:
            leading.append(argument)
        elif name in taken or (takes_all and name not in _IDLE):
            named[name] = argument
        elif name not in _IDLE and not _is_default(argument, defaults[name]):
            raise Unsupported(f"the argument `{name}`")
    return rule(g, *leading, **named)


def _is_default(argument: Any, default: Any) -> bool:
    return argument is default or (type(argument) in (int, float, str, bool) and argument == default)


def need(condition: Any, what: str = "these arguments") -> None:
    if not condition:
        raise Unsupported(what)


def ints(g: Builder, given: Any) -> list[Any]:
    """Sizes, from a number, a tensor, or a sequence of those."""
    if isinstance(given, Term):
        return list(g.sizes_in(given).flat)
    if isinstance(given, list | tuple | range):
        return [size for each in given for size in ints(g, each)]
    return given.ravel().tolist() if hasattr(given, "ravel") else [given]


def number(given: Any) -> Any:
    """A constant as a Python number, and anything else as it is."""
    is_constant = isinstance(given, Term) and given.data is not None and given.data.size == 1
    return given.data.item() if is_constant else given
