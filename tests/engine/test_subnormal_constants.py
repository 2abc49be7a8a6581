"""An epsilon too small for a normal float does on every path what it does in NumPy."""

import jax
import numpy as np
import paddle
import pytest

from paddle_jax import engine, interop
from paddle_jax._core.runtime import policy
from tests.engine.hard_values import array, check, report, run, tensor, wrong

PROBABILITIES = np.tile(np.array([[0.5, 0.5, 0.0], [1.0, 0.0, -0.0]], "float32"), (8, 11))


def uses(epsilon):
    return {
        "sum": lambda p: p + epsilon,
        "difference": lambda p: p - epsilon,
        "entropy": lambda p: -(p * paddle.log(p + epsilon)).sum(),
        "clipped": lambda p: p.clip(epsilon).log(),
        "chosen": lambda p: paddle.where(p > 0, p, epsilon).log2(),
        "filled": lambda p: paddle.maximum(p, paddle.full_like(p, epsilon)).log(),
        "normalised": lambda p: ((p + epsilon) / (p + epsilon).sum(1, keepdim=True)).log(),
        "ratio": lambda p: (p + epsilon) / (p.flip(1) * p + epsilon) == 1,
        "divisor": lambda p: p[:, 2::3] / (p[:, 2::3].abs().max() + epsilon),
        "root": lambda p: p * (p * p + epsilon).rsqrt(),
        "compared": lambda p: p < epsilon,
        "moved": lambda p: paddle.concat([p + epsilon, p + 1]).T[1:].log(),
        "attribute": lambda p: paddle.nn.functional.normalize(p * 0, epsilon=epsilon),
        "layer norm": lambda p: paddle.nn.functional.layer_norm(p * 0, [33], epsilon=epsilon),
    }


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "dtype", "epsilon"),
    [("compiled", "float32", 1e-40), ("to_static", "float32", 1e-38), ("compiled", "bfloat16", 1e-38)],
)  # fmt: skip
def test_results_are_those_of_the_interpreter(path, dtype, epsilon):
    inputs = [array(tensor(PROBABILITIES).astype(dtype))]
    expected, lines = run("host", uses(epsilon), inputs), []
    for name, (got,) in run(path, uses(epsilon), inputs).items():
        (want,) = expected[name]
        assert np.isfinite(want).all(), name
        ulps = 0 if name in ("sum", "difference") else 16 if dtype == "float32" else 1
        lines += report(name, wrong(got, want, ulps), got, want)
    check(lines)


@pytest.mark.slow
@pytest.mark.parametrize("as_tensor", [False, True])
def test_an_epsilon_may_become_subnormal_after_the_compile(as_tensor):
    with engine.using_mode("compiled"):
        for epsilon in (1e-8, 1e-40, 1e-30, 1e-44):
            p = paddle.to_tensor(PROBABILITIES, stop_gradient=False)
            entropy = -(p * paddle.log(p + (paddle.to_tensor([epsilon]) if as_tensor else epsilon))).sum()
            entropy.backward()
            assert entropy.item() == pytest.approx(88 * np.log(2), rel=1e-5)
            assert not np.isnan(p.grad.numpy()).any()
            assert p.grad[0, 2].item() == pytest.approx(-np.log(np.float32(epsilon)), rel=1e-6)


@pytest.mark.slow
def test_a_sum_with_labels_on_the_host_reaches_a_compiled_loop(monkeypatch):
    monkeypatch.setattr(policy.Candidate, "_would_pay", lambda job: True)
    labels = paddle.to_tensor(PROBABILITIES)
    compiled_runs = engine.stats().compiled_runs
    while engine.stats().compiled_runs == compiled_runs:
        q = paddle.to_tensor(PROBABILITIES * 0 + 0.5, stop_gradient=False)
        assert (labels * ((labels + 1e-40) / q).log()).sum().item() == pytest.approx(88 * np.log(2), rel=1e-5)
        engine.wait_for_compiler()


def test_a_float64_epsilon_keeps_a_logarithm_finite(each_engine):
    assert np.isfinite((paddle.zeros([3], "float64") + 1e-310).log().numpy()).all()


def test_under_jax_jit():
    class Logarithm(paddle.nn.Layer):
        def forward(self, p):
            return (p + 1e-40).log()

    got = jax.jit(interop.split(Logarithm())[0])({}, {}, PROBABILITIES)[0]
    np.testing.assert_allclose(got, np.log(PROBABILITIES + np.float32(1e-40)), rtol=1e-6)


@pytest.mark.parametrize("kind", ["Adam", "Adagrad", "RMSProp"])
def test_an_optimizer_leaves_a_weight_without_gradient_alone(each_engine, kind):
    weight = paddle.create_parameter([4], "float32", default_initializer=paddle.nn.initializer.Constant(1.0))
    optimizer = getattr(paddle.optimizer, kind)(0.1, epsilon=1e-38, parameters=[weight])
    (weight * 0).sum().backward()
    optimizer.step()
    np.testing.assert_array_equal(weight.numpy(), 1)


@pytest.mark.slow
def test_it_stays_above_zero_in_a_product_and_in_a_branch():
    def logarithms(p):
        shifted = p + 1e-40
        mixed = (shifted @ paddle.eye(33)).log()
        if p[0, 0] > 0:
            shifted = shifted.log() + (p + 1e-39).log()
        return mixed, shifted

    static = paddle.jit.to_static(logarithms, full_graph=True)
    with engine.using_mode("compiled"):
        results = [static(paddle.to_tensor(PROBABILITIES)) for _ in range(2)][-1]
        assert all(np.isfinite(each.numpy()).all() for each in results)
