"""Rules for arithmetic, comparisons, logic and activations."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from typing import Any

from .._core import dtypes
from ._graph import Graph, Term, Unsupported
from ._table import rule
from ._windows import with_bias

_NODES = """Exp Log Sqrt Reciprocal Erf Sigmoid Sin Cos Tan Asin Acos Atan Sinh Cosh Tanh Asinh Acosh Atanh Abs
Sign Relu Softsign maximum=Max minimum=Min equal=Equal less_than=Less less_equal=LessOrEqual greater_than=Greater
greater_equal=GreaterOrEqual elementwise_pow=Pow"""
for _entry in _NODES.split():
    rule(_entry.partition("=")[0].lower(), kind=_entry.rpartition("=")[2])(lambda g, *x, kind: g.node(kind, *x))
for _kind in ("And", "Or", "Xor", "Not"):
    rule(f"logical_{_kind.lower()}", kind=_kind)(
        lambda g, *operands, kind: g.node(kind, *(each.astype(dtypes.BOOL) for each in operands))
    )
for _kind in ("Floor", "Ceil", "Round"):
    rule(_kind.lower(), kind=_kind)(lambda g, x, kind: g.node(kind, x) if x.dtype in dtypes.FLOATS else x)

_FORMS: dict[str, Callable[..., Any]] = {
    "add": lambda g, x, y: g.Or(x, y) if x.dtype == dtypes.BOOL else with_bias(g, x, y),
    "multiply": lambda g, x, y: g.And(x, y) if x.dtype == dtypes.BOOL else x * y,
    "subtract": lambda g, x, y: x - y,
    "floor_divide": lambda g, x, y: x // y,
    "remainder": lambda g, x, y: operator.mod(x, y),
    "not_equal": lambda g, x, y: g.Not(g.Equal(x, y)),
    "pow": lambda g, x, y: x * x if y == 2 else g.Pow(x, y),
    "square": lambda g, x: x * x,
    "trunc": lambda g, x: g.where(x < 0, g.Ceil(x), g.Floor(x)) if x.dtype in dtypes.FLOATS else x,
    "rsqrt": lambda g, x: g.Reciprocal(g.Sqrt(x)),
    "log2": lambda g, x: g.Log(x) / math.log(2),
    "log10": lambda g, x: g.Log(x) / math.log(10),
    "log1p": lambda g, x: g.Log(x + 1),
    "expm1": lambda g, x: g.Exp(x) - 1,
    "isfinite": lambda g, x: g.Abs(x) < math.inf,
    "bitwise_not": lambda g, x: -1 - x,
    "assign": lambda g, x: x,
    "cast": lambda g, x, dtype: x.astype(dtype),
    "clip": lambda g, x, low, high: g.Clip(x, g.term(low, x.dtype), g.term(high, x.dtype)),
    "relu6": lambda g, x: g.Clip(x, 0, 6),
    "hardtanh": lambda g, x, t_min, t_max: g.Clip(x, t_min, t_max),
    "leaky_relu": lambda g, x, negative_slope: g.LeakyRelu(x, alpha=float(negative_slope)),
    "elu": lambda g, x, alpha: g.Elu(x, alpha=float(alpha)),
    "celu": lambda g, x, alpha: g.Celu(x, alpha=float(alpha)),
    "selu": lambda g, x, scale, alpha: g.Selu(x, alpha=float(alpha), gamma=float(scale)),
    "hardsigmoid": lambda g, x, slope, offset: g.HardSigmoid(x, alpha=float(slope), beta=float(offset)),
    "hardswish": lambda g, x: x * g.HardSigmoid(x, alpha=1 / 6, beta=0.5),
    "silu swish": lambda g, x: x * g.Sigmoid(x),
    "mish": lambda g, x, **_: x * g.Tanh(g.Softplus(x)),
    "logsigmoid": lambda g, x: -g.Softplus(-x),
    "tanh_shrink": lambda g, x: x - g.Tanh(x),
    "softshrink": lambda g, x, threshold: g.Shrink(x, lambd=float(threshold), bias=float(threshold)),
    "thresholded_relu": lambda g, x, threshold, value: g.where(x > threshold, x, value),
    "softplus": lambda g, x, beta, threshold: g.where(x * beta > threshold, x, g.Softplus(x * beta) / beta),
}
for _names, _form in _FORMS.items():
    rule(_names)(_form)


@rule("softmax", kind="Softmax")
@rule("log_softmax", kind="LogSoftmax")
def _softmax(g: Graph, x: Term, kind: str, axis: int) -> Any:
    return g.node(kind, x, axis=x.axis(axis)) if x.ndim else g.node(kind, x.unsqueeze(0), axis=0).squeeze(0)


@rule("divide")
def _divide(g: Graph, x: Term, y: Term) -> Any:
    """ONNX Runtime's fusion of `1 / y * z` can break a graph."""
    is_one = x.data is not None and not x.ndim and x.data == 1 and x.dtype in dtypes.FLOATS
    return g.Reciprocal(y) if is_one else x / y


@rule("atan2")
def _atan2(g: Graph, y: Term, x: Term) -> Any:
    angle = g.where(g.Equal(y, 0), 0, g.Atan(y / x))
    return g.where(x < 0, g.where(y < 0, angle - math.pi, angle + math.pi), angle)


@rule("gelu")
def _gelu(g: Graph, x: Term, approximate: bool) -> Any:
    if approximate:
        return x * 0.5 * (g.Tanh((x + x * x * x * 0.044715) * math.sqrt(2 / math.pi)) + 1)
    return x * (g.Erf(x / math.sqrt(2)) + 1) * 0.5


@rule("prelu")
def _prelu(g: Graph, x: Term, weight: Term, data_format: str, mode: str) -> Any:
    trailing = x.ndim - 2 if data_format == "NCHW" else 0
    return g.PRelu(x, weight.reshape([] if mode == "all" else [-1] + [1] * trailing))


@rule("scale")
def _scale(g: Graph, x: Term, scale: Any, bias: float, bias_after_scale: bool) -> Any:
    factor = scale.astype(x.dtype) if isinstance(scale, Term) else scale
    return x * factor + bias if bias_after_scale else (x + bias) * factor


@rule("where")
def _where(g: Graph, *operands: Term) -> Term:
    """Paddle's op needs operands of one shape, and ONNX's broadcasts them itself."""
    result = g.where(*(each if each.narrow is None else each.narrow for each in operands))
    return result if any(each.narrow is None for each in operands) else result.expand(operands[0].sizes())


@rule("dropout")
def _dropout(g: Graph, x: Term, seed_tensor: None, p: Any, is_test: bool, mode: str) -> Any:
    if not is_test and p:
        raise Unsupported("in training mode")
    return x * (1 - p) if mode == "downgrade_in_infer" else x
