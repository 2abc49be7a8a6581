"""Non-maximum suppression. The size of its result depends on the values, so it runs on the host."""

import heapq
import math
from collections.abc import Sequence

import numpy as np

from .._core.access import array_of
from .._core.dispatch.convert import as_tensor, from_host, int_tuple
from .._core.dispatch.registry import api
from .._core.ir.value import quietly
from .._core.tensor import Tensor

_LARGEST_GROWTH = math.log(1000 / 16)
_PAIRS_AT_ONCE = 1 << 12


def _overlaps(first: np.ndarray, second: np.ndarray, edge: int) -> np.ndarray:
    """Intersection over union, broadcast. `edge` is 1 where a box includes its last pixel."""
    sides = (
        np.minimum(first[..., i + 2], second[..., i + 2]) - np.maximum(first[..., i], second[..., i])
        for i in (0, 1)
    )
    width, height = (np.where(side < 0, 0, side + edge) for side in sides)
    shared = width * height
    areas = sum((box[..., 2] - box[..., 0] + edge) * (box[..., 3] - box[..., 1] + edge) for box in (first, second))
    return shared / np.where(shared > 0, areas - shared, 1)


def _survivors(boxes: np.ndarray, order: np.ndarray, threshold: float, edge: int = 0, eta: float = 1) -> list[int]:
    """While above 0.5, the threshold shrinks by the factor `eta` with each box kept."""
    kept, worst = [], np.zeros(len(order))
    while order.size:
        rest = boxes[order]
        table = _overlaps(rest[: math.ceil(_PAIRS_AT_ONCE / len(rest)), None], rest, edge)
        is_alive = np.ones(len(rest), bool)
        for position, overlaps in enumerate(table):
            if is_alive[position]:
                kept.append(order[position])
                threshold *= min(eta, 1) if threshold > 0.5 else 1
                is_alive &= np.maximum(worst, overlaps, out=worst) <= threshold
        is_alive[: len(table)] = False
        order, worst = order[is_alive], worst[is_alive]
    return kept


def _best_first(scores: np.ndarray, limit: int = -1) -> np.ndarray:
    """The indices of the `limit` highest scores; of all if that is negative."""
    return np.argsort(-scores.astype(np.float64), kind="stable")[: None if limit < 0 else limit]


class _Score(float):
    position: int


def _best_by_heap(scores: np.ndarray, limit: int) -> np.ndarray:
    """`_best_first`, with ties as a partial heap sort leaves them, which is how Paddle's `matrix_nms` sorts."""
    order, count = _best_first(scores), len(scores) if limit < 0 else limit
    if not count or np.diff(scores[order[: count + 1]]).all():
        return order[:count]
    items = list(map(_Score, scores.tolist()))
    for position, item in enumerate(items):
        item.position = position
    heapq.heapify(heap := items[:count])
    for item in items[count:]:
        if item > heap[0]:
            heapq.heapreplace(heap, item)
    return np.array([heapq.heappop(heap).position for _ in items[:count]][::-1])


@api
def nms(
    boxes: Tensor,
    iou_threshold: float = 0.3,
    scores: Tensor | None = None,
    category_idxs: Tensor | None = None,
    categories: Sequence[int] | None = None,
    top_k: int | None = None,
) -> Tensor:
    """The indices of the `[x1, y1, x2, y2]` boxes that no better box overlaps by more than `iou_threshold`.

    They come best first; without `scores`, earlier is better. With `category_idxs`, boxes compete only within
    their category, and those not in `categories` are dropped.
    """
    corners = array_of(as_tensor(boxes))
    if corners.ndim != 2 or corners.shape[1] != 4:
        raise ValueError(f"(InvalidArgument) nms: boxes must have shape [n, 4], got {list(corners.shape)}.")

    def per_box(name: str, values: Tensor) -> np.ndarray:
        if list(values.shape) != [len(corners)]:
            raise ValueError(f"nms: {name} must have shape [{len(corners)}], got {list(values.shape)}.")
        return array_of(as_tensor(values))

    order = np.arange(len(corners))
    if scores is not None:
        order = _best_first(per_box("scores", scores))
    groups = [order]
    if category_idxs is not None:
        if categories is None:
            raise AssertionError("nms: category_idxs needs categories, the list of all category ids.")
        if top_k is not None and top_k > len(corners):
            raise AssertionError(f"nms: top_k={top_k} exceeds the number of boxes, {len(corners)}.")
        labels = per_box("category_idxs", category_idxs)[order]
        groups = [order[labels == category] for category in int_tuple(categories)]
    kept = np.zeros(len(corners), bool)
    for group in groups:
        kept[quietly(_survivors, corners, group, float(iou_threshold))] = True
    return from_host(order[kept[order]][:top_k].astype(np.int64))


@api
def matrix_nms(
    bboxes: Tensor,
    scores: Tensor,
    score_threshold: float,
    post_threshold: float,
    nms_top_k: int,
    keep_top_k: int,
    use_gaussian: bool = False,
    gaussian_sigma: float = 2.0,
    background_label: int = 0,
    normalized: bool = True,
    return_index: bool = False,
    return_rois_num: bool = True,
    name: str | None = None,
) -> tuple[Tensor, Tensor | None, Tensor | None]:
    """Lowers each box's score by its overlap with better ones (SOLOv2) rather than dropping it.

    Takes `[images, boxes, 4]` and `[images, classes, boxes]`. Gives rows of class, score and corners, their
    number for each image, and their indices among all the boxes.
    """
    corners, ratings = array_of(bboxes), array_of(scores)
    if ratings.ndim != 3 or corners.shape != (len(ratings), ratings.shape[2], 4):
        raise ValueError(f"(InvalidArgument) matrix_nms: bboxes {bboxes.shape} do not suit scores {scores.shape}.")

    def decayed(image: int, label: int) -> np.ndarray:
        """The label, new score and index of each box of one class that stays above `post_threshold`."""
        order = np.flatnonzero(ratings[image, label] > score_threshold)
        order = order[quietly(_best_by_heap, ratings[image, label, order], nms_top_k)]
        boxes = corners[image, order]
        overlap = np.tril(_overlaps(boxes[:, None], boxes, int(not normalized)), -1)
        covered = overlap.max(1, initial=0)
        if use_gaussian:
            decay = np.exp((covered**2 - overlap**2) * gaussian_sigma)
        else:
            decay = quietly(np.divide, 1 - overlap, 1 - covered)
        lowered = (ratings[image, label, order] * np.fmin.reduce(decay, 1, initial=1)).astype(ratings.dtype)
        return np.column_stack([np.full(len(order), label), lowered, order])[lowered > post_threshold]

    rows, indices, counts = [np.empty((0, 6))], [np.empty(0, int)], []
    for image, has_candidates in enumerate(np.asarray((ratings > score_threshold).any(2))):
        labels = (each for each in np.flatnonzero(has_candidates).tolist() if each != background_label)
        found = np.concatenate([np.empty((0, 3)), *(decayed(image, each) for each in labels)])
        found = found[quietly(_best_by_heap, found[:, 1], keep_top_k)]
        chosen = found[:, 2].astype(int)
        rows.append(np.column_stack([found[:, :2], corners[image, chosen]]))
        indices.append(image * corners.shape[1] + chosen)
        counts.append(len(found))
    return (
        from_host(np.concatenate(rows).astype(corners.dtype)),
        from_host(np.array(counts, np.int32)) if return_rois_num else None,
        from_host(np.concatenate(indices).astype(np.int32)[:, None]) if return_index else None,
    )


@api
def generate_proposals(
    scores: Tensor,
    bbox_deltas: Tensor,
    img_size: Tensor,
    anchors: Tensor,
    variances: Tensor,
    pre_nms_top_n: int = 6000,
    post_nms_top_n: int = 1000,
    nms_thresh: float = 0.5,
    min_size: float = 0.1,
    eta: float = 1.0,
    pixel_offset: bool = False,
    return_rois_num: bool = False,
    name: str | None = None,
) -> tuple[Tensor, Tensor, Tensor | None]:
    """A region proposal network's boxes, their scores and their number for each image.

    The best anchors are moved by their deltas, clipped to the image, and thinned by size and by `nms`. An image
    with none left gets one box of zeros.
    """
    images, kinds, *grid = scores.shape
    if bbox_deltas.shape != [images, 4 * kinds, *grid] or anchors.size != 4 * kinds * math.prod(grid):
        raise ValueError(
            f"(InvalidArgument) generate_proposals: scores {scores.shape}, bbox_deltas {bbox_deltas.shape} and "
            f"anchors {anchors.shape} do not suit each other."
        )
    priors, spreads = (array_of(each).reshape(-1, 4) for each in (anchors, variances))
    ratings, deltas = (np.moveaxis(array_of(each), 1, -1) for each in (scores, bbox_deltas))
    edge, results = int(pixel_offset), []
    for rating, delta, extent in zip(map(np.ravel, ratings), deltas, array_of(img_size)[:, 1::-1]):
        order = _best_first(rating, pre_nms_top_n or -1)
        moves, size = delta.reshape(-1, 4)[order] * spreads[order], priors[order, 2:] - priors[order, :2] + edge
        centre = priors[order, :2] + size / 2 + moves[:, :2] * size
        half = np.exp(np.minimum(moves[:, 2:], _LARGEST_GROWTH)) * size / 2
        low, high = (each.clip(0, extent - edge) for each in (centre - half, centre + half - edge))
        rows = np.column_stack([low, high, rating[order]])
        kept = np.flatnonzero((high - low + edge >= max(min_size, 1)).all(1))
        if nms_thresh > 0:
            kept = np.array(_survivors(rows[:, :4], kept, nms_thresh, edge, eta), int)
            kept = kept[: post_nms_top_n if post_nms_top_n > 0 else None]
        results.append(rows[kept] if kept.size else np.zeros((1, 5)))
    joined = np.concatenate(results).astype(ratings.dtype)
    counts = from_host(np.array(list(map(len, results)), np.int32)) if return_rois_num else None
    return from_host(joined[:, :4]), from_host(joined[:, 4:]), counts
