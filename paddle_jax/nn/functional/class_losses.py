"""Losses on class labels and probabilities. As in Paddle, no gradient reaches a label."""

from ..._core import dtypes
from ..._core.access import dtype_of, shape_of
from ..._core.dispatch.checks import axis_index, guard, in_bounds
from ..._core.dispatch.convert import as_tensor
from ..._core.dispatch.op import Array, Scalar, namespace, op
from ..._core.dispatch.registry import api
from ..._core.tensor import Tensor
from ._numerics import (
    along,
    constant,
    float_op,
    like,
    log_logistic,
    log_sum_exp,
    logistic,
    reduced,
    same_shape,
    shifted,
)
from .activations import softmax

__all__ = [
    "binary_cross_entropy", "binary_cross_entropy_with_logits", "cross_entropy", "dice_loss", "kl_div",
    "log_loss", "multi_label_soft_margin_loss", "nll_loss", "npair_loss", "sigmoid_focal_loss",
    "softmax_with_cross_entropy",
]  # fmt: skip

_IGNORED_TARGET = -100


def class_labels(
    name: str, input: Tensor, label: Tensor, axis: int, error: type[Exception], ignore: int | None = None
) -> Tensor:
    """`label` as checked integers. It has the shape of `input`, with `axis` absent or of size 1."""
    label, shape = as_tensor(label), shape_of(input)
    if len(shape) and shape_of(label) in [(*shape[:axis], *kept, *shape[axis + 1 :]) for kept in ((), (1,))]:
        whole = label if dtype_of(label) in dtypes.INTEGERS else label.astype("int64")
        return in_bounds(whole, 0, shape[axis], f"{name}: a label", error, ignore)
    # An export takes each comparison of free sizes on the way to an error for one that might have avoided it.
    advice, is_fixed = "", all(type(size) is int for size in (*shape, *shape_of(label)))
    if is_fixed and shape_of(label) == shape:
        advice = " For one-hot labels, take their argmax, or pass soft_label=True to cross_entropy."
    elif is_fixed and len(shape) > 2 and shape_of(label) == (shape[0], *shape[2:]):
        advice = " The classes seem to lie on axis 1; pass axis=1."
    raise ValueError(
        f"(InvalidArgument) {name}: scores of shape {list(shape)}, with the classes on axis {axis}, need labels "
        f"of shape {[*shape[:axis], *shape[axis + 1 :]]}, or with a size of 1 on that axis; "
        f"got {list(label.shape)}.{advice}"
    )


def label_mask(x: Array, label: Array, axis: int) -> Array:
    """Where in `x` the labels point. Picking by a mask fuses, where a gather's gradient would be a scatter."""
    xp = namespace(x)
    label = label if label.ndim == x.ndim else xp.expand_dims(label, axis)
    return label == along(xp.arange(x.shape[axis], dtype=dtypes.INT32), axis, x.ndim)


def picked(x: Array, mask: Array, axis: int) -> Array:
    return namespace(mask).where(mask, x, 0).sum(axis, keepdims=True)


def class_weights(name: str, x: Array, weight: Array, axis: int) -> Array:
    if weight.size != x.shape[axis]:
        raise ValueError(f"(InvalidArgument) {name}: {x.shape[axis]} classes, but {weight.size} weights.")
    return along(like(weight, x), axis, x.ndim)


def _weighted_mean(loss: Array, weights: Array) -> Array:
    total = weights.sum()
    return loss.sum() / (total + (total == 0))


@float_op()
def _cross_entropy(
    x: Array,
    label: Array,
    weight: Array | None,
    ignore_index: int,
    reduction: str,
    soft: bool,
    axis: int,
    use_softmax: bool,
    smoothing: float,
) -> Array:
    xp, classes = namespace(x), x.shape[axis]
    scores = shifted(x, axis) if use_softmax else xp.log(xp.maximum(x, xp.finfo(x.dtype).tiny))
    normalizer = log_sum_exp(scores, axis) if use_softmax else 0
    if soft:
        target, counted = like(constant(label), x), True
    else:
        target = label_mask(x, label, axis)
        counted = (label if label.ndim == x.ndim else xp.expand_dims(label, axis)) != ignore_index
    if smoothing:
        target = (1 - smoothing) * like(target, x) + smoothing / classes
    if soft or smoothing:
        loss = (target * xp.where(target == 0, 0, normalizer - scores)).sum(axis, keepdims=True)
    else:
        loss = normalizer - picked(scores, target, axis)
    shares = like(xp.broadcast_to(counted, loss.shape), x)
    if weight is not None:
        shares = shares * (target * class_weights("cross_entropy", x, weight, axis)).sum(axis, keepdims=True)
        loss = loss * shares
    loss = xp.where(counted, loss, 0)
    if reduction == "mean" and x.size and (weight is not None or ignore_index >= 0):
        return _weighted_mean(loss, shares)
    return reduced(loss if label.ndim == x.ndim or smoothing else loss.squeeze(axis), reduction)


@api
def cross_entropy(
    input: Tensor,
    label: Tensor,
    weight: Tensor | None = None,
    ignore_index: int = -100,
    reduction: str = "mean",
    soft_label: bool = False,
    axis: int = -1,
    use_softmax: bool = True,
    label_smoothing: float = 0.0,
    name: str | None = None,
) -> Tensor:
    """`-log(softmax(input))` at each label, or weighted by label probabilities if `soft_label`.

    The classes are on the last axis by default. Labels equal to `ignore_index` cost nothing, but as in Paddle
    they still count in the mean if `ignore_index` is negative and there is no `weight`.

    Args:
        input: Logits, such as `[N, classes]`. For `[N, C, H, W]`, pass `axis=1`.
        label: Integers shaped like `input` without the class axis, or with size 1 there. Soft labels have the
            shape of `input`.
        weight: A factor for each class. The mean then divides by the sum of the labels' weights.
        reduction: "mean", "sum", or "none" for each element's loss.
        axis: The axis of the classes.
        use_softmax: False if the input holds probabilities already.
        label_smoothing: The share of each label that is spread evenly over all classes.
        out: A tensor to write the result to.

    Example:
        >>> round(paddle.nn.functional.cross_entropy(paddle.zeros([1, 2]), paddle.to_tensor([1])).item(), 3)
        0.693
    """
    input = as_tensor(input)
    axis = axis_index(axis, input.ndim, "cross_entropy")
    if not 0 <= label_smoothing <= 1:
        raise ValueError(f"cross_entropy: label_smoothing must be in [0, 1], got {label_smoothing}.")
    if soft_label and ignore_index > 0:
        raise ValueError("cross_entropy: soft labels cannot be ignored; leave ignore_index at -100.")
    # With smoothing, the labels' shape and dtype tell their kind.
    soft = label.shape == input.shape and dtype_of(label) in dtypes.FLOATS if label_smoothing else soft_label
    if soft:
        same_shape("cross_entropy with soft labels", input, label)
    else:
        label = class_labels("cross_entropy", input, label, axis, IndexError, ignore_index)
    loss = _cross_entropy(input, label, weight, ignore_index, reduction, soft, axis, use_softmax, label_smoothing)
    is_widened = isinstance(weight, Tensor) and dtype_of(weight) is dtypes.FLOAT64
    return loss.astype(dtypes.FLOAT64) if is_widened else loss


@api
def softmax_with_cross_entropy(
    logits: Tensor,
    label: Tensor,
    soft_label: bool = False,
    ignore_index: int = -100,
    numeric_stable_mode: bool = True,
    return_softmax: bool = False,
    axis: int = -1,
) -> Tensor | tuple[Tensor, Tensor]:
    """Unreduced `cross_entropy` that keeps the class axis, with size 1. It is always numerically stable."""
    label = label if label.ndim == logits.ndim else label.unsqueeze(axis)
    loss = cross_entropy(logits, label, None, -100 if soft_label else ignore_index, "none", soft_label, axis)
    return (loss, softmax(logits, axis)) if return_softmax else loss


@float_op()
def _nll_loss(x: Array, label: Array, weight: Array | None, ignore_index: int, reduction: str) -> Array:
    xp, mask = namespace(x), label_mask(x, label, 1)
    loss = -picked(x, mask, 1).squeeze(1)
    counted = label.reshape(loss.shape) != ignore_index
    shares = like(counted, x)
    if weight is not None:
        shares = shares * picked(class_weights("nll_loss", x, constant(weight), 1), mask, 1).squeeze(1)
    loss = xp.where(counted, loss * shares, 0)
    return _weighted_mean(loss, shares) if reduction == "mean" else reduced(loss, reduction)


@api
def nll_loss(
    input: Tensor,
    label: Tensor,
    weight: Tensor | None = None,
    ignore_index: int = -100,
    reduction: str = "mean",
    name: str | None = None,
) -> Tensor:
    """Minus the log-probability at each label; the classes are on axis 1. Ignored labels are not in the mean."""
    if input.ndim < 2:
        raise ValueError(f"nll_loss: input must have at least two axes, got shape {list(input.shape)}.")
    label = class_labels("nll_loss", input, label, 1, ValueError, ignore_index)
    return _nll_loss(input, label, weight, ignore_index, reduction)


@float_op()
def _binary_cross_entropy(x: Array, label: Array, weight: Array | None, reduction: str) -> Array:
    same_shape("binary_cross_entropy", x, label)
    xp, y = namespace(x), like(constant(label), x)

    def log(p: Array) -> Array:
        # The value stops at -100, and the slope at 1e12, so a saturated prediction still has a finite gradient.
        floored = xp.where(p < 1e-12, 1e-12 + (p - constant(p)), p)
        slope = xp.log(floored)
        return xp.maximum(xp.log(constant(p)), -100) + (slope - constant(slope))

    loss = -(y * log(x) + (1 - y) * log(1 - x))
    return reduced(loss if weight is None else loss * weight, reduction)


@op(host=True, differentiable=False)
def _in_unit_interval(x: Array) -> Array:
    return ((x >= 0) & (x <= 1)).all().astype(dtypes.INT64)


def _not_probabilities(inside: Array) -> Exception | None:
    message = "binary_cross_entropy takes inputs in [0, 1]; for logits, use binary_cross_entropy_with_logits."
    return None if inside else ValueError(f"(InvalidArgument) {message}")


@api
def binary_cross_entropy(
    input: Tensor, label: Tensor, weight: Tensor | None = None, reduction: str = "mean", name: str | None = None
) -> Tensor:
    """`-label * log(input) - (1 - label) * log(1 - input)` for probabilities; each log is at least -100."""
    checked = guard(input, _in_unit_interval(input), _not_probabilities, 1)
    return _binary_cross_entropy(checked, label, weight, reduction)


def _logit_loss(name: str, x: Array, label: Array, pos_weight: Array | None = None) -> Array:
    same_shape(name, x, label)
    y = like(constant(label), x)
    emphasis = 1 if pos_weight is None else 1 + y * (constant(pos_weight) - 1)
    # This is `(1 - y) * x - emphasis * log_sigmoid(x)`, arranged so that no large terms cancel.
    xp, negative = namespace(x), x < 0
    tail = xp.log1p(xp.exp(xp.where(negative, x, -x)))
    return xp.where(y == _IGNORED_TARGET, 0, xp.where(negative, 1 - emphasis - y, 1 - y) * x + emphasis * tail)


@float_op()
def binary_cross_entropy_with_logits(
    logit: Array,
    label: Array,
    weight: Array | None = None,
    reduction: str = "mean",
    pos_weight: Array | None = None,
    name: str | None = None,
) -> Array:
    """`binary_cross_entropy` of `sigmoid(logit)`; `pos_weight` scales positives. A label of -100 costs 0.

    Args:
        logit, label: Floating-point tensors of one shape, the labels between 0 and 1.
        weight: Multiplies each element's loss; it broadcasts.
        reduction: "mean", "sum", or "none" for each element's loss.
        out: A tensor to write the result to.

    Example:
        >>> logit, label = paddle.to_tensor([0.0]), paddle.to_tensor([1.0])
        >>> round(paddle.nn.functional.binary_cross_entropy_with_logits(logit, label).item(), 3)
        0.693
    """
    loss = _logit_loss("binary_cross_entropy_with_logits", logit, label, pos_weight)
    return reduced(loss if weight is None else loss * weight, reduction)


@float_op()
def sigmoid_focal_loss(
    logit: Array,
    label: Array,
    normalizer: Array | Scalar | None = None,
    alpha: float = 0.25,
    gamma: float = 2.0,
    reduction: str = "sum",
    name: str | None = None,
) -> Array:
    """Binary cross entropy times `(1 - p) ** gamma`, where `p` is the probability given to the true class.

    Positives are weighted by `alpha` and negatives by `1 - alpha`; the loss is divided by `normalizer`.
    """
    xp, y, loss = namespace(logit), like(label, logit), _logit_loss("sigmoid_focal_loss", logit, label)
    missed = y * logistic(-logit) + (1 - y) * logistic(logit)
    focus = xp.where(missed == 0, 0.0**gamma, xp.where(missed == 0, 1, missed) ** gamma)
    loss = loss * focus * (alpha * y + (1 - alpha) * (1 - y))
    return reduced(loss if normalizer is None else loss / normalizer, reduction)


@float_op(promote=True)
def multi_label_soft_margin_loss(
    input: Array, label: Array, weight: Array | None = None, reduction: str = "mean", name: str | None = None
) -> Array:
    """Binary cross entropy of logits, averaged over the classes on the last axis."""
    same_shape("multi_label_soft_margin_loss", input, label)
    y = like(label, input)
    loss = -(y * log_logistic(input) + (1 - y) * log_logistic(-input))
    return reduced((loss if weight is None else loss * weight).mean(-1), reduction)


@float_op()
def log_loss(input: Array, label: Array, epsilon: float = 1e-4, name: str | None = None) -> Array:
    """`-label * log(input + epsilon) - (1 - label) * log(1 - input + epsilon)`, unreduced."""
    same_shape("log_loss", input, label)
    xp, y = namespace(input), like(constant(label), input)
    return -y * xp.log(input + epsilon) - (1 - y) * xp.log(1 - input + epsilon)


@float_op(promote=True)
def kl_div(
    input: Array, label: Array, reduction: str = "mean", log_target: bool = False, name: str | None = None
) -> Array:
    """`label * (log(label) - input)` for log-probabilities `input`. "batchmean" divides the sum by the batch.

    Args:
        input, label: Of one shape. `label` holds probabilities and gets no gradient.
        reduction: "mean" over all elements, "batchmean", "sum" or "none".
        log_target: `label` holds log-probabilities too.
        out: A tensor to write the result to.

    Example:
        >>> guess, truth = paddle.to_tensor([[0.5, 0.5]]), paddle.to_tensor([[1.0, 0.0]])
        >>> round(paddle.nn.functional.kl_div(guess.log(), truth, "batchmean").item(), 3)
        0.693
    """
    same_shape("kl_div", input, label)
    xp, y = namespace(input), like(constant(label), input)
    if log_target:
        loss = xp.exp(y) * (y - input)
    else:
        loss = xp.where(y <= 0, 0, y * (xp.log(xp.where(y <= 0, 1, y)) - input))
    if reduction == "batchmean":
        return loss.sum() / (loss.shape[0] if loss.ndim else 1)
    return reduced(loss, reduction)


@float_op()
def _dice_loss(x: Array, label: Array, epsilon: float) -> Array:
    target, axes = like(label_mask(x, label, -1), x), tuple(range(1, x.ndim))
    return (1 - 2 * (x * target).sum(axes) / ((x + target).sum(axes) + epsilon)).mean()


@api
def dice_loss(input: Tensor, label: Tensor, epsilon: float = 1e-5, name: str | None = None) -> Tensor:
    """One less the Dice overlap of probabilities and one-hot labels, averaged over the batch."""
    if input.ndim < 2 or label.shape != [*input.shape[:-1], 1]:
        raise AssertionError(
            f"dice_loss takes shapes [N, ..., C] and [N, ..., 1], got {input.shape}, {label.shape}."
        )
    return _dice_loss(input, class_labels("dice_loss", input, label, input.ndim - 1, ValueError), epsilon)


@float_op()
def npair_loss(anchor: Array, positive: Array, labels: Array, l2_reg: float = 0.002) -> Array:
    """Cross entropy of `anchor @ positive.T` against the pairs with equal labels, plus an L2 penalty."""
    same_shape("npair_loss", anchor, positive)
    same = like(labels.reshape(-1, 1) == labels.reshape(1, -1), anchor)
    scores = shifted(anchor @ positive.T, 1)
    entropy = (same / same.sum(1, keepdims=True) * (log_sum_exp(scores, 1) - scores)).sum(1).mean()
    return entropy + 0.25 * l2_reg * (anchor * anchor + positive * positive).sum(1).mean()
