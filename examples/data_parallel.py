"""Trains one classifier on several processes, each with its share of every batch. An ordinary Paddle script:

    python -m paddle.distributed.launch --nproc_per_node 2 examples/data_parallel.py

It also runs alone. The data is three interleaved spirals.
"""

import numpy as np
import paddle
import paddle.distributed as dist
import paddle.nn.functional as F
from paddle import nn
from paddle.io import DataLoader, DistributedBatchSampler, TensorDataset

EPOCHS, BATCH_OF_ALL_RANKS = 12, 96


def spirals(count, seed):
    rng = np.random.default_rng(seed)
    labels, radius = rng.integers(3, size=count), rng.uniform(0.2, 2, count)
    angle = 2 * radius + 2 * np.pi * labels / 3 + rng.normal(0, 0.15, count)
    points = np.stack([radius * np.cos(angle), radius * np.sin(angle)], axis=1)
    return paddle.to_tensor(points, "float32"), paddle.to_tensor(labels)


def main():
    dist.init_parallel_env()
    rank, ranks = dist.get_rank(), dist.get_world_size()
    paddle.seed(rank)  # DataParallel replaces every rank's weights by those of rank 0
    layers = nn.Linear(2, 64), nn.SyncBatchNorm(64), nn.ReLU(), nn.Linear(64, 64), nn.ReLU(), nn.Linear(64, 3)
    net = paddle.DataParallel(nn.Sequential(*layers))
    optimizer = paddle.optimizer.Adam(1e-2, parameters=net.parameters())

    data = TensorDataset(spirals(768, seed=0))
    sampler = DistributedBatchSampler(data, BATCH_OF_ALL_RANKS // ranks, shuffle=True)
    for epoch in range(1, EPOCHS + 1):
        for points, labels in DataLoader(data, batch_sampler=sampler):
            loss = F.cross_entropy(net(points), labels)
            loss.backward()  # ends by averaging the gradients
            optimizer.step()
            optimizer.clear_grad()
        mean_loss = loss.detach().clone()
        dist.all_reduce(mean_loss, dist.ReduceOp.AVG)
        print(f"epoch {epoch:2}/{EPOCHS}: loss {mean_loss.item():.4f}")

    if rank == 0:
        net.eval()
        points, labels = spirals(600, seed=1)
        accuracy = (net(points).argmax(1) == labels).astype("float32").mean().item()
        print(f"accuracy on 600 new points, trained on {ranks} ranks: {accuracy:.1%}")
        paddle.save(net.state_dict(), "spirals.pdparams")


if __name__ == "__main__":
    main()
