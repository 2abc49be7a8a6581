"""Export small models with real Paddle, beside their inputs and the outputs that Paddle computes.

    python export_models.py OUT.zip [CASE ...]

With no CASE it writes every case in CASES: under Paddle 3.3.1 that gave pir.zip, and under 2.6.2
program_desc.zip. A CASE may also name a function of `paddle.vision.models`.
Every -1 in a case's shapes takes two sizes.
"""

import io
import json
import os
import pathlib
import sys
import tempfile
import zipfile

import numpy as np
import paddle
import paddle.nn.functional as F
from paddle import nn
from paddle.static import InputSpec
from paddle.vision import ops as vision

PIR = not paddle.__version__.startswith("2.")
CASES = {}


class Model(nn.Layer):
    def __init__(self, function, layers):
        super().__init__()
        self.function = function
        for name, layer in layers.items():
            setattr(self, name, layer)

    def forward(self, x, y=None):
        if y is None:
            return self.function(self, x)
        return self.function(self, x, y)


def case(*shapes, sizes=(2, 3), layers=dict):
    """A shape is a list (float32 in [-1, 1]) or a pair of a list and the bound of its int64 values."""
    if callable(shapes[0]):  # Paddle's converter applies decorators again, as case(function, *shapes)
        return shapes[0]

    def register(function):
        CASES[function.__name__] = (lambda: Model(function, layers()), shapes, sizes)
        return function

    return register


@case([-1, 4])
def activations(m, x):
    x = x * 4
    plain = [F.relu, F.relu6, F.sigmoid, F.tanh, F.swish, F.silu, F.mish, F.hardswish, F.hardsigmoid, F.gelu]
    plain += [F.selu, F.softsign, F.tanhshrink, F.log_sigmoid]
    results = [each(x) for each in plain]
    results += [F.gelu(x, True), F.leaky_relu(x, 0.2), F.elu(x, 0.7), F.celu(x, 0.7), F.softplus(x, 2, 3)]
    results += [F.hardtanh(x, -0.5, 2), F.hardshrink(x, 1.0), F.softshrink(x, 0.3), F.thresholded_relu(x, 0.4)]
    results += [F.softmax(x, 0), F.log_softmax(x), F.hardsigmoid(x, 0.2, 0.4), paddle.stanh(x, 0.5, 2.0)]
    results += [F.dropout(x, 0.3, training=False), F.dropout(x, 0.3, training=False, mode="downscale_in_infer")]
    return paddle.stack(results)


@case([-1, 4], [4])
def arithmetic(m, x, y):
    positive = x.abs() + 0.5
    plain = [paddle.exp, paddle.log, paddle.log1p, paddle.log2, paddle.sqrt, paddle.rsqrt, paddle.reciprocal]
    plain += [paddle.sin, paddle.cos, paddle.erf, paddle.square, paddle.floor, paddle.ceil, paddle.round]
    results = [each(positive) for each in plain]
    results += [x + y, x - y, x * y, y / positive, positive**y, positive**1.5, x % 0.3, 2 - x, x.sign()]
    results += [x.maximum(y), x.minimum(y), x.clip(-0.2, 0.4), x.clip(min=y.min()), paddle.atan2(x, positive)]
    results += [paddle.scale(x, 2.0, 1.0, False), paddle.add_n([x, x, positive]), paddle.where(x > y, x, -x)]
    whole = (x * 9).astype("int64")
    tests = [x < y, x <= y, x >= y, whole == 2, whole != 2, (x > 0) & (x < y), ~(x > 0), paddle.isnan(x)]
    tests += [paddle.logical_or(x > 0, x < y), paddle.logical_xor(x > 0, x < y), paddle.isfinite(x)]
    return paddle.stack(results), paddle.stack(tests), whole // 2, whole * 3 + 1, whole % 4


@case([-1, 3, 4])
def reductions(m, x):
    values, places = x.topk(2, axis=1, largest=False)
    return (
        *(x.sum(), x.sum([0, 2], keepdim=True), x.mean(-1), x.max(1), x.min(), x.prod(2), (x > 0).sum(0)),
        *((x > 0).all(1), (x > 0).any(), x.logsumexp(1), x.argmax(2), x.argmin(), x.argmax(1, True, "int32")),
        *(x.cumsum(1), x.cumsum(), x.cumprod(2), x.argsort(1, True), x.sort(2), values, places, x.amax(0)),
        *(paddle.linalg.norm(x, 2, 1), F.normalize(x, axis=2), paddle.linalg.norm(x, "fro", [1, 2]), x.var(1)),
    )


@case([-1, 4, 6], ([3], 4))
def shapes(m, x, index):
    n = paddle.shape(x)[0]
    written = x.clone()
    written[:, 1:3] = 2.0
    written[:, 0, ::2] = x[:, 1, :3]
    return (
        *(x.reshape([n, -1]), x.reshape([0, 2, -1]), x.flatten(1), x.transpose([2, 0, 1]), x.unsqueeze([0, 2])),
        *(x[:, :1].squeeze(1), x[:, 1], x[: n - 1, ::2, ::-1], x[..., -3:], x[n - 1], written, x.flip([1])),
        *(paddle.concat([x, x], 1), *x.split([1, -1, 2], 2), *x.chunk(2, 1), *x.unbind(1), *x.unstack(1)[:1]),
        *(
            x.tile([1, 2, 1]),
            x[0].expand([n * 2, -1, 6]),
            x[0, :1].expand_as(x[1]),
            x.roll(2, 2),
            x.tril(1),
            x.triu(),
        ),
        *(x.gather(index, 1), x.index_select(index, 2), F.one_hot(index, 5), x.repeat_interleave(2, 1)),
        *(x[0].gather_nd(paddle.stack([index, index], 1)), x[0].take_along_axis(index[:, None], 0)),
        *(paddle.scatter(x[0], index, x[1, :3], False), paddle.scatter_nd_add(x[0], index[:, None], x[1, :3])),
        *(x.masked_select(x > 0), paddle.nonzero(x > 0.8), x[0].index_sample(index.tile([4, 1])), x.numel()),
    )


@case([-1, 4])
def creation(m, x):
    n = paddle.shape(x)[0]
    return (
        *(paddle.full([n, 2], 1.5), paddle.zeros([2], "int32"), paddle.full_like(x, -float("inf")), x.clone()),
        *(paddle.arange(n), paddle.arange(1, 2, 0.25, "float32"), paddle.linspace(0, 1, 5), paddle.eye(2, 3)),
        *(paddle.assign(np.array([[1, 2], [3, 4]], "int64")), paddle.ones_like(x, "bool"), paddle.shape(x)),
        *(paddle.full([2], x[0, 0]), *paddle.meshgrid(x[0], x[:, 0]), paddle.to_tensor([0.5, 2.0])),
        *(x @ x.T, paddle.matmul(x, x, True), paddle.bmm(x[None], x.T[None]), paddle.einsum("ij,kj->ik", x, x)),
    )


def convolution_layers():
    return {
        "same": nn.Conv2D(2, 4, 3, 2, "SAME"),
        "depthwise": nn.Conv2D(4, 4, 3, padding=[1, 0, 2, 1], dilation=2, groups=4),
        "last": nn.Conv2D(2, 4, 3, groups=2, data_format="NHWC"),
        "up": nn.Conv2DTranspose(4, 2, 3, 2, 1, output_padding=1),
        "line": nn.Conv1D(2, 3, 3, padding=1),
        "volume": nn.Conv3D(1, 2, 2),
        "batch": nn.BatchNorm2D(4),
        "group": nn.GroupNorm(2, 4),
        "instance": nn.InstanceNorm2D(4),
        "prelu": nn.PReLU(4),
    }


@case([2, 2, -1, -1], sizes=(8, 11), layers=convolution_layers)
def convolutions(m, x):
    y = m.same(x)
    return (
        *(m.depthwise(y), m.last(x.transpose([0, 2, 3, 1])), m.up(y), m.line(x[:, :, 0]), m.volume(x[:, None])),
        *(m.batch(y), m.group(y), m.instance(y), m.prelu(y), F.max_pool2d(x, 3, 2, 1, ceil_mode=True)),
        *(F.avg_pool2d(x, 3, 2, 1), F.avg_pool2d(x, 3, 2, 1, exclusive=False), F.adaptive_avg_pool2d(x, [3, 1])),
        *(F.adaptive_max_pool2d(x, 2), *F.max_pool2d(x, 2, return_mask=True), F.max_pool1d(x[:, 0], 2)),
        *(F.avg_pool3d(x[:, None], 2), F.max_pool2d(x, 3, 2, "SAME"), F.unfold(x, 3, 2, 1)),
    )


@case([1, 4, -1, -1], sizes=(4, 6))
def segmentation(m, x):
    size = paddle.shape(x)[2:]
    small = F.interpolate(x, scale_factor=0.5, mode="bilinear")
    grid = F.affine_grid(x[:, 0, :2, :3].reshape([1, 2, 3]), [1, 1, 3, 3], align_corners=False)
    return (
        *(
            F.interpolate(small, size, mode="bilinear", align_corners=True),
            F.interpolate(x, scale_factor=[2, 1.5]),
        ),
        *(
            F.interpolate(x, [5, size[0] + 1], mode="bilinear", align_mode=1),
            F.interpolate(x, [3, 7], mode="bicubic"),
        ),
        F.interpolate(x[:, 0], [9], mode="linear", data_format="NCW"),
        F.interpolate(x[:, None], [2, 3, 3], mode="trilinear", data_format="NCDHW"),
        *(
            F.pixel_shuffle(x, 2),
            F.pixel_unshuffle(x[:, :, :2, :4].reshape([1, 4, 2, 4]), 2),
            F.channel_shuffle(x, 2),
            F.grid_sample(x, grid),
        ),
        *(
            F.pad(x, [1, 2, 0, 1], "reflect"),
            F.pad(x, [1, 0, 0, 1], value=2.0),
            F.pad(x, [0, 1, 0, 0, 1, 1, 2, 0]),
        ),
    )


@case([1, 14, 4, 4], [-1, 4], sizes=(5, 7), layers=lambda: {"deform": vision.DeformConv2D(2, 2, 1)})
def detection(m, x, corners):
    boxes = paddle.concat([corners[:, :2] + 1, corners[:, 2:] + 3.5], 1)
    count = paddle.shape(boxes)[:1].astype("int32")
    image = paddle.full([1, 2], 32, "int32")
    priors, variances = vision.prior_box(
        x, paddle.zeros([1, 3, 32, 32]), [4.0], [8.0], [2.0], flip=True, clip=True
    )
    scores = F.sigmoid(corners.T[None, :3] * 3)
    return (
        *vision.yolo_box(x, image, [4, 6, 10, 8], 2, 0.4, 8, scale_x_y=1.1),
        *(
            priors,
            variances,
            vision.roi_align(x[:, :2], boxes, count, 2),
            vision.roi_pool(x[:, :2], boxes, count, 2),
        ),
        vision.box_coder(boxes, [0.1, 0.1, 0.2, 0.2], corners[None], "decode_center_size", False),
        *(vision.nms(boxes, 0.4), m.deform(x[:, :2], x[:, 2:4], x[:, 4:5])),
        *vision.matrix_nms(boxes[None], scores, 0.3, 0.2, 4, 6, return_index=True),
    )


def multiclass_nms(boxes, scores, counts, background):
    """Detection libraries emit this op themselves; Paddle has no function for it."""
    options = {"score_threshold": 0.1, "nms_top_k": 5, "keep_top_k": 4, "nms_threshold": 0.4}
    options |= {"normalized": False, "nms_eta": 1.0, "background_label": background}
    if PIR:
        return paddle._C_ops.multiclass_nms3(boxes, scores, counts, *options.values())
    helper = paddle.base.layer_helper.LayerHelper("multiclass_nms3")
    kinds = {"Out": "float32", "Index": "int32", "NmsRoisNum": "int32"}
    outputs = {slot: helper.create_variable_for_type_inference(kind) for slot, kind in kinds.items()}
    inputs = {"BBoxes": boxes, "Scores": scores, **({} if counts is None else {"RoisNum": counts})}
    helper.append_op(type="multiclass_nms3", inputs=inputs, outputs=outputs, attrs=options)
    return tuple(outputs.values())


@case([-1, 4], [3, -1], sizes=(6, 9))
def suppression(m, corners, scores):
    boxes = paddle.concat([corners[:, :2] + 1, corners[:, 2:] + 3.5], 1)
    return multiclass_nms(paddle.stack([boxes, boxes * 2]), paddle.stack([scores, -scores]), None, 1)


@case([1, 2, 3, 3], [1, 8, 3, 3], sizes=(1,))
def proposals(m, scores, deltas):
    corners = paddle.arange(0, 36, 1, "float32").reshape([3, 3, 2, 2])
    anchors = paddle.concat([corners, corners * 2 + 9], -1)
    boxes, ratings, count = vision.generate_proposals(
        scores,
        deltas,
        paddle.full([1, 2], 70.0),
        anchors,
        paddle.full_like(anchors, 0.5),
        12,
        8,
        return_rois_num=True,
    )
    levels, order, counts = vision.distribute_fpn_proposals(boxes, 2, 3, 3, 24, rois_num=count)
    own_boxes, own_scores = paddle.stack([boxes, boxes * 0.9], 1), paddle.concat([ratings, 1.2 - ratings], 1)
    pooled = vision.psroi_pool(deltas, boxes, count, 2, 0.04) if PIR else boxes * 2  # 2.6.2 crashes on it
    return (
        boxes,
        ratings,
        count,
        *levels,
        order,
        *counts,
        pooled,
        *multiclass_nms(own_boxes, own_scores, count, -1),
    )


@case([-1, 4], ([3], 4))
def assorted(m, x, index):
    whole, square = (x * 3).astype("int64"), x[:2].reshape([2, 4])[:, :2] + paddle.eye(2) * 3
    return (
        *paddle.unique(whole, True, True, True),
        *(*x.kthvalue(2), paddle.bincount(index), paddle.diag(x[0]), paddle.diagonal(x), paddle.trace(x)),
        *(
            paddle.lerp(x, x * x, 0.3),
            paddle.logit(x, 0.1),
            paddle.addmm(x[:, :1], x, x.T, 0.5, 2.0),
            square.inverse(),
        ),
        *(paddle.put_along_axis(x[0], index[:1], x[1, :1], 0, "add"), paddle.index_add(x, index, 1, x[:, :3])),
        *(paddle.index_put(x[0], (index[:1],), x[1, :1]), x[0].repeat_interleave(whole[0].abs()), x[0].dot(x[1])),
        *(paddle.searchsorted(x[0].sort(), x[1]), paddle.crop(x, [1, 2], [1, 1]), x.mv(x[0]), paddle.fmax(x, -x)),
        *(
            F.sequence_mask(index + 1),
            F.maxout(x.reshape([-1, 4, 1, 1]), 2),
            F.label_smooth(x),
            paddle.trunc(x * 3),
        ),
        *(F.binary_cross_entropy(F.sigmoid(x), x.abs()), x.masked_fill(x > 0, 0.5), x[:, index], x[x > 0]),
    )


@case([3, 3], [3, -1])
def algebra(m, x, y):
    square, whole, linalg = x @ x.T + paddle.eye(3), (y * 9).astype("int64").abs(), paddle.linalg
    factor, z = linalg.cholesky(square), paddle.complex(y, -y * y)
    return (
        *(factor, linalg.det(x), linalg.slogdet(x), linalg.solve(square, y), linalg.matrix_power(x, 3)),
        *(
            linalg.cholesky_solve(y, factor),
            linalg.triangular_solve(factor, y, False),
            linalg.multi_dot([x, x, y]),
        ),
        *(
            linalg.svd(x)[1],
            linalg.eigh(square)[0],
            linalg.qr(x)[1].abs(),
            paddle.dist(x, x.T, 3),
            z.real(),
            z.abs(),
        ),
        *(*paddle.cummax(y, 1), *paddle.cummin(y, 0), paddle.logcumsumexp(y, 1), *paddle.mode(whole), x.median(1)),
        *(paddle.isclose(x, x.T, 0.0, 0.5), paddle.allclose(x, x.T), paddle.i0(x), paddle.tril_indices(3, 3, -1)),
        *(paddle.renorm(y, 2.0, 0, 0.5), paddle.histogram(y, 3, -1, 1), y.std(1), paddle.nansum(y, 0)),
    )


@case([2, 4, 4, -1], ([2], 4), sizes=(4, 6), layers=lambda: {"spectral": nn.SpectralNorm([2, 4], 1, 2)})
def training_heads(m, x, label):
    logits, (pooled, mask) = (
        x.mean([2, 3]) * 5,
        F.max_pool2d(x[..., :4].reshape([2, 4, 4, 4]), 2, return_mask=True),
    )
    target = F.softmax(x[:, :, 0, 0])
    return (
        *(
            F.nll_loss(F.log_softmax(logits), label),
            F.kl_div(logits, target, "sum"),
            F.smooth_l1_loss(logits, target),
        ),
        *(F.binary_cross_entropy_with_logits(logits, target), F.log_loss(target[:, :1], target[:, 1:2])),
        *(
            F.cross_entropy(logits, target, soft_label=True),
            F.local_response_norm(x[..., :4].reshape([2, 4, 4, 4]), 3),
            m.spectral(logits),
        ),
        *(F.max_unpool2d(pooled, mask, 2), F.temporal_shift(x, 2)),
        *(
            F.fold(x[:, :, :, :4].reshape([2, 16, 4]), 3, 2),
            F.rrelu(x, training=False) if PIR else -x,
            F.glu(x, 1),
        ),
    )


def raw(kind, inputs, outputs=("Out",), **attributes):
    helper = paddle.base.layer_helper.LayerHelper(kind)
    results = {slot: helper.create_variable_for_type_inference("float32") for slot in outputs}
    helper.append_op(type=kind, inputs=inputs, outputs=results, attrs=attributes)
    return results[outputs[0]]


def first_generation(m, x, y):
    """Ops and settings that only models of Paddle 1 and early 2 have."""
    one, row, corners = {"X": x}, y[0], {"align_corners": True, "interp_method": "nearest"}
    return (
        raw("elementwise_add", {"X": x, "Y": row}, axis=1),
        raw("elementwise_sub", {"X": row, "Y": x}, axis=1),
        raw("mul", {"X": x.transpose([0, 2, 3, 1]), "Y": y.T}, x_num_col_dims=3),
        raw("matmul", {"X": y, "Y": y}, transpose_X=True, alpha=0.5),
        raw("flatten2", one, ("Out", "XShape"), axis=2),
        raw("expand", one, expand_times=[1, 2, 1, 1]),
        raw("nearest_interp_v2", one, out_h=7, out_w=6, **corners),
        raw("nearest_interp", one, scale=1.5, **corners),
        raw("bilinear_interp", one, scale=1.5, align_corners=False, align_mode=0),
        raw("affine_channel", {"X": x, "Scale": row, "Bias": y[1]}, data_layout="NCHW"),
        raw("lrn", one, ("Out", "MidOut"), n=3, k=1.5, alpha=0.3),
        raw("norm", one, ("Out", "Norm"), axis=1),
        raw("pool2d", one, pooling_type="max", ksize=[2, 2], global_pooling=True),
        raw("prelu", {"X": x, "Alpha": row.reshape([1, 3, 1, 1])}, mode="channel"),
        raw("cumsum", one, axis=2, exclusive=True, reverse=True),
        raw("shuffle_channel", one, group=3),
        raw("fill_constant_batch_size_like", {"Input": x}, shape=[2, -1], value=3.0, output_dim_idx=1),
        raw("lookup_table", {"W": y, "Ids": (y > 0).astype("int64").unsqueeze(-1)}),
        raw("dropout", one, ("Out", "Mask"), is_test=True, dropout_prob=0.25),
    )


if not PIR:
    case([-1, 3, 5, 5], [2, 3])(first_generation)


def transformer_layers():
    return {"embed": nn.Embedding(7, 4, padding_idx=0), "net": nn.Transformer(4, 2, 1, 1, 6, activation="gelu")}


@case(([2, -1], 7), sizes=(3, 5), layers=transformer_layers)
def transformer(m, tokens):
    x, length = m.embed(tokens), paddle.shape(tokens)[1]
    y = m.net(x, x, tgt_mask=paddle.triu(paddle.full([length, length], -1e9), 1))
    return y, F.cross_entropy(y, tokens % 4), F.softmax_with_cross_entropy(y, (tokens % 4).unsqueeze(-1))


def recurrent_layers():
    return {
        "lstm": nn.LSTM(3, 2, 2, "bidirect"),
        "gru": nn.GRU(3, 2),
        "plain": nn.SimpleRNN(3, 2, activation="relu"),
    }


@case([2, -1, 3], sizes=(3, 5), layers=recurrent_layers)
def recurrent(m, x):
    y, (h, c) = m.lstm(x, sequence_length=paddle.to_tensor([3, 2]))
    return y, h, c, *m.gru(x), *m.plain(x)


@case([2, -1, 3], sizes=(3, 5), layers=lambda: {"rnn": nn.RNN(nn.GRUCell(3, 2))})
def cell_loop(m, x):
    return m.rnn(x)


@case([-1, 3], sizes=(2, 5))
def control_flow(m, x):
    rows, total = [], paddle.zeros([3])
    for i in range(paddle.shape(x)[0]):
        if x[i].sum() > 0:
            total = total + x[i]
        elif x[i, 0] > 0:
            total = total * 2
        else:
            total = total - 1
        rows.append(total)
    while total.abs().sum() < 20:
        total = total * 2 + 0.1
        if total[0] > 6:
            break
    return (paddle.stack(rows), paddle.concat(rows), total) if PIR else (total, total + 1)


def derivative(y, x):
    return paddle.grad(y, x, create_graph=True)[0]


@case([-1, 4, 6])
def spectra(m, x):
    half, whole = paddle.fft.rfft2(x, norm="ortho"), paddle.fft.fft(x, 5, 1)
    complexes = [half, whole, paddle.fft.ifftn(whole, axes=[1, 2], norm="forward"), paddle.fft.ihfft2(x)]
    reals = [paddle.fft.irfft2(half * half), paddle.fft.irfft(whole, 7), paddle.fft.hfft2(whole), whole.abs()]
    return [paddle.as_real(each) for each in complexes] + reals


@case([-1, 24])
def framing(m, x):
    frames = paddle.signal.frame(x, 6, 4)
    spectrum = paddle.signal.stft(x, 6, 3, normalized=True)
    return frames, paddle.signal.overlap_add(frames, 3), paddle.as_real(spectrum)


@case([-1, 1], [-1, 1], layers=lambda: {"a": nn.Linear(2, 5), "b": nn.Linear(5, 5), "c": nn.Linear(5, 2)})
def physics(m, x, y):
    x.stop_gradient = y.stop_gradient = False
    u, v = m.c(m.b(m.a(paddle.concat([x, y], 1)).tanh()).sin()).split(2, 1)
    u_x, v_y = derivative(u, x), derivative(v, y)
    u_xx = derivative(u_x, x)
    return u_x + v_y, u * u_x - u_xx - derivative(derivative(u, y), y), derivative(u_xx, x)


@case([-1, 2, 4, 4], layers=lambda: {"conv": nn.Conv2D(2, 2, 3, padding=1), "last": nn.LayerNorm(4)})
def slopes(m, x):
    x.stop_gradient = False
    y = F.max_pool2d(F.relu(m.conv(x)), 2).reshape([-1, 2, 4])
    y = F.softmax(F.gelu(m.last(y)).transpose([0, 2, 1]).flip([1]), 1)[:, 1:].unsqueeze(0).cumsum(2)
    z = paddle.stack([x.abs().sqrt().mean([1, 2]), x.exp().max([1, 3]), x.floor().sum([1, 2])]).clip(0.3)
    return derivative(y.square().sum() + (z * z.flip([0])).sum(), x)


@case([-1, 3], [3])
def curvatures(m, x, y):
    x.stop_gradient = False
    positive = x * x + 1
    terms = [F.sigmoid(x), positive.log(), positive.sqrt(), positive.rsqrt(), y / positive]
    terms += [x / positive, paddle.pow(x, 3), F.relu(x) * x.cos(), F.softplus(x), F.elu(x) * (x - y).square()]
    return [derivative(derivative(each, x), x) for each in terms]


@case([-1, 4], [3, 4])
def fake_quantized(m, x, y):
    ops, scale, zero = paddle._C_ops, paddle.full([1], 0.7), paddle.zeros([1])
    whole, scales = ops.fake_channel_wise_quantize_dequantize_abs_max(y, 8, 1, 1)
    return [
        *ops.fake_quantize_abs_max(x, 6, 0), *ops.fake_quantize_dequantize_abs_max(x, 4, 1), whole, scales,
        ops.fake_channel_wise_quantize_dequantize_abs_max(y, 4, 0, 0)[0],
        ops.fake_channel_wise_dequantize_max_abs(whole, [scales], [8], 1, 1),
        ops.fake_channel_wise_dequantize_max_abs(whole, [scales, scale], [8, 6], 1, 1),
        ops.fake_dequantize_max_abs(x, scale, 127.0),
        ops.fake_quantize_moving_average_abs_max(x, scale, zero, zero, 0.9, 8, True, 1)[0],
        ops.fake_quantize_dequantize_moving_average_abs_max(x, scale, zero, zero, 0.9, 8, True, 1)[0],
        ops.quantize_linear(y, scales, zero, zero, zero, 1, 8, -128, 127, 0, True, False)[0],
    ]  # fmt: skip


@case([-1, 2, 4, 4], [4])
def fused(m, x, y):
    ops, square = paddle._C_ops, y[:, None] * y.flip(0)
    return [
        ops.fused_softmax_mask(x, x[:, :1]),
        ops.fc(x, square, y, 3, "relu", False), ops.fc(x[:, :, 0, :2], square, None, 1, "", False),
    ]  # fmt: skip


@case([3, 3], [3, 2], sizes=(1,))
def factorizations(m, x, y):
    packed, pivots = paddle.linalg.lu(x)
    return [
        packed, pivots, *paddle.linalg.lu_unpack(packed, pivots), paddle.linalg.eigvalsh(x + x.T),
        paddle.linalg.eigvals(x).abs().sort(), paddle.linalg.svdvals(x), paddle.linalg.matrix_rank(y @ y.T),
        paddle.linalg.matrix_rank(x, 0.9), paddle.linalg.lstsq(y, x)[0],
    ]  # fmt: skip


@case([4, 3], ([6], 4), sizes=(1,))
def messages(m, x, y):
    graph, back = paddle.geometric, y.flip(0)
    return [
        graph.send_u_recv(x, y, back, "mean"), graph.send_u_recv(x, y, back, "max", 6),
        graph.segment_sum(x[y], y.sort()),
        graph.send_ue_recv(x, x[y], y, back, "mul"), graph.send_uv(x, x, y, back, "sub"),
        *paddle.text.viterbi_decode(x[None], x[:3], paddle.to_tensor([4]), False),
    ]  # fmt: skip


@case([-1, 2, 4, 6])
def statistics(m, x):
    positive, whole = x.abs() + 0.5, (x * 2).astype("int64").flatten()
    return [
        x.var(1), x.std([2, 3], False, True), paddle.polygamma(positive, 1), paddle.gammaincc(positive, x + 2),
        paddle.nanmedian(x, 2), F.lp_pool2d(positive, 2, 3, 2), F.fractional_max_pool2d(x, 3, random_u=0.3),
        *paddle.unique_consecutive(whole, True, True), paddle.reduce_as(x, x[0, 0, 0]), paddle.logspace(0, 2, 3),
        paddle.multiplex([x[0, 0], x[0, 1]], (whole[:4, None] % 2).astype("int32")),
        paddle.shard_index(whole[:, None] + 1, 4, 2, 0),
        paddle.divide(x, positive * 0.1, rounding_mode="trunc"),
        F.max_unpool3d(*F.max_pool3d(x[:, None], 2, return_mask=True), 2),
    ]  # fmt: skip


def small_net():
    return {"net": nn.Sequential(nn.Conv2D(2, 3, 3), nn.ReLU(), nn.Flatten(), nn.Linear(12, 4))}


def aware_net():
    layers = small_net()
    paddle.quantization.ImperativeQuantAware(weight_quantize_type="channel_wise_abs_max").quantize(layers["net"])
    layers["net"](paddle.uniform([4, 2, 4, 4]))
    return layers


def calibrate(prefix, executor, **options):
    """Replace a saved model by what post-training quantisation makes of it."""
    from paddle.static.quantization import PostTrainingQuantization

    folder, name = os.path.split(prefix)
    files = {"model_filename": f"{name}.pdmodel", "params_filename": f"{name}.pdiparams"}
    images = np.random.default_rng(0).uniform(-1, 1, (12, 2, 4, 4)).astype("float32")
    with paddle.static.program_guard(paddle.static.Program()):
        feed = paddle.static.data("in0", [-1, 2, 4, 4])
        loader = paddle.io.DataLoader([[each] for each in images], [feed], paddle.CPUPlace(), False, batch_size=4)
    quantizer = PostTrainingQuantization(executor, folder, data_loader=loader, **files, **options)
    quantizer.quantize()
    quantizer.save_quantized_model(folder, **files)


def applied(m, x):
    return m.net(x)


CALIBRATED = {"calibrated": {"algo": "avg"}, "calibrated_linear": {"algo": "avg", "onnx_format": True}}
for _name, _layers in {"aware": aware_net, **dict.fromkeys(CALIBRATED, small_net)}.items():
    CASES[_name] = (lambda layers=_layers: Model(applied, layers()), ([-1, 2, 4, 4],), (2, 3))

ONLY_PADDLE_2 = {"aware", *CALIBRATED}
ONLY_PADDLE_3 = {"physics", "slopes", "curvatures", "fake_quantized", "fused", "factorizations", "statistics"}


def without_call_stacks(graph):
    """Call stacks hold the writer's file paths."""
    if PIR:
        dropped = ("op_callstack", "struct_name")
        hook = lambda node: {  # noqa: E731
            key: [each for each in value if not (isinstance(each, dict) and each.get("N") in dropped)]
            if key == "A"
            else value
            for key, value in node.items()
        }
        return json.dumps(json.loads(graph, object_hook=hook), separators=(",", ":")).encode()
    description = paddle.base.proto.framework_pb2.ProgramDesc.FromString(graph)
    for attribute in (each for block in description.blocks for op in block.ops for each in op.attrs):
        if attribute.name == "op_callstack":
            del attribute.strings[:]
    return description.SerializeToString()


def export(name, archive, folder):
    vision_model = (lambda: getattr(paddle.vision.models, name)(num_classes=3), ([-1, 3, 224, 224],), (1,))
    build, shapes, sizes = CASES.get(name, vision_model)
    shapes = [each if isinstance(each, tuple) else (each, None) for each in shapes]
    random = np.random.default_rng(0)
    paddle.seed(0)
    paddle.set_device("cpu")
    model = build()
    model.eval()
    for weight in model.parameters():
        if weight.ndim == 1:
            weight.set_value(weight.numpy() + random.uniform(-0.2, 0.2, weight.shape).astype("float32"))
    specs = [
        InputSpec(shape, "int64" if bound else "float32", f"in{i}") for i, (shape, bound) in enumerate(shapes)
    ]
    prefix = str(folder / name)
    paddle.jit.save(paddle.jit.to_static(model, input_spec=specs, full_graph=True), prefix)
    paddle.enable_static()
    try:
        executor, arrays = paddle.static.Executor(), {}
        if name in CALIBRATED:
            calibrate(prefix, executor, **CALIBRATED[name])
        program, feeds, fetches = paddle.static.load_inference_model(prefix, executor)
        for run, size in enumerate(sizes):
            feed = {}
            for spec, (shape, bound) in zip(specs, shapes):
                shape = [size if each == -1 else each for each in shape]
                drawn = (
                    random.integers(0, bound, shape) if bound else random.uniform(-1, 1, shape).astype("float32")
                )
                feed[spec.name] = arrays[f"{run}.{spec.name}"] = drawn
            results = executor.run(program, {each: feed[each] for each in feeds}, fetches, return_numpy=False)
            arrays |= {f"{run}.out{i}": np.array(each) for i, each in enumerate(results)}
    finally:
        paddle.disable_static()
    np.savez(stored := io.BytesIO(), **arrays)
    archive.writestr(f"{name}.npz", stored.getvalue())
    graph = pathlib.Path(prefix + (".json" if PIR else ".pdmodel"))
    archive.writestr(graph.name, without_call_stacks(graph.read_bytes()))
    if (weights := pathlib.Path(prefix + ".pdiparams")).exists():
        archive.writestr(weights.name, weights.read_bytes())


OPTIMIZERS = {
    "sgd": lambda: paddle.optimizer.SGD(0.1, weight_decay=0.1, grad_clip=nn.ClipGradByGlobalNorm(0.5)),
    "momentum": lambda: paddle.optimizer.Momentum(0.1, 0.8, use_nesterov=True, weight_decay=0.05),
    "adamw": lambda: paddle.optimizer.AdamW(0.05, weight_decay=0.2),
}


def export_training(name, archive, folder):
    """A graph with its backward and optimizer ops, its first state, and the losses of its first steps."""
    paddle.enable_static()
    main, startup = paddle.static.Program(), paddle.static.Program()
    with paddle.static.program_guard(main, startup):
        x, shared = paddle.static.data("x", [4, 1, 3, 3]), nn.Linear(4, 4)
        y = nn.Sequential(nn.Conv2D(1, 1, 2, bias_attr=False), nn.BatchNorm2D(1), nn.Flatten(), shared)(x)
        OPTIMIZERS[name]().minimize(loss := (shared(nn.LayerNorm(4)(y).tanh()) - 1).square().mean())
    executor, feed = (
        paddle.static.Executor(),
        {"x": np.random.default_rng(0).normal(size=x.shape).astype("float32")},
    )
    executor.run(startup)
    paddle.static.save(main, prefix := str(folder / name))
    losses = [executor.run(main, feed, [loss])[0] for _ in range(4)]
    paddle.disable_static()
    np.savez(prefix + ".npz", losses=losses, **feed)
    for path in folder.glob(f"{name}.*"):
        is_graph = path.suffix in (".json", ".pdmodel")
        archive.writestr(f"training/{path.name}", (without_call_stacks if is_graph else bytes)(path.read_bytes()))


if __name__ == "__main__":
    with (
        zipfile.ZipFile(sys.argv[1], "w", zipfile.ZIP_DEFLATED) as output,
        tempfile.TemporaryDirectory() as scratch,
    ):
        left_out = ONLY_PADDLE_2 if PIR else ONLY_PADDLE_3
        for each in sys.argv[2:] or [name for name in (*CASES, *OPTIMIZERS) if name not in left_out]:
            try:
                with paddle.utils.unique_name.guard():
                    (export_training if each in OPTIMIZERS else export)(each, output, pathlib.Path(scratch))
            except Exception as error:
                print(
                    f"Paddle could not export {each}: {type(error).__name__}: {str(error).strip()[-400:]}",
                    flush=True,
                )
