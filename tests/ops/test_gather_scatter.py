import numpy as np
import pytest

from tests.oracle import floats

PROGRAMS = {
    "gather": lambda p, x, t: [
        x.gather(t([2, -1, 0])),
        x.gather(t(1), 1),
        x.gather(t([[1], [0]]), axis=-1),
        x.gather(1, t([[3, 0], [1, 1]])),
        x.gather(dim=0, index=t([[2]])),
        x.index_select(t([3, 3], "int32"), 1),
        x.index_select(0, t([1])),
        x.gather_nd(t([[[0, -1], [2, 1]]])),
        x.gather_nd(t([[1], [1]])),
        x.index_sample(t([[0, 3], [1, 1], [2, 0]])),
        x.gather(p.zeros([0], "int64")),
    ],
    "take": lambda p, x, t: [
        x.take_along_axis(t([[-1, 0]]), 1),
        x.take_along_axis(t([[2], [0]]), 1, False),
        x.take(t([[-1, 5]])),
        x.take(t([-3, 14]), "clip"),
        x.take(t([-3, 14]), "wrap"),
        x.masked_select(x > 0),
        p.combinations(x[0]),
        x.masked_select(t([True, False, True, True])),
        p.multiplex([x, x * 2], t([[1], [0], [1]], "int32")),
        p.shard_index(t([[1], [12]]), 20, 2, 1),
    ],
    "scatter": lambda p, x, t: [
        x.scatter(t([2, 0, 2]), x * 2),
        x.scatter(t([1, 1]), x[1:] * 2, False),
        x.scatter(t(1), x[0] * 2),
        x.scatter(1, t([[3, 0]]), x[:1, :2] * 2),
        x.scatter(dim=0, index=t([[1]]), value=7.0, reduce="add"),
        (x * 2).scatter_(t([1]), x[:1]),
        x.scatter_nd_add(t([[1, 2], [1, 2]]), x[0, :2]),
        p.scatter_nd(t([[1], [4]]), x[:2], [5, 4]),
    ],
    "index": lambda p, x, t: [
        x.index_add(t([3, 3]), 1, x[:, :2] * 2),
        x.index_add(0, t([1]), x[:1], alpha=2),
        x.index_fill(t([0, 2]), 1, 9),
        x.index_put((t([0, 2, 0]), t([1, 1, 1])), x[0, :3]),
        x.index_put((t([1, 1]),), x[0], True),
        x.index_put((x > 0,), t([5.0])),
        x.masked_scatter(t([True, False, False, True]), x.detach() * 2),
    ],
    "put": lambda p, x, t: [
        x.put_along_axis(t([[3]]), 9.0, 1),
        x.put_along_axis(t([[1], [0]]), 9.0, 1, broadcast=False),
        x.put_along_axis(t([[2, 0, 1, 1]]), x[:1] * 2, 0),
        x.scatter_add(1, t([[1, 1]]), x[1:2, :2]),
        (x * 2).put_along_axis_(t([[0]]), 1.0, 0),
    ],
}


@pytest.mark.parametrize("case", PROGRAMS)
def test_values_and_gradients(same_as_paddle, case):
    same_as_paddle(lambda paddle, x: PROGRAMS[case](paddle, x, paddle.to_tensor), floats(3, 4))


@pytest.mark.parametrize("dtype", ["float32", "int64"])
def test_put_along_axis_with_repeated_positions(same_as_paddle, dtype):
    def program(paddle, x, index, values):
        return [
            x.put_along_axis(index, values, 1, reduce, include_self)
            for reduce in ("assign", "add", "mul", "mean", "amax", "amin")
            for include_self in (True, False)
        ]

    x, values = (floats(2, 4) * 5).astype(dtype), (floats(2, 3) * 5).astype(dtype)
    same_as_paddle(program, x, np.array([[1, 1, 0], [3, 2, 3]]), values, grad=False)


REFUSED = {
    "gather": lambda x, t: x.gather(t([2])),
    "gather axis": lambda x, t: x.gather(t([0]), 3),
    "gather floats": lambda x, t: x.gather(t([1.0])),
    "gather a matrix": lambda x, t: x.gather(t([[0, 1]])),
    "gather_nd": lambda x, t: x.gather_nd(t([[2, 2]])),
    "gather_nd depth": lambda x, t: x.gather_nd(t([[0, 0, 0]])),
    "index_select": lambda x, t: x.index_select(t([-3])),
    "index_sample": lambda x, t: x.index_sample(t([[-1], [0]])),
    "take_along_axis": lambda x, t: x.take_along_axis(t([[3]]), 1),
    "take": lambda x, t: x.take(t([6])),
    "take_along_axis rank": lambda x, t: x.take_along_axis(t([1]), 1),
    "masked_select": lambda x, t: x.masked_select(t([1, 0, 1])),
    "scatter": lambda x, t: x.scatter(t([5]), x),
    "scatter shape": lambda x, t: x.scatter(t([1]), x[:1, :2]),
    "scatter_nd_add": lambda x, t: x.scatter_nd_add(t([[5]]), x[:1]),
    "put_along_axis": lambda x, t: x.put_along_axis(t([[5]]), 9.0, 1),
    "put_along_axis reduce": lambda x, t: x.put_along_axis(t([[0]]), 9.0, 1, "median"),
    "index_add": lambda x, t: x.index_add(t([5]), 0, x[:1]),
}


@pytest.mark.parametrize("case", REFUSED)
def test_bad_input(same_as_paddle, case):
    # Adding 0 makes the index a pending value on the deferred path.
    same_as_paddle.raises(
        lambda paddle, x: REFUSED[case](x, lambda index: paddle.to_tensor(index) + 0), floats(2, 3)
    )
