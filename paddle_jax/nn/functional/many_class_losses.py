"""Losses for very many classes: angular margins, and softmaxes arranged as trees."""

from collections.abc import Sequence
from typing import Any

import jax.numpy as jnp
import numpy as np

from ..._core import dtypes, random
from ..._core.dispatch.checks import in_bounds
from ..._core.dispatch.convert import from_host
from ..._core.dispatch.op import Array
from ..._core.dispatch.registry import api
from ..._core.tensor import Tensor
from ...ops import concat
from ._numerics import float_op, like, log_logistic
from .activations import log_softmax, softmax
from .class_losses import class_labels, cross_entropy, label_mask, nll_loss, picked
from .dense import linear

__all__ = ["adaptive_log_softmax_with_loss", "class_center_sample", "hsigmoid_loss", "margin_cross_entropy"]


@float_op(host=False)
def _with_margin(
    cosines: Array, label: Array, margin1: float, margin2: float, margin3: float, scale: float
) -> Array:
    mask = label_mask(cosines, label, -1)
    target = picked(cosines, mask, -1)
    if (margin1, margin2) != (1, 0):
        target = jnp.cos(margin1 * jnp.arccos(target) + margin2)
    return scale * jnp.where(mask, target - margin3, cosines)


@api
def margin_cross_entropy(
    logits: Tensor,
    label: Tensor,
    margin1: float = 1.0,
    margin2: float = 0.5,
    margin3: float = 0.0,
    scale: float = 64.0,
    group: Any = None,
    return_softmax: bool = False,
    reduction: str | None = "mean",
) -> Tensor | tuple[Tensor, Tensor]:
    """Cross entropy of `scale` times the cosines, the true one as `cos(margin1 * angle + margin2) - margin3`."""
    if getattr(group, "nranks", 1) > 1:
        raise NotImplementedError(
            "margin_cross_entropy cannot split classes over a group; gather the logits first."
        )
    label = class_labels("margin_cross_entropy", logits, label, logits.ndim - 1, ValueError)
    scores = _with_margin(logits, label, margin1, margin2, margin3, scale)
    loss = cross_entropy(scores, label.reshape([*logits.shape[:-1], 1]), reduction=reduction or "none")
    return (loss, softmax(scores)) if return_softmax else loss


@api
def class_center_sample(
    label: Tensor, num_classes: int, num_samples: int, group: Any = None
) -> tuple[Tensor, Tensor]:
    """The labels as positions in a sample of classes, and that sample. It reads the labels.

    The sample has the classes that occur, in order, then random others until there are `num_samples`.
    """
    if getattr(group, "nranks", 1) > 1:
        raise NotImplementedError("class_center_sample cannot split classes over a group; pass group=False.")
    if label.ndim != 1 or not label.size or num_samples > num_classes:
        raise ValueError(
            f"class_center_sample takes a vector of labels and at most {num_classes} samples, got shape "
            f"{list(label.shape)} and {num_samples}."
        )
    labels = in_bounds(label, 0, num_classes, "class_center_sample: a label", ValueError).numpy()
    present, positions = np.unique(labels, return_inverse=True)
    others = np.random.default_rng(random.next_key()).permutation(np.setdiff1d(np.arange(num_classes), present))
    sample = np.concatenate([present, others[: max(num_samples - len(present), 0)]])
    return from_host(positions.astype(labels.dtype)), from_host(sample.astype(labels.dtype))


def _path_loss(x: Array, weight: Array, bias: Array | None, nodes: Array, turns: Array) -> Array:
    """The binary losses at the `nodes` on each row's path, which ends at its first negative one."""
    on_path = jnp.cumsum(nodes < 0, 1) == 0
    logits = (x[:, None] * weight[nodes]).sum(2) + (0 if bias is None else bias.reshape(-1)[nodes])
    # As in Paddle, a step past the end of a path has the logit 0, and so adds the constant log 2.
    logits = jnp.where(on_path, jnp.clip(logits, -40, 40), 0)
    return (-log_logistic(-logits) - like(turns, x) * logits).sum(1, keepdims=True)


_custom_tree_loss = float_op(host=False)(_path_loss)


@float_op(host=False)
def _complete_tree_loss(x: Array, weight: Array, bias: Array | None, label: Array, num_classes: int) -> Array:
    # In a heap numbered from 1, class c is the leaf c + num_classes, and each bit of that is one turn.
    leaves = label.reshape(-1, 1).astype(dtypes.INT64) + num_classes
    ancestors = leaves >> jnp.arange((num_classes - 1).bit_length())
    return _path_loss(x, weight, bias, (ancestors >> 1) - 1, ancestors & 1)


@api
def hsigmoid_loss(
    input: Tensor,
    label: Tensor,
    num_classes: int,
    weight: Tensor,
    bias: Tensor | None = None,
    path_table: Tensor | None = None,
    path_code: Tensor | None = None,
    is_sparse: bool = False,
    name: str | None = None,
) -> Tensor:
    """The `[N, 1]` loss of the binary decisions from the root of a tree to each label's leaf.

    The tree is complete, unless `path_table` and `path_code` give each row's nodes and turns.
    """
    if num_classes < 2 or (path_table is None) != (path_code is None):
        raise ValueError(
            "hsigmoid_loss needs two classes or more, and both or neither of path_table and path_code."
        )
    if path_table is not None:
        nodes = in_bounds(path_table, -1, weight.shape[0], "hsigmoid_loss: a node", ValueError)
        return _custom_tree_loss(input, weight, bias, nodes, path_code)
    if weight.shape[0] < num_classes - 1:
        raise ValueError(f"hsigmoid_loss: weight needs {num_classes - 1} rows, got {weight.shape[0]}.")
    label = in_bounds(label, 0, num_classes, "hsigmoid_loss: a label", ValueError)
    return _complete_tree_loss(input, weight, bias, label, num_classes)


def adaptive_log_probabilities(
    input: Tensor, head_weight: Tensor, tail_weights: Sequence[Sequence[Tensor]], head_bias: Tensor | None
) -> Tensor:
    """Over all classes. The head's last outputs choose a cluster, and each tail a class within it."""
    head = log_softmax(linear(input, head_weight, head_bias))
    shortlist = head.shape[-1] - len(tail_weights)
    tails = [
        log_softmax(linear(linear(input, narrow), widen)) + head[..., cluster : cluster + 1]
        for cluster, (narrow, widen) in enumerate(tail_weights, shortlist)
    ]
    return concat([head[..., :shortlist], *tails], -1)


@api
def adaptive_log_softmax_with_loss(
    input: Tensor,
    label: Tensor,
    head_weight: Tensor,
    tail_weights: Sequence[Sequence[Tensor]],
    cutoffs: Sequence[int],
    head_bias: Tensor | None = None,
    name: str | None = None,
) -> tuple[Tensor, Tensor]:
    """Each label's log-probability under an adaptive softmax, and minus their mean. Every cluster is computed."""
    if label.ndim > 1 or label.shape != input.shape[:-1]:
        raise ValueError(f"adaptive softmax: input {list(input.shape)} does not fit label {list(label.shape)}.")
    sizes = [head_weight.shape[1] - len(tail_weights), *(widen.shape[1] for _, widen in tail_weights)]
    if any(cutoff != sum(sizes[:count]) for count, cutoff in enumerate(cutoffs, 1)):
        raise ValueError(f"adaptive softmax: cutoffs {list(cutoffs)} do not fit clusters of sizes {sizes}.")
    scores = adaptive_log_probabilities(input.reshape([-1, input.shape[-1]]), head_weight, tail_weights, head_bias)
    losses = nll_loss(scores, label.reshape([-1]), reduction="none").reshape(label.shape)
    return -losses, losses.mean()
