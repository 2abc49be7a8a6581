"""Files that real Paddle wrote."""

import collections
import itertools
import pickle

import ml_dtypes
import numpy as np
import paddle
import pytest
from paddle import nn

from paddle_jax._cli import main
from paddle_jax._core import dtypes
from tests.checkpoint.objects import FIXTURES, described, loaded, noise, saved

EXTRAS = FIXTURES / "3.3.1" / "extras"
each_version = pytest.mark.parametrize("folder", [FIXTURES / "2.6.2", FIXTURES / "3.3.1"], ids=["2.6.2", "3.3.1"])


def resume(prefix, data, steps):
    with paddle.utils.unique_name.guard():
        net = nn.Sequential(nn.Linear(3, 4), nn.BatchNorm1D(4), nn.Tanh(), nn.Linear(4, 2))
        net[0].bias.stop_gradient = True
        schedule = paddle.optimizer.lr.StepDecay(0.05, step_size=2, gamma=0.5)
        optimizer = paddle.optimizer.Adam(schedule, parameters=net.parameters())
        net.set_state_dict(paddle.load(f"{prefix}.pdparams"))
        optimizer.set_state_dict(paddle.load(f"{prefix}.pdopt"))
        x, y, losses = *(paddle.to_tensor(np.load(data)[key]) for key in "xy"), []
        for _ in range(steps):
            loss = nn.functional.mse_loss(net(x), y)
            loss.backward()
            optimizer.step()
            optimizer.clear_grad()
            schedule.step()
            losses.append(float(loss))
    return net, optimizer, losses


def check(tensor, expected, key):
    assert tensor.name == key
    if key == "bf16":
        assert tensor.dtype == paddle.bfloat16
        tensor = tensor.astype("float32")
    np.testing.assert_array_equal(tensor.numpy(), expected[key], strict=True)


@each_version
@pytest.mark.parametrize("name", ["flat.pdparams", "flat_protocol2.pdparams"])
def test_state_dicts(folder, name):
    state, expected = paddle.load(folder / "nested" / name), np.load(folder / "nested/expected.npz")
    assert list(state) == list(expected)
    for key, tensor in state.items():
        check(tensor, expected, key)


@each_version
def test_nested_objects_and_single_tensors(folder):
    obj, expected = paddle.load(folder / "nested/nested.pdobj"), np.load(folder / "nested/expected.npz")
    flags, (half, zero_d) = obj.pop("list")
    for key, tensor in {"flags": flags, "bf16": half, "zero_d": zero_d, **obj.pop("dict")}.items():
        check(tensor, expected, key)
    rest = {"ndarray": np.arange(3, dtype="int32"), "np_scalar": np.float32(0.25)}
    assert described(obj) == described({"epoch": 3, "note": "飞桨", "none": None} | rest)
    check(paddle.load(folder / "nested/single.pdtensor"), expected, "int64")
    assert paddle.load(folder / "nested/single_binary.pdtensor").tolist() == expected["int64"].tolist()


@each_version
def test_static_files(folder):
    expected = np.load(folder / "static/expected.npz")
    for name in ("train.pdparams", "program_state.pdparams"):
        state = paddle.load(folder / "static" / name)
        assert {key: item.tolist() for key, item in state.items()} == {key: expected[key].tolist() for key in "wb"}
    records = paddle.load(folder / "static/infer.pdiparams")
    assert [each.tolist() for each in records] == [expected[key].tolist() for key in "bw"]
    slots = folder / "static/train.pdopt"
    assert described(paddle.load(slots, return_numpy=True)) == described(pickle.loads(slots.read_bytes()))


@each_version
def test_training_resumes_from_paddles_checkpoint(folder):
    expected = np.load(folder / "checkpoint/expected.npz")
    for key, tensor in paddle.load(folder / "checkpoint/model.pdparams").items():
        np.testing.assert_array_equal(tensor.numpy(), expected[f"saved.{key}"], strict=True)
    net, _, losses = resume(folder / "checkpoint/model", folder / "checkpoint/input.npz", 3)
    np.testing.assert_allclose(losses, expected["resumed_losses"], rtol=1e-4)
    for key, tensor in net.state_dict().items():
        np.testing.assert_allclose(tensor.numpy(), expected[f"final.{key}"], atol=1e-5)


@pytest.mark.parametrize("name", ["weights.safetensors", "protocol3.pdparams"])
def test_other_formats_of_state_dicts(name):
    found = {
        key: (item.dtype, item.astype("float64").tolist()) for key, item in paddle.load(EXTRAS / name).items()
    }
    assert found == {
        "w": (paddle.float32, [[0, 1, 2], [3, 4, 5]]),
        "ids": (paddle.int64, [2**40, -1]),
        "half": (paddle.bfloat16, [1.5, -2]),
    }


def test_static_tensors_random_state_and_other_objects():
    dense, seven = paddle.load(EXTRAS / "dense_tensor.pdobj")
    assert (dense.tolist(), seven) == ([0, 1, 2], 7)
    draws = []
    for _ in range(2):
        state = paddle.load(EXTRAS / "rng.pdstates")
        paddle.set_rng_state(state["rng"])
        draws.append(paddle.rand([3]).tolist())
    paddle.seed(5)
    assert draws[0] == draws[1] != paddle.rand([3]).tolist()
    assert state["dtype"] is paddle.float16 and state["rng"][0].current_seed() == 5
    paddle.set_rng_state(paddle.load(FIXTURES / "2.6.2/rng.pdstates"))
    assert paddle.get_rng_state()[0].current_seed() == 0x1D3791B072EE49
    assert paddle.load(EXTRAS / "namespace.pdobj")["args"].lr == 0.1


@pytest.mark.parametrize("protocol", range(6))
def test_arrays_are_rebuilt_as_numpy_would(protocol):
    big = np.arange(40_000.0).reshape(200, 200)
    arrays = [big, big, big.T, big[::2], big.astype(">f4"), np.array(["a", "bc"]), np.zeros((0, 2)), np.str_("x")]
    kernel = np.arange(120, dtype="f4").reshape(2, 3, 4, 5)
    arrays += [kernel.transpose(order) for order in itertools.permutations(range(4))]
    arrays += [
        kernel.astype(">i8").transpose(3, 2, 0, 1),
        kernel[::-1, 1:, ::2],
        np.broadcast_to(kernel[0], (2, 3, 4, 5)),
    ]
    arrays += [np.array(2.5), np.array([True]), np.array(["2020-01-02"], "M8[D]"), np.array([5], "m8[10ms]")]
    arrays += [np.array([1.5], ml_dtypes.bfloat16), np.float16(2), np.dtype("u2"), 2**70, "\u98de\n", -0.0, None]
    data = pickle.dumps([arrays, {1, 2}, frozenset({3}), b"", b"\xff", bytearray(b"a"), 1j], protocol)
    assert described(loaded(data, return_numpy=True)) == described(pickle.loads(data))


@pytest.mark.parametrize("protocol", range(6))
def test_a_converters_pickle_loads_as_tensors(protocol):
    kernel = np.arange(72, dtype="f4").reshape(3, 3, 2, 4)
    arrays = {"permuted": kernel.transpose(3, 2, 0, 1), "fortran": kernel.T, "swapped": kernel.astype(">f4").T}
    for kind in (dict, collections.OrderedDict):
        state = loaded(pickle.dumps(kind(arrays), protocol))
        assert {key: (each + 1).tolist() for key, each in state.items()} == {
            key: (each + 1).tolist() for key, each in arrays.items()
        }
    for plain in (3, 2.5, "text " * 40, None, (), [1], True):
        assert loaded(pickle.dumps(plain, protocol)) == plain


def test_a_pickle_of_python_2_and_numpy_1():
    data = (
        b"(dp0\nS'w'\np1\ncnumpy.core.multiarray\n_reconstruct\np2\n(cnumpy\nndarray\np3\n(I0\ntp4\nS'b'\np5\ntp6\nRp7\n"
        b"(I1\n(L2L\ntp8\ncnumpy\ndtype\np9\n(S'f4'\np10\nI0\nI1\ntp11\nRp12\n(I3\nS'<'\np13\nNNNI-1\nI-1\nI0\ntp14\n"
        b"bI00\nS'\\x00\\x00\\x80?\\x00\\x00\\x00\\xc0'\np15\ntp16\nbs."
    )
    assert loaded(data)["w"].tolist() == [1, -2]


def test_an_array_that_paddle_cut_into_slices_is_joined():
    big = np.arange(10, dtype="float32")
    slices = {f"big@@.{number}": big[4 * number : 4 * number + 4] for number in range(3)}
    table = {"UnpackBigParamInfor@@": {"big": {"OriginShape": (2, 5), "slices": list(slices)}}}
    assert loaded(pickle.dumps(slices | table, 2))["big"].tolist() == big.reshape(2, 5).tolist()


def test_what_is_written_for_paddle_equals_what_paddle_wrote():
    for name in ("checkpoint/model.pdparams", "checkpoint/model.pdopt", "nested/nested.pdobj"):
        original = (FIXTURES / "3.3.1" / name).read_bytes()
        rewritten = saved(loaded(original))
        assert described(pickle.loads(rewritten)) == described(pickle.loads(original))
    for file in (EXTRAS / "bfloat16.pdtensor", FIXTURES / "3.3.1/nested/single_binary.pdtensor"):
        assert saved(paddle.load(file), use_binary_format=True) == file.read_bytes()
    file = EXTRAS / "weights.safetensors"
    assert saved(paddle.load(file), safetensors=True) == file.read_bytes()


def test_safetensors_keep_order_and_bits():
    kinds = [dtype for dtype in dtypes.PUBLIC if dtype != dtypes.COMPLEX128]
    state = {f"{dtype}{shape}": noise(dtype, shape) for dtype in kinds for shape in [(), (0,), (3, 1)]}
    back = loaded(saved(state, safetensors=True))
    assert described({key: item._value.numpy() for key, item in back.items()}) == described(
        {key: item._value.numpy() for key, item in state.items()}
    )


def test_convert_keeps_what_paddle_would_read(tmp_path, capsys):
    for name in ("nested/nested.pdobj", "static/train.pdparams"):
        original, file = FIXTURES / "3.3.1" / name, str(tmp_path / "converted")
        assert main(["convert", str(original), file]) == main(["convert", file, file]) == 0
        there, back = capsys.readouterr().out.splitlines()
        assert "(paddle) ->" in there and "(paddle_jax) ->" in back
        with open(file, "rb") as stream:
            assert described(pickle.load(stream)) == described(pickle.loads(original.read_bytes()))
    assert main(["convert", file, file, "--to", "safetensors"]) == 0
    assert paddle.load(file)["w"].tolist() == paddle.load(original)["w"].tolist()


def test_inspect_lists_tensors_and_reports_errors(capsys, tmp_path):
    assert main(["inspect", str(FIXTURES / "2.6.2/nested/nested.pdobj")]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert ["list/1/0", "bfloat16", "[3]", "bf16"] in [line.split() for line in lines]
    assert lines[-1] == "paddle format: 9 tensors, 16 elements, 61 bytes"
    paddle.save({"kind": slice(2)}, tmp_path / "other")
    assert main(["inspect", str(tmp_path / "other")]) == 1
    assert "PADDLE_JAX_ALLOW_PICKLE" in capsys.readouterr().err
    assert main(["inspect", str(tmp_path / "other"), "--allow-pickle"]) == 0
