"""What a trace cannot tell: the shapes of ops that need numbers, and the elements of a shape tensor.

A rule gets the call's arguments by name, with the elements of small tensors in place of them, and `...` for each
that is not known, since None is an argument left out. A size of None in its answer is unknown.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from .._core.ir.dim import Dim, maximum
from ._program import leaves, variables_in

# From the arguments, and the shape of a result for one input, to its shape for any.
Rule = Callable[[dict[str, Any], tuple[int, ...]], Sequence[Any]]
# The number of their results may depend on a size.
CUTTERS = ("split", "chunk", "unbind", "unstack")
# These have dozens of cases, each slow to trace, and their rule says as much.
RESIZERS = ("interpolate", "upsample", "adaptive_avg_pool", "adaptive_max_pool")


def _sizes(given: Any, count: int = 1, kinds: Any = int | Dim) -> list[Any]:
    sizes = leaves(given.tolist() if isinstance(given, np.ndarray) else given)
    return [each if isinstance(each, kinds) else None for each in sizes * (count if len(sizes) == 1 else 1)]


def _arange(given: dict[str, Any], shape: tuple[int, ...]) -> Sequence[Any]:
    start, stop, step = (
        _sizes(each)[0] for each in (given.get("start", 0), given.get("end"), given.get("step", 1))
    )
    start, stop = (start, stop) if given.get("end") is not None else (0, start)
    if start is None or stop is None or type(step) is not int:
        return [None]
    return [maximum(-((start - stop) // step), 0)]


def _resized(given: dict[str, Any], shape: tuple[int, ...]) -> Sequence[Any]:
    sizes, count = list(given["x"]._dims), len(shape) - 2
    first = 1 if str(given.get("data_format")).upper().endswith("C") else 2
    old, wanted = sizes[first : first + count], given.get("size", given.get("output_size"))
    scales = _sizes(given.get("scale_factor"), count, int | float)
    new = [None if scale is None or scale % 1 else size * int(scale) for size, scale in zip(old, scales)]
    sizes[first : first + count] = new if wanted is None else _sizes(wanted, count)
    return sizes


def _transposed(given: dict[str, Any], shape: tuple[int, ...]) -> Sequence[Any]:
    """Its stand-in runs have no `output_size`, which fits few inputs."""
    is_last, space = str(given.get("data_format")).endswith("C"), _sizes(given.get("output_size"), len(shape) - 2)
    is_known = given["weight"]._sizes[1] >= 0 and type(given.get("groups", 1)) is int
    channels = shape[-1 if is_last else 1] if is_known else None
    return [given["x"]._dims[0], *([*space, channels] if is_last else [channels, *space])]


def _rows(given: dict[str, Any], shape: tuple[int, ...]) -> Sequence[Any]:
    """Some of the boxes that come first, or what belongs to them."""
    is_fixed = next(iter(given.values()))._sizes[-1] >= 0
    return [None, *(size if is_fixed else None for size in shape[1:])]


def _as_found(given: dict[str, Any], shape: tuple[int, ...]) -> Sequence[Any]:
    """For ops that read values, though no size depends on them."""
    is_fixed = not any(-1 in each._sizes or each._is_items for each in variables_in(given))
    return shape if is_fixed else [None] * len(shape)


def _like(name: str) -> Rule:
    return lambda given, shape: given[name]._dims


_TABLE: dict[str, Rule] = {
    "shape": lambda given, shape: shape,
    "to_tensor as_tensor asarray assign psroi_pool": _as_found,
    "arange": _arange,
    "linspace logspace": lambda given, shape: _sizes(given["num"]),
    "sequence_mask": lambda given, shape: [*given["x"]._dims, *_sizes(given.get("maxlen"))],
    "interpolate upsample adaptive_avg_pool1d adaptive_avg_pool2d adaptive_avg_pool3d": _resized,
    "adaptive_max_pool1d adaptive_max_pool2d adaptive_max_pool3d": _resized,
    "max_pool1d max_pool2d max_pool3d avg_pool1d avg_pool2d avg_pool3d lp_pool1d lp_pool2d": _resized,
    "conv1d_transpose conv2d_transpose conv3d_transpose": _transposed,
    "scaled_dot_product_attention": lambda given, shape: [*given["query"]._dims[:-1], given["value"]._dims[-1]],
    "nonzero argwhere generate_proposals": lambda given, shape: [None, *shape[1:]],
    "matrix_nms distribute_fpn_proposals _matrix_nms _multiclass_nms _distribute_proposals": _rows,
    "roi_align roi_pool": lambda given, shape: [
        given["boxes"]._dims[0],
        given["x"]._dims[1],
        *_sizes(given["output_size"], 2),
    ],
    "roll temporal_shift poisson standard_gamma bucketize index_put masked_scatter": _like("x"),
    "one_hot": lambda given, shape: [*given["x"]._dims, None],
    "prior_box": lambda given, shape: [*given["input"]._dims[2:], *shape[2:]],
    "segment_sum segment_mean segment_max segment_min": lambda given, shape: [None, *given["data"]._dims[1:]],
    "put_along_axis": _like("arr"),
    "searchsorted": _like("values"),
}
RULES = {name: rule for names, rule in _TABLE.items() for name in names.split()}

# Only these are followed on tensors of sizes. They get object arrays, and `shape` and `numel` the Variable.
ON_SIZES: dict[str, Callable[..., Any]] = {
    "shape": lambda input: input._dims,
    "numel": lambda x: math.prod(x._dims),
    "getitem": lambda x, index: x[index],
    "concat": lambda x: np.concatenate(x),
    **dict.fromkeys(["to_tensor", "cast", "astype", "reshape", "stack", "assign"], lambda x, *_: x),
    **{f"__{name}__": getattr(operator, name) for name in ("add", "sub", "mul", "floordiv")},
}
