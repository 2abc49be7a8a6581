"""Each rule against eager mode, at two sizes from one export."""

import numpy as np
import paddle
import paddle.nn.functional as F
import pytest
from paddle import fft

from tests.onnx_export.exporting import check, normal


def weight(*shape):
    return paddle.to_tensor(normal(*shape, seed=1))


W, WT, B, G = weight(6, 2, 3, 3), weight(4, 3, 3, 3), weight(6), weight(4)
W1, TABLE = weight(6, 4, 3), weight(7, 3)

UNARY = """abs neg sign square trunc floor ceil round exp expm1 erf sin cos atan sinh cosh tanh asinh sigmoid isnan
isinf isfinite logical_not stanh clone"""
ACTIVATIONS = """relu relu6 hardtanh leaky_relu elu celu selu hardsigmoid hardswish silu swish mish softsign
log_sigmoid tanhshrink hardshrink softshrink thresholded_relu softplus gelu softmax log_softmax glu
swiglu normalize"""


def whole(x):
    return (x * 5).astype("int64")


def written(x):
    y, z = x.clone(), x * 2
    y[:, 1:3, ::2] = 0.5
    y[0] = z[-1]
    y[y > 1] = -1
    y[:, [0, 2]] = z[:, 1:2]
    z.add_(y).scale_(2.0)
    F.relu_(z)
    z.reshape_([0, -1])
    return y, z


SEQUENCES = {
    "unary": lambda x: [getattr(paddle, name)(x * 2) for name in UNARY.split()],
    "positive": lambda x: [
        getattr(paddle, name)(x.abs() + 1) for name in ("log", "log2", "log10", "log1p", "rsqrt")
    ],
    "activations": lambda x: [getattr(F, name)(x.mT * 4) for name in ACTIVATIONS.split()],
    "activation_options": lambda x: [
        F.gelu(x, True), F.prelu(x, G), F.softplus(x, 2, 1), F.softmax(x, 1, "float64"), paddle.softmax(x),
        F.dropout(x, 0.3, training=False, mode="downscale_in_infer"), F.hardsigmoid(x, 0.2, 0.4),
    ],
    "arithmetic": lambda x: [
        1 - x, 2 / (x + 9), x**2, 2**x, x % 0.7, x // 0.7, paddle.add(x, x, alpha=3), x.maximum(x[0]),
        x.clip(-0.5), x.clip(max=x.mean()), x.scale(2, 1, False), paddle.where(x > 0, x, 0.5), x.lerp(x * x, 0.3),
        x.masked_fill(x < 0, 2), x + x.astype("float64"), (x > 0) & ~(x >= 1) | (x == -1), x != x[0],
        paddle.atan2(x, x[0] - 0.3), x.sigmoid().logit(0.2),
    ],
    "integers": lambda x: [
        whole(x) // 3, whole(x) % -3, whole(x) / 2, whole(x) * 0.5, whole(x).clip(-2, 2), whole(x).scale(0.5, 1),
        paddle.divide(whole(x), whole(x).abs() + 2, rounding_mode="trunc"), (x > 0).sum(), (x > 0) + 1,
    ],
    "sizes": lambda x: [
        x / x.shape[2] ** 0.5, x * x.shape[0], paddle.shape(x), x.numel(), paddle.arange(x.shape[2]),
        paddle.zeros([paddle.shape(x)[0], 2]), paddle.full([x.shape[2] // 2], 3, "int32"), paddle.ones_like(x),
        paddle.linspace(0, 1, x.shape[2]), paddle.eye(x.shape[2]), x.new_zeros([x.shape[0]]),
        paddle.meshgrid(paddle.arange(x.shape[0]), paddle.arange(x.shape[2])), x.tril(1), x.triu(),
    ],
    "from_sizes": lambda x: [
        paddle.to_tensor([[x.shape[0], 2], [x.shape[2], 1]]), paddle.to_tensor([x.shape[0], 0.5]),
        x[..., :: x.shape[0]],
        paddle.scatter_nd(whole(x[0, :, :1]) % 2, x[0], [2, x.shape[2]]),
        paddle.einsum("bij,jk->bik", x[..., :4], W1[0]),
        paddle.einsum("...j,...jk,kl->l...", x[..., :4], x.mT[:, None, :4], W1[0]),
        F.affine_grid(x[:, :2, :3].reshape([-1, 2, 3]), [x.shape[0], 1, x.shape[2], 3]),
    ],
    "reshaping": lambda x: [
        x.reshape([0, -1]), x.reshape(x.shape[0], 2, 2, -1), x.flatten(0, 1), x.unflatten(1, [2, -1]), x.T, x.mT,
        x.unsqueeze([0, -1]).squeeze(0), x.transpose([2, 0, 1]), x.transpose(0, 2), x.moveaxis(0, 2),
        x.flip([0, 2]),
        x[:, :1].expand([2, -1, 3, -1]), x[:1].expand_as(x), x.tile([2, 1]), x.roll(2, 2), x.roll(-1),
        x.repeat_interleave(2, 2), x.reshape(paddle.concat([paddle.shape(x)[:1], paddle.to_tensor([-1])])),
    ],
    "joining": lambda x: [
        paddle.concat([x, x * 2], -1), paddle.stack([x, x], 1), x.split([1, -1], 2), x.chunk(2, 1), x.unbind(1),
    ],
    "indexing": lambda x: [
        x[0], x[:, -1, None], x[..., 1::2], x[..., ::-1], x[:, :, : x.shape[2] - 1], x[:, [0, 3]], x[x > 0],
        x[:, [0, 1], [2, 1]], x[[0, 1], :, [2, 1]], x[x.sum([1, 2]) > 0], x[:, x[0, :, 0].argmax()],
        paddle.slice(x, [2], [1], [100]), paddle.strided_slice(x, [1], [3], [0], [-2]), x.narrow(2, 1, 2),
        x.diagonal(1, 1, 2), x.diagonal(-1, 2, 0),
    ],
    "gathering": lambda x: [
        x.gather(x[0, :, 0].argsort(), 1), x.index_select(x[0, 0].argsort(), 2), x.gather_nd((x > 0).nonzero()),
        x.take_along_axis(x[:1].argsort(2), 2), x[0].index_sample(x[1].argsort()), x.masked_select(x[0] > 0),
        F.embedding(whole(x) % 7, TABLE, -1), F.one_hot(whole(x) % 3, 3), F.sequence_mask(whole(x) % 3),
    ],
    "scattering": lambda x: [
        x.put_along_axis(x.argmax(1, True), 9.0, 1), x.put_along_axis(x.argsort(2), x, 2, "add"),
        x[0].scatter(x[0, :2, 0].argsort(), x[1, :2]), x[0].scatter(whole(x[0, :, 0]) % 2, x[1], overwrite=False),
        x.scatter_nd_add((x > 0).nonzero(), x[x > 0]),
    ],
    "writing": written,
    "reductions": lambda x: [
        x.sum(1), x.sum(dim=[0, 2], keepdim=True), x.mean(), x.max(-1), x.min(), x.prod(1), x.logsumexp(2),
        x.var(2),
        x.std(1, False), (x > 1).any(2), (x > -1).all(), x.argmax(), x.argmin(1, True, "int32"), x.cumsum(2),
        x.topk(2), x.topk(2, 1, False), x.sort(2, True), x.norm(), x.norm(3, 1), F.cosine_similarity(x, x[:1]),
    ],
    "products": lambda x: [
        x @ x.mT, paddle.matmul(x, x, transpose_x=True), F.linear(x.mT, W1[0], G[:3]), x[0].dot(x[1]),
        paddle.einsum("bij,bkj->bik", x, x), paddle.outer(x[0, 0], G), paddle.addmm(G, x[0], x[1].T, 2.0, 0.5),
    ],
    "fourier": lambda x: [
        *map(paddle.as_real, [fft.rfft(x), fft.fft(x, 6, 1, "ortho"), fft.ifft2(x), fft.rfftn(x), fft.ihfft(x)]),
        fft.irfft(fft.rfft(x) * fft.rfft(x[:1]).conj(), x.shape[2]), fft.irfft2(fft.rfft2(x, [4, 7]), [4, 7]),
        fft.hfft(fft.fft(x, axis=1), axis=1), fft.fftshift(fft.fft2(x)).abs(), (1 / (fft.fft(x) + 9j)).angle(),
    ],
    "spectrograms": lambda x: [
        paddle.as_real(paddle.signal.stft(x.flatten(1), 8, 3, 4, G)),
        paddle.signal.stft(x.flatten(1), 6, center=False, normalized=True, onesided=False).abs(),
    ],
    "counting": lambda x: [*paddle.unique(whole(x), True, True, True), paddle.bincount(whole(x).abs().flatten())],
    "one_axis": lambda x: [
        F.conv1d(x, W1, B, 2, 1), F.max_pool1d(x, 2), F.avg_pool1d(x, 3, 2, 1), F.adaptive_avg_pool1d(x, 3),
        F.interpolate(x, scale_factor=2, mode="linear"), F.layer_norm(x.mT, [4], G, G), F.rms_norm(x.mT, [4], G),
    ],
}  # fmt: skip

IMAGES = {
    "conv": lambda x: [
        F.conv2d(x, W, B, 2, [1, 0, 2, 1], groups=2), F.conv2d(x, W, None, 2, "SAME", groups=2),
        F.conv2d(x.transpose([0, 2, 3, 1]), W, B, 1, 2, 2, 2, "NHWC"),
    ],
    "conv_transpose": lambda x: [
        F.conv2d_transpose(x, WT, B, 2, 1, 1, groups=2),
        F.conv2d_transpose(x, WT, None, 2, 1, output_size=[x.shape[2] * 2, x.shape[3] * 2 - 1]),
    ],
    "max_pool": lambda x: [
        F.max_pool2d(x, 3, 2, 1), F.max_pool2d(x, 3, 2, ceil_mode=True), F.max_pool2d(x, 2, 2, 1, ceil_mode=True),
        F.max_pool2d(x, 3, 2, "SAME"), F.adaptive_max_pool2d(x, [3, 4]), F.max_pool2d(x, 3, 2, 1, True),
    ],
    "avg_pool": lambda x: [
        F.avg_pool2d(x, 3, 2, 1), F.avg_pool2d(x, 3, 2, 1, True), F.avg_pool2d(x, 3, 2, 1, True, False),
        F.avg_pool2d(x, 3, 1, 1, exclusive=False), F.avg_pool2d(x, 3, 2, "SAME"),
        F.avg_pool2d(x, 2, divisor_override=3),
        F.adaptive_avg_pool2d(x, 1), F.adaptive_avg_pool2d(x, [3, None]),
    ],
    "resizing": lambda x: [
        F.interpolate(x, scale_factor=2), F.interpolate(x, [13, 5]), F.interpolate(x, scale_factor=1.7),
        F.interpolate(x, scale_factor=1.5, mode="bilinear"), F.interpolate(x, [5, 12], None, "bilinear", True),
        F.interpolate(x[..., :3], paddle.shape(x)[2:], mode="bilinear", align_mode=1),
        F.interpolate(x, [9, 11], mode="bicubic"), F.interpolate(x, [3, 2], mode="area"),
    ],
    "padding": lambda x: [
        *(F.pad(x, [1, 2, 0, 3], mode, 0.5) for mode in ("constant", "reflect", "replicate", "circular")),
        F.pad(x, [0, 0, 1, 0, 0, -1, 2, 2]), F.pad(x, [0, -x.shape[3] % 4, 0, 1], data_format="NHWC"),
    ],
    "rearranging": lambda x: [
        F.pixel_shuffle(x, 2), F.pixel_unshuffle(x[..., :4, :6], 2), F.channel_shuffle(x, 2), F.unfold(x, 3, 2, 1),
        F.temporal_shift(paddle.concat([x, x * 2, -x]), 3),
        F.grid_sample(x, F.affine_grid(x[:, 0, :2, :3].reshape([-1, 2, 3]), [x.shape[0], 4, 5, 3], False)),
        F.grid_sample(x, x[:, :2].transpose([0, 2, 3, 1]), padding_mode="border", align_corners=False),
    ],
    "normalization": lambda x: [
        F.batch_norm(x, G, G * G, G, G), F.group_norm(x, 2, 1e-5, G, G), F.instance_norm(x, weight=G, bias=G),
    ],
    "attention": lambda x: [
        F.scaled_dot_product_attention(*[x.transpose([0, 2, 1, 3])[..., :4]] * 3, is_causal=True),
        F.scaled_dot_product_attention(x[:, :, :4], x[:, :, :2], x[:, :, 2:4], paddle.to_tensor(np.tri(4) > 0)),
    ],
}  # fmt: skip


@pytest.mark.slow
@pytest.mark.parametrize("name", SEQUENCES)
def test_ops_on_sequences(name, tmp_path):
    check(SEQUENCES[name], tmp_path, [normal(2, 4, 5)], [normal(3, 4, 8)])


@pytest.mark.slow
@pytest.mark.parametrize("name", IMAGES)
def test_ops_on_images(name, tmp_path):
    check(IMAGES[name], tmp_path, [normal(1, 4, 7, 8)], [normal(2, 4, 10, 9)], tolerance=3e-5)


@pytest.mark.parametrize("name", ["conv", "max_pool", "avg_pool", "resizing"])
def test_windows_on_fixed_sizes(name, tmp_path):
    check(IMAGES[name], tmp_path, [normal(1, 4, 7, 8)], tolerance=3e-5)
