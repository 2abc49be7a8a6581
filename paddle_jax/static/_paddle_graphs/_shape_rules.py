"""Rules for constants, and for ops that reshape, slice, join and gather."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from ... import ops
from ..._core.dispatch.convert import int_tuple
from ..._core.tensor import Tensor
from ...nn import functional as F
from ...ops import diagonals
from ._array_rules import TensorArray
from ._rules import Call, UnsupportedError, call, composite, direct, rewrite, runtime_op

# A constant with more elements is no shape, and is not folded.
_FOLDED_SIZE = 64
_SHAPE = "[ShapeTensor|ShapeTensorList|shape]"
_BOUNDS = "[StartsTensor|StartsTensorList|starts] [EndsTensor|EndsTensorList|ends]"
_TYPED_VALUES = ("bool_values", "fp16_values", "fp32_values", "fp64_values", "int32_values", "int64_values")

direct("cast", "X ; dtype=out_dtype", ops.cast)
direct("assign share_data memcpy memcpy_d2h memcpy_h2d shadow_feed nop", "X ; -dst_place_type", ops.assign)
direct("shape64 /", "Input", ops.shape)
direct("numel / size", "Input", ops.numel)
direct("is_empty", "X", ops.is_empty)
direct("reshape legacy_reshape view_shape / reshape2 reshape", "X [ShapeTensor|Shape|shape|dims]", ops.reshape)
direct("transpose / transpose2 transpose", "X ; perm=axis -data_format", ops.transpose)
direct("flatten / flatten_contiguous_range", "X ; start_axis stop_axis", ops.flatten)
direct("unsqueeze / unsqueeze2 unsqueeze", "X [AxesTensor|AxesTensorList|axes]", ops.unsqueeze)
direct("stack", "X* ; axis -> Y", ops.stack)
direct("unstack", "X ; axis -num -> Y", ops.unstack)
direct("unbind", "X ; axis", ops.unbind)
direct("tile", "X [RepeatTimes|repeat_times_tensor|repeat_times]", ops.tile)
direct("/ expand", "X [ExpandTimes|expand_times_tensor|expand_times]", ops.tile)
direct("expand / expand_v2", "X [Shape|expand_shapes_tensor|shape]", ops.expand)
direct("broadcast_tensors", "X*", ops.broadcast_tensors)
direct("meshgrid", "X*", ops.meshgrid)
direct("flip reverse / flip reverse", "X [axis]", ops.flip)
direct("tril /", "X ; diagonal", ops.tril)
direct("triu /", "X ; diagonal", ops.triu)
direct("diag / diag_v2", "X ; offset padding_value", ops.diag)
direct("diagonal", "Input ; offset axis1 axis2", ops.diagonal)
direct("diag_embed", "Input ; offset dim1 dim2", ops.diag_embed)
direct("gather_nd", "X Index", ops.gather_nd)
direct("index_select", "X Index ; axis=dim", ops.index_select)
direct("index_sample", "X Index", ops.index_sample)
direct("index_put", "x indices* value ; accumulate -> out", ops.index_put)
direct("masked_select", "X Mask -> Y", ops.masked_select)
direct("masked_fill /", "X Mask Value", ops.masked_fill)
direct("nonzero / where_index", "Condition", ops.nonzero)
direct("scatter", "X Ids Updates ; overwrite", ops.scatter)
direct("scatter_nd_add", "X Index Updates", ops.scatter_nd_add)
direct("crop / crop_tensor", "X [Shape|ShapeTensor|shape] [Offsets|OffsetsTensor|offsets]", ops.crop)
direct("linspace", "(Start) (Stop) (Num) ; dtype", ops.linspace)
direct("bernoulli", "X", ops.bernoulli)
direct("multinomial", "X (num_samples) ; replacement", ops.multinomial)
direct("randperm", "; n dtype", ops.randperm)
direct("gather_tree", "Ids Parents", F.gather_tree)
direct("poisson", "X", ops.poisson)
direct("standard_gamma /", "X", ops.standard_gamma)
direct("binomial", "count prob -> out", ops.binomial)
direct("logspace", "(Start) (Stop) (Num) (Base) ; dtype", ops.logspace)
direct("multiplex", "X* Ids", ops.multiplex)
direct("shard_index", "X ; index_num nshards shard_id ignore_value", ops.shard_index)
direct("fill_diagonal_tensor", "X Y ; offset dim1 dim2", diagonals.fill_diagonal_tensor)
direct("as_strided", "input ; shape=dims stride offset -> out", ops.as_strided)
direct("ones /", f"{_SHAPE} ; dtype", ops.ones)
direct("ones_like /", "X ; dtype", ops.ones_like)
direct("empty zeros", f"{_SHAPE} ; dtype", ops.zeros)
direct("empty_like zeros_like /", "X ; dtype", ops.zeros_like)
direct("/ fill_zeros_like", "X", ops.zeros_like)


def _typed(number: Any, dtype: str) -> Any:
    """Files hold most numbers as floats, in which the largest int64 has been rounded up."""
    if isinstance(number, Tensor):
        return number
    if dtype == "bool":
        return bool(number)
    return min(int(number), (1 << 63) - 1) if "int" in dtype else float(number)


@rewrite("full / fill_constant", f"{_SHAPE} (ValueTensor|value)")
def _full(shape: Any, value: Any, *, dtype: str = "float32", str_value: str = "") -> Call:
    if str_value and not isinstance(value, Tensor):
        value = int(str_value) if str_value.lstrip("-").isdigit() else float(str_value)
    shape = [] if shape is None else shape
    made = call(ops.full, shape, _typed(value, dtype), dtype)
    is_known = isinstance(shape, list) and not any(isinstance(each, Tensor) for each in (*shape, value))
    if is_known and math.prod(shape) <= _FOLDED_SIZE:
        made.value = [made.args[1]] * math.prod(shape)
    return made


@rewrite("full_with_tensor /", "(value) [shape]")
def _full_with_tensor(value: Any, shape: Any, *, dtype: str) -> Call:
    return _full(shape, value, dtype=dtype)


@rewrite("full_like fill / fill_any_like", "X (value)")
def _full_like(x: Any, value: Any, *, dtype: str | None = None) -> Call:
    return call(ops.full_like, x, _typed(value, dtype or x._kind.name), dtype)


@composite("full_batch_size_like / fill_constant_batch_size_like", "Input ; -str_value")
def _full_batch_size_like(
    x: Tensor, *, shape: list[int], value: float, dtype: str, input_dim_idx: int = 0, output_dim_idx: int = 0
) -> Tensor:
    sizes = list(shape)
    sizes[output_dim_idx] = x.shape[input_dim_idx]
    return ops.full(sizes, value, dtype)


@runtime_op
def _constant(values: np.ndarray, dtype: str) -> Tensor:
    return ops.to_tensor(values, dtype)


def _literal(shape: list[int], dtype: str, values: list[Any]) -> Call:
    items = [_typed(each, dtype) for each in values]
    array = np.array(items, "float32" if dtype == "bfloat16" else dtype).reshape(shape)
    return Call(_constant, [array, dtype], {}, items if len(items) <= _FOLDED_SIZE else None)


@rewrite("full_int_array /", "")
def _full_int_array(*, value: list[int], dtype: str = "int64") -> Call:
    return _literal([len(value)], dtype, value)


@rewrite("assign_value", f"Replaced ; values {' '.join(_TYPED_VALUES)}")
def _assign_value(replaced: Any, *, shape: list[int], dtype: str, **lists: list[Any]) -> Call:
    return _literal(shape, dtype, max(lists.values(), key=len))


@rewrite("arange range_v2 / range", "(Start) (End) (Step) ; -dtype")
def _arange(start: Any, end: Any, step: Any, *, result_dtype: str) -> Call:
    return call(ops.arange, start, end, step, result_dtype)


@rewrite("eye", "(num_rows) (num_columns)")
def _eye(rows: Any, columns: Any, *, dtype: str = "float32") -> Call:
    sizes = [_typed(-1 if each is None else each, "int64") for each in (rows, columns)]
    return call(ops.eye, sizes[0], None if type(sizes[1]) is int and sizes[1] < 0 else sizes[1], dtype)


@rewrite("uniform / uniform_random", f"{_SHAPE} (min) (max) ; -diag_val")
def _uniform(shape: Any, low: Any, high: Any, *, dtype: str = "float32", seed: int = 0) -> Call:
    return call(ops.uniform, shape, dtype, low, high, seed)


@rewrite("gaussian / gaussian_random", _SHAPE)
def _gaussian(shape: Any, *, mean: float = 0.0, std: float = 1.0, dtype: str = "float32") -> Call:
    return call(_scaled_normal, shape, mean, std, dtype)


@rewrite("randint", _SHAPE)
def _randint(shape: Any, *, low: int, high: int, dtype: str = "int64") -> Call:
    return call(ops.randint, low, high, shape, dtype)


@runtime_op
def _scaled_normal(shape: Any, mean: float, std: float, dtype: str) -> Tensor:
    return ops.scale(ops.randn(shape, dtype), std, mean)


@composite("shape", "Input")
def _shape32(x: Tensor) -> Tensor:
    return ops.to_tensor(np.array(x.shape, "int32"))


@rewrite("view_dtype", "input -> out")
def _view_dtype(x: Any, *, dtype: str) -> Call:
    return call(ops.view, x, dtype)


@rewrite("depend", "X Dep*")
def _depend(x: Any, others: Any) -> Call:
    return call(ops.assign, x)


@composite("fill_diagonal", "X")
def _fill_diagonal(x: Tensor, *, value: float = 0.0, offset: int = 0, wrap: bool = False) -> Tensor:
    return ops.clone(x).fill_diagonal_(value, offset, wrap)  # type: ignore[no-any-return]


@rewrite("squeeze / squeeze2 squeeze", "X [axes]")
def _squeeze(x: Any, axes: Any) -> Call:
    return call(ops.squeeze, x, None if isinstance(axes, list) and not axes else axes)


@composite("/ flatten2 flatten", "X")
def _flatten_to_matrix(x: Tensor, *, axis: int = 1) -> Tensor:
    return ops.reshape(x, [math.prod(x.shape[:axis]), math.prod(x.shape[axis:])])


@rewrite("concat", "X* (AxisTensor|axis)")
def _concat(parts: list[Any], axis: Any) -> Call:
    return call(ops.concat, parts, _typed(axis or 0, "int64") if not isinstance(axis, Tensor) else axis)


@rewrite("split", "X [SectionsTensorList|sections] (AxisTensor|axis)")
def _split(x: Any, sections: Any, axis: Any, *, num: int = 0) -> Call:
    return call(ops.split, x, num or sections, _typed(axis, "int64"))


@rewrite("split_with_num /", "X (axis)")
def _split_with_num(x: Any, axis: Any, *, num: int) -> Call:
    return _split(x, None, axis, num=num)


@rewrite("expand_as / expand_as_v2", "X Y")
def _expand_as(x: Any, y: Any, *, target_shape: list[int] | None = None) -> Call:
    return call(ops.expand, x, target_shape) if y is None else call(ops.expand_as, x, y)


@rewrite("roll", "X [ShiftsTensor|shifts]")
def _roll(x: Any, shifts: Any, *, axis: Sequence[int] = ()) -> Call:
    return call(ops.roll, x, shifts, list(axis) or None)


@rewrite("/ tril_triu", "X")
def _triangle(x: Any, *, diagonal: int = 0, lower: bool = False) -> Call:
    return call(ops.tril if lower else ops.triu, x, diagonal)


@rewrite("gather", "X Index (Axis|axis) ; -overwrite")
def _gather(x: Any, index: Any, axis: Any) -> Call:
    return call(ops.gather, x, index, 0 if axis is None else _typed(axis, "int64"))


@rewrite("take_along_axis", "Input Index ; axis=Axis -> Result")
def _take_along_axis(x: Any, index: Any, *, axis: int) -> Call:
    return call(ops.take_along_axis, x, index, axis, False)


@rewrite("put_along_axis", "Input Index Value ; axis=Axis reduce=Reduce include_self=Include_self -> Result")
def _put_along_axis(x: Any, index: Any, values: Any, *, axis: int, reduce: str, include_self: bool = True) -> Call:
    return call(ops.put_along_axis, x, index, values, axis, reduce, include_self, False)


@rewrite("index_add", "X Index AddValue")
def _index_add(x: Any, index: Any, values: Any, *, axis: int = 0) -> Call:
    return call(ops.index_add, x, index, axis, values)


@rewrite("repeat_interleave", "X RepeatsTensor|Repeats|repeats ; axis=dim -output_size")
@rewrite("repeat_interleave_with_tensor_index /", "X Repeats ; -output_size")
def _repeat_interleave(x: Any, repeats: Any, *, axis: int = 0) -> Call:
    return call(ops.repeat_interleave, x, repeats, axis)


@rewrite("one_hot / one_hot_v2", "X (depth_tensor|depth)")
def _one_hot(x: Any, depth: Any, *, dtype: str | None = None) -> Call:
    if dtype not in (None, "float32"):
        raise UnsupportedError(f"dtype={dtype}")
    return call(F.one_hot, x, _typed(depth, "int64"))


@rewrite("sequence_mask", "X (MaxLenTensor|maxlen) ; dtype=out_dtype -> Y")
def _sequence_mask(x: Any, longest: Any, *, dtype: str) -> Call:
    return call(F.sequence_mask, x, None if not isinstance(longest, Tensor) and longest < 0 else longest, dtype)


def _index(rank: int, axes: Sequence[int], starts: Any, ends: Any, steps: Any, dropped: Sequence[int]) -> Any:
    index: list[Any] = [slice(None)] * rank
    steps = (1,) * len(axes) if steps is None else int_tuple(steps)
    for axis, start, end, step in zip(axes, int_tuple(starts), int_tuple(ends), steps, strict=True):
        # Paddle writes the open end of a backward slice as -1.
        index[axis] = start if axis in dropped else slice(start, None if step < 0 and end == -1 else end, step)
    return tuple(index)


@composite("slice", f"Input {_BOUNDS}")
@composite("strided_slice", f"Input {_BOUNDS} [StridesTensor|StridesTensorList|strides]")
def _slice(
    x: Any, starts: Any, ends: Any, steps: Any = None, *, axes: Sequence[int], decrease_axis: Sequence[int] = ()
) -> Any:
    if isinstance(x, TensorArray):
        chosen = x.items[_index(1, axes, starts, ends, steps, decrease_axis)[0]]
        return TensorArray(chosen) if isinstance(chosen, tuple) else chosen
    return x[_index(x.ndim, axes, starts, ends, steps, decrease_axis)]


@runtime_op
def _with_slice(
    x: Tensor,
    values: Any,
    bounds: Sequence[Any],
    axes: Sequence[int],
    dropped: Sequence[int],
    added: Sequence[int],
) -> Tensor:
    index, values = _index(x.ndim, axes, bounds[0], bounds[1], bounds[2], dropped), ops.assign(values)
    if added:
        target = x[index]
        values = ops.reshape(ops.expand_as(values, ops.unsqueeze(target, list(added))), target.shape)
    result = ops.clone(x)
    result[index] = ops.cast(values, x.dtype)
    return result


_WRITTEN = "[StartsTensorList|starts] [EndsTensorList|ends] [StepsTensorList|steps]"
_PLACED = f"axes decrease_axes none_axes shape values {' '.join(_TYPED_VALUES)} -dtype"


@rewrite("set_value_with_tensor / set_value", f"Input ValueTensor {_WRITTEN} ; {_PLACED}")
def _set_value(x: Any, given: Any, *bounds: Any, **options: Any) -> Call:
    if given is None:
        values = max((options.get(name, []) for name in ("values", *_TYPED_VALUES)), key=len)
        given = _literal(options["shape"] if len(values) > 1 else [], x._kind.name, values).args[0]
    axes, dropped, added = (options.get(name, []) for name in ("axes", "decrease_axes", "none_axes"))
    return call(_with_slice, x, given, list(bounds), axes, dropped, added)


@rewrite("set_value /", f"Input {_WRITTEN} ; {_PLACED}")
def _set_constant(x: Any, *bounds: Any, **options: Any) -> Call:
    return _set_value(x, None, *bounds, **options)
