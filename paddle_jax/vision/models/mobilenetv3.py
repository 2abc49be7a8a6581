"""MobileNetV3 (Howard et al., 2019)."""

import functools
from collections.abc import Sequence
from typing import Any

from ... import nn
from ..._core.tensor import Tensor
from .._conv_norm_activation import ConvNormActivation
from ._parts import Chain, round_channels
from ._pretrained import with_weights

__all__ = ["MobileNetV3Large", "MobileNetV3Small", "mobilenet_v3_large", "mobilenet_v3_small"]

# Kernel size, inner channels, output channels, stride, whether channels are gated.
_SMALL = (
    (3, 16, 16, 2, True), (3, 72, 24, 2, False), (3, 88, 24, 1, False), (5, 96, 40, 2, True),
    (5, 240, 40, 1, True), (5, 240, 40, 1, True), (5, 120, 48, 1, True), (5, 144, 48, 1, True),
    (5, 288, 96, 2, True), (5, 576, 96, 1, True), (5, 576, 96, 1, True),
)  # fmt: skip
_LARGE = (
    (3, 16, 16, 1, False), (3, 64, 24, 2, False), (3, 72, 24, 1, False), (5, 72, 40, 2, True),
    (5, 120, 40, 1, True), (5, 120, 40, 1, True), (3, 240, 80, 2, False), (3, 200, 80, 1, False),
    (3, 184, 80, 1, False), (3, 184, 80, 1, False), (3, 480, 112, 1, True), (3, 672, 112, 1, True),
    (5, 672, 160, 2, True), (5, 960, 160, 1, True), (5, 960, 160, 1, True),
)  # fmt: skip

_unit = functools.partial(
    ConvNormActivation, norm_layer=functools.partial(nn.BatchNorm2D, momentum=0.99, epsilon=1e-3)
)


class _ChannelGate(Chain):
    """Squeeze-and-excitation: scales each channel by a function of all channels' means."""

    def __init__(self, channels: int) -> None:
        few = round_channels(channels // 4)
        super().__init__(
            avgpool=nn.AdaptiveAvgPool2D(1),
            fc1=nn.Conv2D(channels, few, 1),
            activation=nn.ReLU(),
            fc2=nn.Conv2D(few, channels, 1),
            scale_activation=nn.Hardsigmoid(),
        )

    def forward(self, x: Tensor) -> Tensor:
        return x * super().forward(x)


class _Block(Chain):
    def __init__(
        self, inputs: int, inner: int, outputs: int, size: int, stride: int, gated: bool, activation: Any
    ) -> None:
        super().__init__()
        self.use_res_connect = stride == 1 and inputs == outputs
        if inner != inputs:
            self.expand_conv = _unit(inputs, inner, 1, activation_layer=activation)
        self.bottleneck_conv = _unit(inner, inner, size, stride, groups=inner, activation_layer=activation)
        if gated:
            self.mid_se = _ChannelGate(inner)
        self.linear_conv = _unit(inner, outputs, 1, activation_layer=None)

    def forward(self, x: Tensor) -> Tensor:
        return x + super().forward(x) if self.use_res_connect else super().forward(x)


class MobileNetV3(nn.Layer):
    """The blocks of `table`. The first `with_relu` of them use ReLU, and the others hardswish."""

    def __init__(
        self, table: Sequence[Any], with_relu: int, hidden: int, scale: float, num_classes: int, with_pool: bool
    ) -> None:
        super().__init__()
        self.scale, self.num_classes, self.with_pool = scale, num_classes, with_pool
        width, self.last_channel = round_channels(16 * scale), round_channels(hidden * scale)
        self.conv = _unit(3, width, 3, 2, activation_layer=nn.Hardswish)
        blocks = []
        for index, (size, inner, outputs, stride, gated) in enumerate(table):
            inputs, width = width, round_channels(outputs * scale)
            activation = nn.ReLU if index < with_relu else nn.Hardswish
            blocks.append(_Block(inputs, round_channels(inner * scale), width, size, stride, gated, activation))
        self.blocks = nn.Sequential(*blocks)
        self.lastconv = _unit(width, 6 * width, 1, activation_layer=nn.Hardswish)
        if with_pool:
            self.avgpool = nn.AdaptiveAvgPool2D(1)
        if num_classes > 0:
            self.classifier = nn.Sequential(
                nn.Linear(6 * width, self.last_channel),
                nn.Hardswish(),
                nn.Dropout(0.2),
                nn.Linear(self.last_channel, num_classes),
            )

    def forward(self, x: Tensor) -> Tensor:
        x = self.lastconv(self.blocks(self.conv(x)))
        x = self.avgpool(x) if self.with_pool else x
        return self.classifier(x.flatten(1)) if self.num_classes > 0 else x


class MobileNetV3Small(MobileNetV3):
    """Eleven blocks, with channel counts multiplied by `scale`."""

    def __init__(self, scale: float = 1.0, num_classes: int = 1000, with_pool: bool = True) -> None:
        super().__init__(_SMALL, 3, 1024, scale, num_classes, with_pool)


class MobileNetV3Large(MobileNetV3):
    """Fifteen blocks, with channel counts multiplied by `scale`."""

    def __init__(self, scale: float = 1.0, num_classes: int = 1000, with_pool: bool = True) -> None:
        super().__init__(_LARGE, 6, 1280, scale, num_classes, with_pool)


def mobilenet_v3_small(pretrained: bool = False, scale: float = 1.0, **kwargs: Any) -> MobileNetV3Small:
    return with_weights(MobileNetV3Small(scale, **kwargs), f"mobilenet_v3_small_x{float(scale)}", pretrained)


def mobilenet_v3_large(pretrained: bool = False, scale: float = 1.0, **kwargs: Any) -> MobileNetV3Large:
    return with_weights(MobileNetV3Large(scale, **kwargs), f"mobilenet_v3_large_x{float(scale)}", pretrained)
