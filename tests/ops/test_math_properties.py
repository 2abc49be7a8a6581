"""Maths ops against NumPy on drawn inputs, and the cases where we differ from Paddle on purpose."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import paddle_jax as paddle
from paddle_jax import engine
from paddle_jax._core.ir import kernel

drawn = settings(max_examples=25, deadline=None, derandomize=True, database=None)
any_path = st.sampled_from(["immediate", "host", "compiled"])
awkward = st.sampled_from([0.0, -0.0, 1.0, -1.0, 2.5, np.inf, -np.inf, np.nan, -np.nan])
small_ints = arrays("int32", 6, elements=st.integers(-50, 50))


@drawn
@given(arrays("float32", (2, 5), elements=awkward), any_path)
def test_orders_agree_with_a_stable_sort(x, mode):
    ranks = np.where(np.isnan(x), 20, np.clip(x, -10, 10))
    descending = np.argsort(-ranks, -1, kind="stable")
    with engine.using_mode(mode):
        t = paddle.to_tensor(x)
        np.testing.assert_array_equal(t.argsort(), np.argsort(ranks, -1, kind="stable"))
        np.testing.assert_array_equal(t.argsort(descending=True), descending)
        np.testing.assert_array_equal(t.topk(3).indices, descending[:, :3])
        np.testing.assert_array_equal(t.topk(4, largest=False).values, np.sort(x)[:, :4])
        np.testing.assert_array_equal(t.max(1), x.max(1))


@drawn
@given(st.integers(0, 1000), st.sampled_from([3, 100, 10**6]), st.booleans())
def test_topk_of_long_rows_keeps_ties_in_order(seed, distinct, largest):
    x = np.random.default_rng(seed).integers(0, distinct, (2, 300))
    with engine.using_mode("immediate"):
        found = paddle.topk(paddle.to_tensor(x), 5, largest=largest).indices
    np.testing.assert_array_equal(found, np.argsort(-x if largest else x, -1, kind="stable")[:, :5])


@drawn
@given(small_ints, small_ints, any_path)
def test_integer_division_recombines(x, y, mode):
    y = np.where(y == 0, 7, y)
    with engine.using_mode(mode):
        a, b = paddle.to_tensor(x), paddle.to_tensor(y)
        np.testing.assert_array_equal(a // b, x // y)
        np.testing.assert_array_equal(a // b * b + a % b, x)
        np.testing.assert_array_equal(paddle.divide(a, b, rounding_mode="trunc"), np.trunc(x / y))


@drawn
@given(arrays("float64", (2, 6), elements=st.integers(-9, 9).map(float)), st.floats(0, 1))
def test_statistics_agree_with_numpy(x, q):
    t = paddle.to_tensor(x)
    np.testing.assert_allclose(t.quantile(q, 1), np.quantile(x, q, 1), atol=1e-12)
    np.testing.assert_allclose(t.median(), np.median(x))
    np.testing.assert_allclose(t.var(0), x.var(0, ddof=1))
    np.testing.assert_array_equal(t.histogram(4, -8, 8), np.histogram(x, 4, (-8, 8))[0])


@pytest.mark.parametrize("divide", [paddle.floor_divide, paddle.remainder])
def test_integer_division_by_zero_raises(each_engine, divide):
    x = paddle.to_tensor([4, 2])
    for divisor in (0, x - 2):
        with pytest.raises(ZeroDivisionError):
            divide(x, divisor).numpy()
    assert divide(x, x).tolist() in ([1, 1], [0, 0])


def test_numbers_outside_a_narrow_dtype_do_not_wrap(each_engine):
    x = paddle.to_tensor([7, 200], "uint8")
    assert (x > 300).tolist() == (x == -56).tolist() == [False, False]
    assert x.clip(-1, 300).tolist() == [7, 200]


def test_results_where_paddle_is_wrong(each_engine):
    whole = paddle.to_tensor([4, 1, -1])
    assert (whole**-1).tolist() == [0, 1, -1]
    assert paddle.pow(whole[:2], 0.5).tolist() == [2, 1]
    assert float((whole > 0).mean()) == pytest.approx(2 / 3)
    assert float(paddle.to_tensor([-np.inf, -np.inf]).logsumexp()) == -np.inf
    x = paddle.to_tensor([2.0, 0.0, 3.0], stop_gradient=False)
    x.prod().backward()
    assert x.grad.tolist() == [0, 6, 0]


@pytest.mark.parametrize("dtype", ["float16", "bfloat16"])
def test_narrow_floats_accumulate_in_float32(each_engine, dtype):
    x = paddle.ones([4096], dtype)
    results = [
        x.sum(),
        x.cumsum()[-1],
        (x * 100).mean(),
        (x * 100).var(),
        x.logsumexp(),
        (x * 3).clip(max=2).max(),
    ]
    assert {str(each.dtype) for each in results} == {f"paddle.{dtype}"}
    assert [float(each) for each in results] == pytest.approx([4096, 4096, 100, 0, 1 + np.log(4096), 2], rel=0.01)


def test_changing_numbers_builds_no_new_kernel():
    x = paddle.to_tensor([0.5, 2.0], stop_gradient=False)

    def run(number):
        scaled = paddle.add(x, x, alpha=number).scale(number, number) * number
        return (scaled.clip(number, 9.0) ** number).masked_fill(x > number, number).quantile(number)

    run(0.3)
    before = dict(kernel.cache.items()).keys()
    run(0.7)
    assert dict(kernel.cache.items()).keys() <= before


def test_bitwise_ops_write_to_out():
    x, out = paddle.to_tensor([1, 4]), paddle.to_tensor([0])
    assert paddle.bitwise_or(x, 2, out) is out
    assert out.tolist() == [3, 6]
