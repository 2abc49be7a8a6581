"""Convolution and its transpose over one to three spatial axes."""

from typing import Any, TypeAlias

from ..._core import place
from ..._core.dispatch import checks
from ..._core.dispatch.convert import int_tuple, static
from ..._core.dispatch.op import Array, op
from ..._core.dispatch.registry import api
from ..._core.ir.kernel import precision_under
from ..._core.ir.value import Shape
from ..._core.tensor import Tensor
from ..._lowerings import conv as lowering

__all__ = ["conv1d", "conv1d_transpose", "conv2d", "conv2d_transpose", "conv3d", "conv3d_transpose"]

Edges: TypeAlias = list[tuple[int, int]]

_FORMATS = {1: ("NCL", "NLC"), 2: ("NCHW", "NHWC"), 3: ("NCDHW", "NDHWC")}


def per_axis(sizes: Any, rank: int, what: str, least: int = 1) -> tuple[int, ...]:
    """One int for each spatial axis, from an int or a sequence of them."""
    sizes = static(sizes)
    each = sizes if isinstance(sizes, tuple) else (sizes,) * rank
    if len(each) != rank or not all(isinstance(size, int) and size >= least for size in each):
        raise ValueError(f"(InvalidArgument) {what} must be one int or {rank}, each {least} or more, got {sizes}.")
    return each


def is_channels_last(data_format: str, rank: int) -> bool:
    if data_format not in _FORMATS[rank]:
        raise ValueError(f"(InvalidArgument) data_format must be one of {_FORMATS[rank]}, got {data_format!r}.")
    return data_format == _FORMATS[rank][1]


def parse_padding(padding: Any, rank: int, channels_last: bool) -> Edges | None:
    """The padding before and after each spatial axis; None for "SAME", which depends on the input."""
    padding = static(padding)
    if isinstance(padding, str):
        if padding.upper() not in ("SAME", "VALID"):
            raise ValueError(f"(InvalidArgument) padding must be 'SAME', 'VALID' or numbers, got {padding!r}.")
        return None if padding.upper() == "SAME" else [(0, 0)] * rank
    if isinstance(padding, tuple) and len(padding) == rank + 2 and isinstance(padding[0], tuple):
        batch, *others = (per_axis(pair, 2, "padding", 0) for pair in padding)
        channels = others.pop(-1 if channels_last else 0)
        if any(batch + channels):
            raise ValueError(f"(InvalidArgument) The batch and channel axes cannot be padded, got {padding}.")
        return [(low, high) for low, high in others]
    if isinstance(padding, tuple) and len(padding) == 2 * rank:
        flat = per_axis(padding, 2 * rank, "padding", 0)
        return list(zip(flat[::2], flat[1::2]))
    return [(size, size) for size in per_axis(padding, rank, "padding", 0)]


class _Geometry:
    """The checked arguments that a convolution shares with its transpose."""

    def __init__(
        self, name: str, rank: int, x: Array, weight: Array, stride: Any, padding: Any, dilation: Any, layout: str
    ) -> None:
        self.name, self.channels_last = name, is_channels_last(layout, rank)
        if x.ndim != rank + 2 or weight.ndim != rank + 2:
            advice = "; for one example, add the batch axis with unsqueeze(0)" if x.ndim == rank + 1 else ""
            raise self.error(
                f"x ({layout}) and weight must be {rank + 2}-D, got {list(x.shape)} and {list(weight.shape)}"
                + advice
            )
        checks.same_dtype(name, x, weight)
        checks.floating_only(name, x)
        self.channels = x.shape[-1 if self.channels_last else 1]
        self.sizes: Shape = x.shape[1:-1] if self.channels_last else x.shape[2:]
        self.strides, self.dilation = per_axis(stride, rank, "stride"), per_axis(dilation, rank, "dilation")
        edges = parse_padding(padding, rank, self.channels_last)
        if edges is None:
            self.dilation = (1,) * rank  # Paddle drops it under "SAME", and weights trained there rely on that
            totals = [max(k - (n - 1) % s - 1, 0) for n, s, k in zip(self.sizes, self.strides, weight.shape[2:])]
            edges = [(total // 2, total - total // 2) for total in totals]
        self.edges = edges
        self.reaches = [spacing * (taps - 1) + 1 for spacing, taps in zip(self.dilation, weight.shape[2:])]

    def error(self, message: str) -> ValueError:
        return ValueError(f"(InvalidArgument) {self.name}: {message}.")

    def apply(self, form: Any, x: Array, weight: Array, bias: Array | None, groups: int, **extra: Any) -> Array:
        with precision_under("FLAGS_cudnn_allow_tf32"):
            y = form(
                x,
                weight,
                strides=self.strides,
                padding=self.edges,
                dilation=self.dilation,
                groups=groups,
                channels_last=self.channels_last,
                platform=place.platform(),
                **extra,
            )
        if bias is None:
            return y
        axis = y.ndim - 1 if self.channels_last else 1
        if bias.size not in (1, y.shape[axis]):
            raise self.error(f"bias must have {y.shape[axis]} elements, got shape {list(bias.shape)}")
        return y + bias.reshape([bias.size if each == axis else 1 for each in range(y.ndim)])


def _wrong_channels(x: Array, found: int, wanted: int, layout: str) -> str:
    is_misplaced = x.shape[1 if layout.endswith("C") else -1] == wanted
    advice = "; its channels seem to lie at the other end, so transpose it or set data_format" * is_misplaced
    return f"the weight takes {wanted} input channels, but {list(x.shape)} in {layout} order has {found}{advice}"


@op
def _conv(
    x: Array,
    weight: Array,
    bias: Array | None,
    rank: int,
    stride: Any,
    padding: Any,
    dilation: Any,
    groups: int,
    data_format: str,
) -> Array:
    geometry = _Geometry(f"conv{rank}d", rank, x, weight, stride, padding, dilation, data_format)
    if groups >= 1 and geometry.channels != weight.shape[1] * groups:
        raise geometry.error(_wrong_channels(x, geometry.channels, weight.shape[1] * groups, data_format))
    if groups < 1 or weight.shape[0] % groups:
        raise geometry.error(
            f"weight must be [out, in / groups, ...] with groups={groups} dividing out; got "
            f"{list(weight.shape)} for the {geometry.channels} input channels of {data_format} {list(x.shape)}"
        )
    for axis, (low, high) in enumerate(geometry.edges):
        overhang = geometry.reaches[axis] - (geometry.sizes[axis] + low + high)
        if overhang >= geometry.strides[axis]:
            raise geometry.error(f"the input {list(x.shape)} is too small for a kernel of {geometry.reaches}")
        if overhang > 0:  # Paddle's size formula rounds towards zero, which keeps this one window
            geometry.edges[axis] = (low, high + overhang)
    return geometry.apply(lowering.conv, x, weight, bias, groups)


@op
def _conv_transpose(
    x: Array,
    weight: Array,
    bias: Array | None,
    rank: int,
    stride: Any,
    padding: Any,
    output_padding: Any,
    dilation: Any,
    groups: int,
    output_size: Any,
    data_format: str,
) -> Array:
    geometry = _Geometry(f"conv{rank}d_transpose", rank, x, weight, stride, padding, dilation, data_format)
    if geometry.channels != weight.shape[0]:
        raise geometry.error(_wrong_channels(x, geometry.channels, weight.shape[0], data_format))
    if groups < 1 or geometry.channels % groups:
        raise geometry.error(
            f"weight must be [in, out / groups, ...] with groups={groups} dividing in; got "
            f"{list(weight.shape)} for the {geometry.channels} input channels of {data_format} {list(x.shape)}"
        )
    axes = zip(geometry.sizes, geometry.strides, geometry.reaches, geometry.edges)
    smallest = [(size - 1) * step + reach - sum(crop) for size, step, reach, crop in axes]
    extra = per_axis(output_padding, rank, "output_padding", 0)
    if output_size is not None:
        if any(extra):
            raise geometry.error("give output_size or output_padding, not both")
        wanted = int_tuple(output_size) if type(output_size) is tuple else output_size
        if not (type(wanted) is tuple and len(wanted) == rank):  # these may be symbols, and are checked below
            wanted = per_axis(wanted, rank, "output_size")
        extra = tuple(size - least for size, least in zip(wanted, smallest))
    if not all(0 <= more < step for more, step in zip(extra, geometry.strides)):
        given = f"output_padding={output_padding}" if output_size is None else f"output_size={output_size}"
        raise geometry.error(f"the output must exceed {smallest} by less than the stride, got {given}")
    if any(least + more < 1 for least, more in zip(smallest, extra)):
        raise geometry.error(f"padding={padding} crops the whole output")
    return geometry.apply(lowering.conv_transpose, x, weight, bias, groups, output_padding=extra)


@api
def conv1d(
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: Any = 1,
    padding: Any = 0,
    dilation: Any = 1,
    groups: int = 1,
    data_format: str = "NCL",
    name: str | None = None,
) -> Tensor:
    """Cross-correlate `x` with `weight` along one axis, and add `bias`.

    Args:
        x: `[N, C, L]`.
        weight: `[out, C / groups, width]`.
        bias: `[out]`, or None.
        stride: The step between windows.
        padding: An int, one or two for each spatial axis, "SAME" or "VALID".
        dilation: The distance between the kernel's taps.
        groups: Splits the channels into this many separate convolutions.
        data_format: "NCL", or "NLC" for channels last.
        out: A tensor to write the result to.

    Example:
        >>> x, weight = paddle.to_tensor([[[1.0, 2.0, 4.0]]]), paddle.to_tensor([[[-1.0, 1.0]]])
        >>> paddle.nn.functional.conv1d(x, weight).tolist()
        [[[1.0, 2.0]]]
    """
    return _conv(x, weight, bias, 1, stride, padding, dilation, groups, data_format)


@api
def conv2d(
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: Any = 1,
    padding: Any = 0,
    dilation: Any = 1,
    groups: int = 1,
    data_format: str = "NCHW",
    name: str | None = None,
) -> Tensor:
    """Cross-correlate `x` with `weight`, which is `[out, in / groups, height, width]`, and add `bias`.

    `padding` is an int, one int per spatial axis, (before, after) for each in a flat list, a pair for every axis
    of `x`, "VALID" or "SAME". As in Paddle, "SAME" also sets `dilation` to 1.

    Args:
        x: `[N, C, H, W]`.
        bias: `[out]`, or None.
        stride: The step between windows.
        dilation: The distance between the kernel's taps.
        groups: Splits the channels into this many separate convolutions.
        data_format: "NCHW", or "NHWC" for channels last.
        out: A tensor to write the result to.

    Example:
        >>> paddle.nn.functional.conv2d(paddle.ones([1, 1, 3, 3]), paddle.ones([1, 1, 2, 2])).tolist()
        [[[[4.0, 4.0], [4.0, 4.0]]]]
    """
    return _conv(x, weight, bias, 2, stride, padding, dilation, groups, data_format)


@api
def conv3d(
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: Any = 1,
    padding: Any = 0,
    dilation: Any = 1,
    groups: int = 1,
    data_format: str = "NCDHW",
    name: str | None = None,
) -> Tensor:
    """`conv2d` over three spatial axes."""
    return _conv(x, weight, bias, 3, stride, padding, dilation, groups, data_format)


@api
def conv1d_transpose(
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: Any = 1,
    padding: Any = 0,
    output_padding: Any = 0,
    groups: int = 1,
    dilation: Any = 1,
    output_size: Any = None,
    data_format: str = "NCL",
    name: str | None = None,
) -> Tensor:
    """`conv2d_transpose` over one spatial axis."""
    return _conv_transpose(
        x, weight, bias, 1, stride, padding, output_padding, dilation, groups, output_size, data_format
    )


@api
def conv2d_transpose(
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: Any = 1,
    padding: Any = 0,
    output_padding: Any = 0,
    dilation: Any = 1,
    groups: int = 1,
    output_size: Any = None,
    data_format: str = "NCHW",
    name: str | None = None,
) -> Tensor:
    """The gradient of `conv2d` with respect to its input. `weight` is `[in, out / groups, height, width]`.

    Several input sizes give `conv2d` one output size; `output_padding` or `output_size` picks among them.
    """
    return _conv_transpose(
        x, weight, bias, 2, stride, padding, output_padding, dilation, groups, output_size, data_format
    )


@api
def conv3d_transpose(
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: Any = 1,
    padding: Any = 0,
    output_padding: Any = 0,
    groups: int = 1,
    dilation: Any = 1,
    output_size: Any = None,
    data_format: str = "NCDHW",
    name: str | None = None,
) -> Tensor:
    """`conv2d_transpose` over three spatial axes."""
    return _conv_transpose(
        x, weight, bias, 3, stride, padding, output_padding, dilation, groups, output_size, data_format
    )
