"""Ops on ever-changing shapes are filled in from a template, and must equal the ones that are traced."""

import numpy as np
import paddle
import paddle.nn.functional as F
import pytest

from paddle_jax import engine
from paddle_jax._core.dispatch.op import Array, op
from paddle_jax._core.ir import kernel, templates

CASES = {
    "linear": lambda x: F.gelu(F.linear(x, x[0, :6].detach())),
    "norms": lambda x: F.layer_norm(x, 6) * x.var(1, keepdim=True) + x.mean((0, 1)) + x.std(),
    "attention": lambda x: F.scaled_dot_product_attention(*[x.unsqueeze(2)] * 3, is_causal=True),
    "loss": lambda x: F.cross_entropy(x, (x[..., 0] > 0).astype("int64"), label_smoothing=0.1),
    "rearranging": lambda x: paddle.concat([x.flip(1), x[:, 1:-2:2]], 1).roll(3, 1).flatten(0, 1).cumsum(0),
    "gathering": lambda x: x.sort(1).gather(paddle.to_tensor([1, 0, 1]), 1) + x.topk(3, 1)[0],
    "windows": lambda x: F.max_pool1d(F.conv1d(x.transpose([0, 2, 1]), x[:2, :6, :3].detach()), 2),
    "parity": lambda x: (
        x.median(1) + paddle.fft.irfft(paddle.fft.fftshift(paddle.fft.rfft(x, axis=1), 1), axis=1)[:, 0]
    ),
    "loops": lambda x: paddle.logcumsumexp(x, 1) + paddle.linalg.norm(x, axis=1, keepdim=True),
}


def derivatives(function, array):
    x = paddle.to_tensor(array, stop_gradient=False)
    y = function(x)
    (first,) = paddle.grad((y * y).sum(), x, create_graph=True)
    return [each.numpy() for each in (y, first, *paddle.grad(first.sin().sum(), x))]


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    for name, value in {"_families": {}, "_DISTINCT": 2, "_PATIENCE": 1}.items():
        monkeypatch.setattr(templates, name, value)
    monkeypatch.setattr(kernel, "cache", kernel.KernelCache())


@pytest.mark.parametrize("name", CASES)
def test_a_filled_kernel_equals_a_traced_one(name, monkeypatch):
    rng = np.random.default_rng(0)
    arrays = [rng.standard_normal((rows, length, 6)) for rows, length in [(9, 10), (11, 13), (8, 18)]]
    with engine.using_mode("host"):
        filled = [derivatives(CASES[name], each) for each in arrays][-1]
        assert any(isinstance(each, templates._FilledKernel) for each in kernel.cache.young.values())
        kernel.cache.clear()
        monkeypatch.setattr(templates, "_SMALLEST_SYMBOL", 10**9)
        for actual, expected in zip(filled, derivatives(CASES[name], arrays[-1])):
            np.testing.assert_allclose(actual, expected, 1e-9, 1e-9)


def test_new_lengths_trace_nothing_and_still_compile(monkeypatch):
    layer, rng = paddle.nn.TransformerEncoderLayer(8, 2, 16, dropout=0.0), np.random.default_rng(0)

    def gradient(length):
        x = paddle.to_tensor(rng.standard_normal((2, 40, 8), "float32")[:, :length], stop_gradient=False)
        return paddle.grad(layer(x)[:, 0, 0].sum(), x)[0].numpy()

    with engine.using_mode("host"):
        for length in (20, 21, 22):
            gradient(length)
        monkeypatch.setattr(kernel, "_trace", None)
        rng = np.random.default_rng(1)
        interpreted = gradient(33)
    with engine.using_mode("compiled"):
        rng = np.random.default_rng(1)
        np.testing.assert_allclose(gradient(33), interpreted, 1e-4, 1e-5)


@op
def _decided_by_size(x: Array, how: str) -> Array:
    size = x.shape[0]
    questions = {"parity": lambda: size % 2 == 0, "truth": lambda: not size % 3, "equal": lambda: x.shape == (16,)}
    return x * 2 if questions.get(how, lambda: size in {16, 18})() else x * 3


@pytest.mark.parametrize(
    "how, doubled",
    [("parity", {10, 12, 14, 16, 18}), ("truth", {9, 12, 15, 18}), ("equal", {16}), ("set", {16, 18})],
)
def test_a_branch_on_a_size_is_not_frozen(how, doubled):
    with engine.using_mode("host"):
        found = {size for size in range(9, 19) if _decided_by_size(paddle.ones([size]), how).numpy()[0] == 2}
    assert found == doubled


def test_sizes_that_do_not_fit_still_raise():
    for size in range(10, 16):
        assert (paddle.ones([size], requires_grad=True) + paddle.ones([size])).shape == [size]
    with pytest.raises(ValueError):
        paddle.ones([20], requires_grad=True) + paddle.ones([21])
