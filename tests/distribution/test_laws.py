"""Samples and formulas against SciPy, and what Paddle has wrong or lacks."""

import warnings

import numpy as np
import paddle
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from paddle import distribution as D
from scipy import stats

from paddle_jax import engine

DRAWS = 20_000


def wide(value, trained=False):
    return paddle.to_tensor(value, "float64", stop_gradient=not trained)


@pytest.fixture(autouse=True)
def seeded_on_the_interpreter():
    paddle.seed(0)
    with engine.using_mode("host"):
        yield


CONTINUOUS = {
    "normal": (lambda: D.Normal(1.0, 2.0), stats.norm(1, 2)),
    "uniform": (lambda: D.Uniform(-1.0, 2.0), stats.uniform(-1, 3)),
    "cauchy": (lambda: D.Cauchy(1.0, 2.0), stats.cauchy(1, 2)),
    "laplace": (lambda: D.Laplace(1.0, 2.0), stats.laplace(1, 2)),
    "gumbel": (lambda: D.Gumbel(1.0, 2.0), stats.gumbel_r(1, 2)),
    "t": (lambda: D.StudentT(2.5, 1.0, 2.0), stats.t(2.5, 1, 2)),
    "lognormal": (lambda: D.LogNormal(0.0, 0.5), stats.lognorm(0.5)),
    "exponential": (lambda: D.Exponential(2.0), stats.expon(scale=0.5)),
    "small gamma": (lambda: D.Gamma(0.1, 2.0), stats.gamma(0.1, scale=0.5)),
    "large gamma": (lambda: D.Gamma(300.0, 2.0), stats.gamma(300, scale=0.5)),
    "chi2": (lambda: D.Chi2(3.0), stats.chi2(3)),
    "beta": (lambda: D.Beta(0.4, 2.0), stats.beta(0.4, 2)),
    "continuous bernoulli": (lambda: D.ContinuousBernoulli(0.2), stats.truncexpon(np.log(4), scale=1 / np.log(4))),
}


@pytest.mark.parametrize("name", CONTINUOUS)
def test_continuous_samples(name):
    make, law = CONTINUOUS[name]
    assert stats.kstest(make().sample([DRAWS]).numpy().ravel(), law.cdf).pvalue > 1e-3


def assert_counts_follow(drawn, law):
    edges = np.unique(law.ppf(np.linspace(0.002, 0.998, 30)))
    expected = np.diff([0, *law.cdf(edges), 1]) * len(drawn)
    seen = np.bincount(np.searchsorted(edges, drawn), minlength=len(expected))
    assert not seen[expected == 0].any()
    assert stats.chisquare(seen[expected > 0], expected[expected > 0]).pvalue > 1e-3


@pytest.mark.slow
def test_count_samples():
    rates = [0.3, 9.9, 10.0, 47.0, 1e6]
    for rate, drawn in zip(rates, D.Poisson(wide(rates)).sample([DRAWS]).numpy().T):
        assert_counts_follow(drawn, stats.poisson(rate))
    trials, chances = [3, 19, 20, 100, 10**7, 10**7], [0.6, 0.5, 0.5, 0.85, 0.3, 2e-7]
    for n, p, drawn in zip(trials, chances, D.Binomial(wide(trials), wide(chances)).sample([DRAWS]).numpy().T):
        assert_counts_follow(drawn, stats.binom(n, p))
    assert_counts_follow(D.Geometric(0.2).sample([DRAWS]).numpy(), stats.geom(0.2, loc=-1))
    assert_counts_follow(D.Bernoulli(0.2).sample([DRAWS]).numpy(), stats.bernoulli(0.2))
    assert_counts_follow((D.Bernoulli(0.2).rsample([DRAWS], 0.1) > 0).numpy(), stats.bernoulli(0.2))


def test_samples_at_the_ends_of_the_parameters():
    assert D.Binomial(wide([0, 50, 50]), wide([0.5, 0, 1])).sample().tolist() == [0, 0, 50]
    np.testing.assert_array_equal(D.Poisson(wide([0, -1, np.nan])).sample().numpy(), [0, np.nan, np.nan])
    tiny = D.Dirichlet(paddle.full([3], 1e-4))
    drawn = tiny.sample([100])
    np.testing.assert_allclose(drawn.sum(-1).numpy(), 1, rtol=1e-5)
    assert tiny.log_prob(drawn).isfinite().all()


@pytest.mark.slow
def test_category_samples():
    probs = np.array([[0.1, 0.0, 0.5, 0.15, 0.25], [0.3, 0.3, 0.2, 0.2, 0.0]])
    counts = D.Multinomial(40, wide(probs * 3)).sample([DRAWS]).numpy()
    assert (counts.sum(-1) == 40).all() and not counts[:, probs == 0].any()
    for p, drawn in zip(probs[probs > 0], counts[:, probs > 0].T):
        assert_counts_follow(drawn, stats.binom(40, p))
    masked = D.Categorical(wide(probs).log())
    np.testing.assert_allclose(np.eye(5)[masked.sample([DRAWS]).numpy()].mean(0), probs, atol=0.012)
    np.testing.assert_allclose(masked.entropy().numpy(), stats.entropy(probs, axis=1))
    assert masked.sample().shape == [2]


def test_matrix_samples():
    covariance = np.array([[2.0, -0.6], [-0.6, 0.5]])
    drawn = D.MultivariateNormal(wide([1, 2]), wide(covariance)).sample([DRAWS]).numpy()
    np.testing.assert_allclose(np.cov(drawn.T), covariance, atol=0.05)
    factors = D.LKJCholesky(4, 2.0).sample([DRAWS]).numpy()
    correlations = factors @ factors.swapaxes(1, 2)
    np.testing.assert_allclose(np.diagonal(correlations, 0, 1, 2), 1, atol=1e-5)
    assert not np.triu(factors, 1).any()
    for row, column in ((1, 0), (3, 0), (3, 2)):
        assert stats.kstest(correlations[:, row, column], stats.beta(3, 3, -1, 2).cdf).pvalue > 1e-3


def test_a_seed_argument_fixes_the_sample():
    normal = D.Normal(0.0, 1.0)
    drawn = normal.sample([DRAWS], seed=3).numpy()
    np.testing.assert_array_equal(drawn, normal.sample([DRAWS], seed=3).numpy())
    assert stats.kstest(drawn, stats.norm.cdf).pvalue > 1e-3
    assert D.Normal(1j, 1.0).sample([DRAWS], seed=3).numpy().var() == pytest.approx(1, abs=0.03)


def test_a_gamma_sample_moves_with_its_quantile():
    shapes = np.array([0.02, 0.02, 0.02, 0.5, 3.0, 80.0])
    concentration = wide(shapes, trained=True)
    drawn = D.Gamma(concentration, wide(1.0)).rsample()
    drawn.sum().backward()
    quantile = stats.gamma.cdf(drawn.numpy(), shapes)
    above, below = (stats.gamma.ppf(quantile, shapes * factor) for factor in (1 + 1e-6, 1 - 1e-6))
    np.testing.assert_allclose(concentration.grad.numpy(), (above - below) / (2e-6 * shapes), rtol=1e-4)


@pytest.mark.slow
@pytest.mark.parametrize("kind", [D.Normal, D.Uniform, D.Laplace, D.Gumbel, D.LogNormal, D.Beta])
def test_reparameterised_gradients_are_those_of_the_mean(kind):
    parameters = [wide(0.3, trained=True), wide(0.6, trained=True)]
    estimated = paddle.grad(kind(*parameters).rsample([DRAWS]).mean(), parameters)
    exact = paddle.grad(kind(*parameters).mean * 1 + 0 * parameters[1], parameters)
    np.testing.assert_allclose(list(map(float, estimated)), list(map(float, exact)), rtol=0.06, atol=0.03)


def draw_each(rate):
    return D.Gamma(rate, rate).rsample([4]) + D.Poisson(rate).sample([4]) + D.Binomial(30, rate / 50).sample([4])


@pytest.mark.slow
def test_samples_follow_the_seed_on_every_path_and_read_no_value():
    rate, results, static = wide([2.0, 30.0]), [], paddle.jit.to_static(draw_each, full_graph=True)
    with warnings.catch_warnings():
        warnings.simplefilter("error", paddle.jit.EagerFallbackWarning)
        for mode, function in (("immediate", draw_each), ("compiled", static)):
            paddle.seed(5)
            with engine.using_mode(mode):
                results.append([function(rate).numpy() for _ in range(2)])
    np.testing.assert_allclose(*results)
    assert (results[0][0] != results[0][1]).all()


@pytest.mark.slow
def test_a_program_samples_for_any_batch_size():
    paddle.enable_static()
    try:
        with paddle.static.program_guard(paddle.static.Program()):
            x = paddle.static.data("x", [None, 3])
            laws = [D.Normal(x, x), D.Gamma(x, x), D.Categorical(x)]
            fetches = [each.sample([2]) for each in laws] + [laws[0].entropy()]
            for rows in (1, 5):
                results = paddle.static.Executor().run(
                    feed={"x": np.ones((rows, 3), "float32")}, fetch_list=fetches
                )
                assert {each.shape[:2] for each in results[: len(laws)]} == {(2, rows)}
                np.testing.assert_allclose(results[len(laws)], np.full((rows, 3), stats.norm.entropy()), rtol=1e-6)
    finally:
        paddle.disable_static()


@pytest.mark.slow
@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.integers(1, 5000), st.floats(0.001, 0.999), st.floats(0.01, 0.99))
def test_sums_over_counts(n, p, q):
    k = np.arange(12_000)

    def divergence(first, second):
        mass = first.pmf(k)
        return mass[mass > 0] @ (first.logpmf(k[mass > 0]) - second.logpmf(k[mass > 0]))

    binomial = D.Binomial(n, wide(p))
    pairs = [
        (binomial.entropy(), stats.entropy(stats.binom.pmf(k, n, p))),
        (D.Poisson(wide(n * p)).entropy(), stats.entropy(stats.poisson.pmf(k, n * p))),
        (binomial.kl_divergence(D.Binomial(n + 3, wide(q))), divergence(stats.binom(n, p), stats.binom(n + 3, q))),
        (D.Geometric(wide(q)).kl_divergence(D.Geometric(wide(p))), divergence(stats.geom(q), stats.geom(p))),
    ]
    for got, want in pairs:
        assert float(got) == pytest.approx(want, rel=1e-6, abs=1e-8)


@pytest.mark.parametrize("p", [0.5, 0.4995, 0.502, 0.9])
def test_continuous_bernoulli_near_and_far_from_a_half(p):
    x = (np.arange(100_000) + 0.5) / 100_000
    density = p**x * (1 - p) ** (1 - x)
    density /= density.mean()
    law, mean = D.ContinuousBernoulli(p), (density * x).mean()
    got = [law.mean, law.variance, law.entropy(), law.cdf(0.25), law.icdf(law.cdf(0.25))]
    want = [
        mean,
        (density * (x - mean) ** 2).mean(),
        -(density * np.log(density)).mean(),
        density[:25_000].mean() / 4,
    ]
    np.testing.assert_allclose(list(map(float, got)), [*want, 0.25], atol=1e-6)


def test_impossible_events_and_missing_moments():
    assert D.Poisson(0.0).log_prob(paddle.to_tensor([0, 1])).tolist() == [0, -np.inf]
    assert float(D.Poisson(0.0).entropy()) == 0 and float(D.Binomial(3, 0.5).prob(paddle.to_tensor(4))) == 0
    assert float(D.kl_divergence(D.Binomial(4, 0.5), D.Binomial(3, 0.5))) == np.inf
    assert D.kl_divergence(D.Uniform(0, [1, 3]), D.Uniform(0, 2)).tolist() == pytest.approx([np.log(2), np.inf])
    np.testing.assert_array_equal(D.StudentT([1.0, 2.0, 4.0], 0.0, 1.0).variance.numpy(), [np.nan, np.inf, 2])
    assert float(D.Geometric(0.5).stddev) == pytest.approx(2**0.5)


def test_a_shared_scale_counts_for_each_element_of_an_event():
    x, base = wide([0.1, 0.2, 0.3]), D.Independent(D.Normal(wide([0, 0, 0]), wide(1)), 1)
    doubled = D.AffineTransform(wide(0), wide(2))(base)
    assert float(doubled.log_prob(x)) == pytest.approx(stats.norm.logpdf(x.numpy(), 0, 2).sum())
    assert float(D.kl_divergence(base, D.Independent(D.Normal(x, wide(1)), 1))) == pytest.approx(0.07)


def test_stacked_transforms():
    stack, x = (
        D.StackTransform([D.ExpTransform(), D.AffineTransform(wide(0), wide(2))], -1),
        wide([[0.5, 1.0]] * 3),
    )
    np.testing.assert_allclose(stack.inverse(stack(x)).numpy(), x.numpy())
    np.testing.assert_allclose(stack.forward_log_det_jacobian(x).numpy(), [[0.5, np.log(2)]] * 3)
    want = stats.lognorm.logpdf(0.5, 1) + stats.norm.logpdf(1, 0, 2)
    np.testing.assert_allclose(stack(D.Normal(wide([0, 0]), wide(1))).log_prob(x).numpy(), [want] * 3)


def test_the_gradient_for_a_precision_matrix():
    precision, x = wide([[2.0, 0.5], [0.5, 1.0]], trained=True), np.array([0.3, -1.0])
    D.MultivariateNormal(wide([0, 0]), precision_matrix=precision).log_prob(wide(x)).backward()
    want = np.linalg.inv(precision.numpy()) - np.outer(x, x)
    np.testing.assert_allclose((precision.grad + precision.grad.T).numpy(), want)


class Waiting(D.ExponentialFamily):
    _mean_carrier_measure = 0

    def __init__(self, rate):
        self.rate = rate
        super().__init__(rate.shape)

    @property
    def _natural_parameters(self):
        return (-self.rate,)

    def _log_normalizer(self, x):
        return -paddle.log(-x)


def test_an_exponential_family_gets_entropy_and_divergence():
    rate, other = wide([0.5, 2.0], trained=True), wide([1.0, 3.0])
    got, want = (
        kind(rate).entropy() + D.kl_divergence(kind(rate), kind(other)) for kind in (Waiting, D.Exponential)
    )
    np.testing.assert_allclose(got.numpy(), want.numpy())
    np.testing.assert_allclose(*(paddle.grad(each.sum(), rate)[0].numpy() for each in (got, want)))
    for kind in (D.Beta, D.Gamma):
        p, q = kind(other, other + 1), kind(other * 2, other)
        np.testing.assert_allclose(D.kl._kl_expfamily_expfamily(p, q).numpy(), p.kl_divergence(q).numpy())


def test_the_nearest_rule_wins():
    class Own(D.Normal):
        pass

    own = Own(0.0, 1.0)
    D.register_kl(Own, D.Normal)(lambda p, q: "left")
    D.register_kl(D.Normal, Own)(lambda p, q: "right")
    assert D.kl_divergence(D.Normal(0.0, 1.0), own) == "right"
    with pytest.warns(RuntimeWarning, match=r"register_kl\(Own, Own\)"):
        assert D.kl_divergence(own, own) == "left"


def test_constraints_and_variables():
    from paddle.distribution import constraint, variable
    from paddle.distribution.gumbel import Gumbel

    x = wide([[0.25, 0.75], [-1, np.nan]])
    assert Gumbel is D.Gumbel and constraint.simplex(x).tolist() == [True, False]
    assert constraint.Range(0, 0.5).check(x).tolist() == [[True, False], [False, False]]
    assert variable.Independent(variable.real, 1).constraint(x).tolist() == [True, False]
    assert variable.Stack([variable.Positive(), variable.Real()]).constraint(x).tolist() == [
        [True] * 2,
        [True, False],
    ]
