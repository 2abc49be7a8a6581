import copy
import pickle
from pathlib import Path

import numpy as np
import pytest

from tests.oracle import floats


def test_dtypes_of_new_tensors(same_as_paddle):
    def program(paddle):
        data = [1, 1.5, True, 1j, [1, 2.0], [], np.float64(1), np.ones(1), [np.ones(1)], [np.ones(1, "int32")]]
        data += [2**40 + 1, np.array([0x3FC0], "uint16"), [paddle.to_tensor([1, 2])] * 2]
        data += [[paddle.ones([], dtype)] * 2 for dtype in ("int32", "float64")]
        return [paddle.to_tensor(each) for each in data], paddle.Tensor([1, 2]), paddle.to_tensor([1.7], "int8")

    same_as_paddle(program)


def test_promotion(same_as_paddle):
    def program(paddle):
        def t(dtype, shape=(2,)):
            return paddle.ones(shape, dtype)

        return [
            t("float32") + t("float64"), t("float32") * t("float64", ()), t("int64") + t("float64", ()),
            t("int32") + t("int64", ()), t("int32", ()) + t("int64", ()), t("int64") * 1.5, t("bool") + 1,
            t("float32") + np.ones(2), np.ones(2) + t("float32"), np.float64(2) * t("float32"),
            t("int32") / t("int32"), t("float64") * t("complex64"), t("int64") * (2**40 + 1), t("float64") * 0.1,
        ]  # fmt: skip

    same_as_paddle(program, rtol=1e-12, atol=0)


def test_casts_to_integers(same_as_paddle):
    values = np.array([1.9, -1.9, 300, 1e12, np.nan], "float32")
    same_as_paddle(lambda paddle, x: [x.astype(each) for each in ("int32", "uint8", "bool")], values, grad=False)


def test_printing(same_as_paddle):
    def program(paddle):
        tensors = [
            paddle.to_tensor([[1, 2.5], [3, -4]], stop_gradient=False), paddle.to_tensor(1.5),
            paddle.zeros([0, 2]), paddle.to_tensor([1e-9, 1e10, np.nan, -np.inf]), paddle.to_tensor([1 + 2j]),
            paddle.to_tensor([True, False]), paddle.arange(40), paddle.ones([2, 1, 2]),
            paddle.arange(2000).reshape([40, 50]),
        ]  # fmt: skip
        x = tensors[0]
        return [*map(repr, tensors), repr(x.shape), str(x.dtype), repr(x.dtype), f"{x[0, 1]:.2f}", str(x.place)]

    same_as_paddle(program, modes=("immediate",))


def test_python_protocols(same_as_paddle):
    def program(paddle, x):
        twins = copy.deepcopy(x), pickle.loads(pickle.dumps(x))
        facts = len(x), int(x.size), x.size(1), x.shape == (2, 3), x.shape[:1] + [4], x.item(1, 2), x.tolist()
        return twins, facts, list(x), [5, 6][paddle.to_tensor(1)], bool(x[0, 0]), np.asarray(x), x is None

    same_as_paddle(program, floats(2, 3), grad=False)


def test_pickles_of_format_version_1_still_open():
    x, layer = pickle.loads((Path(__file__).parent / "version_1.pickle").read_bytes())
    assert (x.tolist(), x.stop_gradient, layer.weight.name) == ([1, 2], False, "linear_0.w_0")
    assert layer(x).tolist() == [1.5]


BAD = {
    "bool of many": lambda paddle: bool(paddle.ones([2])),
    "len of 0-D": lambda paddle: len(paddle.ones([])),
    "item of many": lambda paddle: paddle.ones([2]).item(),
    "unknown dtype": lambda paddle: paddle.ones([2]).astype("float33"),
    "text": lambda paddle: paddle.to_tensor("a"),
    "ragged": lambda paddle: paddle.to_tensor([[1], [1, 2]]),
    "set_value shape": lambda paddle: paddle.ones([2]).set_value(np.ones(3, "float32")),
    "set_value dtype": lambda paddle: paddle.ones([2]).set_value(np.ones(2)),
}


@pytest.mark.parametrize("name", BAD)
def test_bad_input(same_as_paddle, name):
    same_as_paddle.raises(BAD[name])


def test_a_seed_gives_the_same_numbers_on_every_path():
    import paddle

    def draws(mode):
        with paddle.engine.using_mode(mode):
            paddle.seed(7)
            return np.stack([each.numpy() for each in (paddle.rand([20_000]), paddle.randn([20_000]))])

    uniform, normal = first = draws("immediate")
    for mode in ("host", "compiled"):
        np.testing.assert_allclose(draws(mode), first, atol=2e-6)
    np.testing.assert_allclose(
        [uniform.mean(), uniform.var(), normal.mean(), normal.var()], [0.5, 1 / 12, 0, 1], atol=0.03
    )
    assert abs(np.corrcoef(uniform[1:], uniform[:-1])[0, 1]) < 0.03 > abs(np.corrcoef(first)[0, 1])
