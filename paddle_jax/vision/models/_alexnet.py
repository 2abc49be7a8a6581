"""AlexNet (Krizhevsky et al., 2012)."""

from typing import Any

from ... import nn
from ..._core.tensor import Tensor
from ...nn.functional import relu
from ._parts import Chain, chain, uniform_within
from ._pretrained import with_weights

__all__ = ["AlexNet", "alexnet"]


def _conv(inputs: int, outputs: int, size: int, stride: int, padding: int) -> nn.Conv2D:
    start = uniform_within(inputs**-0.5 / size)
    return nn.Conv2D(inputs, outputs, size, stride, padding, weight_attr=start, bias_attr=start)


def _pooled(conv: nn.Conv2D) -> Chain:
    return Chain(_conv=conv, relu=nn.ReLU(), _pool=nn.MaxPool2D(3, 2))


class AlexNet(nn.Layer):
    """Classifies 224x224 images. With `num_classes` 0 or less it returns the features."""

    def __init__(self, num_classes: int = 1000) -> None:
        super().__init__()
        self.num_classes = num_classes
        self._conv1, self._conv2 = _pooled(_conv(3, 64, 11, 4, 2)), _pooled(_conv(64, 192, 5, 1, 2))
        self._conv3, self._conv4 = _conv(192, 384, 3, 1, 1), _conv(384, 256, 3, 1, 1)
        self._conv5 = _pooled(_conv(256, 256, 3, 1, 1))
        if num_classes > 0:
            features = 256 * 6 * 6
            attrs = (uniform_within(features**-0.5),) * 2
            self._drop1, self._fc6 = nn.Dropout(mode="downscale_in_infer"), nn.Linear(features, 4096, *attrs)
            self._drop2, self._fc7 = nn.Dropout(mode="downscale_in_infer"), nn.Linear(4096, 4096, *attrs)
            self._fc8 = nn.Linear(4096, num_classes, *attrs)

    def forward(self, inputs: Tensor) -> Tensor:
        x = chain(inputs, (self._conv1, self._conv2, self._conv3, relu, self._conv4, relu, self._conv5))
        if self.num_classes <= 0:
            return x
        return chain(x.flatten(1), (self._drop1, self._fc6, relu, self._drop2, self._fc7, relu, self._fc8))


def alexnet(pretrained: bool = False, **kwargs: Any) -> AlexNet:
    return with_weights(AlexNet(**kwargs), "alexnet", pretrained)
