"""Convolution layers."""

from __future__ import annotations

import math
from typing import Any, ClassVar

from ..._core.tensor import Tensor
from .. import functional as F
from .._layer import Layer
from ..functional.convolution import is_channels_last, parse_padding, per_axis
from ..initializer import Normal
from ._function_layer import with_format

__all__ = [
    "Conv1D",
    "Conv1DTranspose",
    "Conv1d",
    "Conv2D",
    "Conv2DTranspose",
    "Conv2d",
    "Conv3D",
    "Conv3DTranspose",
    "Conv3d",
]

_PADDING_MODES = ("zeros", "reflect", "replicate", "circular")


def resolved_padding(padding: Any, rank: int, channels_last: bool) -> tuple[list[int], str]:
    """The numbers, one per axis if both sides are alike, and "EXPLICIT", "SAME" or "VALID"."""
    edges = parse_padding(padding, rank, channels_last) or [(0, 0)] * rank
    sides = 1 if all(low == high for low, high in edges) else 2
    algorithm = padding.upper() if isinstance(padding, str) else "EXPLICIT"
    return [size for pair in edges for size in pair[:sides]], algorithm


class _ConvNd(Layer):
    """The parameters and settings that all convolution layers have. Channels come first by default."""

    _rank: ClassVar[int]

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Any,
        transposed: bool,
        dims: int,
        stride: Any = 1,
        padding: Any = 0,
        padding_mode: str = "zeros",
        output_padding: Any = 0,
        dilation: Any = 1,
        groups: int = 1,
        weight_attr: Any = None,
        bias_attr: Any = None,
        data_format: str | None = None,
        device: Any = None,
        dtype: Any = None,
    ) -> None:
        super().__init__()
        if weight_attr is False:
            raise AssertionError("A convolution needs a weight, so weight_attr cannot be False")
        if padding_mode not in _PADDING_MODES:
            raise ValueError(f"padding_mode must be one of {_PADDING_MODES}, got {padding_mode!r}")
        if groups < 1 or in_channels % groups:
            raise ValueError(f"groups must divide in_channels, got {groups} and {in_channels}")
        data_format = data_format or ("NCL", "NCHW", "NCDHW")[dims - 1]
        edges = parse_padding(padding, dims, is_channels_last(data_format, dims))
        if padding_mode != "zeros":
            if edges is None:
                raise TypeError(f"padding_mode={padding_mode!r} needs the padding as numbers, got {padding!r}")
            self._reversed_padding_repeated_twice = [size for pair in reversed(edges) for size in pair]
        # For the libraries that copy Paddle's `forward`.
        self._channel_dim = dims + 1 if data_format.endswith("C") else 1
        self._updated_padding, self._padding_algorithm = resolved_padding(
            padding if padding_mode == "zeros" else 0, dims, self._channel_dim > 1
        )
        is_depthwise = dims == 2 and groups == in_channels > 1 and out_channels % in_channels == 0
        self._op_type, self._use_cudnn = "depthwise_conv2d" if is_depthwise else f"conv{dims}d", False
        self._in_channels, self._out_channels, self._groups = in_channels, out_channels, groups
        self._kernel_size = list(per_axis(kernel_size, dims, "kernel_size"))
        self._stride = list(per_axis(stride, dims, "stride"))
        self._dilation = list(per_axis(dilation, dims, "dilation"))
        self._padding, self._padding_mode, self.output_padding = padding, padding_mode, output_padding
        self._param_attr, self._bias_attr, self._data_format = weight_attr, bias_attr, data_format

        channels = [in_channels, out_channels // groups] if transposed else [out_channels, in_channels // groups]
        fan_in = max(in_channels * math.prod(self._kernel_size), 1)
        start = None if transposed else Normal(0.0, math.sqrt(2 / fan_in))
        self.weight = self.create_parameter(channels + self._kernel_size, weight_attr, dtype, False, start, device)
        self.bias = self.create_parameter([out_channels], bias_attr, dtype, is_bias=True, device=device)

    def extra_repr(self) -> str:
        ones = [1] * len(self._stride)
        settings = {
            "stride": (self._stride, ones),
            "padding": (self._padding, 0),
            "padding_mode": (self._padding_mode, "zeros"),
            "output_padding": (self.output_padding, 0),
            "dilation": (self._dilation, ones),
            "groups": (self._groups, 1),
        }
        changed = "".join(f", {name}={value}" for name, (value, usual) in settings.items() if value != usual)
        sizes = f"{self._in_channels}, {self._out_channels}, kernel_size={self._kernel_size}"
        return f"{sizes}{changed}, data_format={self._data_format}"


class _Conv(_ConvNd):
    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Any,
        stride: Any = 1,
        padding: Any = 0,
        dilation: Any = 1,
        groups: int = 1,
        padding_mode: str = "zeros",
        weight_attr: Any = None,
        bias_attr: Any = None,
        data_format: str | None = None,
        *,
        bias: bool = True,
        device: Any = None,
        dtype: Any = None,
    ) -> None:
        super().__init__(
            in_channels, out_channels, kernel_size, False, self._rank, stride, padding, padding_mode, 0, dilation,
            groups, weight_attr, bias_attr if bias else False, data_format, device, dtype,
        )  # fmt: skip

    def forward(self, x: Any = None, *, input: Tensor | None = None) -> Tensor:
        x, padding = x if input is None else input, self._padding
        if self._padding_mode != "zeros":
            edges, padding = self._reversed_padding_repeated_twice, 0
            x = F.pad(x, edges, mode=self._padding_mode, data_format=self._data_format)
        convolve = (F.conv1d, F.conv2d, F.conv3d)[self._rank - 1]
        return convolve(
            x, self.weight, self.bias, self._stride, padding, self._dilation, self._groups, self._data_format
        )


class Conv1D(_Conv):
    """A convolution of `[N, C, L]`, with a weight of `[out_channels, in_channels / groups, kernel_size]`.

    Args:
        in_channels, out_channels: The channels of the input and of the result.
        kernel_size: An int, or one for each spatial axis.
        stride: The step between windows.
        padding: An int, one or two for each spatial axis, "SAME" or "VALID".
        dilation: The distance between the kernel's taps.
        groups: Splits the channels into this many separate convolutions.
        padding_mode: "zeros", "reflect", "replicate" or "circular".
        weight_attr, bias_attr: A `ParamAttr` or an initializer. `bias_attr=False` leaves the bias out.
        data_format: "NCL", or "NLC" for channels last.
        bias: False leaves the bias out.
        device, dtype: Those of the parameters.

    Example:
        >>> paddle.nn.Conv1D(2, 4, 3)(paddle.ones([1, 2, 10])).shape
        paddle.Size([1, 4, 8])
    """

    _rank, __init__ = 1, with_format(_Conv.__init__, "NCL")


class Conv2D(_Conv):
    """`functional.conv2d` with its own bias and weight, which starts normal with variance `2 / fan_in`.

    It takes `[N, C, H, W]`. Each spatial size `n` becomes
    `(n + 2 * padding - dilation * (kernel_size - 1) - 1) // stride + 1`.

    Args:
        in_channels, out_channels: The channels of the input and of the result.
        kernel_size: An int, or one for each spatial axis.
        stride: The step between windows.
        padding: An int, one or two for each spatial axis, "SAME" or "VALID".
        dilation: The distance between the kernel's taps.
        groups: Splits the channels into this many separate convolutions.
        padding_mode: "zeros", "reflect", "replicate" or "circular".
        weight_attr, bias_attr: A `ParamAttr` or an initializer. `bias_attr=False` leaves the bias out.
        data_format: "NCHW", or "NHWC" for channels last.
        bias: False leaves the bias out.
        device, dtype: Those of the parameters.

    Example:
        >>> paddle.nn.Conv2D(3, 8, 3, stride=2, padding=1)(paddle.ones([1, 3, 8, 8])).shape
        paddle.Size([1, 8, 4, 4])
    """

    _rank, __init__ = 2, with_format(_Conv.__init__, "NCHW")


class Conv3D(_Conv):
    """A convolution of `[N, C, D, H, W]`, with a weight of `[out_channels, in_channels / groups, *kernel_size]`.

    Args:
        in_channels, out_channels: The channels of the input and of the result.
        kernel_size: An int, or one for each spatial axis.
        stride: The step between windows.
        padding: An int, one or two for each spatial axis, "SAME" or "VALID".
        dilation: The distance between the kernel's taps.
        groups: Splits the channels into this many separate convolutions.
        padding_mode: "zeros", "reflect", "replicate" or "circular".
        weight_attr, bias_attr: A `ParamAttr` or an initializer. `bias_attr=False` leaves the bias out.
        data_format: "NCDHW", or "NDHWC" for channels last.
        bias: False leaves the bias out.
        device, dtype: Those of the parameters.

    Example:
        >>> paddle.nn.Conv3D(1, 2, 3)(paddle.ones([1, 1, 4, 4, 4])).shape
        paddle.Size([1, 2, 2, 2, 2])
    """

    _rank, __init__ = 3, with_format(_Conv.__init__, "NCDHW")


Conv1d, Conv2d, Conv3d = Conv1D, Conv2D, Conv3D


class _ConvTranspose(_ConvNd):
    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Any,
        stride: Any = 1,
        padding: Any = 0,
        output_padding: Any = 0,
        dilation: Any = 1,
        groups: int = 1,
        weight_attr: Any = None,
        bias_attr: Any = None,
        data_format: str | None = None,
    ) -> None:
        super().__init__(
            in_channels, out_channels, kernel_size, True, self._rank, stride, padding, "zeros", output_padding,
            dilation, groups, weight_attr, bias_attr, data_format,
        )  # fmt: skip

    def forward(self, x: Tensor, output_size: Any = None) -> Tensor:
        """An `output_size` takes the place of the layer's `output_padding`."""
        return (F.conv1d_transpose, F.conv2d_transpose, F.conv3d_transpose)[self._rank - 1](
            x,
            self.weight,
            self.bias,
            self._stride,
            self._padding,
            self.output_padding if output_size is None else 0,
            dilation=self._dilation,
            groups=self._groups,
            output_size=output_size,
            data_format=self._data_format,
        )


class Conv1DTranspose(_ConvTranspose):
    """`functional.conv1d_transpose` with its own weight and bias. `groups` comes before `dilation` here.

    A length `n` becomes `(n - 1) * stride - 2 * padding + dilation * (kernel_size - 1) + 1 + output_padding`.

    Args:
        in_channels, out_channels: The channels of the input and of the result.
        kernel_size: An int, or one for each spatial axis.
        stride: The factor of enlargement.
        padding: How much is cut from each side of the result.
        output_padding: Added to the end of each spatial axis of the result.
        groups: Splits the channels into this many separate convolutions.
        dilation: The distance between the kernel's taps.
        weight_attr, bias_attr: A `ParamAttr` or an initializer. `bias_attr=False` leaves the bias out.
        data_format: "NCL", or "NLC" for channels last.

    Example:
        >>> paddle.nn.Conv1DTranspose(2, 1, 2, stride=2)(paddle.ones([1, 2, 4])).shape
        paddle.Size([1, 1, 8])
    """

    _rank = 1

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Any,
        stride: Any = 1,
        padding: Any = 0,
        output_padding: Any = 0,
        groups: int = 1,
        dilation: Any = 1,
        weight_attr: Any = None,
        bias_attr: Any = None,
        data_format: str = "NCL",
    ) -> None:
        super().__init__(
            in_channels, out_channels, kernel_size, stride, padding, output_padding, dilation, groups,
            weight_attr, bias_attr, data_format,
        )  # fmt: skip


class Conv2DTranspose(_ConvTranspose):
    """The transpose of `Conv2D`, with a weight of `[in_channels, out_channels / groups, *kernel_size]`.

    Each spatial size `n` becomes
    `(n - 1) * stride - 2 * padding + dilation * (kernel_size - 1) + 1 + output_padding`.

    Args:
        in_channels, out_channels: The channels of the input and of the result.
        kernel_size: An int, or one for each spatial axis.
        stride: The factor of enlargement.
        padding: How much is cut from each side of the result.
        output_padding: Added to the end of each spatial axis of the result.
        dilation: The distance between the kernel's taps.
        groups: Splits the channels into this many separate convolutions.
        weight_attr, bias_attr: A `ParamAttr` or an initializer. `bias_attr=False` leaves the bias out.
        data_format: "NCHW", or "NHWC" for channels last.

    Example:
        >>> paddle.nn.Conv2DTranspose(2, 1, 2, stride=2)(paddle.ones([1, 2, 4, 4])).shape
        paddle.Size([1, 1, 8, 8])
    """

    _rank, __init__ = 2, with_format(_ConvTranspose.__init__, "NCHW")


class Conv3DTranspose(_ConvTranspose):
    """`functional.conv3d_transpose` with its own weight and bias."""

    _rank, __init__ = 3, with_format(_ConvTranspose.__init__, "NCDHW")
