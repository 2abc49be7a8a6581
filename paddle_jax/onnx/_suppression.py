"""Rules for non-maximum suppression."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from .._core.dtypes import FLOAT32, INT64
from ._graph import Graph, Term, Unsupported
from ._reductions import topk
from ._shapes import triangle
from ._table import rule

# Runtimes reserve room for this many boxes of a class, or for as many as there are.
_ALL_BOXES = 2**31 - 1


def _survivors(g: Graph, boxes: Term, scores: Term, overlap: float, least: float) -> Term:
    """Rows of the image, class and index of each box kept, from `[n, boxes, 4]` and `[n, classes, boxes]`."""
    inputs = boxes.astype(FLOAT32), scores.astype(FLOAT32)
    return g.NonMaxSuppression(*inputs, [_ALL_BOXES], np.float32(overlap), np.float32(least))  # type: ignore[no-any-return]


def _column(g: Graph, rows: Term, column: int) -> Term:
    return g.Gather(rows, np.int64(column), axis=1)  # type: ignore[no-any-return]


def _highest(g: Graph, scores: Term, limit: int) -> Any:
    """The `limit` highest of each row, or all if that is negative, and their indices."""
    count = scores.size(-1)
    return topk(g, scores, count if limit < 0 else g.Min(g.term(count, INT64), limit))


def _best(g: Graph, scores: Term, limit: int) -> Any:
    """`scores`, with minus infinity for all but the highest."""
    if limit < 0:
        return scores
    values, indices = _highest(g, scores, limit)
    return g.ScatterElements(g.constant(-math.inf, scores.dtype).expand(scores.sizes()), indices, values, axis=-1)


def _rows(g: Graph, labels: Term, scores: Term, boxes: Term) -> Any:
    return g.Concat(labels.astype(scores.dtype).unsqueeze(1), scores.unsqueeze(1), boxes, axis=1)


@rule("nms")
def _nms(g: Graph, boxes: Term, threshold: float) -> Term:
    """Earlier boxes are better."""
    ranks = boxes.size(0) - g.count(boxes.size(0))
    return _column(g, _survivors(g, boxes.unsqueeze(0), ranks.unsqueeze(0, 1), threshold, 0.5), 2)


@rule("multiclass_nms3")
def _multiclass_nms(
    g: Graph, boxes: Term, scores: Term, counts: Term | None, score_threshold: float, nms_top_k: int,
    keep_top_k: int, nms_threshold: float, normalized: bool, nms_eta: float, background_label: int,
) -> list[Term]:  # fmt: skip
    """Where each class has its own boxes, ONNX's node takes the classes for images and the images for classes."""
    if nms_eta < 1:
        raise Unsupported("with nms_eta below 1")
    is_shared, classes, count = scores.ndim == 3, scores.size(1), scores.size(2 if scores.ndim == 3 else 0)
    images = scores.size(0) if is_shared else 1 if counts is None else counts.size(0)
    is_out = g.Equal(g.count(classes), background_label).unsqueeze(*((1,) if is_shared else (1, 2)))
    if not is_shared:
        boxes, scores = boxes.transpose([1, 0, 2]), scores.transpose([1, 0]).unsqueeze(1)
        if counts is not None:
            ends = g.CumSum(counts.astype(INT64), np.int64(0)).unsqueeze(1)
            is_before = g.count(count) < ends - counts.astype(INT64).unsqueeze(1)
            is_out = g.Or(is_out, g.Or(is_before, g.count(count) >= ends))
    rated = _best(g, g.where(is_out, -math.inf, scores), nms_top_k)
    # In pixels, a box includes its last row and column.
    extents = boxes if normalized else boxes + np.array([0, 0, 1, 1], boxes.dtype)
    picks = _survivors(g, extents, rated, nms_threshold, score_threshold)
    image, label, index = (_column(g, picks, each) for each in ((0, 1, 2) if is_shared else (1, 0, 2)))
    values, members = g.GatherND(rated, picks), g.Equal(g.count(images).unsqueeze(1), image)
    kept = _best(g, g.where(members, values, -math.inf), keep_top_k) > -math.inf
    chosen = g.Gather(g.NonZero(kept), np.int64(1))
    if not is_shared:
        places = g.Gather((image * classes + label) * count + index, chosen)
        chosen = g.Gather(chosen, topk(g, places, places.size(0), largest=False)[1])
    rows = _rows(g, label, values, g.GatherND(boxes, g.Gather(picks, [0, 2], axis=1)))
    indices = image * count + index if is_shared else index * classes + label
    return [g.Gather(rows, chosen), g.Gather(indices, chosen).unsqueeze(1), kept.astype(INT64).reduce("Sum", [1])]


def _overlaps(g: Graph, boxes: Term, edge: int) -> Any:
    """Intersection over union for each pair."""
    left, top, right, bottom = (_column(g, boxes, each) for each in range(4))
    shared, areas = g.constant(1, boxes.dtype), (right - left + edge) * (bottom - top + edge)
    for low, high in ((left, right), (top, bottom)):
        side = g.Min(high.unsqueeze(1), high) - g.Max(low.unsqueeze(1), low)
        shared = g.where(side < 0, 0, side + edge) * shared
    return shared / g.where(shared > 0, areas.unsqueeze(1) + areas - shared, 1)


@rule("matrix_nms")
def _matrix_nms(
    g: Graph, boxes: Term, scores: Term, score_threshold: float, nms_top_k: int, keep_top_k: int,
    post_threshold: float, use_gaussian: bool, gaussian_sigma: float, background_label: int, normalized: bool,
) -> list[Term]:  # fmt: skip
    """One class after another, since the overlaps take the square of the number of its candidates."""
    images, classes, count = scores.sizes()
    is_background = g.Equal(g.count(classes), background_label).unsqueeze(1)
    rated = g.where(is_background, -math.inf, scores).reshape([images * classes, count])

    def decayed(row: Term) -> Any:
        own = g.Gather(rated, row)
        candidates = g.NonZero(own > score_threshold).squeeze(0)
        values, order = _highest(g, g.Gather(own, candidates), nms_top_k)
        order = g.Gather(candidates, order)
        overlap = _overlaps(g, g.Gather(g.Gather(boxes, row / classes), order), int(not normalized))
        overlap = triangle(g, overlap, -1, False)
        covered = overlap.reduce("Max", [1])
        if use_gaussian:
            decay = g.Exp((covered * covered - overlap * overlap) * gaussian_sigma)
        else:
            decay = (1 - overlap) / (1 - covered)
        least = g.where(decay < 1, decay, 1).reduce("Min", [1])
        return g.ScatterElements(g.constant(-math.inf, own.dtype).expand([count]), order, values * least)

    values, best = _highest(g, g.mapped(images * classes, decayed).reshape([images, classes * count]), keep_top_k)
    kept = values > post_threshold
    places = g.NonZero(kept).transpose([1, 0])
    best = g.GatherND(best, places)
    indices = _column(g, places, 0) * count + best % count
    rows = _rows(g, best / count, g.GatherND(values, places), g.Gather(boxes.reshape([-1, 4]), indices))
    return [rows, indices.unsqueeze(1), kept.astype(INT64).reduce("Sum", [1])]
