"""MobileNetV2 (Sandler et al., 2018)."""

from typing import Any

from ... import nn
from ..._core.tensor import Tensor
from .._conv_norm_activation import ConvNormActivation
from ._parts import round_channels
from ._pretrained import with_weights

__all__ = ["MobileNetV2", "mobilenet_v2"]

# Expansion, output channels, blocks, first stride.
_STAGES = (
    (1, 16, 1, 1),
    (6, 24, 2, 2),
    (6, 32, 3, 2),
    (6, 64, 4, 2),
    (6, 96, 3, 1),
    (6, 160, 3, 2),
    (6, 320, 1, 1),
)


class InvertedResidual(nn.Layer):
    """Widens by `expand_ratio`, filters each channel, and narrows; adds the input if the shape is kept."""

    def __init__(
        self, inp: int, oup: int, stride: int, expand_ratio: float, norm_layer: Any = nn.BatchNorm2D
    ) -> None:
        super().__init__()
        self.stride, self.use_res_connect = stride, stride == 1 and inp == oup
        inner, options = round(inp * expand_ratio), {"norm_layer": norm_layer, "activation_layer": nn.ReLU6}
        self.conv = nn.Sequential(
            *([] if expand_ratio == 1 else [ConvNormActivation(inp, inner, 1, **options)]),
            ConvNormActivation(inner, inner, 3, stride, groups=inner, **options),
            nn.Conv2D(inner, oup, 1, bias_attr=False),
            norm_layer(oup),
        )

    def forward(self, x: Tensor) -> Tensor:
        return x + self.conv(x) if self.use_res_connect else self.conv(x)


class MobileNetV2(nn.Layer):
    """Inverted residual blocks, with channel counts multiplied by `scale`."""

    def __init__(self, scale: float = 1.0, num_classes: int = 1000, with_pool: bool = True) -> None:
        super().__init__()
        self.num_classes, self.with_pool = num_classes, with_pool
        width, self.last_channel = round_channels(32 * scale), round_channels(1280 * max(scale, 1))
        layers: list[nn.Layer] = [ConvNormActivation(3, width, 3, 2, activation_layer=nn.ReLU6)]
        for expansion, channels, blocks, stride in _STAGES:
            for index in range(blocks):
                inputs, width = width, round_channels(channels * scale)
                layers.append(InvertedResidual(inputs, width, 1 if index else stride, expansion))
        self.features = nn.Sequential(
            *layers, ConvNormActivation(width, self.last_channel, 1, activation_layer=nn.ReLU6)
        )
        if with_pool:
            self.pool2d_avg = nn.AdaptiveAvgPool2D(1)
        if num_classes > 0:
            self.classifier = nn.Sequential(nn.Dropout(0.2), nn.Linear(self.last_channel, num_classes))

    def forward(self, x: Tensor) -> Tensor:
        x = self.pool2d_avg(self.features(x)) if self.with_pool else self.features(x)
        return self.classifier(x.flatten(1)) if self.num_classes > 0 else x


def mobilenet_v2(pretrained: bool = False, scale: float = 1.0, **kwargs: Any) -> MobileNetV2:
    return with_weights(MobileNetV2(scale, **kwargs), f"mobilenet_v2_x{float(scale)}", pretrained)
