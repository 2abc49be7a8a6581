"""Pooling layers. Each keeps its arguments under the attribute names that Paddle uses."""

from typing import Any

from ..._core.dispatch.registry import also_named
from ..._core.tensor import Tensor
from .._layer import Layer
from ..functional import pooling

__all__ = [
    "AvgPool1D",
    "AvgPool2D",
    "AvgPool3D",
    "LPPool1D",
    "LPPool1d",
    "LPPool2D",
    "LPPool2d",
    "MaxPool1D",
    "MaxPool2D",
    "MaxPool3D",
]


class _Pool(Layer):
    """Prints the arguments in `_shown`, each from the attribute that holds it."""

    _shown: tuple[str, ...] = ("kernel_size", "stride", "padding")

    def extra_repr(self) -> str:
        def held(name: str) -> Any:
            return next(getattr(self, each) for each in (name, f"_{name}", "ksize") if hasattr(self, each))

        return ", ".join(f"{name}={held(name)}" for name in self._shown)


class MaxPool1D(_Pool):
    """Applies `functional.max_pool1d`."""

    def __init__(
        self,
        kernel_size: Any,
        stride: Any = None,
        padding: Any = 0,
        return_mask: bool = False,
        ceil_mode: bool = False,
        name: str | None = None,
    ) -> None:
        super().__init__()
        self.kernel_size, self.stride, self.padding = kernel_size, stride, padding
        self.return_mask, self.ceil_mode, self.name = return_mask, ceil_mode, name

    @also_named(input="x")
    def forward(self, x: Tensor) -> Any:
        return pooling.max_pool1d(x, self.kernel_size, self.stride, self.padding, self.return_mask, self.ceil_mode)


class MaxPool2D(_Pool):
    """The largest element of each window of `[N, C, H, W]`.

    Args:
        kernel_size: An int or `[height, width]`.
        stride: The step between windows; by default `kernel_size`.
        padding: An int, one or two for each spatial axis, "SAME" or "VALID".
        return_mask: Also give its int32 index in the flattened plane.
        ceil_mode: Round the number of windows up.
        data_format: "NCHW", or "NHWC" for channels last.

    Example:
        >>> paddle.nn.MaxPool2D(3, stride=2, padding=1)(paddle.ones([1, 3, 8, 8])).shape
        paddle.Size([1, 3, 4, 4])
    """

    def __init__(
        self,
        kernel_size: Any,
        stride: Any = None,
        padding: Any = 0,
        return_mask: bool = False,
        ceil_mode: bool = False,
        data_format: str = "NCHW",
        name: str | None = None,
    ) -> None:
        super().__init__()
        self.ksize, self.stride, self.padding = kernel_size, stride, padding
        self.return_mask, self.ceil_mode, self.data_format = return_mask, ceil_mode, data_format
        self.name = name

    @also_named(input="x")
    def forward(self, x: Tensor) -> Any:
        return pooling.max_pool2d(
            x, self.ksize, self.stride, self.padding, self.return_mask, self.ceil_mode, self.data_format
        )


class MaxPool3D(_Pool):
    """Applies `functional.max_pool3d`."""

    def __init__(
        self,
        kernel_size: Any,
        stride: Any = None,
        padding: Any = 0,
        return_mask: bool = False,
        ceil_mode: bool = False,
        data_format: str = "NCDHW",
        name: str | None = None,
    ) -> None:
        super().__init__()
        self.ksize, self.stride, self.padding = kernel_size, stride, padding
        self.return_mask, self.ceil_mode, self.data_format = return_mask, ceil_mode, data_format
        self.name = name

    @also_named(input="x")
    def forward(self, x: Tensor) -> Any:
        return pooling.max_pool3d(
            x, self.ksize, self.stride, self.padding, self.return_mask, self.ceil_mode, self.data_format
        )


class AvgPool1D(_Pool):
    """Applies `functional.avg_pool1d`."""

    def __init__(
        self,
        kernel_size: Any,
        stride: Any = None,
        padding: Any = 0,
        exclusive: bool = True,
        ceil_mode: bool = False,
        name: str | None = None,
    ) -> None:
        super().__init__()
        self.kernel_size, self.stride, self.padding = kernel_size, stride, padding
        self.exclusive, self.ceil_mode, self.name = exclusive, ceil_mode, name

    @also_named(input="x")
    def forward(self, x: Tensor) -> Tensor:
        return pooling.avg_pool1d(x, self.kernel_size, self.stride, self.padding, self.exclusive, self.ceil_mode)


class AvgPool2D(_Pool):
    """The mean of each window of `[N, C, H, W]`.

    Args:
        kernel_size: An int or `[height, width]`.
        stride: The step between windows; by default `kernel_size`.
        padding: An int, one or two for each spatial axis, "SAME" or "VALID".
        ceil_mode: Round the number of windows up.
        exclusive: Do not count padding in the mean.
        divisor_override: Scales the mean by `prod(kernel_size) / divisor_override`.
        data_format: "NCHW", or "NHWC" for channels last.

    Example:
        >>> paddle.nn.AvgPool2D(2)(paddle.ones([1, 3, 8, 8])).shape
        paddle.Size([1, 3, 4, 4])
    """

    def __init__(
        self,
        kernel_size: Any,
        stride: Any = None,
        padding: Any = 0,
        ceil_mode: bool = False,
        exclusive: bool = True,
        divisor_override: float | None = None,
        data_format: str = "NCHW",
        name: str | None = None,
    ) -> None:
        super().__init__()
        self.ksize, self.stride, self.padding = kernel_size, stride, padding
        self.ceil_mode, self.exclusive, self.divisor = ceil_mode, exclusive, divisor_override
        self.data_format, self.name = data_format, name

    @also_named(input="x")
    def forward(self, x: Tensor) -> Tensor:
        return pooling.avg_pool2d(
            x,
            self.ksize,
            self.stride,
            self.padding,
            self.ceil_mode,
            self.exclusive,
            self.divisor,
            self.data_format,
        )


class AvgPool3D(_Pool):
    """Applies `functional.avg_pool3d`."""

    def __init__(
        self,
        kernel_size: Any,
        stride: Any = None,
        padding: Any = 0,
        ceil_mode: bool = False,
        exclusive: bool = True,
        divisor_override: float | None = None,
        data_format: str = "NCDHW",
        name: str | None = None,
    ) -> None:
        super().__init__()
        self.ksize, self.stride, self.padding = kernel_size, stride, padding
        self.ceil_mode, self.exclusive, self.divisor = ceil_mode, exclusive, divisor_override
        self.data_format, self.name = data_format, name

    @also_named(input="x")
    def forward(self, x: Tensor) -> Tensor:
        return pooling.avg_pool3d(
            x,
            self.ksize,
            self.stride,
            self.padding,
            self.ceil_mode,
            self.exclusive,
            self.divisor,
            self.data_format,
        )


class LPPool1D(_Pool):
    """Applies `functional.lp_pool1d`."""

    _shown = ("norm_type", "kernel_size", "stride", "padding")

    def __init__(
        self,
        norm_type: float,
        kernel_size: Any,
        stride: Any = None,
        padding: Any = 0,
        ceil_mode: bool = False,
        data_format: str = "NCL",
        name: str | None = None,
    ) -> None:
        super().__init__()
        self.norm_type, self.kernel_size, self.stride = float(norm_type), kernel_size, stride
        self.padding, self.ceil_mode, self.data_format = padding, ceil_mode, data_format
        self.name = name

    @also_named(input="x")
    def forward(self, x: Tensor) -> Tensor:
        return pooling.lp_pool1d(
            x, self.norm_type, self.kernel_size, self.stride, self.padding, self.ceil_mode, self.data_format
        )


class LPPool2D(_Pool):
    """Applies `functional.lp_pool2d`."""

    _shown = ("norm_type", "kernel_size", "stride", "padding")

    def __init__(
        self,
        norm_type: float,
        kernel_size: Any,
        stride: Any = None,
        padding: Any = 0,
        ceil_mode: bool = False,
        data_format: str = "NCHW",
        name: str | None = None,
    ) -> None:
        super().__init__()
        self.norm_type, self.ksize, self.stride = (
            float(norm_type),
            kernel_size,
            kernel_size if stride is None else stride,
        )
        self.padding, self.ceil_mode, self.data_format = padding, ceil_mode, data_format
        self.name = name

    @also_named(input="x")
    def forward(self, x: Tensor) -> Tensor:
        return pooling.lp_pool2d(
            x, self.norm_type, self.ksize, self.stride, self.padding, self.ceil_mode, self.data_format
        )


LPPool1d = LPPool1D
LPPool2d = LPPool2D
