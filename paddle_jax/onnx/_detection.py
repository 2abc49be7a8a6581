"""Rules for detection heads: decoding boxes, pooling regions and suppression."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from .._core import dtypes
from .._core.dispatch.convert import from_host
from ._graph import Graph, Term, Unsupported, fixed, fixed_ints
from ._indexing import getitem
from ._reductions import topk
from ._shapes import LAST, repeat_interleave
from ._table import rule

# Runtimes reserve room for this many boxes of a class, or for as many as there are.
_ALL_BOXES = 2**31 - 1


def _halves(boxes: Term) -> tuple[Term, Term]:
    return boxes.cut(-1, 0, 2), boxes.cut(-1, 2, 4)


def _cells(g: Graph, height: Any, width: Any, copies: int = 1) -> Any:
    """`[height, width, 2 * copies]`: the column and row of each cell."""
    across, down = np.array([[1, 0] * copies, [0, 1] * copies], np.int64)
    return g.count(width).unsqueeze(1) * across + g.count(height).unsqueeze(1, 2) * down


@rule("vision.ops.yolo_box")
def _yolo_box(
    g: Graph, x: Term, img_size: Term, anchors: Any, class_num: int, conf_thresh: float, downsample_ratio: int, /,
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


@rule("vision.ops.box_coder")
def _box_coder(
    g: Graph, priors: Term, spread: Any, targets: Term, /, code_type: str, box_normalized: bool, axis: int
) -> Any:
    edge, (low, high) = int(not box_normalized), _halves(priors)
    variance, size = (
        g.term(1 if spread is None else spread, priors.dtype).expand(priors.sizes()),
        high - low + edge,
    )
    centre = low + size / 2
    if code_type == "encode_center_size":
        low, high = _halves(targets.unsqueeze(1))
        growth = g.Log(g.Abs((high - low + edge) / size))
        return g.Concat(((low + high) / 2 - centre) / size, growth, axis=-1) / variance
    size, centre, variance = (each.unsqueeze(axis) for each in (size, centre, variance))
    shift, growth = _halves(targets * variance)
    centre, half = centre + shift * size, g.Exp(growth) * size / 2
    return g.Concat(centre - half, centre + half - edge, axis=-1)


@rule("vision.ops.prior_box")
def _prior_box(
    g: Graph, x: Term, image: Term, /, min_sizes: Any, max_sizes: Any, aspect_ratios: Any, variance: Any,
    flip: bool, clip: bool, steps: Any, offset: float, min_max_aspect_ratios_order: bool,
) -> list[Term]:  # fmt: skip
    from ..vision.ops import prior_box

    # For one cell at the origin of a one-pixel image, the anchors are their own half-sizes.
    pixel = from_host(np.zeros((1, 1, 1, 1), x.dtype))
    options: dict[str, Any] = {
        "flip": flip,
        "offset": 0,
        "min_max_aspect_ratios_order": min_max_aspect_ratios_order,
    }
    halves = prior_box(pixel, pixel, min_sizes, max_sizes, aspect_ratios, **options)[0].numpy()
    cells, extent = (g.vector(each.sizes()[:1:-1] * 2).astype(x.dtype) for each in (x, image))
    step = np.array([*steps, *steps], x.dtype) if all(steps) else extent / cells
    centres = (_cells(g, x.size(2), x.size(3), 2).astype(x.dtype) + offset) * step
    boxes = (centres.unsqueeze(2) + halves) / extent
    return [g.Clip(boxes, 0, 1) if clip else boxes, g.constant(variance, x.dtype).expand(boxes.sizes())]


@rule("vision.ops.roi_align")
def _roi_align(
    g: Graph,
    x: Term,
    boxes: Term,
    counts: Term,
    bins: Any,
    /,
    spatial_scale: float,
    sampling_ratio: int,
    aligned: bool,
) -> Any:
    height, width = np.broadcast_to(fixed_ints(bins), 2).tolist()
    return g.RoiAlign(
        x,
        boxes,
        repeat_interleave(g, g.count(x.size(0)), counts, 0),
        output_height=height,
        output_width=width,
        spatial_scale=float(spatial_scale),
        sampling_ratio=max(sampling_ratio, 0),
        coordinate_transformation_mode="half_pixel" if aligned else "output_half_pixel",
    )


def _survivors(g: Graph, boxes: Term, scores: Term, overlap: float, least: float) -> list[Term]:
    """The image, class and index of each box kept, from `[n, boxes, 4]` and `[n, classes, boxes]`."""
    inputs = boxes.astype(dtypes.FLOAT32), scores.astype(dtypes.FLOAT32)
    rows = g.NonMaxSuppression(*inputs, [_ALL_BOXES], np.float32(overlap), np.float32(least))
    return [g.Gather(rows, np.int64(column), axis=1) for column in range(3)]


@rule("vision.ops.nms")
def _nms(
    g: Graph, boxes: Term, /, iou_threshold: float, scores: Any, category_idxs: Any, categories: Any, top_k: Any
) -> Any:
    count = boxes.size(0)
    order = g.count(count) if scores is None else topk(g, scores, count, 0, True)[1]
    ranks = (count - g.count(count)).astype(dtypes.FLOAT32).unsqueeze(0)
    if category_idxs is not None:
        labels = g.Gather(category_idxs.astype(dtypes.INT64), order)
        ranks = g.where(g.Equal(labels, np.unique(fixed_ints(categories))[:, None]), ranks, 0)
    kept = _survivors(g, g.Gather(boxes, order).unsqueeze(0), ranks.unsqueeze(0), fixed(iou_threshold), 0.5)[2]
    best_first = g.Gather(order, g.Unique(kept, outputs=1, shape=[-1]))
    return best_first if top_k is None else best_first.cut(0, 0, *g.ints(top_k))


@rule("paddle.multiclass_nms")
def _multiclass_nms(g: Graph, boxes: Term, scores: Term, counts: Any, /, options: dict[str, Any]) -> list[Term]:
    if scores.ndim != 3 or options.get("nms_eta", 1) < 1:
        raise Unsupported("with boxes for each class, or nms_eta below 1")
    images, classes, count = scores.sizes()
    background = g.Equal(g.count(classes), options.get("background_label", 0)).unsqueeze(1)
    rated = _best(g, g.where(background, -math.inf, scores), options["nms_top_k"])
    # In pixels, a box includes its last row and column.
    extents = boxes if options.get("normalized", True) else boxes + np.array([0, 0, 1, 1], boxes.dtype)
    picks = _survivors(g, extents, rated, options.get("nms_threshold", 0.3), options["score_threshold"])
    image, label, index = picks
    values, members = getitem(g, scores, tuple(picks)), g.Equal(g.count(images).unsqueeze(1), image)
    kept = _best(g, g.where(members, values, -math.inf), options["keep_top_k"]) > -math.inf
    columns = label.astype(scores.dtype).unsqueeze(1), values.unsqueeze(1), getitem(g, boxes, (image, index))
    chosen = g.Gather(g.NonZero(kept), np.int64(1))
    return [
        g.Gather(g.Concat(*columns, axis=1), chosen),
        g.Gather(image * count + index, chosen).unsqueeze(1).astype(dtypes.INT32),
        kept.astype(dtypes.INT32).reduce("Sum", [1]),
    ]


def _best(g: Graph, scores: Term, limit: int) -> Term:
    """`scores`, with minus infinity for all but the `limit` highest of each row; all stay if that is negative."""
    if limit < 0:
        return scores
    values, indices = topk(g, scores, g.Min(g.term(scores.size(-1), dtypes.INT64), limit), -1, True)
    return g.ScatterElements(g.constant(-math.inf, scores.dtype).expand(scores.sizes()), indices, values, axis=-1)  # type: ignore[no-any-return]
