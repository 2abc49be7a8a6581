"""Values, shapes, dtypes and gradients against Paddle's."""

import numpy as np
import pytest

from tests.oracle import floats, ints

HOST = ("host",)
REAL, POSITIVE = floats(2, 3), floats(2, 3, low=0.6, high=3)
CHANCE = floats(2, 3, low=0.1, high=0.9)
SIMPLEX = CHANCE / CHANCE.sum(-1, keepdims=True)
COUNTS = ints(2, 3, high=5).astype("float32")

# The parameters, a value, and the members besides `log_prob` and `entropy` that Paddle has right.
CASES = {
    "Normal": ((REAL, POSITIVE), CHANCE, "mean variance probs kl"),
    "LogNormal": ((REAL, CHANCE), POSITIVE, "mean variance probs kl"),
    "Uniform": ((-POSITIVE, POSITIVE), CHANCE / 2, "probs"),
    "Cauchy": ((REAL, POSITIVE[0]), CHANCE, "cdf kl"),
    "Laplace": ((REAL, POSITIVE[0]), CHANCE, "mean variance stddev cdf icdf kl"),
    "Gumbel": ((REAL, POSITIVE), CHANCE, "mean variance stddev cdf"),
    "StudentT": ((POSITIVE + 1, REAL[0], CHANCE), REAL, "mean"),
    "Exponential": ((POSITIVE,), CHANCE, "mean variance cdf icdf kl"),
    "Gamma": ((POSITIVE, CHANCE), POSITIVE[0], "mean variance kl"),
    "Chi2": ((POSITIVE,), CHANCE, "mean variance kl"),
    "Beta": ((POSITIVE, POSITIVE[0]), CHANCE, "mean variance kl"),
    "Dirichlet": ((POSITIVE,), SIMPLEX, "mean variance kl"),
    "Bernoulli": ((CHANCE,), COUNTS % 2, "mean variance cdf kl"),
    "ContinuousBernoulli": ((CHANCE / 3,), CHANCE, "mean variance cdf icdf kl"),
    "Poisson": ((POSITIVE,), COUNTS, "mean variance kl"),
}


def members(paddle, p, q, value, names):
    results = [list(p.batch_shape), list(p.event_shape), p.sample([4]).shape, str(p.sample([4]).dtype)]
    for name in ["log_prob", "entropy", *names.split()]:
        if name == "kl":
            results.append(paddle.distribution.kl_divergence(p, q))
        else:
            member = getattr(p, name)
            results.append(member() if name == "entropy" else member(value) if callable(member) else member)
    return results


@pytest.mark.parametrize("name", CASES)
def test_members(same_as_paddle, name):
    parameters, value, names = CASES[name]

    def run(paddle, *given):
        kind = getattr(paddle.distribution, name)
        other = kind(*[each * 0.8 for each in given])
        return members(paddle, kind(*given), other, paddle.to_tensor(value), names)

    grad = name not in ("Cauchy", "Laplace", "Bernoulli", "Poisson")  # Paddle's backward fails on these cases
    same_as_paddle(run, *parameters, grad=grad, modes=HOST, rtol=1e-3, atol=1e-4)


def test_counts(same_as_paddle):
    def run(paddle, probs):
        D, counts = paddle.distribution, paddle.to_tensor(COUNTS.astype("float64"))
        geometric, multinomial = D.Geometric(probs), D.Multinomial(7, probs)
        return [
            members(paddle, D.Binomial(6, probs), D.Binomial(6, probs / 2), counts, "mean variance prob kl"),
            members(paddle, multinomial, None, counts, "mean variance prob"),
            [geometric.mean, geometric.entropy(), geometric.pmf(2), geometric.log_pmf(counts), geometric.cdf(3)],
        ]

    same_as_paddle(run, CHANCE.astype("float64"), grad=False, modes=HOST)


def test_categorical_reads_its_logits_in_two_ways(same_as_paddle):
    def run(paddle, logits, vector, matrix):
        Categorical = paddle.distribution.Categorical
        rows, one = Categorical(logits), Categorical(logits[0])
        return [
            [rows.probs(vector), rows.log_prob(matrix), rows.entropy(), rows.kl_divergence(one)],
            [one.probs(matrix), one.prob(vector), one.entropy(), one.kl_divergence(Categorical(logits[1]))],
            [rows.sample([4, 5]).shape, one.sample([1]).shape, str(one.sample([1]).dtype)],
        ]

    same_as_paddle(run, POSITIVE, ints(4, high=3), ints(2, 2, high=3))


@pytest.mark.parametrize("form", ["covariance_matrix", "precision_matrix", "scale_tril"])
def test_multivariate_normal(same_as_paddle, form):
    def run(paddle, loc, root):
        matrix = root @ root.T + paddle.eye(3)
        matrix = paddle.tril(matrix) if form == "scale_tril" else matrix
        p, q = (paddle.distribution.MultivariateNormal(loc * k, **{form: matrix * k}) for k in (1, 2))
        return [*members(paddle, p, q, paddle.to_tensor(floats(4, 2, 3)), "mean variance kl"), getattr(p, form)]

    grad = form != "precision_matrix"  # there Paddle's gradient is off by orders of magnitude
    same_as_paddle(run, REAL, floats(3, 3), grad=grad, modes=HOST, rtol=1e-3, atol=1e-4)


def test_lkj_cholesky(same_as_paddle):
    factor = np.linalg.cholesky(np.corrcoef(floats(4, 9))).astype("float32")

    def run(paddle, concentration):
        lkj = paddle.distribution.LKJCholesky(4, concentration, "cvine")
        return lkj.log_prob(paddle.to_tensor(factor)), lkj.sample([5]).shape, lkj.event_shape

    same_as_paddle(run, POSITIVE[0], modes=HOST, atol=1e-4)


def test_parameters_that_are_not_tensors(same_as_paddle):
    def run(paddle):
        D = paddle.distribution
        made = [
            D.Normal(0, 2), D.Normal([0.0, 1.0], 2.0), D.Normal(np.zeros((2, 1)), [1.0, 2.0]),
            D.Uniform(0, [1, 2]), D.Uniform(0.0, 3.0), D.Bernoulli(0.3), D.Beta(0.5, 2), D.Binomial(5, 0.3),
            D.Cauchy(0.1, 2), D.Chi2(3.0), D.ContinuousBernoulli(0.3), D.Exponential(2.0),
            D.Gamma([1.0, 2.0], 0.5), D.Geometric(0.3), D.Gumbel(0, 2), D.Laplace(0, 2), D.LogNormal(0.0, 2.0),
            D.Poisson(3), D.StudentT(3.0, 0.0, [1.0, 2.0]),
        ]  # fmt: skip
        return [[each.entropy(), each.sample([1]).shape, each.sample([2, 3]).shape] for each in made]

    same_as_paddle(run, modes=("immediate",), atol=1e-4)


def test_complex_normal(same_as_paddle):
    def run(paddle, loc, scale):
        p, q = paddle.distribution.Normal(loc, scale), paddle.distribution.Normal(loc * 2, scale + 1)
        return members(paddle, p, q, loc * loc, "mean variance probs kl")

    same_as_paddle(run, (REAL + 1j * CHANCE).astype("complex64"), POSITIVE, grad=False, modes=HOST)


TRANSFORMS = {
    "affine": lambda D, t: D.AffineTransform(t, -t[0]),
    "exp": lambda D, t: D.ExpTransform(),
    "power": lambda D, t: D.PowerTransform(t),
    "sigmoid": lambda D, t: D.SigmoidTransform(),
    "tanh": lambda D, t: D.TanhTransform(),
    "sticks": lambda D, t: D.StickBreakingTransform(),
    "reshape": lambda D, t: D.ReshapeTransform([2, 3], [6]),
    "independent": lambda D, t: D.IndependentTransform(D.ExpTransform(), 1),
    "chain": lambda D, t: D.ChainTransform([D.AffineTransform(t, t), D.SigmoidTransform()]),
    "called": lambda D, t: D.TanhTransform()(D.ExpTransform()),
}


@pytest.mark.parametrize("name", TRANSFORMS)
def test_transforms(same_as_paddle, name):
    def run(paddle, x, parameter):
        D = paddle.distribution
        transform = TRANSFORMS[name](D, parameter)
        y = transform(x)
        pushed = D.TransformedDistribution(D.Normal(parameter, parameter), [transform])
        return [
            [
                y,
                transform.inverse(y),
                transform.forward_log_det_jacobian(x),
                transform.inverse_log_det_jacobian(y),
            ],
            [list(transform.forward_shape([2, 3])), list(transform.inverse_shape(list(y.shape)))],
            [pushed.log_prob(y), list(pushed.batch_shape), list(pushed.event_shape), pushed.sample([5]).shape],
        ]

    same_as_paddle(run, CHANCE, POSITIVE, modes=HOST, rtol=1e-3, atol=1e-4)


def test_transforms_that_are_not_injective_and_independent(same_as_paddle):
    def run(paddle, x):
        D = paddle.distribution
        absolute, softmax, joint = D.AbsTransform(), D.SoftmaxTransform(), D.Independent(D.Laplace(x, x), 1)
        return [
            [
                absolute(-x),
                absolute.inverse(x),
                absolute.inverse_log_det_jacobian(x),
                softmax(x),
                softmax.inverse(x),
            ],
            members(paddle, joint, None, x * 2, "mean variance prob"),
        ]

    same_as_paddle(run, POSITIVE, modes=HOST)


MISTAKES = {
    "mixed parameters": lambda D, x: D.Normal(x, 1.0),
    "text parameter": lambda D, x: D.Laplace("0", 1),
    "number as shape": lambda D, x: D.Normal(x, x).sample(3),
    "cauchy mean": lambda D, x: D.Cauchy(x, x).mean,
    "cauchy value": lambda D, x: D.Cauchy(x, x).cdf(0.5),
    "negative df": lambda D, x: D.Chi2(-x).mean.numpy(),
    "negative scale": lambda D, x: D.StudentT(x, x, -x).entropy().numpy(),
    "0-D dirichlet": lambda D, x: D.Dirichlet(x.sum()),
    "no trials": lambda D, x: D.Multinomial(0, x),
    "no matrix": lambda D, x: D.MultivariateNormal(x),
    "lkj method": lambda D, x: D.LKJCholesky(3, 1.0, "other"),
    "fractional k": lambda D, x: D.Geometric(0.5).pmf(1.5),
    "no rule": lambda D, x: D.kl_divergence(D.Normal(x, x), D.Laplace(x, x)),
    "other family": lambda D, x: D.Gamma(x, x).kl_divergence(D.Exponential(x)),
    "other batch": lambda D, x: D.Poisson(x).kl_divergence(D.Poisson(x[0])),
    "rule for numbers": lambda D, x: D.register_kl(int, int),
    "rank": lambda D, x: D.Independent(D.Normal(x, x), 3),
    "abstract": lambda D, x: D.Distribution().sample(),
    "abstract transform": lambda D, x: D.Transform().forward(x),
    "not injective": lambda D, x: D.AbsTransform().forward_log_det_jacobian(x),
    "transform of a list": lambda D, x: D.ExpTransform().forward([1.0]),
    "reshape sizes": lambda D, x: D.ReshapeTransform([2], [3]),
    "stack slices": lambda D, x: D.StackTransform([D.ExpTransform()]).forward(x),
}


@pytest.mark.parametrize("name", MISTAKES)
def test_bad_input(same_as_paddle, name):
    same_as_paddle.raises(lambda paddle, x: MISTAKES[name](paddle.distribution, x), POSITIVE)
