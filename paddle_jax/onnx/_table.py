"""The table from the ops of a Program to the rules that write them in ONNX.

A rule takes the Graph, then the call's arguments, with Terms for tensors. Its positional-only parameters get the
leading arguments, and the others get those of their names, or the op's defaults. An argument that the rule does
not take must have its default value, so none is ever ignored.
"""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from .._core.dispatch.registry import meant
from ._graph import Graph, Term, Unsupported

Rule = Callable[..., Any]

RULES: dict[str, Rule] = {}
# These change no result.
_IDLE = frozenset({"name", "device", "place", "requires_grad", "pin_memory", "stop_gradient", "inplace"})
# Where a list of sizes may also be given as separate arguments.
_SPREAD_AT = {"reshape": 1, "permute": 1, "expand": 1, "tile": 1, "repeat": 1, "view": 1, "new_zeros": 1}
_SPREAD_AT |= {"new_ones": 1, "zeros": 0, "ones": 0, "empty": 0}


def rule(names: str, **preset: Any) -> Callable[[Rule], Rule]:
    """Register a rule under op names that spaces separate. "F." is short for "nn.functional."."""

    def register(function: Rule) -> Rule:
        for name in names.replace("F.", "nn.functional.").split():
            RULES[name] = functools.partial(function, **preset)
        return function

    return register


def _arguments(function: Rule, args: Sequence[Any], kwargs: Mapping[str, Any]) -> inspect.BoundArguments:
    signature, at = inspect.signature(function), _SPREAD_AT.get(function.__name__.rstrip("_"), len(args))
    if len(args) > at + 1 and isinstance(args[at + 1], int | np.integer | Term):
        args = [*args[:at], list(args[at:])]
    known = signature.parameters

    kwargs = {key if key in known else meant(function, key, known) or key: each for key, each in kwargs.items()}
    try:
        bound = signature.bind(*args, **kwargs)
    except TypeError as error:
        raise Unsupported(f"with these arguments ({error})") from None
    bound.apply_defaults()
    return bound


def apply(found: Rule, graph: Graph, function: Rule, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
    """Call the rule `found` for a call of `function`."""
    if inspect.isbuiltin(function):
        return found(graph, *args)
    bound, taken = _arguments(function, args, kwargs), inspect.signature(found).parameters
    count = sum(each.kind is each.POSITIONAL_ONLY for each in taken.values()) - 1
    leading, named = [], {}
    for position, (name, argument) in enumerate(bound.arguments.items()):
        parameter = bound.signature.parameters[name]
        if position < count:
            leading.append(argument)
        elif name in taken:
            named[name] = argument
        elif parameter.kind is parameter.VAR_KEYWORD and argument.keys() <= _IDLE:
            continue
        elif name not in _IDLE and (isinstance(argument, Term | np.ndarray) or argument != parameter.default):
            raise Unsupported(f"with the argument `{name}`")
    return found(graph, *leading, **named)
