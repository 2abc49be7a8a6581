"""Losses that sum over every alignment of a label sequence with the frames."""

import jax
import jax.numpy as jnp
from jax import lax

from ..._core.dispatch.checks import in_bounds
from ..._core.dispatch.op import Array, namespace, op
from ..._core.dispatch.registry import api
from ..._core.tensor import Tensor
from ._numerics import constant, float_op, like, reduced

__all__ = ["ctc_loss", "rnnt_loss"]

# The log of probability 0. It is finite, since sums of infinities have NaN gradients.
_NEVER = -1e30


@op(host=True)
def _without_padding(labels: Array, lengths: Array) -> Array:
    return labels * (namespace(labels).arange(labels.shape[1]) < lengths[:, None])


def _checked(
    name: str,
    sizes: tuple[int, int, int],
    labels: Tensor,
    input_lengths: Tensor,
    label_lengths: Tensor,
    blank: int,
) -> tuple[Tensor, Tensor, Tensor]:
    batch, frames, classes = sizes
    if labels.ndim != 2 or not [batch] == labels.shape[:1] == input_lengths.shape == label_lengths.shape:
        raise ValueError(
            f"(InvalidArgument) {name}: labels must be [{batch}, length], and both lengths [{batch}]."
        )
    if not 0 <= blank < classes:
        raise ValueError(f"(InvalidArgument) {name}: blank must be in [0, {classes}), got {blank}.")
    return (
        in_bounds(_without_padding(labels, label_lengths), 0, classes, f"{name}: a label", ValueError),
        in_bounds(input_lengths, 0, frames + 1, f"{name}: an input length", ValueError),
        in_bounds(label_lengths, 0, labels.shape[1] + 1, f"{name}: a label length", ValueError),
    )


def _scale_gradient(x: Array, factor: Array) -> Array:
    return constant(x) + (x - constant(x)) * factor


def _delayed(x: Array, steps: int) -> Array:
    return jnp.pad(x, ((0, 0), (steps, 0)), constant_values=_NEVER)[:, : x.shape[1]]


@float_op(host=False)
def _ctc_loss(
    logits: Array,
    labels: Array,
    input_lengths: Array,
    label_lengths: Array,
    blank: int,
    reduction: str,
    norm_by_times: bool,
    zero_infinity: bool,
) -> Array:
    # The states are the labels with a blank before, between and after them.
    states = jnp.full((labels.shape[0], 2 * labels.shape[1] + 1), blank, labels.dtype).at[:, 1::2].set(labels)
    may_skip = (states != blank) & (states != jnp.roll(states, 2, 1))
    scores = jnp.maximum(jnp.take_along_axis(jax.nn.log_softmax(logits), states[None], 2, mode="clip"), _NEVER)

    def advance(alpha: Array, frame: tuple[Array, Array]) -> tuple[Array, None]:
        time, score = frame
        ways = jnp.stack([alpha, _delayed(alpha, 1), jnp.where(may_skip, _delayed(alpha, 2), _NEVER)])
        return jnp.where((time < input_lengths)[:, None], jax.nn.logsumexp(ways, 0) + score, alpha), None

    positions = jnp.arange(states.shape[1])
    start = jnp.broadcast_to(like(jnp.where(positions == 0, 0, _NEVER), logits), states.shape)
    alpha, _ = lax.scan(advance, start, (jnp.arange(logits.shape[0]), scores))
    last = 2 * label_lengths[:, None]
    loss = -jax.nn.logsumexp(jnp.where((positions == last) | (positions == last - 1), alpha, _NEVER), 1)
    repeats = ((labels[:, 1:] == labels[:, :-1]) & (jnp.arange(1, labels.shape[1]) < label_lengths[:, None])).sum(
        1
    )
    costs_nothing = zero_infinity | (label_lengths + repeats > input_lengths)
    loss = jnp.where(loss > -_NEVER / 2, like(jnp.where(costs_nothing, 0, jnp.inf), loss), loss)
    if norm_by_times:
        loss = jnp.where(
            jnp.isinf(loss), loss, _scale_gradient(loss, 1 / like(jnp.maximum(input_lengths, 1), loss))
        )
    return reduced(loss / like(jnp.maximum(label_lengths, 1), loss) if reduction == "mean" else loss, reduction)


@api
def ctc_loss(
    log_probs: Tensor,
    labels: Tensor,
    input_lengths: Tensor,
    label_lengths: Tensor,
    blank: int = 0,
    reduction: str = "mean",
    norm_by_times: bool = False,
    zero_infinity: bool = False,
) -> Tensor:
    """Connectionist temporal classification of `[frames, batch, classes]` logits; the softmax is applied here.

    "mean" first divides each loss by its label length. `norm_by_times` divides only the gradient, by the frames.
    Labels that need more frames than there are cost 0, as in Paddle.
    """
    if log_probs.ndim != 3:
        raise ValueError(
            f"(InvalidArgument) ctc_loss takes [frames, batch, classes], got {list(log_probs.shape)}."
        )
    frames, batch, classes = log_probs.shape
    checked = _checked("ctc_loss", (batch, frames, classes), labels, input_lengths, label_lengths, blank)
    return _ctc_loss(log_probs, *checked, blank, reduction, norm_by_times, zero_infinity)


@float_op(host=False)
def _rnnt_loss(
    scores: Array,
    labels: Array,
    input_lengths: Array,
    label_lengths: Array,
    blank: int,
    fastemit_lambda: float,
    reduction: str,
) -> Array:
    waits = scores[..., blank].swapaxes(0, 1)
    emits = jnp.take_along_axis(scores[:, :, :-1], labels[:, None, :, None], 3, mode="clip")[..., 0].swapaxes(0, 1)
    emitted = jnp.pad(_scale_gradient(emits, 1 + fastemit_lambda).cumsum(2), ((0, 0), (0, 0), (1, 0)))

    def advance(alpha: Array, frame: tuple[Array, Array, Array]) -> tuple[Array, None]:
        # Within a frame, any run of labels may be emitted; then one blank moves on to the next.
        time, wait, total = frame
        reached = total + lax.cumlogsumexp(alpha - total, 1)
        return jnp.where((time < input_lengths)[:, None], reached + wait, alpha), None

    start = jnp.full_like(waits[0], _NEVER).at[:, 0].set(0)
    alpha, _ = lax.scan(advance, start, (jnp.arange(waits.shape[0]), waits, emitted))
    loss = -jnp.take_along_axis(alpha, label_lengths[:, None], 1, mode="clip")[:, 0]
    return reduced(loss, reduction)


@api
def rnnt_loss(
    input: Tensor,
    label: Tensor,
    input_lengths: Tensor,
    label_lengths: Tensor,
    blank: int = 0,
    fastemit_lambda: float = 0.001,
    reduction: str = "mean",
    name: str | None = None,
) -> Tensor:
    """The RNN transducer loss of `[batch, frames, label length + 1, classes]` log-probabilities.

    FastEmit multiplies the gradient of emitting a label by `1 + fastemit_lambda`.
    """
    if input.ndim != 4 or [input.shape[2] - 1] != label.shape[1:]:
        raise ValueError(
            f"(InvalidArgument) rnnt_loss: {list(input.shape)} does not fit labels {list(label.shape)}."
        )
    batch, frames, _, classes = input.shape
    checked = _checked("rnnt_loss", (batch, frames, classes), label, input_lengths, label_lengths, blank)
    return _rnnt_loss(input, *checked, blank, fastemit_lambda, reduction)
