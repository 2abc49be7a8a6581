"""The initializers as functions that fill a tensor, under PyTorch's names. Fans follow Paddle's layouts."""

import numpy as np

from .._core.tensor import Tensor
from . import initializer
from .initializer import calculate_gain
from .initializer._base import fans

__all__ = [
    "calculate_gain", "constant_", "dirac_", "eye_", "kaiming_normal_", "kaiming_uniform_", "normal_", "ones_",
    "orthogonal_", "trunc_normal_", "uniform_", "xavier_normal_", "xavier_uniform_", "zeros_",
]  # fmt: skip


def _calculate_fan_in_and_fan_out(tensor: Tensor) -> tuple[int, int]:
    return fans(tuple(tensor.shape))


def constant_(tensor: Tensor, val: float) -> None:
    initializer.Constant(val)(tensor)


def zeros_(tensor: Tensor) -> None:
    constant_(tensor, 0.0)


def ones_(tensor: Tensor) -> None:
    constant_(tensor, 1.0)


def eye_(tensor: Tensor) -> None:
    if tensor.ndim != 2:
        raise AssertionError(f"eye_ fills a matrix, got shape {list(tensor.shape)}.")
    initializer.Assign(np.eye(*tensor.shape))(tensor)


def dirac_(tensor: Tensor, groups: int = 1) -> None:
    initializer.Dirac(groups)(tensor)


def uniform_(tensor: Tensor, a: float = 0.0, b: float = 1.0) -> None:
    initializer.Uniform(a, b)(tensor)


def normal_(tensor: Tensor, mean: float = 0.0, std: float = 1.0) -> None:
    initializer.Normal(mean, std)(tensor)


def trunc_normal_(tensor: Tensor, mean: float = 0.0, std: float = 1.0, a: float = -2.0, b: float = 2.0) -> None:
    initializer.TruncatedNormal(mean, std, a, b)(tensor)


def orthogonal_(tensor: Tensor, gain: float = 1) -> None:
    initializer.Orthogonal(gain)(tensor)


def xavier_uniform_(
    tensor: Tensor, gain: float = 1.0, fan_in: float | None = None, fan_out: float | None = None
) -> None:
    initializer.XavierUniform(fan_in, fan_out, gain)(tensor)


def xavier_normal_(
    tensor: Tensor, gain: float = 1.0, fan_in: float | None = None, fan_out: float | None = None
) -> None:
    initializer.XavierNormal(fan_in, fan_out, gain)(tensor)


def kaiming_uniform_(tensor: Tensor, a: float = 0, mode: str = "fan_in", nonlinearity: str = "leaky_relu") -> None:
    initializer.KaimingUniform(None, a, nonlinearity, mode)(tensor)


def kaiming_normal_(tensor: Tensor, a: float = 0, mode: str = "fan_in", nonlinearity: str = "leaky_relu") -> None:
    initializer.KaimingNormal(None, a, nonlinearity, mode)(tensor)
