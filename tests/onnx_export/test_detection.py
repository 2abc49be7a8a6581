"""Detection heads, which are checked against eager mode."""

import numpy as np
import paddle
import pytest
from paddle.vision import ops

from paddle_jax.static import _catalog, _paddle_graphs  # noqa: F401
from tests.onnx_export.exporting import assert_same, check, eager, normal, run, session_of


def boxes(count, seed=0):
    corners = np.abs(normal(count, 4, seed=seed)) * 2
    return np.concatenate([corners[:, :2], corners[:, :2] + corners[:, 2:] + 2], 1)


def test_yolo_box(tmp_path):
    def decode(x, sizes):
        return ops.yolo_box(x, sizes, [10, 13, 16, 30], 2, 0.4, 8, scale_x_y=1.1, iou_aware=True)

    cases = [[normal(n, 16, n + 1, n + 2), np.int32([[48, 64]] * n)] for n in (1, 2)]
    check(decode, tmp_path, *cases, tolerance=1e-4)


def test_box_coder(tmp_path):
    def both_ways(priors, targets):
        offsets = ops.box_coder(priors, [0.1, 0.1, 0.2, 0.2], targets, box_normalized=False)
        return offsets, ops.box_coder(priors, None, offsets * 0.1, "decode_center_size")

    check(both_ways, tmp_path, [boxes(3), boxes(2)], [boxes(5), boxes(4)], tolerance=1e-4)


def test_prior_box(tmp_path):
    def anchors(x, image):
        return ops.prior_box(x, image, [4.0], [9.0], [2.0], flip=True, clip=True)

    check(
        anchors, tmp_path, [normal(1, 1, 2, 3), normal(1, 3, 16, 24)], [normal(1, 1, 3, 5), normal(1, 3, 20, 40)]
    )


def test_nms(tmp_path):
    def suppress(corners, scores, labels):
        return ops.nms(corners, 0.3), ops.nms(corners, 0.2, scores, labels, [0, 2], top_k=4)

    check(suppress, tmp_path, *([boxes(n), normal(n), np.arange(n) % 3] for n in (9, 30)))


def as_program(op, arrays, *args, outputs=1, **kwargs):
    """A Program of one op, as a graph from Paddle gives it: with no inferred types."""
    program = paddle.static.Program()
    block = program.global_block()
    program.feeds = [block.create_var(None, [-1, *a.shape[1:]], a.dtype, is_data=True) for a in arrays]
    program.fetches = [block.create_var() for _ in range(outputs)]
    block.append(op, [*program.feeds, *args], kwargs, program.fetches)
    return program


def check_op(op, arrays, *args, outputs=1, **kwargs):
    session = session_of(paddle.onnx.program_to_onnx(as_program(op, arrays, *args, outputs=outputs, **kwargs), {}))
    assert_same(run(session, arrays), eager(lambda *given: _catalog.find(op)(*given, *args, **kwargs), arrays))


@pytest.mark.parametrize(("samples", "aligned"), [(-1, True), (2, False)])
def test_roi_align(samples, aligned):
    check_op(
        "vision.ops.roi_align", [normal(2, 3, 6, 7), boxes(5), np.int32([2, 3])], (2, 3), 0.5, samples, aligned
    )


@pytest.mark.parametrize(("threshold", "limit"), [(0.1, 5), (0.1, -1), (9.0, 5)])
def test_multiclass_nms(threshold, limit):
    arrays = [np.stack([boxes(20), boxes(20, seed=1)]), normal(2, 3, 20)]
    options = {"score_threshold": threshold, "nms_top_k": 6, "keep_top_k": limit, "background_label": 1}
    options["normalized"] = limit > 0
    check_op("paddle.multiclass_nms", arrays, None, outputs=3, **options)


@pytest.mark.parametrize("limit", [4, -1])
def test_multiclass_nms_with_boxes_for_each_class(limit):
    arrays = [boxes(60).reshape(20, 3, 4), normal(20, 3), np.int32([8, 0, 12])]
    options = {"score_threshold": 0.1, "nms_top_k": 4, "keep_top_k": limit, "background_label": 1}
    check_op("paddle.multiclass_nms", arrays, outputs=3, **options)


@pytest.mark.parametrize(("gaussian", "limit"), [(False, 6), (True, -1)])
def test_matrix_nms(gaussian, limit, tmp_path):
    def suppress(corners, scores):
        return ops.matrix_nms(corners, scores, 0.2, 0.3, limit, limit, gaussian, 2.0, 1, gaussian, True)

    cases = [
        [boxes(n * m).reshape(n, m, 4), normal(n, 3, m) - low] for n, m, low in ((1, 9, 0), (3, 20, 0), (2, 4, 9))
    ]
    check(suppress, tmp_path, *cases)


def test_a_declared_squeeze_of_an_unknown_size():
    check_op("squeeze", [normal(1)], [0])
