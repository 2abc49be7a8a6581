"""JAX's primitives in the op set. With these, any op that has no rule of its own is decomposed.

A rule takes the Builder, the type of the first result, the operands, and the primitive's parameters by name.
"""

from __future__ import annotations

import functools
import itertools
import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

import pallas_kernels

from ..._core.dtypes import BOOL, FLOAT64, INT64
from ..._core.ir import dim
from ..._core.ir.routine import TWINS, Routine, from_jaxpr, twin_jaxpr
from . import control_flow
from .builder import Builder, Term, Type, Unsupported, broadcast, is_fixed, replaced

RULES: dict[str, Callable[..., Any]] = {}
_LARGEST_WINDOW = 256
# JAX counts positions in uint32, which Paddle lacks. These never wrap around, so int64 serves.
_COUNTING = frozenset({"iota", "argmax", "argmin", "broadcast_in_dim", "reshape", "select_n", "size"})


def primitive(names: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    def register(function: Callable[..., Any]) -> Callable[..., Any]:
        RULES.update(dict.fromkeys(names.split(), function))
        return function

    return register


def decompose(g: Builder, routine: Routine, inputs: Sequence[Term]) -> list[Term]:
    """Add the steps of `routine`, and return its results."""
    values, widened = dict(zip(routine.inputs, inputs, strict=True)), g.widens_halves

    def term(variable: int) -> Term:
        if variable not in values:
            values[variable] = g.constant(routine.constants[variable])
        return values[variable]

    g.widens_halves = True
    try:
        for instruction, operands, results in routine.needed(routine.outputs)[0]:
            name, types = (
                instruction.primitive.name,
                [Type(each.shape, each.dtype) for each in instruction.results],
            )
            if name in _COUNTING:
                types = [each._replace(dtype=INT64) if each.dtype == np.uint32 else each for each in types]
            if instruction.primitive in TWINS or instruction.primitive in pallas_kernels.TWINS:
                twin = twin_jaxpr(instruction.primitive, instruction.operands, instruction.params)
                made = decompose(g, from_jaxpr(twin), list(map(term, operands)))
            elif name not in RULES:
                raise Unsupported(f"JAX's {name}")
            elif all(any(dim.same(size, 0) for size in each.shape) for each in types):
                made = [g.full(each.shape, 0, each.dtype) for each in types]
            else:
                made = RULES[name](g, types[0], *map(term, operands), **instruction.params)
            for variable, each, like in zip(
                results, made if isinstance(made, list) else [made], types, strict=True
            ):
                values[variable] = g.typed(each.astype(like.dtype), like.shape)
        return list(map(term, routine.outputs))
    finally:
        g.widens_halves = widened


def _elementwise(names: str) -> Callable[[Callable[..., Term]], None]:
    """The function sees its operands before they were broadcast, and the result is broadcast only if need be."""

    def register(function: Callable[..., Term]) -> None:
        @primitive(names)
        def rule(g: Builder, out: Type, *operands: Term, **params: Any) -> Term:
            narrow = [each.narrow or each for each in operands]
            shape: Any = broadcast(*(each.shape for each in narrow))
            shape = [m if n is None else n for n, m in zip(shape, out.shape[len(out.shape) - len(shape) :])]
            return g.typed(function(g, *narrow, **params), shape).expand(out.shape)

    return register


def _unary(name: str, g: Builder, x: Term, **_: Any) -> Term:
    is_real = name in ("abs", "real", "imag") and x.dtype.kind == "c"
    dtype = BOOL if name.startswith("is") else np.zeros((), x.dtype).real.dtype if is_real else x.dtype
    return g.op(name, x, like=Type(x.shape, dtype))


def _binary(name: str, g: Builder, x: Term, y: Term, **_: Any) -> Term:
    return g.binary(name.replace("bitwise", "logical") if x.dtype == BOOL else name, x, y)


def _aligned(name: str, g: Builder, x: Term, y: Term) -> Term:
    return g.op(name, *g.alike(x, y))


_UNARY = """abs acos acosh asin asinh atan atanh ceil conj cos cosh digamma erf exp expm1 floor imag lgamma log
log1p log2 real rsqrt sin sinh sqrt square tan tanh logistic=sigmoid erf_inv=erfinv is_finite=isfinite
bessel_i0e=i0e bessel_i1e=i1e"""
_BINARY = """add add_any=add sub=subtract mul=multiply max=maximum min=minimum pow=elementwise_pow eq=equal
ne=not_equal lt=less_than le=less_equal gt=greater_than ge=greater_equal and=bitwise_and or=bitwise_or
xor=bitwise_xor"""
for _table, _rule in ((_UNARY, _unary), (_BINARY, _binary), ("atan2 nextafter igammac=gammaincc", _aligned)):
    for _entry in _table.split():
        _elementwise(_entry.partition("=")[0])(functools.partial(_rule, _entry.rpartition("=")[2]))

_elementwise("neg")(lambda g, x: -x)
_elementwise("exp2")(lambda g, x, **_: g.binary("elementwise_pow", 2, x))
_elementwise("erfc")(lambda g, x: 1 - g.op("erf", x))
_elementwise("igamma")(lambda g, a, x: 1 - _aligned("gammaincc", g, a, x))
_elementwise("not")(lambda g, x: g.op("logical_not" if x.dtype == BOOL else "bitwise_not", x))
_elementwise("clamp")(lambda g, low, x, high: g.binary("minimum", g.binary("maximum", x, low), high))
_elementwise("convert_element_type")(lambda g, x, new_dtype, **_: _converted(g, x, np.dtype(new_dtype)))
_elementwise("eq_to")(lambda g, x, y: g.binary("equal", x, y) | (_is_nan(g, x) & _is_nan(g, y)))
_elementwise("lt_to")(lambda g, x, y: (x < y) | (_is_nan(g, y) & g.binary("equal", x, x)))
_elementwise("le_to")(lambda g, x, y: (x <= y) | _is_nan(g, y))
primitive("copy stop_gradient sharding_constraint name")(lambda g, out, x, **_: x)
primitive("optimization_barrier device_put")(lambda g, out, *operands, **_: list(operands))
primitive("size")(lambda g, out, size: g.size(size))


def _is_nan(g: Builder, x: Term) -> Term:
    return g.binary("not_equal", x, x)


def _converted(g: Builder, x: Term, dtype: np.dtype) -> Term:
    return (_unary("real", g, x) if x.dtype.kind == "c" and dtype.kind not in "cb" else x).astype(dtype)


@_elementwise("sign")
def _sign(g: Builder, x: Term) -> Term:
    sign = g.op("sign", x)
    return g.where(_is_nan(g, x), x, sign) if x.dtype.kind == "f" else sign


@_elementwise("complex")
def _complex(g: Builder, x: Term, y: Term) -> Term:
    like = Type(broadcast(x.shape, y.shape), np.result_type(x.dtype, np.complex64))
    return g.op("complex", x, y, like=like)


@_elementwise("round")
def _round(g: Builder, x: Term, rounding_method: Any) -> Term:
    if rounding_method.name == "TO_NEAREST_EVEN":
        return g.op("round", x)
    whole = g.op("trunc", x)
    return g.where(g.op("abs", x - whole) >= 0.5, whole + g.op("sign", x), whole)


@_elementwise("rem")
def _remainder(g: Builder, x: Term, y: Term) -> Term:
    """JAX's has the sign of `x`, and Paddle's that of `y`."""
    size = g.op("abs", x)
    # A loop may divide by zero where it has finished.
    divisor = g.op("abs", y) if x.dtype.kind == "f" else g.where(g.binary("equal", y, 0), size + 1, g.op("abs", y))
    return size % divisor * g.op("sign", x)


@_elementwise("div")
def _divide(g: Builder, x: Term, y: Term) -> Term:
    if x.dtype.kind not in "iu":
        return x / y
    return g.op("abs", x) // g.binary("maximum", g.op("abs", y), 1) * (g.op("sign", x) * g.op("sign", y))


@_elementwise("integer_pow")
def _integer_pow(g: Builder, x: Term, y: int) -> Term:
    if y <= 0:
        return 1 / RULES["integer_pow"](g, x, x, y=-y) if y else g.full(x.shape, 1, x.dtype)
    return functools.reduce(Term.__mul__, [x] * y) if y <= 4 else g.binary("elementwise_pow", x, y)


@_elementwise("select_n")
def _select(g: Builder, which: Term, *cases: Term) -> Term:
    result = cases[0]
    for number, case in enumerate(cases[1:], 1):
        chosen = which if which.dtype == BOOL else g.binary("equal", which, number)
        if chosen.data is not None and not chosen.ndim and chosen.data and case.ndim >= result.ndim == 0:
            result = case
        else:
            result = g.where(chosen, case, result)
    return result


def _shift(name: str, is_arithmetic: bool, g: Builder, x: Term, y: Term) -> Term:
    return g.op(name, *g.alike(x, y), is_arithmetic=is_arithmetic)


_elementwise("shift_left")(functools.partial(_shift, "bitwise_left_shift", True))
_elementwise("shift_right_arithmetic")(functools.partial(_shift, "bitwise_right_shift", True))
_elementwise("shift_right_logical")(functools.partial(_shift, "bitwise_right_shift", False))


# Reductions and orders


def _lowest(dtype: np.dtype, sign: int = 1) -> Any:
    if dtype.kind in "iu":
        return np.iinfo(dtype).min if sign > 0 else np.iinfo(dtype).max
    return sign < 0 if dtype == BOOL else -sign * math.inf


def _reduce(name: str, g: Builder, out: Type, x: Term, axes: Sequence[int], **_: Any) -> Term:
    if any(dim.same(x.shape[axis], 0) for axis in axes):
        empty = {"sum": 0, "any": 0, "max": _lowest(x.dtype), "min": _lowest(x.dtype, -1)}
        return g.full(out.shape, empty.get(name, 1), x.dtype)
    if name in ("all", "any") and x.dtype != BOOL:
        raise Unsupported("a bitwise reduction")
    return x.reduce(name, axes)


for _name, _own in {"sum": "sum", "prod": "prod", "max": "max", "min": "min", "and": "all", "or": "any"}.items():
    primitive(f"reduce_{_name}")(functools.partial(_reduce, _own))


def _find(name: str, g: Builder, out: Type, x: Term, axes: Sequence[int], **_: Any) -> Term:
    return g.op(name, x, axes[0], dtype="int64", like=Type(out.shape, INT64))


def _running(name: str, g: Builder, out: Type, x: Term, axis: int, reverse: bool) -> Term:
    x = x.flip(axis) if reverse else x
    if name == "cumsum":
        x = g.op(name, x.astype(INT64) if x.dtype.kind in "biu" else x, axis)
    elif name in ("cummax", "cummin"):
        x = g.op(name, x, axis=axis, dtype="int64", like=[x, Type(x.shape, INT64)])[0]
    else:
        x = g.op(name, x, dim=axis) if name == "cumprod" else g.op(name, x, axis=axis)
    return x.flip(axis) if reverse else x


for _name in ("argmax", "argmin"):
    primitive(_name)(functools.partial(_find, _name))
for _name in ("cumsum", "cumprod", "cummax", "cummin", "logcumsumexp"):
    primitive(_name.replace("logcum", "cumlog"))(functools.partial(_running, _name))


def order(g: Builder, x: Term, axis: int, descending: bool = False) -> Term:
    like = [x, Type(x.shape, INT64)]
    return g.op("argsort", x, axis=axis, descending=descending, stable=True, like=like)[1]


def take_along(g: Builder, x: Term, index: Term, axis: int) -> Term:
    return g.op("take_along_axis", x, index, axis=axis, like=Type(index.shape, x.dtype))


@primitive("sort")
def _sort(g: Builder, out: Type, *operands: Term, dimension: int, num_keys: int, **_: Any) -> list[Term]:
    for key in reversed(range(num_keys)):
        index = order(g, operands[key], dimension)
        operands = tuple(take_along(g, each, index, dimension) for each in operands)
    return list(operands)


@primitive("top_k")
def _top_k(g: Builder, out: Type, x: Term, k: Any, axis: int = -1, **_: Any) -> list[Term]:
    index = order(g, x, axis % x.ndim, descending=True).cut(axis % x.ndim, 0, k)
    return [take_along(g, x, index, axis % x.ndim), index]


# Shapes


@primitive("broadcast_in_dim")
def _broadcast_in_dim(g: Builder, out: Type, x: Term, broadcast_dimensions: Sequence[int], **_: Any) -> Term:
    source = x.narrow or x
    if source.ndim:
        kept = broadcast_dimensions[x.ndim - source.ndim :]
        source = source.unsqueeze(*(axis for axis in range(len(out.shape)) if axis not in kept))
    return source.expand(out.shape)


@primitive("reshape")
def _reshape(g: Builder, out: Type, x: Term, dimensions: Any = None, **_: Any) -> Term:
    return (x if dimensions is None else x.transpose(dimensions)).reshape(out.shape)


primitive("squeeze")(lambda g, out, x, dimensions: x.squeeze(*dimensions))
primitive("transpose")(lambda g, out, x, permutation: x.transpose(permutation))
primitive("rev")(lambda g, out, x, dimensions: x.flip(*dimensions))
primitive("concatenate")(lambda g, out, *parts, dimension: g.concat(parts, dimension))
primitive("stack")(lambda g, out, *parts, axis: g.stack(parts, axis))
primitive("unstack")(lambda g, out, x, axis: [x.item(axis, i) for i in range(x.shape[axis])])
primitive("tile")(lambda g, out, x, reps: g.op("tile", x, reps, like=out) if x.ndim else x)
primitive("empty")(lambda g, out, **_: g.full(out.shape, 0, out.dtype))


@primitive("iota")
def _iota(g: Builder, out: Type, dimension: int, **_: Any) -> Term:
    line = g.arange(out.shape[dimension], dimension, len(out.shape))
    return line.astype(out.dtype).expand(out.shape)


@primitive("slice")
def _slice(g: Builder, out: Type, x: Term, start_indices: Any, limit_indices: Any, strides: Any) -> Term:
    for axis, bounds in enumerate(zip(start_indices, limit_indices, strides or [1] * x.ndim)):
        x = x.cut(axis, *bounds)
    return x


@primitive("split")
def _split(g: Builder, out: Type, x: Term, sizes: Any, axis: int) -> list[Term]:
    return [x.cut(axis, *each) for each in itertools.pairwise(itertools.accumulate(sizes, initial=0))]


def padded(g: Builder, x: Term, value: Term, axis: int, before: Any, after: Any, between: int = 0) -> Term:
    def filling(shape: Sequence[Any]) -> Term:
        return value.expand(shape)

    if between:
        size, wide = x.shape[axis], x.unsqueeze(axis + 1)
        wide = g.concat([wide, filling(replaced(wide.shape, axis + 1, between))], axis + 1)
        spread = size * (between + 1)
        x = wide.reshape(replaced(x.shape, axis, spread)).cut(axis, 0, dim.maximum(spread - between, 0))
    widths = [dim.maximum(each, 0) for each in (before, after)]
    edges = [[] if dim.same(each, 0) else [filling(replaced(x.shape, axis, each))] for each in widths]
    x = g.concat([*edges[0], x, *edges[1]], axis)
    return x.cut(axis, dim.maximum(-before, 0), x.shape[axis] + dim.minimum(after, 0))


@primitive("pad")
def _pad(g: Builder, out: Type, x: Term, value: Term, padding_config: Any) -> Term:
    for axis, widths in enumerate(padding_config):
        x = padded(g, x, value, axis, *widths)
    return x


def _reduce_window(name: str, g: Builder, out: Type, x: Term, **params: Any) -> Term:
    """One axis after another, as so many shifted slices."""
    value = g.term(0 if name == "add" else _lowest(x.dtype, 1 if name == "maximum" else -1), x.dtype)
    names = "window_dimensions window_strides padding base_dilation window_dilation"
    for axis, (taps, step, edges, spacing, gap) in enumerate(zip(*(params[each] for each in names.split()))):
        if not is_fixed([taps, step]) or taps > _LARGEST_WINDOW:
            raise Unsupported("a window of this size")
        x, span = padded(g, x, value, axis, edges[0], edges[1], spacing - 1), (out.shape[axis] - 1) * step + 1
        parts = [x.cut(axis, tap * gap, tap * gap + span, step) for tap in range(taps)]
        x = functools.reduce(functools.partial(g.binary, name), parts)
    return x


for _name, _own in {"sum": "add", "max": "maximum", "min": "minimum"}.items():
    primitive(f"reduce_window_{_name}")(functools.partial(_reduce_window, _own))


# Products and transforms


@primitive("dot_general")
def _dot_general(g: Builder, out: Type, x: Term, y: Term, dimension_numbers: Any, **_: Any) -> Term:
    def matrices(term: Term, summed: Sequence[int], batch: Sequence[int], is_left: bool) -> Term:
        free = [axis for axis in range(term.ndim) if axis not in (*summed, *batch)]
        groups = (free, summed) if is_left else (summed, free)
        shape = [
            *(term.shape[axis] for axis in batch),
            *(math.prod(term.shape[i] for i in each) for each in groups),
        ]
        return term.astype(out.dtype).transpose([*batch, *groups[0], *groups[1]]).reshape(shape)

    summed, batch = dimension_numbers
    if any(dim.same(x.shape[axis], 0) for axis in summed[0]):
        return g.full(out.shape, 0, out.dtype)
    x, y = matrices(x, summed[0], batch[0], True), matrices(y, summed[1], batch[1], False)
    return g.op("matmul", x, y, like=Type((*x.shape[:-1], y.shape[-1]), out.dtype)).reshape(out.shape)


@primitive("conv_general_dilated")
def _convolution(g: Builder, out: Type, x: Term, weight: Term, dimension_numbers: Any, **params: Any) -> Term:
    rank, (of_x, of_weight, of_result) = x.ndim - 2, dimension_numbers
    if params["batch_group_count"] != 1 or not 1 <= rank <= 3:
        raise Unsupported("this form of convolution")
    x, weight = x.transpose(of_x), weight.transpose(of_weight)
    for axis, (edges, spacing) in enumerate(zip(params["padding"], params["lhs_dilation"]), 2):
        x = padded(g, x, g.term(0, x.dtype), axis, edges[0], edges[1], spacing - 1)
    shape, added = [out.shape[axis] for axis in of_result], [2] * (rank == 1)
    result = g.op(
        f"conv{max(rank, 2)}d",
        x.unsqueeze(*added),
        weight.unsqueeze(*added),
        strides=[1] * len(added) + list(params["window_strides"]),
        dilations=[1] * len(added) + list(params["rhs_dilation"]),
        paddings=[0] * max(rank, 2),
        groups=params["feature_group_count"],
        like=Type([*shape[:2], *[1] * len(added), *shape[2:]], x.dtype),
    )
    return result.squeeze(*added).transpose(np.argsort(of_result).tolist())


@primitive("fft")
def _fft(g: Builder, out: Type, x: Term, fft_type: Any, fft_lengths: Any) -> Term:
    options: Any = {
        "axes": list(range(x.ndim - len(fft_lengths), x.ndim)),
        "normalization": "backward",
        "like": out,
    }
    kind, length = fft_type.name, fft_lengths[-1]
    if kind == "RFFT":
        return g.op("fft_r2c", x, forward=True, onesided=True, **options)
    if kind != "IRFFT":
        return g.op("fft_c2c", x, forward=kind == "FFT", **options)
    if is_fixed([length]):
        return g.op("fft_c2r", x, forward=False, last_dim_size=length, **options)
    if len(fft_lengths) > 1:
        raise Unsupported("a real inverse transform of several free sizes")
    last = x.ndim - 1  # the length is an attribute, so the other half of the spectrum is made here
    mirrored = g.op("flip", g.op("conj", x.cut(last, 1, length - x.shape[last] + 1)), axis=[last])
    whole = g.op("fft_c2c", g.concat([x, mirrored], last), forward=False, **(options | {"like": None}))
    return _unary("real", g, whole)


@primitive("bitcast_convert_type")
def _bitcast(g: Builder, out: Type, x: Term, new_dtype: Any) -> Term:
    """Paddle's graphs cannot view memory as another dtype, so a float's bits are worked out."""
    kinds = {x.dtype.name, out.dtype.name}
    if kinds == {"uint8", "int8"}:
        wide = x.astype(INT64)
        return (wide + 128) % 256 - 128 if x.dtype.kind == "u" else wide % 256
    if kinds not in ({"float16", "int16"}, {"float32", "int32"}, {"float64", "int64"}):
        raise Unsupported(f"a view of {x.dtype.name} as {out.dtype.name}")
    info = np.finfo(x.dtype if x.dtype.kind == "f" else out.dtype)
    unit, sign_bit = 1 << info.nmant, -(1 << info.bits - 1)
    infinite = (info.maxexp - info.minexp + 1) * unit

    def spacing(exponent: Term) -> Term:
        return g.binary("elementwise_pow", 2.0, exponent.astype(FLOAT64) - info.nmant)

    if x.dtype.kind == "i":
        bits = g.where(x < 0, x.astype(INT64) - sign_bit, x.astype(INT64))
        steps = g.binary("maximum", bits // unit - 1, 0)
        size = (bits - steps * unit).astype(FLOAT64) * spacing(steps + info.minexp)
        size = g.where(bits > infinite, math.nan, size)
        return g.where(x < 0, -size, size)
    x = x.astype(FLOAT64)
    size = g.where(g.op("isfinite", x, like=Type(x.shape, BOOL)), g.op("abs", x), 0)
    exponent = g.op("floor", g.op("log2", g.binary("maximum", size, float(info.tiny)))).astype(INT64)
    exponent = g.binary("maximum", exponent - (size / spacing(exponent) < unit).astype(INT64), info.minexp)
    bits = (exponent - info.minexp) * unit + (size / spacing(exponent)).astype(INT64)
    bits = g.where(
        g.binary("equal", size, g.op("abs", x)), bits, _is_nan(g, x).astype(INT64) * (unit // 2) + infinite
    )
    return g.where((x < 0) | (1 / x < 0), bits + sign_bit, bits)


# Control flow


def _body(g: Builder, jaxpr: Any, *operands: Term) -> list[Term]:
    return decompose(g, from_jaxpr(jaxpr), operands)


@primitive("checkpoint remat remat2")
def _checkpoint(g: Builder, out: Type, *operands: Term, jaxpr: Any, **_: Any) -> list[Term]:
    return _body(g, jaxpr, *operands)


primitive("in_x64_mode")(lambda g, out, *operands, body: _body(g, body.jaxpr, *operands))


@primitive("cond")
def _cond(g: Builder, out: Type, index: Term, *operands: Term, branches: Any, **params: Any) -> Any:
    if params.get("branches_platforms"):
        platforms = params["branches_platforms"]
        own = next(i for i, each in enumerate(platforms) if each is None or "cpu" in each)
        return _body(g, branches[own], *operands)

    def choose(number: int) -> Any:
        if number == len(branches) - 1:
            return _body(g, branches[number], *operands)
        paths = (lambda: _body(g, branches[number], *operands)), (lambda: choose(number + 1))
        return control_flow.branch(g, index <= number, *paths)

    return choose(0)


primitive("platform_index")(lambda g, out, **_: g.term(0, out.dtype))


@primitive("while")
def _while(g: Builder, out: Type, *operands: Term, cond_nconsts: int, body_nconsts: int, **params: Any) -> Any:
    fixed = cond_nconsts + body_nconsts

    def going(carried: Sequence[Term]) -> Term:
        (result,) = _body(g, params["cond_jaxpr"], *operands[:cond_nconsts], *carried)
        if result.ndim:
            raise Unsupported("a batched loop")
        return result

    def trip(carried: list[Term]) -> list[Term]:
        carried = _body(g, params["body_jaxpr"], *operands[cond_nconsts:fixed], *carried)
        return [going(carried), *carried]

    return control_flow.loop(g, going(operands[fixed:]), operands[fixed:], trip)


@primitive("scan")
def _scan(g: Builder, out: Type, *operands: Term, jaxpr: Any, length: Any, reverse: bool, **params: Any) -> Any:
    if "num_consts" in params:
        shared, kept = params["num_consts"], params["num_carry"]
    else:
        shared, kept, _ = map(len, params["ft_in"].unpack())
    rows = [g.full((length, *each.shape), 0, each.dtype) for each in jaxpr.out_avals[kept:]]

    def trip(carried: list[Term]) -> list[Term]:
        at = g.size(length - 1) - carried[0] if reverse else carried[0]
        inputs = [g.take(each, at, 0) for each in operands[shared + kept :]]
        results = _body(g, jaxpr, *operands[:shared], *carried[1 : 1 + kept], *inputs)
        filled = [
            g.op("scatter", whole, at.reshape([1]), row.unsqueeze(0))
            for whole, row in zip(carried[1 + kept :], results[kept:])
        ]
        return [carried[0] + 1 < length, carried[0] + 1, *results[:kept], *filled]

    first = g.size(0)
    return control_flow.loop(g, first < length, [first, *operands[shared : shared + kept], *rows], trip)[1:]
