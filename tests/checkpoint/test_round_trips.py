import argparse
import collections
import concurrent.futures
import fractions
import io
import os
import pickle
import socket

import hypothesis
import hypothesis.strategies as st
import numpy as np
import paddle
import pytest

from paddle_jax._core import dtypes
from paddle_jax._core.access import array_of
from paddle_jax.checkpoint import CheckpointError
from tests.checkpoint.objects import FIXTURES, described, format_sample, loaded, noise, saved
from tests.processes import run_python

SHAPES = [(), (0,), (2, 0, 3), (5,), (2, 3)]

hashables = st.one_of(st.none(), st.booleans(), st.integers(), st.text(), st.binary(max_size=4))
tensors = st.builds(noise, st.sampled_from(list(dtypes.PUBLIC)), st.sampled_from(SHAPES), st.integers(0, 9))
arrays = tensors.map(lambda tensor: tensor._value.numpy().T)
keys = hashables | st.tuples(hashables, hashables)
trees = st.recursive(
    st.one_of(hashables, st.floats(), st.complex_numbers(), tensors, arrays, st.frozensets(keys, max_size=3)),
    lambda items: st.one_of(
        st.lists(items, max_size=4),
        st.lists(items, max_size=4).map(tuple),
        st.dictionaries(keys, items, max_size=4),
        st.dictionaries(keys, items, max_size=4).map(collections.OrderedDict),
    ),
)


@hypothesis.settings(max_examples=50, derandomize=True, deadline=None, database=None)
@hypothesis.given(trees)
def test_random_nested_objects_come_back_exactly(tree):
    obj = [noise("float32", (2,)), tree]
    assert described(loaded(saved(obj))) == described(obj)


def test_every_dtype_and_shape_keeps_its_bits():
    state = {f"{dtype}{shape}": noise(dtype, shape) for dtype in dtypes.PUBLIC for shape in SHAPES}
    assert described(loaded(saved(state))) == described(state)


@pytest.mark.parametrize("version", [1, 2])
def test_the_sample_of_each_format_version_loads(version):
    assert described(paddle.load(FIXTURES / f"version_{version}.pdobj")) == described(format_sample())


def test_other_objects_and_pickle_load_in_format_version_1():
    file = FIXTURES / "version_1_objects.pdobj"
    for options in ({}, {"allow_pickle": True}):
        args = paddle.load(file, **options)["args"]
        assert (args.w.tolist(), args.dtype, args.table.tolist()) == ([0, 1, 2], paddle.int8, [0.0, 1.0])
    name, array = pickle.loads(file.read_bytes())["w"]
    assert (name, array.tolist()) == ("w_0", [0, 1, 2])


def test_pending_values_views_and_parameters(each_engine):
    layer = paddle.nn.Linear(2, 3)
    doubled = layer.weight * 2
    back = loaded(saved({"weight": layer.weight, "view": doubled.T[1:]}))
    np.testing.assert_array_equal(back["view"].numpy(), 2 * layer.weight.numpy().T[1:])
    assert type(back["weight"]) is paddle.Tensor and back["weight"].stop_gradient
    assert back["weight"].name == layer.weight.name


def test_tied_weights_are_stored_once_and_load_apart():
    weight = paddle.ones([20_000])
    data = saved({"a": weight, "b": weight})
    assert len(data) < 100_000
    arrays = saved({"a": (array := weight.numpy()), "b": array})
    assert len(arrays) < 100_000
    for state in (loaded(data), loaded(data, return_numpy=True), pickle.loads(data), loaded(arrays)):
        state["a"][0] = 5
        assert (float(state["a"][0]), float(state["b"][0])) == (5, 1)


def test_numpy_scalars_keep_their_bits_and_take_little_room():
    scalars = [array_of(noise(dtype, ()))[()] for dtype in dtypes.PUBLIC]
    scalars += [np.str_(""), np.str_("飞"), np.bytes_(b"a"), np.datetime64("2020-01-02")]
    assert described(loaded(saved(scalars))) == described(scalars)
    assert len(saved([*np.arange(1000.0)])) < 100_000


def _kinds(paddle, obj, **options):
    stream = io.BytesIO()
    paddle.save(obj, stream)
    stream.seek(0)

    def kinds(node):
        if isinstance(node, dict):
            return [[key, kinds(item)] for key, item in node.items()]
        return f"{type(node).__name__} {getattr(node, 'dtype', '')}".strip()

    return kinds(paddle.load(stream, **options))


def test_arrays_and_tensors_convert_as_in_paddle():
    array, half = np.ones(2, "int32"), paddle.ones([2], "bfloat16")
    assert _kinds(paddle, {"a": array}) == [["a", "Tensor paddle.int32"]]
    assert _kinds(paddle, {"a": array.astype("uint16")}) == [["a", "Tensor paddle.bfloat16"]]
    assert _kinds(paddle, {"a": {"b": array}}) == [["a", [["b", "ndarray int32"]]]]
    assert _kinds(paddle, {"a": array, "t": half}) == [["a", "ndarray int32"], ["t", "Tensor paddle.bfloat16"]]
    assert _kinds(paddle, {"t": half}, return_numpy=True) == [["t", "ndarray uint16"]]
    assert _kinds(paddle, {"t": half}, keep_name_table=True)[1] == ["StructuredToParameterName@@", [["t", "str"]]]


def test_several_objects_share_one_buffer():
    stream = io.BytesIO()
    options = [{}, {"format": "paddle"}, {"use_binary_format": True}, {}]
    for number, each in enumerate(options):
        paddle.save(paddle.full([2], number), stream, **each)
    stream.seek(0)
    assert [paddle.load(stream).tolist() for _ in options] == [[0, 0], [1, 1], [2, 2], [3, 3]]
    with pytest.raises(EOFError, match=r"seek\(0\)"):
        paddle.load(stream)


@pytest.mark.parametrize("folder", ["新 建/é", "a%20b?c#d[0]*", "12:30:00", "gs:", "a\\b", os.fsdecode(b"\xff")])
def test_unusual_relative_paths(tmp_path, monkeypatch, folder):
    monkeypatch.chdir(tmp_path)
    name = "模" * 80 + ".pdparams"
    paddle.save(paddle.arange(3), f"{folder}/{name}")
    assert paddle.load(tmp_path / folder / name).tolist() == [0, 1, 2]
    assert os.listdir(folder) == [name]


def test_links_and_permissions_survive(tmp_path):
    paddle.save(1, tmp_path / "real")
    (tmp_path / "real").chmod(0o640)
    (tmp_path / "link").symlink_to("real")
    paddle.save(2, tmp_path / "link")
    assert (tmp_path / "link").is_symlink() and paddle.load(tmp_path / "real") == 2
    assert (tmp_path / "real").stat().st_mode & 0o777 == 0o640


def test_other_objects_load_after_opting_in(monkeypatch):
    data = saved({"args": fractions.Fraction(1, 10), "w": paddle.ones([2])})
    with pytest.raises(CheckpointError, match=r"fractions.Fraction.*allow_pickle=True.*PADDLE_JAX_ALLOW_PICKLE"):
        loaded(data)
    assert loaded(data, allow_pickle=True)["args"].denominator == 10
    monkeypatch.setenv("PADDLE_JAX_ALLOW_PICKLE", "1")
    assert loaded(data)["w"].tolist() == [1, 1]
    with pytest.raises(CheckpointError):
        loaded(data, allow_pickle=False)


def test_tensors_inside_other_objects():
    weight = noise("float32", (3,))
    table = np.arange(20_000.0)
    data = saved(argparse.Namespace(w=weight, table=table, same=table))
    assert len(data) < 1.1 * table.nbytes
    for back in (loaded(data), loaded(data, allow_pickle=True)):
        assert described([back.w, back.table]) == described([weight, table]) and back.same is back.table


def test_random_state_resumes():
    paddle.seed(3)
    paddle.rand([2])
    data = saved({"rng": paddle.get_rng_state()})
    expected = paddle.rand([4]).tolist()
    paddle.set_rng_state(loaded(data)["rng"])
    assert paddle.rand([4]).tolist() == expected


def test_bad_arguments(tmp_path):
    file = tmp_path / "x"
    for error, words, obj, path, options in [
        (ValueError, "state_dict", {"net": paddle.nn.ReLU()}, file, {}),
        (ValueError, "protocol", 1, file, {"protocol": 5}),
        (ValueError, "format", 1, file, {"format": "torch"}),
        (ValueError, "colour", 1, file, {"colour": 1}),
        (ValueError, "file name", 1, f"{tmp_path}/new/", {}),
        (ValueError, "BytesIO", 1, 3, {}),
        (ValueError, "safetensors", {"epoch": 1}, file, {"safetensors": True}),
        (TypeError, "bool", 1, file, {"use_binary_format": 1}),
        (NotImplementedError, "one Tensor", [1], file, {"use_binary_format": True}),
        (NotImplementedError, "bytes", [b"x"], file, {"format": "paddle"}),
        (TypeError, "uint16", noise("uint16", (1,)), file, {"format": "paddle"}),
    ]:
        with pytest.raises(error, match=words):
            paddle.save(obj, path, **options)
    with pytest.raises(ValueError, match="colour"):
        paddle.load(file, colour=1)
    assert not os.listdir(tmp_path)


@pytest.mark.slow
def test_orbax_is_not_imported_and_saving_works_in_children_and_at_exit(tmp_path):
    run_python(
        """
import atexit, os, sys, warnings
import paddle
warnings.simplefilter("ignore")
paddle.load(os.environ["SAMPLE"])
ones = paddle.to_tensor([1, 1])
paddle.save(ones, "first")
assert not any(name.startswith("orbax") for name in sys.modules)
if not os.fork():
    paddle.save(paddle.load("first"), "child")
    os._exit(0)
os.wait()
atexit.register(paddle.save, ones, "exit")
""",
        cwd=tmp_path,
        SAMPLE=str(FIXTURES / "version_1.pdobj"),
    )
    assert [paddle.load(tmp_path / name).tolist() for name in ("child", "exit")] == [[1, 1]] * 2


@pytest.mark.slow
def test_one_process_of_a_job_saves_alone(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        port = server.getsockname()[1]
    source = f"""
import os, jax, paddle
rank = int(os.environ["RANK"])
address = "127.0.0.1:{port}"
jax.distributed.initialize(
    address, 2, rank, cluster_detection_method="deactivate", coordinator_bind_address=address
)
jax.devices()
for _ in range(1 + rank):
    paddle.save(paddle.to_tensor([rank]), f"rank{{rank}}")
"""
    with concurrent.futures.ThreadPoolExecutor() as pool:
        list(pool.map(lambda rank: run_python(source, cwd=tmp_path, RANK=rank, JAX_PLATFORMS="cpu"), "01"))
    assert [paddle.load(tmp_path / f"rank{rank}").item() for rank in (0, 1)] == [0, 1]
