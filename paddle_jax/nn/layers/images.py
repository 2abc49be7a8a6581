"""Layers that resize images or rearrange their pixels."""

from collections.abc import Sequence
from typing import Any

from ..._core.dispatch.registry import also_named
from .. import functional as F
from ._function_layer import FunctionLayer, same_as

__all__ = [
    "ChannelShuffle", "Fold", "PixelShuffle", "PixelUnshuffle", "Unfold", "Upsample", "UpsamplingBilinear2D",
    "UpsamplingBilinear2d", "UpsamplingNearest2D", "UpsamplingNearest2d",
]  # fmt: skip

Sizes = int | Sequence[int]


class Upsample(FunctionLayer, function=F.interpolate):
    """Resizes the spatial axes of a batch, up or down, as `functional.interpolate` does.

    Args:
        size, scale_factor: Give one: the new spatial sizes, or a factor for all or for each.
        mode: "nearest", "area", or by rank "linear", "bilinear", "bicubic" or "trilinear".
        align_corners: Make the first and last pixels of input and output coincide. Not for "nearest".
        align_mode: In the linear modes, 0 samples at pixel centres and 1 at `i * step`.
        data_format: Such as "NHWC"; by default channels come first.
        recompute_scale_factor: Take the step from the rounded sizes, not from `scale_factor`.

    Example:
        >>> paddle.nn.Upsample(scale_factor=2)(paddle.ones([1, 3, 4, 4])).shape
        paddle.Size([1, 3, 8, 8])
    """

    def __init__(
        self,
        size: Any = None,
        scale_factor: Any = None,
        mode: str = "nearest",
        align_corners: bool = False,
        align_mode: int = 0,
        data_format: str | None = None,
        recompute_scale_factor: bool | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(
            name,
            size=size,
            scale_factor=scale_factor,
            mode=mode,
            align_corners=align_corners,
            align_mode=align_mode,
            data_format=data_format,
            recompute_scale_factor=recompute_scale_factor,
        )

    def extra_repr(self) -> str:
        target = f"size={self.size}" if self.scale_factor is None else f"scale_factor={self.scale_factor}"
        return (
            f"{target}, mode={self.mode}, align_corners={self.align_corners}, align_mode={self.align_mode}, "
            f"data_format={self.data_format}"
        )


class UpsamplingNearest2D(Upsample):
    """Resizes images to the nearest pixel."""

    def __init__(
        self, size: Any = None, scale_factor: Any = None, data_format: str = "NCHW", name: str | None = None
    ) -> None:
        super().__init__(size, scale_factor, "nearest", data_format=data_format, name=name)


class UpsamplingBilinear2D(Upsample):
    """Resizes images bilinearly, with the corners aligned."""

    def __init__(
        self, size: Any = None, scale_factor: Any = None, data_format: str = "NCHW", name: str | None = None
    ) -> None:
        super().__init__(size, scale_factor, "bilinear", True, data_format=data_format, name=name)


class PixelShuffle(FunctionLayer, function=F.pixel_shuffle):
    """Applies `pixel_shuffle`."""

    _prefix = "_"

    def __init__(self, upscale_factor: int, data_format: str = "NCHW", name: str | None = None) -> None:
        super().__init__(name, upscale_factor=upscale_factor, data_format=data_format)


class PixelUnshuffle(FunctionLayer, function=F.pixel_unshuffle):
    """Applies `pixel_unshuffle`."""

    _prefix = "_"

    def __init__(self, downscale_factor: int, data_format: str = "NCHW", name: str | None = None) -> None:
        super().__init__(name, downscale_factor=downscale_factor, data_format=data_format)


class ChannelShuffle(FunctionLayer, function=F.channel_shuffle):
    """Applies `channel_shuffle`."""

    _prefix = "_"

    def __init__(self, groups: int, data_format: str = "NCHW", name: str | None = None) -> None:
        super().__init__(name, groups=groups, data_format=data_format)


class Unfold(FunctionLayer, function=F.unfold):
    """Applies `unfold`, whose arguments are in another order."""

    def __init__(
        self,
        kernel_sizes: Sizes,
        dilations: Sizes = 1,
        paddings: Sizes = 0,
        strides: Sizes = 1,
        name: str | None = None,
    ) -> None:
        super().__init__(name, kernel_sizes=kernel_sizes, dilations=dilations, paddings=paddings, strides=strides)


class Fold(FunctionLayer, function=F.fold):
    """Applies `fold`, whose arguments are in another order."""

    output_size, kernel_size = same_as("output_sizes"), same_as("kernel_sizes")
    stride, padding, dilation = same_as("strides"), same_as("paddings"), same_as("dilations")

    @also_named(
        output_size="output_sizes",
        kernel_size="kernel_sizes",
        stride="strides",
        padding="paddings",
        dilation="dilations",
    )
    def __init__(
        self,
        output_sizes: Sizes,
        kernel_sizes: Sizes,
        dilations: Sizes = 1,
        paddings: Sizes = 0,
        strides: Sizes = 1,
        name: str | None = None,
    ) -> None:
        super().__init__(
            name,
            output_sizes=output_sizes,
            kernel_sizes=kernel_sizes,
            dilations=dilations,
            paddings=paddings,
            strides=strides,
        )


UpsamplingNearest2d, UpsamplingBilinear2d = UpsamplingNearest2D, UpsamplingBilinear2D
