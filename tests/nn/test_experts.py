"""Sorting tokens by expert."""

import numpy as np
import paddle
import paddle.nn.functional as F
import pytest

from tests.oracle import floats

ROUTES = np.array([[2, 0], [0, -1], [-1, -1], [0, 2]], "int32")


def permuted(x, probs, counts=(3, 0, 2)):
    return F.moe_permute(x, x[:, :1], paddle.to_tensor(ROUTES), probs, 3, counts, 2, return_expert_indices=True)


def test_tokens_go_to_their_experts_and_come_back():
    x, probs = paddle.to_tensor(floats(4, 3), stop_gradient=False), floats(4, 2, low=0.1, high=1)
    rows, row_map, weights, scales, owners = permuted(x, paddle.to_tensor(probs))
    assert row_map.tolist() == [[0, -1, 4], [1, -1, -1], [-1, -1, -1], [2, -1, 5]]
    assert owners.tolist() == [0, 0, 0, -1, 2, 2] and (scales == rows[:, :1]).all()
    np.testing.assert_array_equal(rows.numpy(), np.vstack([x.numpy(), np.zeros(3)])[[0, 1, 3, 4, 0, 3]])
    back, found = F.moe_unpermute(rows, row_map, paddle.to_tensor(ROUTES), weights, 4, 3, True, True)
    kept = probs * (ROUTES >= 0)
    np.testing.assert_array_equal(found.numpy(), kept)
    np.testing.assert_allclose(back.numpy(), x.numpy() * kept.sum(1, keepdims=True), rtol=1e-6)
    back.sum().backward()
    np.testing.assert_allclose(x.grad.numpy()[:, 0], kept.sum(1), rtol=1e-6)


def test_counts_that_are_too_low():
    with pytest.raises(ValueError, match="more tokens"):
        permuted(paddle.ones([4, 3]), paddle.ones([4, 2]), (2, 0, 2))[0].numpy()
