import numpy as np
import paddle
import pytest

from tests.oracle import floats, ints

HOST = ("host",)
REDUCTIONS = ("sum", "mean", "max", "min")
SRC, DST = np.array([0, 1, 3, 0, 3, 3]), np.array([1, 1, 0, 3, 3, 3])
ROW, COLPTR = np.array([3, 2, 4, 3, 1, 4, 0, 2, 1]), np.array([0, 2, 4, 5, 8, 9])


@pytest.mark.parametrize("dtype", ["float32", "int64"])
def test_segments_and_send_u_recv(same_as_paddle, dtype):
    def run(paddle, x, src, dst, ids):
        G = paddle.geometric
        return [
            [G.segment_sum(x, ids), G.segment_mean(x, ids), G.segment_max(x, ids), G.segment_min(x, ids)],
            [G.send_u_recv(x, src, dst, how) for how in REDUCTIONS],
            [G.send_u_recv(x[:, 0], src, dst, "max", 6), G.send_u_recv(x, src, dst, out_size=0)],
        ]

    x, ids = ints(4, 2, low=-3, high=3, dtype=dtype), np.array([0, 0, 2, 2], "int32")
    same_as_paddle(run, x, SRC, DST, ids, modes=HOST if dtype == "int64" else ("host", "compiled"))


@pytest.mark.parametrize("message", ["add", "sub", "mul", "div"])
def test_messages_with_edge_features(same_as_paddle, message):
    def run(paddle, x, y, src, dst):
        G = paddle.geometric
        return [
            [G.send_ue_recv(x, y, src, dst, message, how, 5) for how in REDUCTIONS],
            [G.send_ue_recv(x[:, 0, 0], y[:, 0], src, dst, message), G.send_uv(x, y, src, dst, message)],
        ]

    same_as_paddle(run, floats(4, 2, 3), floats(6, 3, low=1, high=2), SRC, DST, modes=HOST)


def test_reindexing_and_whole_neighbourhoods(same_as_paddle):
    def run(paddle, row, colptr, nodes, count):
        G, eids = paddle.geometric, row + 10
        return [
            G.reindex_graph(nodes, row[:5], count),
            G.reindex_heter_graph(nodes, [row[:5], row[4:] + 4], [count, count.flip(0)]),
            G.sample_neighbors(row, colptr, nodes, 9, eids, True),
            G.sample_neighbors(row, colptr, nodes, 3),
            G.weighted_sample_neighbors(row, colptr, row.astype("float32") + 1, nodes, 3),
        ]

    same_as_paddle(run, ROW, COLPTR, np.array([3, 0, 2]), np.array([2, 0, 3], "int32"), modes=HOST)


def test_older_spellings(same_as_paddle):
    def run(paddle, x, row, colptr, nodes):
        old, ids = paddle.incubate, paddle.to_tensor([0, 0, 1, 1, 1])
        neighbors, count = old.graph_sample_neighbors(row, colptr, nodes, sample_size=3)
        return [
            [old.segment_sum(x, ids), old.segment_mean(x, ids), old.segment_max(x, ids), old.segment_min(x, ids)],
            [old.graph_send_recv(x, row, row.flip(0), "mean"), old.graph_reindex(nodes, neighbors, count)],
            old.graph_khop_sampler(row, colptr, nodes, [5, 5], row + 10, True),
        ]

    same_as_paddle(run, floats(5, 2), ROW, COLPTR, np.array([3, 0]), modes=HOST)


MISTAKES = {
    "unsorted": lambda G, x, i: G.segment_sum(x, i),
    "few ids": lambda G, x, i: G.segment_sum(x, i[:1]),
    "float ids": lambda G, x, i: G.segment_sum(x, x * 0),
    "reduction": lambda G, x, i: G.send_u_recv(x, i, i, "prod"),
    "message": lambda G, x, i: G.send_uv(x, x, i, i, "pow"),
    "lengths": lambda G, x, i: G.send_u_recv(x, i, i[:2]),
    "no eids": lambda G, x, i: G.sample_neighbors(i, i, i, return_eids=True),
}


@pytest.mark.parametrize("name", MISTAKES)
def test_bad_input(same_as_paddle, name):
    same_as_paddle.raises(lambda paddle, x, i: MISTAKES[name](paddle.geometric, x, i), floats(6), SRC)


def test_indices_are_checked_and_may_be_empty():
    G, x, none = paddle.geometric, paddle.ones([2, 3]), paddle.zeros([0], "int64")
    with pytest.raises(ValueError, match="dst_index"):
        G.send_u_recv(x, paddle.to_tensor([0]), paddle.to_tensor([2]))
    with pytest.raises(ValueError, match="nodes"):
        G.sample_neighbors(*map(paddle.to_tensor, (ROW, COLPTR, [5])))
    assert G.send_u_recv(x, none, none, "max").tolist() == [[0] * 3] * 2
    assert G.sample_neighbors(*map(paddle.to_tensor, (ROW, COLPTR, [3])))[0].tolist() == [4, 0, 2]
    assert G.segment_mean(x[:0], none).shape == [0, 3]


def test_sampling_is_without_replacement_and_follows_weights_and_the_seed():
    G, (row, colptr, nodes) = paddle.geometric, map(paddle.to_tensor, (ROW, COLPTR, [3] * 4000 + [2]))
    paddle.seed(0)
    neighbors, count, eids = G.sample_neighbors(row, colptr, nodes, 2, paddle.arange(9), True)
    pairs = eids.numpy()[:-1].reshape(-1, 2)
    assert count.tolist() == [2] * 4000 + [1] and (pairs[:, 0] != pairs[:, 1]).all()
    np.testing.assert_array_equal(neighbors.numpy(), ROW[eids.numpy()])
    np.testing.assert_allclose(np.bincount(pairs.ravel())[5:] / 4000, 2 / 3, atol=0.03)
    paddle.seed(0)
    assert G.sample_neighbors(row, colptr, nodes, 2)[0].tolist() == neighbors.tolist()
    weights = paddle.to_tensor([1.0, 1, 1, 1, 1, 3, 0, 1, 1])
    chosen = G.weighted_sample_neighbors(row, colptr, weights, nodes[:-1], 1)[0].numpy()
    np.testing.assert_allclose(np.bincount(chosen) / 4000, [0, 0, 0.25, 0, 0.75], atol=0.03)
