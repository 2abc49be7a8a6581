import numpy as np
import paddle
import pytest

from paddle_jax import engine
from tests.oracle import floats, ints

QUICK = ("immediate", "host")
TIED = np.array([[3, 1, 3, 2], [1, 1, 2, 2]], "float32")


@pytest.mark.parametrize("axis", [0, -1])
def test_order(same_as_paddle, axis):
    def program(paddle, x):
        orders = [
            x.sort(axis),
            x.sort(axis, True),
            x.argsort(axis, True),
            x.argmax(axis),
            x.argmin(axis, True, "int32"),
        ]
        return orders, x.topk(2, axis), x.topk(2, axis, False), x.kthvalue(2, axis, True), x.argmax(), x.msort()

    same_as_paddle(program, floats(3, 4))


def test_ties_go_to_the_first_index(same_as_paddle):
    same_as_paddle(lambda paddle, x: [x.argsort(), x.argsort(-1, True), x.argmax(1), x.argmin(1), x.topk(2)], TIED)


def test_mode(same_as_paddle):
    same_as_paddle(lambda paddle, x: [x.mode(), x.mode(0, True)], TIED)


def test_nan_of_either_sign(same_as_paddle):
    def program(paddle, x):
        return x.sort(), x.argsort(-1, True), x.argmax(1), x.argmin(1), x.topk(2), x.topk(4, largest=False)

    same_as_paddle(program, np.array([[1, np.nan, 3, 2], [-np.nan, 0, -1, 5]], "float32"), grad=False)


def test_zero_dimensional(same_as_paddle):
    def program(paddle, x):
        return x.sort(), x.argsort(), x.argmax(0), x.topk(1), x.kthvalue(1), x.mode(), x.unique(True)

    same_as_paddle(program, floats(), grad=False, modes=QUICK)


def test_topk_of_long_rows(same_as_paddle):
    def program(paddle, x):
        return x.topk(paddle.to_tensor([3])).indices, x.topk(3, largest=False).values

    same_as_paddle(program, floats(2, 300))


@pytest.mark.parametrize("length", [4, 40])
def test_searchsorted(same_as_paddle, length):
    def program(paddle, x, values):
        ordered = x.sort()
        rows = [paddle.searchsorted(ordered, values, True, right) for right in (False, True)]
        unsorted = paddle.searchsorted(x[0], values, side="right", sorter=x[0].argsort())
        return rows, unsorted, paddle.bucketize(input=values, boundaries=ordered[0])

    same_as_paddle(program, ints(2, length), ints(2, 3, low=-1, high=12))


def test_value_dependent_shapes(same_as_paddle):
    def program(paddle, x):
        distinct = [x.unique(), x.unique(True, True, True), x.unique(True, True, True, 1, "int32")]
        runs = [x.unique_consecutive(True, True), x[1:].unique_consecutive(True, True, 1)]
        return distinct, runs, (x > 2).nonzero(), (x > 1).nonzero(True), (x > 9).nonzero()

    same_as_paddle(program, TIED, grad=False, modes=QUICK)


def test_isin(same_as_paddle):
    same_as_paddle(lambda paddle, x, y: [paddle.isin(x, y), paddle.isin(x, y, invert=True)], ints(2, 4), ints(5))


@pytest.mark.parametrize(
    "call",
    [
        pytest.param(lambda paddle, x: x.topk(4), id="large k"),
        pytest.param(lambda paddle, x: x.topk(0), id="zero k"),
        pytest.param(lambda paddle, x: x.kthvalue(4), id="kthvalue"),
        pytest.param(lambda paddle, x: x.argsort(2), id="axis"),
        pytest.param(lambda paddle, x: x.argmax(dtype="float32"), id="dtype"),
        pytest.param(lambda paddle, x: paddle.bucketize(x, x), id="boundaries"),
        pytest.param(lambda paddle, x: paddle.searchsorted(x, x[:1]), id="rows"),
    ],
)
def test_bad_arguments(same_as_paddle, call):
    same_as_paddle.raises(call, floats(2, 3))


@pytest.mark.parametrize("mode", ["auto", "host", "compiled"])
@pytest.mark.parametrize("dtype", ["float32", "int32"])
def test_long_rows_keep_ties_in_order_and_nan_on_top(mode, dtype):
    edges = (
        [np.nan, -np.nan, np.inf, -np.inf, 0.0, -0.0, 1e-30, -1e-30]
        if dtype == "float32"
        else [2**31 - 1, -(2**31)]
    )
    rows = np.random.default_rng(0).choice(np.array([*edges, -2, -1, 0, 1, 2], dtype), (3, 300))
    ranks = np.unique(rows, return_inverse=True)[1].reshape(rows.shape)
    with engine.using_mode(mode):
        x = paddle.to_tensor(rows)
        for descending in (False, True):
            wanted = np.argsort(-ranks if descending else ranks, kind="stable")
            np.testing.assert_array_equal(paddle.argsort(x, descending=descending).numpy(), wanted)
            np.testing.assert_array_equal(paddle.topk(x, 70, largest=descending)[1].numpy(), wanted[:, :70])
