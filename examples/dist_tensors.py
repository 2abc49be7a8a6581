"""Trains an MLP data-parallel and tensor-parallel at once, on a 2 x 2 mesh.

One process, virtual devices:  JAX_NUM_CPU_DEVICES=4 python examples/dist_tensors.py
One process for each rank:     python -m paddle.distributed.launch --nproc_per_node=4 examples/dist_tensors.py
"""

import numpy as np
import paddle
import paddle.distributed as dist
from paddle import nn

paddle.seed(0)
points = np.random.default_rng(0).uniform(-1, 1, (2048, 2)).astype("float32")
heights = np.sin(3 * points[:, :1]) * points[:, 1:]
dataset = paddle.io.TensorDataset([paddle.to_tensor(points), paddle.to_tensor(heights)])

mesh = dist.ProcessMesh([[0, 1], [2, 3]], dim_names=["dp", "mp"])
model = nn.Sequential(nn.Linear(2, 64), nn.GELU(), nn.Linear(64, 1))
config = {
    "mp_config": {"parallelize_plan": {"0": dist.ColWiseParallel(), "2": dist.RowWiseParallel()}},
    "dp_config": {"sharding_level": 1},
}
model, optimizer = dist.parallelize(
    model, paddle.optimizer.Adam(0.03, parameters=model.parameters()), mesh, config
)
loader = dist.shard_dataloader(paddle.io.DataLoader(dataset, batch_size=128, shuffle=True), mesh, shard_dims="dp")
step = dist.to_static(model, loader, nn.MSELoss(), optimizer)

for epoch in range(5):
    print(f"epoch {epoch}: loss {np.mean([step(x, y) for x, y in loader]):.4f}")
weight = model[0].weight
print(
    f"The first weight has shape {list(weight.shape)} as {weight.placements}: {weight._local_shape} on each rank."
)
