"""SqueezeNet (Iandola et al., 2016)."""

from typing import Any

from ... import nn, ops
from ..._core.tensor import Tensor
from ...nn.functional import relu
from ._parts import Chain
from ._pretrained import with_weights

__all__ = ["SqueezeNet", "squeezenet1_0", "squeezenet1_1"]

# The first convolution's channels, size and padding, and the fire modules that a pooling follows.
_VERSIONS = {"1.0": (96, 7, 0, (3, 7)), "1.1": (64, 3, 1, (2, 4))}


class _Fire(nn.Layer):
    """Narrows to `few` channels, then widens to eight times that through a 1x1 and a 3x3 convolution."""

    def __init__(self, inputs: int, few: int) -> None:
        super().__init__()
        self._conv = Chain(_conv=nn.Conv2D(inputs, few, 1))
        self._conv_path1 = Chain(_conv=nn.Conv2D(few, 4 * few, 1))
        self._conv_path2 = Chain(_conv=nn.Conv2D(few, 4 * few, 3, padding=1))

    def forward(self, inputs: Tensor) -> Tensor:
        x = relu(self._conv(inputs))
        return relu(ops.concat([self._conv_path1(x), self._conv_path2(x)], 1))


class SqueezeNet(nn.Layer):
    """Eight fire modules and a convolutional classifier. `version` is "1.0" or "1.1"."""

    def __init__(self, version: str, num_classes: int = 1000, with_pool: bool = True) -> None:
        super().__init__()
        if version not in _VERSIONS:
            raise AssertionError(f"version must be one of {list(_VERSIONS)}, got {version!r}")
        self.version, self.num_classes, self.with_pool = version, num_classes, with_pool
        width, size, padding, self._pooled_after = _VERSIONS[version]
        self._conv, self._pool = nn.Conv2D(3, width, size, 2, padding), nn.MaxPool2D(3, 2)
        for index, few in enumerate((16, 16, 32, 32, 48, 48, 64, 64), 1):
            self.add_sublayer(f"_conv{index}", _Fire(width, few))
            width = 8 * few
        self._drop = nn.Dropout(mode="downscale_in_infer")
        self._conv9, self._avg_pool = nn.Conv2D(width, max(num_classes, 0), 1), nn.AdaptiveAvgPool2D(1)

    def forward(self, inputs: Tensor) -> Tensor:
        x = self._pool(relu(self._conv(inputs)))
        for index in range(1, 9):
            x = getattr(self, f"_conv{index}")(x)
            x = self._pool(x) if index in self._pooled_after else x
        x = self._conv9(self._drop(x)) if self.num_classes > 0 else x
        return self._avg_pool(relu(x)).flatten(1) if self.with_pool else x


def squeezenet1_0(pretrained: bool = False, **kwargs: Any) -> SqueezeNet:
    return with_weights(SqueezeNet("1.0", **kwargs), "squeezenet1_0", pretrained)


def squeezenet1_1(pretrained: bool = False, **kwargs: Any) -> SqueezeNet:
    return with_weights(SqueezeNet("1.1", **kwargs), "squeezenet1_1", pretrained)
