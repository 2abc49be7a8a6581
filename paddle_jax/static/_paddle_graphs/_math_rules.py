"""Rules for elementwise arithmetic, reductions, sorting and products."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Sequence
from typing import Any

from ... import linalg, ops
from ..._core.dispatch.convert import int_tuple
from ..._core.tensor import Tensor
from ._rules import Call, UnsupportedError, call, composite, direct, rewrite

_UNARY = """abs acos acosh angle asin asinh atan atanh as_complex as_real bitwise_not ceil conj cos cosh digamma
erf erfinv exp expm1 floor imag lgamma log log10 log1p log2 logical_not real reciprocal rsqrt sigmoid sign sin
sinh sqrt square tan tanh trunc"""
_BINARY = """bitwise_and bitwise_or bitwise_xor bmm complex copysign dot kron logical_and logical_or logical_xor"""
# What ProgramDesc lets broadcast from a chosen axis.
_ALIGNED: dict[str, Callable[..., Any]] = {
    "add / elementwise_add": ops.add, "subtract / elementwise_sub": ops.subtract,
    "multiply / elementwise_mul": ops.multiply, "maximum / elementwise_max": ops.maximum,
    "minimum / elementwise_min": ops.minimum, "elementwise_pow": ops.pow,
    "remainder / elementwise_mod": ops.remainder, "floor_divide / elementwise_floordiv": ops.floor_divide,
    "fmax / elementwise_fmax": ops.fmax, "fmin / elementwise_fmin": ops.fmin,
    "heaviside / elementwise_heaviside": ops.heaviside, "equal": ops.equal, "not_equal": ops.not_equal,
    "less_than": ops.less_than, "less_equal": ops.less_equal, "greater_than": ops.greater_than,
    "greater_equal": ops.greater_equal,
}  # fmt: skip
_REDUCTIONS: dict[str, Callable[..., Any]] = {
    "mean / reduce_mean": ops.mean, "max / reduce_max": ops.max, "min / reduce_min": ops.min,
    "amax / reduce_amax": ops.amax, "amin / reduce_amin": ops.amin, "all / reduce_all": ops.all,
    "any / reduce_any": ops.any, "sum / reduce_sum": ops.sum, "prod / reduce_prod": ops.prod,
    "logsumexp": ops.logsumexp, "nansum /": ops.nansum,
}  # fmt: skip
_REDUCING = "X [AxisTensor|AxisTensorList|dim|axis] ; keepdim=keep_dim dtype=out_dtype reduce_all"


def _aligned(function: Callable[..., Any], x: Any, y: Any, axis: int = -1) -> Call:
    """The operand with fewer axes starts at `axis` of the other."""
    pair = [x, y]
    lower = int(y.ndim <= x.ndim)
    rank, missing = pair[lower].ndim, abs(x.ndim - y.ndim) - axis
    if axis >= 0 and missing > 0 and rank:
        shape = pair[lower]._sizes + (1,) * missing
        pair[lower] = Call(ops.unsqueeze, [pair[lower], list(range(rank, rank + missing))], {}, shape=shape)
    return call(function, *pair)


def _reduce(
    function: Callable[..., Any],
    x: Any,
    axis: Any,
    keepdim: bool = False,
    reduce_all: bool = False,
    dtype: Any = None,
) -> Call:
    everything = reduce_all or axis is None or (isinstance(axis, list) and not axis)
    return call(function, x, None if everything else axis, keepdim=keepdim, **({"dtype": dtype} if dtype else {}))


def _find(
    function: Callable[..., Any],
    x: Any,
    axis: Any,
    keepdims: bool = False,
    flatten: bool = False,
    dtype: Any = None,
) -> Call:
    return call(function, x, None if flatten else axis, keepdims, dtype or "int64")


for _name in _UNARY.split():
    direct(_name, "X", getattr(ops, _name))
for _name in ("gammaln", "i0", "i0e", "i1", "i1e"):
    direct(_name, "x -> out", getattr(ops, _name))
direct("nextafter", "x y -> out", ops.nextafter)
for _name in _BINARY.split():
    direct(_name, "X Y", getattr(ops, _name))
for _name in ("isnan", "isinf", "isfinite"):
    direct(f"{_name} / {_name}_v2", "X", getattr(ops, _name))
for _name, _function in _ALIGNED.items():
    rewrite(_name, "X Y ; axis")(functools.partial(_aligned, _function))
for _name, _function in _REDUCTIONS.items():
    rewrite(_name, _REDUCING)(functools.partial(_reduce, _function))
for _name, _function in {"argmax / arg_max": ops.argmax, "argmin / arg_min": ops.argmin}.items():
    rewrite(_name, "X (axis) ; keepdims flatten dtype")(functools.partial(_find, _function))

direct("rint /", "X", ops.round)
direct("polygamma", "x ; n -> out", ops.polygamma)
direct("gammaincc", "x y -> out", ops.gammaincc)
direct("reduce_as", "x target -> out", ops.reduce_as)
direct("round", "X ; decimals", ops.round)
direct("atan2", "X1 X2", ops.atan2)
direct("logit", "X ; eps", ops.logit)
direct("lerp", "X Y Weight", ops.lerp)
direct("pow", "X (FactorTensor|factor|y)", ops.pow)
direct("clip", "X (Min|min) (Max|max)", ops.clip)
direct("scale", "X (ScaleTensor|scale) ; bias bias_after_scale", ops.scale)
direct("add_n / sum", "X*", ops.add_n)
direct("where", "Condition X Y", ops.where)
direct("equal_all", "X Y", ops.equal_all)
direct("/ mean", "X", ops.mean)
direct("mean_all /", "X", ops.mean)
direct("topk / top_k_v2 top_k", "X (K|k) ; axis largest sorted -> Out Indices", ops.topk)
direct("kthvalue", "X ; k axis keepdim -> Out Indices", ops.kthvalue)
direct("searchsorted", "SortedSequence Values ; out_int32 right", ops.searchsorted)
direct("bincount", "X Weights (minlength)", ops.bincount)
direct("matmul / matmul_v2", "X Y ; transpose_x=trans_x transpose_y=trans_y", ops.matmul)
direct("mv", "X Vec", ops.mv)
direct("addmm", "Input X Y ; beta=Beta alpha=Alpha", ops.addmm)
direct("cross", "X Y ; axis=dim", ops.cross)
direct("trace", "Input ; offset axis1 axis2", ops.trace)
direct("inverse", "Input -> Output", ops.inverse)
direct("baddbmm /", "Input X Y ; beta alpha", ops.baddbmm)
direct("dist", "X Y ; p", ops.dist)
direct("renorm", "X ; p axis max_norm", ops.renorm)
direct("mode", "X ; axis keepdim -> Out Indices", ops.mode)
direct("tril_indices", "; row=rows col=cols offset dtype -> out", ops.tril_indices)
direct("triu_indices", "; row col offset dtype -> out", ops.triu_indices)
direct("det / determinant", "Input", linalg.det)
direct("slogdet / slogdeterminant", "Input", linalg.slogdet)
direct("cholesky", "X ; upper", linalg.cholesky)
direct("cholesky_solve", "X Y ; upper", linalg.cholesky_solve)
direct("solve", "X Y", linalg.solve)
direct("triangular_solve", "X Y ; upper transpose unitriangular", linalg.triangular_solve)
direct("matrix_power", "X ; n", linalg.matrix_power)
direct("multi_dot", "X*", linalg.multi_dot)
direct("svd", "X ; full_matrices -> U S VH", linalg.svd)
direct("eigh", "X ; UPLO -> Eigenvalues Eigenvectors", linalg.eigh)
for _name in ("cummax", "cummin"):
    direct(_name, "x ; axis dtype -> out indices", getattr(ops, _name))
for _name in ("bitwise_left_shift", "bitwise_right_shift"):
    direct(_name, "x y ; is_arithmetic -> out", getattr(ops, _name))


@rewrite("divide / elementwise_div", "X Y")
def _divide(x: Any, y: Any, *, axis: int = -1) -> Call:
    """The kernel truncates integers; it is the Python API that casts them first."""
    made = _aligned(ops.divide, x, y, axis)
    made.kwargs = {"rounding_mode": "trunc"} if x._kind.kind in "iu" else {}
    return made


@rewrite("legacy_matmul / matmul", "X Y ; transpose_x=transpose_X transpose_y=transpose_Y -head_number")
def _scaled_matmul(x: Any, y: Any, *, alpha: float = 1.0, **transposes: bool) -> Call:
    product = call(ops.matmul, x, y, **transposes)
    return product if alpha == 1 else call(ops.scale, product, alpha)


@composite("matmul_with_flatten / mul", "X Y ; -scale_x -scale_y")
def _flat_matmul(x: Tensor, y: Tensor, *, x_num_col_dims: int = 1, y_num_col_dims: int = 1) -> Tensor:
    rows, columns = list(x.shape[:x_num_col_dims]), list(y.shape[y_num_col_dims:])
    product = ops.matmul(ops.reshape(x, [math.prod(rows), -1]), ops.reshape(y, [-1, math.prod(columns)]))
    return ops.reshape(product, rows + columns)


@rewrite("einsum", "Operands*")
def _einsum(operands: list[Any], *, equation: str) -> Call:
    return call(ops.einsum, equation, *operands)


def _running(function: Callable[..., Tensor], x: Tensor, axis: int, first: float | None, reverse: bool) -> Tensor:
    """With `first`, each element is left out of its own result, and the sequence starts with that."""
    x = ops.flip(x, axis) if reverse else x
    if first is not None:
        start = ops.full_like(ops.slice(x, [axis], [0], [1]), first)
        x = ops.concat([start, ops.slice(x, [axis], [0], [-1])], axis)
    result = ops.cast(function(x, axis), x.dtype)
    return ops.flip(result, axis) if reverse else result


@composite("cumsum", "X (axis)")
def _cumsum(
    x: Tensor, axis: Any, *, flatten: bool = False, exclusive: bool = False, reverse: bool = False
) -> Tensor:
    x, axis = (ops.flatten(x), 0) if flatten else (x, int(-1 if axis is None else axis))
    return _running(ops.cumsum, x, axis, 0 if exclusive else None, reverse)


@composite("cumprod", "X")
def _cumprod(x: Tensor, *, dim: int, exclusive: bool = False, reverse: bool = False) -> Tensor:
    return _running(ops.cumprod, x, dim, 1 if exclusive else None, reverse)


@composite("logcumsumexp", "X")
def _logcumsumexp(
    x: Tensor, *, axis: int = -1, flatten: bool = False, exclusive: bool = False, reverse: bool = False
) -> Tensor:
    x, axis = (ops.flatten(x), 0) if flatten else (x, axis)
    return _running(ops.logcumsumexp, x, axis, -math.inf if exclusive else None, reverse)


@rewrite("median /", "X")
def _median(x: Any, *, axis: list[int], keepdim: bool = True, mode: str = "avg") -> Call:
    if len(axis) > 1:
        raise UnsupportedError("several axes")
    return call(ops.median, x, axis[0] if axis else None, keepdim, mode)


@rewrite("nanmedian", "X")
def _nanmedian(x: Any, *, axis: list[int], keepdim: bool = True, mode: str = "avg") -> Call:
    return call(ops.nanmedian, x, (axis[0] if len(axis) == 1 else axis) if axis else None, keepdim, mode)


def _spread(
    function: Callable[..., Any], x: Any, axis: Any = (), keepdim: bool = False, unbiased: bool = True,
    correction: float = 1,
) -> Call:  # fmt: skip
    return call(function, x, list(axis) or None, keepdim=keepdim, correction=correction if unbiased else 0)


for _name in ("var", "std"):
    rewrite(f"{_name} /", "X ; axis keepdim unbiased correction")(functools.partial(_spread, getattr(ops, _name)))
rewrite("variance /", "X ; axis keepdim")(functools.partial(_spread, ops.var, unbiased=False))


@rewrite("trunc_divide /", "X Y")
def _truncating_divide(x: Any, y: Any) -> Call:
    return call(ops.divide, x, y, rounding_mode="trunc")


@rewrite("l1_norm", "X")
def _l1_norm(x: Any) -> Call:
    return call(ops.sum, call(ops.abs, x))


@composite("clip_by_norm", "X")
def _clip_by_norm(x: Tensor, *, max_norm: float) -> Tensor:
    return x * (max_norm / ops.clip(ops.sqrt(ops.sum(ops.square(x))), max_norm))


@rewrite("unique_consecutive", "X ; -return_inverse -return_counts -> Out Index Counts")
def _unique_consecutive(x: Any, *, axis: Sequence[int] = (), dtype: Any = None) -> Call:
    return call(ops.unique_consecutive, x, True, True, axis[0] if axis else None, dtype or "int64")


@rewrite("histogram", "X Weight")
def _histogram(x: Any, weight: Any, *, bins: int, min: float = 0, max: float = 0, density: bool = False) -> Call:
    return call(ops.histogram, x, bins, min, max, weight, density)


@rewrite("qr", "X -> Q R")
def _qr(x: Any, *, mode: str = "reduced") -> Call:
    return call(linalg.qr, x, "reduced" if mode == "r" else mode)


def _close(function: Callable[..., Any], x: Any, y: Any, *tolerances: Any, equal_nan: bool = False) -> Call:
    return call(
        function, x, y, *(float(each) if isinstance(each, str) else each for each in tolerances), equal_nan
    )


for _name in ("isclose", "allclose"):
    rewrite(_name, "Input Other (Rtol|rtol) (Atol|atol)")(functools.partial(_close, getattr(ops, _name)))


@composite("argsort", "X -> Out Indices")
def _argsort(
    x: Tensor, *, axis: int = -1, descending: bool = False, stable: bool = False
) -> tuple[Tensor, Tensor]:
    order = ops.argsort(x, axis, descending, stable)
    return ops.take_along_axis(x, order, axis), order


@rewrite("unique", "X ; -is_sorted -> Out Indices Index Counts")
def _unique(
    x: Any,
    *,
    return_index: bool = False,
    return_inverse: bool = False,
    return_counts: bool = False,
    axis: list[int] | None = None,
    dtype: Any = None,
) -> Call:
    if x is None or axis is None:
        raise UnsupportedError("the form of Paddle 1")
    return call(ops.unique, x, True, True, True, axis[0] if axis else None, dtype or "int64")


@rewrite("p_norm", "X ; -epsilon")
def _p_norm(x: Any, *, porder: float = 2.0, axis: int = -1, keepdim: bool = False, asvector: bool = False) -> Call:
    return call(linalg.vector_norm, x, porder, None if asvector else axis, keepdim)


@composite("frobenius_norm", "X [dim|axis] ; -out_dtype")
def _frobenius_norm(x: Tensor, axis: Any, *, keep_dim: bool = False, reduce_all: bool = False) -> Tensor:
    axes = None if reduce_all else list(int_tuple(axis)) or None
    return ops.sqrt(ops.sum(ops.square(x), axes, keepdim=keep_dim))


@composite("norm", "X -> Out Norm")
def _l2_normalize(x: Tensor, *, axis: int = -1, epsilon: float = 1e-10) -> tuple[Tensor, Tensor]:
    length = ops.sqrt(ops.sum(ops.square(x), axis, keepdim=True) + epsilon)
    return x / length, length


@composite("squared_l2_norm", "X")
def _squared_norm(x: Tensor) -> Tensor:
    return ops.reshape(ops.sum(ops.square(x)), [1])
