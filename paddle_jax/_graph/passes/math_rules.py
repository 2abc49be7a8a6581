"""Rules for arithmetic, activations, reductions, products, orders and random draws."""

from __future__ import annotations

import dataclasses
import functools
import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..._core.dtypes import BOOL, FLOAT32, FLOAT64, FLOATS, INT64, as_numpy
from ..._core.ir import dim
from . import control_flow
from .builder import Builder, Term, Type, broadcast, is_fixed, replaced
from .primitives import RULES, order, take_along
from .rules import call_rule, ints, need, number, op_rule


def _single(attributes: dict[str, str], g: Builder, x: Term, /, kind: str, **given: Any) -> Any:
    """An op of one real tensor. `attributes` maps the function's parameters to Paddle's names."""
    need(x.dtype in FLOATS and given.keys() == attributes.keys())
    return g.op(kind, x, **{attributes[name]: each for name, each in given.items()})


_SINGLE = """exp; expm1; sqrt; rsqrt; log; log1p; log2; log10; sin; cos; tan; sinh; cosh; tanh; asin; acos; atan;
asinh; acosh; atanh; reciprocal; sigmoid; square; abs; floor; ceil; erf; erfinv; i0; i0e; i1; i1e; lgamma; digamma;
relu; relu6; swish; silu; softsign; hardswish; log_sigmoid=logsigmoid; tanhshrink=tanh_shrink;
leaky_relu negative_slope;
elu alpha; selu scale alpha; softplus beta threshold; hardsigmoid slope offset; hardtanh min=t_min max=t_max;
softshrink threshold; thresholded_relu threshold value"""
for _entry in _SINGLE.split(";"):
    (_name, _kind), *_pairs = ((each.partition("=")[0], each.rpartition("=")[2]) for each in _entry.split())
    op_rule(_name, kind=_kind)(functools.partial(_single, dict(_pairs)))


@op_rule("polygamma")
def _polygamma(g: Builder, x: Term, n: int) -> Term:
    need(x.dtype in FLOATS)
    return g.op("polygamma", x, n=n) if n else g.op("digamma", x)  # Paddle's op is wrong for 0


@op_rule("gelu")
def _gelu(g: Builder, x: Term, approximate: Any) -> Any:
    return g.op("gelu", x, approximate=approximate in (True, "tanh"))


@op_rule("mish")
def _mish(g: Builder, x: Term) -> Any:
    return g.op("mish", x, like=x, **{"lambda": 20.0})


@op_rule("prelu")
def _prelu(g: Builder, x: Term, weight: Term, data_format: str) -> Any:
    need(weight.ndim == 1 and weight.dtype == x.dtype and x.ndim >= 2 and type(weight.size) is int)
    layout = "NCHW" if data_format[1] == "C" else "NHWC"
    return g.op("prelu", x, weight, data_format=layout, mode="all" if weight.size == 1 else "channel")


@op_rule("_softmax", kind="softmax")
@op_rule("_log_softmax", kind="log_softmax")
def _softmax(g: Builder, x: Term, axis: int, kind: str) -> Any:
    return g.op(kind, x, axis=axis)


@op_rule("_convert_dtype")
def _cast(g: Builder, x: Term, dtype: np.dtype) -> Term:
    need(x.dtype.kind != "c" or dtype.kind == "c")
    return x.astype(dtype)


op_rule("_copy")(lambda g, x: x)
op_rule("_guarded")(lambda g, x, evidence: dataclasses.replace(x, data=None))


@op_rule("_full")
def _full(g: Builder, value: Any, shape: Any, dtype: np.dtype) -> Term:
    return g.term(value, dtype).expand(shape)


def _binary(g: Builder, x: Any, y: Any, /, kind: str) -> Any:
    tensor, other = (x, y) if isinstance(x, Term) else (y, x)
    if kind in ("divide", "elementwise_pow"):
        need(tensor.dtype in FLOATS)
    if type(other) is int and tensor.dtype.kind in "iu":
        need(np.iinfo(tensor.dtype).min <= other <= np.iinfo(tensor.dtype).max)
    if type(other) is float and tensor.dtype == FLOAT32 and kind in ("add", "multiply"):
        # Adding -0.0 changes no number, not even -0.0.
        return g.op("scale", tensor, *([1.0] if kind == "add" else [other]), bias=other if kind == "add" else -0.0)
    need(tensor.dtype.kind != "c" or kind in ("add", "subtract", "multiply"))
    return g.binary(kind, x, y)


_BINARY = """_add _subtract _multiply _divide maximum minimum equal not_equal less_than less_equal greater_than
greater_equal _remainder"""
for _name in _BINARY.split():
    op_rule(_name, kind=_name.lstrip("_"))(_binary)
op_rule("_pow", kind="elementwise_pow")(_binary)


@op_rule("_floor_divide")
def _floor_divide(g: Builder, x: Any, y: Any) -> Any:
    dtype = (x if isinstance(x, Term) else y).dtype
    if dtype in (FLOAT32, FLOAT64):  # as Python does it, from the remainder
        x, y = g.term(x, dtype), g.term(y, dtype)
        return g.where(g.binary("equal", y, 0), x / y, g.op("round", (x - x % y) / y))
    need(dtype.kind == "i")
    return _binary(g, x, y, "floor_divide")


@op_rule("_fixed_pow")
def _fixed_pow(g: Builder, x: Term, y: float) -> Any:
    need(x.dtype in FLOATS)
    return g.op("pow", x, y=y)


@op_rule("logical_and", kind="logical_and")
@op_rule("logical_or", kind="logical_or")
@op_rule("logical_xor", kind="logical_xor")
def _logical(g: Builder, x: Any, y: Any, kind: str) -> Term:
    return g.binary(kind, g.term(x, BOOL), g.term(y, BOOL))


@op_rule("_where")
def _where(g: Builder, condition: Term, x: Any, y: Any) -> Term:
    need(condition.dtype == BOOL)
    return g.where(condition, x, y)


@op_rule("equal_all")
def _equal_all(g: Builder, x: Term, y: Term) -> Any:
    if x.ndim != y.ndim:
        return g.term(False)
    is_alike = functools.reduce(
        Term.__and__, [g.binary("equal", g.size(m), n) for m, n in zip(x.shape, y.shape)], g.term(True)
    )
    paths = (lambda: [g.binary("equal", x, y).reduce("all", range(x.ndim))]), (lambda: [g.term(False)])
    return control_flow.branch(g, is_alike, *paths)[0]


@op_rule("scale")
def _scale(g: Builder, x: Term, scale: Any, bias: Any, bias_after_scale: bool) -> Any:
    need(x.dtype in FLOATS and x.dtype != FLOAT64 and not isinstance(bias, Term))
    scale = scale.reshape([1]) if isinstance(scale, Term) else float(scale)
    return g.op("scale", x, scale, bias=bias, bias_after_scale=bias_after_scale)


@op_rule("_clip")
def _clip(g: Builder, x: Term, low: Any, high: Any) -> Any:
    need(x.dtype in (FLOAT32, FLOAT64) and not any(isinstance(each, Term) for each in (low, high)))
    limit = float(np.finfo(x.dtype).max)
    return g.op("clip", x, -limit if low is None else float(low), limit if high is None else float(high))


def _axes(x: Term, axis: Any) -> list[int]:
    need(x.ndim and all(type(each) is int for each in axis or ()) and not any(dim.same(n, 0) for n in x.shape))
    return sorted(each % x.ndim for each in axis or range(x.ndim))


@op_rule("_sum", kind="sum")
@op_rule("mean", kind="mean")
@op_rule("amax", kind="max")
@op_rule("amin", kind="min")
def _reduce(g: Builder, x: Term, axis: Any, keepdim: bool, kind: str) -> Term:
    need(x.dtype in FLOATS or (x.dtype == INT64 and kind != "mean"))
    return x.reduce(kind, _axes(x, axis), bool(keepdim))


@op_rule("argmax", kind="argmax")
@op_rule("argmin", kind="argmin")
def _find(g: Builder, x: Term, axis: Any, keepdim: bool, dtype: np.dtype, kind: str) -> Any:
    need(axis is not None)
    (axis,) = _axes(x, axis)
    shape = replaced(x.shape, axis, 1) if keepdim else x.shape[:axis] + x.shape[axis + 1 :]
    return g.op(kind, x, axis, keepdims=keepdim, dtype=dtype.name, like=Type(shape, dtype))


@op_rule("argsort")
def _argsort(g: Builder, x: Term, axis: int, descending: bool, stable: bool) -> Term:
    return order(g, x, _axes(x, [axis])[0], descending)


@op_rule("_sort")
def _sort(g: Builder, x: Term, axis: int, descending: bool) -> Term:
    return take_along(g, x, _argsort(g, x, axis, descending, True), axis % x.ndim)


@op_rule("_topk")
def _topk(g: Builder, x: Term, k: Any, axis: int, largest: bool) -> Any:
    """Ties go to the first index, as in ONNX. Paddle's op picks any, so there the indices come from a sort."""
    shape = replaced(x.shape, at := _axes(x, [axis])[0], k)
    like = [Type(shape, x.dtype), Type(shape, INT64)]
    values, indices = g.op("topk", x, k, axis=axis, largest=largest, like=like)
    return values, indices if g.is_frozen else order(g, x, at, bool(largest)).cut(at, 0, k)


@op_rule("_searchsorted")
def _searchsorted(g: Builder, sequence: Term, values: Term, sorter: Any, side: str, int32: bool) -> Any:
    sequence = sequence if sorter is None else take_along(g, sequence, sorter, sequence.ndim - 1)
    dtype, like = np.promote_types(sequence.dtype, values.dtype), Type(values.shape, INT64)
    found = g.op("searchsorted", sequence.astype(dtype), values.astype(dtype), right=side == "right", like=like)
    return found.astype("int32" if int32 else INT64)


@op_rule("matmul")
def matmul(g: Builder, x: Term, y: Term, transpose_x: bool = False, transpose_y: bool = False) -> Any:
    need(x.dtype == y.dtype and x.ndim and y.ndim and not any(dim.same(n, 0) for n in x.shape + y.shape))
    transpose_x, transpose_y = bool(transpose_x and x.ndim > 1), bool(transpose_y and y.ndim > 1)
    if 1 in (x.ndim, y.ndim):  # there Paddle's check of shapes overlooks a transpose
        x, y = (each.moveaxis(-1, -2) if swaps else each for each, swaps in ((x, transpose_x), (y, transpose_y)))
        transpose_x = transpose_y = False
    rows = [x.shape[-1 if transpose_x else -2]] if x.ndim > 1 else []
    columns = [y.shape[-2 if transpose_y else -1]] if y.ndim > 1 else []
    like = Type([*broadcast(x.shape[:-2], y.shape[:-2]), *rows, *columns], x.dtype)
    return g.op("matmul", x, y, transpose_x=transpose_x, transpose_y=transpose_y, like=like)


op_rule("mm bmm")(lambda g, x, y, /: matmul(g, x, y))


@op_rule("multi_dot")
def _multi_dot(g: Builder, x: list[Term]) -> Any:
    """The cheapest order depends on the sizes."""
    need(not all(is_fixed(each.shape) for each in x))
    return functools.reduce(functools.partial(matmul, g), x)


@op_rule("_tensordot")
def _tensordot(g: Builder, x: Term, y: Term, left: Sequence[int], right: Sequence[int]) -> Term:
    """Either of two free sizes that are summed together may be 1."""
    need(x.dtype == y.dtype and not (is_fixed(x.shape) and is_fixed(y.shape)))
    for i, j in zip(left, right):
        (size,) = broadcast([x.shape[i]], [y.shape[j]])
        size = g.larger(x.shape[i], y.shape[j]) if size is None else size
        x, y = x.expand(replaced(x.shape, i, size)), y.expand(replaced(y.shape, j, size))
    shape = [n for each, summed in ((x, left), (y, right)) for i, n in enumerate(each.shape) if i not in summed]
    return RULES["dot_general"](g, Type(shape, x.dtype), x, y, ((left, right), ((), ())))  # type: ignore[no-any-return]


@op_rule("logsumexp")
def _logsumexp(g: Builder, x: Term, axis: Any, keepdim: bool) -> Term:
    """Paddle's `max` refuses an empty axis, so each row gets one more element, which adds nothing."""
    need(x.dtype in (FLOAT32, FLOAT64) and not g.is_frozen and not is_fixed(x.shape))
    axes = _axes(x, [axis] if type(axis) is int else axis)
    kept = [i for i in range(x.ndim) if i not in axes]
    outer = [x.shape[i] for i in kept]
    rows = x.transpose(kept + axes).reshape([*outer, math.prod(x.shape[i] for i in axes)])
    rows = g.concat([rows, g.full([*outer, 1], -math.inf, x.dtype)], len(kept))
    peak = rows.reduce("max", [len(kept)], True)
    peak = g.where(g.op("isfinite", peak, like=Type(peak.shape, BOOL)), peak, 0)
    total = g.op("log", g.op("exp", rows - peak).reduce("sum", [len(kept)], True)) + peak
    return total.reshape([1 if i in axes else n for i, n in enumerate(x.shape)] if keepdim else outer)


@op_rule("_einsum")
def _einsum(g: Builder, operands: Any, left: str, right: str, /) -> Term:
    """Where one label has a fixed size and a free one, which JAX refuses."""
    labels, sizes = left.split(","), dict[str, Any]()
    pairs = [pair for own, each in zip(labels, operands) for pair in zip(own, each.shape, strict=True)]
    fixed = {label: size for label, size in pairs if type(size) is int and size != 1}
    need(any(label in fixed and type(size) is not int for label, size in pairs))
    need(all(len(set(each)) == len(each) for each in (*labels, right)))
    for label, size in pairs:
        sizes[label] = fixed.get(label, size if dim.same(sizes.get(label, 1), 1) else sizes[label])
    x, *others = (each.expand([sizes[label] for label in own]) for own, each in zip(labels, operands))
    held = list(labels[0])
    for at, y in enumerate(others, 1):
        own, later = labels[at], "".join(labels[at + 1 :]) + right
        summed, batch = ([n for n in held if n in own and (n in later) == stays] for stays in (False, True))
        numbers = [([*map(held.index, each)], [*map(own.index, each)]) for each in (summed, batch)]
        held = [*batch, *(n for n in held if n not in own), *(n for n in own if n not in held)]
        x = RULES["dot_general"](g, Type([sizes[label] for label in held], x.dtype), x, y, numbers)
    x = x.reduce("sum", [axis for axis, label in enumerate(held) if label not in right])
    return x.transpose([[n for n in held if n in right].index(label) for label in right])


@op_rule("linear")
def _linear(g: Builder, x: Term, weight: Term, bias: Term | None) -> Any:
    product = matmul(g, x, weight)
    return product if bias is None else product + bias


@op_rule("cross")
def _cross(g: Builder, x: Term, y: Term, axis: int | None) -> Term:
    need(x.ndim == y.ndim and not dim.same(x.size, 0))
    return g.op("cross", *g.alike(x, y), axis=9 if axis is None else axis)


@op_rule("tril", kind="tril")
@op_rule("triu", kind="triu")
def _triangle(g: Builder, x: Term, diagonal: int, kind: str) -> Any:
    return g.op(kind, x, diagonal=diagonal)


@call_rule("arange")
def _arange(g: Builder, start: Any, end: Any, step: Any, dtype: Any) -> Any:
    bounds = [number(each) for each in ((0, start, step) if end is None else (start, end, step))]
    is_float = any(type(each) is float or (isinstance(each, Term) and each.dtype in FLOATS) for each in bounds)
    kind = as_numpy(dtype or ("float32" if is_float else "int64"))
    if not is_float:
        first, last, step = ints(g, bounds)
        if type(step) is int:
            line = g.arange(dim.maximum(-((first - last) // step), 0))
            line = line if step == 1 else line * step
            return (line if dim.same(first, 0) else line + first).astype(kind)
    wide = FLOAT64 if is_float else INT64
    operands = [g.term(each, wide).reshape([]) for each in bounds]
    return g.op("arange", *operands, dtype=wide.name, like=Type([None], wide)).astype(kind)


def _fractions(g: Builder, shape: Any, dtype: np.dtype, low: Any = 0.0, high: Any = 1.0) -> Any:
    need(dtype in FLOATS)
    wide = FLOAT64 if dtype == FLOAT64 else FLOAT32
    return g.op("uniform", shape, low, high, dtype=wide.name, seed=0, like=Type(shape, wide)).astype(dtype)


def _is_drawn(key: Any) -> bool:
    """Under a seed of its own, Paddle would give other numbers."""
    return isinstance(key, Term) and key.data is None


@op_rule("_uniform")
def _uniform(g: Builder, key: Any, shape: Any, dtype: np.dtype, low: Any, high: Any) -> Any:
    need(_is_drawn(key))
    return _fractions(g, shape, dtype, *(each if isinstance(each, Term) else float(each) for each in (low, high)))


@op_rule("_normal")
def _normal(g: Builder, key: Any, shape: Any, dtype: np.dtype, mean: Any, std: Any) -> Any:
    need(_is_drawn(key))
    if dtype.kind == "c":
        parts = [_normal(g, key, shape, np.finfo(dtype).dtype, 0.0, math.sqrt(0.5)) for _ in range(2)]
        return g.op("complex", *parts, like=Type(shape, dtype)) * std + mean
    wide = FLOAT64 if dtype == FLOAT64 else FLOAT32
    draw = g.op("gaussian", shape, mean=0.0, std=1.0, seed=0, dtype=wide.name, like=Type(shape, wide))
    return (draw * std + mean).astype(dtype)


@op_rule("_integers")
def _integers(g: Builder, key: Any, shape: Any, dtype: np.dtype, low: Any, last: Any) -> Any:
    need(_is_drawn(key) and all(type(each) is int and abs(each) < 2**31 - 1 for each in (low, last)))
    return g.op("randint", shape, low=low, high=last + 1, dtype="int64", like=Type(shape, INT64)).astype(dtype)


@op_rule("_bernoulli")
def _bernoulli(g: Builder, key: Any, shape: Any, dtype: np.dtype, p: Any) -> Any:
    need(_is_drawn(key))
    return (_fractions(g, shape, FLOAT32) < p).astype(dtype), g.term(True)


@op_rule("_multinomial")
def _multinomial(g: Builder, key: Any, x: Term, count: int, replacement: bool) -> Any:
    like = Type((*x.shape[:-1], count), INT64)
    return g.op("multinomial", x, count, replacement=replacement, like=like), g.term(True)


@op_rule("_log_gamma")
def _log_gamma(g: Builder, key: Any, concentration: Term) -> Term:
    """A draw for `a + 1`, times `uniform ** (1 / a)`, which in logarithms does not underflow."""
    need(_is_drawn(key))
    a = concentration.astype(FLOAT64)
    drawn = g.op("log", g.op("standard_gamma", a + 1)) + g.op("log", 1 - _fractions(g, a.shape, FLOAT64)) / a
    return drawn.astype(concentration.dtype)


@op_rule("_poisson")
def _poisson(g: Builder, key: Any, rate: Term) -> Term:
    need(_is_drawn(key))
    return g.op("poisson", rate)


@op_rule("_binomial")
def _binomial(g: Builder, key: Any, count: Term, probs: Term) -> Term:
    need(_is_drawn(key))
    count, probs = g.alike(count.astype(probs.dtype), probs)
    return g.op("binomial", count, probs, like=Type(probs.shape, INT64)).astype(probs.dtype)


@op_rule("_dropout")
def _dropout(g: Builder, x: Term, p: Any, axes: Any, upscale: bool, key: Any) -> Term:
    shape, p = [n if axes is None or i in axes else 1 for i, n in enumerate(x.shape)], g.term(p, FLOAT32)
    gain = 1 / (1 - p + g.binary("equal", p, 1))
    return g.where(_fractions(g, shape, FLOAT32) >= p, x * gain if upscale else x, 0)


# The evidence for checks of values, which the graph leaves to Paddle's own ops.
op_rule("_extremes")(lambda g, index, ignore: g.full([2], 0, INT64))
op_rule("_coordinate_extremes")(lambda g, index: g.full([2, index.shape[-1]], 0, INT64))
op_rule("_all_true")(lambda g, condition: g.full([], 1, INT64))
