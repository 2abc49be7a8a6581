"""GoogLeNet (Szegedy et al., 2014), in Paddle's form, which has no ReLU inside a module or in the stem."""

from typing import Any

from ... import nn, ops
from ..._core.tensor import Tensor
from ...nn.functional import relu
from ._parts import Chain, chain, uniform_within
from ._pretrained import with_weights

__all__ = ["GoogLeNet", "googlenet"]

# The channels of the 1x1 path, the 3x3 path's two steps, the 5x5 path's two steps and the pooling path.
_MODULES = {
    "3a": (64, 96, 128, 16, 32, 32),
    "3b": (128, 128, 192, 32, 96, 64),
    "4a": (192, 96, 208, 16, 48, 64),
    "4b": (160, 112, 224, 24, 64, 64),
    "4c": (128, 128, 256, 24, 64, 64),
    "4d": (112, 144, 288, 32, 64, 64),
    "4e": (256, 160, 320, 32, 128, 128),
    "5a": (256, 160, 320, 32, 128, 128),
    "5b": (384, 192, 384, 48, 128, 128),
}


def _conv(inputs: int, outputs: int, size: int = 1, stride: int = 1) -> Chain:
    return Chain(_conv=nn.Conv2D(inputs, outputs, size, stride, size // 2, bias_attr=False))


class _Module(nn.Layer):
    def __init__(self, inputs: int, widths: tuple[int, ...]) -> None:
        super().__init__()
        ones, before_threes, threes, before_fives, fives, pooled = widths
        self.width = ones + threes + fives + pooled
        self._conv1 = _conv(inputs, ones)
        self._conv3r, self._conv3 = _conv(inputs, before_threes), _conv(before_threes, threes, 3)
        self._conv5r, self._conv5 = _conv(inputs, before_fives), _conv(before_fives, fives, 5)
        self._pool, self._convprj = nn.MaxPool2D(3, 1, 1), _conv(inputs, pooled)

    def forward(self, x: Tensor) -> Tensor:
        paths = (
            (self._conv1,),
            (self._conv3r, self._conv3),
            (self._conv5r, self._conv5),
            (self._pool, self._convprj),
        )
        return relu(ops.concat([chain(x, path) for path in paths], 1))


class GoogLeNet(nn.Layer):
    """Returns the main output and two auxiliary ones, for 224x224 images."""

    def __init__(self, num_classes: int = 1000, with_pool: bool = True) -> None:
        super().__init__()
        self.num_classes, self.with_pool = num_classes, with_pool
        self._conv, self._pool = _conv(3, 64, 7, 2), nn.MaxPool2D(3, 2)
        self._conv_1, self._conv_2 = _conv(64, 64), _conv(64, 192, 3)
        width = 192
        for name, widths in _MODULES.items():
            width = self.add_sublayer(f"_ince{name}", _Module(width, widths)).width
        if with_pool:
            self._pool_5, self._pool_o1, self._pool_o2 = (
                nn.AdaptiveAvgPool2D(1),
                nn.AvgPool2D(5, 3),
                nn.AvgPool2D(5, 3),
            )
        if num_classes > 0:
            last, hidden = uniform_within((3 / 1024) ** 0.5), uniform_within((3 / 2048) ** 0.5)
            self._drop, self._fc_out = (
                nn.Dropout(0.4, mode="downscale_in_infer"),
                nn.Linear(1024, num_classes, last),
            )
            for head, source in ((1, self._ince4a), (2, self._ince4d)):
                self.add_sublayer(f"_conv_o{head}", _conv(source.width, 128))
                self.add_sublayer(f"_fc_o{head}", nn.Linear(128 * 3 * 3, 1024, hidden))
                self.add_sublayer(f"_drop_o{head}", nn.Dropout(0.7, mode="downscale_in_infer"))
                self.add_sublayer(f"_out{head}", nn.Linear(1024, num_classes, last))

    def forward(self, inputs: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        x = chain(inputs, (self._conv, self._pool, self._conv_1, self._conv_2, self._pool))
        early = chain(x, (self._ince3a, self._ince3b, self._pool, self._ince4a))
        middle = chain(early, (self._ince4b, self._ince4c, self._ince4d))
        late = chain(middle, (self._ince4e, self._pool, self._ince5a, self._ince5b))
        if self.with_pool:
            late, early, middle = self._pool_5(late), self._pool_o1(early), self._pool_o2(middle)
        if self.num_classes > 0:
            late = self._fc_out(self._drop(late).flatten(1))
            early = chain(self._conv_o1(early).flatten(1), (self._fc_o1, relu, self._drop_o1, self._out1))
            middle = chain(self._conv_o2(middle).flatten(1), (self._fc_o2, self._drop_o2, self._out2))
        return late, early, middle


def googlenet(pretrained: bool = False, **kwargs: Any) -> GoogLeNet:
    return with_weights(GoogLeNet(**kwargs), "googlenet", pretrained)
