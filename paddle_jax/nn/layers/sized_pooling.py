"""Layers that pool, or unpool, to a given output size."""

from typing import Any

from ..._core.dispatch.registry import also_named, api
from ..._core.tensor import Tensor
from ..functional import indexed_pooling, pooling
from ._function_layer import same_as
from .pooling import _Pool

__all__ = [
    "AdaptiveAvgPool1D",
    "AdaptiveAvgPool1d",
    "AdaptiveAvgPool2D",
    "AdaptiveAvgPool2d",
    "AdaptiveAvgPool3D",
    "AdaptiveAvgPool3d",
    "AdaptiveMaxPool1D",
    "AdaptiveMaxPool1d",
    "AdaptiveMaxPool2D",
    "AdaptiveMaxPool2d",
    "AdaptiveMaxPool3D",
    "AdaptiveMaxPool3d",
    "FractionalMaxPool2D",
    "FractionalMaxPool3D",
    "MaxUnPool1D",
    "MaxUnPool2D",
    "MaxUnPool3D",
    "MaxUnpool1d",
    "MaxUnpool2d",
    "MaxUnpool3d",
]


class AdaptiveAvgPool1D(_Pool):
    """Applies `functional.adaptive_avg_pool1d`."""

    _shown = ("output_size",)

    def __init__(self, output_size: Any, name: str | None = None) -> None:
        super().__init__()
        self.output_size, self.name = output_size, name

    @also_named(input="x")
    def forward(self, x: Tensor) -> Tensor:
        return pooling.adaptive_avg_pool1d(x, self.output_size)


class AdaptiveAvgPool2D(_Pool):
    """Averages `[N, C, H, W]` down to a fixed height and width. Windows overlap where the sizes do not divide.

    Args:
        output_size: An int or `[height, width]`, in which None keeps the input's size.
        data_format: "NCHW", or "NHWC" for channels last.

    Example:
        >>> paddle.nn.AdaptiveAvgPool2D(1)(paddle.ones([2, 3, 5, 7])).shape
        paddle.Size([2, 3, 1, 1])
    """

    output_size = same_as("_output_size")
    _shown = ("output_size",)

    def __init__(self, output_size: Any, data_format: str = "NCHW", name: str | None = None) -> None:
        super().__init__()
        self._output_size, self._data_format, self._name = output_size, data_format, name

    @also_named(input="x")
    def forward(self, x: Tensor) -> Tensor:
        return pooling.adaptive_avg_pool2d(x, self._output_size, self._data_format)


class AdaptiveAvgPool3D(_Pool):
    """Applies `functional.adaptive_avg_pool3d`."""

    output_size = same_as("_output_size")
    _shown = ("output_size",)

    def __init__(self, output_size: Any, data_format: str = "NCDHW", name: str | None = None) -> None:
        super().__init__()
        self._output_size, self._data_format, self._name = output_size, data_format, name

    @also_named(input="x")
    def forward(self, x: Tensor) -> Tensor:
        return pooling.adaptive_avg_pool3d(x, self._output_size, self._data_format)


class AdaptiveMaxPool1D(_Pool):
    """Applies `functional.adaptive_max_pool1d`."""

    return_indices = same_as("return_mask")
    _shown = ("output_size", "return_mask")

    @api
    def __init__(self, output_size: Any, return_mask: bool = False, name: str | None = None) -> None:
        super().__init__()
        self.output_size, self.return_mask, self.name = output_size, return_mask, name

    @also_named(input="x")
    def forward(self, x: Tensor) -> Any:
        return pooling.adaptive_max_pool1d(x, self.output_size, self.return_mask)


class AdaptiveMaxPool2D(_Pool):
    """Applies `functional.adaptive_max_pool2d`."""

    return_indices = same_as("_return_mask")
    _shown = ("output_size", "return_mask")

    @api
    def __init__(self, output_size: Any, return_mask: bool = False, name: str | None = None) -> None:
        super().__init__()
        self._output_size, self._return_mask, self._name = output_size, return_mask, name

    @also_named(input="x")
    def forward(self, x: Tensor) -> Any:
        return pooling.adaptive_max_pool2d(x, self._output_size, self._return_mask)


class AdaptiveMaxPool3D(_Pool):
    """Applies `functional.adaptive_max_pool3d`."""

    return_indices = same_as("_return_mask")
    _shown = ("output_size", "return_mask")

    @api
    def __init__(self, output_size: Any, return_mask: bool = False, name: str | None = None) -> None:
        super().__init__()
        self._output_size, self._return_mask, self._name = output_size, return_mask, name

    @also_named(input="x")
    def forward(self, x: Tensor) -> Any:
        return pooling.adaptive_max_pool3d(x, self._output_size, self._return_mask)


class FractionalMaxPool2D(_Pool):
    """Applies `functional.fractional_max_pool2d`."""

    _shown = ("output_size", "return_mask")

    def __init__(
        self,
        output_size: Any,
        kernel_size: Any = None,
        random_u: float | None = None,
        return_mask: bool = False,
        name: str | None = None,
    ) -> None:
        super().__init__()
        self._output_size, self._kernel_size, self._random_u = output_size, kernel_size, random_u
        self._return_mask, self._name = return_mask, name

    @also_named(input="x")
    def forward(self, x: Tensor) -> Any:
        return indexed_pooling.fractional_max_pool2d(
            x, self._output_size, self._kernel_size, self._random_u, self._return_mask
        )


class FractionalMaxPool3D(_Pool):
    """Applies `functional.fractional_max_pool3d`."""

    _shown = ("output_size", "return_mask")

    def __init__(
        self,
        output_size: Any,
        kernel_size: Any = None,
        random_u: float | None = None,
        return_mask: bool = False,
        name: str | None = None,
    ) -> None:
        super().__init__()
        self._output_size, self._kernel_size, self._random_u = output_size, kernel_size, random_u
        self._return_mask, self._name = return_mask, name

    @also_named(input="x")
    def forward(self, x: Tensor) -> Any:
        return indexed_pooling.fractional_max_pool3d(
            x, self._output_size, self._kernel_size, self._random_u, self._return_mask
        )


class MaxUnPool1D(_Pool):
    """Applies `functional.max_unpool1d`."""

    _shown = ("output_size",)

    def __init__(
        self,
        kernel_size: Any,
        stride: Any = None,
        padding: Any = 0,
        data_format: str = "NCL",
        output_size: Any = None,
        name: str | None = None,
    ) -> None:
        super().__init__()
        self.ksize, self.stride, self.padding = kernel_size, stride, padding
        self.data_format, self.output_size, self.name = data_format, output_size, name

    @also_named(input="x")
    def forward(self, x: Tensor, indices: Tensor) -> Tensor:
        return indexed_pooling.max_unpool1d(
            x, indices, self.ksize, self.stride, self.padding, self.data_format, self.output_size
        )


class MaxUnPool2D(_Pool):
    """Applies `functional.max_unpool2d`."""

    _shown = ("output_size",)

    def __init__(
        self,
        kernel_size: Any,
        stride: Any = None,
        padding: Any = 0,
        data_format: str = "NCHW",
        output_size: Any = None,
        name: str | None = None,
    ) -> None:
        super().__init__()
        self.ksize, self.stride, self.padding = kernel_size, stride, padding
        self.data_format, self.output_size, self.name = data_format, output_size, name

    @also_named(input="x")
    def forward(self, x: Tensor, indices: Tensor) -> Tensor:
        return indexed_pooling.max_unpool2d(
            x, indices, self.ksize, self.stride, self.padding, self.data_format, self.output_size
        )


class MaxUnPool3D(_Pool):
    """Applies `functional.max_unpool3d`."""

    _shown = ("output_size",)

    def __init__(
        self,
        kernel_size: Any,
        stride: Any = None,
        padding: Any = 0,
        data_format: str = "NCDHW",
        output_size: Any = None,
        name: str | None = None,
    ) -> None:
        super().__init__()
        self.ksize, self.stride, self.padding = kernel_size, stride, padding
        self.data_format, self.output_size, self.name = data_format, output_size, name

    @also_named(input="x")
    def forward(self, x: Tensor, indices: Tensor) -> Tensor:
        return indexed_pooling.max_unpool3d(
            x, indices, self.ksize, self.stride, self.padding, self.data_format, self.output_size
        )


AdaptiveMaxPool1d = AdaptiveMaxPool1D
AdaptiveMaxPool2d = AdaptiveMaxPool2D
AdaptiveMaxPool3d = AdaptiveMaxPool3D
AdaptiveAvgPool1d, AdaptiveAvgPool2d, AdaptiveAvgPool3d = AdaptiveAvgPool1D, AdaptiveAvgPool2D, AdaptiveAvgPool3D
MaxUnpool1d, MaxUnpool2d, MaxUnpool3d = MaxUnPool1D, MaxUnPool2D, MaxUnPool3D
