"""Anchors, and boxes to and from the outputs of detection heads."""

import math
from collections.abc import Sequence
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from .. import ops
from .._core import dtypes
from .._core.access import array_of
from .._core.dispatch.convert import from_host
from .._core.dispatch.op import Array, Ints, op
from .._core.dispatch.registry import api
from .._core.tensor import Tensor


@op(differentiable=False)
def yolo_box(
    x: Array,
    img_size: Array,
    anchors: Ints,
    class_num: int,
    conf_thresh: float,
    downsample_ratio: int,
    clip_bbox: bool = True,
    name: str | None = None,
    scale_x_y: float = 1.0,
    iou_aware: bool = False,
    iou_aware_factor: float = 0.5,
) -> tuple[Array, Array]:
    """A YOLOv3 head's corners in pixels of `img_size`, and its class scores; zeros below `conf_thresh`."""
    count = len(anchors) // 2
    if (
        x.ndim != 4
        or len(anchors) % 2
        or x.shape[1] != count * (5 + class_num + iou_aware)
        or img_size.shape != (x.shape[0], 2)
    ):
        raise ValueError(
            f"(InvalidArgument) yolo_box: x {list(x.shape)} and img_size {list(img_size.shape)} do not suit "
            f"the anchors {list(anchors)} and {class_num} classes."
        )
    batch, _, height, width = x.shape
    fields = jnp.moveaxis(x[:, count * iou_aware :].reshape(batch, count, 5 + class_num, height, width), 2, -1)
    confidence = jax.nn.sigmoid(fields[..., 4:5])
    if iou_aware:
        overlap = jax.nn.sigmoid(x[:, :count, ..., None])
        confidence = confidence ** (1 - iou_aware_factor) * overlap**iou_aware_factor
    cells = np.stack(np.meshgrid(np.arange(width), np.arange(height)), -1).astype(x.dtype)
    extent = img_size[:, None, None, None, ::-1].astype(x.dtype)
    cell = extent / np.array([width, height], x.dtype)
    centre = (cells + (jax.nn.sigmoid(fields[..., :2]) - 0.5) * scale_x_y + 0.5) * cell
    half = (
        jnp.exp(fields[..., 2:4])
        * np.array(anchors, x.dtype).reshape(count, 1, 1, 2)
        * cell
        / (2 * downsample_ratio)
    )
    low, high = centre - half, centre + half
    if clip_bbox:
        low, high = jnp.maximum(low, 0), jnp.minimum(high, extent - 1)
    results = jnp.concatenate([low, high], -1), confidence * jax.nn.sigmoid(fields[..., 5:])
    boxes, scores = (jax.lax.collapse(jnp.where(confidence < conf_thresh, 0, each), 1, 4) for each in results)
    return boxes, scores


@op(differentiable=False)
def box_coder(
    prior_box: Array,
    prior_box_var: Array | None,
    target_box: Array,
    code_type: str = "encode_center_size",
    box_normalized: bool = True,
    axis: int = 0,
    name: str | None = None,
) -> Array:
    """Each target as offsets from each prior, `[targets, priors, 4]`, or with "decode_center_size" the reverse.

    In decoding, `axis` is the axis of `target_box` along which the priors are repeated.
    """
    ranks = {"encode_center_size": 2, "decode_center_size": 3}
    if ranks.get(code_type) != target_box.ndim or prior_box.shape[1:] != (4,) or target_box.shape[-1] != 4:
        raise ValueError(
            f"(InvalidArgument) box_coder: prior_box must be [m, 4] and target_box [..., 4] with its rank by "
            f"code_type {ranks}; got {list(prior_box.shape)}, {list(target_box.shape)} and {code_type!r}."
        )
    edge = 0 if box_normalized else 1
    variance = jnp.broadcast_to(1 if prior_box_var is None else prior_box_var, prior_box.shape).astype(
        prior_box.dtype
    )
    size = prior_box[:, 2:] - prior_box[:, :2] + edge
    centre = prior_box[:, :2] + size / 2
    if code_type == "encode_center_size":
        low, high = target_box[:, None, :2], target_box[:, None, 2:]
        growth = jnp.log(jnp.abs((high - low + edge) / size))
        return jnp.concatenate([((low + high) / 2 - centre) / size, growth], -1) / variance
    size, centre, variance = (jnp.expand_dims(each, axis) for each in (size, centre, variance))
    offsets = target_box * variance
    centre, half = centre + offsets[..., :2] * size, jnp.exp(offsets[..., 2:]) * size / 2
    return jnp.concatenate([centre - half, centre + half - edge], -1)


@api
def prior_box(
    input: Tensor,
    image: Tensor,
    min_sizes: Any,
    max_sizes: Any = None,
    aspect_ratios: Any = (1.0,),
    variance: Sequence[float] = (0.1, 0.1, 0.2, 0.2),
    flip: bool = False,
    clip: bool = False,
    steps: Sequence[float] = (0.0, 0.0),
    offset: float = 0.5,
    min_max_aspect_ratios_order: bool = False,
    name: str | None = None,
) -> tuple[Tensor, Tensor]:
    """SSD's anchors for each cell of `input`, as fractions of `image`, and their variances: `[h, w, n, 4]`."""
    smalls = np.ravel(min_sizes)
    larges = [each for each in np.ravel(() if max_sizes is None else max_sizes) if each > 0]
    if len(steps) != 2 or len(larges) not in (0, len(smalls)):
        raise ValueError("prior_box: steps must be a pair, and max_sizes as long as min_sizes.")
    ratios = [1.0]
    for ratio in np.ravel(aspect_ratios):
        if all(abs(ratio - each) >= 1e-6 for each in ratios):
            ratios += [ratio, 1 / ratio] if flip else [ratio]
    sizes = []
    for index, small in enumerate(smalls):
        shapes = [(small * math.sqrt(ratio), small / math.sqrt(ratio)) for ratio in ratios]
        if larges:
            shapes.insert(
                1 if min_max_aspect_ratios_order else len(shapes), (math.sqrt(small * larges[index]),) * 2
            )
        sizes += shapes
    cells, extent = np.array(input.shape[:1:-1]), np.array(image.shape[:1:-1])
    centres = (np.stack(np.meshgrid(*map(np.arange, cells)), -1) + offset) * (
        steps if all(steps) else extent / cells
    )
    boxes = np.concatenate([(centres[:, :, None] + side * np.array(sizes)) / extent for side in (-0.5, 0.5)], -1)
    variances = np.broadcast_to(variance, boxes.shape)
    return ops.to_tensor(boxes.clip(0, 1) if clip else boxes, input.dtype), ops.to_tensor(variances, input.dtype)


@api
def distribute_fpn_proposals(
    fpn_rois: Tensor,
    min_level: int,
    max_level: int,
    refer_level: int,
    refer_scale: int,
    pixel_offset: bool = False,
    rois_num: Tensor | None = None,
    name: str | None = None,
) -> tuple[list[Tensor], Tensor, list[Tensor] | None]:
    """Boxes by pyramid level, `floor(log2(sqrt(area) / refer_scale)) + refer_level`.

    Also gives where each box went in the joined levels and, with `rois_num`, each level's count per image.
    """
    boxes = array_of(fpn_rois)
    sides = boxes[:, 2:] - boxes[:, :2]
    area = np.where((sides < 0).any(1), 0, (sides + bool(pixel_offset)).prod(1))
    levels = np.floor(np.log2(np.sqrt(area) / refer_scale + 1e-6) + refer_level).clip(min_level, max_level)
    members = [np.flatnonzero(levels == level) for level in range(min_level, max_level + 1)]
    restore = from_host(np.argsort(np.concatenate(members)).astype(dtypes.INT32)[:, None])
    counts = None
    if rois_num is not None:
        images = np.arange(len(rois_num)).repeat(array_of(rois_num))
        counts = [ops.to_tensor(np.bincount(images[each], minlength=len(rois_num)), "int32") for each in members]
    return [from_host(boxes[each]) for each in members], restore, counts
