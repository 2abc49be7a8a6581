"""Sparse layers."""

import math
from typing import Any, ClassVar

from ... import nn
from ..._core.tensor import Tensor
from ...nn.functional.convolution import parse_padding, per_axis
from ...nn.layers._function_layer import FunctionLayer, with_format
from ...nn.layers.normalization import _BatchNormBase
from .._tensor import CooTensor, SparseTensor
from . import functional as F
from .functional._windows import check_layout, convolve

__all__ = [
    "BatchNorm", "Conv2D", "Conv3D", "LeakyReLU", "MaxPool3D", "ReLU", "ReLU6", "Softmax", "SubmConv2D",
    "SubmConv3D", "SyncBatchNorm",
]  # fmt: skip


class ReLU(FunctionLayer, function=F.relu):
    """`relu` of the stored values."""

    def __init__(self, name: str | None = None) -> None:
        super().__init__(name)


class ReLU6(FunctionLayer, function=F.relu6):
    """`relu6` of the stored values."""

    def __init__(self, name: str | None = None) -> None:
        super().__init__(name)


class LeakyReLU(FunctionLayer, function=F.leaky_relu):
    """`leaky_relu` of the stored values."""

    _prefix = "_"

    def __init__(self, negative_slope: float = 0.01, name: str | None = None) -> None:
        super().__init__(name, negative_slope=negative_slope)


class Softmax(FunctionLayer, function=F.softmax):
    """The softmax of the stored entries along `axis`."""

    _prefix = "_"

    def __init__(self, axis: int = -1, name: str | None = None) -> None:
        super().__init__(name, axis=axis)


class MaxPool3D(FunctionLayer, function=F.max_pool3d):
    """The maximum of the stored sites in each window."""

    def __init__(
        self, kernel_size: Any, stride: Any = None, padding: Any = 0, return_mask: bool = False,
        ceil_mode: bool = False, data_format: str = "NDHWC", name: str | None = None,
    ) -> None:  # fmt: skip
        if return_mask:
            raise NotImplementedError("A sparse MaxPool3D has no mask; use paddle.nn.MaxPool3D on to_dense().")
        super().__init__(
            name,
            kernel_size=kernel_size,
            stride=stride,
            padding=padding,
            ceil_mode=ceil_mode,
            data_format=data_format,
        )


class _Conv(nn.Layer):
    """The weight is `[*kernel_size, in_channels, out_channels]`."""

    _rank: ClassVar[int]
    _subm: ClassVar[bool] = False

    def __init__(
        self, in_channels: int, out_channels: int, kernel_size: Any, stride: Any = 1, padding: Any = 0,
        dilation: Any = 1, groups: int = 1, padding_mode: str = "zeros", weight_attr: Any = None,
        bias_attr: Any = None, data_format: str = "",
    ) -> None:  # fmt: skip
        super().__init__()
        if weight_attr is False or padding_mode != "zeros":
            raise AssertionError("A sparse convolution needs a weight, and padding_mode='zeros'.")
        check_layout(self._rank, data_format, groups)
        parse_padding(padding, self._rank, True)
        self._in_channels, self._out_channels, self._groups = in_channels, out_channels, groups
        self._kernel_size = list(per_axis(kernel_size, self._rank, "kernel_size"))
        self._stride = list(per_axis(stride, self._rank, "stride"))
        self._dilation = list(per_axis(dilation, self._rank, "dilation"))
        self._padding, self._data_format = padding, data_format
        start = nn.initializer.Normal(0.0, math.sqrt(2 / (math.prod(self._kernel_size) * in_channels)))
        shape = [*self._kernel_size, in_channels, out_channels]
        self.weight = self.create_parameter(shape, weight_attr, default_initializer=start)
        self.bias = self.create_parameter([out_channels], bias_attr, is_bias=True)

    def forward(self, x: SparseTensor) -> SparseTensor:
        return convolve(
            self._rank, self._subm, x, self.weight, self.bias, self._stride, self._padding, self._dilation,
            self._groups, self._data_format,
        )  # fmt: skip

    def extra_repr(self) -> str:
        usual = {"kernel_size": None, "stride": [1] * self._rank, "padding": 0, "dilation": [1] * self._rank}
        shown = [f"{key}={own}" for key, default in usual.items() if (own := getattr(self, f"_{key}")) != default]
        return f"{self._in_channels}, {self._out_channels}, {', '.join(shown)}, data_format={self._data_format}"


class _SubmConv(_Conv):
    _subm = True

    def __init__(
        self, in_channels: int, out_channels: int, kernel_size: Any, stride: Any = 1, padding: Any = 0,
        dilation: Any = 1, groups: int = 1, padding_mode: str = "zeros", key: str | None = None,
        weight_attr: Any = None, bias_attr: Any = None, data_format: str = "", backend: str | None = None,
    ) -> None:  # fmt: skip
        if backend not in (None, "igemm"):
            raise AssertionError(f"`backend` must be None or 'igemm', got {backend!r}.")
        super().__init__(
            in_channels, out_channels, kernel_size, stride, padding, dilation, groups, padding_mode, weight_attr,
            bias_attr, data_format,
        )  # fmt: skip


class Conv2D(_Conv):
    """`functional.conv2d` with its own weight and bias."""

    _rank = 2
    __init__ = with_format(_Conv.__init__, "NHWC")


class Conv3D(_Conv):
    """`functional.conv3d` with its own weight and bias."""

    _rank = 3
    __init__ = with_format(_Conv.__init__, "NDHWC")


class SubmConv2D(_SubmConv):
    """`functional.subm_conv2d` with its own weight and bias."""

    _rank = 2
    __init__ = with_format(_SubmConv.__init__, "NHWC")


class SubmConv3D(_SubmConv):
    """`functional.subm_conv3d` with its own weight and bias."""

    _rank = 3
    __init__ = with_format(_SubmConv.__init__, "NDHWC")


def _channel_rows(layer: nn.Layer, x: Any) -> Tensor:
    if not isinstance(x, CooTensor) or x.dense_dim() != 1:
        raise ValueError(f"A sparse {type(layer).__name__} takes a COO tensor whose last axis alone is dense.")
    return x.values()


class BatchNorm(nn.BatchNorm1D):
    """Batch normalization of each channel over the stored sites."""

    _formats: ClassVar[Any] = ("NDHWC", "NHWC")
    __init__ = with_format(_BatchNormBase.__init__, "NDHWC")

    def forward(self, input: Any) -> SparseTensor:
        rows = super().forward(_channel_rows(self, input))
        return input._with_values(rows)


class SyncBatchNorm(nn.SyncBatchNorm):
    """`BatchNorm` over the stored sites of all processes."""

    def forward(self, x: Any) -> SparseTensor:
        rows = super().forward(_channel_rows(self, x))
        return x._with_values(rows)

    @classmethod
    def convert_sync_batchnorm(cls, layer: nn.Layer) -> nn.Layer:
        """Replace every batch normalization in `layer` by the sparse or dense `SyncBatchNorm` that fits it."""
        if isinstance(layer, BatchNorm | SyncBatchNorm):
            return super().convert_sync_batchnorm(layer)
        if isinstance(layer, _BatchNormBase):
            return nn.SyncBatchNorm.convert_sync_batchnorm(layer)
        for name, child in list(layer.named_children()):
            layer.add_sublayer(name, cls.convert_sync_batchnorm(child))
        return layer
