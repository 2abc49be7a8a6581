"""Real Paddle drops our notes when it saves a model again. The bare ops must then give the same results."""

import json

import numpy as np
import paddle
import pytest

from paddle_jax._graph.formats.pir_reader import OWN_KEY

ROW, COLPTR = np.array([1, 2, 0, 2, 0]), np.array([0, 2, 4, 5])
NODES, EDGES = np.array([2, 0]), np.arange(10, 15)
WEIGHTS = np.ones(5, "float32")
HEAD = np.random.default_rng(0).normal(size=(1, 14, 4, 4)).astype("float32")
BOXES, LABELS = np.array([[[0.4, 0.5, 0.3, 0.2]]], "float32"), np.array([[1]], "int32")

CASES = {
    "yolo_loss": (
        lambda *x: [paddle.vision.ops.yolo_loss(*x, [4, 6, 10, 8], [0, 1], 2, 0.7, 8)],
        HEAD,
        BOXES,
        LABELS,
    ),
    "graph_sample_neighbors": (lambda *x: paddle.geometric.sample_neighbors(*x), ROW, COLPTR, NODES),
    "weighted_sample_neighbors": (
        lambda *x: paddle.geometric.weighted_sample_neighbors(*x[:4], eids=x[4], return_eids=True),
        *(ROW, COLPTR, WEIGHTS, NODES, EDGES),
    ),
}


@pytest.mark.parametrize("op", CASES)
def test_the_bare_op_is_read(op, tmp_path):
    function, *arrays = CASES[op]
    inputs = [paddle.to_tensor(each) for each in arrays]
    paddle.jit.save(paddle.jit.to_static(function, input_spec=inputs), str(tmp_path / "model"))
    path = tmp_path / "model.json"
    bare = json.loads(path.read_text(), object_hook=lambda each: {k: v for k, v in each.items() if k != OWN_KEY})
    path.write_text(json.dumps(bare))
    assert f'"1.{op}"' in path.read_text()
    results = paddle.jit.load(str(tmp_path / "model"))(*inputs)
    for result, expected in zip(
        results if isinstance(results, list) else [results], function(*inputs), strict=True
    ):
        np.testing.assert_allclose(result.numpy(), expected.numpy(), 1e-6, strict=True)
