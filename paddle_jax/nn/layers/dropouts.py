"""Dropout layers."""

from collections.abc import Sequence

from .. import functional as F
from ._function_layer import FunctionLayer

__all__ = [
    "AlphaDropout", "Dropout", "Dropout2D", "Dropout3D", "FeatureAlphaDropout",
]  # fmt: skip


class _Dropout(FunctionLayer):
    _follows_training = True


class Dropout(_Dropout, function=F.dropout):
    """Zeroes random elements while training. By default it does nothing after `eval()`.

    Args:
        p: The probability of zeroing.
        inplace: Write the result to the input.
        axis: The axes along which the choice varies; by default all.
        mode: "upscale_in_train" divides the rest by `1 - p`; "downscale_in_infer" multiplies by it after `eval()`.

    Example:
        >>> layer = paddle.nn.Dropout(0.5)
        >>> _ = layer.eval()
        >>> layer(paddle.ones([2])).tolist()
        [1.0, 1.0]
    """

    def __init__(
        self,
        p: float = 0.5,
        inplace: bool = False,
        axis: int | Sequence[int] | None = None,
        mode: str = "upscale_in_train",
        name: str | None = None,
    ) -> None:
        super().__init__(name, p=p, axis=axis, mode=mode, inplace=inplace)


class Dropout2D(_Dropout, function=F.dropout2d):
    """Zeroes whole channels of images while training."""

    def __init__(self, p: float = 0.5, data_format: str = "NCHW", name: str | None = None) -> None:
        super().__init__(name, p=p, data_format=data_format)


class Dropout3D(_Dropout, function=F.dropout3d):
    """Zeroes whole channels of volumes while training."""

    def __init__(self, p: float = 0.5, data_format: str = "NCDHW", name: str | None = None) -> None:
        super().__init__(name, p=p, data_format=data_format)


class AlphaDropout(_Dropout, function=F.alpha_dropout):
    """Applies `alpha_dropout` while training."""

    def __init__(self, p: float = 0.5, name: str | None = None) -> None:
        super().__init__(name, p=p)


class FeatureAlphaDropout(_Dropout, function=F.feature_alpha_dropout):
    """Applies `feature_alpha_dropout` while training."""

    def __init__(self, p: float = 0.5, name: str | None = None) -> None:
        super().__init__(name, p=p)
