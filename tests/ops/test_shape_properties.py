"""Shape ops against NumPy on generated shapes, and derivatives against finite differences."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes

import paddle_jax as paddle
from paddle_jax import engine
from tests.oracle import floats, ints


@pytest.mark.parametrize("mode", ["immediate", "host"])
@settings(max_examples=20, deadline=None, derandomize=True, database=None)
@given(shape=array_shapes(min_dims=1, max_dims=3, min_side=0, max_side=3), data=st.data())
def test_rearrangements_match_numpy(mode, shape, data):
    array = floats(*shape)
    axis = data.draw(st.integers(-array.ndim, array.ndim - 1))
    order, shift = data.draw(st.permutations(range(array.ndim))), data.draw(st.integers(-5, 5))
    index = ints(2 if shape[axis] else 0, low=-shape[axis], high=shape[axis])
    with engine.using_mode(mode):
        x = paddle.to_tensor(array)
        pairs = [
            (x.transpose(order).flatten(), array.transpose(order).ravel()),
            (x.roll(shift, axis), np.roll(array, shift, axis)),
            (paddle.concat(x.tensor_split(2, axis)[::-1], axis), np.roll(array, shape[axis] // 2, axis)),
            (paddle.stack([x, x.flip(axis)], axis), np.stack([array, np.flip(array, axis)], axis)),
            (x.tile([2, 1]), np.tile(array, [2, 1])),
            (x.repeat_interleave(2, axis), array.repeat(2, axis)),
            (x.gather(paddle.to_tensor(index), axis), array.take(index, axis)),
            (x.masked_select(x > 0), array[array > 0]),
        ]
        for got, want in pairs:
            np.testing.assert_array_equal(got.numpy(), want, strict=True)


REPEATED = np.array([[1, 1, 0], [2, 0, 2], [0, 0, 0]])
SMOOTH = {
    "reductions": lambda x: paddle.stack(
        [
            x.put_along_axis(paddle.to_tensor(REPEATED), x.T * 2, 1, reduce, include_self)
            for reduce, include_self in [
                ("assign", True),
                ("mul", True),
                ("mul", False),
                ("mean", False),
                ("amax", True),
            ]
        ]
    ),
    "eig": lambda x: paddle.linalg.eig(x)[0].abs() + paddle.linalg.eig(x)[1].abs(),
    "norms": lambda x: x.norm(2, 0) + x.norm(3, 1),
    "diagonals": lambda x: paddle.diagonal_scatter(paddle.diag_embed(x), x[:, :2] ** 3, 1, 1, 2) ** 2,
    "overlapping windows": lambda x: x.flatten().unfold(0, 3, 2) ** 3,
}


@pytest.mark.parametrize("case", SMOOTH)
def test_two_derivatives_match_finite_differences(case):
    point, direction, step = floats(3, 3, dtype="float64"), floats(3, 3, dtype="float64", seed=1), 1e-6

    def derivatives(array):
        x, along = paddle.to_tensor(array, stop_gradient=False), paddle.to_tensor(direction)
        result = SMOOTH[case](x)
        found = [(result * paddle.to_tensor(floats(*result.shape, dtype="float64"))).sum()]
        for _ in range(2):
            found.append((paddle.grad(found[-1], x, create_graph=True)[0] * along).sum())
        return np.array([float(each) for each in found])

    with engine.using_mode("host"):
        differences = (derivatives(point + step * direction) - derivatives(point - step * direction)) / (2 * step)
        np.testing.assert_allclose(derivatives(point)[1:], differences[:2], rtol=1e-5)


def test_reading_outside_the_data_is_refused():
    x = paddle.ones([2, 3])
    with pytest.raises(ValueError, match="as_strided"):
        x.as_strided([9], [1])
    with pytest.raises(ValueError, match="masked_scatter"):
        x.masked_scatter(x > 0, x[0]).numpy()
    with pytest.raises(IndexError, match="index_fill"):
        x.index_fill(paddle.to_tensor([7]), 1, 0.0)
