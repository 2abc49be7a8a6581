"""Paddle's ways to spell a pooling window, checked and brought to one form."""

from numbers import Integral
from typing import Any, NamedTuple

from ..._core.dispatch.op import Array
from ..._core.ir.dim import Dim

Pair = tuple[int, int]
_FORMATS = {1: ("NCL", "NLC"), 2: ("NCHW", "NHWC"), 3: ("NCDHW", "NDHWC")}


class Window(NamedTuple):
    kernel: tuple[int, ...]
    stride: tuple[int, ...]
    padding: tuple[Pair, ...]


def is_channels_last(op: str, data_format: str | None, rank: int) -> bool:
    """None stands for channels first."""
    if data_format is not None and data_format not in _FORMATS[rank]:
        raise ValueError(f"{op}: data_format must be one of {_FORMATS[rank]}, got {data_format!r}.")
    return data_format == _FORMATS[rank][1]


def spatial_shape(op: str, x: Array, rank: int, channels_last: bool = False) -> tuple[int, ...]:
    if x.ndim != rank + 2:
        raise ValueError(f"(InvalidArgument) {op}: x must be {rank + 2}-D, got shape {list(x.shape)}.")
    return tuple(x.shape[1:-1] if channels_last else x.shape[2:])


def per_axis(op: str, name: str, value: Any, rank: int, least: int = 1) -> tuple[int, ...]:
    """One integer for each spatial axis, from that or from a single one."""
    values = tuple(value) if isinstance(value, tuple | list) else (value,) * rank
    if len(values) != rank or not all(isinstance(each, Integral | Dim) for each in values):
        raise ValueError(f"{op}: {name} must be one integer or {rank} of them, got {value!r}.")
    if any(each < least for each in values):
        raise ValueError(f"(InvalidArgument) {op}: {name} must be at least {least}, got {value!r}.")
    return tuple(each if isinstance(each, Dim) else int(each) for each in values)  # type: ignore[misc]


def output_sizes(op: str, output_size: Any, space: tuple[int, ...], least: int = 1) -> tuple[int, ...]:
    """As `per_axis`; None keeps the size of its axis."""
    if isinstance(output_size, tuple) and len(output_size) == len(space):
        output_size = [size if each is None else each for each, size in zip(output_size, space)]
    return per_axis(op, "output_size", output_size, len(space), least)


def _explicit_padding(op: str, padding: Any, rank: int, channels_last: bool) -> tuple[Pair, ...]:
    if isinstance(padding, tuple) and padding and all(isinstance(each, tuple) for each in padding):
        spatial = padding[1:-1] if channels_last else padding[2:]
        if len(padding) != rank + 2 or any(padding[0] + padding[-1 if channels_last else 1]):
            raise ValueError(
                f"{op}: padding as pairs needs {rank + 2}, with zeros for batch and channels, got {padding!r}."
            )
        padding = sum(spatial, ())
    if isinstance(padding, tuple) and len(padding) == 2 * rank:
        flat = per_axis(op, "padding", padding, 2 * rank, least=0)
        return tuple(zip(flat[::2], flat[1::2]))
    return tuple((each, each) for each in per_axis(op, "padding", padding, rank, least=0))


def sliding_window(
    op: str, space: tuple[int, ...], kernel_size: Any, stride: Any, padding: Any, ceil_mode: bool, last: bool
) -> Window:
    rank = len(space)
    kernel = per_axis(op, "kernel_size", kernel_size, rank)
    stride = kernel if stride is None else per_axis(op, "stride", stride, rank)
    if not isinstance(padding, str):
        pads = _explicit_padding(op, padding, rank, last)
    elif padding.upper() == "SAME":
        totals = [max((-(-n // s) - 1) * s + k - n, 0) for n, k, s in zip(space, kernel, stride)]
        pads = tuple((total // 2, total - total // 2) for total in totals)
    elif padding.upper() != "VALID":
        raise ValueError(f"{op}: padding as a string must be 'SAME' or 'VALID', got {padding!r}.")
    elif ceil_mode:
        raise ValueError(f"{op}: padding='VALID' needs ceil_mode=False.")
    else:
        pads = ((0, 0),) * rank
    # A kernel that sticks out by less than a stride makes one window, which covers the whole axis.
    padded = [size + before + after for size, (before, after) in zip(space, pads)]
    if any(k - n >= s or n == 0 for n, k, s in zip(padded, kernel, stride)):
        raise ValueError(
            f"(InvalidArgument) {op}: kernel_size {list(kernel)} does not fit the padded input, {padded}."
        )
    return Window(tuple(map(min, kernel, padded)), stride, pads)
