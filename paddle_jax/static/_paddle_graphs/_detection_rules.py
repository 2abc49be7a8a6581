"""Rules for detection heads. `vision` lies above this package, so its ops are looked up by name."""

from __future__ import annotations

from typing import Any

import numpy as np

from ... import ops
from ..._core.tensor import Tensor
from .. import _catalog
from ._rules import Call, UnsupportedError, call, composite, rewrite


def _vision(name: str) -> Any:
    return _catalog.find(f"vision.ops.{name}")


def _forward(names: str, signature: str, name: str) -> None:
    rewrite(names, signature)(lambda *args, **kwargs: Call(_vision(name), args, kwargs))


_forward(
    "yolo_box",
    "X ImgSize ; anchors class_num conf_thresh downsample_ratio clip_bbox scale_x_y iou_aware iou_aware_factor"
    " -> Boxes Scores",
    "yolo_box",
)
_forward("nms", "Boxes ; iou_threshold=threshold -> KeepBoxesIdxs", "nms")


@rewrite(
    "yolo_loss / yolov3_loss",
    "X GTBox GTLabel GTScore ; anchors anchor_mask class_num ignore_thresh downsample_ratio use_label_smooth"
    " scale_x_y -> Loss",
)
def _yolo_loss(x: Any, boxes: Any, labels: Any, scores: Any, **options: Any) -> Call:
    return call(_vision("yolo_loss"), x, boxes, labels, gt_score=scores, **options)


@rewrite(
    "prior_box",
    "Input Image ; min_sizes aspect_ratios variance=variances flip clip offset min_max_aspect_ratios_order"
    " -> Boxes Variances",
)
def _prior_box(
    x: Any, image: Any, *, max_sizes: Any = (), step_w: float = 0, step_h: float = 0, **options: Any
) -> Call:
    return call(_vision("prior_box"), x, image, max_sizes=max_sizes or None, steps=[step_w, step_h], **options)


@composite("anchor_generator", "Input ; anchor_sizes aspect_ratios variances stride offset -> Anchors Variances")
def _anchor_generator(
    x: Tensor, anchor_sizes: Any, aspect_ratios: Any, variances: Any, stride: Any, offset: float = 0.5
) -> tuple[Tensor, Tensor]:
    """Faster R-CNN's anchors for each cell of `x`, in pixels, and their variances: `[h, w, n, 4]`."""
    stride, ratios = np.array(stride, float), np.array(aspect_ratios, float)
    widths = np.floor(np.sqrt(stride.prod() / ratios) + 0.5)
    shapes = np.stack([widths, np.floor(widths * ratios + 0.5)], -1)
    halves = ((shapes[:, None] * np.array(anchor_sizes)[:, None] / stride).reshape(-1, 2) - 1) / 2
    cells = np.stack(np.meshgrid(np.arange(x.shape[3]), np.arange(x.shape[2])), -1)
    centres = (cells * stride + offset * (stride - 1))[:, :, None]
    anchors = np.concatenate([centres - halves, centres + halves], -1)
    return ops.to_tensor(anchors, x.dtype), ops.to_tensor(np.broadcast_to(variances, anchors.shape), x.dtype)


@rewrite("box_coder", "PriorBox PriorBoxVar TargetBox ; code_type box_normalized axis -> OutputBox")
def _box_coder(priors: Any, spreads: Any, targets: Any, *, variance: Any = (), **options: Any) -> Call:
    return call(
        _vision("box_coder"), priors, (variance or [1.0] * 4) if spreads is None else spreads, targets, **options
    )


def _pool_regions(name: str, x: Any, boxes: Any, counts: Any, options: dict[str, Any]) -> Call:
    if counts is None:
        raise UnsupportedError("boxes that are counted by LoD")
    size = options.pop("pooled_height", 1), options.pop("pooled_width", 1)
    return call(_vision(name), x, boxes, counts, size, **options)


_REGIONS = "X ROIs RoisNum ; pooled_height pooled_width spatial_scale"


@rewrite("roi_align", f"{_REGIONS} sampling_ratio")
def _roi_align(x: Any, boxes: Any, counts: Any, *, aligned: bool = False, **options: Any) -> Call:
    return _pool_regions("roi_align", x, boxes, counts, {**options, "aligned": aligned})


@rewrite("roi_pool", _REGIONS)
def _roi_pool(x: Any, boxes: Any, counts: Any, **options: Any) -> Call:
    return _pool_regions("roi_pool", x, boxes, counts, options)


@rewrite("psroi_pool", f"{_REGIONS} -output_channels")
def _psroi_pool(x: Any, boxes: Any, counts: Any, **options: Any) -> Call:
    return _pool_regions("psroi_pool", x, boxes, counts, options)


@rewrite(
    "deformable_conv / deformable_conv deformable_conv_v1",
    "Input Offset Filter Mask ; stride=strides padding=paddings dilation=dilations deformable_groups groups"
    " -im2col_step -> Output",
)
def _deformable_convolution(x: Any, offset: Any, weight: Any, mask: Any, **options: Any) -> Call:
    return call(_vision("deform_conv2d"), x, offset, weight, mask=mask, **options)


@composite(
    "matrix_nms",
    "BBoxes Scores ; score_threshold post_threshold nms_top_k keep_top_k use_gaussian gaussian_sigma"
    " background_label normalized -> Out Index RoisNum",
)
def _matrix_nms(boxes: Tensor, scores: Tensor, **options: Any) -> tuple[Tensor, Tensor, Tensor]:
    rows, counts, indices = _vision("matrix_nms")(boxes, scores, return_index=True, **options)
    return rows, indices, counts


@rewrite(
    "generate_proposals / generate_proposals_v2",
    "Scores BboxDeltas ImShape Anchors Variances ; pre_nms_top_n=pre_nms_topN post_nms_top_n=post_nms_topN"
    " nms_thresh min_size eta -> RpnRois RpnRoiProbs RpnRoisNum",
)
def _generate_proposals(*operands: Any, pixel_offset: bool = True, **options: Any) -> Call:
    return call(
        _vision("generate_proposals"), *operands, pixel_offset=pixel_offset, return_rois_num=True, **options
    )


@composite(
    "distribute_fpn_proposals",
    "FpnRois RoisNum ; min_level max_level refer_level refer_scale -> MultiFpnRois MultiLevelRoIsNum RestoreIndex",
)
def _distribute_proposals(
    boxes: Tensor, counts: Tensor | None, *, pixel_offset: bool = True, **options: Any
) -> Any:
    levels, order, sizes = _vision("distribute_fpn_proposals")(
        boxes, pixel_offset=pixel_offset, rois_num=counts, **options
    )
    return levels, sizes, order


def _suppress(boxes: np.ndarray, scores: np.ndarray, options: dict[str, Any]) -> np.ndarray:
    """The class and index of what one image keeps, from `[boxes, classes, 4]` and `[boxes, classes]`."""
    from ...vision._suppression import _best_first, _survivors

    edge, eta, kept = int(not options.get("normalized", True)), options.get("nms_eta", 1.0), []
    for label, rating in enumerate(scores.T):
        if label != options.get("background_label", 0):
            order = _best_first(rating, options["nms_top_k"])
            order = order[rating[order] > options["score_threshold"]]
            chosen = _survivors(boxes[:, label], order, options.get("nms_threshold", 0.3), edge, eta)
            kept += [(label, index) for index in chosen]
    pairs = np.array(kept, int).reshape(-1, 2)
    return pairs[np.sort(_best_first(scores[pairs[:, 1], pairs[:, 0]], options["keep_top_k"]))]


@composite(
    "multiclass_nms3",
    "BBoxes Scores RoisNum ; score_threshold nms_top_k keep_top_k nms_threshold normalized nms_eta"
    " background_label -> Out Index NmsRoisNum",
)
def _multiclass_nms(boxes: Tensor, scores: Tensor, counts: Tensor | None, **options: Any) -> list[Tensor]:
    """Rows of class, score and corners, by image and class; their indices; and their number for each image.

    The classes share `[images, boxes, 4]`, or each has its own in `[boxes, classes, 4]`, split by `counts`.
    """
    corners, ratings, shared = boxes.numpy(), scores.numpy(), scores.ndim == 3
    classes = ratings.shape[1]
    if shared:
        sizes = [corners.shape[1]] * len(corners)
        corners = np.broadcast_to(corners.reshape(-1, 1, 4), (sum(sizes), classes, 4))
        ratings = ratings.swapaxes(1, 2).reshape(-1, classes)
    else:
        sizes = [len(corners)] if counts is None else counts.tolist()
    found = [np.empty((0, 2), int)]
    for end, size in zip(np.cumsum(sizes), sizes):
        pairs = _suppress(corners[end - size : end], ratings[end - size : end], options)
        found.append((pairs if shared else pairs[np.lexsort(pairs.T[::-1])]) + [0, end - size])
    labels, chosen = np.concatenate(found).T
    rows = np.column_stack([labels, ratings[chosen, labels], corners[chosen, labels]]).astype(ratings.dtype)
    indices = chosen if shared else chosen * classes + labels
    return [
        ops.to_tensor(rows),
        ops.to_tensor(indices[:, None], "int32"),
        ops.to_tensor(list(map(len, found[1:])), "int32"),
    ]
