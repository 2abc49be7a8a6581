"""The NumPy rules against XLA, on JAX functions and their gradients."""

import jax
import jax.numpy as jnp
import numpy as np
import paddle
import pytest
import scipy.special
from jax import lax

from paddle_jax import engine
from paddle_jax._core.backends.host import Interpreter, rules
from paddle_jax._core.ir.routine import from_jaxpr
from paddle_jax._core.ir.value import quietly
from tests.oracle import floats, ints


def doubled_past_nine(start):
    return lax.while_loop(lambda value: value < 9, lambda value: value * 2, start)


ROWS = np.array([3, 0, 0, -1, 7])
CASES = {
    "elementwise": lambda x: jax.nn.gelu(x, False) * jnp.tanh(x) / (1 + x**2) + jax.nn.sigmoid(x) ** x - x**-3,
    "rounding": lambda x: lax.round(x * 2) + jnp.round(x) + jnp.floor(x) % 3 + (x * 1e10).astype("int32") // -7,
    "integers": lambda x: lax.div((x * 9).astype("int32"), np.int32(-2)) ^ ((x * 9).astype("int32") >> 1),
    "reductions": lambda x: x.max(1) + x.prod(1) + x.sum((0, 1)) + x.argmin(1) + (x > 0).any(1),
    "cumulative": lambda x: lax.cumsum(x, 1, True) + lax.cummax(x, 0) + lax.cumprod(x, 2),
    "sorting": lambda x: jnp.sort(x, 1)[..., :2] + lax.top_k(jnp.round(x), 2)[1] + jnp.argsort(-x, 0)[..., 1:],
    "padding": lambda x: lax.pad(x, np.float32(2), [(1, -1, 1), (-2, 0, 0), (0, 2, 2)]),
    "joining": lambda x: jnp.stack([*jnp.split(jnp.tile(x[::-1], (1, 2, 1)), 2, 1), x], 1),
    "windows": lambda x: lax.dynamic_update_slice(x, lax.dynamic_slice(x, (9, 1, 0), (2, 2, 2)), (1, 9, 1)),
    "gather": lambda x: x[ROWS, 1:3, ROWS % 3] + jnp.take(x, ROWS, 1, fill_value=2)[0, :, :2],
    "gather_windows": lambda x: jax.vmap(lambda i: lax.dynamic_slice(x, (i, 1, i), (2, 3, 2)))(ROWS),
    "gather_window_outside": lambda x: lax.gather(
        x, np.array([3]), lax.GatherDimensionNumbers((0, 1, 2), (), (0,)), (2, 5, 3), mode="fill", fill_value=7
    ) + x[:2],
    "gather_batched": lambda x: jnp.take_along_axis(x, ints(4, 2, 3, high=5), 1),
    "scatter": lambda x: x.at[ROWS].add(x[0]).at[:, ROWS[:2], 1].set(x[:, :2, 0]).at[ROWS, 0].max(x[0]),
    "dot": lambda x: jnp.einsum("abc,dbc->bda", x, x[::-2]),
    "fft": lambda x: jnp.fft.irfft(jnp.fft.rfft(x, axis=1) ** 2, 5, 1) + jnp.abs(jnp.fft.fft2(x)),
    "scan": lambda x: lax.scan(lambda c, row: (jnp.tanh(c * row + x[0]), c), x[1], x, reverse=True)[1],
    "cond": lambda x: lax.cond(x.sum() > 0, jnp.sin, jnp.cos, x),
    "while": lambda x: jax.vmap(doubled_past_nine)(lax.stop_gradient(x[0, 0] ** 2)),
    "pooling": lambda x: sum(
        lax.reduce_window(x, start, combine, (2, 3, 1), (1, 2, 1), [(1, 0), (1, 2), (0, 0)])
        for start, combine in [(0.0, lax.add), (-np.inf, lax.max), (np.inf, lax.min)]
    ),
    "pooling_dilated": lambda x: lax.reduce_window(
        x, 0.0, lax.add, (2, 2, 1), (1, 2, 1), "VALID", (2, 1, 1), (1, 2, 1)
    ),
    "pooling_tangents": lambda x: jax.jvp(
        lambda y: lax.reduce_window(y, -np.inf, lax.max, (2, 2, 2), (2, 1, 1), "SAME"), [x], [x * x]
    )[1],
    "special": lambda x: lax.bessel_i0e(x) + lax.bessel_i1e(x) + lax.polygamma(np.float32(2), 3 + x),
    "incomplete_gamma": lambda x: lax.igamma(np.float32(2), abs(x)) * lax.igammac(np.float32(0.5), abs(x)),
    "searching": lambda x: jnp.searchsorted(np.float32([-np.inf, -1, 0, 1, np.nan]), jnp.sqrt(x) - x.round()) + x,
    "checkpoint": lambda x: jax.checkpoint(lambda y: jnp.tanh(y) * y)(x) + jnp.sinc(x),
    "nothing_reduced": lambda x: jnp.tanh(lax.reduce_max(lax.stop_gradient(x[:0]), (0,))) * x,
    "top_along_an_axis": lambda x: lax.top_k(x, 2, axis=1)[0],
    "bfloat16": lambda x: (x.astype("bfloat16") * 2).astype("float32"),
}  # fmt: skip


def check(function, *arguments):
    def with_gradients(*arrays):
        result = function(*arrays)
        return result, *jax.grad(lambda *a: jnp.sin(function(*a).astype("float32")).sum(), range(len(arrays)))(
            *arrays
        )

    with jax.enable_x64(True):
        routine = from_jaxpr(jax.make_jaxpr(with_gradients)(*arguments))
        want = jax.jit(with_gradients)(*arguments)
    for got, expected in zip(quietly(Interpreter(routine), arguments), want, strict=True):
        assert (got.dtype, got.shape) == (expected.dtype, expected.shape)
        np.testing.assert_allclose(got, expected, rtol=2e-3, atol=2e-4)


@pytest.fixture(autouse=True)
def no_help_from_jax(monkeypatch):
    monkeypatch.setattr(rules, "through_jax", lambda each: pytest.fail(f"no rule for {each.primitive}"))


@pytest.mark.slow
@pytest.mark.parametrize("name", CASES)
def test_primitives(name):
    check(CASES[name], floats(4, 5, 3, low=0.5, high=2) * np.sign(floats(4, 5, 3)))


def decompositions(x):
    square, linalg = x[..., :3, :], jnp.linalg
    positive = square @ square.mT.conj() + jnp.eye(3, dtype=x.dtype)
    packed, swaps, order = lax.linalg.lu(x)
    return [
        linalg.cholesky(positive), linalg.cholesky(-positive), linalg.solve(square, x.mT), linalg.inv(0 * square),
        packed, swaps, order, lax.linalg.lu_pivots_to_permutation(swaps, 5), linalg.slogdet(square), linalg.qr(x),
        linalg.qr(x.mT), linalg.qr(x, "complete"), linalg.svd(x), linalg.svd(x.mT, False), linalg.svdvals(x),
        linalg.svdvals(x / 0), linalg.eigh(positive), linalg.eig(square), linalg.eigvals(square),
        linalg.qr(x[..., :0], "complete"), lax.linalg.lu(x[..., :0]), linalg.svdvals(x[:0]),
        lax.linalg.triangular_solve(square, x, transpose_a=True, conjugate_a=True, unit_diagonal=True),
        lax.linalg.triangular_solve(square, x.mT, left_side=True, lower=True, conjugate_a=True),
    ]  # fmt: skip


@pytest.mark.slow
@pytest.mark.parametrize("dtype", ["float32", "complex128"])
def test_linear_algebra_has_the_signs_and_order_of_xla(dtype):
    x = (floats(2, 5, 3) + (1j * floats(2, 5, 3, seed=1) if "complex" in dtype else 0)).astype(dtype)
    with jax.enable_x64(True):
        routine, want = from_jaxpr(jax.make_jaxpr(decompositions)(x)), jax.jit(decompositions)(x)
    for got, expected in zip(quietly(Interpreter(routine), [x]), jax.tree.leaves(want), strict=True):
        np.testing.assert_allclose(got, np.asarray(expected), rtol=1e-3, atol=1e-4, strict=True)


@pytest.mark.slow
def test_the_slope_of_the_incomplete_gamma_function():
    a = np.geomspace(1e-3, 1e3, 25)[:, None] * np.ones(9)
    x = np.maximum(a + np.sqrt(a) * np.linspace(-6, 10, 9), a * np.geomspace(1e-9, 0.1, 9))
    with jax.enable_x64(True):
        routine, want = from_jaxpr(jax.make_jaxpr(lax.igamma_grad_a)(a, x)), lax.igamma_grad_a(a, x)
    np.testing.assert_allclose(quietly(Interpreter(routine), [a, x])[0], want, rtol=1e-7)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_convolutions(seed):
    rng = np.random.default_rng(seed)
    rank, groups = int(rng.integers(1, 4)), int(rng.integers(1, 3))
    strides, spread, dilation = (rng.integers(1, 3, rank).tolist() for _ in range(3))
    padding = [tuple(pair) for pair in rng.integers(-1, 3, (rank, 2)).tolist()]

    def convolve(x, w):
        return lax.conv_general_dilated(x, w, strides, padding, spread, dilation, feature_group_count=groups)

    check(convolve, floats(2, 2 * groups, *[6] * rank) / 3, floats(3 * groups, 2, *[2] * rank) / 3)


def test_erf_of_a_large_array():
    x = np.concatenate([np.linspace(-9, 9, 70_001), [1e-20, 1e30, -np.inf, np.nan]]).astype("float32")
    with engine.using_mode("host"):
        np.testing.assert_allclose(paddle.erf(paddle.to_tensor(x)), scipy.special.erf(x.astype("float64")), 4e-7)


def test_a_kernel_without_a_rule_of_its_own_runs_its_twin():
    x = floats(2, 20)
    frames = np.lib.stride_tricks.sliding_window_view(x, 8, 1)[:, ::3]
    with engine.using_mode("host"):
        found = paddle.signal.stft(paddle.to_tensor(x), 8, 3, center=False).numpy()
    np.testing.assert_allclose(found, np.fft.rfft(frames).swapaxes(1, 2), atol=1e-5, strict=True)
