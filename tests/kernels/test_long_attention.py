"""Attention a block at a time gives what attention on all scores gives, dropout included."""

import numpy as np
import paddle
import pytest

from paddle_jax import engine
from paddle_jax.nn.functional import _attend_in_blocks
from paddle_jax.nn.functional.attention import fused_attention
from tests.oracle import floats
from tests.stand_ins import on_gpus

HIDDEN = np.arange(11) >= np.array([0, 4]).reshape(2, 1, 1, 1)


def results(dtype, mask, options):
    paddle.seed(0)
    arrays = [floats(2, 7, 4, 8), floats(2, 11, 2, 8, seed=1), floats(2, 11, 2, 8, seed=2)]
    leaves = [paddle.to_tensor(each, dtype, stop_gradient=False) for each in arrays]
    if mask is not None:
        mask = paddle.to_tensor(mask, stop_gradient=mask.dtype == bool)
        leaves += [mask] * mask.is_floating_point()
    found = fused_attention(*leaves[:3], mask=mask, **options)
    found = list(found) if isinstance(found, tuple) else [found]
    found += paddle.grad(found[0], leaves, paddle.to_tensor(floats(*found[0].shape, seed=3), dtype))
    return [each.astype("float32").numpy() for each in found]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("block", "dtype", "mask", "options"),
    [
        (33, "float32", floats(4, 7, 11), {"dropout": 0.3, "diagonal": 4, "cap": 2.0}),
        (240, "float32", HIDDEN, {"dropout": 0.3, "diagonal": 0, "flash": True, "with_normalizer": True}),
        (22, "bfloat16", None, {"diagonal": 0}),
    ],
    ids=["three rows", "three heads", "half precision"],
)
def test_blocks_agree_with_the_whole(monkeypatch, block, dtype, mask, options):
    with engine.using_mode("host"):
        want = results(dtype, mask, options)
    calls, attend = [], _attend_in_blocks.attend
    patches = {"LEAST_IN_A_HEAD": 0, "LEAST_IN_ALL": 0, "BLOCK": block}
    for name, value in (patches | {"attend": lambda *each: calls.append(1) or attend(*each)}).items():
        monkeypatch.setattr(_attend_in_blocks, name, value)
    with on_gpus(), engine.using_mode("compiled"):
        got = results(dtype, mask, options)
    assert calls
    for a, b in zip(got, want, strict=True):
        np.testing.assert_allclose(a, b, atol=1e-5 if dtype == "float32" else 4e-2)
