"""Wrote `paddle_3.3.1/` and `paddle_2.6.2/`, as two CPU ranks of real Paddle.

PADDLE_DISTRI_BACKEND=gloo python -m paddle.distributed.launch --nproc_per_node 2 make_paddle_folder.py
"""

import numpy as np
import paddle
import paddle.distributed as dist

dist.init_parallel_env()
rank, mesh = dist.get_rank(), dist.ProcessMesh([0, 1])
data = np.arange(24, dtype="float32").reshape(4, 6)
state = {
    "rows": dist.shard_tensor(paddle.to_tensor(data), mesh, [dist.Shard(0)]),
    "columns": dist.shard_tensor(paddle.to_tensor(-data), mesh, [dist.Shard(1)]),
    "steps": paddle.to_tensor([2**40]),
}
if hasattr(dist, "ShardedWeight"):
    run = slice(0, 9) if rank == 0 else slice(9, 24)
    flat = dist.ShardedWeight("flat", paddle.to_tensor(data.ravel()[run]), (4, 6), (4, 6), (0, 0), True, run)
    state["opt"] = {"flat": flat, "half": paddle.to_tensor([1.5, -2], "bfloat16"), "scalar": paddle.to_tensor(0.5)}
    state["w_fp32_master_0"] = paddle.ones([2])
dist.save_state_dict(state, f"paddle_{paddle.__version__}")
