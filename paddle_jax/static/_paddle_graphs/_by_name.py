"""Runs one of Paddle's ops by its name, slots and attributes, for code that goes below the public API."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from ... import ops
from ..._core.access import is_stopped, set_stopped
from ..._core.dispatch import staging
from ..._core.tensor import Tensor
from .._program import leaves, transformed
from .._stager import required
from ._rules import RULES, Call, UnsupportedError, sources
from ._translation import dtype_of

_RULES = RULES["ProgramDesc"]


def exists(name: str) -> bool:
    return name in _RULES


def _made(leaf: Any) -> Any:
    if not isinstance(leaf, Call):
        return leaf
    args, kwargs = transformed(_made, (leaf.args, leaf.kwargs))
    stager = staging.stager()
    return leaf.function(*args, **kwargs) if stager is None else stager.call(leaf.function, args, kwargs)


def _operand(pattern: str, inputs: Mapping[str, Sequence[Tensor]], attributes: Mapping[str, Any]) -> Any:
    given = next((inputs[slot] for slot in sources(pattern) if slot in inputs), None)
    if given is None:
        return next((attributes[name] for name in sources(pattern) if name in attributes), None)
    return given if pattern.endswith("*") or (pattern[0] == "[" and len(given) > 1) else given[0]


def run(name: str, inputs: Mapping[str, Any], attributes: Mapping[str, Any]) -> dict[str, Any]:
    """The results by slot, in either mode. A slot of `inputs` holds a tensor, a list of them, or None."""
    rule = _RULES[name]
    filled = {slot: held for slot, each in inputs.items() if each is not None and (held := leaves(each))}
    slots = {slot for pattern in rule.operands for slot in sources(pattern)}
    options = {**attributes, **{slot: held[0] for slot, held in filled.items() if slot not in slots}}
    try:
        for key, value in options.items():
            if key not in rule.attributes and (key in filled or not rule.can_drop(key, value)):
                raise UnsupportedError(key)
        keywords = {rule.attributes[key]: value for key, value in options.items() if key in rule.attributes}
        if isinstance(keywords.get("dtype"), int):
            keywords["dtype"] = dtype_of(keywords["dtype"])
        call = rule.build(*(_operand(each, filled, attributes) for each in rule.operands), **keywords)
    except UnsupportedError as error:
        raise NotImplementedError(f"The op {name} does not support {error}.") from None
    results = _made(call)
    return dict(zip(rule.outputs, results if len(rule.outputs) > 1 else [results]))


def append(
    name: str, inputs: Mapping[str, Any], outputs: Mapping[str, Any], attributes: Mapping[str, Any]
) -> None:
    """Add the op to the Program, with its results in variables that the caller has made."""
    stager, results = required("append_op"), run(name, inputs, attributes)
    for slot in (slot for slot in outputs if slot in results):
        for variable, result in zip(leaves(outputs[slot]), leaves(results[slot]), strict=True):
            if variable.op is not None or variable.persistable or variable.is_data:
                ops.assign(result, variable)
                continue
            variable._retype(result._dims, result._kind)
            variable._known = result._known
            set_stopped(variable, is_stopped(result))
            stager.append(ops.assign, [result], [variable])
