import numpy as np
import pytest

from tests.oracle import floats, ints

ODD = np.array([np.nan, np.inf, -np.inf, -0.0, 1, -2], "float32")


def test_comparisons(same_as_paddle):
    names = ["equal", "not_equal", "less_than", "less_equal", "greater_than", "greater_equal"]
    same_as_paddle(lambda paddle, x, y: [getattr(paddle, name)(x, y) for name in names], ODD, ODD[:, None])


def test_predicates(same_as_paddle):
    names = "isnan isinf isfinite isposinf isneginf isreal is_floating_point is_integer is_complex is_empty numel"
    same_as_paddle(lambda paddle, x: [*(getattr(x, name)() for name in names.split()), x[1:].signbit()], ODD)


def test_closeness(same_as_paddle):
    def program(paddle, x):
        y = x * 1.01
        elementwise = [x.isclose(y), x.isclose(y, rtol=0.02), x.isclose(y, atol=0.015, equal_nan=True)]
        return (
            elementwise,
            x.allclose(x),
            x.allclose(x, equal_nan=True),
            x[1:].equal_all(x[1:]),
            x.equal_all(x[1:]),
        )

    same_as_paddle(program, ODD)


def test_logical(same_as_paddle):
    def program(paddle, x, y):
        a, b = x > 0, y > 0
        return x.logical_and(y), x.logical_or(y), x.logical_xor(y), x.logical_not(), a & b, a | b, a ^ b, ~a

    same_as_paddle(program, np.array([0, 0, 2, 3], "float32"), np.array([0, 1, 0, 4], "float32"))


@pytest.mark.parametrize("dtype", ["int8", "int64"])
def test_bitwise(same_as_paddle, dtype):
    def program(paddle, x, y):
        return x & y, x | y, x ^ y, ~x, x << y, x >> y, x << 1, 64 >> y, paddle.bitwise_right_shift(x, y, False)

    same_as_paddle(program, ints(6, low=-100, high=100, dtype=dtype), np.array([1, 1, 2, 3, 5, 70], dtype))


def test_where(same_as_paddle):
    def program(paddle, x, y):
        mask = x > 0
        numbers = [paddle.where(mask, 1, 0), paddle.where(mask, 1.0, 0.0), paddle.where(mask, x, 0.5)]
        return paddle.where(mask, x, y), numbers, paddle.where(mask), paddle.where_(mask, x * 2, x)

    same_as_paddle(program, floats(2, 3), floats(3))


def test_masked_fill(same_as_paddle):
    def program(paddle, x, whole):
        mask = x[0] > 0
        filled = [x.masked_fill(mask, -np.inf), x.masked_fill(mask.astype("int64"), 2), x[0].masked_fill(x > 0, 3)]
        return filled, whole.masked_fill(mask, 1.7), (x * 1).masked_fill_(mask, 0)

    same_as_paddle(program, floats(2, 4), ints(4))


@pytest.mark.parametrize(
    "call",
    [
        pytest.param(lambda paddle, x: paddle.where(x, x, x), id="condition"),
        pytest.param(lambda paddle, x: paddle.where(x > 0, x), id="one branch"),
        pytest.param(lambda paddle, x: paddle.where(x > 0, x, x.astype("int64")), id="branches"),
        pytest.param(lambda paddle, x: x & x, id="float bits"),
        pytest.param(lambda paddle, x: (x > 0) & x.astype("int64"), id="mixed bits"),
        pytest.param(lambda paddle, x: x.isclose(x.astype("float64")), id="isclose"),
        pytest.param(lambda paddle, x: paddle.is_floating_point(1.0), id="no tensor"),
    ],
)
def test_bad_arguments(same_as_paddle, call):
    same_as_paddle.raises(call, floats(3))
