import jax
import jax.numpy as jnp
import numpy as np
import pytest

from paddle_jax._lowerings.norm import batch_norm, layer_norm

rng = np.random.default_rng(0)


@pytest.fixture(autouse=True)
def x64():
    with jax.enable_x64(True):
        yield


def textbook(x, scale, bias, axes):
    mean, variance = x.mean(axes, keepdims=True), x.var(axes, keepdims=True)
    return (x - mean) / (variance + 1e-3) ** 0.5 * scale + bias, mean.ravel(), variance.ravel()


def assert_same_to_second_order(function, reference, arguments):
    def summary(f):
        def first(*a):
            return sum(jnp.sin(result).sum() for result in jax.tree.leaves(f(*a)))

        def second(*a):
            return sum(jnp.sin(gradient).sum() for gradient in jax.grad(first, (0, 1, 2))(*a))

        results = jax.jit(lambda *a: (f(*a), jax.grad(first, (0, 1, 2))(*a), jax.grad(second, (0, 1, 2))(*a)))
        return jax.tree.leaves(results(*arguments))

    for got, expected in zip(summary(function), summary(reference), strict=True):
        np.testing.assert_allclose(got, expected, rtol=1e-9, atol=1e-9, strict=True)


@pytest.mark.slow
@pytest.mark.parametrize(("shape", "axis", "axes"), [((4, 3, 2, 5), 1, (0, 2, 3)), ((6, 3), -1, (0,))])
def test_batch_norm(shape, axis, axes):
    def reference(x, scale, bias):
        return textbook(x, jnp.expand_dims(scale, axes), jnp.expand_dims(bias, axes), axes)

    arguments = rng.normal(size=shape), rng.normal(size=3), rng.normal(size=3)
    assert_same_to_second_order(lambda *a: batch_norm(*a, axis=axis, epsilon=1e-3), reference, arguments)


@pytest.mark.slow
def test_layer_norm():
    def reference(x, scale, bias):
        return textbook(x, scale.reshape(2, 5), bias.reshape(2, 5), (1, 2))[0]

    arguments = rng.normal(size=(3, 2, 5)), rng.normal(size=10), rng.normal(size=10)
    assert_same_to_second_order(lambda *a: layer_norm(*a, begin_axis=-2, epsilon=1e-3), reference, arguments)


@pytest.mark.slow
@pytest.mark.parametrize(("dtype", "center", "tolerance"), [("float32", 1e5, 1e-4), ("float16", 1e3, 4e-3)])
def test_a_large_mean_costs_no_accuracy(dtype, center, tolerance):
    x = rng.normal(center, 1, (4096, 2)).astype(dtype)
    y, mean, variance = jax.jit(lambda x: batch_norm(x, None, None, axis=1, epsilon=1e-3))(x)
    rows = jax.jit(lambda x: layer_norm(x.T, None, None, begin_axis=1, epsilon=1e-3).T)(x)
    assert (y.dtype, rows.dtype, mean.dtype, variance.dtype) == (dtype, dtype, "float32", "float32")
    expected = textbook(x.astype("float64"), 1, 0, 0)
    for got, wanted in zip((y, mean, variance, rows), (*expected, expected[0])):
        np.testing.assert_allclose(got, wanted, rtol=tolerance, atol=tolerance)


def test_equal_values_have_no_variance():
    y, _, variance = batch_norm(np.full((999, 1), 12345.678, "float32"), None, None, axis=1, epsilon=1e-5)
    assert 0 <= variance[0] < 1e-9
    np.testing.assert_allclose(y, 0, atol=1e-4)
