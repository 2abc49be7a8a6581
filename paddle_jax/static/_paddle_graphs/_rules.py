"""The table of Paddle's ops. A rule is declared by its names and its signature:

    direct("topk / top_k_v2", "X (K|k) ; axis largest sorted -> Out Indices", ops.topk)

- Names: PIR's, then after the slash ProgramDesc's, if they differ.
- Operands, in PIR's order and under ProgramDesc's slot names: `X` is a tensor, `X*` a list of tensors, `(X)` a
  number and `[X]` a list of integers. The last two are plain values if they are constant, and otherwise tensors.
  Of `A|B|c`, the first input or attribute that is given counts.
- Attributes, after the semicolon, become keyword arguments; so do a function's keyword-only parameters.
  `ours=theirs|older` renames one, and `-name` marks one that cannot change the result. The
  keyword `result_dtype` gets the dtype that the file declares for the first output.
- Outputs, after the arrow, in PIR's order. Further ones, which only Paddle's backward ops read, are not computed.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from .. import _catalog

Function = TypeVar("Function", bound=Callable[..., Any])

# Attributes that choose among Paddle's kernels or devices, or that only annotate an op.
_HINTS = """op_role op_role_var op_namescope op_device struct_name name place place_type force_cpu is_test
use_cudnn use_mkldnn use_onednn mkldnn_data_type onednn_data_type use_quantizer use_addto exhaustive_search
workspace_size_MB with_quant_attr out_threshold skip_quant Scale_in Scale_in_eltwise Scale_weights Scale_out
Scale_x Scale_y scale_in scale_out fuse_brelu_threshold stop_gradient persistable origin_id chunk_id infer_flags
in_dtype use_pinned_memory pd_op.impl_type is_guard quantization_type bit_length activation_bits weight_bits
quantize_weight_bits"""
HINTS = frozenset(_HINTS.split())


class UnsupportedError(Exception):
    """A rule met a setting that it cannot honour. The message names the setting."""


@dataclass
class Call:
    """An op to add to the Program. Calls among its arguments are added first."""

    function: Callable[..., Any]
    args: Sequence[Any]
    kwargs: dict[str, Any]
    # Its elements, if they are known and few.
    value: list[Any] | None = None
    # For a call inside another, whose result the file does not describe.
    shape: Sequence[int] | None = None
    # Further fields of the Operation.
    details: dict[str, Any] = field(default_factory=dict)


def call(function: Callable[..., Any], *args: Any, **kwargs: Any) -> Call:
    return Call(function, args, kwargs)


@dataclass
class Rule:
    build: Callable[..., Call]
    operands: list[str]
    outputs: list[str]
    # From the names in files to the parameters of `build`.
    attributes: dict[str, str] = field(default_factory=dict)
    ignored: set[str] = field(default_factory=set)

    def can_drop(self, attribute: str, value: Any) -> bool:
        return not value or attribute in self.ignored or attribute in HINTS or attribute.endswith("_threshold")


def sources(operand: str) -> list[str]:
    return operand.strip("[]()*").split("|")


RULES: dict[str, dict[str, Rule]] = {"PIR": {}, "ProgramDesc": {}}


def _add(names: str, signature: str, build: Callable[..., Call], keywords: Sequence[str] = ()) -> None:
    inputs, arrow, outputs = signature.partition("->")
    operands, _, attributes = inputs.partition(";")
    rule = Rule(build, operands.split(), outputs.split() if arrow else ["Out"], {name: name for name in keywords})
    for entry in attributes.split():
        ours, _, theirs = entry.partition("=")
        if entry.startswith("-"):
            rule.ignored.add(entry[1:])
        else:
            rule.attributes.update(dict.fromkeys([ours, *filter(None, theirs.split("|"))], ours))
    rule.ignored.update(name for operand in rule.operands for name in sources(operand))
    new, slash, old = names.partition("/")
    RULES["PIR"].update(dict.fromkeys(new.split(), rule))
    RULES["ProgramDesc"].update(dict.fromkeys((old if slash else new).split(), rule))


def _keywords(function: Callable[..., Any]) -> list[str]:
    parameters = inspect.signature(function).parameters
    return [name for name, each in parameters.items() if each.kind is each.KEYWORD_ONLY]


def _calling(function: Callable[..., Any]) -> Callable[..., Call]:
    return lambda *args, **kwargs: Call(function, args, kwargs)


def direct(names: str, signature: str, function: Callable[..., Any]) -> None:
    """The op is one call of a public function."""
    _add(names, signature, _calling(function))


def rewrite(names: str, signature: str) -> Callable[[Function], Function]:
    """The function runs at load, on Variables, and returns the Call that stands for the op."""

    def add(function: Function) -> Function:
        _add(names, signature, function, _keywords(function))
        return function

    return add


def runtime_op(function: Function) -> Function:
    """Give a function of eager tensors the name under which saved Programs call it."""
    return _catalog.register(f"paddle.{function.__name__.lstrip('_')}")(function)


def composite(names: str, signature: str) -> Callable[[Function], Function]:
    """The function is an op of its own, which runs with the Program and so sees real sizes."""

    def add(function: Function) -> Function:
        _add(names, signature, _calling(runtime_op(function)), _keywords(function))
        return function

    return add
