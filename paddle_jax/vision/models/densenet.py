"""DenseNet (Huang et al., 2016)."""

from typing import Any

from ... import nn, ops
from ..._core.tensor import Tensor
from ._parts import Chain, chain, uniform_within
from ._pretrained import with_weights

__all__ = ["DenseNet", "densenet121", "densenet161", "densenet169", "densenet201", "densenet264"]

# The channels that each layer adds, and the layers in each block.
_DEPTHS = {
    121: (32, (6, 12, 24, 16)),
    161: (48, (6, 12, 36, 24)),
    169: (32, (6, 12, 32, 32)),
    201: (32, (6, 12, 48, 32)),
    264: (32, (6, 12, 64, 48)),
}


def _norm_then_conv(inputs: int, outputs: int, size: int) -> Chain:
    norm = nn.BatchNorm(inputs, "relu")
    return Chain(_batch_norm=norm, _conv=nn.Conv2D(inputs, outputs, size, padding=size // 2, bias_attr=False))


class _Grow(Chain):
    """Appends `growth` new channels to its input."""

    def __init__(self, inputs: int, inner: int, growth: int, dropout: float) -> None:
        super().__init__(
            bn_ac_func1=_norm_then_conv(inputs, inner, 1), bn_ac_func2=_norm_then_conv(inner, growth, 3)
        )
        if dropout:
            self.dropout_func = nn.Dropout(dropout, mode="downscale_in_infer")

    def forward(self, x: Tensor) -> Tensor:
        return ops.concat([x, super().forward(x)], 1)


class DenseNet(nn.Layer):
    """Four blocks in which every layer sees the outputs of all before it. `bn_size` widens each layer inside."""

    def __init__(
        self,
        layers: int = 121,
        bn_size: int = 4,
        dropout: float = 0.0,
        num_classes: int = 1000,
        with_pool: bool = True,
    ) -> None:
        super().__init__()
        if layers not in _DEPTHS:
            raise AssertionError(f"layers must be one of {list(_DEPTHS)}, got {layers}")
        self.num_classes, self.with_pool = num_classes, with_pool
        growth, counts = _DEPTHS[layers]
        width = 2 * growth
        self.conv1_func = Chain(
            _conv=nn.Conv2D(3, width, 7, 2, 3, bias_attr=False), _batch_norm=nn.BatchNorm(width, "relu")
        )
        self.pool2d_max = nn.MaxPool2D(3, 2, 1)
        self._stages = []
        for stage, count in enumerate(counts, 2):
            block = self.add_sublayer(f"db_conv_{stage}", Chain())
            for index in range(count):
                block.add_sublayer(f"conv{stage}_{index + 1}", _Grow(width, bn_size * growth, growth, dropout))
                width += growth
            self._stages.append(block)
            if stage <= len(counts):
                halve = Chain(conv_ac_func=_norm_then_conv(width, width // 2, 1), pool2d_avg=nn.AvgPool2D(2, 2))
                self._stages.append(self.add_sublayer(f"tr_conv{stage}_blk", halve))
                width //= 2
        self.batch_norm = nn.BatchNorm(width, "relu")
        if with_pool:
            self.pool2d_avg = nn.AdaptiveAvgPool2D(1)
        if num_classes > 0:
            self.out = nn.Linear(width, num_classes, uniform_within(width**-0.5))

    def forward(self, input: Tensor) -> Tensor:
        x = chain(input, (self.conv1_func, self.pool2d_max, *self._stages, self.batch_norm))
        x = self.pool2d_avg(x) if self.with_pool else x
        return self.out(x.flatten(1)) if self.num_classes > 0 else x


def _build(layers: int, pretrained: bool, options: dict[str, Any]) -> DenseNet:
    return with_weights(DenseNet(layers, **options), f"densenet{layers}", pretrained)


def densenet121(pretrained: bool = False, **kwargs: Any) -> DenseNet:
    return _build(121, pretrained, kwargs)


def densenet161(pretrained: bool = False, **kwargs: Any) -> DenseNet:
    return _build(161, pretrained, kwargs)


def densenet169(pretrained: bool = False, **kwargs: Any) -> DenseNet:
    return _build(169, pretrained, kwargs)


def densenet201(pretrained: bool = False, **kwargs: Any) -> DenseNet:
    return _build(201, pretrained, kwargs)


def densenet264(pretrained: bool = False, **kwargs: Any) -> DenseNet:
    return _build(264, pretrained, kwargs)
