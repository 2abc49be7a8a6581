"""Dropout. The key and the probability are run-time inputs, so neither causes a recompile."""

from collections.abc import Sequence

from ..._core import dtypes, random
from ..._core.dispatch import mutation
from ..._core.dispatch.convert import int_tuple
from ..._core.dispatch.op import Array, Scalar, namespace
from ..._core.dispatch.registry import api
from ..._core.tensor import Tensor, snapshot
from ._numerics import float_op
from .activations import SELU_ALPHA, SELU_SCALE

__all__ = ["alpha_dropout", "dropout", "dropout1d", "dropout2d", "dropout3d", "feature_alpha_dropout"]

Axes = tuple[int, ...] | None


def _kept(x: Array, p: Scalar, axes: Axes, key: Scalar) -> Array:
    """A mask that varies along `axes`, or along all."""
    shape = x.shape if axes is None else tuple(size if i in axes else 1 for i, size in enumerate(x.shape))
    return random.uniform(key, shape, dtypes.FLOAT32) >= p


@float_op(saves="nothing")
def _dropout(x: Array, p: Scalar, axes: Axes, upscale: bool, key: Scalar) -> Array:
    return namespace(x).where(_kept(x, p, axes, key), x * (1 / (1 - p + (p == 1))) if upscale else x, 0)


@float_op(saves="nothing")
def _downscale(x: Array, p: Scalar) -> Array:
    return x * (1 - p)


def _check_probability(p: float | Tensor) -> None:
    if not isinstance(p, int | float | Tensor):
        raise TypeError(f"dropout: p must be a number or a Tensor, got {type(p).__name__}.")
    if not isinstance(p, Tensor) and not 0 <= p <= 1:
        raise ValueError(f"dropout: p must be in [0, 1], got {p}.")


@api
def dropout(
    x: Tensor,
    p: float | Tensor = 0.5,
    axis: int | Sequence[int] | None = None,
    training: bool = True,
    inplace: bool = False,
    mode: str = "upscale_in_train",
    name: str | None = None,
) -> Tensor:
    """Zero elements with probability `p`; the choice varies only along `axis`, if that is given.

    "upscale_in_train" divides the rest by `1 - p`; "downscale_in_infer" multiplies by it outside training.

    Args:
        x: A tensor of any shape, which the result keeps.
        training: True by default, whatever the calling layer's mode: pass `self.training`.
        inplace: Write the result to the input.
        mode: One of those two.
        out: A tensor to write the result to.

    Example:
        >>> y = paddle.nn.functional.dropout(paddle.ones([100]), 0.5)
        >>> y.unique().tolist()
        [0.0, 2.0]
    """
    _check_probability(p)
    upscale = mode == "upscale_in_train"
    if not upscale and mode != "downscale_in_infer":
        raise ValueError(f'dropout: mode must be "upscale_in_train" or "downscale_in_infer", got {mode!r}.')
    if (upscale and not training) or (not isinstance(p, Tensor) and p == 0):
        return x
    axes = None if axis is None else int_tuple(axis)
    if axes is not None and not all(0 <= each < x.ndim for each in axes):
        raise ValueError(f"dropout: each axis must be in [0, {x.ndim}), got {axis}.")
    source = snapshot(x) if inplace else x
    result = _dropout(source, p, axes, upscale, random.next_key()) if training else _downscale(source, p)
    return mutation.write(x, result) if inplace else result


@api
def dropout1d(input: Tensor, p: float = 0.5, training: bool = True, inplace: bool = False) -> Tensor:
    """Zero whole channels of `[N, C, L]` or `[C, L]`."""
    if input.ndim not in (2, 3):
        raise RuntimeError(f"dropout1d takes two or three axes, got shape {list(input.shape)}.")
    return dropout(input, p, range(input.ndim - 1), training, inplace)


def _drop_channels(x: Tensor, p: float, training: bool, data_format: str, formats: tuple[str, str]) -> Tensor:
    if data_format not in formats or x.ndim != len(data_format):
        raise ValueError(f"Expected a tensor in {' or '.join(formats)}, got {data_format!r} and {list(x.shape)}.")
    return dropout(x, p, (0, data_format.index("C")), training)


@api
def dropout2d(
    x: Tensor, p: float = 0.5, training: bool = True, data_format: str = "NCHW", name: str | None = None
) -> Tensor:
    """Zero whole channels of each image."""
    return _drop_channels(x, p, training, data_format, ("NCHW", "NHWC"))


@api
def dropout3d(
    x: Tensor, p: float = 0.5, training: bool = True, data_format: str = "NCDHW", name: str | None = None
) -> Tensor:
    """Zero whole channels of each volume."""
    return _drop_channels(x, p, training, data_format, ("NCDHW", "NDHWC"))


@float_op(saves="nothing")
def _alpha_dropout(x: Array, p: Scalar, axes: Axes, key: Scalar) -> Array:
    floor = -SELU_ALPHA * SELU_SCALE
    scale = ((1 - p) * (1 + p * floor**2) + (p == 1)) ** -0.5
    return scale * (namespace(x).where(_kept(x, p, axes, key), x, floor) - floor * p)


@api
def alpha_dropout(x: Tensor, p: float = 0.5, training: bool = True, name: str | None = None) -> Tensor:
    """Dropout for SELU nets: it keeps a mean of 0 and a variance of 1."""
    _check_probability(p)
    return _alpha_dropout(x, p, None, random.next_key()) if training else x


@api
def feature_alpha_dropout(x: Tensor, p: float = 0.5, training: bool = True, name: str | None = None) -> Tensor:
    """`alpha_dropout` of whole channels, which are on axis 1."""
    _check_probability(p)
    if x.ndim < 2:
        raise ValueError(f"feature_alpha_dropout needs at least two axes, got shape {list(x.shape)}.")
    return _alpha_dropout(x, p, (0, 1), random.next_key()) if training else x
