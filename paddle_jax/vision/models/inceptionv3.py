"""Inception V3 (Szegedy et al., 2015)."""

from typing import Any

from ... import nn, ops
from ..._core.tensor import Tensor
from .._conv_norm_activation import ConvNormActivation
from ._parts import Chain, chain, uniform_within
from ._pretrained import with_weights

__all__ = ["InceptionV3", "inception_v3"]

_ROW, _COLUMN = (1, 7), (7, 1)


def _unit(inputs: int, outputs: int, size: Any = 1, stride: int = 1) -> nn.Layer:
    """Keeps the image's size at stride 1, and has no padding otherwise."""
    sizes = size if isinstance(size, tuple) else (size, size)
    return ConvNormActivation(inputs, outputs, size, stride, [each // 2 for each in sizes] if stride == 1 else 0)


class _Mixed(nn.Layer):
    """Parallel paths from one input, joined by channel. A "fork" ends a path in a 1x3 and a 3x1 side by side."""

    def __init__(self, inputs: int, pooled: int | None, **paths: list[tuple[Any, ...]]) -> None:
        """A path lists `_unit` arguments. The last one pools: to `pooled` channels, or to half the size."""
        super().__init__()
        self.width = pooled or inputs
        self._paths: list[tuple[list[str], list[str]]] = []
        for path, steps in paths.items():
            names, width = [path] if len(steps) == 1 else [f"{path}_{i + 1}" for i in range(len(steps))], inputs
            for name, step in zip(names[:-1], steps):
                self.add_sublayer(name, _unit(width, *step))
                width = step[0]
            outputs, *rest = steps[-1]
            ends = (
                {f"{names[-1]}a": [(1, 3)], f"{names[-1]}b": [(3, 1)]} if rest == ["fork"] else {names[-1]: rest}
            )
            for name, arguments in ends.items():
                self.add_sublayer(name, _unit(width, outputs, *arguments))
                self.width += outputs
            self._paths.append((names[:-1], list(ends)))
        if pooled is None:
            self.branch_pool: nn.Layer = nn.MaxPool2D(3, 2)
            self._paths.append(([], ["branch_pool"]))
        else:
            self.branch_pool, self.branch_pool_conv = nn.AvgPool2D(3, 1, 1, exclusive=False), _unit(inputs, pooled)
            self._paths.append((["branch_pool"], ["branch_pool_conv"]))

    def forward(self, x: Tensor) -> Tensor:
        outputs = []
        for trunk, ends in self._paths:
            shared = chain(x, (getattr(self, name) for name in trunk))
            outputs += [getattr(self, name)(shared) for name in ends]
        return ops.concat(outputs, 1)


def _layout() -> list[tuple[int | None, dict[str, Any]]]:
    fine = {"branch1x1": [(64,)], "branch5x5": [(48,), (64, 5)], "branch3x3dbl": [(64,), (96, 3), (96, 3)]}
    medium = [
        {
            "branch1x1": [(192,)],
            "branch7x7": [(inner,), (inner, _ROW), (192, _COLUMN)],
            "branch7x7dbl": [(inner,), (inner, _COLUMN), (inner, _ROW), (inner, _COLUMN), (192, _ROW)],
        }
        for inner in (128, 160, 160, 192)
    ]
    coarse = {
        "branch1x1": [(320,)],
        "branch3x3": [(384,), (384, "fork")],
        "branch3x3dbl": [(448,), (384, 3), (384, "fork")],
    }
    return [
        *((pooled, fine) for pooled in (32, 64, 64)),
        (None, {"branch3x3": [(384, 3, 2)], "branch3x3dbl": [(64,), (96, 3), (96, 3, 2)]}),
        *((192, paths) for paths in medium),
        (
            None,
            {
                "branch3x3": [(192,), (320, 3, 2)],
                "branch7x7x3": [(192,), (192, _ROW), (192, _COLUMN), (192, 3, 2)],
            },
        ),
        *[(192, coarse)] * 2,
    ]


class _Stem(Chain):
    def __init__(self) -> None:
        super().__init__(
            conv_1a_3x3=_unit(3, 32, 3, 2),
            conv_2a_3x3=ConvNormActivation(32, 32, 3, padding=0),
            conv_2b_3x3=_unit(32, 64, 3),
            max_pool=nn.MaxPool2D(3, 2),
            conv_3b_1x1=_unit(64, 80),
            conv_4a_3x3=ConvNormActivation(80, 192, 3, padding=0),
        )

    def forward(self, x: Tensor) -> Tensor:
        return self.max_pool(super().forward(x))


class InceptionV3(nn.Layer):
    """Classifies images of 75x75 or more; it was designed for 299x299."""

    def __init__(self, num_classes: int = 1000, with_pool: bool = True) -> None:
        super().__init__()
        self.num_classes, self.with_pool = num_classes, with_pool
        self.inception_stem, self.inception_block_list, width = _Stem(), nn.LayerList(), 192
        for pooled, paths in _layout():
            self.inception_block_list.append(block := _Mixed(width, pooled, **paths))
            width = block.width
        if with_pool:
            self.avg_pool = nn.AdaptiveAvgPool2D(1)
        if num_classes > 0:
            self.dropout = nn.Dropout(0.2, mode="downscale_in_infer")
            self.fc = nn.Linear(width, num_classes, uniform_within(width**-0.5))

    def forward(self, x: Tensor) -> Tensor:
        x = chain(self.inception_stem(x), self.inception_block_list)
        x = self.avg_pool(x) if self.with_pool else x
        return self.fc(self.dropout(x.reshape([-1, self.fc.weight.shape[0]]))) if self.num_classes > 0 else x


def inception_v3(pretrained: bool = False, **kwargs: Any) -> InceptionV3:
    return with_weights(InceptionV3(**kwargs), "inception_v3", pretrained)
