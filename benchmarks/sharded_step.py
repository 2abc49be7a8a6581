"""A data- and tensor-parallel training step, in eager Paddle code and hand-written in JAX, on the same mesh.

    python benchmarks/sharded_step.py [--devices 8]
    python -m paddle.distributed.launch --nproc_per_node 2 benchmarks/sharded_step.py

Run it on an idle machine. The two take turns, and the figure is the median of their ratios.
"""

import argparse
import functools
import statistics
import time

import jax
import jax.numpy as jnp
import numpy as np
from jax.sharding import Mesh, NamedSharding
from jax.sharding import PartitionSpec as P

import paddle_jax as paddle
from paddle_jax import distributed as dist

BATCH, WIDTH, HIDDEN, BLOCKS, RATE = 256, 256, 1024, 4, 1e-3


def paddle_step(model, mesh, x, y):
    plan = {r"\d.0": dist.ColWiseParallel(), r"\d.2": dist.RowWiseParallel()}
    optimizer = paddle.optimizer.Adam(RATE, parameters=model.parameters())
    model, optimizer = dist.parallelize(model, optimizer, mesh, {"mp_config": {"parallelize_plan": plan}})

    def step():
        hidden, target = (dist.shard_tensor(each, mesh, [dist.Shard(0)]) for each in (x, y))
        for block in model:
            hidden = hidden + block(hidden)
        loss = paddle.nn.functional.mse_loss(hidden, target)
        loss.backward()
        optimizer.step()
        optimizer.clear_grad()
        return loss.item()

    return step


def jax_step(weights, mesh, x, y):
    layouts = [NamedSharding(mesh, spec) for spec in [P(None, "mp"), P("mp"), P("mp"), P()] * BLOCKS]
    rows = NamedSharding(mesh, P("dp"))

    def loss_of(weights, hidden, target):
        for first in range(0, len(weights), 4):
            up, up_bias, down, down_bias = weights[first : first + 4]
            hidden = hidden + jax.nn.relu(hidden @ up + up_bias) @ down + down_bias
        return jnp.mean((hidden - target) ** 2)

    @functools.partial(jax.jit, donate_argnums=0, out_shardings=([layouts] * 3, None))
    def update(state, count, x, y):
        weights, means, squares = state
        loss, gradients = jax.value_and_grad(loss_of)(weights, x, y)
        means = [0.9 * m + 0.1 * g for m, g in zip(means, gradients)]
        squares = [0.999 * v + 0.001 * g * g for v, g in zip(squares, gradients)]
        steps = [m / (1 - 0.9**count) / (jnp.sqrt(v / (1 - 0.999**count)) + 1e-8) for m, v in zip(means, squares)]
        return [[w - RATE * each for w, each in zip(weights, steps)], means, squares], loss

    def put(array, sharding):
        if sharding.is_fully_addressable:
            return jax.device_put(array, sharding)
        return jax.make_array_from_callback(array.shape, sharding, array.__getitem__)  # with no exchange

    state = [[put(each * keep, layout) for each, layout in zip(weights, layouts)] for keep in (1, 0, 0)]
    count = 0

    def step():
        nonlocal state, count
        count += 1
        state, loss = update(state, float(count), put(x, rows), put(y, rows))
        return loss.item()

    return step


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--devices", type=int, default=8, help="an even number; virtual ones on a CPU")
    parser.add_argument("--rounds", type=int, default=60)
    options = parser.parse_args()
    if dist.get_world_size() == 1:
        jax.config.update("jax_num_cpu_devices", options.devices)
    ranks = np.arange(options.devices if dist.get_world_size() == 1 else dist.get_world_size()).reshape(-1, 2)
    paddle.seed(0)
    x, y = np.random.default_rng(0).standard_normal((2, BATCH, WIDTH), "float32")
    nn = paddle.nn
    model = nn.LayerList(
        nn.Sequential(nn.Linear(WIDTH, HIDDEN), nn.ReLU(), nn.Linear(HIDDEN, WIDTH)) for _ in range(BLOCKS)
    )
    weights = [each.numpy() for each in model.parameters()]
    steps = {
        "paddle_jax": paddle_step(model, dist.ProcessMesh(ranks, ["dp", "mp"]), x, y),
        "hand-written": jax_step(weights, Mesh(np.array(jax.devices())[ranks], ("dp", "mp")), x, y),
    }
    np.testing.assert_allclose(*([step() for _ in range(4)] for step in steps.values()), rtol=1e-3)
    seconds = {name: [] for name in steps}
    for _ in range(options.rounds):
        for name, step in steps.items():
            start = time.perf_counter()
            step()
            seconds[name].append(time.perf_counter() - start)
    for name, each in seconds.items():
        print(f"{name:13} {1e3 * statistics.median(each):7.1f} ms")
    print(f"ratio         {statistics.median(a / b for a, b in zip(*seconds.values())):7.2f}")


if __name__ == "__main__":
    main()
