"""ResNet (He et al., 2015), with its grouped (ResNeXt) and wide variants."""

from __future__ import annotations

from typing import Any

from ... import nn
from ..._core.tensor import Tensor
from ._parts import chain
from ._pretrained import with_weights

__all__ = [
    "ResNet",
    "resnet18",
    "resnet34",
    "resnet50",
    "resnet101",
    "resnet152",
    "resnext50_32x4d",
    "resnext50_64x4d",
    "resnext101_32x4d",
    "resnext101_64x4d",
    "resnext152_32x4d",
    "resnext152_64x4d",
    "wide_resnet50_2",
    "wide_resnet101_2",
]

_BLOCKS_PER_STAGE = {18: (2, 2, 2, 2), 34: (3, 4, 6, 3), 50: (3, 4, 6, 3), 101: (3, 4, 23, 3), 152: (3, 8, 36, 3)}


class _Residual(nn.Layer):
    """`relu(branch(x) + x)`, where `downsample`, if given, brings `x` to the branch's shape."""

    def __init__(
        self,
        inplanes: int,
        planes: int,
        stride: int = 1,
        downsample: nn.Layer | None = None,
        groups: int = 1,
        base_width: int = 64,
        dilation: int = 1,
        norm_layer: Any = None,
    ) -> None:
        super().__init__()
        self._build_branch(inplanes, planes, stride, groups, base_width, dilation, norm_layer or nn.BatchNorm2D)
        self.downsample, self.stride = downsample, stride

    def forward(self, x: Tensor) -> Tensor:
        branch = self._branch(x)
        return self.relu(branch + (x if self.downsample is None else self.downsample(x)))


class BasicBlock(_Residual):
    """A residual block of two 3x3 convolutions. As in Paddle, `groups` and `base_width` do not apply to it."""

    expansion = 1

    def _build_branch(
        self, inputs: int, planes: int, stride: int, groups: int, width: int, dilation: int, norm: Any
    ) -> None:
        if dilation > 1:
            raise NotImplementedError("BasicBlock has no dilation; use BottleneckBlock")
        self.conv1 = nn.Conv2D(inputs, planes, 3, stride, 1, bias_attr=False)
        self.bn1, self.relu = norm(planes), nn.ReLU()
        self.conv2, self.bn2 = nn.Conv2D(planes, planes, 3, 1, 1, bias_attr=False), norm(planes)

    def _branch(self, x: Tensor) -> Tensor:
        return chain(x, (self.conv1, self.bn1, self.relu, self.conv2, self.bn2))


class BottleneckBlock(_Residual):
    """A residual block that narrows with a 1x1 convolution, applies a 3x3 one, and widens again."""

    expansion = 4

    def _build_branch(
        self, inputs: int, planes: int, stride: int, groups: int, width: int, dilation: int, norm: Any
    ) -> None:
        inner, outputs = int(planes * width / 64) * groups, planes * self.expansion
        self.conv1, self.bn1 = nn.Conv2D(inputs, inner, 1, bias_attr=False), norm(inner)
        self.conv2 = nn.Conv2D(inner, inner, 3, stride, dilation, dilation, groups, bias_attr=False)
        self.bn2 = norm(inner)
        self.conv3, self.bn3 = nn.Conv2D(inner, outputs, 1, bias_attr=False), norm(outputs)
        self.relu = nn.ReLU()

    def _branch(self, x: Tensor) -> Tensor:
        return chain(x, (self.conv1, self.bn1, self.relu, self.conv2, self.bn2, self.relu, self.conv3, self.bn3))


class ResNet(nn.Layer):
    """Four stages of `block`. `num_classes=0` drops the classifier, and `with_pool=False` the pooling."""

    def __init__(
        self,
        block: Any,
        depth: int = 50,
        width: int = 64,
        num_classes: int = 1000,
        with_pool: bool = True,
        groups: int = 1,
    ) -> None:
        super().__init__()
        counts = _BLOCKS_PER_STAGE[depth]
        self.groups, self.base_width, self.num_classes, self.with_pool = groups, width, num_classes, with_pool
        self._norm_layer, self.inplanes, self.dilation = nn.BatchNorm2D, 64, 1
        self.conv1, self.bn1 = nn.Conv2D(3, 64, 7, 2, 3, bias_attr=False), nn.BatchNorm2D(64)
        self.relu, self.maxpool = nn.ReLU(), nn.MaxPool2D(3, 2, 1)
        for stage, count in enumerate(counts):
            setattr(self, f"layer{stage + 1}", self._make_layer(block, 64 << stage, count, 2 if stage else 1))
        if with_pool:
            self.avgpool = nn.AdaptiveAvgPool2D((1, 1))
        if num_classes > 0:
            self.fc = nn.Linear(self.inplanes, num_classes)

    def _make_layer(
        self, block: Any, planes: int, blocks: int, stride: int = 1, dilate: bool = False
    ) -> nn.Sequential:
        """One stage. With `dilate`, later blocks spread their taps instead of the image shrinking."""
        inputs, outputs, dilation, norm = self.inplanes, planes * block.expansion, self.dilation, self._norm_layer
        if dilate:
            self.dilation, stride = dilation * stride, 1
        shortcut = None
        if stride != 1 or inputs != outputs:
            shortcut = nn.Sequential(nn.Conv2D(inputs, outputs, 1, stride, bias_attr=False), norm(outputs))
        self.inplanes, shared = outputs, {"groups": self.groups, "base_width": self.base_width, "norm_layer": norm}
        first = block(inputs, planes, stride, shortcut, dilation=dilation, **shared)
        return nn.Sequential(first, *(block(outputs, planes, **shared) for _ in range(1, blocks)))

    def forward(self, x: Tensor) -> Tensor:
        x = chain(
            x, (self.conv1, self.bn1, self.relu, self.maxpool, self.layer1, self.layer2, self.layer3, self.layer4)
        )
        x = self.avgpool(x) if self.with_pool else x
        return self.fc(x.flatten(1)) if self.num_classes > 0 else x


def _build(name: str, block: Any, depth: int, pretrained: bool, options: dict[str, Any]) -> ResNet:
    return with_weights(ResNet(block, depth, **options), name, pretrained)


def resnet18(pretrained: bool = False, **kwargs: Any) -> ResNet:
    return _build("resnet18", BasicBlock, 18, pretrained, kwargs)


def resnet34(pretrained: bool = False, **kwargs: Any) -> ResNet:
    return _build("resnet34", BasicBlock, 34, pretrained, kwargs)


def resnet50(pretrained: bool = False, **kwargs: Any) -> ResNet:
    return _build("resnet50", BottleneckBlock, 50, pretrained, kwargs)


def resnet101(pretrained: bool = False, **kwargs: Any) -> ResNet:
    return _build("resnet101", BottleneckBlock, 101, pretrained, kwargs)


def resnet152(pretrained: bool = False, **kwargs: Any) -> ResNet:
    return _build("resnet152", BottleneckBlock, 152, pretrained, kwargs)


def resnext50_32x4d(pretrained: bool = False, **kwargs: Any) -> ResNet:
    return _build("resnext50_32x4d", BottleneckBlock, 50, pretrained, kwargs | {"groups": 32, "width": 4})


def resnext50_64x4d(pretrained: bool = False, **kwargs: Any) -> ResNet:
    return _build("resnext50_64x4d", BottleneckBlock, 50, pretrained, kwargs | {"groups": 64, "width": 4})


def resnext101_32x4d(pretrained: bool = False, **kwargs: Any) -> ResNet:
    return _build("resnext101_32x4d", BottleneckBlock, 101, pretrained, kwargs | {"groups": 32, "width": 4})


def resnext101_64x4d(pretrained: bool = False, **kwargs: Any) -> ResNet:
    return _build("resnext101_64x4d", BottleneckBlock, 101, pretrained, kwargs | {"groups": 64, "width": 4})


def resnext152_32x4d(pretrained: bool = False, **kwargs: Any) -> ResNet:
    return _build("resnext152_32x4d", BottleneckBlock, 152, pretrained, kwargs | {"groups": 32, "width": 4})


def resnext152_64x4d(pretrained: bool = False, **kwargs: Any) -> ResNet:
    return _build("resnext152_64x4d", BottleneckBlock, 152, pretrained, kwargs | {"groups": 64, "width": 4})


def wide_resnet50_2(pretrained: bool = False, **kwargs: Any) -> ResNet:
    return _build("wide_resnet50_2", BottleneckBlock, 50, pretrained, kwargs | {"width": 128})


def wide_resnet101_2(pretrained: bool = False, **kwargs: Any) -> ResNet:
    return _build("wide_resnet101_2", BottleneckBlock, 101, pretrained, kwargs | {"width": 128})
