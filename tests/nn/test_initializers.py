import math

import numpy as np
import paddle
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from paddle.nn import initializer as I
from scipy import stats


def drawn(initializer, *shape, dtype="float32"):
    paddle.seed(0)
    return paddle.create_parameter(shape, dtype, default_initializer=initializer).numpy()


def within(limit):
    return stats.uniform(-limit, 2 * limit)


@pytest.mark.parametrize(
    ("initializer", "shape", "distribution"),
    [
        (None, (40, 160), within(math.sqrt(6 / 200))),
        (I.Uniform(1, 3), (5000,), stats.uniform(1, 2)),
        (I.Normal(1, 3), (5000,), stats.norm(1, 3)),
        (I.TruncatedNormal(1, 2, -1, 2), (5000,), stats.truncnorm(-1, 0.5, 1, 2)),
        (I.TruncatedNormal(a=9, b=12), (5000,), stats.truncnorm(9, 12)),
        (I.XavierNormal(gain=2), (30, 20, 3, 3), stats.norm(0, 2 * math.sqrt(2 / 450))),
        (I.XavierUniform(1, 2), (70, 70), within(math.sqrt(2))),
        (I.KaimingNormal(), (40, 160), stats.norm(0, math.sqrt(2 / 40))),
        (I.KaimingNormal(mode="fan_out"), (60, 10, 3, 3), stats.norm(0, math.sqrt(2 / 540))),
        (I.KaimingUniform(None, math.sqrt(5), "leaky_relu"), (60, 10, 3, 3), within(math.sqrt(1 / 90))),
    ],
)
def test_distribution(initializer, shape, distribution):
    assert stats.kstest(drawn(initializer, *shape).ravel(), distribution.cdf).pvalue > 0.001


@settings(derandomize=True, max_examples=20, deadline=None)
@given(st.lists(st.integers(1, 5), min_size=2, max_size=4))
def test_orthogonal(shape):
    matrix = drawn(I.Orthogonal(2), *shape, dtype="float64").reshape(shape[0], -1)
    np.testing.assert_allclose(np.linalg.svd(matrix, compute_uv=False), 2)


def test_fixed_values():
    assert drawn(I.Assign([[1, 2]]), 1, 2).tolist() == [[1, 2]]
    assert drawn(I.Constant(7), 2, dtype="int64").tolist() == [7, 7]
    assert np.argwhere(drawn(I.Dirac(2), 4, 3, 3)).tolist() == [[0, 0, 1], [1, 1, 1], [2, 0, 1], [3, 1, 1]]
    tent = np.array([1, 3, 3, 1]) / 4
    np.testing.assert_array_equal(drawn(I.Bilinear(), 2, 1, 4, 4)[1, 0], np.outer(tent, tent))


def test_refilling_keeps_the_parameter_and_its_views():
    weight = paddle.nn.Linear(2, 2).weight
    row = weight[0]
    I.Constant(3)(weight)
    paddle.nn.init.zeros_(weight[1])
    assert (weight.tolist(), row.tolist()) == ([[3, 3], [0, 0]], [3, 3])
    assert weight.is_leaf and weight.trainable


def test_the_global_initializer_yields_only_to_an_attribute():
    I.set_global_initializer(I.Constant(2), I.Constant(3))
    try:
        layers = paddle.nn.Linear(1, 1), paddle.nn.Linear(1, 1, I.Constant(5)), paddle.nn.PReLU()
    finally:
        I.set_global_initializer(None)
    assert [each.item() for layer in layers for each in layer.parameters()] == [2, 3, 5, 3, 2]


def test_the_seed_decides_the_weights():
    first, again = drawn(None, 3, 3), drawn(None, 3, 3)
    np.testing.assert_array_equal(first, again)
    assert (paddle.create_parameter([3, 3], "float32").numpy() != first).all()
