"""The bytes that each of 4 ranks holds under group sharding, for a model that is nearly all one weight."""

import numpy as np
import paddle
import paddle.distributed as dist
from paddle.distributed.sharding import group_sharded_parallel

from paddle_jax._core.access import held_value
from paddle_jax.distributed.fleet import _shares
from tests.distributed.held import bytes_held

RANKS, X = dist.get_world_size(), np.random.default_rng(0).standard_normal((8, 301), "float32")


def bytes_of(tensors):
    """Of all the memory that they keep alive."""
    found = {}
    for value in map(held_value, tensors):
        for data in (value.data, value.kept.get()) if hasattr(value, "kept") else (value.get(),):
            while isinstance(getattr(data, "base", None), np.ndarray):
                data = data.base
            found[id(data)] = getattr(data, "nbytes", 0)
    return sum(found.values())


def build():
    paddle.seed(0)
    model = paddle.nn.Sequential(paddle.nn.Linear(301, 203), paddle.nn.Tanh(), paddle.nn.Linear(203, 3))
    return model, paddle.optimizer.AdamW(
        parameters=model.parameters(), grad_clip=paddle.nn.ClipGradByGlobalNorm(1)
    )


def train(model, optimizer, rows):
    for _ in range(3):
        optimizer.clear_grad()
        model(paddle.to_tensor(rows)).square().mean().backward()
        gradients = bytes_of(each.grad for each in model.parameters())
        optimizer.step()
    return np.array([bytes_of(model.parameters()), gradients, bytes_of(optimizer.state_dict().values())])


dist.init_parallel_env()
whole, reference = build()
unsharded = train(whole, reference, X)
for level, divided in {"os": [0, 0, 1], "os_g": [0, 1, 1], "p_g_os": [1, 1, 1]}.items():
    model, optimizer, _ = group_sharded_parallel(*build(), level, segment_size=1000)
    held = train(model, optimizer, np.split(X, RANKS)[dist.get_rank()])
    print(level, np.round(held / unsharded, 3))
    np.testing.assert_allclose(held / unsharded, np.where(divided, 1 / RANKS, 1), rtol=0.15)
    for found, expected in zip(model.state_dict().values(), whole.parameters()):
        np.testing.assert_allclose(found, expected, atol=1e-4)
    if level == "os_g":
        dist.save_state_dict(optimizer.sharded_state_dict(model._layers.sharded_state_dict()), "slots")
        moment = dist.load_merged_state_dict("slots")["0.weight.moment1_0"]
        np.testing.assert_allclose(moment, reference._slots_of(whole[0].weight)["moment1"], atol=1e-6)

# During backward and the step, a rank makes its share and a few buckets. Here a bucket is one of 32 weights.
_shares._BUCKET_BYTES = 4 * 128 * 128
for level in ("os_g", "p_g_os"):
    model = paddle.nn.Sequential(*(paddle.nn.Linear(128, 128, bias_attr=False) for _ in range(32)))
    optimizer, weight = paddle.optimizer.SGD(parameters=model.parameters()), 128 * 128
    model, optimizer, _ = group_sharded_parallel(model, optimizer, level, buffer_max_size=weight, segment_size=1)
    paddle.device.synchronize()
    loss = model(paddle.ones([1, 128])).sum()
    with bytes_held() as counts:
        loss.backward()
        paddle.device.synchronize()
    peak = max(counts) / (4 * weight)
    assert 32 / RANKS <= peak < 32 / RANKS + 3, peak
    with bytes_held() as counts:
        optimizer.step()
        paddle.device.synchronize()
    beyond = max(counts) / (4 * weight) - 32 * (level == "os_g")  # the new parameters replace the old
    assert beyond < 2 * 32 / RANKS + 3, beyond
    print("peak", level, round(peak, 2), "weights in backward, and", round(beyond, 2), "in the step")
