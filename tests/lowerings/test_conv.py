import jax
import numpy as np
import pytest
from jax import lax

from paddle_jax._lowerings import conv_choice as lowering
from paddle_jax._lowerings.conv import conv, conv_transpose

# name: batch, inputs, outputs, groups, then (size, kernel, stride, dilation, low, high) for each axis
CASES = {
    "general": (2, 3, 4, 1, (6, 3, 1, 1, 1, 1), (5, 2, 1, 2, 0, 1)),
    "strided": (2, 3, 4, 1, (7, 3, 2, 1, 1, 0), (8, 2, 3, 1, 0, 2)),
    "pointwise": (2, 3, 4, 1, (4, 1, 1, 1, 0, 0), (3, 1, 1, 1, 0, 0)),
    "strided_pointwise": (2, 3, 4, 1, (5, 1, 2, 1, 0, 0), (4, 1, 2, 1, 1, 0)),
    "tiling": (2, 3, 4, 1, (7, 2, 2, 1, 0, 0), (8, 3, 3, 1, 1, 1)),
    "axis_by_axis": (2, 2, 3, 1, (7, 4, 2, 1, 2, 1), (5, 3, 1, 1, 1, 1)),
    "one_channel": (3, 1, 3, 1, (5, 3, 1, 1, 1, 1), (6, 2, 2, 1, 0, 1)),
    "tiny_image": (1, 3, 8, 1, (2, 3, 1, 1, 1, 1), (1, 3, 1, 1, 1, 1)),
    "only_padding": (2, 2, 3, 1, (1, 2, 1, 4, 2, 2)),
    "few_outputs": (2, 8, 2, 2, (4, 3, 1, 1, 1, 0), (5, 2, 1, 2, 3, 1)),
    "grouped": (2, 4, 6, 2, (6, 3, 2, 1, 1, 1)),
    "depthwise": (2, 3, 3, 3, (5, 3, 1, 2, 2, 1), (6, 2, 2, 1, 1, 0)),
    "multiplier": (2, 2, 6, 2, (7, 3, 2, 1, 1, 1)),
    "volume": (1, 2, 3, 1, (3, 2, 1, 1, 1, 0), (4, 1, 2, 1, 0, 0), (4, 2, 1, 2, 0, 1)),
    "long_kernel": (2, 2, 3, 1, (80, 70, 3, 1, 2, 0)),
    "long_depthwise": (1, 2, 2, 2, (140, 130, 1, 1, 0, 0)),
}


@pytest.fixture(autouse=True)
def x64():
    with jax.enable_x64(True), jax.default_matmul_precision("highest"):
        yield


def random_case(seed):
    rng = np.random.default_rng(seed)
    groups, axes = int(rng.integers(1, 4)), []
    for _ in range(rng.integers(1, 4)):
        kernel, stride, dilation = (int(n) for n in rng.integers(1, [4, 4, 3]))
        low, high = (int(n) for n in rng.integers(0, 4, 2))
        size = max(1, dilation * (kernel - 1) + 1 - low - high) + int(rng.integers(4))
        axes.append((size, kernel, stride, dilation, low, high))
    return (
        int(rng.integers(1, 4)),
        groups * int(rng.integers(1, 5)),
        groups * int(rng.integers(1, 4)),
        groups,
        *axes,
    )


def prepare(case, dtype="float64", channels_last=False):
    """Arguments, our options, and XLA's convolution."""
    batch, inputs, outputs, groups, *axes = case
    sizes, kernel, strides, dilation, low, high = zip(*axes)
    padding = tuple(zip(low, high))
    rng = np.random.default_rng(0)
    x = rng.standard_normal((batch, *sizes, inputs) if channels_last else (batch, inputs, *sizes))
    weight = rng.standard_normal((outputs, inputs // groups, *kernel))
    spatial = "xyz"[: len(axes)]
    image = f"N{spatial}C" if channels_last else f"NC{spatial}"

    def reference(x, weight):
        numbers = (image, f"OI{spatial}", image)
        return lax.conv_general_dilated(x, weight, strides, padding, None, dilation, numbers, groups)

    options = {"strides": strides, "padding": padding, "dilation": dilation, "groups": groups}
    return x.astype(dtype), weight.astype(dtype), options | {"channels_last": channels_last}, reference


def derivatives(function, order):
    """The value, its gradients along a fixed cotangent, and so on."""

    def run(*arguments):
        results, pull = jax.vjp(lambda *a: derivatives(function, order - 1)(*a), *arguments)
        rng = np.random.default_rng(order)
        return [*results, *pull([rng.standard_normal(r.shape).astype(r.dtype) for r in results])]

    return run if order else lambda *arguments: [function(*arguments)]


def assert_same(function, reference, arguments, order, tolerance=1e-10):
    both = jax.jit(lambda *a: [derivatives(f, order)(*a) for f in (function, reference)])
    compiled = both.lower(*arguments).compile({"xla_backend_optimization_level": 0})
    for got, expected in zip(*compiled(*arguments), strict=True):
        np.testing.assert_allclose(got, expected, rtol=tolerance, atol=tolerance, strict=True)


def check_conv(case, order, dtype="float64", channels_last=False, platform="cpu"):
    x, weight, options, reference = prepare(case, dtype, channels_last)
    tolerance = 1e-10 if dtype == "float64" else 1e-4
    assert_same(lambda *a: conv(*a, **options, platform=platform), reference, (x, weight), order, tolerance)


def check_transpose(case, order, channels_last=False, platform="cpu"):
    x, weight, options, forward = prepare(case, channels_last=channels_last)
    y = np.random.default_rng(1).standard_normal(jax.eval_shape(forward, x, weight).shape)
    extra = [(n + low + high - d * (k - 1) - 1) % s for n, k, s, d, low, high in case[4:]]

    def ours(y, weight):
        return conv_transpose(y, weight, **options, output_padding=extra, platform=platform)

    assert_same(ours, lambda y, weight: jax.vjp(lambda x: forward(x, weight), x)[1](y)[0], (y, weight), order)


@pytest.mark.parametrize("name", CASES)
def test_value_and_gradients(name):
    check_conv(CASES[name], order=1)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["grouped", "multiplier"])
def test_second_derivatives(name):
    check_conv(CASES[name], order=2)
    check_transpose(CASES[name], order=2)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_random_shapes(seed):
    (check_conv if seed % 2 else check_transpose)(random_case(seed), order=1, channels_last=seed % 4 < 2)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["general", "strided", "depthwise"])
def test_batches_too_large_for_the_cache(name, monkeypatch):
    monkeypatch.setattr(lowering, "_CACHED_BYTES", 3500 if name == "general" else 1)
    check_conv((5, *CASES[name][1:]), order=1, dtype="float32")


@pytest.mark.slow
@pytest.mark.parametrize("check", [check_conv, check_transpose])
def test_few_channels_go_batch_last(check, monkeypatch):
    for other in ("Native", "Mirrored", "Patches"):
        monkeypatch.setattr(lowering.forms, other, None)
    check((9, 4, 2, 1, (9, 3, 2, 1, 1, 0), (8, 3, 2, 2, 2, 1)), order=2, channels_last=check is check_conv)
    for name in ("general", "axis_by_axis", "one_channel", "only_padding", "volume"):
        check((8, *CASES[name][1:]), order=1)


def test_other_platforms():
    check_conv(CASES["grouped"], order=1, platform="gpu")
    check_transpose(CASES["few_outputs"], order=1, channels_last=True, platform="gpu")
    check_transpose(CASES["strided"], order=0, platform="gpu")


@pytest.mark.parametrize("dtype", ["float16", "bfloat16"])
def test_half_precision_accumulates_in_float32(dtype):
    x, weight, options, reference = prepare(CASES["multiplier"], jax.numpy.dtype(dtype))
    got = jax.jit(lambda *a: conv(*a, **options, platform="cpu"))(x, weight)
    assert got.dtype == dtype
    expected = reference(x.astype("float64"), weight.astype("float64"))
    np.testing.assert_allclose(np.asarray(got, "float64"), expected, rtol=float(jax.numpy.finfo(dtype).eps))


def test_empty_batch():
    x, weight, options, reference = prepare((0, *CASES["general"][1:]))
    assert conv(x, weight, **options, platform="cpu").shape == reference(x, weight).shape


def test_mismatched_channels_raise():
    x, weight, options, _ = prepare(CASES["general"])
    with pytest.raises(ValueError, match="feature"):
        conv(x[:, :2], weight, **options, platform="cpu")
