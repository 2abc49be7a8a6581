"""What `pickle`, `zipfile` and Orbax, each on its own, make of a file from `paddle.save`."""

import argparse
import collections
import io
import pathlib
import pickle
import zipfile

import hypothesis
import hypothesis.strategies as st
import numpy as np
import paddle
import pytest

from paddle_jax._core import dtypes
from paddle_jax._core.access import array_of
from paddle_jax.checkpoint import _container, _orbax
from tests.checkpoint.objects import described, loaded, noise, saved

NAME_TABLE = "StructuredToParameterName@@"
PADDLES = [dtype for dtype in dtypes.PUBLIC if dtype != dtypes.UINT16 and "float8" not in dtype.name]
SHAPES = [(), (0,), (2, 0, 3), (5,), (2, 3), (400,)]

hashables = st.one_of(st.none(), st.booleans(), st.integers(), st.text(), st.binary(max_size=4))
tensors = st.builds(noise, st.sampled_from(PADDLES), st.sampled_from(SHAPES), st.integers(0, 9))
keys = hashables | st.tuples(hashables, hashables)
trees = st.recursive(
    st.one_of(hashables, st.floats(), st.complex_numbers(), tensors, st.sets(keys, max_size=3)),
    lambda items: st.one_of(
        st.lists(items, max_size=4),
        st.lists(items, max_size=4).map(tuple),
        st.lists(items, max_size=4).map(collections.deque),
        st.dictionaries(keys, items, max_size=4),
        st.dictionaries(keys, items, max_size=4).map(collections.OrderedDict),
    ),
)


def bits(tensor):
    array = array_of(tensor)
    return array.view(np.uint16) if array.dtype == dtypes.BFLOAT16 else array


def with_pairs(node):
    if isinstance(node, paddle.Tensor):
        return node.name, bits(node)
    if isinstance(node, dict):
        return type(node)({key: with_pairs(item) for key, item in node.items()})
    return type(node)(map(with_pairs, node)) if isinstance(node, list | tuple | collections.deque) else node


def modules_named(data):
    names = set()

    class Unpickler(pickle.Unpickler):
        def find_class(self, module, name):
            names.add(module)
            return super().find_class(module, name)

    Unpickler(io.BytesIO(data)).load()
    return names


def restored_by_orbax(data, folder):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        archive.extractall(folder)
    with _orbax._quiet():
        from orbax.checkpoint import v1 as orbax

        return orbax.load(folder)


@pytest.mark.slow
@hypothesis.settings(max_examples=60, derandomize=True, deadline=None, database=None)
@hypothesis.given(trees)
def test_random_objects_are_paddles_pickle_and_a_sound_zip(tree):
    data = saved([tree])
    assert described(pickle.loads(data)) == described(with_pairs([tree]))
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        names = archive.namelist()
        assert archive.testzip() is None and len(set(names)) == len(names)
    assert not any(name.startswith("/") or ".." in name.split("/") for name in names)


class Settings(dict):
    pass


@pytest.mark.parametrize("kind", [dict, collections.OrderedDict, Settings])
def test_a_state_dict_is_arrays_and_a_table_of_names(kind):
    state = {f"{dtype}{shape}": noise(dtype, shape) for dtype in PADDLES for shape in SHAPES}
    expected = {key: bits(each) for key, each in state.items()} | {"LR_Scheduler": {"last_epoch": 3}}
    expected[NAME_TABLE] = {key: each.name for key, each in state.items()}
    found = pickle.loads(saved(kind(state, LR_Scheduler={"last_epoch": 3})))
    assert described(found) == described(expected)
    assert all(found[key].flags.writeable for key in state)


def test_other_values_are_pickled_as_themselves_under_names_that_numpy_1_has():
    square = np.arange(4.0).reshape(2, 2)
    values = [square.T, np.array(["a", "bc"]), np.array(["2020-01-02"], "M8[D]"), np.float32(0.5), np.str_("x")]
    values += [range(1, 9, 2), 2**80, bytearray(b"x"), frozenset({1}), collections.Counter("aab")]
    values += [collections.defaultdict(list, x=[1]), collections.deque([1], 5), pathlib.Path("a"), np.dtype("i2")]
    inner = argparse.Namespace(arrays=[square, square.T], scalar=np.int8(3), w=noise("int8", (2,)))
    data = saved([values, inner, inner, np.array([None, square], object)])
    back, first, second, objects = pickle.loads(data)
    assert described(back) == described(values) and back[11].maxlen == 5 and back[10]["new"] == []
    assert described(vars(first)) == described(vars(second)) == described(with_pairs(vars(inner)))
    assert described(objects[1]) == described(square)
    assert modules_named(data) == {
        "argparse",
        "builtins",
        "collections",
        "numpy",
        "numpy.core.multiarray",
        "pathlib",
    }


@pytest.mark.parametrize("dtype", ["uint16", "float8_e5m2"])
def test_a_tensor_that_paddle_would_misread_needs_this_package(dtype):
    assert "paddle_jax.checkpoint" in modules_named(saved({"w": noise(dtype, (2,))}))


def test_pickle_reads_several_objects_from_one_buffer():
    stream = io.BytesIO(b"".join(saved(paddle.full([300], number)) for number in range(3)))
    assert [pickle.load(stream)[1].sum() for _ in range(3)] == [0, 300, 600] and not stream.read()


@pytest.mark.parametrize("limit", ["_ZIP64_FROM", "_ZIP64_FROM_MEMBERS"])
def test_the_fields_for_large_files(monkeypatch, limit):
    monkeypatch.setattr(_container, limit, 5)
    monkeypatch.setattr(_container, "_STEP_BYTES", 7)
    state = {"a": noise("int8", (2,)), "b": noise("float32", (50,))}
    data = saved(state)
    assert b"PK\6\6" in data and described(loaded(data)) == described(state)
    assert described(pickle.loads(data)["b"]) == described(bits(state["b"]))
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        assert archive.testzip() is None and archive.read("state/b/0") == bits(state["b"]).tobytes()


@pytest.mark.slow
def test_orbax_restores_every_dtype_and_shape_by_name(tmp_path):
    model = {f"{dtype}.{len(shape)}": noise(dtype, shape) for dtype in dtypes.PUBLIC for shape in [(), (2, 3)]}
    model |= {"empty": paddle.zeros([0, 3]), "scope/权重@1": paddle.ones([1])}
    obj = {"model": model, "history": [1, np.arange(3)], "epoch": 3, "note": b"x"}
    tree = restored_by_orbax(saved(obj), tmp_path)
    assert tree["history"]["1"].tolist() == [0, 1, 2]
    assert {key: described(each) for key, each in tree["model"].items()} == {
        key: described(array_of(each)) for key, each in model.items()
    }


@pytest.mark.slow
def test_orbax_restores_each_array_under_awkward_keys(tmp_path):
    names = [
        "a.b",
        "",
        "..",
        "../up",
        "/root",
        "x/",
        "x/0",
        "x",
        "_METADATA",
        "b\\\0\ud800",
        "n" * 300,
        1,
        "1",
        (),
    ]
    obj = {name: np.array([number]) for number, name in enumerate(names)}
    obj |= {"a": {"b": np.array([len(names)])}, "args": argparse.Namespace(w=paddle.to_tensor([len(names) + 1]))}
    tree = restored_by_orbax(saved(obj), tmp_path / "unzipped")
    leaves = [*tree.pop("a").values(), *tree.pop("args").values(), *tree.values()]
    assert sorted(each.item() for each in leaves) == list(range(len(names) + 2)) and tree["a.b"] == 0
    assert restored_by_orbax(saved(paddle.ones([2])), tmp_path / "alone")["value"].tolist() == [1, 1]
