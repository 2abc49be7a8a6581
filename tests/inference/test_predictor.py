"""Handles, both forms of run, clones, and the errors."""

import concurrent.futures
import os
from pathlib import Path

import numpy as np
import paddle
import pytest
from paddle import inference, nn
from paddle.static import InputSpec

from tests.inference.models import assert_close, eager, export, floats, serve

X = floats(2, 3, 8, 8)


class Pair(nn.Layer):
    def forward(self, x, y):
        return x - y.astype("float32"), y * 2**40


@pytest.fixture
def pair(tmp_path):
    return inference.create_predictor(export(Pair(), tmp_path, [None, 2], InputSpec([None, 2], "int64", "y")))


def test_handles(config, model):
    predictor = inference.create_predictor(config)
    assert predictor.get_input_names() == ["x"] and predictor.get_output_names() == ["fetch_name_0"]
    x, y = predictor.get_input_handle("x"), predictor.get_output_handle("fetch_name_0")
    data = X.copy()
    x.reshape(data.shape)
    x.copy_from_cpu(data)
    data[:] = 0
    predictor.run()
    assert x.shape() == [2, 3, 8, 8] and y.shape() == [2, 4, 16] and y.type() == inference.DataType.FLOAT32
    y.copy_to_cpu()[:] = 0
    assert y.copy_to_cpu().flags.c_contiguous
    assert_close(y.copy_to_cpu(), eager(model, X))


def test_running_on_tensors(pair, each_path):
    x, y = paddle.to_tensor([[1.0, 2.0]]), paddle.to_tensor([[3, 5]])
    assert [each.tolist() for each in pair.run([x + 0, y])] == [[[-2, -3]], [[3 << 40, 5 << 40]]]
    x.name, y.name = "x", "y"
    assert pair.run([y, x])[0].tolist() == [[-2, -3]]


def test_shared_data_is_read_at_each_run(pair):
    x = paddle.zeros([1, 2])
    pair.get_input_handle("x").share_external_data(x)
    pair.get_input_handle("y").copy_from_cpu(np.ones((1, 2), "int64"))
    x.add_(paddle.to_tensor([[3.0, 4.0]]))
    assert serve(pair)[0].tolist() == [[2, 3]]


@pytest.mark.parametrize(
    ("arrays", "message"),
    [
        ([np.ones((1, 2), "float32")], "`y` has no value"),
        ([np.ones((1, 2)), np.ones((1, 2), "int64")], r"`x` must be float32\[-1, 2\], got float64"),
        ([np.ones((1, 2), "float32"), np.ones(2, "int64")], r"`y` must be int64\[-1, 2\], got int64\[2\]"),
        ([np.ones((1, 3), "float32"), np.ones((1, 2), "int64")], r"`x` must be float32\[-1, 2\]"),
        (
            [np.ones((2, 2), "float32"), np.ones((3, 2), "int64")],
            r"inputs were `x` float32\[2, 2\], `y` int64\[3, 2\]",
        ),
        ([np.array([["a", "b"]])], "`x` cannot hold"),
    ],
)
def test_a_bad_input_is_named_and_does_no_harm(pair, arrays, message, each_path):
    with pytest.raises(ValueError, match=message):
        serve(pair, *arrays)
    assert serve(pair, np.ones((1, 2), "float32"), np.ones((1, 2), "int64"))[0].tolist() == [[0, 0]]


def test_misuse(pair):
    with pytest.raises(RuntimeError, match=r"no input named 'image'.*\['x', 'y'\]"):
        pair.get_input_handle("image")
    with pytest.raises(RuntimeError, match="no output named 'x'"):
        pair.get_output_handle("x")
    with pytest.raises(RuntimeError, match="`fetch_name_1` has no value yet"):
        pair.get_output_handle("fetch_name_1").copy_to_cpu()
    with pytest.raises(TypeError, match="`x` takes a NumPy array"):
        pair.get_input_handle("x").copy_from_cpu([[1.0, 2.0]])
    with pytest.raises(TypeError, match="list of"):
        pair.run([np.ones(2), np.ones(2)])
    with pytest.raises(ValueError, match="got 1 tensors"):
        pair.run([paddle.ones([1, 2])])


def test_ways_to_name_a_model(config, model):
    graph, params = Path(config.prog_file()), Path(config.params_file())
    from_memory, by_parts = inference.Config(), inference.Config()
    from_memory.set_model_buffer(
        graph.read_bytes(), graph.stat().st_size, params.read_bytes(), params.stat().st_size
    )
    by_parts.set_prog_file(graph.with_suffix(".pdmodel"))
    by_parts.set_params_file(params)
    for each in (
        inference.Config(str(graph.parent), "model"),
        inference.Config(graph.parent),
        from_memory,
        by_parts,
    ):
        assert_close(serve(inference.create_predictor(each), X), eager(model, X))


def test_a_bad_file_is_named(config, tmp_path):
    graph, params = config.prog_file(), config.params_file()
    for files in [(tmp_path / "gone.json", params), (graph, tmp_path / "gone.pdiparams"), (tmp_path / "gone",)]:
        with pytest.raises(RuntimeError, match="gone"):
            inference.create_predictor(inference.Config(*files))
    (tmp_path / "cut.json").write_bytes(Path(graph).read_bytes()[:300])
    with pytest.raises(ValueError, match=r"cut\.json"):
        inference.create_predictor(inference.Config(tmp_path / "cut.json", params))
    other = export(nn.Linear(2, 2), tmp_path, [1, 2]).params_file()
    with pytest.raises(ValueError, match=rf"{os.path.basename(tmp_path)}.*does not match"):
        inference.create_predictor(inference.Config(graph, other))


def test_threads_share_a_model(config, model):
    pool = inference.PredictorPool(config, 3)
    batches = [
        [floats(1 + step % 2, 3, 8, 8, seed=10 * thread + step) for step in range(8)] for thread in range(3)
    ]

    def work(thread):
        own, shared = pool.retrieve(thread), pool.retrieve(0)
        return [(serve(own, x), shared.run([paddle.to_tensor(x)])[0].numpy()) for x in batches[thread]]

    with concurrent.futures.ThreadPoolExecutor(3) as threads:
        results = list(threads.map(work, range(3)))
    for inputs, outputs in zip(batches, results):
        for x, both in zip(inputs, outputs):
            assert_close(np.stack(both), np.stack([eager(model, x)] * 2))
    with pytest.raises(ValueError, match="index 3"):
        pool.retrieve(3)


def test_a_clone_has_its_own_handles(config):
    predictor = inference.create_predictor(config)
    serve(predictor, X)
    with pytest.raises(ValueError, match="`x` has no value"):
        predictor.clone().run()


def test_static_mode_is_left_alone(config, model):
    expected = eager(model, X)
    paddle.enable_static()
    try:
        with paddle.static.program_guard(program := paddle.static.Program()):
            assert_close(serve(inference.create_predictor(config), X), expected)
        assert not program.global_block().ops
    finally:
        paddle.disable_static()


def test_hooks_see_each_op(config):
    predictor, inputs, outputs = inference.create_predictor(config), [], []
    predictor.register_input_hook(lambda op, name, tensor: inputs.append((name, tensor.numpy())))
    predictor.register_output_hook(lambda op, name, tensor: outputs.append((op, tensor.numpy())))
    y = serve(predictor, X)
    assert inputs[0][0] == "x" and (inputs[0][1] == X).all()
    assert "softmax" in outputs[-1][0] and (outputs[-1][1] == y).all()
