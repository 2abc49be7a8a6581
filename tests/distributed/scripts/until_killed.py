"""Resumes from the folder `saved`, then trains and saves after every step. Rank 0 reports to the file `events`."""

import json
import sys
import zlib
from pathlib import Path

import numpy as np
import paddle
import paddle.distributed as dist


def build(mesh=None):
    random = np.random.default_rng(0)
    with paddle.utils.unique_name.guard():
        net = paddle.nn.Sequential(paddle.nn.Linear(24, 48), paddle.nn.Tanh(), paddle.nn.Linear(48, 12))
    for each in net.parameters():
        each.set_value(random.normal(0, 0.2, each.shape).astype("float32"))
    optimizer = paddle.optimizer.AdamW(paddle.optimizer.lr.StepDecay(0.01, 5, 0.9), parameters=net.parameters())
    if mesh is None:
        return net, optimizer
    return dist.shard_layer(net, mesh), dist.shard_optimizer(optimizer, dist.ShardingStage3(0, mesh))


def train_step(net, optimizer, step):
    x = np.random.default_rng(step).normal(size=(12, 24)).astype("float32")
    loss = (net(paddle.to_tensor(x)) - paddle.to_tensor(x[:, :12])).square().mean()
    loss.backward()
    optimizer.step()
    optimizer.clear_grad()
    optimizer._learning_rate.step()
    return loss.item()


def digest(state):
    """Of every bit of the weights and the optimizer's slots."""
    tensors = {key: each for part in ("net", "opt") for key, each in state[part].items() if key != "LR_Scheduler"}
    return zlib.crc32(b"".join(tensors[key].numpy().tobytes() for key in sorted(tensors)))


def report(**event):
    if dist.get_rank() == 0:
        with open("events", "a") as stream:
            stream.write(json.dumps(event) + "\n")


def main(steps):
    dist.init_parallel_env()
    net, optimizer = build(dist.ProcessMesh([*range(dist.get_world_size())]))
    state = {"net": net.state_dict(), "opt": optimizer.state_dict(), "step": 0}
    if any(Path("saved").glob("*.metadata")):
        dist.load_state_dict(state, "saved")
        optimizer.set_state_dict(state["opt"])
    report(kind="resumed", step=state["step"], digest=digest(state))
    for step in range(state["step"] + 1, state["step"] + 1 + steps):
        loss = train_step(net, optimizer, step)
        state = {"net": net.state_dict(), "opt": optimizer.state_dict(), "step": step}
        report(kind="trained", step=step, loss=loss, digest=digest(state))
        # Two saves in three replace the newest checkpoint, and every other one is in the background.
        dist.save_state_dict(state, "saved", unique_id=step // 3, async_save=step % 2 == 1)
        paddle.clear_async_save_task_queue()
        report(kind="saved", step=step)


if __name__ == "__main__":
    main(int(sys.argv[1]))
