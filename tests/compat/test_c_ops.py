"""Kernels called by their C++ signatures."""

import itertools

import numpy as np
import paddle
import pytest
from numpy.testing import assert_allclose
from paddle import _C_ops, _legacy_C_ops, to_tensor

from tests.oracle import floats, ints

QUICK = {"modes": ("host",)}
BOXES = np.sort(floats(1, 6, 2, 2, low=0, high=200), 2).reshape(1, 6, 4)


def test_kernels_with_their_own_signatures(same_as_paddle):
    def case(paddle, x, vector, labels):
        ops, running = paddle._C_ops, [paddle.zeros([3]), paddle.ones([3])]
        return (
            ops.argsort(x, 1, True, False),
            ops.layer_norm(x, vector, vector, 1e-3, 1),
            ops.batch_norm(x, *running, vector, vector, False, 0.8, 1e-3, "NCHW", False, False)[:5],
            ops.cross_entropy_with_softmax(x, labels, False, True, True, 1, -1),
            ops.squared_l2_norm(x),
            ops.scale(ops.matmul(x, x, True, False), 2.0, 1.0, False),
            ops.sum(x, [1], None, True),
            ops.topk(x, 2, -1, False, True),
            ops.embedding(labels, x, -1, False),
        )

    same_as_paddle(case, floats(4, 3), floats(3), ints(4, 1, high=3), grad=False, **QUICK)


def test_gradient_kernels(same_as_paddle):
    def case(paddle, x, y, index):
        ops = paddle._C_ops
        return (
            ops.matmul_grad(x, y, y[:, :3], False, True),
            ops.swiglu_grad(x, y, x),
            ops.swiglu_grad(x, None, y[:, :2])[0],
            ops.reshape_grad(x, y.flatten()),
            ops.gather_grad(x, index[:, 0], y, 0),
            ops.topk_grad(x, index, y[:, :1], 1, -1, True, True),
            ops.put_along_axis_grad(x, index, y[:, :1], x, y, 1, "add", True),
        )

    same_as_paddle(case, floats(3, 4), floats(3, 4, seed=1), ints(3, 1, high=3), grad=False, **QUICK)


def test_the_kernels_of_paddles_own_layers(same_as_paddle):
    def case(paddle, x, weight, vector):
        ops, start, state = paddle._C_ops, paddle.zeros([1, 4, 1]), paddle.zeros([0], "uint8")
        weights, running = [weight, weight[:, :1].clone(), vector, vector], [paddle.zeros([4]), paddle.ones([4])]
        out, _, last = ops.rnn(x, [start, start], weights, None, state, 0.0, False, 3, 1, 1, "LSTM", 0, True)
        normalized = ops.spectral_norm(weight, vector, x[0, 0], 0, 2, 1e-12)
        batch = ops.sync_batch_norm_ if hasattr(paddle, "explain") else ops.batch_norm  # Paddle's needs a GPU
        return (
            out,
            last,
            normalized,
            batch(x, *running, vector, vector, False, 0.8, 1e-3, "NCHW", False, False)[:3],
        )

    same_as_paddle(case, floats(2, 4, 3), floats(4, 3), floats(4), grad=False, **QUICK)


def test_detection_kernels(same_as_paddle):
    def case(paddle, boxes, scores):
        ops, cells, spread = paddle._C_ops, paddle.ones([1, 1, 2, 3]), [0.1, 0.1, 0.2, 0.2]
        image = paddle.ones([1, 3, 20, 30])
        return (
            ops.box_coder(boxes[0], None, boxes[0, :2], "encode_center_size", False, 0, spread),
            ops.prior_box(cells, image, [4.0], [8.0], [2.0], spread, True, False, 0.0, 0.0, 0.5, True),
            ops.distribute_fpn_proposals(boxes[0], paddle.to_tensor([6], "int32"), 2, 3, 3, 64, True),
            ops.matrix_nms(boxes, scores, 0.1, 5, 4, 0.2, True, 2.0, -1, False),
            ops.multiclass_nms3(boxes, scores, None, 0.1, 5, 4, 0.3, False, 1.0, -1),
        )

    same_as_paddle(case, BOXES, floats(1, 2, 6, low=0, high=1), grad=False, **QUICK)


def _detection_calls(paddle, boxes, scores, image):
    """Each kernel's old name, inputs, attributes and outputs."""
    counts, cells, spread = paddle.to_tensor([6], "int32"), image[:, :, :2, :3], [0.1, 0.1, 0.2, 0.2]
    size, regions = paddle.to_tensor([[200.0, 150.0]]), {"X": image, "ROIs": boxes[0], "RoisNum": counts}
    pooled = {"pooled_height": 2, "pooled_width": 1, "spatial_scale": 0.03}
    ranked = {"score_threshold": 0.1, "nms_top_k": 5, "keep_top_k": 4, "normalized": False, "background_label": -1}
    anchors = {"anchor_sizes": [32.0], "aspect_ratios": [0.5, 2.0], "variances": spread, "stride": [16.0, 16.0]}
    priors = {"min_sizes": [4.0], "aspect_ratios": [2.0], "variances": spread, "flip": True, "clip": False}
    proposals = {"pre_nms_topN": 5, "post_nms_topN": 3, "nms_thresh": 0.5, "min_size": 0.1, "eta": 1.0}
    return [
        ("anchor_generator", {"Input": cells}, anchors, "Anchors Variances"),
        ("prior_box", {"Input": cells, "Image": image}, priors, "Boxes Variances"),
        ("multiclass_nms3", {"BBoxes": boxes, "Scores": scores, "RoisNum": None}, ranked, "Out Index NmsRoisNum"),
        (
            "matrix_nms",
            {"BBoxes": boxes, "Scores": scores},
            {**ranked, "post_threshold": 0.2},
            "Out Index RoisNum",
        ),
        ("roi_align", regions, {**pooled, "sampling_ratio": 2}, "Out"),
        ("psroi_pool", regions, {**pooled, "output_channels": 3}, "Out"),
        (
            "box_coder",
            {"PriorBox": boxes[0], "PriorBoxVar": None, "TargetBox": boxes[0, :2]},
            {"box_normalized": False, "variance": spread},
            "OutputBox",
        ),
        (
            "yolo_box",
            {"X": image, "ImgSize": size.astype("int32")},
            {"anchors": [10, 13], "class_num": 1, "conf_thresh": 0.4, "downsample_ratio": 8},
            "Boxes Scores",
        ),
        (
            "generate_proposals_v2",
            {
                "Scores": cells[:, :1],
                "BboxDeltas": cells[:, 1:5],
                "ImShape": size,
                "Anchors": boxes[0],
                "Variances": paddle.ones([6, 4]),
            },
            proposals,
            "RpnRois RpnRoiProbs RpnRoisNum",
        ),
    ]


def _legacy_detection(paddle, *tensors):
    return [
        getattr(paddle._legacy_C_ops, name)(*inputs.values(), *itertools.chain(*attributes.items()))
        for name, inputs, attributes, _ in _detection_calls(paddle, *tensors)
    ]


DETECTION_INPUTS = BOXES, floats(1, 2, 6, low=0, high=1), floats(1, 6, 6, 6)


def test_legacy_detection_kernels(same_as_paddle):
    def case(paddle, boxes, scores, image):
        counts, levels = paddle.to_tensor([6], "int32"), ("min_level", 2, "max_level", 3, "refer_level", 3)
        return (
            _legacy_detection(paddle, boxes, scores, image),
            paddle._legacy_C_ops.distribute_fpn_proposals(boxes[0], counts, 2, 2, *levels, "refer_scale", 64),
            paddle._C_ops.roi_align(image, boxes[0], counts, 2, 1, 0.03, -1, True),
            paddle._C_ops.roi_pool(image, boxes[0], counts, 2, 1, 0.03),
            paddle._C_ops.nms(boxes[0], 0.2),
        )

    same_as_paddle(case, *DETECTION_INPUTS, grad=False, **QUICK)


@pytest.mark.slow
def test_ops_appended_by_name_are_exported(tmp_path):
    def appended(boxes, scores, image):
        results = []
        for name, inputs, attributes, slots in _detection_calls(paddle, boxes, scores, image):
            helper = paddle.base.layer_helper.LayerHelper(name)
            outputs = {slot: helper.create_variable_for_type_inference("float32") for slot in slots.split()}
            helper.append_op(type=name, inputs=inputs, outputs=outputs, attrs=attributes)
            results += [each + 0 for each in outputs.values()]
        return results

    tensors = list(map(to_tensor, DETECTION_INPUTS))
    paddle.jit.save(appended, str(tmp_path / "model"), tensors)
    wanted = paddle.utils.flatten(_legacy_detection(paddle, *tensors))
    for got, want in zip(paddle.jit.load(str(tmp_path / "model"))(*tensors), wanted, strict=True):
        assert got.dtype == want.dtype
        assert_allclose(got.numpy(), want.numpy(), 1e-5, 1e-5)


def test_an_attribute_that_a_kernel_lacks_is_not_dropped():
    with pytest.raises(NotImplementedError, match="colour"):
        _legacy_C_ops.nms(to_tensor(BOXES[0]), "colour", 1)


def test_the_anchors_are_those_of_faster_r_cnn():
    anchors, spread = _C_ops.anchor_generator(paddle.ones([1, 1, 2, 3]), [128, 256], [0.5, 2], [1] * 4, [16, 16])
    first = [[-84, -40, 99, 55], [-176, -88, 191, 103], [-36, -80, 51, 95], [-80, -168, 95, 183]]
    assert anchors[0, 0].tolist() == first and spread.shape == [2, 3, 4, 4]
    assert (anchors[1, 2] - anchors[0, 0]).tolist() == [[32, 16, 32, 16]] * 4


def test_legacy_kernels(same_as_paddle):
    def case(paddle, x):
        ops, parts, buffer = paddle._legacy_C_ops, [x.clone(), x[0].clone()], paddle.zeros([9])
        ops.coalesce_tensor(parts, parts, buffer, "copy_data", True, "use_align", False, "dtype", legacy_dtype)
        buffer.scale_(2.0)
        rounded = ops.fake_channel_wise_quantize_dequantize_abs_max(
            x, paddle.zeros([2, 3]), paddle.zeros([3]), "bit_length", 4, "quant_axis", 1
        )
        return ops.argsort(x, "axis", 0, "descending", True), parts, buffer, rounded

    legacy_dtype = paddle.core.VarDesc.VarType.FP32
    same_as_paddle(case, floats(2, 3), grad=False, **QUICK)


def leaves(*arrays):
    return [to_tensor(each, stop_gradient=False) for each in arrays]


def all_close(got, want):
    for pair in zip(got, want, strict=True):
        assert_allclose(*(each.numpy() for each in pair), rtol=1e-4, atol=1e-5)


@pytest.fixture
def interpreted():
    from paddle_jax import engine

    with engine.using_mode("host"):
        yield


def test_attention_gradients_repeat_the_dropout_and_add_up_over_blocks_of_keys(interpreted):
    q, k, v = qkv = leaves(*(floats(1, 4, 2, 8, seed=seed) for seed in range(3)))
    seed = to_tensor(floats(1, 4, 2, 8, seed=3))
    out, _, lse, key = _C_ops.flash_attn(*qkv, None, None, 0.3, True, False, False, "")
    all_close(_C_ops.flash_attn_grad(*qkv, out, lse, key, None, seed, 0.3, True), paddle.grad(out, qkv, seed))

    out, lse = _C_ops.flash_attn_v3(*qkv, None, None, None, None, 0.5, False, -1, -1, 0.0, 1, False, False, 0)
    first, second = (
        _C_ops.flash_attn_v3_grad(q, k[:, part], v[:, part], out, lse, seed, 0.5, False, -1, -1, 0.0, 0)
        for part in (slice(1), slice(1, 4))
    )
    joined = [first[0] + second[0], *(paddle.concat(pair, 1) for pair in zip(first[1:], second[1:]))]
    all_close(joined, paddle.grad(out, qkv, seed))

    bounds = to_tensor([[[[0], [2], [4], [4]]]], "int32")  # the first query sees nothing
    out, lse = paddle.nn.functional.flashmask_attention(*qkv, bounds, causal=True, return_softmax_lse=True)
    got = _C_ops.flashmask_attention_grad(*qkv, bounds, out, lse, None, seed, 0.0, True)
    all_close(got, paddle.grad(out, qkv, seed))


def test_gradient_kernels_of_fused_functions_agree_with_backward(interpreted):
    x, gates, weight, bias = leaves(floats(5, 2), floats(5, 3, low=0.1, high=1), floats(2, 2), floats(2))
    seed = to_tensor(floats(5, 2, seed=1))
    y, inverse = _C_ops.fused_rms_norm_ext(x, bias, 1e-3)
    all_close(_C_ops.fused_rms_norm_ext_grad(x, bias, inverse, seed, 1e-3), paddle.grad(y, [x, bias], seed))

    total = paddle.ones([2, 2])
    _, of_bias = _C_ops.fused_linear_param_grad_add(x, seed, total, None, True, True)
    all_close([total - 1, of_bias], paddle.grad(x @ weight + bias, [weight, bias], seed))

    rows, weights, places, _, experts = _C_ops.moe_gate_dispatch(x, gates, None, 2, 2, True)
    want = paddle.grad(_C_ops.moe_combine(rows, weights, places.T), [x, gates], seed)
    of_rows, terms = _C_ops.moe_combine_grad(rows, weights, places.T, seed)
    all_close(_C_ops.moe_gate_dispatch_grad(weights, places, experts, of_rows, terms.sum(-1), 2, 2, True), want)

    loss, tokens, shares = _C_ops.cal_aux_loss(gates, to_tensor([1, 4, 5]), None, None, 3, True, 2, 1e-6)
    all_close(
        [_C_ops.cal_aux_loss_grad(gates, tokens, shares, to_tensor(1.0), 3, True, 2)], paddle.grad(loss, gates)
    )


def test_coalesced_parameters_train_as_one(each_engine):
    layer, flat, flat_gradient = paddle.nn.Linear(2, 2), paddle.zeros([6]), paddle.zeros([6])
    layer(paddle.ones([1, 2])).sum().backward()
    before = layer.bias.numpy()
    for parts, buffer in ((layer.parameters(), flat), ([p.grad for p in layer.parameters()], flat_gradient)):
        _legacy_C_ops.coalesce_tensor(parts, parts, buffer, "copy_data", True, "use_align", False)
    layer(paddle.ones([1, 2])).sum().backward()
    assert flat_gradient.tolist() == [2] * 6
    paddle.optimizer.SGD(0.5, layer.parameters()).step()
    assert_allclose(flat[4:].numpy(), before - 1)
