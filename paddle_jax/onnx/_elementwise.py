"""Rules for arithmetic, comparisons, logic and activations."""

from __future__ import annotations

import functools
import math
import operator
from collections.abc import Callable
from typing import Any

import ml_dtypes
import numpy as np

from .._core import dtypes
from ._graph import Graph, Term, Unsupported, fixed
from ._table import rule


def _as_number(value: Any) -> Any:
    """A Python number of the kind that `value` stands for, or None for a tensor."""
    if isinstance(value, Term):
        return value.dtype.type(0).item() if value.is_number else None
    if isinstance(value, np.ndarray | list | tuple):
        return None
    return value.item() if isinstance(value, np.generic) else value


def promoted(g: Graph, x: Any, y: Any) -> tuple[Term, Term]:
    """Two operands in the dtype in which they meet in eager mode."""
    numbers, a, b = (_as_number(x), _as_number(y)), g.term(x), g.term(y)
    if numbers[1] is not None:
        first = dtypes.FLOAT32 if isinstance(numbers[0], float) else a.dtype
        dtype = dtypes.promote_scalar(first, numbers[1])
    elif numbers[0] is not None:
        dtype = dtypes.promote_scalar(b.dtype, numbers[0])
    else:
        dtype = dtypes.promote_tensors("export", a.dtype, not a.ndim, b.dtype, not b.ndim)
    return a.astype(dtype), b.astype(dtype)


def floating(x: Term) -> Term:
    return x if x.dtype in dtypes.INEXACT else x.astype(dtypes.FLOAT32)


def scalar(g: Graph, value: Any, dtype: np.dtype) -> Any:
    """A number as it is, or a one-element tensor as a 0-D Term of `dtype`."""
    if not isinstance(value, Term):
        return fixed(value)
    return (value.reshape([]) if value.ndim else value).astype(dtype)


def _logical(kind: str) -> Callable[[Term, Term], Term]:
    def apply(x: Term, y: Term) -> Any:
        if x.dtype != dtypes.BOOL:
            raise Unsupported("on integers")
        return x.graph.node(kind, x, y)

    return apply


def _power(x: Term, y: Term) -> Any:
    return x * x if y.data is not None and not y.ndim and y.data == 2 else x.graph.Pow(x, y)


# By the name of the operator, then of the function.
_BINARY: dict[tuple[str, str], Callable[[Term, Term], Any]] = {
    ("add", ""): operator.add,
    ("sub", ""): operator.sub,
    ("mul", "multiply"): operator.mul,
    ("truediv", "true_divide"): lambda x, y: floating(x) / floating(y),
    ("div", ""): lambda x, y: floating(x) / floating(y),
    ("floordiv", "floor_divide"): operator.floordiv,
    ("mod", "remainder"): operator.mod,
    ("pow", "pow"): _power,
    ("max", "maximum"): lambda x, y: x.graph.Max(x, y),
    ("min", "minimum"): lambda x, y: x.graph.Min(x, y),
    ("eq", "equal"): lambda x, y: x.graph.Equal(x, y),
    ("ne", "not_equal"): lambda x, y: x.graph.Not(x.graph.Equal(x, y)),
    ("lt", "less_than"): operator.lt,
    ("le", "less_equal"): operator.le,
    ("gt", "greater_than"): operator.gt,
    ("ge", "greater_equal"): operator.ge,
    ("and", "bitwise_and"): _logical("And"),
    ("or", "bitwise_or"): _logical("Or"),
    ("xor", "bitwise_xor"): _logical("Xor"),
}


def _binary(g: Graph, x: Any, y: Any, /, form: Any, reflected: bool = False) -> Any:
    a, b = promoted(g, *((y, x) if reflected else (x, y)))
    if a.dtype == dtypes.BOOL and form in (operator.add, operator.mul):
        return g.Or(a, b) if form is operator.add else g.And(a, b)
    return form(a, b)


def _between_numbers(g: Graph, x: Any, y: Any, /, form: Any, divides: bool) -> Term:
    a, b = g.term(x), g.term(y)
    dtype = np.result_type(a.dtype, b.dtype, dtypes.FLOAT64 if divides else dtypes.INT64)
    result: Term = form(a.astype(dtype), b.astype(dtype))
    result.is_number = True
    return result


for (_operator, _function), _form in _BINARY.items():
    rule(f"{_function} Tensor.__{_operator}__", form=_form)(_binary)
    rule(f"Tensor.__r{_operator}__", form=_form, reflected=True)(_binary)
    rule(f"number.{_operator}", form=_form, divides=_operator == "truediv")(_between_numbers)


@rule("add", form=operator.add)
@rule("subtract", form=operator.sub)
def _add(g: Graph, x: Any, y: Any, /, form: Any, alpha: Any) -> Any:
    return _binary(g, x, y if fixed(alpha) == 1 else _binary(g, y, alpha, operator.mul), form)


@rule("divide")
def _divide(g: Graph, x: Any, y: Any, /, rounding_mode: str | None) -> Any:
    a, b = promoted(g, x, y)
    if rounding_mode is None:
        return floating(a) / floating(b)
    return a // b if rounding_mode == "floor" else _truncated(g, a / b)


@rule("logical_and", kind="And")
@rule("logical_or", kind="Or")
@rule("logical_xor", kind="Xor")
def _logic(g: Graph, x: Any, y: Any, /, kind: str) -> Any:
    return g.node(kind, g.term(x, dtypes.BOOL), g.term(y, dtypes.BOOL))


def _truncated(g: Graph, x: Term, /) -> Any:
    return g.where(x < 0, g.Ceil(x), g.Floor(x)) if x.dtype in dtypes.FLOATS else x


def _mapped(g: Graph, x: Term, /, kind: str) -> Any:
    return g.node(kind, floating(x))


def _rounded(g: Graph, x: Term, /, kind: str) -> Any:
    return g.node(kind, x) if x.dtype in dtypes.FLOATS else x


for (
    _kind
) in "Exp Log Sqrt Reciprocal Erf Sigmoid Sin Cos Tan Asin Acos Atan Sinh Cosh Tanh Asinh Acosh Atanh".split():  # noqa: SIM905
    rule(_kind.lower(), kind=_kind)(_mapped)
for _kind in ("Floor", "Ceil", "Round"):
    rule(_kind.lower(), kind=_kind)(_rounded)

_UNARY: dict[str, Callable[..., Any]] = {
    "abs": lambda g, x, /: g.Abs(x),
    "neg": lambda g, x, /: -x,
    "sign": lambda g, x, /: g.Sign(x),
    "square": lambda g, x, /: x * x,
    "trunc": _truncated,
    "rsqrt": lambda g, x, /: g.Reciprocal(g.Sqrt(floating(x))),
    "log2": lambda g, x, /: g.Log(floating(x)) / math.log(2),
    "log10": lambda g, x, /: g.Log(floating(x)) / math.log(10),
    "log1p": lambda g, x, /: g.Log(floating(x) + 1),
    "expm1": lambda g, x, /: g.Exp(floating(x)) - 1,
    "isnan": lambda g, x, /: g.IsNaN(floating(x)),
    "isinf": lambda g, x, /: g.IsInf(floating(x)),
    "isfinite": lambda g, x, /: g.Abs(floating(x)) < math.inf,
    "truth": lambda g, x, /, negate: g.Xor(x.astype(dtypes.BOOL).reshape([]), negate),
    "logical_not": lambda g, x, /: g.Not(x.astype(dtypes.BOOL)),
    "bitwise_not": lambda g, x, /: g.Not(x) if x.dtype == dtypes.BOOL else -1 - x,
    "clone positive paddle.same Tensor.detach Tensor.contiguous": lambda g, x, /: x,
    "cast Tensor.astype": lambda g, x, dtype, /: x.astype(dtype),
    "add_n": lambda g, terms, /: terms if isinstance(terms, Term) else functools.reduce(operator.add, terms),
    "lerp": lambda g, x, y, weight, /: x + (y - x) * weight,
    "stanh": lambda g, x, /, scale_a, scale_b: g.Tanh(x * scale_a) * scale_b,
    "F.relu": lambda g, x, /: g.Relu(x),
    "F.relu6": lambda g, x, /: g.Clip(x, 0, 6),
    "F.hardtanh": lambda g, x, /, min, max: g.Clip(x, min, max),
    "F.leaky_relu": lambda g, x, /, negative_slope: g.LeakyRelu(x, alpha=float(fixed(negative_slope))),
    "F.elu": lambda g, x, /, alpha: g.Elu(x, alpha=float(fixed(alpha))),
    "F.celu": lambda g, x, /, alpha: g.Celu(x, alpha=float(fixed(alpha))),
    "F.selu": lambda g, x, /, scale, alpha: g.Selu(x, alpha=float(alpha), gamma=float(scale)),
    "F.hardsigmoid": lambda g, x, /, slope, offset: g.HardSigmoid(x, alpha=float(slope), beta=float(offset)),
    "F.hardswish": lambda g, x, /: x * g.HardSigmoid(x, alpha=1 / 6, beta=0.5),
    "F.silu F.swish": lambda g, x, /: x * g.Sigmoid(x),
    "F.mish": lambda g, x, /: x * g.Tanh(g.Softplus(x)),
    "F.softsign": lambda g, x, /: g.Softsign(x),
    "F.log_sigmoid": lambda g, x, /: -g.Softplus(-x),
    "F.tanhshrink": lambda g, x, /: x - g.Tanh(x),
    "F.hardshrink": lambda g, x, /, threshold: g.Shrink(x, lambd=float(threshold)),
    "F.softshrink": lambda g, x, /, threshold: g.Shrink(x, lambd=float(threshold), bias=float(threshold)),
    "F.thresholded_relu": lambda g, x, /, threshold, value: g.where(x > threshold, x, value),
    "F.softplus": lambda g, x, /, beta, threshold: g.where(x * beta > threshold, x, g.Softplus(x * beta) / beta),
}
for _names, _form in _UNARY.items():
    rule(_names)(_form)


@rule("atan2")
def _atan2(g: Graph, y: Term, x: Term, /) -> Any:
    y, x = map(floating, promoted(g, y, x))
    angle = g.where(g.Equal(y, 0), 0, g.Atan(y / x))
    return g.where(x < 0, g.where(y < 0, angle - math.pi, angle + math.pi), angle)


@rule("logit")
def _logit(g: Graph, x: Term, /, eps: float | None) -> Any:
    x = g.Clip(x, eps, 1 - eps) if eps else x
    return g.Log(x / (1 - x))


@rule("F.gelu")
def _gelu(g: Graph, x: Term, /, approximate: Any) -> Any:
    if approximate in (True, "tanh"):
        return x * 0.5 * (g.Tanh((x + x * x * x * 0.044715) * math.sqrt(2 / math.pi)) + 1)
    return x * (g.Erf(x / math.sqrt(2)) + 1) * 0.5


@rule("F.prelu")
def _prelu(g: Graph, x: Term, weight: Term, /, data_format: str) -> Any:
    trailing = x.ndim - 2 if data_format[1] == "C" else 0
    return g.PRelu(x, weight.reshape([] if math.prod(weight.shape) == 1 else [-1] + [1] * trailing))


@rule("F.glu")
def _glu(g: Graph, x: Term, /, axis: int) -> Any:
    value, gate = g.Split(x, axis=axis, outputs=2)
    return value * g.Sigmoid(gate)


@rule("F.swiglu")
def _swiglu(g: Graph, x: Term, y: Term | None, /) -> Any:
    gate, value = g.Split(x, axis=-1, outputs=2) if y is None else (x, y)
    return gate * g.Sigmoid(gate) * value


@rule("F.softmax", kind="Softmax")
@rule("F.log_softmax", kind="LogSoftmax")
@rule("softmax", kind="Softmax")
def _softmax(g: Graph, x: Term, axis: Any, /, kind: str, dtype: Any) -> Any:
    axis = int(x.ndim not in (0, 1, 3)) if axis is None else axis
    return g.node(kind, g.term(x, dtype), axis=x.axis(axis))


@rule("scale")
def _scale(g: Graph, x: Term, /, scale: Any, bias: Any, bias_after_scale: bool) -> Any:
    factor, shift = (scalar(g, each, x.dtype) for each in (scale, bias))
    return x * factor + shift if bias_after_scale else (x + shift) * factor


@rule("increment")
def _increment(g: Graph, x: Term, /, value: float) -> Any:
    return x + value


@rule("clip")
def _clip(g: Graph, x: Term, /, min: Any, max: Any) -> Any:
    given = [each for each in (min, max) if each is not None]
    x = floating(x) if any(g.term(each).dtype in dtypes.FLOATS for each in given) else x
    limits = ml_dtypes.finfo(x.dtype) if x.dtype in dtypes.FLOATS else np.iinfo(x.dtype)
    return g.Clip(
        x, *(scalar(g, own if v is None else v, x.dtype) for v, own in [(min, limits.min), (max, limits.max)])
    )


@rule("where")
def _where(g: Graph, condition: Term, /, x: Any, y: Any) -> Any:
    if x is None:
        return [g.Gather(g.NonZero(condition), np.int64(axis)) for axis in range(condition.ndim)]
    return g.where(condition, *promoted(g, x, y))


@rule("masked_fill")
def _masked_fill(g: Graph, x: Term, mask: Term, value: Any, /) -> Any:
    return g.where(mask.astype(dtypes.BOOL), g.term(value, x.dtype), x)


@rule("F.dropout F.dropout1d F.dropout2d F.dropout3d F.alpha_dropout F.feature_alpha_dropout")
def _dropout(
    g: Graph, x: Term, /, p: Any, training: bool, mode: str = "", axis: Any = None, data_format: str = ""
) -> Any:
    if training and p:
        raise Unsupported("in training mode")
    return x * (1 - fixed(p)) if mode == "downscale_in_infer" else x
