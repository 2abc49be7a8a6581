"""Higher derivatives and `vmap`. The kernels are compared with plain `jnp` code that JAX differentiates itself."""

import jax
import jax.numpy as jnp
import numpy as np
import pytest

import pallas_kernels as pk

pytestmark = pytest.mark.slow

WINDOWS = np.arange(0, 7, 2)[:, None] + np.arange(3)
FRAMES = np.arange(0, 4, 3)[:, None] + np.arange(6)


def plain_stft(x, window):
    return jnp.fft.rfft(x[..., FRAMES] * window).swapaxes(-1, -2)


PAIRS = {
    "max": (lambda x, _: pk.max_pool(x, 3, 2), lambda x, _: x[..., WINDOWS].max(-1)),
    "avg": (lambda x, _: pk.avg_pool(x, 3, 2), lambda x, _: x[..., WINDOWS].mean(-1)),
    "stft": (lambda x, window: pk.stft(x, 6, 3, window, center=False), plain_stft),
}


def forward_over_reverse(loss, x, window):
    return jax.jvp(jax.grad(loss, (0, 1)), (x[0], window[0]), (x[1], window[1]))


def reverse_over_reverse(loss, x, window):
    def slope(*primals):
        return sum(jnp.vdot(g, t[1]) for g, t in zip(jax.grad(loss, (0, 1))(*primals), (x, window)))

    return jax.grad(slope, (0, 1))(x[0], window[0])


def mapped_gradient(loss, x, window):
    return jax.vmap(jax.grad(loss), (2, None))(jnp.moveaxis(x, 0, 2), window[0])


def mapped_tangent(loss, x, window):
    """Only the tangent is mapped, as in `jacfwd`."""
    return jax.vmap(lambda t: jax.jvp(lambda x: loss(x, window[0]), [x[0]], [t])[1])(x)


def mapped_window(loss, x, window):
    return jax.vmap(jax.grad(loss, (0, 1)), (None, 0))(x[0], window)


@pytest.mark.parametrize(
    ("name", "transformation"),
    [
        *(
            (n, t)
            for n in PAIRS
            for t in (forward_over_reverse, reverse_over_reverse, mapped_gradient, mapped_tangent)
        ),
        ("stft", mapped_window),
    ],
)
def test_through_the_kernels(interpreted, name, transformation):
    rng = np.random.default_rng(0)
    x, window = rng.normal(size=(2, 1, 2, 9)).astype(np.float32), rng.normal(size=(2, 6)).astype(np.float32)

    def transformed(function):
        def loss(x, window):
            y = function(x, window)
            return (y.real**3 + y.real * y.imag).sum()

        return jax.tree.leaves(jax.jit(lambda *args: transformation(loss, *args))(x, window))

    for actual, expected in zip(*map(transformed, PAIRS[name]), strict=True):
        np.testing.assert_allclose(actual, expected, rtol=0, atol=1e-4 * np.abs(expected).max(), strict=True)
    assert pk.last_choices()[name if name == "stft" else f"{name}_pool"].used_kernel


@pytest.mark.parametrize("size", [2, 40])
def test_nan_and_infinity(size):
    x = np.full((1, 4, size), -np.inf, np.float32)
    x[0, 0, :2], x[0, 1, :2], x[0, 2] = (np.nan, 1), (1, np.nan), np.nan
    lowest = np.finfo(np.float32).min

    def run(x):
        gradient = jax.grad(lambda x: pk.max_pool(x, size).sum())(x)
        return pk.max_pool(x, size), gradient, *pk.max_pool(x, size, return_indices=True)

    for enabled in (True, False):
        with pk.interpret():
            pk.set_enabled(enabled)
            y, gradient, skipping, indices = jax.jit(run)(x)
            pk.set_enabled(True)
        np.testing.assert_array_equal(y.ravel(), [np.nan, np.nan, np.nan, lowest])
        np.testing.assert_array_equal(gradient, 0)
        np.testing.assert_array_equal(skipping.ravel(), [1, 1, lowest, lowest])
        np.testing.assert_array_equal(indices.ravel(), [1, 0, -1, -1])
