"""VGG (Simonyan and Zisserman, 2014)."""

from collections.abc import Sequence
from typing import Any

from ... import nn
from ..._core.tensor import Tensor
from ._pretrained import with_weights

__all__ = ["VGG", "vgg11", "vgg13", "vgg16", "vgg19"]


class VGG(nn.Layer):
    """`features`, which must give 512 channels, then pooling to 7x7 and three linear layers."""

    def __init__(self, features: nn.Layer, num_classes: int = 1000, with_pool: bool = True) -> None:
        super().__init__()
        self.features, self.num_classes, self.with_pool = features, num_classes, with_pool
        if with_pool:
            self.avgpool = nn.AdaptiveAvgPool2D((7, 7))
        if num_classes > 0:
            self.classifier = nn.Sequential(
                *(nn.Linear(512 * 7 * 7, 4096), nn.ReLU(), nn.Dropout()),
                *(nn.Linear(4096, 4096), nn.ReLU(), nn.Dropout()),
                nn.Linear(4096, num_classes),
            )

    def forward(self, x: Tensor) -> Tensor:
        x = self.avgpool(self.features(x)) if self.with_pool else self.features(x)
        return self.classifier(x.flatten(1)) if self.num_classes > 0 else x


def make_layers(cfg: Sequence[int | str], batch_norm: bool = False) -> nn.Sequential:
    """A 3x3 convolution for each channel count in `cfg`, and a max pooling for each "M"."""
    layers: list[nn.Layer] = []
    width = 3
    for entry in cfg:
        if entry == "M":
            layers.append(nn.MaxPool2D(2, 2))
        else:
            layers.append(nn.Conv2D(width, width := int(entry), 3, padding=1))
            layers += [nn.BatchNorm2D(width), nn.ReLU()] if batch_norm else [nn.ReLU()]
    return nn.Sequential(*layers)


def _build(counts: Sequence[int], pretrained: bool, batch_norm: bool, options: dict[str, Any]) -> VGG:
    cfg: list[int | str] = []
    for width, count in zip((64, 128, 256, 512, 512), counts):
        cfg += [*[width] * count, "M"]
    name = f"vgg{sum(counts) + 3}{'_bn' if batch_norm else ''}"
    return with_weights(VGG(make_layers(cfg, batch_norm), **options), name, pretrained)


def vgg11(pretrained: bool = False, batch_norm: bool = False, **kwargs: Any) -> VGG:
    return _build((1, 1, 2, 2, 2), pretrained, batch_norm, kwargs)


def vgg13(pretrained: bool = False, batch_norm: bool = False, **kwargs: Any) -> VGG:
    return _build((2, 2, 2, 2, 2), pretrained, batch_norm, kwargs)


def vgg16(pretrained: bool = False, batch_norm: bool = False, **kwargs: Any) -> VGG:
    return _build((2, 2, 3, 3, 3), pretrained, batch_norm, kwargs)


def vgg19(pretrained: bool = False, batch_norm: bool = False, **kwargs: Any) -> VGG:
    return _build((2, 2, 4, 4, 4), pretrained, batch_norm, kwargs)
