"""MobileNetV1 (Howard et al., 2017)."""

from typing import Any

from ... import nn
from ..._core.tensor import Tensor
from .._conv_norm_activation import ConvNormActivation
from ._parts import Chain, chain
from ._pretrained import with_weights

__all__ = ["MobileNetV1", "mobilenet_v1"]

# Name: output channels, stride.
_BLOCKS = {
    "conv2_1": (64, 1), "conv2_2": (128, 2), "conv3_1": (128, 1), "conv3_2": (256, 2), "conv4_1": (256, 1),
    "conv4_2": (512, 2), **{f"conv5_{index}": (512, 1) for index in range(1, 6)}, "conv5_6": (1024, 2),
    "conv6": (1024, 1),
}  # fmt: skip


class MobileNetV1(nn.Layer):
    """Depthwise separable convolutions, with every channel count multiplied by `scale`."""

    def __init__(self, scale: float = 1.0, num_classes: int = 1000, with_pool: bool = True) -> None:
        super().__init__()
        self.scale, self.num_classes, self.with_pool = scale, num_classes, with_pool
        width = int(32 * scale)
        self.conv1 = ConvNormActivation(3, width, 3, 2)
        self.dwsl = []
        for name, (channels, stride) in _BLOCKS.items():
            depthwise = ConvNormActivation(width, width, 3, stride, groups=width)
            pointwise = ConvNormActivation(width, width := int(channels * scale), 1)
            self.dwsl.append(self.add_sublayer(name, Chain(_depthwise_conv=depthwise, _pointwise_conv=pointwise)))
        if with_pool:
            self.pool2d_avg = nn.AdaptiveAvgPool2D(1)
        if num_classes > 0:
            self.fc = nn.Linear(width, num_classes)

    def forward(self, x: Tensor) -> Tensor:
        x = chain(self.conv1(x), self.dwsl)
        x = self.pool2d_avg(x) if self.with_pool else x
        return self.fc(x.flatten(1)) if self.num_classes > 0 else x


def mobilenet_v1(pretrained: bool = False, scale: float = 1.0, **kwargs: Any) -> MobileNetV1:
    return with_weights(MobileNetV1(scale, **kwargs), f"mobilenet_v1_x{float(scale)}", pretrained)
