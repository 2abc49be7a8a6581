import numpy as np
import paddle
import pytest
from PIL import Image

from tests.oracle import floats, ints

QUICK = ("host",)


def boxes(count, reach=20, seed=0):
    corner = floats(count, 2, low=-2, high=reach, seed=seed)
    return np.concatenate([corner, corner + floats(count, 2, low=2, high=reach, seed=seed + 1)], 1)


def test_nms(same_as_paddle):
    def program(paddle, corners, scores, labels):
        nms = paddle.vision.ops.nms
        by_class = [nms(corners, 0.1, scores, labels, [0, 2], top_k) for top_k in (None, 4)]
        return nms(corners), nms(corners, 0.2, scores), by_class

    same_as_paddle(program, boxes(40), floats(40), ints(40, high=3), grad=False)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("roi_align", {}),
        ("roi_align", {"sampling_ratio": 3, "aligned": False}),
        ("roi_pool", {}),
        ("psroi_pool", {}),
    ],
    ids=str,
)
def test_region_pooling(same_as_paddle, name, options):
    def program(paddle, x):
        regions, counts = paddle.to_tensor(boxes(35)), paddle.to_tensor([15, 20], "int32")
        return getattr(paddle.vision.ops, name)(x, regions, counts, (2, 3), 0.5, **options)

    same_as_paddle(program, floats(2, 12, 11, 13), modes=QUICK)


def test_deformable_convolution(same_as_paddle):
    def program(paddle, x, offset, mask, weight):
        layer = paddle.vision.ops.DeformConv2D(4, 6, (3, 2), groups=2)
        result = paddle.vision.ops.deform_conv2d(
            x, offset, weight, weight[:, 0, 0, 0], [2, 1], 1, [1, 2], 2, 2, mask
        )
        return result, [each.shape for each in layer.parameters()]

    inputs = floats(2, 4, 7, 6), floats(2, 24, 4, 6), floats(2, 12, 4, 6), floats(6, 2, 3, 2)
    same_as_paddle(program, *inputs, atol=1e-4, modes=QUICK)


def test_yolo_box(same_as_paddle):
    def program(paddle, x):
        size, decode = paddle.to_tensor([[90, 120], [64, 64]], "int32"), paddle.vision.ops.yolo_box
        return (
            decode(x[:, 2:], size, [10, 13, 30, 16], 3, 0.4, 16),
            decode(
                x, size, [10, 13, 30, 16], 3, 0.3, 8, False, scale_x_y=1.1, iou_aware=True, iou_aware_factor=0.4
            ),
        )

    same_as_paddle(program, floats(2, 18, 3, 4), grad=False, atol=1e-4, modes=QUICK)


def test_box_coding_and_anchors(same_as_paddle):
    def program(paddle, priors, targets, variances, offsets):
        ops, image = paddle.vision.ops, paddle.zeros([1, 3, 20, 30])
        return (
            ops.box_coder(priors, variances, targets, box_normalized=False),
            [
                ops.box_coder(priors, [0.1, 0.1, 0.2, 0.2], offsets, "decode_center_size", not axis, axis)
                for axis in (0, 1)
            ],
            ops.prior_box(image[:, :, :2, :3], image, [4.0, 6.0], [8.0, 9.0], [2.0], flip=True, clip=True),
            ops.prior_box(
                image[:, :, :2, :3], image, [4.0], [8.0], [3.0], steps=[5, 7], min_max_aspect_ratios_order=True
            ),
            ops.distribute_fpn_proposals(targets, 2, 4, 3, 9, rois_num=paddle.to_tensor([2, 5], "int32")),
        )

    inputs = boxes(3), boxes(7, seed=2), floats(3, 4, low=0.1, high=1), floats(3, 3, 4)
    same_as_paddle(program, *inputs, grad=False, modes=QUICK)


def test_nms_honours_top_k_without_categories_and_takes_no_boxes():
    import paddle

    corners, scores = paddle.to_tensor(boxes(30)), paddle.to_tensor(floats(30))
    nms = paddle.vision.ops.nms
    assert nms(corners, 0.5, scores, top_k=3).tolist() == nms(corners, 0.5, scores).tolist()[:3]
    assert nms(corners[:0], 0.5, scores[:0]).shape == [0]


def test_jpeg_files(tmp_path):
    import paddle

    Image.new("RGB", (6, 4), (200, 100, 50)).save(path := tmp_path / "flat.jpg")
    data, decode = paddle.vision.ops.read_file(path), paddle.vision.ops.decode_jpeg
    np.testing.assert_allclose(decode(data).numpy()[:, 3, 5], [200, 100, 50], atol=2)
    assert decode(data, "gray").shape == [1, 4, 6]
    with pytest.raises(ValueError, match="JPEG"):
        decode(data[5:])


def test_matrix_nms_and_proposals(same_as_paddle):
    def program(paddle, corners, scores, ratings, deltas):
        ops, anchors = paddle.vision.ops, corners[0].reshape([2, 3, 2, 4])
        proposing = ratings, deltas, paddle.to_tensor([[30.0, 25], [18, 40]]), anchors, anchors * 0 + 0.3
        return (
            ops.matrix_nms(corners, scores, 0.2, 0.3, 8, 9, return_index=True),
            ops.matrix_nms(corners, scores, 0.1, 0.4, -1, -1, True, 1.5, -1, False),
            ops.generate_proposals(*proposing, 10, 5, 0.3, 4.0, return_rois_num=True),
            ops.generate_proposals(*proposing, nms_thresh=0.7, eta=0.6, pixel_offset=True, return_rois_num=True),
        )

    inputs = (
        boxes(24, 12).reshape(2, 12, 4),
        floats(2, 3, 12, low=0, high=1),
        floats(2, 2, 2, 3),
        floats(2, 8, 2, 3),
    )
    same_as_paddle(program, *inputs, grad=False, modes=QUICK)


def test_matrix_nms_breaks_ties_as_paddle(same_as_paddle):
    def program(paddle, corners, scores):
        return [
            paddle.vision.ops.matrix_nms(corners, scores, 0.1, 0.1, *limits, return_index=True)[2]
            for limits in ((-1, -1), (5, 9), (7, -1), (-1, 4), (1, 1))
        ]

    apart = np.arange(11, dtype="float32")[None, :, None] * 9 + np.array([0, 0, 5, 5], "float32")
    same_as_paddle(program, apart, ints(1, 4, 11, high=4, dtype="float32") / 4, grad=False, modes=["host"])


def test_yolo_loss(same_as_paddle):
    def program(paddle, x):
        truth = floats(2, 9, 4, low=0.05, high=0.9) * (np.arange(9) < 8)[:, None]
        given = paddle.to_tensor(truth), paddle.to_tensor(ints(2, 9, high=3, dtype="int32"))
        head = x, *given, [6, 9, 14, 8, 18, 20], [2, 1], 3, 0.3, 8
        scores = paddle.to_tensor(floats(2, 9, low=0.2, high=1))
        return paddle.vision.ops.yolo_loss(*head), paddle.vision.ops.yolo_loss(*head, scores, False, scale_x_y=1.2)

    same_as_paddle(program, floats(2, 16, 3, 3), modes=QUICK)


def test_a_deformable_convolution_takes_weights_of_free_sizes(tmp_path):
    def convolve(x, offset, weight):
        return paddle.vision.ops.deform_conv2d(x, offset, weight, groups=2)

    inputs = [paddle.to_tensor(floats(*each)) for each in [(2, 4, 7, 6), (2, 12, 5, 5), (6, 2, 3, 2)]]
    specs = [paddle.static.InputSpec([None] * 4) for _ in inputs]
    paddle.jit.save(paddle.jit.to_static(convolve), f"{tmp_path}/model", specs)
    found = paddle.jit.load(f"{tmp_path}/model")(*inputs)
    np.testing.assert_allclose(found.numpy(), convolve(*inputs).numpy(), 1e-5, 1e-5)
