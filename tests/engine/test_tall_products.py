"""Products that sum over the rows of both operands, which the CPU's compiler is given in another form."""

import numpy as np
import paddle
import pytest

from paddle_jax import engine
from paddle_jax._core.backends.xla import disk_cache
from paddle_jax._core.base import peers


@pytest.mark.parametrize("left, right", [(128, 130), (128, 300), (300, 128), (40, 8)])
def test_they_have_numpys_values(left, right):
    a, b = (np.random.default_rng(width).standard_normal((260, width), "float32") for width in (left, right))
    with engine.using_mode("compiled"):
        weight = paddle.zeros([left, right]).requires_grad_()
        (paddle.to_tensor(a) @ weight).backward(paddle.to_tensor(b))
        np.testing.assert_allclose(weight.grad, a.T @ b, 1e-4, 1e-4)


def test_a_step_with_collectives_keeps_the_fast_products():
    turn = "".join(f"{size}x" for size in peers.TURN.shape)
    assert not disk_cache._options(f"tensor<{turn}i32>", "cpu") and disk_cache._options(
        f"tensor<{turn}f32>", "cpu"
    )
