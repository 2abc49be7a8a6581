"""Losses for regression, ranking and metric learning."""

import math
from collections.abc import Callable

from ..._core.dispatch.checks import in_bounds, require
from ..._core.dispatch.op import Array, namespace, op
from ..._core.dispatch.registry import api
from ..._core.tensor import Tensor
from ._numerics import (
    constant,
    float_op,
    like,
    log_logistic,
    magnitude,
    p_norm,
    positive_part,
    reduced,
    same_shape,
)
from .class_losses import class_labels, class_weights, label_mask, picked
from .dense import pairwise_distance

__all__ = [
    "cosine_embedding_loss", "gaussian_nll_loss", "hinge_embedding_loss", "l1_loss", "margin_ranking_loss",
    "mse_loss", "multi_label_margin_loss", "multi_margin_loss", "poisson_nll_loss", "smooth_l1_loss",
    "soft_margin_loss", "square_error_cost", "triplet_margin_loss", "triplet_margin_with_distance_loss",
]  # fmt: skip


def _clipped(x: Array) -> Array:
    """`max(x, 0)` with the gradient of `clip`, which is 1 at 0."""
    return namespace(x).where(x < 0, 0, x)


@op(host=True, promote=True)
def square_error_cost(input: Array, label: Array) -> Array:
    """`(input - label) ** 2`."""
    return namespace(input).square(input - label)


@float_op(promote=True)
def mse_loss(input: Array, label: Array, reduction: str = "mean", name: str | None = None) -> Array:
    """`(input - label) ** 2`; the two broadcast.

    Args:
        input, label: Give them one shape: `[n, 1]` against `[n]` compares all pairs.
        reduction: "mean", "sum", or "none" for each element's loss.
        out: A tensor to write the result to.

    Example:
        >>> paddle.nn.functional.mse_loss(paddle.to_tensor([1.0, 3.0]), paddle.zeros([2])).item()
        5.0
    """
    return reduced(namespace(input).square(input - label), reduction)


@op(host=True, promote=True)
def l1_loss(input: Array, label: Array, reduction: str = "mean", name: str | None = None) -> Array:
    """`|input - label|`; the two broadcast.

    Args:
        input, label: Give them one shape: `[n, 1]` against `[n]` compares all pairs.
        reduction: "mean", "sum", or "none" for each element's loss.
        out: A tensor to write the result to.

    Example:
        >>> paddle.nn.functional.l1_loss(paddle.to_tensor([1.0, -3.0]), paddle.zeros([2])).item()
        2.0
    """
    return reduced(magnitude(input - label), reduction)


@float_op(promote=True)
def smooth_l1_loss(
    input: Array,
    label: Array,
    reduction: str = "mean",
    delta: float = 1.0,
    is_huber: bool = True,
    name: str | None = None,
) -> Array:
    """Huber's loss: `d * d / 2` within `delta`, then linear with slope `delta`, or with 1 if not `is_huber`.

    Args:
        input, label: Tensors of one shape, whose difference is `d`.
        reduction: "mean", "sum", or "none" for each element's loss.
        out: A tensor to write the result to.

    Example:
        >>> x = paddle.to_tensor([0.5, 3.0])
        >>> paddle.nn.functional.smooth_l1_loss(x, paddle.zeros([2]), reduction="none").tolist()
        [0.125, 2.5]
    """
    same_shape("smooth_l1_loss", input, label)
    error = input - label
    loss = namespace(input).where(abs(error) <= delta, 0.5 * error * error, delta * (abs(error) - 0.5 * delta))
    if not is_huber:
        loss = loss / delta if delta else magnitude(error)
    return reduced(loss, reduction)


@float_op(promote=True)
def poisson_nll_loss(
    input: Array,
    label: Array,
    log_input: bool = True,
    full: bool = False,
    epsilon: float = 1e-8,
    reduction: str = "mean",
    name: str | None = None,
) -> Array:
    """`rate - label * log(rate)`. `full` adds Stirling's approximation of `log(label!)`."""
    same_shape("poisson_nll_loss", input, label)
    if epsilon <= 0:
        raise ValueError(f"poisson_nll_loss: epsilon must be positive, got {epsilon}.")
    xp, y = namespace(input), like(label, input)
    loss = xp.exp(input) - y * input if log_input else input - y * xp.log(input + epsilon)
    if full:
        count = xp.where(y > 1, y, 1)
        loss = loss + xp.where(y > 1, count * xp.log(count) - count + 0.5 * xp.log(2 * math.pi * count), 0)
    return reduced(loss, reduction)


@float_op()
def _gaussian_nll_loss(
    x: Array, label: Array, variance: Array, full: bool, epsilon: float, reduction: str
) -> Array:
    if variance.shape == x.shape[:-1]:
        variance = variance[..., None]
    elif variance.shape not in (x.shape, (*x.shape[:-1], 1)):
        raise ValueError(f"gaussian_nll_loss: variance {list(variance.shape)} does not fit input {list(x.shape)}.")
    xp = namespace(x)
    variance = constant(xp.maximum(variance, epsilon)) + (variance - constant(variance))
    return reduced(
        0.5 * (xp.log(variance) + (x - label) ** 2 / variance + full * math.log(2 * math.pi)), reduction
    )


@api
def gaussian_nll_loss(
    input: Tensor,
    label: Tensor,
    variance: Tensor,
    full: bool = False,
    epsilon: float = 1e-6,
    reduction: str = "mean",
    name: str | None = None,
) -> Tensor:
    """`(log(variance) + (input - label) ** 2 / variance) / 2`; `full` adds the constant term."""
    variance = require(variance, variance >= 0, ValueError("gaussian_nll_loss: a variance is negative."))
    return _gaussian_nll_loss(input, label, variance, full, epsilon, reduction)


@float_op(promote=True)
def margin_ranking_loss(
    input: Array, other: Array, label: Array, margin: float = 0.0, reduction: str = "mean", name: str | None = None
) -> Array:
    """`max(0, margin - label * (input - other))` for labels of 1 and -1."""
    return reduced(positive_part(margin - like(label, input) * (input - other)), reduction)


@float_op()
def hinge_embedding_loss(
    input: Array, label: Array, margin: float = 1.0, reduction: str = "mean", name: str | None = None
) -> Array:
    """`input` where the label is 1, and `max(0, margin - input)` where it is -1."""
    return reduced(_by_sign(label, input, positive_part(margin - input)), reduction)


def _by_sign(label: Array, similar: Array, different: Array) -> Array:
    xp = namespace(similar)
    return xp.where(label == 1, similar, xp.where(label == -1, different, 0))


@float_op(promote=True)
def cosine_embedding_loss(
    input1: Array, input2: Array, label: Array, margin: float = 0, reduction: str = "mean", name: str | None = None
) -> Array:
    """`1 - cos` where the label is 1, and `max(0, cos - margin)` where it is -1."""
    same_shape("cosine_embedding_loss", input1, input2)
    if label.ndim != 1 or input1.ndim > 2:
        raise ValueError("cosine_embedding_loss takes inputs of one or two axes, and labels of one.")
    squares = ((input1 * input1).sum(-1) + 1e-11) * ((input2 * input2).sum(-1) + 1e-11)
    cosine = (input1 * input2).sum(-1) / namespace(input1).sqrt(squares)
    return reduced(_by_sign(label, 1 - cosine, _clipped(cosine - margin)), reduction)


@float_op()
def soft_margin_loss(input: Array, label: Array, reduction: str = "mean", name: str | None = None) -> Array:
    """`log(1 + exp(-label * input))` for labels of 1 and -1."""
    same_shape("soft_margin_loss", input, label)
    return reduced(-log_logistic(like(label, input) * input), reduction)


def _triplet(near: Array, far: Array, swapped: Array | None, margin: float, reduction: str) -> Array:
    if margin < 0:
        raise ValueError(f"A triplet loss needs a margin of 0 or more, got {margin}.")
    far = far if swapped is None else namespace(far).minimum(far, swapped)
    return reduced(_clipped(near - far + margin), reduction)


_triplet_of_distances = float_op()(_triplet)


@float_op()
def triplet_margin_loss(
    input: Array,
    positive: Array,
    negative: Array,
    margin: float = 1.0,
    p: float = 2,
    epsilon: float = 1e-6,
    swap: bool = False,
    reduction: str = "mean",
    name: str | None = None,
) -> Array:
    """`max(0, d(input, positive) - d(input, negative) + margin)`, where `d` is `pairwise_distance`.

    With `swap`, the negative's distance is to the nearer of the other two.
    """
    same_shape("triplet_margin_loss", input, positive, negative)
    near, far = (p_norm(input - other + epsilon, p, -1) for other in (positive, negative))
    return _triplet(near, far, p_norm(positive - negative + epsilon, p, -1) if swap else None, margin, reduction)


@api
def triplet_margin_with_distance_loss(
    input: Tensor,
    positive: Tensor,
    negative: Tensor,
    distance_function: Callable[[Tensor, Tensor], Tensor] | None = None,
    margin: float = 1.0,
    swap: bool = False,
    reduction: str = "mean",
    name: str | None = None,
) -> Tensor:
    """`triplet_margin_loss` with any distance that is never negative."""
    same_shape("triplet_margin_with_distance_loss", input, positive, negative)

    def distance(a: Tensor, b: Tensor) -> Tensor:
        found = (distance_function or pairwise_distance)(a, b)
        return require(found, found >= 0, ValueError("distance_function returned a negative distance."))

    near, far = distance(input, positive), distance(input, negative)
    return _triplet_of_distances(near, far, distance(positive, negative) if swap else None, margin, reduction)


@float_op()
def _multi_margin_loss(
    x: Array, label: Array, p: int, margin: float, weight: Array | None, reduction: str
) -> Array:
    mask = label_mask(x, label, 1)
    loss = namespace(x).where(mask, 0, _clipped(margin - picked(x, mask, 1) + x) ** p)
    if weight is not None:
        loss = loss * picked(class_weights("multi_margin_loss", x, weight, 1), mask, 1)
    return reduced(loss.mean(1), reduction)


@api
def multi_margin_loss(
    input: Tensor,
    label: Tensor,
    p: int = 1,
    margin: float = 1.0,
    weight: Tensor | None = None,
    reduction: str = "mean",
    name: str | None = None,
) -> Tensor:
    """`max(0, margin - input[label] + input[c]) ** p`, summed over the wrong classes and divided by all."""
    label = class_labels("multi_margin_loss", input, label, 1, ValueError)
    return _multi_margin_loss(input, label, p, margin, weight, reduction)


@float_op()
def _multi_label_margin_loss(x: Array, label: Array, reduction: str) -> Array:
    xp = namespace(x)
    listed = xp.cumsum(label == -1, 1) == 0
    is_target = (listed[:, :, None] & (label[:, :, None] == xp.arange(x.shape[1]))).any(1)
    hinges = xp.maximum(1 - xp.take_along_axis(x, xp.maximum(label, 0), 1)[:, :, None] + x[:, None], 0)
    return reduced(
        xp.where(listed[:, :, None] & ~is_target[:, None], hinges, 0).sum((1, 2)) / x.shape[1], reduction
    )


@api
def multi_label_margin_loss(
    input: Tensor, label: Tensor, reduction: str = "mean", name: str | None = None
) -> Tensor:
    """`max(0, 1 - input[target] + input[other])` over all such pairs. A row of labels ends at its first -1."""
    if input.ndim != 2 or label.ndim != 2:
        raise ValueError(f"multi_label_margin_loss takes two matrices, got {input.shape} and {label.shape}.")
    label = in_bounds(label, -1, input.shape[1], "multi_label_margin_loss: a label", ValueError)
    return _multi_label_margin_loss(input, label, reduction)
