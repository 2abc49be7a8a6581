"""What wraps a Program without changing it, its metrics, and its form as bytes."""

import numpy as np
import paddle
import pytest
from paddle import static

from tests.oracle import floats


def test_guards_and_strategies_change_nothing(exe):
    with static.name_scope("block"), static.device_guard("cpu"):
        y = static.data("x", [None, 2]) * 2
    compiled = static.CompiledProgram(static.default_main_program(), static.BuildStrategy())
    assert exe.run(compiled, {"x": np.ones((1, 2), "float32")}, [y])[0].tolist() == [[2, 2]]
    assert static.cpu_places(2) == [paddle.CPUPlace()] * 2


def test_metrics(exe):
    scores, labels = static.data("scores", [None, 2]), static.data("labels", [None, 1], "int64")
    accuracy = static.accuracy(scores, labels)
    sums = static.ctr_metric_bundle(scores[:, 1:], labels.astype("float32"))
    exe.run(static.default_startup_program())
    feed = {"scores": np.float32([[0.2, 0.8], [0.6, 0.4]]), "labels": np.int64([[1], [1]])}
    right, squared, absolute, *_ = exe.run(feed=feed, fetch_list=[accuracy, *sums])
    assert [right.item(), squared.item(), absolute.item()] == pytest.approx([0.5, 0.2**2 + 0.6**2, 0.8])


def test_a_model_as_bytes(exe, tmp_path):
    x = static.data("x", [None, 3])
    y = static.nn.fc(x, 2)
    unused = y.exp()
    exe.run(static.default_startup_program())
    feed = {"x": floats(2, 3)}
    (expected,) = exe.run(feed=feed, fetch_list=[y])
    pruned = static.normalize_program(static.default_main_program(), [x], [y])
    assert unused.name in str(static.default_main_program()) and unused.name not in str(pruned)
    static.save_to_file(str(tmp_path / "graph"), static.serialize_program([x], [y]))
    weights = static.serialize_persistables([x], [y], exe)
    with static.scope_guard(static.Scope()):
        program = static.deserialize_program(static.load_from_file(str(tmp_path / "graph")))
        static.deserialize_persistables(program, weights, exe)
        np.testing.assert_allclose(exe.run(program, feed, [y.name])[0], expected, rtol=1e-6)
