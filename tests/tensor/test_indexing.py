import numpy as np
import pytest

from tests.oracle import floats

MASK = np.array([[True, False, True, True], [False] * 4, [True] * 4])
INDICES = {
    "int": lambda t: -1,
    "ints": lambda t: (1, 2, 3),
    "slices": lambda t: (slice(1, None), slice(None, None, 2), slice(-3, 99)),
    "backwards": lambda t: (slice(None, None, -1), slice(3, 0, -2)),
    "empty": lambda t: slice(2, 1),
    "dots": lambda t: (None, ..., 1, None),
    "0-D tensor": lambda t: (t(1), slice(t(1), t(3))),
    "numpy int": lambda t: np.int64(2),
    "list": lambda t: [2, -3],
    "array": lambda t: (slice(None), np.array([[0, 3], [1, 2]])),
    "int32": lambda t: t(np.array([1, 0], "int32")),
    "adjacent": lambda t: (slice(None), t([0, 2]), t([[1], [4]])),
    "apart": lambda t: (t([0, 2]), slice(1, 4), t([1, 4])),
    "int then list": lambda t: (0, slice(None), [0, 1]),
    "mask": lambda t: t(MASK),
    "inner mask": lambda t: (slice(None), t(MASK[0]), slice(1, 3)),
    "list of bools": lambda t: [True, False, True],
    "true": lambda t: True,
}


@pytest.mark.parametrize("name", INDICES)
def test_reading(same_as_paddle, name):
    same_as_paddle(lambda paddle, x: x[INDICES[name](paddle.to_tensor)], floats(3, 4, 5))


@pytest.mark.parametrize(
    "name", [name for name in INDICES if name not in ("int then list", "true", "empty", "dots")]
)
def test_writing(same_as_paddle, name):
    def program(paddle, x):
        index, filled, copied = INDICES[name](paddle.to_tensor), x * 1, x * 1
        filled[index] = 2.5
        copied[index] = x[index] * 3
        return filled, copied

    same_as_paddle(program, floats(3, 4, 5))


def test_what_shares_writes_and_what_copies(same_as_paddle):
    def program(paddle):
        x = paddle.arange(12).reshape([3, 4])
        others = [x[1], x[::-1], x[paddle.to_tensor(1)], x.T, x.T.reshape([-1]), x.detach(), x[[1]], x.clone()]
        rebound = x
        rebound += 1
        x[1:] *= 2
        x.T[0].add_(paddle.to_tensor([100, 200, 300]))
        return x, rebound, [each.tolist() for each in others]

    same_as_paddle(program)


def test_values_are_converted_and_broadcast(same_as_paddle):
    def program(paddle):
        x = paddle.zeros([4, 3], "int32")
        x[0] = 1.9
        x[1] = np.array([[1, 2, 3]])
        x[2] = paddle.to_tensor([4.0])
        x[3, 1:] = np.array([7, 8])
        return x

    same_as_paddle(program)


@pytest.mark.parametrize("index", [3, -4, (0, 0, 0), 1.0, slice(None, None, 0), [True, False]], ids=str)
def test_bad_indices(same_as_paddle, index):
    same_as_paddle.raises(lambda paddle, x: x[index], floats(3, 4))


def test_a_value_of_the_wrong_shape(same_as_paddle):
    same_as_paddle.raises(lambda paddle, x: x.__setitem__(0, paddle.ones([3])), floats(3, 4))


def test_a_tensor_index_out_of_range_raises(each_engine):
    import paddle

    x = paddle.zeros([3])
    with pytest.raises(IndexError):
        x[[3]].numpy()
    with pytest.raises(IndexError):
        x[paddle.to_tensor([-4])] = 1
        x.numpy()
    assert x.tolist() == [0, 0, 0]
