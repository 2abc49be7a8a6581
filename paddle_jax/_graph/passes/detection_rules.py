"""Rules for detection heads, whose functions work on the values of their tensors."""

from __future__ import annotations

import functools
from typing import Any

from ..._core.dtypes import INT32, INT64
from ..._core.ir import dim
from ...nn.functional.convolution import per_axis
from . import control_flow
from .builder import Builder, Term, Type, is_fixed
from .primitives import order
from .pruning import GUARD
from .rules import call_rule, ints, need
from .shape_rules import getitem


@call_rule("vision.ops.nms")
def _nms(
    g: Builder, boxes: Term, iou_threshold: float, scores: Any, category_idxs: Any, categories: Any, top_k: Any
) -> Term:
    ranked = g.arange(boxes.shape[0]) if scores is None else order(g, scores, 0, descending=True)

    def survivors(places: Term) -> Term:
        chosen = g.take(boxes, g.take(ranked, places, 0), 0)
        none = g.binary("equal", g.size(places.size), 0)

        def suppress() -> list[Term]:
            return [g.take(places, g.op("nms", chosen, threshold=iou_threshold, like=Type([None], INT64)), 0)]

        is_filled = dim.at_least(places.size, 1) or category_idxs is None
        return (suppress() if is_filled else control_flow.branch(g, none, lambda: [places], suppress))[0]  # type: ignore[return-value]

    places = g.arange(boxes.shape[0])
    if category_idxs is None:
        kept = survivors(places)
    else:
        labels = g.take(category_idxs, ranked, 0)
        kept = g.concat(
            [survivors(getitem(g, places, g.binary("equal", labels, n))) for n in ints(g, categories)], 0
        )
        kept = g.take(kept, order(g, kept, 0), 0)
    return getitem(g, g.take(ranked, kept, 0), slice(top_k))


def _rows(like: Term, width: int) -> list[Any]:
    """The types of what a suppression keeps: rows, their indices, and how many each image has."""
    return [Type([None, width], like.dtype), Type([None, 1], INT32), Type([None], INT32)]


@call_rule("vision.ops.matrix_nms")
def _matrix_nms(
    g: Builder, bboxes: Term, scores: Term, return_index: bool, return_rois_num: bool, **options: Any
) -> Any:
    rows, indices, counts = g.op("matrix_nms", bboxes, scores, like=_rows(bboxes, 6), **options)
    return rows, counts if return_rois_num else None, indices if return_index else None


@call_rule("paddle.matrix_nms", kind="matrix_nms")
@call_rule("paddle.multiclass_nms", kind="multiclass_nms3")
def _suppression(g: Builder, boxes: Term, scores: Term, kind: str, options: Any, counts: Any = None) -> Any:
    options = ({"gaussian_sigma": 2.0} if kind == "matrix_nms" else {}) | options
    return g.op(kind, boxes, scores, *[counts] * (counts is not None), like=_rows(boxes, 6), **options)


@call_rule("vision.ops.generate_proposals")
def _proposals(g: Builder, scores: Term, return_rois_num: bool, **options: Any) -> Any:
    operands = [options.pop(name) for name in ("bbox_deltas", "img_size", "anchors", "variances")]
    like = [Type([None, 4], scores.dtype), Type([None, 1], scores.dtype), Type(scores.shape[:1], INT32)]
    boxes, ratings, counts = g.op("generate_proposals", scores, *operands, like=like, **options)
    return boxes, ratings, counts if return_rois_num else None


@call_rule("vision.ops.distribute_fpn_proposals")
def _distribute(g: Builder, fpn_rois: Term, rois_num: Any, **options: Any) -> Any:
    levels, counts = options["max_level"] - options["min_level"] + 1, rois_num or g.sizes(fpn_rois.shape[:1])
    like = [[Type([None, 4], fpn_rois.dtype)] * levels, [Type(counts.shape, INT32)] * levels]
    like.append(Type([fpn_rois.shape[0], 1], INT32))  # type: ignore[arg-type]
    boxes, sizes, restore = g.op("distribute_fpn_proposals", fpn_rois, counts.astype(INT32), like=like, **options)
    return boxes, restore, sizes if rois_num else None


def _regions(
    kind: str, g: Builder, x: Term, boxes: Term, boxes_num: Term, output_size: Any, **options: Any
) -> Term:
    height, width = per_axis(output_size, 2, "output_size")
    channels = x.shape[1] // (height * width if kind == "psroi_pool" else 1)
    if kind == "psroi_pool" and not is_fixed([channels]):  # their number is an attribute, so each becomes a batch
        planes = x.reshape([x.shape[0], channels, height * width, *x.shape[2:]]).moveaxis(1, 0)
        planes = planes.reshape([channels * x.shape[0], *planes.shape[2:]])
        planes = g.concat([planes, planes], 1)  # the op refuses a single channel
        corners, counts = (
            each.expand([channels, *each.shape]).reshape([channels * each.shape[0], *each.shape[1:]])
            for each in (boxes, boxes_num)
        )
        pooled = _regions(kind, g, planes, corners, counts, output_size, **options)
        return pooled.item(1, 0).reshape([channels, boxes.shape[0], height, width]).moveaxis(0, 1)
    options |= {"output_channels": channels} if kind == "psroi_pool" else {}
    like = Type((boxes.shape[0], channels, height, width), x.dtype)
    return g.op(
        kind, x, boxes, boxes_num.astype(INT32), pooled_height=height, pooled_width=width, like=like, **options
    )


for _name in ("roi_align", "roi_pool", "psroi_pool"):
    call_rule(f"vision.ops.{_name}")(functools.partial(_regions, _name))


@call_rule("vision.ops.yolo_box")
def _yolo_box(g: Builder, x: Term, img_size: Term, **options: Any) -> Any:
    count = len(options["anchors"]) // 2 * x.shape[2] * x.shape[3]
    like = [Type((x.shape[0], count, width), x.dtype) for width in (4, options["class_num"])]
    return tuple(g.op("yolo_box", x, img_size.astype(INT32), like=like, **options))


@call_rule("vision.ops.yolo_loss")
def _yolo_loss(g: Builder, x: Term, gt_box: Term, gt_label: Term, gt_score: Any, **options: Any) -> Term:
    """Paddle's op takes the grid for a square."""
    batch, _, height, width = x.shape
    need(not g.is_frozen and (not is_fixed([height, width]) or height == width))
    if not dim.same(height, width):
        control_flow.require(g, g.binary("equal", g.size(height), width), **{GUARD: True})
    operands = gt_box.astype(x.dtype), gt_label.astype(INT32), gt_score and gt_score.astype(x.dtype)
    objectness = Type((batch, len(options["anchor_mask"]), height, width), x.dtype)
    like = [Type([batch], x.dtype), objectness, Type(gt_label.shape, INT32)]
    return g.op("yolo_loss", x, *operands, like=like, **options)[0]  # type: ignore[no-any-return]


@call_rule("vision.ops.prior_box")
def _prior_box(g: Builder, input: Term, image: Term, variance: Any, steps: Any, **options: Any) -> Any:
    for name in ("min_sizes", "max_sizes", "aspect_ratios"):
        options[name] = [] if options[name] is None else ints(g, options[name])
    like = [Type((*input.shape[2:], None, 4), input.dtype)] * 2
    options |= {"variances": list(variance), "step_w": steps[0], "step_h": steps[1]}
    return tuple(g.op("prior_box", input, image, like=like, **options))


@call_rule("paddle.anchor_generator")
def _anchors(g: Builder, x: Term, **options: Any) -> Any:
    count = len(options["anchor_sizes"]) * len(options["aspect_ratios"])
    return g.op("anchor_generator", x, like=[Type((*x.shape[2:], count, 4), x.dtype)] * 2, **options)


@call_rule("vision.ops.deform_conv2d")
def _deformable(g: Builder, x: Term, offset: Term, weight: Term, bias: Any, mask: Any, **options: Any) -> Term:
    need(x.dtype == offset.dtype == weight.dtype)
    for name in ("stride", "padding", "dilation"):
        options[f"{name}s"] = list(per_axis(options.pop(name), 2, name, 0))
    like = Type((x.shape[0], weight.shape[0], *offset.shape[2:]), x.dtype)
    result = g.op("deformable_conv", x, offset, weight, mask, im2col_step=1, like=like, **options)
    return result if bias is None else result + bias.reshape([1, bias.size, 1, 1])


@call_rule("paddle.distribute_proposals")
def _distribute_as_read(g: Builder, boxes: Term, counts: Any, pixel_offset: bool, options: Any) -> Any:
    levels, restore, sizes = _distribute(g, boxes, counts, pixel_offset=pixel_offset, **options)
    return levels, sizes, restore
