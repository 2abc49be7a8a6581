"""Rules for detection heads: decoding boxes and pooling regions."""

from __future__ import annotations

from typing import Any

import numpy as np

from .._core.dispatch.convert import from_host
from ..vision.ops import prior_box
from ._graph import Graph, Term, fixed_ints
from ._shapes import LAST, repeat_interleave
from ._table import rule


def _halves(boxes: Term) -> tuple[Term, Term]:
    return boxes.cut(-1, 0, 2), boxes.cut(-1, 2, 4)


def _cells(g: Graph, height: Any, width: Any, copies: int = 1) -> Any:
    """`[height, width, 2 * copies]`: the column and row of each cell."""
    across, down = np.array([[1, 0] * copies, [0, 1] * copies], np.int64)
    return g.count(width).unsqueeze(1) * across + g.count(height).unsqueeze(1, 2) * down


@rule("yolo_box")
def _yolo_box(
    g: Graph, x: Term, img_size: Term, anchors: Any, class_num: int, conf_thresh: float, downsample_ratio: int,
    clip_bbox: bool, scale_x_y: float, iou_aware: bool, iou_aware_factor: float,
) -> list[Term]:  # fmt: skip
    priors, (_, _, height, width) = np.array(fixed_ints(anchors), x.dtype).reshape(-1, 1, 1, 2), x.sizes()
    count = len(priors)
    fields = x.cut(1, count * iou_aware, LAST).reshape([0, count, 5 + class_num, height, width]).moveaxis(2, -1)
    confidence = g.Sigmoid(fields.cut(-1, 4, 5))
    if iou_aware:
        overlap = g.Sigmoid(x.cut(1, 0, count).unsqueeze(-1))
        confidence = g.Pow(confidence, 1 - iou_aware_factor) * g.Pow(overlap, iou_aware_factor)
    cells = _cells(g, height, width)
    extent = g.Gather(img_size, [1, 0], axis=1).unsqueeze(1, 2, 3).astype(x.dtype)
    cell, (shift, growth) = extent / g.vector([width, height]).astype(x.dtype), _halves(fields)
    centre = (cells.astype(x.dtype) + (g.Sigmoid(shift) - 0.5) * scale_x_y + 0.5) * cell
    half = g.Exp(growth) * priors * cell / (2 * downsample_ratio)
    low, high = centre - half, centre + half
    if clip_bbox:
        low, high = g.Relu(low), g.Min(high, extent - 1)
    results = g.Concat(low, high, axis=-1), confidence * g.Sigmoid(fields.cut(-1, 5, LAST))
    return [g.where(confidence < conf_thresh, 0, each).reshape([0, -1, each.size(-1)]) for each in results]


@rule("prior_box")
def _prior_box(
    g: Graph, x: Term, image: Term, min_sizes: Any, max_sizes: Any, aspect_ratios: Any, variances: Any,
    flip: bool, clip: bool, step_w: float, step_h: float, offset: float, min_max_aspect_ratios_order: bool,
) -> list[Term]:  # fmt: skip
    # For one cell at the origin of a one-pixel image, the anchors are their own half-sizes.
    pixel = from_host(np.zeros((1, 1, 1, 1), x.dtype))
    options: dict[str, Any] = {
        "flip": flip,
        "offset": 0,
        "min_max_aspect_ratios_order": min_max_aspect_ratios_order,
    }
    halves = prior_box(pixel, pixel, min_sizes, max_sizes or None, aspect_ratios, **options)[0].numpy()
    cells, extent = (g.vector(each.sizes()[:1:-1] * 2).astype(x.dtype) for each in (x, image))
    step = np.array([step_w, step_h] * 2, x.dtype) if step_w and step_h else extent / cells
    centres = (_cells(g, x.size(2), x.size(3), 2).astype(x.dtype) + offset) * step
    boxes = (centres.unsqueeze(2) + halves) / extent
    return [g.Clip(boxes, 0, 1) if clip else boxes, g.constant(variances, x.dtype).expand(boxes.sizes())]


@rule("roi_align")
def _roi_align(
    g: Graph, x: Term, boxes: Term, counts: Term, pooled_height: int, pooled_width: int, spatial_scale: float,
    sampling_ratio: int, aligned: bool,
) -> Any:  # fmt: skip
    return g.RoiAlign(
        x,
        boxes,
        repeat_interleave(g, g.count(x.size(0)), counts, 0),
        output_height=pooled_height,
        output_width=pooled_width,
        spatial_scale=float(spatial_scale),
        sampling_ratio=max(sampling_ratio, 0),
        coordinate_transformation_mode="half_pixel" if aligned else "output_half_pixel",
    )
