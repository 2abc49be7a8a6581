"""Where Paddle's op of the same name would be wrong, or cannot take a free size, the file has another form."""

import numpy as np
import paddle
import pytest
from paddle.nn import functional as F
from paddle.static import InputSpec

from paddle_jax.static import _paddle_graphs
from tests.graph.test_saved_format import assert_same, without_our_keys
from tests.oracle import floats

pytestmark = pytest.mark.filterwarnings("error:Only paddle_jax")


def regions(x):
    boxes = paddle.to_tensor([[0.0, 1, 5, 6], [2, 2, 7, 5], [1, 0, 3, 4]])
    return paddle.vision.ops.psroi_pool(x, boxes, paddle.to_tensor([2, 1], "int32"), 2)


def statistics(x):
    counts, weights = (x[:, 0] > 0).astype("int64") + 1, x[:, 1].abs()
    return x.cov(), x.cov(False, True, counts, weights), x.cov(False, False, counts), x.corrcoef(False)


def proposals(scores):
    anchors, sides = paddle.arange(48.0).reshape([2, 3, 2, 4]), paddle.full([1, 2], 50.0)
    deltas = paddle.to_tensor(floats(1, 8, 2, 3)) + scores.mean(1, True)
    return paddle.vision.ops.generate_proposals(scores, deltas, sides, anchors, anchors * 0 + 0.1)[:2]


def renumbered(x):
    nodes = (x.abs() * 4).astype("int64")
    return paddle.geometric.reindex_graph(paddle.to_tensor([9, 2]), nodes, paddle.to_tensor([1, 6], "int32"))


# A function, the shape of its input, and the op that the file must not have.
CASES = {
    "maxima": (lambda x: F.adaptive_max_pool2d(x, [2, 3]), (2, 2, 5, 7), "pool2d"),
    "maxima along one axis": (lambda x: F.adaptive_max_pool3d(x, [2, None, 4]), (1, 2, 4, 5, 6), "pool2d"),
    "whole plane": (lambda x: F.max_pool2d(x, x.shape[1:3], data_format="NHWC"), (2, 4, 5, 3), "pool2d"),
    "digamma": (lambda x: (x.abs() + 1).polygamma(0), (3,), "polygamma"),
    "complex signal": (lambda x: paddle.signal.stft(paddle.complex(x, x * x), 8), (20,), "fft_r2c"),
    "regions": (regions, (2, 12, 8, 8), "paddle_jax.call"),
    "statistics": (statistics, (5, 3), "paddle_jax.call"),
    "renumbering": (renumbered, (7,), "paddle_jax.call"),
    "triangles": (lambda x: paddle.linalg.triangular_solve(x + 3, x[0]), (2, 3, 3), "paddle_jax.call"),
    "exponentials": (
        lambda x: paddle.linalg.matrix_exp(paddle.concat([x * 2, x / 9])),
        (2, 3, 3),
        "paddle_jax.call",
    ),
    "proposals": (proposals, (1, 2, 2, 3), "paddle_jax.call"),
    "indices through a branch": (lambda x: x.median(1, mode="min"), (2, 3, 4), "paddle_jax.call"),
}


@pytest.mark.parametrize("case", CASES)
def test_the_op_set_alone_gives_the_results(case, tmp_path):
    function, shape, avoided = CASES[case]
    paddle.jit.save(function, str(tmp_path / "m"), [InputSpec([None] * len(shape))])
    graph = _paddle_graphs.parse((tmp_path / "m.json").read_bytes())
    assert avoided not in {node.type for node in graph.block.walk()}
    x = paddle.to_tensor(floats(*shape))
    for model in (paddle.jit.load(str(tmp_path / "m")), without_our_keys(tmp_path / "m")):
        assert_same(model(x), function(x))


def test_a_loss_that_paddle_computes_only_on_square_grids_loads_here_for_any(tmp_path):
    def loss(x):
        boxes, labels = paddle.full([1, 2, 4], 0.4), paddle.to_tensor(np.array([[0, 2]], "int32"))
        return paddle.vision.ops.yolo_loss(x, boxes, labels, [6, 9, 14, 8], [0, 1], 3, 0.3, 8)

    paddle.jit.save(loss, str(tmp_path / "m"), [InputSpec([None] * 4)])
    kinds = {node.type for node in _paddle_graphs.parse((tmp_path / "m.json").read_bytes()).block.walk()}
    assert {"yolo_loss", "assert"} <= kinds
    x = paddle.to_tensor(floats(1, 16, 3, 5))
    assert_same(paddle.jit.load(str(tmp_path / "m"))(x), loss(x))


def test_solve_takes_vectors_or_a_matrix_unless_a_later_op_relies_on_the_rank(tmp_path):
    specs, x = (
        [InputSpec([None, 3, 3], "float64"), InputSpec([None, 3], "float64")],
        floats(2, 3, 3, dtype="float64"),
    )
    vectors, matrix = floats(2, 3, dtype="float64"), floats(3, 3, dtype="float64")
    paddle.jit.save(lambda x, y: paddle.linalg.solve(x, y) * 2, str(tmp_path / "any"), specs)
    paddle.jit.save(lambda x, y: paddle.linalg.solve(x, y).sum(1), str(tmp_path / "summed"), specs)
    doubled, summed = (paddle.jit.load(str(tmp_path / each)) for each in ("any", "summed"))
    solutions = np.linalg.solve(x, vectors[..., None])[..., 0]
    np.testing.assert_allclose(doubled(*map(paddle.to_tensor, (x, vectors))), solutions * 2, 1e-4)
    np.testing.assert_allclose(doubled(*map(paddle.to_tensor, (x, matrix))), np.linalg.solve(x, matrix) * 2, 1e-4)
    np.testing.assert_allclose(summed(*map(paddle.to_tensor, (x, vectors))), solutions.sum(1), 1e-4)
    with pytest.raises(ValueError, match="ssert"):
        summed(*map(paddle.to_tensor, (x, matrix)))
