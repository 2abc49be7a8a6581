"""The simple layers of `paddle.compat.nn`."""

import math
from typing import Any, ClassVar

from ... import nn
from ..._core import dtypes
from ..._core.tensor import Tensor
from ...nn import functional as F
from . import functional


class Linear(nn.Layer):
    """`input @ weight.T + bias`. Both start uniform within `1 / sqrt(in_features)`."""

    def __init__(
        self, in_features: int, out_features: int, bias: bool = True, device: Any = None, dtype: Any = None
    ) -> None:
        super().__init__(dtype=dtype or dtypes.get_default_dtype())
        self.in_features, self.out_features = in_features, out_features
        self.weight = self.create_parameter([out_features, in_features], None, dtype, device=device)
        self.bias = self.create_parameter([out_features], bool(bias), dtype, is_bias=True, device=device)
        self.reset_parameters()

    def reset_parameters(self) -> None:
        bound = 1 / math.sqrt(max(self.in_features, 1))
        for parameter in self.parameters():
            nn.init.uniform_(parameter, -bound, bound)

    def forward(self, input: Tensor) -> Tensor:
        return functional.linear(input, self.weight, self.bias)

    def extra_repr(self) -> str:
        return f"in_features={self.in_features}, out_features={self.out_features}, bias={self.bias is not None}"


class Softmax(nn.Layer):
    """`paddle.softmax` as a layer."""

    def __init__(self, dim: int | None = None) -> None:
        super().__init__()
        self.dim = dim

    def forward(self, input: Tensor) -> Tensor:
        return functional.softmax(input, self.dim)

    def extra_repr(self) -> str:
        return f"dim={self.dim}"


class Unfold(nn.Layer):
    """`functional.unfold` as a layer."""

    def __init__(self, kernel_size: Any, dilation: Any = 1, padding: Any = 0, stride: Any = 1) -> None:
        super().__init__()
        self.kernel_sizes, self.dilations, self.paddings, self.strides = kernel_size, dilation, padding, stride

    def forward(self, input: Tensor) -> Tensor:
        return functional.unfold(input, self.kernel_sizes, self.dilations, self.paddings, self.strides)


class _AvgPool(nn.Layer):
    _rank: ClassVar[int]

    def __init__(
        self,
        kernel_size: Any,
        stride: Any = None,
        padding: Any = 0,
        ceil_mode: bool = False,
        count_include_pad: bool = True,
        divisor_override: int | None = None,
    ) -> None:
        super().__init__()
        self.kernel_size, self.stride = kernel_size, kernel_size if stride is None else stride
        self.padding, self.ceil_mode = padding, ceil_mode
        self.count_include_pad, self.divisor_override = count_include_pad, divisor_override

    def forward(self, input: Tensor) -> Tensor:
        options: dict[str, Any] = {"ceil_mode": self.ceil_mode, "exclusive": not self.count_include_pad}
        if self.divisor_override is not None:
            options["divisor_override"] = self.divisor_override
        pool: Any = (F.avg_pool1d, F.avg_pool2d, F.avg_pool3d)[self._rank - 1]
        return pool(input, self.kernel_size, self.stride, self.padding, **options)  # type: ignore[no-any-return]

    def extra_repr(self) -> str:
        return f"kernel_size={self.kernel_size}, stride={self.stride}, padding={self.padding}"


class AvgPool1D(_AvgPool):
    """Average pooling of sequences, in which padding counts by default."""

    _rank = 1


class AvgPool2D(_AvgPool):
    """Average pooling of images, in which padding counts by default."""

    _rank = 2


class AvgPool3D(_AvgPool):
    """Average pooling of volumes, in which padding counts by default."""

    _rank = 3
