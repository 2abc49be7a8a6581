"""The training loss of a YOLOv3 head."""

import jax
import jax.numpy as jnp
import numpy as np

from .._core import dtypes
from .._core.dispatch import checks
from .._core.dispatch.op import Array, Ints, op
from .._core.dispatch.registry import api
from .._core.tensor import Tensor

_LEAST_SIDE = 1e-6


def _cross_entropy(logits: Array, targets: Array) -> Array:
    return jax.nn.softplus(logits) - logits * targets


def _overlap(centre: Array, size: Array, other_centre: Array, other_size: Array) -> Array:
    high = jnp.minimum(centre + size / 2, other_centre + other_size / 2)
    shared = jnp.maximum(high - jnp.maximum(centre - size / 2, other_centre - other_size / 2), 0).prod(-1)
    return shared / (size.prod(-1) + other_size.prod(-1) - shared)


@op
def _yolo_loss(
    x: Array,
    truth: Array,
    labels: Array,
    weights: Array | None,
    anchors: Ints,
    mask: Ints,
    classes: int,
    ignore_thresh: float,
    downsample_ratio: int,
    smooth: bool,
    scale_x_y: float,
) -> Array:
    if x.ndim != 4 or x.shape[1] != len(mask) * (5 + classes) or truth.shape != (x.shape[0], *labels.shape[1:], 4):
        raise ValueError(
            f"(InvalidArgument) yolo_loss: x {list(x.shape)}, gt_box {list(truth.shape)} and gt_label "
            f"{list(labels.shape)} do not suit {len(mask)} anchors and {classes} classes."
        )
    batch, _, height, width = x.shape
    fields = jnp.moveaxis(x.reshape(batch, len(mask), 5 + classes, height, width), 2, -1)
    grid = np.array([width, height], x.dtype)
    priors = np.array(anchors, x.dtype).reshape(-1, 2) / (grid * downsample_ratio)
    truth = jax.lax.stop_gradient(truth).astype(x.dtype)
    real = (truth[..., 2:] >= _LEAST_SIDE).all(-1)
    centre, size = truth[..., :2], jnp.where(real[..., None], truth[..., 2:], 1)

    # Each true box is learnt by its cell's predictor for the anchor that is nearest in shape, if this head has it.
    nearest = _overlap(0, size[:, :, None], 0, priors).argmax(-1)
    owners = nearest[..., None] == np.array(mask)
    assigned = real & owners.any(-1)
    weights = jnp.where(assigned, 1 if weights is None else jax.lax.stop_gradient(weights), 0).astype(x.dtype)
    cell = jnp.clip(jnp.floor(centre * grid), 0, grid - 1)
    column, row = jnp.moveaxis(cell.astype(dtypes.INT32), -1, 0)
    image = np.arange(batch)[:, None]
    where = image, owners.argmax(-1), row, column
    chosen = fields[where]
    position = _cross_entropy(chosen[..., :2], centre * grid - cell)
    shape = jnp.abs(chosen[..., 2:4] - jnp.log(size / jnp.asarray(priors)[nearest]))
    doubt = min(1 / classes, 1 / 40) if smooth else 0
    targets = jnp.where(labels[..., None] == np.arange(classes), 1 - doubt, doubt).astype(x.dtype)
    per_box = (position + shape).sum(-1) * (2 - size.prod(-1)) + _cross_entropy(chosen[..., 5:], targets).sum(-1)

    # Every other predictor is to see nothing, unless its box happens to be a good one.
    cells = np.stack(np.meshgrid(np.arange(width), np.arange(height)), -1).astype(x.dtype)
    seen_centre = (cells + (jax.nn.sigmoid(fields[..., :2]) - 0.5) * scale_x_y + 0.5) / grid
    seen_size = jnp.exp(fields[..., 2:4]) * priors[list(mask), None, None]
    spread = (slice(None), None, None, None)
    overlaps = _overlap(seen_centre[..., None, :], seen_size[..., None, :], centre[spread], size[spread])
    spared = ((overlaps > ignore_thresh) & real[spread]).any(-1)
    last = jnp.full(spared.shape, -1).at[where].max(jnp.where(assigned, np.arange(truth.shape[1]), -1))
    presence = jnp.where(last >= 0, weights[image[..., None, None], last], 0)
    absent = jnp.where(spared & (last < 0), 0, _cross_entropy(fields[..., 4], 0))
    objectness = jnp.where(presence > 1e-5, presence * _cross_entropy(fields[..., 4], 1), absent)
    return (per_box * weights).sum(1) + objectness.sum((1, 2, 3))


@api
def yolo_loss(
    x: Tensor,
    gt_box: Tensor,
    gt_label: Tensor,
    anchors: Ints,
    anchor_mask: Ints,
    class_num: int,
    ignore_thresh: float,
    downsample_ratio: int,
    gt_score: Tensor | None = None,
    use_label_smooth: bool = True,
    name: str | None = None,
    scale_x_y: float = 1.0,
) -> Tensor:
    """Each image's sum of box, class and objectness losses.

    `gt_box` holds centres and sizes as fractions of the image; boxes of size 0 are padding, whatever their label.
    """
    padding = (gt_box[..., 2:] < _LEAST_SIDE).any(-1)
    labels = checks.in_bounds(gt_label.masked_fill(padding, 0), 0, class_num, "yolo_loss: gt_label")
    options = class_num, ignore_thresh, downsample_ratio, use_label_smooth, scale_x_y
    return _yolo_loss(x, gt_box, labels, gt_score, anchors, anchor_mask, *options)
