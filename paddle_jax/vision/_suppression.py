"""Non-maximum suppression. The size of its result depends on the values, so it runs on the host."""

from collections.abc import Sequence

import numpy as np

from .._core.convert import as_tensor, from_host, int_tuple
from .._core.registry import api
from .._core.tensor import Tensor
from .._core.value import quietly


def _survivors(boxes: np.ndarray, order: np.ndarray, threshold: float) -> list[int]:
    left, top, right, bottom = boxes.T
    areas, kept = (right - left) * (bottom - top), []
    while order.size:
        best, rest = order[0], order[1:]
        kept.append(best)
        width = np.minimum(right[best], right[rest]) - np.maximum(left[best], left[rest])
        height = np.minimum(bottom[best], bottom[rest]) - np.maximum(top[best], top[rest])
        shared = np.maximum(width, 0) * np.maximum(height, 0)
        order = rest[~(shared / (areas[best] + areas[rest] - shared) > threshold)]
    return kept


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
    corners = as_tensor(boxes)._value.numpy()
    if corners.ndim != 2 or corners.shape[1] != 4:
        raise ValueError(f"(InvalidArgument) nms: boxes must have shape [n, 4], got {list(corners.shape)}.")

    def per_box(name: str, values: Tensor) -> np.ndarray:
        if list(values.shape) != [len(corners)]:
            raise ValueError(f"nms: {name} must have shape [{len(corners)}], got {list(values.shape)}.")
        return as_tensor(values)._value.numpy()

    order = np.arange(len(corners))
    if scores is not None:
        order = np.argsort(-per_box("scores", scores).astype(np.float64), kind="stable")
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
