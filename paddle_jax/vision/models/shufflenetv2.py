"""ShuffleNetV2 (Ma et al., 2018)."""

from typing import Any

from ... import nn, ops
from ..._core.tensor import Tensor
from .._conv_norm_activation import ConvNormActivation
from ._parts import Chain, chain
from ._pretrained import with_weights

__all__ = [
    "ShuffleNetV2",
    "shufflenet_v2_swish",
    "shufflenet_v2_x0_5",
    "shufflenet_v2_x0_25",
    "shufflenet_v2_x0_33",
    "shufflenet_v2_x1_0",
    "shufflenet_v2_x1_5",
    "shufflenet_v2_x2_0",
]

# The channels of the three stages and of the last convolution.
_WIDTHS = {
    0.25: (24, 48, 96, 512),
    0.33: (32, 64, 128, 512),
    0.5: (48, 96, 192, 1024),
    1.0: (116, 232, 464, 1024),
    1.5: (176, 352, 704, 1024),
    2.0: (224, 488, 976, 2048),
}
_ACTIVATIONS = {"relu": nn.ReLU, "swish": nn.Swish, None: None}


def _pointwise(inputs: int, outputs: int, activation: Any) -> nn.Layer:
    return ConvNormActivation(inputs, outputs, 1, activation_layer=activation)


def _depthwise(channels: int, stride: int) -> nn.Layer:
    return ConvNormActivation(channels, channels, 3, stride, groups=channels, activation_layer=None)


class _Block(Chain):
    """Transforms half of the channels, and interleaves them with the others."""

    def __init__(self, half: int, activation: Any) -> None:
        super().__init__(
            _conv_pw=_pointwise(half, half, activation),
            _conv_dw=_depthwise(half, 1),
            _conv_linear=_pointwise(half, half, activation),
        )

    def forward(self, x: Tensor) -> Tensor:
        kept, changed = ops.split(x, 2, 1)
        return nn.functional.channel_shuffle(ops.concat([kept, super().forward(changed)], 1), 2)


class _Downsample(nn.Layer):
    """Halves the image along two paths, each of which gives `half` of the output channels."""

    def __init__(self, inputs: int, half: int, activation: Any) -> None:
        super().__init__()
        self._conv_dw_1, self._conv_linear_1 = _depthwise(inputs, 2), _pointwise(inputs, half, activation)
        self._conv_pw_2, self._conv_dw_2 = _pointwise(inputs, half, activation), _depthwise(half, 2)
        self._conv_linear_2 = _pointwise(half, half, activation)

    def forward(self, x: Tensor) -> Tensor:
        paths = (self._conv_dw_1, self._conv_linear_1), (self._conv_pw_2, self._conv_dw_2, self._conv_linear_2)
        return nn.functional.channel_shuffle(ops.concat([chain(x, path) for path in paths], 1), 2)


class ShuffleNetV2(nn.Layer):
    """Three stages of channel-shuffling blocks. `act` is "relu", "swish" or None."""

    def __init__(
        self, scale: float = 1.0, act: str | None = "relu", num_classes: int = 1000, with_pool: bool = True
    ) -> None:
        super().__init__()
        if scale not in _WIDTHS or act not in _ACTIVATIONS:
            raise NotImplementedError(
                f"scale must be in {list(_WIDTHS)} and act in {list(_ACTIVATIONS)}, got {scale} and {act!r}"
            )
        self.scale, self.num_classes, self.with_pool = scale, num_classes, with_pool
        activation, (*widths, last), width = _ACTIVATIONS[act], _WIDTHS[scale], 24
        self._conv1 = ConvNormActivation(3, width, 3, 2, activation_layer=activation)
        self._max_pool = nn.MaxPool2D(3, 2, 1)
        self._block_list = []
        for stage, outputs, count in zip((2, 3, 4), widths, (4, 8, 4)):
            for index in range(count):
                block = _Block(outputs // 2, activation) if index else _Downsample(width, outputs // 2, activation)
                self._block_list.append(self.add_sublayer(f"{stage}_{index + 1}", block))
            width = outputs
        self._last_conv = _pointwise(width, last, activation)
        if with_pool:
            self._pool2d_avg = nn.AdaptiveAvgPool2D(1)
        if num_classes > 0:
            self._fc = nn.Linear(last, num_classes)

    def forward(self, inputs: Tensor) -> Tensor:
        x = chain(inputs, (self._conv1, self._max_pool, *self._block_list, self._last_conv))
        x = self._pool2d_avg(x) if self.with_pool else x
        return self._fc(x.flatten(1)) if self.num_classes > 0 else x


def _build(name: str, scale: float, pretrained: bool, options: dict[str, Any]) -> ShuffleNetV2:
    return with_weights(ShuffleNetV2(scale, **options), name, pretrained)


def shufflenet_v2_x0_25(pretrained: bool = False, **kwargs: Any) -> ShuffleNetV2:
    return _build("shufflenet_v2_x0_25", 0.25, pretrained, kwargs)


def shufflenet_v2_x0_33(pretrained: bool = False, **kwargs: Any) -> ShuffleNetV2:
    return _build("shufflenet_v2_x0_33", 0.33, pretrained, kwargs)


def shufflenet_v2_x0_5(pretrained: bool = False, **kwargs: Any) -> ShuffleNetV2:
    return _build("shufflenet_v2_x0_5", 0.5, pretrained, kwargs)


def shufflenet_v2_x1_0(pretrained: bool = False, **kwargs: Any) -> ShuffleNetV2:
    return _build("shufflenet_v2_x1_0", 1.0, pretrained, kwargs)


def shufflenet_v2_x1_5(pretrained: bool = False, **kwargs: Any) -> ShuffleNetV2:
    return _build("shufflenet_v2_x1_5", 1.5, pretrained, kwargs)


def shufflenet_v2_x2_0(pretrained: bool = False, **kwargs: Any) -> ShuffleNetV2:
    return _build("shufflenet_v2_x2_0", 2.0, pretrained, kwargs)


def shufflenet_v2_swish(pretrained: bool = False, **kwargs: Any) -> ShuffleNetV2:
    return _build("shufflenet_v2_swish", 1.0, pretrained, kwargs | {"act": "swish"})
