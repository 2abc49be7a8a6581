"""Resizing signals, images and volumes."""

import math
from typing import Any

import numpy as np

import pallas_kernels

from ..._core.access import shape_of
from ..._core.dispatch.checks import floating_only
from ..._core.dispatch.convert import int_tuple, static
from ..._core.dispatch.op import Array, is_traced, op
from ..._core.dispatch.registry import api
from ..._core.ir.value import Shape
from ..._core.tensor import Tensor
from . import _resampling
from ._numerics import like, widened
from ._resampling import Step

__all__ = ["interpolate", "upsample"]

_FORMATS = {3: ("NCW", "NWC"), 4: ("NCHW", "NHWC"), 5: ("NCDHW", "NDHWC")}
# The ranks of input that each mode takes.
_MODES = {
    "nearest": (3, 4, 5),
    "linear": (3,),
    "bilinear": (4,),
    "bicubic": (4,),
    "trilinear": (5,),
    "area": (3, 4, 5),
}


def _work(x: Array, first: int, sizes: Shape, *_: Any) -> float:
    return x.size * max(1, math.prod(sizes) / math.prod(x.shape[first : first + len(sizes)]))


@op(host=True, work=_work, saves="nothing")
def _interpolate(
    x: Array, first: int, sizes: Shape, steps: tuple[Step, ...], mode: str, half_pixel: bool, antialias: bool
) -> Array:
    result = x
    if mode != "nearest":
        floating_only("interpolate", x)
        result = widened(x)
    if x.shape[first : first + len(sizes)] == sizes:
        return x
    if mode == "area":
        return (
            pallas_kernels.adaptive_avg_pool(x, sizes, channels_last=first == 1)
            if is_traced(x)
            else NotImplemented
        )
    # The last axis first: gathering along it is the slowest, and an enlarged image has more rows.
    for axis, (wanted, step) in reversed(list(enumerate(zip(sizes, steps), first))):
        size, cubic = x.shape[axis], mode == "bicubic"
        if mode == "nearest":
            result = _resampling.nearest(result, axis, wanted, step)
        elif antialias:
            taps = _resampling.antialiasing_taps(size, wanted, step[0] / step[1], cubic)
            result = _resampling.blend(result, axis, taps)
        else:
            taps = _resampling.interpolating_taps(size, wanted, step, half_pixel, cubic)
            result = _resampling.blend(result, axis, taps)
    return like(result, x)


def _sizes_and_steps(old: Shape, size: Any, scale_factor: Any, recompute: bool) -> tuple[Shape, list[Step]]:
    """The new size of each spatial axis, and how far in the input one step along it goes."""
    if (size is None) == (scale_factor is None) or (recompute and size is not None):
        raise ValueError("interpolate: give either size or scale_factor; only the latter can be recomputed.")
    given = int_tuple(size) if scale_factor is None else static(scale_factor)
    if isinstance(size, int) or not isinstance(given, tuple):
        given = (size or given,) * len(old)
    elif isinstance(scale_factor, Tensor) and len(given) == 1:
        given *= len(old)
    given = tuple(each[0] if isinstance(each, tuple) else each for each in given)
    if len(given) != len(old):
        raise ValueError(f"interpolate: there are {len(old)} spatial axes, but got {list(given)}.")
    sizes = given if scale_factor is None else tuple(int(n * scale) for n, scale in zip(old, given))
    if min(*sizes, *old) <= 0:
        raise ValueError(f"(InvalidArgument) interpolate: cannot resize {list(old)} to {list(sizes)}.")
    if scale_factor is None or recompute:
        return sizes, list(zip(old, sizes))
    return sizes, [(1, scale) for scale in given]


@api
def interpolate(
    x: Tensor,
    size: Any = None,
    scale_factor: Any = None,
    mode: str = "nearest",
    align_corners: bool = False,
    align_mode: int = 0,
    data_format: str | None = None,
    recompute_scale_factor: bool | None = None,
    antialias: bool = False,
    name: str | None = None,
) -> Tensor:
    """Resize the spatial axes to `size`, or by `scale_factor`, rounding down.

    Output `i` is read at `(i + 0.5) * step - 0.5`. It is read at `i * step` in "nearest" mode, in the linear
    modes with `align_mode=1`, and with `align_corners`, where the step makes the last pixels coincide.

    Args:
        x: A batch with channels and one to three spatial axes.
        size, scale_factor: Give one: the new spatial sizes, or a factor for all or for each.
        mode: "nearest", "area", or by rank "linear", "bilinear", "bicubic" or "trilinear".
        data_format: Such as "NHWC"; by default channels come first.
        recompute_scale_factor: Take the step from the rounded sizes, not from `scale_factor`.
        antialias: Filter while shrinking; "bilinear" and "bicubic" only.
        out: A tensor to write the result to.

    Example:
        >>> x = paddle.to_tensor([[[[1.0, 2.0]]]])
        >>> paddle.nn.functional.interpolate(x, size=[1, 4], mode="bilinear").tolist()
        [[[[1.0, 1.25, 1.75, 2.0]]]]
    """
    if align_mode is None or isinstance(align_mode, bool):  # PyTorch's order of positional arguments
        recompute_scale_factor, antialias = align_mode, antialias or data_format is True
        align_mode, data_format = 0, data_format if isinstance(data_format, str) else None
    mode, formats = mode.lower(), _FORMATS.get(x.ndim, ("",))
    if x.ndim not in _MODES.get(mode, ()):
        if mode not in _MODES:
            raise ValueError(f"interpolate: mode must be one of {', '.join(_MODES)}, got {mode!r}.")
        ranks = " or ".join(f"{rank}-D" for rank in _MODES[mode])
        raise ValueError(
            f"interpolate: {mode} takes a {ranks} input, with batch and channel axes; got shape {list(x.shape)}."
        )
    layout = (data_format or formats[0]).upper()
    if layout not in formats:
        raise ValueError(f"interpolate: data_format must be {' or '.join(formats)}, got {data_format!r}.")
    if not isinstance(align_corners, bool | np.bool_ | None):
        raise TypeError(f"interpolate: align_corners must be a bool, got {align_corners!r}.")
    if align_mode not in (0, 1) or (align_corners and mode == "nearest"):
        raise ValueError('interpolate: align_mode must be 0 or 1, and "nearest" mode cannot align corners.')
    if antialias and mode not in ("bilinear", "bicubic"):
        raise ValueError(f'interpolate: antialias needs "bilinear" or "bicubic" mode, got {mode!r}.')
    first = 1 if layout.endswith("C") else 2
    old = shape_of(x)[first : first + x.ndim - 2]
    sizes, steps = _sizes_and_steps(old, size, scale_factor, bool(recompute_scale_factor))
    if align_corners:
        steps = [(n - 1, wanted - 1) if wanted > 1 else (0, 1) for n, wanted in zip(old, sizes)]
    elif mode in ("bilinear", "bicubic") and not antialias:  # Paddle reads a lone output at the start
        steps = [step if wanted > 1 else (0, 1) for step, wanted in zip(steps, sizes)]
    half_pixel = not align_corners and (align_mode == 0 or mode == "bicubic")
    return _interpolate(x, first, sizes, steps, mode, half_pixel, antialias)


@api
def upsample(
    x: Tensor,
    size: Any = None,
    scale_factor: Any = None,
    mode: str = "nearest",
    align_corners: bool = False,
    align_mode: int = 0,
    data_format: str | None = None,
    name: str | None = None,
) -> Tensor:
    """Another name for `interpolate`."""
    return interpolate(x, size, scale_factor, mode, align_corners, align_mode, data_format)
