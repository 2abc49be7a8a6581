import numpy as np
import pytest
from scipy import stats

import paddle_jax as paddle
from paddle_jax import engine
from tests.oracle import MODES

COUNT = 4000
LAWS = {
    "rand": (lambda x: paddle.rand([COUNT]), stats.uniform()),
    "uniform": (lambda x: paddle.uniform([COUNT], "float64", -2, 3), stats.uniform(-2, 5)),
    "uniform_": (lambda x: x.uniform_(1, 2), stats.uniform(1, 1)),
    "randn": (lambda x: paddle.randn(2, COUNT // 2), stats.norm()),
    "complex randn": (lambda x: paddle.randn([COUNT], "complex64").as_real(), stats.norm(0, 0.5**0.5)),
    "normal": (lambda x: paddle.normal(x, 3.0), stats.norm(1, 3)),
    "normal_": (lambda x: x.normal_(-1, 0.5), stats.norm(-1, 0.5)),
    "log_normal": (lambda x: paddle.log_normal(0.0, 0.5, [COUNT]), stats.lognorm(0.5)),
    "exponential_": (lambda x: x.exponential_(4.0), stats.expon(scale=0.25)),
    "cauchy_": (lambda x: x.cauchy_(1, 2), stats.cauchy(1, 2)),
    "geometric_": (lambda x: x.geometric_(0.5), stats.expon(scale=1 / np.log(2))),
    "standard_gamma": (lambda x: paddle.standard_gamma(x * 3), stats.gamma(3)),
    "randint": (lambda x: paddle.randint(-3, 4, [COUNT]), stats.randint(-3, 4)),
    "randint_like": (lambda x: paddle.randint_like(x, 3), stats.randint(0, 3)),
    "random_": (lambda x: x.random_(2, 5), stats.randint(2, 5)),
    "bernoulli": (lambda x: paddle.bernoulli(x * 0.3), stats.bernoulli(0.3)),
    "bernoulli_": (lambda x: x.bernoulli_(0.8), stats.bernoulli(0.8)),
    "poisson": (lambda x: paddle.poisson(x * 4), stats.poisson(4)),
    "binomial": (lambda x: paddle.binomial(x * 6, x / 4), stats.binom(6, 0.25)),
    "multinomial": (lambda x: paddle.multinomial(paddle.to_tensor([1.0, 2, 1]), COUNT, True), stats.binom(2, 0.5)),
    "multinomial rows": (lambda x: x.outer(paddle.to_tensor([1.0, 3])).multinomial(), stats.bernoulli(0.75)),
    "multinomial without replacement": (
        lambda x: x.outer(paddle.to_tensor([1.0, 3, 0])).multinomial(2)[:, 1],
        stats.bernoulli(0.25),
    ),
}


def draws():
    paddle.seed(7)
    drawn = [draw(paddle.ones([COUNT])) for draw, _ in LAWS.values()]
    return {name: each.numpy().ravel() for name, each in zip(LAWS, drawn)}


@pytest.fixture(scope="module")
def samples():
    with engine.using_mode("immediate"):
        return draws()


@pytest.mark.parametrize("name", LAWS)
def test_draws_follow_their_law(samples, name):
    points, counts = np.unique(samples[name], return_counts=True)
    assert np.abs(counts.cumsum() / counts.sum() - LAWS[name][1].cdf(points)).max() < 0.03


@pytest.mark.slow
@pytest.mark.parametrize("mode", MODES[1:])
def test_every_path_draws_the_same_numbers(samples, mode):
    with engine.using_mode(mode):
        for name, drawn in draws().items():
            assert drawn.dtype == samples[name].dtype
            np.testing.assert_allclose(drawn, samples[name], rtol=2e-3 if "cauchy" in name else 1e-4, atol=1e-5)


def test_the_stream_can_be_rewound():
    state = paddle.get_rng_state()
    first, second = paddle.rand([4]).tolist(), paddle.rand([4]).tolist()
    paddle.set_rng_state(state)
    assert paddle.uniform([4], seed=3).tolist() == paddle.uniform([4], seed=3).tolist()
    assert paddle.rand([4]).tolist() == first != second


def test_randperm_is_a_shuffle():
    order = paddle.randperm(50, "int32")
    assert order.dtype == paddle.int32
    assert sorted(order.tolist()) == list(range(50)) != order.tolist()


@pytest.mark.parametrize("dtype", ["float16", "bfloat16"])
def test_narrow_floats_stay_below_one(dtype):
    drawn = paddle.rand([COUNT], dtype)
    assert str(drawn.dtype) == f"paddle.{dtype}"
    assert 0.99 < drawn.astype("float32").numpy().max() < 1


def test_normal_passes_gradients_to_its_parameters():
    mean, std = (paddle.full([3], 2.0, requires_grad=True) for _ in range(2))
    drawn = paddle.normal(mean, std)
    drawn.backward()
    np.testing.assert_allclose(mean.grad.numpy(), 1)
    np.testing.assert_allclose(std.grad.numpy(), (drawn.numpy() - 2) / 2, atol=1e-6)


@pytest.mark.parametrize(
    ("draw", "error"),
    [
        (lambda: paddle.randint(5, 5), ValueError),
        (lambda: paddle.rand([1], "int64"), RuntimeError),
        (lambda: paddle.bernoulli(paddle.full([2], 1.5)), IndexError),
        (lambda: paddle.multinomial(paddle.zeros([3])), ValueError),
        (lambda: paddle.multinomial(paddle.to_tensor([2.0, -1])), ValueError),
        (lambda: paddle.multinomial(paddle.to_tensor([2.0, 0]), 2), ValueError),
        (lambda: paddle.ones([1]).exponential_(0), ValueError),
    ],
)
def test_bad_input(each_engine, draw, error):
    with pytest.raises(error):
        draw().numpy()
